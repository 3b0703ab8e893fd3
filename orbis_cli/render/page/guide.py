"""What the page tells a newcomer: how to play, and what each piece on the table does."""

from orbis_cli.messages import Either, Message, Plural, Sentences, Term, Words
from orbis_cli.record.sight import Sight
from orbis_cli.render.sentences import story
from orbis_cli.render.sentences.pieces import god_effect, point_count, tile_name
from orbis_cli.rules.cubes import ANY, COLOURS, CUBE_LIMIT
from orbis_cli.rules.names import colour_name, god_name, held_cubes
from orbis_cli.rules.pieces import God, Tile
from orbis_cli.rules.position import Player

WASTELAND = Message("Wasteland costs 1 point, and passes for any colour under a tile or beside a forest.")
AFTER_A_TILE = Message("It drops a cube on each neighbour. Press the button to play, or tap another tile.")
AFTER_A_SLOT = Message("Press the button to play. Until then you can change anything.")
CELL_PLACES = (
    *(Term("cell", "top left"), Term("cell", "top middle"), Term("cell", "top right")),
    *(Term("cell", "middle left"), Term("cell", "centre"), Term("cell", "middle right")),
    *(Term("cell", "bottom left"), Term("cell", "bottom middle"), Term("cell", "bottom right")),
)
# One for each of the first rounds.
LESSONS = (
    Message("In 15 turns you stack 14 tiles and one god into a pyramid. Tap a tile to see what it does."),
    Message("A tile's cost is at its top. The cubes at its foot come with it, and can pay for it."),
    Message("The bottom row takes five tiles of any colour. Higher up, a tile must rest on its own colour."),
    Message("Any tile can be flipped to wasteland for free. That costs 1 point, but it fits anywhere."),
    Message("Once in the game, take a god instead of a tile. Most score only if a condition holds."),
    Message("Temples score little themselves, but the most temple symbols win the best token."),
    Message("You may trade 3 cubes of one colour for 1 of another, and keep 10 cubes at most."),
    Message("Tap a rival's name to see their pyramid. Later tiles are dearer, and worth more."),
)


def market_tile(tile: Tile, lying: str) -> Words:
    facts = {"tile": tile_name(tile), "points": point_count(tile.points)}
    if tile.cost:
        worth = Message("A {tile} worth {points}, which costs {cost}.", cost=tile.cost, **facts)
    else:
        worth = Message("A {tile} worth {points}, which is free.", **facts)
    return Sentences(worth, effect(tile), Message("It comes with {cubes}.", cubes=lying) if lying else None)


def face_down(sight: Sight) -> Words:
    if sight.game.unjoined:
        return Message("This game is sealed: the market stays face down until everyone has joined.")
    if sight.over or not sight.game.draws.face_down:
        return Message("No tile lies here.")
    return Message(
        "This game is sealed: a new tile lies face down for everyone but {name}, until {name} has moved.",
        name=story.signer_name(sight),
    )


def scoring(points: int, reason: Words) -> Words:
    return Message("Scores {points}: {reason}.", points=point_count(points), reason=reason)


def built(slot: str, reason: Words) -> Words:
    return Message("At {slot}: {reason}.", slot=slot, reason=reason)


def open_slot(colours: str) -> Words:
    if colours == COLOURS:
        return Message("An open slot for a tile of any colour.")
    return Message(
        "An open slot for wasteland, or a {colours} tile.", colours=Either(map(colour_name, colours))
    )


def hand(player: Player) -> Words:
    tokens = Message("Infinity tokens waive {colours} in a tile's cost.", colours=player.infinity)
    cubes = Message("In hand: {cubes}, of at most {limit}.", cubes=held_cubes(player.cubes), limit=CUBE_LIMIT)
    return Sentences(cubes, tokens if player.infinity else None)


def effect(tile: Tile) -> Words | None:
    match tile.kind:
        case "farm" if tile.infinity:
            return Message(
                "It gives an infinity token: {colour} cubes in the cost of later tiles are waived.",
                colour=tile.infinity,
            )
        case "farm":
            choice = Message("You choose the colour for {cubes}.", cubes=ANY) if ANY in tile.cubes else None
            return Sentences(Message("When built, it gives {cubes}.", cubes=tile.cubes), choice)
        case "village":
            return Plural(
                "It scores only if you give up {count} more cube, of any colour, as you build it.",
                "It scores only if you give up {count} more cubes, of any colours, as you build it.",
                tile.offering,
            )
        case "volcano":
            return Message(
                "It scores only if, as you build it, you burn the cubes {cubes}: that is, remove them from "
                "other market tiles.",
                cubes=tile.cubes,
            )
        case "forest":
            return Message("It scores only if the tiles that touch it include {colours}.", colours=tile.needs)
        case "lake":
            return Message("It scores only if the two tiles under it include {colours}.", colours=tile.needs)
        case "temple":
            return Plural(
                "It has {count} symbol towards a temple token, and its number, {number}, breaks ties.",
                "It has {count} symbols towards a temple token, and its number, {number}, breaks ties.",
                tile.symbols,
                number=tile.number,
            )
    return None


def god(god: God) -> Words:
    return Sentences(
        Message("The god {god}: {effect}.", god=god_name(god), effect=god_effect(god)), god_rule(god)
    )


def god_rule(god: God) -> Words:
    match god.kind:
        case "gift":
            return Message("It always scores, and you choose the colours of its cubes as you take it.")
        case "sacrifice":
            return Message("The cubes may be of any colours, and are given up as you take it.")
        case "most":
            return Message("It scores if at the end you have at least one, and nobody has more.")
        case "fewest":
            return Message("It scores if at the end nobody has fewer.")
        case "set":
            return Message("It scores if at the end you have one of each.")
    return Message("It always scores.")
