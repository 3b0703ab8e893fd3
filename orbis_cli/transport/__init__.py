"""Bytes by git or by mail. Nothing here knows what a game is."""
