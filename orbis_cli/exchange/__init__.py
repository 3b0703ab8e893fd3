"""Collecting turns and passing them on, once for every command."""
