"""The commands: a file for each heading of --help."""
