"""Boards and listings, for a terminal."""
