"""Reading an edition from JSON that was typed by hand, and keeping what is readable of an unfinished one."""

import re
from collections.abc import Collection
from functools import cache
from typing import Any, NamedTuple

from pydantic import ValidationError

from orbis_cli import limits
from orbis_cli.editions.faults import Fault, fault_at, faults_across, model_fault
from orbis_cli.editions.model import EDITION_FORMAT, EDITION_VERSION, EditionFile, GodRecord, TileRecord
from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.model import schema_errors
from orbis_cli.jsonfile.newer import check_edition_version
from orbis_cli.jsonfile.read import read_json
from orbis_cli.jsonfile.refusals import Source, duplicate_key, not_orbis, too_big
from orbis_cli.messages import Lines, Message, Remedy, Term
from orbis_cli.notation.read import read_colours
from orbis_cli.resources import read_resource
from orbis_cli.rules.pieces import PLAYER_COUNTS
from orbis_cli.text import excerpt

# "2", "3" and "4" are the lists of temple tokens.
_NUMBER_FIELDS = ("version", "era", "min_players", "points", "count", "symbols", "number", "2", "3", "4")
_COLOUR_FIELDS = ("colour", "cost", "cubes", "needs", "infinity", "of")


class Draft(NamedTuple):
    """With faults, `edition` holds only the readable pieces and must not be played."""

    edition: EditionFile
    faults: list[Fault]


@cache
def built_in_edition() -> EditionFile:
    source = Term("source", "the built-in edition")
    return playable(read_json_draft(read_resource("data/edition.json").encode(), source), source)


def playable(draft: Draft, source: Source) -> EditionFile:
    """The draft's edition, or an error that lists all its faults."""
    edition, faults = draft
    if faults:
        cause = Lines(
            Message("Cannot use {source}: it is not a usable edition.", source=source),
            Lines(*(fault.words for fault in faults[:500]), indent=2),
        )
        raise OrbisError("bad-edition", cause, remedy=Remedy("Mend these, then check it again."))
    return edition


def read_json_draft(raw: bytes, source: Source, against_schema: bool = False) -> Draft:
    data = read_json(raw, source, "edition")
    data.pop("$schema", None)
    data = _tidied(data, source)
    if data.get("format") != EDITION_FORMAT and "tiles" not in data:
        raise not_orbis(source, "edition")
    check_edition_version(data, source, EDITION_VERSION)
    edition, faults = validated(data, source)
    if against_schema:
        faults += _further_schema_faults(data, faults)
    faults += faults_across(data)
    return Draft(edition if edition and not faults else readable_part(data), faults)


def validated(data: dict[str, Any], source: Source) -> tuple[EditionFile | None, list[Fault]]:
    if any(isinstance(items, list) and len(items) > limits.EDITION_ITEMS for items in data.values()):
        raise too_big(
            Message(
                "Cannot read {source}: it has more than {most} tiles or gods.",
                source=source,
                most=limits.EDITION_ITEMS,
            )
        )
    try:
        return EditionFile.model_validate(data), []
    except ValidationError as invalid:
        return None, [model_fault(data, error) for error in invalid.errors()]


def _further_schema_faults(data: dict[str, Any], known: list[Fault]) -> list[Fault]:
    places = {fault.where for fault in known}
    found = (fault_at(data, path, problem) for path, problem in schema_errors("edition", data))
    return [fault for fault in found if fault.where not in places]


def _tidied(value: Any, source: Source, key: str = "") -> Any:
    """Any letter case, colour names for letters, and numbers in quotes."""
    if isinstance(value, dict):
        tidy = {}
        for typed, item in value.items():
            name = typed.strip().lower()
            if name in tidy:
                raise duplicate_key(source, typed)
            tidy[name] = _tidied(item, source, name)
        return tidy
    if isinstance(value, list):
        return [_tidied(item, source, key) for item in value]
    if not isinstance(value, str) or key == "name":
        return value
    if key in _NUMBER_FIELDS and re.fullmatch(r"\s*-?[0-9]{1,9}\s*", value):
        return int(value.strip())
    letters = read_colours(value) if key in _COLOUR_FIELDS and len(value) < 1000 else None
    return value.strip().lower() if letters is None else letters


def readable_part(data: dict[str, Any], misread: Collection[tuple[str | int, ...]] = ()) -> EditionFile:
    def readable(group: str, model: type[TileRecord | GodRecord]) -> list[Any]:
        items = data[group] if isinstance(data.get(group), list) else []
        records = (_record(item, model) for index, item in enumerate(items) if (group, index) not in misread)
        return [record for record in records if record]

    by_count = data["temple_tokens"] if isinstance(data.get("temple_tokens"), dict) else {}
    tokens: dict[Any, list[int]] = {
        str(players): by_count[str(players)]
        for players in PLAYER_COUNTS
        if _are_tokens(by_count.get(str(players)), players)
    }
    return EditionFile.model_construct(
        format=EDITION_FORMAT,
        version=EDITION_VERSION,
        name=excerpt(data.get("name") or "?", 100),
        temple_tokens=tokens,
        tiles=readable("tiles", TileRecord),
        gods=readable("gods", GodRecord),
    )


def _record(item: object, model: type[TileRecord | GodRecord]) -> TileRecord | GodRecord | None:
    try:
        record = model.model_validate(item)
    except ValidationError:
        return None
    effect = record.effect
    if effect and effect.kind == "farm" and (effect.cubes is None) == (effect.infinity is None):
        return None
    return record


def _are_tokens(tokens: object, players: int) -> bool:
    return isinstance(tokens, list) and len(tokens) == players and all(type(each) is int for each in tokens)
