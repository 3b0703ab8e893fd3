"""Copies of a game that come from elsewhere: the gate, receiving, restoring."""
