"""Playing through git."""
