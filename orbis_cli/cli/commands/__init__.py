"""The commands: a file for each heading of `orbis help`."""
