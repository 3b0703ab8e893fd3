"""The edition file's models, and the pieces that they describe."""

from typing import Annotated, Any, Final, Literal

from pydantic import Field

from orbis_cli import limits
from orbis_cli.jsonfile.model import Model, Name, Title
from orbis_cli.rules.cubes import ordered
from orbis_cli.rules.pieces import Edition, God, Tile

EDITION_FORMAT: Final = "orbis-edition"
EDITION_VERSION: Final = 1

Colour = Literal["R", "Y", "G", "B", "W"]
Thing = Literal[
    "R", "Y", "G", "B", "W", "farm", "village", "volcano", "forest", "lake", "temple", "wasteland"
]
Id = Annotated[str, Field(pattern=r"^[a-z0-9-]+$", max_length=40)]
Points = Annotated[int, Field(ge=0, le=999)]
Count = Annotated[int, Field(ge=1, le=limits.CUBES_SHOWN)]
Cost = Annotated[str, Field(pattern=r"^[RYGBW*]*$", max_length=limits.CUBES_SHOWN)]
Symbols = Annotated[Cost, Field(min_length=1)]


class Farm(Model):
    kind: Literal["farm"]
    cubes: Symbols | None = None
    infinity: Colour | None = None


class Village(Model):
    kind: Literal["village"]
    count: Count


class Volcano(Model):
    kind: Literal["volcano"]
    cubes: Annotated[str, Field(pattern=r"^[RYGBW]+$", max_length=limits.CUBES_SHOWN)]


class ForestOrLake(Model):
    kind: Literal["forest", "lake"]
    needs: Symbols


class Temple(Model):
    kind: Literal["temple"]
    symbols: Count
    number: Points


class TileRecord(Model):
    id: Id
    era: Annotated[int, Field(ge=1, le=3)]
    min_players: Annotated[int, Field(ge=2, le=4)]
    colour: Colour
    cost: Cost
    points: Points
    effect: (
        Annotated[Farm | Village | Volcano | ForestOrLake | Temple, Field(discriminator="kind")] | None
    ) = None


class GiftOrSacrifice(Model):
    kind: Literal["gift", "sacrifice"]
    count: Count


class MostOrFewest(Model):
    kind: Literal["most", "fewest"]
    of: Thing


class SetOfThings(Model):
    kind: Literal["set"]
    of: Annotated[list[Thing], Field(min_length=1, max_length=12)]


class GodRecord(Model):
    id: Id
    name: Name
    points: Points
    effect: Annotated[GiftOrSacrifice | MostOrFewest | SetOfThings, Field(discriminator="kind")] | None = None


class EditionFile(Model):
    """A set of tiles, gods and temple tokens."""

    format: Literal["orbis-edition"]
    version: Literal[1]
    name: Title
    temple_tokens: dict[Literal["2", "3", "4"], Annotated[list[Points], Field(max_length=4)]]
    tiles: Annotated[list[TileRecord], Field(max_length=limits.EDITION_ITEMS)]
    gods: Annotated[list[GodRecord], Field(min_length=5, max_length=limits.EDITION_ITEMS)]


def pieces_of(edition: EditionFile) -> Edition:
    data = edition.as_data()
    return Edition(
        edition.name,
        tuple(map(_tile, data["tiles"])),
        tuple(map(_god, data["gods"])),
        {int(players): tuple(tokens) for players, tokens in edition.temple_tokens.items()},
    )


def _tile(record: dict[str, Any]) -> Tile:
    fields = record | record.get("effect", {})
    fields.pop("effect", None)
    offering = fields.pop("count", 0)
    for key in ("cost", "cubes", "needs"):
        fields[key] = ordered(fields.get(key, ""))
    return Tile(**fields, offering=offering)


def _god(record: dict[str, Any]) -> God:
    effect = record.get("effect", {"kind": "plain"})
    kind, things = effect["kind"], effect.get("of", [])
    return God(
        record["id"],
        record["name"],
        record["points"],
        kind,
        gift=effect["count"] if kind == "gift" else 0,
        offering=effect["count"] if kind == "sacrifice" else 0,
        things=(things,) if isinstance(things, str) else tuple(things),
    )
