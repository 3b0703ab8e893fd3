"""The turn code: a game's log as a block of letters and digits that survives mail and chat programs.

Everything but letters and digits is ignored on reading, which is why rewrapping, quote marks, odd spaces
and smart punctuation cannot hurt it. docs/reference/files.md gives the layout.
"""

import base64
import json
import re
import unicodedata
import zlib
from datetime import UTC, datetime
from typing import Any, NamedTuple

from pydantic import ValidationError

from orbis_cli import limits
from orbis_cli.editions.file import built_in_edition
from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.newer import check_save_version
from orbis_cli.jsonfile.read import read_json
from orbis_cli.jsonfile.refusals import too_big
from orbis_cli.messages import Message, Remedy, Term
from orbis_cli.record.beside import addresses_as_data, sets_as_data, with_stored_sets
from orbis_cli.record.chains import walked_back
from orbis_cli.record.digest import digest
from orbis_cli.record.game import CHAINED, Game
from orbis_cli.record.replay import append, opening, resumed
from orbis_cli.record.retired import check_consents_belong
from orbis_cli.record.save import SAVE_NEEDS, SAVE_VERSION, Entry, SaveFile
from orbis_cli.record.save_file import read_as_far_as_possible

BEGIN, END = "BEGIN ORBIS CODE", "END ORBIS CODE"
SEALED_ROUNDS = 2
MAX_CODES = 200
_LINE = 60
_LABEL = re.compile(r"([0-9A-F]{8})([0-9]{4})")
_CHECKSUM = 10
_NEITHER_LETTER_NOR_DIGIT = bytes(byte for byte in range(128) if not chr(byte).isalnum())
_BEGIN, _END = BEGIN.replace(" ", ""), END.replace(" ", "")


class FoundCode(NamedTuple):
    """A code as it stands in a text. If it is damaged, its label may be wrong or missing too."""

    game: str | None  # the first digits of the game's id
    entries: int | None
    payload: str | None  # None if damaged
    cut: bool = False  # its first or last line is missing


def write_code(game: Game, with_setup: bool = False) -> str:
    """With its set-up, the code can be a newcomer's first copy of the game."""
    content = content_of(game if with_setup else game._replace(addresses={}))
    if with_setup and not content["start"]:
        content["setup"] = _packed_setup(game)
    packed = zlib.compress(json.dumps(content, separators=(",", ":"), ensure_ascii=False).encode(), 9)
    label = f"{game.id[:8].upper()} {len(game.events):04}"
    payload = base64.b32encode(packed).decode().rstrip("=")
    body = payload + _checksum(label.replace(" ", "") + payload)
    return "\n".join([f"{BEGIN} {label}", *(body[at : at + _LINE] for at in range(0, len(body), _LINE)), END])


def content_of(game: Game) -> dict[str, Any]:
    start = _window_start(game)
    content = {
        "version": SAVE_VERSION,
        "needs": SAVE_NEEDS,
        "start": start,
        "base": _base(game, start),
        "hash": game.hash[:12],
        "joins": [] if start else [join.as_data() for join in game.joins],
        "consents": [consent.as_data() for consent in game.consents],
        "log": _columns(game, start, len(game.events)),
    }
    return content | sets_as_data(game) | addresses_as_data(game)


def defused(text: str) -> str:
    """Text in which nothing, such as a player's note, can pass for the start of a code."""
    while (start := _squeezed(text).find(_BEGIN)) >= 0:
        letters = 0
        for index, character in enumerate(text):
            letters += len(_squeezed(character))
            if letters > start:
                text = text[:index] + "8" + text[index + 1 :]
                break
    return text


def find_codes(text: str) -> list[FoundCode]:
    before, *pieces = _squeezed(text).split(_BEGIN, MAX_CODES + 1)
    if not pieces and _END in before:
        return [FoundCode(None, None, None, cut=True)]
    if len(pieces) > MAX_CODES:
        raise too_big(Message("The text holds more than {most} turn codes.", most=MAX_CODES))
    codes = []
    for piece in pieces:
        body, ended, _ = piece.partition(_END)
        label = _LABEL.match(body)
        if not label:
            codes.append(FoundCode(None, None, None, cut=not ended))
            continue
        whole = ended and _checksum(body[:-_CHECKSUM]) == body[-_CHECKSUM:]
        payload = body[label.end() : -_CHECKSUM] if whole else None
        codes.append(FoundCode(label[1].lower(), int(label[2]), payload, cut=not ended))
    return codes


def fault_of(code: FoundCode) -> OrbisError:
    """Why a code has no payload."""
    if not code.cut:
        return damaged_code()
    return OrbisError(
        "damaged-code",
        Message("The turn code is cut off: its first or last line is missing. Chats often cut long texts."),
        remedy=Remedy(
            "Copy all of it, from {begin} to {end}, or ask for it as a file.", begin=BEGIN, end=END
        ),
    )


def damaged_code() -> OrbisError:
    return OrbisError(
        "damaged-code",
        Message("The turn code is damaged: a character was changed, or a part is missing."),
        remedy=Remedy(
            "Copy it again, from {begin} to {end}, or use the attached save.", begin=BEGIN, end=END
        ),
    )


def apply_code(code: FoundCode, game: Game) -> Game:
    """The sender's game, rebuilt from the code and from the part of `game` that comes before it."""
    content = _unpacked(code)
    check_save_version(content, Term("source", "the turn code"), SAVE_VERSION)
    return game_from(content, game)


def game_from(content: dict[str, Any], game: Game) -> Game:
    try:
        start = range(limits.LOG_ENTRIES + 1).index(content["start"])
        _check_reaches(game, start, content["base"])
        rows = _rows(game, start, content["log"])
        parts = {"joins": content["joins"], "consents": content["consents"], "log": rows}
        parts |= {name: content.get(name, []) for name in ("requests", "hostings", "sayings")}
        parts |= {name: content.get(name, {}) for name in ("addresses", "host_addresses")}
        save = SaveFile.model_validate(game.setup.as_data() | parts)
    except (ArithmeticError, AttributeError, LookupError, OSError, TypeError, ValidationError, ValueError):
        raise damaged_code() from None
    log = _with_hashes_of(game, [*game.log[:start], *save.log])
    try:
        rebuilt = resumed(opening(game.setup, game.joins if start else save.joins, save.consents), log, game)
        for entry in log[len(rebuilt.events) :]:
            rebuilt = append(rebuilt, entry)
        check_consents_belong(rebuilt)
        rebuilt = with_stored_sets(rebuilt, save)
    except OrbisError as fault:
        lead = Message("The turn code does not hold a good game.")
        raise fault.retold(lead, Remedy("Ask its sender for their save.")) from None
    if rebuilt.hash[:12] != content.get("hash"):
        raise damaged_code()
    return rebuilt


def adds_nothing(code: FoundCode, game: Game) -> bool:
    """Whether `game` already has every entry and record in the code. Nothing is replayed."""
    try:
        content = _unpacked(code)
        start = content["start"]
        if content["version"] > SAVE_VERSION or content["base"] != _base(game, start):
            return False
        if content["log"] != _columns(game, start, code.entries or 0):
            return False
    except (OrbisError, LookupError, TypeError):
        return False  # `apply_code` says what is wrong with it
    held = sets_as_data(game)
    held["joins"] = [join.as_data() for join in game.joins]
    held["consents"] = [consent.as_data() for consent in game.consents]
    sets = {name: records for name, records in content.items() if isinstance(records, list)}
    return all(record in held.get(name, []) for name, records in sets.items() for record in records)


def first_copy_in(code: FoundCode) -> Game | None:
    """The sender's game, if the code carries its set-up."""
    setup = _unpacked(code).get("setup") if code.payload else None
    if not isinstance(setup, dict):
        return None
    data = {"edition": built_in_edition().as_data(), **setup, "log": [], "hash": ""}
    return apply_code(
        code, read_as_far_as_possible(json.dumps(data).encode(), Term("source", "the turn code")).game
    )


def _packed_setup(game: Game) -> dict[str, Any]:
    """The built-in edition is left out. The set-up's hash shows that the reader has the same one."""
    known = {"edition"} if game.setup.edition == built_in_edition() else set()
    return game.setup.model_dump(exclude_defaults=True, exclude={"log", "hash", *known})


def _with_hashes_of(game: Game, log: list[Entry]) -> list[Entry]:
    """A code carries no hashes. Lent these, its entries equal the game's; `append` hashes the rest anew."""
    lent = [entry.model_copy(update={"hash": own.hash}) for entry, own in zip(log, game.log, strict=False)]
    return lent + log[len(lent) :]


def _check_reaches(game: Game, start: int, base: object) -> None:
    if start > len(game.events):
        cause = Message(
            "Your copy, at turn {turn}, is too far behind for this turn code, which carries "
            "only the last two rounds.",
            turn=game.position.turn,
        )
        raise OrbisError("needs-save", cause, remedy=Remedy("Receive the attached save instead."))
    if base != _base(game, start):
        cause = Message("This turn code continues another history than your copy's.")
        raise OrbisError("fork", cause, remedy=Remedy("Receive the attached save to compare."))


def _window_start(game: Game) -> int:
    if game.draws.needs_keys:
        turns = [index for index, event in enumerate(game.events) if event.turn]
        window = SEALED_ROUNDS * len(game.seats)
        if len(turns) > window:
            return turns[-window - 1] + 1
    return 0


def _seconds(time: str) -> int:
    return int(datetime.fromisoformat(time).timestamp())


def _time_before(game: Game, index: int) -> int:
    return _seconds(game.events[index - 1].entry.time if index else game.setup.created)


def _base(game: Game, start: int) -> str:
    return (game.events[start - 1].entry.hash if start else game.root)[:12]


def _columns(game: Game, start: int, end: int) -> dict[str, list[Any]]:
    """The log by column, since like values side by side compress better."""
    rows = [_row(game, index) for index in range(start, end)]
    if game.draws == CHAINED:
        for chain in _chains_in(rows):
            # A chain's newest link gives all its earlier ones.
            for row in sorted(chain, key=lambda row: row["turn"])[:-1]:
                row["link"] = ""
    for index, row in enumerate(rows, start):
        if "turn" in row:
            row["turn"] -= index
    return {key: [row.get(key) for row in rows] for key in sorted({key for row in rows for key in row})}


def _row(game: Game, index: int) -> dict[str, Any]:
    row = game.events[index].entry.as_data()
    del row["hash"]
    row["time"] = _seconds(row["time"]) - _time_before(game, index)
    row["player"] = game.seat_named(row["player"])
    return row


def _chains_in(rows: list[dict[str, Any]]) -> list[list[dict[str, Any]]]:
    """The turns that have a link, chain by chain."""
    chains: dict[object, list[list[dict[str, Any]]]] = {}
    for row in (row for row in rows if "link" in row):
        own = chains.setdefault(row["player"], [[]])
        own += [[]] if row.get("new_chain") else []
        own[-1].append(row)
    return [chain for own in chains.values() for chain in own if chain]


def _restore_links(game: Game, rows: list[dict[str, Any]]) -> None:
    rounds = {turn: (turn - 1) // len(game.seats) + 1 for turn in range(1, game.position.last_turn + 1)}
    for chain in _chains_in(rows):
        newest = max(chain, key=lambda row: (bool(row["link"]), row["turn"]))
        seat, its_round = game.seat_named(newest["player"]) or 0, rounds[newest["turn"]]
        for row in chain:
            row["link"] = walked_back(game.root, seat, newest["link"], its_round, rounds[row["turn"]])


def _rows(game: Game, start: int, columns: dict[str, list[Any]]) -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = []
    seconds = _time_before(game, start)
    for index, values in enumerate(zip(*columns.values(), strict=True), start):
        row = {key: value for key, value in zip(columns, values, strict=True) if value is not None}
        seconds += row["time"]
        row["time"] = f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%dT%H:%M:%SZ}"
        row["player"] = game.seats[row["player"]].name
        if "turn" in row:
            row["turn"] += index
        rows.append(row)
    if game.draws == CHAINED:
        _restore_links(game, rows)
    return rows


def _unpacked(code: FoundCode) -> dict[str, Any]:
    if code.payload is None:
        raise fault_of(code)
    try:
        packed = base64.b32decode(code.payload + "=" * (-len(code.payload) % 8))
        raw = zlib.decompressobj().decompress(packed, limits.FILE_BYTES + 1)
    except (ValueError, zlib.error):
        raise damaged_code() from None
    try:
        content: dict[str, Any] = read_json(raw, Term("source", "the unpacked turn code"))
    except OrbisError as fault:
        raise (fault if fault.code == "too-big" else damaged_code()) from None
    return content


def _squeezed(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").upper()
    return letters.translate(None, _NEITHER_LETTER_NOR_DIGIT).decode()


def _checksum(text: str) -> str:
    return digest("turn-code", text)[:_CHECKSUM].upper()
