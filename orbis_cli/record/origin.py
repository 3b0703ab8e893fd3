"""Where a study begins: the deal, draws and moves that led there, which the rules play again."""

from collections.abc import Iterable, Sequence

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message, Sentences, Words
from orbis_cli.notation.read import read_logged_move
from orbis_cli.record.game import Game
from orbis_cli.record.save import Origin
from orbis_cli.record.sight import sight_at
from orbis_cli.rules.pieces import Edition
from orbis_cli.rules.position import Position, deal, refill, set_up
from orbis_cli.rules.turn import play


def origin_in(game: Game, turn: int) -> Origin:
    """The way to the position after that turn. It holds only what everyone at the table has seen."""
    sight = sight_at(game, turn)
    earlier = game.setup.origin or Origin()
    unfilled = [position_of(earlier, game.edition, len(game.seats)), *(each.after for each in sight.turns)]
    filled = [*(each.before for each in sight.turns), sight.position]
    turned_up = [
        tile.id
        for before, after in zip(unfilled, filled, strict=True)
        for lying, tile in zip(before.market, after.market, strict=True)
        if tile and not lying
    ]
    return Origin(
        gods=earlier.gods or [god.id for god in filled[0].gods],
        tiles=[*earlier.tiles, *turned_up],
        moves=[*earlier.moves, *(each.entry.move for each in sight.turns)],
    )


def position_of(origin: Origin, edition: Edition, players: int) -> Position:
    """What a sealed game had not yet turned up stays face down: the whole deal, or the last refill."""
    position = set_up(edition, players)
    if origin == Origin():
        return position
    if len(origin.gods) != players + 1:
        raise _unreachable(Message("It has the wrong number of gods."))
    if len(origin.moves) >= position.last_turn:
        raise _unreachable(Message("The game was over."))
    picks = [
        *_picks(origin.gods, (god.id for god in sorted(edition.gods))),
        *_picks(origin.tiles, (tile.id for stack in position.stacks for tile in stack)),
    ]

    def chance(choices: int) -> int:
        if not picks or picks[0] >= choices:
            raise _unreachable(Message("A tile is missing from its draws, or comes before its era."))
        return picks.pop(0)

    position = deal(position, edition, chance)
    for move in origin.moves:
        position = _played(refill(position, chance), move)
    if picks:
        position = refill(position, chance)
    if picks:
        raise _unreachable(Message("It draws more tiles than its moves take."))
    return position


def _picks(drawn: Sequence[str], box: Iterable[str]) -> list[int]:
    """The place of each piece among those that were left when it was drawn."""
    left, picks = list(box), []
    for piece in drawn:
        if piece not in left:
            raise _unreachable(Message("It draws '{piece}', which was not there to draw.", piece=piece))
        picks.append(left.index(piece))
        left.remove(piece)
    return picks


def _played(position: Position, move: str) -> Position:
    try:
        return play(position, read_logged_move(move))
    except OrbisError as refusal:
        fault = Sentences(Message("'{move}' breaks the rules.", move=move), refusal.cause)
        raise _unreachable(fault) from None


def _unreachable(fault: Words) -> OrbisError:
    return OrbisError("invalid", Sentences(Message("Its starting position cannot be reached."), fault))
