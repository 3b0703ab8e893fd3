"""A study: a game of its own, from a position of another."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from orbis_cli import limits
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Command, Flags, Message, Names, Remedy
from orbis_cli.messages.sentences import Word
from orbis_cli.notation.values import read_language, read_pace
from orbis_cli.record.game import Game
from orbis_cli.record.origin import origin_in
from orbis_cli.record.save import PlayerRecord
from orbis_cli.record.sight import require_known_turn
from orbis_cli.saves.players import read_players
from orbis_cli.saves.start import game_of
from orbis_cli.store.boards import beside

_ROUNDS_OFFERED = 3


def new_study(
    now: str,
    source: Game,
    at: int | None = None,
    players: str | int | Sequence[str] | None = None,
    name: str | None = None,
    seed: int | None = None,
    sealed: bool = False,
    pace: str | None = None,
    language: str | None = None,
    typed: Sequence[Word] = (),
) -> Game:
    """`typed` is the command that asks for it, without --at, for a refusal to build on."""
    turn = source.position.turn if at is None else at
    require_known_turn(source, turn)
    origin = origin_in(source, turn)
    if turn == source.position.last_turn or (source.over and at is None):
        raise _finished(source, typed)
    return game_of(
        now,
        _own_players(source, turn) if players is None else _players(source, players),
        _name(source, turn) if name is None else name,
        seed,
        source.setup.edition,
        sealed,
        None if pace is None else read_pace(pace),
        source.language if language is None else read_language(language),
        origin,
    )


def require_own_files(save: Path, source: Path, more: Sequence[Word]) -> None:
    """Not even --force lets a study take the place of its source, or of that game's board."""
    ours, theirs = (
        {os.path.realpath(file), os.path.realpath(beside(file, ".txt"))} for file in (save, source)
    )
    if ours & theirs:
        cause = Message("A study needs another name than {file}, the game that it comes from.", file=source)
        other = source.with_name(f"{source.stem}-study.json")
        remedy = Remedy("For example: {command}", command=Command("new", other, *more))
        raise OrbisError("exists", cause, remedy=remedy)


def _finished(source: Game, typed: Sequence[Word]) -> OrbisError:
    position = source.position
    last = min(position.turn, position.last_turn - 1)
    offered = max(source.start, min(last, position.last_turn - _ROUNDS_OFFERED * len(source.seats)))
    return OrbisError(
        "game-over",
        Message("'{game}' is over, so a study must start from an earlier position.", game=source.name),
        remedy=Remedy(
            "Give --at {first} to {last}, as in: {command}",
            first=source.start,
            last=last,
            command=Command(*typed, "--at", offered) if typed else Flags("--at", offered),
        ),
    )


def _own_players(source: Game, turn: int) -> list[PlayerRecord]:
    """Those who left the source have their seats again. Addresses stay behind, so no mail goes astray."""
    players = [player.model_copy(update={"email": None}) for player in source.setup.players]
    if all(player.bot for player in players):
        # Bots alone would play the study to its end at once.
        seat = turn % len(players)
        players[seat] = read_players(len(players))[seat]
    return players


def _players(source: Game, players: str | int | Sequence[str]) -> list[PlayerRecord]:
    records = read_players(players)
    if len(records) != len(source.seats):
        raise OrbisError(
            "usage",
            Message(
                "'{game}' has {seats} seats, so its study cannot have {given} players.",
                game=source.name,
                seats=len(source.seats),
                given=len(records),
            ),
            remedy=Remedy(
                "Give --players a name or a bot for each of {names}, in that order.",
                names=Names(seat.name for seat in source.seats),
            ),
        )
    return records


def _name(source: Game, turn: int) -> str:
    stem = re.sub(r", study after turn \d+( #\d+)?$", "", source.name)
    ending = f", study after turn {turn}"
    return stem[: limits.TITLE_LENGTH - len(ending)] + ending
