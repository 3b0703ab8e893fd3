"""What a player can do to a game. An action is a pure function, and touches no file."""
