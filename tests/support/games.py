"""Random editions and games, and forged saves."""

import json
from random import Random

from hypothesis import strategies as st

import orbis_cli
from orbis_cli.compose.fill import fill
from orbis_cli.editions.file import built_in_edition
from orbis_cli.editions.model import pieces_of
from orbis_cli.record.replay import append, opening
from orbis_cli.rules.choices import legal_choices
from orbis_cli.rules.pieces import COLOUR_OF_KIND, TILE_KINDS
from orbis_cli.rules.position import deal, refill, set_up
from orbis_cli.rules.turn import play
from orbis_cli.store.editions import read_edition


def random_edition(rng):
    def cubes(least, most, letters="RYGBW*"):
        return "".join(rng.choices(letters, k=rng.randint(least, most)))

    things = [*"RYGBW", *TILE_KINDS, "wasteland"]
    tiles = []
    for n in range(65):
        kind = rng.choice([None, *TILE_KINDS])
        effect = {
            "farm": rng.choice([{"cubes": cubes(1, 5)}, {"infinity": cubes(1, 1, "RYGBW")}]),
            "village": {"count": rng.randint(1, 5)},
            "volcano": {"cubes": cubes(1, 3, "RYGBW")},
            "forest": {"needs": cubes(1, 4)},
            "lake": {"needs": cubes(1, 2)},
            "temple": {"symbols": rng.randint(1, 2), "number": n},
        }.get(kind)
        colour = COLOUR_OF_KIND.get(kind) or rng.choice("RYGBW")
        tiles.append(
            {
                "id": f"t{n}",
                "era": 1 if n < 9 else rng.randint(1, 3),
                "min_players": 2 + (n >= 37) + (n >= 51),
            }
            | {"colour": colour, "cost": cubes(0, 4), "points": rng.randint(0, 5)}
            | ({"effect": {"kind": kind, **effect}} if effect else {})
        )
    effects = [{"kind": kind, "count": rng.randint(1, 8)} for kind in ("gift", "sacrifice")]
    effects += [{"kind": kind, "of": rng.choice(things)} for kind in ("most", "fewest")]
    effects += [{"kind": "set", "of": rng.sample(things, 2)}]
    gods = [
        {"id": f"god{n}", "name": "God", "points": 3, "effect": effect} for n, effect in enumerate(effects)
    ]
    data = built_in_edition().as_data() | {"name": "random", "tiles": tiles, "gods": gods}
    return read_edition(json.dumps(data).encode(), "random")


@st.composite
def random_games(draw):
    """Each turn of a whole game, as the position, the full move and the position after it."""
    rng = Random(draw(st.integers(0, 2**32)))
    edition = pieces_of(random_edition(rng) if draw(st.booleans()) else built_in_edition())
    position = deal(set_up(edition, draw(st.integers(2, 4))), edition, rng.randrange)
    turns = []
    while choices := legal_choices(position):
        builds = [choice for choice in choices if not choice.waste]
        move = fill(position, rng.choice(builds if builds and rng.random() < 0.7 else choices))
        turns.append((position, move, play(position, move)))
        position = refill(turns[-1][2], rng.randrange)
    return turns


def played(turns, players="Ann,Bo", seed=1, name="friday", notes=None):
    game, rng = orbis_cli.start(players, seed=seed, name=name), Random(seed)
    for _ in range(turns):
        moves = orbis_cli.moves(game)
        move = rng.choice([move for move in moves if "take" in move and "waste" not in move] or moves[-1:])
        game = orbis_cli.play(game, move, note=notes)
    return game


def rehashed(game, log, setup=None, joins=None):
    """What a forger makes: these entries, with every hash recomputed."""
    forged = opening(setup or game.setup, game.joins if joins is None else joins, game.consents)
    for entry in log:
        forged = append(forged, entry)
    return forged


def edit_json(path, change):
    data = json.loads(path.read_bytes())
    change(data)
    path.write_text(json.dumps(data, indent=1))
