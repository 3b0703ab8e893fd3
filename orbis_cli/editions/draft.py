"""What can be read of an edition that may be unfinished."""

from collections.abc import Collection
from typing import Any, NamedTuple

from pydantic import ValidationError

from orbis_cli.editions.faults import Fault
from orbis_cli.editions.model import EDITION_FORMAT, EDITION_VERSION, EditionFile, GodRecord, TileRecord
from orbis_cli.rules.pieces import PLAYER_COUNTS
from orbis_cli.text import excerpt


class Draft(NamedTuple):
    """With faults, `edition` holds only the readable pieces and must not be played."""

    edition: EditionFile
    faults: list[Fault]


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
