"""Typed text to a move or another value, and a move back to text. None of it needs a board."""
