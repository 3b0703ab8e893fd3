"""The faults of an edition. They are found in the raw data, so that one never hides another."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from pydantic_core import ErrorDetails

from orbis_cli.record.model import in_words
from orbis_cli.rules.cubes import COLOUR_NAMES
from orbis_cli.rules.market import CELLS
from orbis_cli.rules.pieces import COLOUR_OF_KIND, PLAYER_COUNTS, REGIONS_EACH
from orbis_cli.text import excerpt

_WORDS_FOR_PATTERN = {
    "^[a-z0-9-]+$": "should be letters, digits and hyphens",
    "^[RYGBW*]*$": "should be the letters R, Y, G, B, W or *",
    "^[RYGBW]+$": "should be one or more of the letters R, Y, G, B and W, with no *",
}


class Fault(NamedTuple):
    where: str
    field: str
    problem: str

    def __str__(self) -> str:
        return f"{self.where}, {self.field}: {self.problem}"


def fault_at(data: dict[str, Any], path: Sequence[str | int], problem: str) -> Fault:
    where = "edition"
    if len(path) > 1 and path[0] in ("tiles", "gods") and isinstance(path[1], int):
        item = data[str(path[0])][path[1]]
        known_id = item.get("id") if isinstance(item, dict) else None
        where = f"{str(path[0])[:-1]} {excerpt(known_id) if known_id else f'number {path[1] + 1}'}"
        path = path[2:]
    return Fault(where, ".".join(map(excerpt, path)) or "as a whole", problem)


def model_fault(data: dict[str, Any], error: ErrorDetails) -> Fault:
    path = list(error["loc"])
    if path[2:3] == ["effect"] and len(path) > 4:
        del path[3]  # pydantic names the kind that it tried
    words = _WORDS_FOR_PATTERN.get(error.get("ctx", {}).get("pattern", ""))
    if error["type"].startswith("union_tag"):
        kinds = error["ctx"].get("expected_tags")
        return fault_at(data, [*path, "kind"], f"should be one of {kinds}" if kinds else "is missing")
    return fault_at(data, path, f"{words}, not '{excerpt(error['input'])}'" if words else in_words(error))


def faults_across(data: dict[str, Any]) -> Iterator[Fault]:
    """What no schema can say: counts, uniqueness, and the colours of kinds."""
    tiles = _items(data, "tiles")
    for group in ("tiles", "gods"):
        ids = [(index, item.get("id")) for index, item in _items(data, group)]
        for index in _repeats(ids):
            yield fault_at(data, (group, index, "id"), "is used more than once")
    numbers = []
    for index, tile in tiles:
        effect = tile.get("effect")
        if not isinstance(effect, dict):
            continue
        kind = str(effect.get("kind"))
        colour = COLOUR_OF_KIND.get(kind)
        if colour and tile.get("colour") != colour:
            yield fault_at(data, ("tiles", index, "colour"), f"a {kind} is {COLOUR_NAMES[colour]} ({colour})")
        if kind == "farm" and (effect.get("cubes") is None) == (effect.get("infinity") is None):
            yield fault_at(data, ("tiles", index, "effect"), "a farm has either 'cubes' or 'infinity'")
        if kind == "temple":
            numbers.append((index, effect.get("number")))
    for index in _repeats(numbers):
        yield fault_at(data, ("tiles", index, "effect", "number"), "another temple has this number")
    for players in PLAYER_COUNTS:
        yield from _faults_for(players, data, [tile for _, tile in tiles])


def _faults_for(players: int, data: dict[str, Any], tiles: list[dict[str, Any]]) -> Iterator[Fault]:
    used = [tile for tile in tiles if tile.get("min_players") in range(players + 1)]
    wanted = REGIONS_EACH * players + len(CELLS)
    if len(used) != wanted:
        problem = (
            f"{players} players need {wanted} tiles with min_players of {players} or less, not {len(used)}"
        )
        yield Fault("edition", "tiles", problem)
    first_era = sum(tile.get("era") == 1 for tile in used)
    if first_era < len(CELLS):
        yield Fault("edition", "tiles", f"{players} players need at least 9 tiles of era 1, not {first_era}")
    by_count = data.get("temple_tokens")
    tokens = by_count.get(str(players)) if isinstance(by_count, dict) else None
    if not isinstance(tokens, list) or len(tokens) != players:
        yield Fault(
            "edition", f"temple_tokens.{players}", f"{players} players need a list of {players} tokens"
        )


def _items(data: dict[str, Any], group: str) -> list[tuple[int, dict[str, Any]]]:
    items = data.get(group)
    return [pair for pair in enumerate(items) if isinstance(pair[1], dict)] if isinstance(items, list) else []


def _repeats(values: list[tuple[int, Any]]) -> list[int]:
    usable = [(index, value) for index, value in values if isinstance(value, str | int)]
    counts = Counter(value for _, value in usable)
    return [index for index, value in usable if counts[value] > 1]
