"""Checking and counting an edition's pieces. Checks run on the raw data, so no fault hides another."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from pydantic_core import ErrorDetails

from orbis_cli.jsonfile.model import in_words
from orbis_cli.messages import Message, Plural, Term, Words
from orbis_cli.rules.market import CELLS
from orbis_cli.rules.pieces import COLOUR_OF_KIND, ERAS, PLAYER_COUNTS, REGIONS_EACH
from orbis_cli.text import excerpt

TILES_BY_STAR = {2: 2 * REGIONS_EACH + len(CELLS), 3: REGIONS_EACH, 4: REGIONS_EACH}
# An edition may share its tiles among the eras in another way.
PRINTED_TILES_BY_ERA = {1: 20, 2: 20, 3: 25}
FEWEST_GODS = 5
WHOLE_EDITION = Term("place in an edition", "edition")


class Fault(NamedTuple):
    where: Words
    field: Words | str
    problem: Words
    path: tuple[str | int, ...] = ()

    @property
    def words(self) -> Words:
        return Message(
            "{where}, {field}: {problem}", where=self.where, field=self.field, problem=self.problem
        )


def fault_at(data: dict[str, Any], path: Sequence[str | int], problem: Words) -> Fault:
    where: Words = WHOLE_EDITION
    whole_path = tuple(path)
    if len(path) > 1 and path[0] in ("tiles", "gods") and isinstance(path[1], int):
        where = _item_named(data, str(path[0]), path[1])
        path = path[2:]
    field = ".".join(map(excerpt, path)) or Term("place in an edition", "as a whole")
    return Fault(where, field, problem, whole_path)


def _item_named(data: dict[str, Any], group: str, index: int) -> Words:
    item = data[group][index]
    known_id = item.get("id") if isinstance(item, dict) else None
    if group == "tiles" and known_id:
        return Term("place in an edition", "tile {id}", id=excerpt(known_id))
    if group == "tiles":
        return Term("place in an edition", "tile number {number}", number=index + 1)
    if known_id:
        return Term("place in an edition", "god {id}", id=excerpt(known_id))
    return Term("place in an edition", "god number {number}", number=index + 1)


def model_fault(data: dict[str, Any], error: ErrorDetails) -> Fault:
    path = list(error["loc"])
    if path[2:3] == ["effect"] and len(path) > 4:
        del path[3]  # pydantic names the kind that it tried
    if error["type"].startswith("union_tag"):
        path.append("kind")
    return fault_at(data, path, _problem(error))


def _problem(error: ErrorDetails) -> Words:
    if error["loc"] == ("gods",) and error["type"] == "too_short":
        return at_least(len(error["input"]), FEWEST_GODS)
    found = excerpt(error["input"])
    match error.get("ctx", {}).get("pattern"):
        case "^[a-z0-9-]+$":
            return Term(
                "fault of a field", "should be letters, digits and hyphens, not '{found}'", found=found
            )
        case "^[RYGBW*]*$":
            return Term(
                "fault of a field", "should be the letters R, Y, G, B, W or *, not '{found}'", found=found
            )
        case "^[RYGBW]+$":
            return Term(
                "fault of a field",
                "should be one or more of the letters R, Y, G, B and W, with no *, not '{found}'",
                found=found,
            )
        case _:
            return in_words(error)


def faults_across(data: dict[str, Any]) -> Iterator[Fault]:
    """What no schema can say: counts, uniqueness, and the colours of kinds."""
    tiles = _items(data, "tiles")
    for group in ("tiles", "gods"):
        ids = [(index, item.get("id")) for index, item in _items(data, group)]
        for index in _repeats(ids):
            yield fault_at(data, (group, index, "id"), Term("fault of a field", "is used more than once"))
    numbers = []
    for index, tile in tiles:
        effect = tile.get("effect")
        if not isinstance(effect, dict):
            continue
        kind = str(effect.get("kind"))
        colour = COLOUR_OF_KIND.get(kind)
        if colour and tile.get("colour") != colour:
            problem = Term(
                "fault of a field", "should be {colour} for the kind '{kind}'", colour=colour, kind=kind
            )
            yield fault_at(data, ("tiles", index, "colour"), problem)
        if kind == "farm" and (effect.get("cubes") is None) == (effect.get("infinity") is None):
            problem = Term("fault of a field", "a farm has either 'cubes' or 'infinity'")
            yield fault_at(data, ("tiles", index, "effect"), problem)
        if kind == "temple":
            numbers.append((index, effect.get("number")))
    for index in _repeats(numbers):
        problem = Term(
            "fault of a field", "another temple has this number, {number}", number=dict(numbers)[index]
        )
        yield fault_at(data, ("tiles", index, "effect", "number"), problem)
    for players in PLAYER_COUNTS:
        yield from _faults_for(players, data, [tile for _, tile in tiles])


def _faults_for(players: int, data: dict[str, Any], tiles: list[dict[str, Any]]) -> Iterator[Fault]:
    used = [tile for tile in tiles if tile.get("min_players") in range(players + 1)]
    wanted = REGIONS_EACH * players + len(CELLS)
    if len(used) != wanted:
        problem = Term(
            "fault of a field",
            "{players} players need {wanted} tiles with min_players of {players} or less, not {found}",
            players=players,
            wanted=wanted,
            found=len(used),
        )
        yield Fault(WHOLE_EDITION, "tiles", problem)
    first_era = sum(tile.get("era") == 1 for tile in used)
    if first_era < len(CELLS):
        problem = Term(
            "fault of a field",
            "{players} players need at least {wanted} tiles of era 1, not {found}",
            players=players,
            wanted=len(CELLS),
            found=first_era,
        )
        yield Fault(WHOLE_EDITION, "tiles", problem)
    by_count = data.get("temple_tokens")
    tokens = by_count.get(str(players)) if isinstance(by_count, dict) else None
    if not isinstance(tokens, list) or len(tokens) != players:
        problem = Term(
            "fault of a field", "{players} players need a list of {players} tokens", players=players
        )
        yield Fault(WHOLE_EDITION, f"temple_tokens.{players}", problem)


def _items(data: dict[str, Any], group: str) -> list[tuple[int, dict[str, Any]]]:
    items = data.get(group)
    return [pair for pair in enumerate(items) if isinstance(pair[1], dict)] if isinstance(items, list) else []


def _repeats(values: list[tuple[int, Any]]) -> list[int]:
    usable = [(index, value) for index, value in values if isinstance(value, str | int)]
    counts = Counter(value for _, value in usable)
    return [index for index, value in usable if counts[value] > 1]


def missing_from(data: dict[str, Any]) -> dict[str, Any]:
    """A negative count of tiles means too many."""
    stars = Counter(tile["min_players"] for tile in data["tiles"])
    eras = Counter(tile["era"] for tile in data["tiles"])
    return {
        "tiles_by_min_players": {str(star): wanted - stars[star] for star, wanted in TILES_BY_STAR.items()},
        "tiles_by_era": {str(era): PRINTED_TILES_BY_ERA[era] - eras[era] for era in ERAS},
        "gods": max(FEWEST_GODS - len(data["gods"]), 0),
        "temple_tokens": [count for count in PLAYER_COUNTS if str(count) not in data["temple_tokens"]],
    }


def shortfalls(data: dict[str, Any]) -> Iterator[tuple[Words, Words]]:
    """Each count that keeps the box from being played: what is counted, and what is wrong."""
    missing = missing_from(data)
    for star, wanted in TILES_BY_STAR.items():
        if lacking := missing["tiles_by_min_players"][str(star)]:
            yield _tiles_with(star), tally(wanted - lacking, wanted)
    openers = sum((tile["era"], tile["min_players"]) == (1, 2) for tile in data["tiles"])
    if openers < len(CELLS):
        yield Term("counted pieces", "tiles of era 1 with no star"), at_least(openers, len(CELLS))
    if missing["gods"]:
        yield Term("counted pieces", "gods"), at_least(len(data["gods"]), FEWEST_GODS)
    for players in missing["temple_tokens"]:
        tokens = Term("counted pieces", "temple tokens for {players} players", players=players)
        yield tokens, tally(0, players)


def tally(found: int, wanted: int) -> Words:
    if found > wanted:
        return Term(
            "count", "{found} of {wanted}, {extra} too many", found=found, wanted=wanted, extra=found - wanted
        )
    return Term(
        "count", "{found} of {wanted}, {lacking} missing", found=found, wanted=wanted, lacking=wanted - found
    )


def at_least(found: int, wanted: int) -> Words:
    return Plural(
        "there is {count}, and a game needs at least {wanted}",
        "there are {count}, and a game needs at least {wanted}",
        found,
        wanted=wanted,
    )


def _tiles_with(star: int) -> Words:
    return {
        2: Term("counted pieces", "tiles with no star"),
        3: Term("counted pieces", "tiles with a red star"),
        4: Term("counted pieces", "tiles with a white star"),
    }[star]
