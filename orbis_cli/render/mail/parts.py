"""What a guest's mail is made of, before it is laid out as text or as HTML."""

from typing import Literal, NamedTuple

from orbis_cli.messages import Words
from orbis_cli.render.frame import Text


class Paragraph(NamedTuple):
    words: Text
    look: Literal["plain", "title", "heading", "item", "note", "small", "fixed"] = "plain"


class Choice(NamedTuple):
    """Something to tap, which starts a mail that says `reply`."""

    reply: str
    label: Words | None = None
    detail: Words | None = None
    is_quiet: bool = False


class Card(NamedTuple):
    """A tile, a god or a player. `colour` is a tile's letter."""

    title: Words
    facts: tuple[Text, ...]
    choices: tuple[Choice, ...] = ()
    colour: str | None = None


class Picture(NamedTuple):
    id: str
    description: Words


Part = Paragraph | Choice | Card | Picture
