"""`orbis play`: the games that wait for me, one after another, at a prompt."""
