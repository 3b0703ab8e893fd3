"""What the player to move can do with the market, as far as a reader may see it."""

from orbis_cli.compose.fill import Reach, reaches
from orbis_cli.messages import Message, Words
from orbis_cli.record.sight import Sight


def reaches_in(sight: Sight) -> dict[int, Reach]:
    return reaches(sight.position) if sight.mover_chooses else {}


def nothing_to_build(sight: Sight) -> Words | None:
    if not sight.mover_chooses:
        return None
    position = sight.position
    name = sight.game.seats[position.seat].name
    if position.mover.pyramid.full:
        return Message("The pyramid of {name} is full, so this turn takes a god.", name=name)
    if set(reaches(position).values()) != {"flip"}:
        return None
    if None in position.market:
        return Message("{name} can build none of the tiles that lie face up.", name=name)
    if position.mover.god:
        return Message("{name} can build nothing, and must flip a tile.", name=name)
    return Message("{name} can build nothing, and must flip a tile or take a god.", name=name)
