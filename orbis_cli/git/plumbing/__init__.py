"""Running git. Nothing here knows what a game is."""
