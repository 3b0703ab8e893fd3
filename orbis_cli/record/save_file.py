"""A save's bytes as a checked game, and back."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from orbis_cli import limits
from orbis_cli.editions.faults import Fault, faults_across, model_fault
from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.model import in_words
from orbis_cli.jsonfile.newer import check_save_version
from orbis_cli.jsonfile.read import read_json
from orbis_cli.jsonfile.refusals import Source, get_a_good_copy, not_orbis, too_big
from orbis_cli.jsonfile.write import lay_out
from orbis_cli.messages import Command, Message, Remedy
from orbis_cli.record.beside import addresses_as_data, sets_as_data, with_stored_sets
from orbis_cli.record.digest import digest
from orbis_cli.record.game import Game
from orbis_cli.record.replay import advance, check_time, opening, resumed
from orbis_cli.record.retired import check_consents_belong
from orbis_cli.record.save import SAVE_FORMAT, SAVE_NEEDS, SAVE_VERSION, SETUP_VERSION, SaveFile
from orbis_cli.text import excerpt, folded

_BESIDE_THE_SETUP = {"checks", "joins", "consents", "requests", "hostings", "sayings", "log", "hash"}
_EDITED = {
    "players": Message("Its list of players was edited."),
    "edition": Message("A tile, a god or a token of its edition was edited."),
    "setup": Message("Its name, id, date, pace, language or seed was edited."),
}
_STUDY_EDITED = Message("Its name, id, date, pace, language, seed or starting position was edited.")


class Reading(NamedTuple):
    """A game as far as its log is good, and what is wrong beyond that."""

    game: Game
    fault: OrbisError | None


def read_game(raw: bytes, source: Source, known: Game | None = None) -> Game:
    """`known` changes no result: it only spares replaying the entries that it shares with the save."""
    game, fault = read_as_far_as_possible(raw, source, known)
    if fault:
        raise fault
    return game


def read_as_far_as_possible(raw: bytes, source: Source, known: Game | None = None) -> Reading:
    data = _save_data(raw, source)
    try:
        save, bad_entry = _validated(data)
        setup = _setup_of(save)
        _check_setup(setup)
        game = resumed(opening(setup, save.joins, save.consents), save.log, known)
    except OrbisError as fault:
        raise _unusable(fault, source) from None
    try:
        for entry in save.log[len(game.events) :]:
            game = advance(game, entry)
    except OrbisError as fault:
        bad_entry = fault
    if bad_entry:
        return Reading(game, _entry_fault(game, bad_entry, source))
    try:
        check_consents_belong(game)
        game = with_stored_sets(game, save)
        if game.hash != save.hash:
            raise OrbisError(
                "altered", Message("It does not match its own hash, so entries were removed or merged.")
            )
    except OrbisError as fault:
        lead = Message("Cannot use {source}: it was altered.", source=source)
        return Reading(game, fault.retold(lead, get_a_good_copy(source)))
    return Reading(game, None)


def _save_data(raw: bytes, source: Source) -> dict[str, Any]:
    data: dict[str, Any] = read_json(raw, source)
    if data.get("format") != SAVE_FORMAT:
        raise not_orbis(source, "save")
    check_save_version(data, source, SAVE_VERSION)
    if isinstance(data.get("log"), list) and len(data["log"]) > limits.LOG_ENTRIES:
        raise too_big(
            Message(
                "Cannot read {source}: it has more than {most:,} log entries.",
                source=source,
                most=limits.LOG_ENTRIES,
            )
        )
    return data


def _setup_of(save: SaveFile) -> SaveFile:
    """The part of a save that never changes. It is the same whichever format the save has."""
    return save.model_copy(
        update={
            "version": SETUP_VERSION,
            "needs": None,
            "joins": [],
            "consents": [],
            "requests": [],
            "hostings": [],
            "sayings": [],
            "addresses": {},
            "host_addresses": {},
            "log": [],
            "hash": "",
        }
    )


def _unusable(fault: OrbisError, source: Source) -> OrbisError:
    return fault.retold(Message("Cannot use {source}.", source=source), get_a_good_copy(source))


def _entry_fault(game: Game, fault: OrbisError, source: Source) -> OrbisError:
    turn = game.position.turn
    lead = Message(
        "Cannot use {source}: it has a bad log entry, number {number}, where turn {turn} was due.",
        source=source,
        number=len(game.events) + 1,
        turn=turn + 1,
    )
    remedies = [get_a_good_copy(source)]
    if isinstance(source, Path):
        show = Command("show", source, "--at", turn)
        remedies.append(Remedy("To see the game up to there: {command}", command=show))
    return fault.retold(lead, remedies)


def _validated(data: dict[str, Any]) -> tuple[SaveFile, OrbisError | None]:
    """The save, without the end of its log if an entry there is malformed."""
    try:
        return SaveFile.model_validate(data), None
    except ValidationError as invalid:
        error = invalid.errors()[0]
    path = error["loc"]
    if path[:1] == ("log",) and len(path) > 1 and isinstance(path[1], int):
        fault = OrbisError("invalid", _entry_problem(error))
        return _validated(data | {"log": data["log"][: path[1]]})[0], fault
    if path[:1] == ("edition",) and len(path) > 1:
        raise _bad_edition(model_fault(data["edition"], {**error, "loc": path[1:]}))
    raise OrbisError("invalid", _field_problem(".".join(map(excerpt, path)), error))


def _entry_problem(error: ErrorDetails) -> Message:
    if error["loc"][3:]:
        return _field_problem(excerpt(error["loc"][-1]), error)
    if error["type"].startswith("union_tag"):
        return _field_problem("kind", error)
    return Message("The entry as a whole: {problem}.", problem=in_words(error))


def _field_problem(field: str, error: ErrorDetails) -> Message:
    return Message("Field '{field}': {problem}.", field=field, problem=in_words(error))


def _bad_edition(fault: Fault) -> OrbisError:
    return OrbisError("invalid", Message("Its edition has a fault: {fault}.", fault=fault.words))


def checks_of(setup: SaveFile) -> dict[str, str]:
    """The set-up is hashed in three parts, so that a refusal can say which was edited."""
    content = _setup_of(setup).model_dump(exclude_defaults=True, exclude=_BESIDE_THE_SETUP)
    checks = {part: digest(part, content[part]) for part in ("players", "edition")}
    return checks | {"setup": digest("setup", content | checks)}


def _check_setup(setup: SaveFile) -> None:
    stored: dict[Any, str] = setup.checks
    for part, expected in checks_of(setup).items():
        if stored.get(part) != expected:
            raise OrbisError("altered", _STUDY_EDITED if setup.origin and part == "setup" else _EDITED[part])
    for fault in faults_across(setup.edition.as_data()):
        raise _bad_edition(fault)
    check_time(setup.created)
    if setup.sealed and setup.seed is not None:
        raise OrbisError("invalid", Message("A sealed game has no seed."))
    if len({folded(player.name) for player in setup.players}) < len(setup.players):
        raise OrbisError("invalid", Message("Two players have the same name."))
    if setup.sealed and sum(not player.bot for player in setup.players) < 2:
        raise OrbisError("invalid", Message("A sealed game needs two people."))


def write_game(game: Game) -> bytes:
    data: dict[str, Any] = {"format": game.setup.format, "version": SAVE_VERSION, "needs": SAVE_NEEDS}
    data |= game.setup.model_dump(exclude_defaults=True, exclude={"version", "log", "hash"})
    # These two keep the order of the file that was read, and the same game must give the same bytes.
    data["checks"] = dict(sorted(data["checks"].items()))
    data["edition"]["temple_tokens"] = dict(sorted(data["edition"]["temple_tokens"].items()))
    for key, records in (("joins", game.joins), ("consents", game.consents)):
        if records:
            data[key] = [record.as_data() for record in records]
    data |= sets_as_data(game) | addresses_as_data(game)
    data["log"] = [_readable_first(entry.as_data()) for entry in game.log]
    raw = (lay_out(data | {"hash": game.hash}) + "\n").encode()
    if len(raw) > limits.FILE_BYTES:
        raise too_big(Message("The save would grow past {size} MiB.", size=limits.FILE_BYTES // limits.MIB))
    return raw


def _readable_first(entry: dict[str, Any]) -> dict[str, Any]:
    last = [key for key in ("time", "link", "hash", "signature") if key in entry]
    return {key: entry[key] for key in [*(key for key in entry if key not in last), *last]}


GAMES_KEPT = 8
COPIES_KEPT = 4
_HASH = re.compile(rb'"([0-9a-f]{64})"')


class _Copy(NamedTuple):
    game: Game
    raw: bytes | None


class SaveReader:
    """`read_game` for the many copies of a game that one command meets. It replays each entry only once."""

    def __init__(self) -> None:
        self._copies: dict[str, list[_Copy]] = {}  # by root; the game used last comes last

    def read(self, raw: bytes, source: Source) -> Game:
        game = self._with_bytes(raw) or read_game(raw, source, self._nearest(raw))
        self.note(game, raw)
        return game

    def note(self, game: Game, raw: bytes | None = None) -> None:
        """Remember a game, and the bytes that it was read from or written as."""
        earlier = self._copies.pop(game.root, [])
        if raw is None and any(copy.game is game for copy in earlier):
            copies = earlier
        else:
            copies = [_Copy(game, raw), *(copy for copy in earlier if raw is None or copy.raw != raw)]
        self._copies[game.root] = copies[:COPIES_KEPT]
        if len(self._copies) > GAMES_KEPT:
            del self._copies[next(iter(self._copies))]

    def _with_bytes(self, raw: bytes) -> Game | None:
        return next((copy.game for each in self._copies.values() for copy in each if copy.raw == raw), None)

    def _nearest(self, raw: bytes) -> Game | None:
        """The copy that seems to share most with these bytes. A wrong guess costs only time."""
        if not self._copies:
            return None
        hashes = {found.decode() for found in _HASH.findall(raw)}
        games = [copy.game for root, each in self._copies.items() if root in hashes for copy in each]
        return max(games, key=lambda game: sum(entry.hash in hashes for entry in game.log), default=None)
