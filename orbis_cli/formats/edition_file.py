"""Reading an edition, which people type by hand."""

from functools import cache
from typing import Any

from pydantic import ValidationError

from orbis_cli.errors import OrbisError
from orbis_cli.formats.decode import Source, read_json
from orbis_cli.formats.edition_faults import Fault, fault_at, faults_across, model_fault
from orbis_cli.formats.newer import check_edition_version
from orbis_cli.formats.refusals import duplicate_key, not_orbis, too_big
from orbis_cli.messages import Lines, Message, Remedy, Term
from orbis_cli.notation.colours import read_colours
from orbis_cli.record import limits
from orbis_cli.record.edition import EDITION_FORMAT, EditionFile
from orbis_cli.resources import read_resource

_COLOUR_FIELDS = ("colour", "cost", "cubes", "needs", "infinity", "of")


@cache
def built_in_edition() -> EditionFile:
    return read_edition(read_resource("data/edition.json").encode(), Term("source", "the built-in edition"))


def read_edition(raw: bytes, source: Source, against_schema: bool = False) -> EditionFile:
    data = read_json(raw, source, "edition")
    data.pop("$schema", None)
    data = _tidied(data, source)
    if data.get("format") != EDITION_FORMAT and "tiles" not in data:
        raise not_orbis(source, "edition")
    check_edition_version(data, source)
    if any(isinstance(items, list) and len(items) > limits.EDITION_ITEMS for items in data.values()):
        raise too_big(
            Message(
                "Cannot read {source}: it has more than {most} tiles or gods.",
                source=source,
                most=limits.EDITION_ITEMS,
            )
        )
    faults: list[Fault] = []
    try:
        edition = EditionFile.model_validate(data)
    except ValidationError as invalid:
        faults += [model_fault(data, error) for error in invalid.errors()]
    if against_schema:
        faults += _further_schema_faults(data, faults)
    faults += faults_across(data)
    if faults:
        cause = Lines(
            Message("Cannot use {source}: it is not a usable edition.", source=source),
            Lines(*(fault.words for fault in faults[:500]), indent=2),
        )
        raise OrbisError("bad-edition", cause, remedy=Remedy("Mend these, then check it again."))
    return edition


def _further_schema_faults(data: dict[str, Any], known: list[Fault]) -> list[Fault]:
    from orbis_cli.formats.schemas import schema_errors

    places = {fault.where for fault in known}
    found = (fault_at(data, path, problem) for path, problem in schema_errors("edition", data))
    return [fault for fault in found if fault.where not in places]


def _tidied(value: Any, source: Source, key: str = "") -> Any:
    """Any letter case, and colour names for letters."""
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
    letters = read_colours(value) if key in _COLOUR_FIELDS and len(value) < 1000 else None
    return value.strip().lower() if letters is None else letters
