"""The game, as immutable values and pure functions."""

RULES_VERSION = 1
