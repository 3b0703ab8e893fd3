"""The god that a player means by a name. Only its id reaches the rules and the log."""

import re

from orbis_cli.notation.korean import god_of
from orbis_cli.rules.move import Move
from orbis_cli.rules.position import Position
from orbis_cli.text import folded


def with_god_id(position: Position, move: Move) -> Move:
    if move.god is None or any(god.id == move.god for god in position.gods):
        return move
    named = [god for god in position.gods if _key(god.name) == _key(move.god)]
    return move._replace(god=named[0].id) if len(named) == 1 else move


def _key(name: str) -> str:
    return god_of(re.sub(r"[\W_]", "", folded(name)))
