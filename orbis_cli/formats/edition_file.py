"""Reading an edition, which people type by hand."""

from functools import cache
from typing import Any

from pydantic import ValidationError

from orbis_cli.errors import OrbisError
from orbis_cli.formats.decode import duplicate_key, not_orbis, read_json, too_big
from orbis_cli.formats.edition_faults import Fault, fault_at, faults_across, model_fault
from orbis_cli.notation.colours import read_colours
from orbis_cli.record import limits
from orbis_cli.record.edition import EDITION_FORMAT, EDITION_VERSION, EditionFile
from orbis_cli.record.model import check_version
from orbis_cli.resources import read_resource

_COLOUR_FIELDS = ("colour", "cost", "cubes", "needs", "infinity", "of")


@cache
def built_in_edition() -> EditionFile:
    return read_edition(read_resource("data/edition.json").encode(), "the built-in edition")


def read_edition(raw: bytes, source: str, against_schema: bool = False) -> EditionFile:
    data = read_json(raw, source, "edition")
    data.pop("$schema", None)
    data = _tidied(data, source)
    if data.get("format") != EDITION_FORMAT and "tiles" not in data:
        raise not_orbis(source, "edition")
    check_version(source, "edition format", data.get("version"), EDITION_VERSION)
    if any(isinstance(items, list) and len(items) > limits.EDITION_ITEMS for items in data.values()):
        raise too_big(source, f"has more than {limits.EDITION_ITEMS} tiles or gods")
    faults: list[Fault] = []
    try:
        edition = EditionFile.model_validate(data)
    except ValidationError as invalid:
        faults += [model_fault(data, error) for error in invalid.errors()]
    if against_schema:
        faults += _further_schema_faults(data, faults)
    faults += faults_across(data)
    if faults:
        lines = [f"{source} is not a usable edition. Mend these, then check it again:", *faults[:500]]
        raise OrbisError("bad-edition", "\n  ".join(map(str, lines)))
    return edition


def _further_schema_faults(data: dict[str, Any], known: list[Fault]) -> list[Fault]:
    from orbis_cli.formats.schemas import schema_errors

    places = {fault.where for fault in known}
    found = (fault_at(data, path, problem) for path, problem in schema_errors("edition", data))
    return [fault for fault in found if fault.where not in places]


def _tidied(value: Any, source: str, key: str = "") -> Any:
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
