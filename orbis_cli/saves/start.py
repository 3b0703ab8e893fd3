"""Starting a game: afresh, or as a study from a position of another."""

import os
import re
import secrets
from collections.abc import Sequence
from pathlib import Path

from orbis_cli import facts as f
from orbis_cli import limits
from orbis_cli.editions.file import built_in_edition
from orbis_cli.editions.model import EditionFile
from orbis_cli.errors import OrbisError
from orbis_cli.messages import ENGLISH, Command, Flags, Message, Names, Remedy, Term, speaking
from orbis_cli.messages.language import spoken
from orbis_cli.messages.sentences import Word
from orbis_cli.notation.values import read_language, read_pace
from orbis_cli.record.beside import with_addresses
from orbis_cli.record.game import SEALED, Game
from orbis_cli.record.origin import origin_in
from orbis_cli.record.replay import opening
from orbis_cli.record.save import SAVE_FORMAT, SETUP_VERSION, Origin, PlayerRecord, SaveFile
from orbis_cli.record.save_file import checks_of
from orbis_cli.record.sight import require_known_turn
from orbis_cli.report import Report
from orbis_cli.rules import RULES_VERSION
from orbis_cli.saves.entries import with_bot_answers
from orbis_cli.saves.own_seat import take_own_seat
from orbis_cli.saves.players import checked_text, read_players
from orbis_cli.saves.saved_game import SavedGame, report_of
from orbis_cli.store.aside import set_aside, set_bytes_aside
from orbis_cli.store.boards import beside
from orbis_cli.store.files import locked
from orbis_cli.store.folder import free_save_in
from orbis_cli.store.locked_save import with_memory
from orbis_cli.store.state import parts_of


def new_game(
    now: str,
    players: str | int | Sequence[str] = 2,
    name: str | None = None,
    seed: int | None = None,
    edition: EditionFile | None = None,
    sealed: bool = False,
    pace: str | None = None,
    language: str | None = None,
) -> Game:
    seconds = None if pace is None else read_pace(pace)
    code = spoken() if language is None else read_language(language)
    return game_of(now, read_players(players), name, seed, edition, sealed, seconds, code)


def game_of(
    now: str,
    records: list[PlayerRecord],
    name: str | None,
    seed: int | None,
    edition: EditionFile | None,
    sealed: bool,
    pace: int | None,
    language: str,
    origin: Origin | None = None,
) -> Game:
    if sealed and seed is not None:
        cause = Message("A sealed game has no seed: its players' secrets decide the draws.")
        raise OrbisError("usage", cause, remedy=Remedy("Drop --seed."))
    if sealed and sum(not player.bot for player in records) < 2:
        cause = Message("A sealed game needs at least two people.")
        raise OrbisError("usage", cause, remedy=Remedy("To play bots alone, drop --sealed."))
    if seed is not None and abs(seed) >= 10**99:
        cause = Message("A seed has fewer than 100 digits.")
        raise OrbisError("usage", cause, remedy=Remedy("Choose a smaller one."))
    if name is None:
        with speaking(language):
            names = str(Names(player.name for player in records))
        name = f"{names[: limits.TITLE_LENGTH - 12]}, {now[:10]}"
    setup = SaveFile.model_validate(
        {
            "format": SAVE_FORMAT,
            "version": SETUP_VERSION,
            "rules": RULES_VERSION,
            "id": secrets.token_hex(8),
            "name": checked_text(name, Term("what was typed", "The game's name"), limits.TITLE_LENGTH),
            "created": now,
            "seed": None if seed is None else str(seed),
            "sealed": sealed,
            "pace": pace,
            "language": None if language == ENGLISH else language,
            "players": [record.model_copy(update={"email": None}) for record in records],
            "edition": edition or built_in_edition(),
            "origin": origin,
            "checks": {},
            "log": [],
            "hash": "",
        }
    )
    game = opening(setup.model_copy(update={"checks": checks_of(setup)}))
    return with_bot_answers(
        with_addresses(game, {each.name: each.email for each in records if each.email}, {}), now
    )


def start(saved: SavedGame, game: Game, force: bool = False, passes_on: bool = False) -> Report:
    path = saved.path
    with locked(path), with_memory(saved.machine, path, game) as save:
        if os.path.lexists(path) and not force:
            raise OrbisError(
                "exists",
                Message("{file} is already there.", file=path),
                remedy=Remedy(
                    "Add --force to replace it, or give the new game a file of its own, as in: {command}",
                    command=Command("new", free_save_in(path.parent)),
                ),
            )
        facts = [f.Outcome("changed"), f.Started(game.name, beside(path, ".txt"))]
        facts += _keep_old_file(saved) if os.path.isfile(path) else []
        facts += [f.FileCalledSealed()] if path.name.lower() == "sealed" and game.draws != SEALED else []
        save.write(game, [], passes_on)
        return report_of(save, *facts, *take_own_seat(save))


def _keep_old_file(saved: SavedGame) -> list[f.Fact]:
    """`--force` is typed in a hurry, and the file may be the only copy of weeks of play."""
    try:
        old = saved.load()
    except OrbisError as fault:
        return [] if fault.code == "empty" else [f.Replaced(set_bytes_aside(saved.path, "replaced"), None)]
    is_untouched = not (old.events or parts_of(old)[1:] or saved.machine.memory(old.id).state.seats)
    return [] if is_untouched else [f.Replaced(set_aside(old, saved.path, "replaced"), old.name)]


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
