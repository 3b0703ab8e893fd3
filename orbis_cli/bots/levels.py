"""Bots by name."""

import re
from functools import partial

from orbis_cli.bots.search import strong_bot
from orbis_cli.bots.simple import Bot, greedy_bot, random_bot
from orbis_cli.errors import OrbisError
from orbis_cli.text import excerpt, listed, nearest

_BOTS: dict[str, Bot] = {"random": random_bot, "greedy": greedy_bot, "strong": strong_bot}


def register_bot(level: str, bot: Bot) -> None:
    """Make `bot` available in this process as `bot:LEVEL`."""
    if not re.fullmatch(r"[a-z0-9-]{1,40}", level):
        raise OrbisError("usage", "A bot's level is up to 40 lower-case letters, digits and hyphens.")
    _BOTS[level] = bot


def bot_named(level: str) -> Bot:
    if level in _BOTS:
        return _BOTS[level]
    if budget := re.fullmatch(r"strong-([0-9]{1,4})", level):
        return partial(strong_bot, steps=int(budget[1]))
    message = f"There is no bot '{excerpt(level)}'.{nearest(level, _BOTS)} The levels are {listed(_BOTS)}."
    raise OrbisError("usage", message)
