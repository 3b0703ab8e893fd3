"""The words of a mail, for a player who has orbis or for a guest."""
