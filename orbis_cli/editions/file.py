"""Reading an edition, which people type by hand as JSON or in a spreadsheet."""

import re
from functools import cache
from typing import TYPE_CHECKING, Any

from pydantic import ValidationError

from orbis_cli import limits
from orbis_cli.editions.census import shortfalls
from orbis_cli.editions.draft import Draft, readable_part
from orbis_cli.editions.faults import Fault, fault_at, faults_across, model_fault
from orbis_cli.editions.model import EDITION_FORMAT, EDITION_VERSION, EditionFile
from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.newer import check_edition_version
from orbis_cli.jsonfile.read import check_size, read_json, text_of
from orbis_cli.jsonfile.refusals import Source, duplicate_key, not_orbis, too_big
from orbis_cli.messages import Lines, Message, Remedy, Term
from orbis_cli.notation.read import read_colours
from orbis_cli.resources import read_resource

if TYPE_CHECKING:
    from orbis_cli.sheets.read import Sheet

# "2", "3" and "4" are the lists of temple tokens.
_NUMBER_FIELDS = ("version", "era", "min_players", "points", "count", "symbols", "number", "2", "3", "4")
_COLOUR_FIELDS = ("colour", "cost", "cubes", "needs", "infinity", "of")


@cache
def built_in_edition() -> EditionFile:
    return read_edition(read_resource("data/edition.json").encode(), Term("source", "the built-in edition"))


def read_edition(raw: bytes, source: Source, against_schema: bool = False) -> EditionFile:
    edition, faults = read_draft(raw, source, against_schema)
    if faults:
        cause = Lines(
            Message("Cannot use {source}: it is not a usable edition.", source=source),
            Lines(*(fault.words for fault in faults[:500]), indent=2),
        )
        raise OrbisError("bad-edition", cause, remedy=Remedy("Mend these, then check it again."))
    return edition


def read_draft(raw: bytes, source: Source, against_schema: bool = False) -> Draft:
    check_size(raw, source)
    if not re.match(r'\s*\{\s*"', text_of(raw[:400], errors="replace")):
        from orbis_cli.sheets.files import read_sheet

        if sheet := read_sheet(raw, source):
            return _draft_of_sheet(sheet, source)
    data = read_json(raw, source, "edition")
    data.pop("$schema", None)
    data = _tidied(data, source)
    if data.get("format") != EDITION_FORMAT and "tiles" not in data:
        raise not_orbis(source, "edition")
    check_edition_version(data, source, EDITION_VERSION)
    edition, faults = _validated(data, source)
    if against_schema:
        faults += _further_schema_faults(data, faults)
    faults += faults_across(data)
    return Draft(edition if edition and not faults else readable_part(data), faults)


def _draft_of_sheet(sheet: "Sheet", source: Source) -> Draft:
    misread = sheet.misread()
    edition, faults = _validated(sheet.data, source)
    faults = sheet.faults([*faults, *faults_across(sheet.data)])
    whole_box = Term("place in an edition", "edition")
    lacking = [Fault(whole_box, counted, problem) for counted, problem in shortfalls(sheet.data)]
    faults += lacking
    if sheet.examples and lacking:
        problem = Term(
            "fault of a field", "they do not count; to use one, change 'example' to 'tile' or 'god'"
        )
        faults.append(Fault(whole_box, Term("place in a sheet", "rows of examples"), problem))
    return Draft(edition if edition and not faults else readable_part(sheet.data, misread), faults)


def _validated(data: dict[str, Any], source: Source) -> tuple[EditionFile | None, list[Fault]]:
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
    from orbis_cli.jsonfile.schemas import schema_errors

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
