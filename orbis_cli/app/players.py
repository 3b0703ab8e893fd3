"""The players of a new game, as someone has typed them."""

import re
from collections.abc import Sequence

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message, Remedy, Term
from orbis_cli.record import limits
from orbis_cli.record.save import PlayerRecord, checked_address
from orbis_cli.rules.pieces import PLAYER_COUNTS
from orbis_cli.text import composed, excerpt, is_plain, same_name


def read_players(players: str | int | Sequence[str]) -> list[PlayerRecord]:
    if isinstance(players, str):
        is_count = re.fullmatch(r"\s*[+-]?\d{1,9}\s*", players)
        players = int(players) if is_count else re.split("[,\uff0c]", players)
    count = players if isinstance(players, int) else len(players)
    if count not in PLAYER_COUNTS:
        cause = Message("Orbis is for 2 to 4 players, not {count}.", count=count)
        raise OrbisError("usage", cause, remedy=Remedy("For example: --players Ann,Bo"))
    typed = [f"Player {seat + 1}" for seat in range(count)] if isinstance(players, int) else players
    records: list[PlayerRecord] = []
    for text in typed:
        record = _player(text, records)
        if any(same_name(record.name, other.name) for other in records):
            cause = Message("Two players are called {name}.", name=record.name)
            raise OrbisError("usage", cause, remedy=Remedy("Give each a name of their own."))
        records.append(record)
    return records


def _player(text: str, earlier: list[PlayerRecord]) -> PlayerRecord:
    what = Term("what was typed", "A player's name")
    text = checked_text(text, what, 400)
    if text.lower().startswith("bot:"):
        from orbis_cli.bots.levels import bot_named

        level = text[4:].strip().lower()
        bot_named(level)
        twins = sum(player.bot == level for player in earlier)
        return PlayerRecord(name=f"bot:{level}" + (f" {twins + 1}" if twins else ""), bot=level)
    name, address = text, None
    if addressed := re.fullmatch(r"(.*?)\s*<([^<>]*@[^<>]*)>", text):
        address = checked_address(addressed[2].strip())
        name = addressed[1] or address.partition("@")[0]
    return PlayerRecord(name=checked_text(name, what, limits.NAME_LENGTH), email=address)


def checked_text(text: str, what: Term, longest: int) -> str:
    if not is_plain(text):
        cause = Message(
            "{what} cannot hold control characters, line breaks or direction marks: {text}",
            what=what,
            text=excerpt(text),
        )
        raise OrbisError("usage", cause)
    text = composed(text.strip())
    if not 0 < len(text) <= longest:
        cause = Message(
            "{what} must have 1 to {most} characters, and '{text}' has {length}.",
            what=what,
            most=longest,
            text=excerpt(text),
            length=len(text),
        )
        raise OrbisError("usage", cause)
    return text
