"""Counting the pieces of a box that is still being entered."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from orbis_cli.messages import Plural, Term, Words
from orbis_cli.rules.market import CELLS
from orbis_cli.rules.pieces import ERAS, PLAYER_COUNTS, REGIONS_EACH

TILES_BY_STAR = {2: 2 * REGIONS_EACH + len(CELLS), 3: REGIONS_EACH, 4: REGIONS_EACH}
# An edition may share its tiles among the eras in another way.
PRINTED_TILES_BY_ERA = {1: 20, 2: 20, 3: 25}
FEWEST_GODS = 5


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
