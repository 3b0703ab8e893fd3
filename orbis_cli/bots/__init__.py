"""A move from a position. A position holds no seed and no order of tiles, so a bot cannot cheat."""
