"""The players of a new game, as someone has typed them."""

import re
from collections.abc import Sequence

from orbis_cli import limits
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message, Remedy, Term
from orbis_cli.notation.keyboards import straightened
from orbis_cli.record.save import ADDRESS, PlayerRecord, checked_address
from orbis_cli.rules.pieces import PLAYER_COUNTS
from orbis_cli.text import composed, excerpt, is_plain, same_name

_DOUBLE_QUOTED = r'"(?:[^"\\]|\\.)*"'
_QUOTED = rf"{_DOUBLE_QUOTED}|'[^']*'(?=\s*<)"
_ADDRESSED = r"(.*?)\s*(?:<(?:mailto:)?([^<>]*@[^<>]*)>|\[mailto:([^]]*)\])"


def read_players(players: str | int | Sequence[str]) -> list[PlayerRecord]:
    if isinstance(players, str):
        is_count = re.fullmatch(r"\s*[+-]?\d{1,9}\s*", players)
        players = int(players) if is_count else _entries(players)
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


def _entries(text: str) -> list[str]:
    """Between semicolons, `Kim, Ann <ann@example.org>` is one player. Outlook ends its list with one."""
    groups = _split(text, ";\uff1b")
    if len(groups) == 1:
        entries = _split(text, ",\uff0c")
        _refuse_unquoted_surnames(entries)
        return entries
    if "@" in text and not groups[-1].strip():
        groups.pop()
    entries = []
    for group in groups:
        parts = _split(group, ",\uff0c")
        entries += [group] if _is_surname_first(parts) else parts
    return entries


def _split(text: str, separators: str) -> list[str]:
    pattern = rf"(?:^|(?<=[,;\uff0c\uff1b]))\s*(?:{_QUOTED})|(?<=\s)\([^()]*\)|([{separators}])"
    cuts = [found.start() for found in re.finditer(pattern, straightened(text)) if found[1]]
    return [text[start + 1 : end] for start, end in zip([-1, *cuts], [*cuts, len(text)], strict=True)]


def _is_surname_first(parts: list[str]) -> bool:
    if len(parts) != 2 or "@" in parts[0] or parts[0].strip().lower().startswith("bot:"):
        return False
    return parts[1].startswith(" ") and re.fullmatch(_ADDRESSED, parts[1].strip()) is not None


def _refuse_unquoted_surnames(entries: list[str]) -> None:
    if _is_surname_first(entries[:2]) and _is_surname_first(entries[2:]):
        raise OrbisError(
            "usage",
            Message("That list may be four players, or two with their surnames first."),
            remedy=Remedy("Put a semicolon between one player and the next."),
        )


def _name_and_address(text: str) -> tuple[str, str | None]:
    if addressed := re.fullmatch(_ADDRESSED, text):
        address = checked_address((addressed[2] or addressed[3]).strip())
        return _unquoted(addressed[1]) or address.partition("@")[0], address
    commented = re.fullmatch(r"(\S+)\s+\((.+)\)", text)
    if commented and re.fullmatch(ADDRESS, commented[1]):
        return commented[2], checked_address(commented[1])
    name = _unquoted(text)
    return name, checked_address(name) if re.fullmatch(ADDRESS, name) else None


def _unquoted(name: str) -> str:
    if re.fullmatch(f"{_DOUBLE_QUOTED}|'[^']*'", straightened(name)):
        return _unquoted(re.sub(r"\\(.)", r"\1", name[1:-1]))
    return name


def _player(text: str, earlier: list[PlayerRecord]) -> PlayerRecord:
    what = Term("what was typed", "A player's name")
    text = checked_text(text, what, 400)
    if text.lower().startswith("bot:"):
        from orbis_cli.bots.levels import bot_named

        level = text[4:].strip().lower()
        bot_named(level)
        twins = sum(player.bot == level for player in earlier)
        return PlayerRecord(name=f"bot:{level}" + (f" {twins + 1}" if twins else ""), bot=level)
    name, address = _name_and_address(text)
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
