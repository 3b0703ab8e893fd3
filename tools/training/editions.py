"""Editions that an owner might enter, so that the master learns what tiles do and not which they are."""

from random import Random

from orbis_cli.bots.master.box import THINGS
from orbis_cli.rules.cubes import ANY, COLOURS, ordered
from orbis_cli.rules.pieces import COLOUR_OF_KIND, Edition, God, Tile

KIND_OF_COLOUR = {colour: kind for kind, colour in COLOUR_OF_KIND.items()}


def varied_edition(model: Edition, rng: Random) -> Edition:
    """The model's eras and stars, with some or all of its tiles and gods made up afresh."""
    share, dearness = rng.choice([0.3, 1, 1]), rng.uniform(-0.7, 0.7)
    numbers = rng.sample(range(10, 99), len(model.tiles))
    tiles = [
        made_up_tile(tile, number, dearness, rng) if rng.random() < share else tile
        for tile, number in zip(model.tiles, numbers, strict=True)
    ]
    gods = [made_up_god(god.id, rng) if rng.random() < share else god for god in model.gods]
    tokens = model.temple_tokens
    if rng.random() < 0.4:
        tokens = {players: tuple(rng.sample(range(1, 13), players)) for players in tokens}
    return Edition("varied", tuple(tiles), tuple(gods), tokens)


def made_up_tile(model: Tile, number: int, dearness: float, rng: Random) -> Tile:
    colour = rng.choice(COLOURS) if rng.random() < 0.3 else model.colour
    size = max(0, round(rng.gauss((0.2, 2.2, 3.6)[model.era - 1] + dearness, 0.9)))
    points = max(0, round(rng.gauss(0.8 * size, 0.8)))
    cost = cubes(size, COLOURS + ANY + colour * 2, rng)
    tile = Tile(model.id, colour, cost, points, era=model.era, min_players=model.min_players)
    farms = (6, 2, 0.5)[model.era - 1]
    kind = rng.choices(["plain", "farm", KIND_OF_COLOUR[colour]], [1.5, farms, 1 + model.era])[0]
    tile = tile._replace(kind=kind)
    match kind:
        case "farm" if size > 1 and rng.random() < 0.6:
            return tile._replace(infinity=rng.choice(COLOURS), points=points // 2)
        case "farm":
            return tile._replace(cubes=cubes(rng.randint(1, 3), COLOURS + ANY, rng), points=points // 2)
        case "village":
            return tile._replace(offering=rng.randint(1, 1 + model.era), points=points + 1)
        case "volcano":
            return tile._replace(cubes=cubes(rng.randint(1, 2 + model.era), COLOURS, rng), points=points + 1)
        case "forest" | "lake":
            needs = cubes(rng.randint(1, 4 if kind == "forest" else 2), COLOURS + ANY, rng)
            return tile._replace(needs=needs, points=points + rng.randint(0, 2))
        case "temple":
            return tile._replace(symbols=rng.choice([1, 1, 2]), number=number, points=points // 3)
    return tile


def made_up_god(name: str, rng: Random) -> God:
    kind = rng.choice(["plain", "gift", "sacrifice", "most", "most", "fewest", "set"])
    god = God(name, name, rng.randint(2, 5), kind)
    match kind:
        case "plain":
            return god._replace(points=rng.randint(1, 3))
        case "gift":
            return god._replace(points=rng.randint(0, 2), gift=rng.randint(2, 6))
        case "sacrifice":
            return god._replace(offering=rng.randint(1, 6))
    return god._replace(things=tuple(rng.sample(THINGS, rng.randint(2, 4) if kind == "set" else 1)))


def cubes(count: int, letters: str, rng: Random) -> str:
    return ordered("".join(rng.choices(letters, k=count)))
