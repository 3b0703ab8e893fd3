"""This machine's disk: locks, atomic writes, settings, memory, folders."""
