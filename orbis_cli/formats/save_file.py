"""A save's bytes as a checked game, and back."""

from typing import Any, NamedTuple

from pydantic import ValidationError

from orbis_cli.errors import OrbisError
from orbis_cli.formats.decode import not_orbis, read_json, too_big
from orbis_cli.formats.edition_faults import faults_across, model_fault
from orbis_cli.formats.layout import lay_out
from orbis_cli.record import limits
from orbis_cli.record.digest import digest
from orbis_cli.record.game import Game
from orbis_cli.record.model import check_version, in_words
from orbis_cli.record.replay import advance, check_consents_belong, check_time, opening
from orbis_cli.record.save import SAVE_FORMAT, SAVE_VERSION, SaveFile
from orbis_cli.rules import RULES_VERSION
from orbis_cli.text import excerpt, folded

_WAY_OUT = "Get a good copy from another player, or with a seat in the game use: orbis restore"
_BESIDE_THE_SETUP = {"checks", "joins", "consents", "log", "hash"}
_EDITED = {
    "players": "its list of players was edited",
    "edition": "a tile, a god or a token of its edition was edited",
    "setup": "its name, id, date or seed was edited",
}


class Reading(NamedTuple):
    """A game as far as its log is good, and what is wrong beyond that."""

    game: Game
    fault: OrbisError | None


def read_game(raw: bytes, source: str) -> Game:
    game, fault = read_as_far_as_possible(raw, source)
    if fault:
        raise fault
    return game


def read_as_far_as_possible(raw: bytes, source: str) -> Reading:
    data = read_json(raw, source)
    if data.get("format") != SAVE_FORMAT:
        raise not_orbis(source, "save")
    check_version(source, "save format", data.get("version"), SAVE_VERSION)
    check_version(source, "rules version", data.get("rules"), RULES_VERSION)
    if isinstance(data.get("log"), list) and len(data["log"]) > limits.LOG_ENTRIES:
        raise too_big(source, f"has more than {limits.LOG_ENTRIES:,} log entries")
    try:
        save, bad_entry = _validated(data)
        setup = save.model_copy(update={"joins": [], "consents": [], "log": [], "hash": ""})
        _check_setup(setup)
        game = opening(setup, save.joins, save.consents)
    except OrbisError as fault:
        raise OrbisError(fault.code, f"{source} cannot be used: {fault.message}. {_WAY_OUT}") from None
    try:
        for entry in save.log:
            game = advance(game, entry)
    except OrbisError as fault:
        bad_entry = fault
    if bad_entry:
        return Reading(game, _entry_fault(game, bad_entry, source))
    try:
        check_consents_belong(game)
        if game.hash != save.hash:
            raise OrbisError("altered", "it does not match its own hash, so entries were removed or merged")
    except OrbisError as fault:
        return Reading(game, OrbisError(fault.code, f"{source} was altered: {fault.message}. {_WAY_OUT}"))
    return Reading(game, None)


def _entry_fault(game: Game, fault: OrbisError, source: str) -> OrbisError:
    turn = game.position.turn
    return OrbisError(
        fault.code,
        f"{source} has a bad log entry, number {len(game.events) + 1}, where turn {turn + 1} was due: "
        f"{fault.message}. {_WAY_OUT}\n"
        f"To see such a file up to there, give 'orbis show' the flag --at {turn}",
    )


def _validated(data: dict[str, Any]) -> tuple[SaveFile, OrbisError | None]:
    """The save, without the end of its log if an entry there is malformed."""
    try:
        return SaveFile.model_validate(data), None
    except ValidationError as invalid:
        error = invalid.errors()[0]
    path = error["loc"]
    if path[:1] == ("log",) and len(path) > 1 and isinstance(path[1], int):
        fault = OrbisError("invalid", f"its {excerpt(path[-1]) if path[3:] else 'form'} {in_words(error)}")
        return _validated(data | {"log": data["log"][: path[1]]})[0], fault
    if path[:1] == ("edition",) and len(path) > 1:
        raise OrbisError("invalid", f"in its {model_fault(data['edition'], {**error, 'loc': path[1:]})}")
    raise OrbisError("invalid", f"'{'.'.join(map(excerpt, path))}' {in_words(error)}")


def checks_of(setup: SaveFile) -> dict[str, str]:
    """The set-up is hashed in three parts, so that a refusal can say which was edited."""
    content = setup.model_dump(exclude_defaults=True, exclude=_BESIDE_THE_SETUP)
    checks = {part: digest(part, content[part]) for part in ("players", "edition")}
    return checks | {"setup": digest("setup", content | checks)}


def _check_setup(setup: SaveFile) -> None:
    stored: dict[Any, str] = setup.checks
    for part, expected in checks_of(setup).items():
        if stored.get(part) != expected:
            raise OrbisError("altered", _EDITED[part])
    for fault in faults_across(setup.edition.as_data()):
        raise OrbisError("invalid", f"in its {fault}")
    check_time(setup.created)
    if setup.sealed == (setup.seed is not None):
        raise OrbisError("invalid", "a game either has a seed or is sealed")
    if len({folded(player.name) for player in setup.players}) < len(setup.players):
        raise OrbisError("invalid", "two players have the same name")
    if setup.sealed and sum(not player.bot for player in setup.players) < 2:
        raise OrbisError("invalid", "a sealed game needs two people")


def write_game(game: Game) -> bytes:
    data = game.setup.model_dump(exclude_defaults=True, exclude={"log", "hash"})
    # These two keep the order of the file that was read, and the same game must give the same bytes.
    data["checks"] = dict(sorted(data["checks"].items()))
    data["edition"]["temple_tokens"] = dict(sorted(data["edition"]["temple_tokens"].items()))
    for key, records in (("joins", game.joins), ("consents", game.consents)):
        if records:
            data[key] = [record.as_data() for record in records]
    data["log"] = [_readable_first(entry.as_data()) for entry in game.log]
    raw = (lay_out(data | {"hash": game.hash}) + "\n").encode()
    if len(raw) > limits.FILE_BYTES:
        raise too_big("The save", f"would grow past {limits.FILE_BYTES // limits.MIB} MiB")
    return raw


def _readable_first(entry: dict[str, Any]) -> dict[str, Any]:
    last = [key for key in ("time", "link", "hash", "signature") if key in entry]
    return {key: entry[key] for key in [*(key for key in entry if key not in last), *last]}
