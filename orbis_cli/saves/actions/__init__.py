"""What a player can do to a game. An action is a value, and applying one touches no file."""
