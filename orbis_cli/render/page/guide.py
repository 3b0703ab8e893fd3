"""What the page tells a newcomer: how to play, and what each piece on the table does."""

from orbis_cli.compose.fill import why_unbuildable
from orbis_cli.messages import Message, Plural, Sentences, Words
from orbis_cli.record.sight import Sight
from orbis_cli.render.picture.board import KEY
from orbis_cli.render.sentences.next_steps import reaches_in
from orbis_cli.render.sentences.pieces import GodWord, god_effect, point_count, tile_name, waiver
from orbis_cli.render.text.score_sheet import score_data
from orbis_cli.rules.market import CELL_NAMES
from orbis_cli.rules.pieces import God, Tile
from orbis_cli.rules.pyramid import SLOT_NAMES

Explanations = dict[str, str]  # by the kind and value of a picture's target, such as "cell:1,2"

HOW_TO_PLAY = (
    Message("In 15 turns you stack 14 tiles and one god into a pyramid. The most points win."),
    Message(
        "On your turn, take one of the nine market tiles. You collect the cubes that it holds, and each "
        "tile beside, above or below it gets a cube of its colour. Once in the game, take a god instead."
    ),
    Message(
        "Pay the tile's cost in cubes to build it. The bottom row takes any colour; higher up, a tile must "
        "rest on its own colour or on wasteland."
    ),
    Message(
        "Or pay nothing and flip it to wasteland. That costs 1 point, but it fits any open slot and passes "
        "for any colour."
    ),
    Message(
        "A new tile then fills the gap. Tiles come in three eras, each dearer and worth more than the last."
    ),
    Message("You may trade 3 cubes of one colour for 1 of another, and keep 10 cubes at most."),
    Message(
        "Pick any tile, god or token to see what it does. Nothing is played on this page: it gives you a "
        "command to paste into a terminal, in the folder where the page was made."
    ),
    KEY,
    Message(
        "The arrow keys, Home and End step through the turns. Tab goes to a piece and Enter picks it; then "
        "the arrows move among its choices, and Escape cancels."
    ),
)
_WASTELAND = Message("Wasteland costs 1 point, and passes for any colour under a tile or beside a forest.")


def explanations(sight: Sight) -> Explanations:
    position, reaches = sight.position, reaches_in(sight)
    told: dict[str, Words] = {}
    for cell, tile in enumerate(position.market):
        if tile:
            told[f"cell:{CELL_NAMES[cell]}"] = _market_tile(sight, cell, tile, reaches.get(cell))
    taken = Message("Each player takes only one god.") if position.mover.god else None
    told |= {f"god:{god.id}": Sentences(_god(god), taken) for god in position.gods}
    told |= {f"token:{points}": _temple_token(points) for points in position.temple_tokens}
    for seat, sheet in enumerate(score_data(sight)["players"]):
        player = position.players[seat]
        lines = [_scoring(line["points"], line["reason"]) for line in sheet["lines"]]
        for (index, region), scoring in zip(player.pyramid.placed(), lines, strict=False):
            about = _WASTELAND if region.wasteland else Sentences(scoring, _effect(region.tile))
            told[f"{seat}/region:{SLOT_NAMES[index]}"] = about
        if player.god:
            told[f"{seat}/owned-god:{player.god.id}"] = Sentences(lines[-1], _god_rule(player.god))
        if player.infinity:
            told[f"{seat}/infinity:{player.infinity}"] = Message(
                "Infinity tokens: their owner pays no cubes of {colours} in a tile's cost. They never pay "
                "for a *, a village or a god.",
                colours=player.infinity,
            )
    return {piece: str(words) for piece, words in told.items()}


def _scoring(points: int, reason: str) -> Words:
    return Message("Scores {points}: {reason}.", points=point_count(points), reason=reason)


def _market_tile(sight: Sight, cell: int, tile: Tile, reach: str | None) -> Words:
    position = sight.position
    facts = {"cell": CELL_NAMES[cell], "tile": tile_name(tile), "points": point_count(tile.points)}
    parts: list[Words | None] = [
        Message("{cell}: a {tile} worth {points}, which costs {cost}.", cost=tile.cost, **facts)
        if tile.cost
        else Message("{cell}: a {tile} worth {points}, which is free.", **facts),
        _effect(tile),
    ]
    if lying := position.cubes[cell]:
        parts.append(Message("Whoever takes it collects the {cubes} that it holds.", cubes=lying))
    if reach == "flip" and (refusal := why_unbuildable(position, cell)):
        parts += [Message("It can only be flipped."), refusal.cause]
    elif reach and (waived := waiver(tile, position.mover.infinity)):
        parts.append(Message("For you, {waiver}.", waiver=waived))
    if reach == "trade":
        parts.append(Message("Paying for it takes a trade."))
    return Sentences(*parts)


def _effect(tile: Tile) -> Words | None:
    match tile.kind:
        case "farm" if tile.infinity:
            return Message(
                "It gives an infinity token: {colour} cubes in the cost of later tiles are waived.",
                colour=tile.infinity,
            )
        case "farm":
            return Message("When built, it gives {cubes}; a * is a cube of your choice.", cubes=tile.cubes)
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


def _god(god: God) -> Words:
    return Sentences(
        Message("The god {god}: {effect}.", god=GodWord(god), effect=god_effect(god)), _god_rule(god)
    )


def _god_rule(god: God) -> Words:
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


def _temple_token(points: int) -> Words:
    return Message(
        "A temple token worth {points}. At the end, the highest token goes to whoever has the most temple "
        "symbols, and so on down. No symbol, no token.",
        points=point_count(points),
    )
