"""What the page may ask."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from orbis_cli.rules.move import Move

MOST_BYTES = 64 * 1024

Colour = Literal["R", "Y", "G", "B", "W"]
Cell = Annotated[int, Field(ge=0, le=8)]
Cubes = Annotated[str, Field(pattern="^[RYGBW]{0,200}$")]
Word = Annotated[str, Field(max_length=200)]


class Choice(BaseModel):
    """All that the player has tapped, whether or not it fits together."""

    model_config = ConfigDict(extra="forbid", defer_build=True)

    cell: Cell | None = None
    god: Word | None = None
    waste: bool = False
    slot: Word | None = None
    trades: Annotated[tuple[tuple[Colour, Colour], ...], Field(max_length=100)] = ()
    pay: Cubes = ""
    gain: Cubes = ""
    burn: Annotated[tuple[tuple[Colour, Cell], ...], Field(max_length=100)] = ()
    skip: bool = False
    discard: Cubes = ""
    giving: Literal[Colour, ""] = ""

    @property
    def wish(self) -> Move:
        return Move(**{name: getattr(self, name) for name in Move._fields})


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    act: Word
    game: Word = ""
    head: Word = ""  # of the log that the page shows; nothing is done to a game that has gone on since
    seat: int | None = None  # who alone looks at the screen
    at: Annotated[int, Field(ge=0)] | None = None
    seen: Annotated[int, Field(ge=0)] | None = None  # the turns that the page has shown
    stamp: Word = ""
    choice: Choice | None = None
    text: str = ""  # a move, a name or a key, by the act
    values: dict[Word, str] = {}  # of the fields beside the button
    yes: bool = False
