"""Labelled hashes of canonical content, and chance that is the same on every system."""

import json
from hashlib import sha256
from itertools import count

from orbis_cli.rules.position import Chance

_canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":")).encode


def digest(label: str, *parts: object) -> str:
    """Each use has a label of its own, so that no hash can stand in for another."""
    return sha256(_canonical([f"orbis/1/{label}", *parts]).encode()).hexdigest()


def chance_from(*source: object) -> Chance:
    draws = count()
    # The remainder of a 256-bit number is uniform to within 2**-248.
    return lambda choices: int(digest("draw", source, next(draws)), 16) % choices
