"""Bots by name."""

import re
from functools import partial
from importlib.util import find_spec
from random import Random

from orbis_cli.bots.simple import Bot, greedy_bot, random_bot
from orbis_cli.bots.strong import strong_bot
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message, Names, Remedy, Sentences, did_you_mean
from orbis_cli.notation.read import read_move
from orbis_cli.notation.write import write_move
from orbis_cli.rules.move import Move
from orbis_cli.rules.position import Position
from orbis_cli.text import excerpt


def _master_bot(position: Position, rng: Random, **budget: int) -> Move:
    from orbis_cli.bots.master.judge import master_bot

    return master_bot(position, rng, **budget)


_BOTS: dict[str, Bot] = {
    "random": random_bot,
    "greedy": greedy_bot,
    "strong": strong_bot,
    "master": _master_bot,
}
_registered: dict[str, Bot] = {}


def register_bot(level: str, bot: Bot) -> None:
    """Make `bot` available in this process as `bot:LEVEL`."""
    if not isinstance(level, str) or not re.fullmatch(r"[a-z0-9-]{1,40}", level):
        raise OrbisError(
            "usage", Message("A bot's level is up to 40 lower-case letters, digits and hyphens.")
        )
    if not callable(bot):
        cause = Message(
            "A bot is a function of a position and a random.Random, and {given} is not one.",
            given=excerpt(repr(bot)),
        )
        raise OrbisError("usage", cause)
    _registered[level] = partial(_checked_move, level, bot)


def is_registered(level: str) -> bool:
    return level in _registered


def knows_bot(level: str) -> bool:
    return _find(level) is not None


def bot_named(level: str) -> Bot:
    bot = _find(level)
    if bot is None:
        known = _BOTS | _registered
        cause = Sentences(
            Message("There is no bot '{level}'.", level=excerpt(level)),
            did_you_mean(level, known),
            Message("The levels are {levels}.", levels=Names(known)),
        )
        raise OrbisError("usage", cause)
    return bot


def _find(level: str) -> Bot | None:
    if level in _registered:
        return _registered[level]
    if level.startswith("master") and find_spec("numpy") is None:  # as in a browser
        return None
    if budget := re.fullmatch(r"strong-([0-9]{1,4})", level):
        return partial(strong_bot, steps=int(budget[1]))
    if budget := re.fullmatch(r"master-([0-9]{1,5})", level):
        return partial(_master_bot, steps=int(budget[1]))
    return _BOTS.get(level)


def _checked_move(level: str, bot: Bot, position: Position, rng: Random) -> Move:
    """The rules trust a move's fields, so what someone else's bot returns goes through the notation."""
    answer = bot(position, rng)
    move = _read_back(answer)
    if move is None:
        cause = Message(
            "The bot '{level}' returned {answer}, which is not a move.",
            level=level,
            answer=excerpt(repr(answer), 120),
        )
        raise OrbisError("bad-move", cause, remedy=Remedy("Make it return one of legal_choices(position)."))
    return move


def _read_back(answer: object) -> Move | None:
    if not isinstance(answer, Move):
        return None
    try:
        move = read_move(write_move(answer))
    except (OrbisError, LookupError, TypeError, ValueError):
        return None
    return move if move.cell == answer.cell else None
