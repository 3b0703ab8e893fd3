"""What a market tile would bring the mover, in the few words that fit beside it."""

from collections import Counter

from orbis_cli.compose.prospects import Gain, Obstacle, Prospect
from orbis_cli.messages import Term, Words
from orbis_cli.notation.write import as_taught
from orbis_cli.render.sentences.pieces import Series
from orbis_cli.rules.cubes import Cubes

_MOST_LETTERS = 10


def counted(cubes: Cubes) -> str:
    """A heap is written as 7R5G, so that it keeps to its column."""
    counts = "".join(f"{count}{colour}" for colour, count in Counter(cubes).items())
    return counts if len(cubes) > _MOST_LETTERS else cubes


def prospect_told(prospect: Prospect) -> Words:
    if isinstance(prospect, Obstacle):
        return Series(
            None if prospect.has_slot else Term("on a tile, 12 columns", "no slot"),
            Term("prospect", "lacks {cubes}", cubes=counted(prospect.lacking)) if prospect.lacking else None,
        )
    if prospect.is_void and not prospect.points:
        return Term("on a tile, 12 columns", "scores 0")
    points = gain_told(prospect)
    return Series(
        Term("prospect", "{points} at {slot}", points=points, slot=as_taught(prospect.slot))
        if prospect.slot
        else Term("prospect", "{points}", points=points),
        Term("prospect", "trade") if prospect.needs_trade else None,
    )


def gain_told(gain: Gain) -> str:
    now = f"{gain.points:+}" if gain.points or not gain.later else ""
    return f"{now}{gain.later:+}?" if gain.later else now
