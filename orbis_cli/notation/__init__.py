"""Text to a move, and back. Neither direction needs a board."""
