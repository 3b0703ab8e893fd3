"""Why the master rates one move above another.

Two things are measured. Games played out after each move show where the final scores differ, and who takes
which tile or god. And a position that is given one trait of the other, such as its cubes, shows what that
trait is worth. A cause is a fact that a player can see on the board, with the points that it accounts for.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple

from orbis_cli.compose.outcome import Outcome, outcome_of
from orbis_cli.rules.cubes import COLOURS
from orbis_cli.rules.market import CELLS
from orbis_cli.rules.move import Move
from orbis_cli.rules.pieces import WASTELAND, God, Tile
from orbis_cli.rules.position import Player, Position
from orbis_cli.rules.pyramid import LEFT, Pyramid, index_of, open_slots
from orbis_cli.rules.scoring import count_of
from orbis_cli.rules.terms import chosen_god
from orbis_cli.rules.turn import play

if TYPE_CHECKING:
    from orbis_cli.bots.master.playouts import Endings

PARTS = REGIONS, TEMPLE, WASTE, GOD = range(4)  # as in a Score
Kind = Literal["taken", "passed", "god", "tile", "forest", "cubes", "infinity", "colours", "market"]

_LEAST = 0.3  # in points
_SHARE_OF_FIRST = 0.4
_SHARE_OF_LOSS = 0.35
_LIKELY, _LIKELIER = 0.5, 0.3  # shares of the games played out
_MOST_TOLD = 3


class Cause(NamedTuple):
    kind: Kind
    points: float
    piece: Tile | God | None = None  # what a rival takes, what is passed over, or the forest
    rival: int = 0
    token: int = 0  # the best temple token, if it goes to the rival with the piece
    is_next: bool = False  # whether the rival takes it in the very next turn
    instead: Tile | God | None = None  # what the rival most likely takes after the better move
    colours: str = ""


class Shift(NamedTuple):
    """What the worse move changes in one part of one player's final score."""

    seat: int
    part: int
    points: float


class Line(NamedTuple):
    """A move, and what follows from it."""

    move: Move
    after: Position
    outcome: Outcome
    endings: "Endings"


class Comparison(NamedTuple):
    """Both lists start with what weighs most. With no cause, nothing short explains the difference."""

    before: Position
    better: Move
    worse: Move
    causes: tuple[Cause, ...]
    shifts: tuple[Shift, ...]


def line_of(before: Position, move: Move, steps: int) -> Line:
    from orbis_cli.bots.master.playouts import played_out

    after = play(before, move)
    return Line(move, after, outcome_of(before, move), played_out(before, after, steps))


def compared(before: Position, better: Line, worse: Line, loss: float) -> Comparison:
    pair = _Pair(before, better, worse)
    replies = [*pair.temples(), *pair.gods(), *pair.rivals_tiles()]
    causes = [*replies, *pair.tile(), *pair.forests(), *pair.supplies(), *pair.colours()]
    is_same_piece = better.move.piece == worse.move.piece
    if is_same_piece or not any(cause.kind == "taken" for cause in replies):
        causes += pair.market()
    causes.sort(key=lambda cause: -cause.points)
    if is_same_piece and (
        own := next((cause for cause in causes if cause not in replies and cause.points > 0), None)
    ):
        # The same tiles are left either way, so all else follows from the little that differs.
        causes.remove(own)
        causes.insert(0, own._replace(points=max(own.points, loss)))
    first = causes[0].points if causes else 0
    told = [cause for cause in causes if cause.points >= max(_LEAST, _SHARE_OF_FIRST * first)][:_MOST_TOLD]
    explains = sum(cause.points for cause in told) >= _SHARE_OF_LOSS * loss
    return Comparison(before, better.move, worse.move, tuple(told) if explains else (), pair.shifts())


def piece_of(position: Position, move: Move) -> Tile | God | None:
    if move.cell is None:
        return chosen_god(position, move)
    return position.market[move.cell]


class _Pair(NamedTuple):
    before: Position
    better: Line
    worse: Line

    @property
    def seat(self) -> int:
        return self.before.seat

    @property
    def rivals(self) -> list[int]:
        return [seat for seat in range(len(self.before.players)) if seat != self.seat]

    def gain(self, parts: tuple[int, ...], by_seat: dict[int, float]) -> float:
        weights = [
            [by_seat.get(seat, 0) * (part in parts) for part in PARTS]
            for seat in range(len(self.before.players))
        ]
        return self.better.endings.gain_over(self.worse.endings, weights)

    def swing(self, *parts: int, own: int = 1) -> float:
        """What the better move adds to the lead through these parts."""
        return self.gain(parts, {self.seat: own} | dict.fromkeys(self.rivals, -1 / len(self.rivals)))

    def shifts(self) -> tuple[Shift, ...]:
        found = [
            Shift(seat, part, round(-self.gain((part,), {seat: 1}), 2))
            for seat in (self.seat, *self.rivals)
            for part in PARTS
        ]
        harmful = [each for each in found if each.points * (-1 if each.seat == self.seat else 1) >= _LEAST]
        return tuple(sorted(harmful, key=lambda each: -abs(each.points))[:_MOST_TOLD])

    # What the games played out show

    def taken(self, points: float, pieces: dict[int, Tile | God]) -> Cause | None:
        """The piece that a rival takes after the worse move, and seldom gets after the better."""
        worse, better = self.worse.endings.share_taken, self.better.endings.share_taken
        rises = {
            (number, rival): worse(number, rival) - better(number, rival)
            for number in pieces
            for rival in self.rivals
            if worse(number, rival) >= _LIKELY / len(self.rivals) ** 0.5
        }
        if max(rises.values(), default=0) < _LIKELIER:
            return None
        number, rival = max(rises, key=rises.__getitem__)
        return Cause(
            "taken",
            points * min(1, rises[number, rival] + _LIKELIER),
            pieces[number],
            rival,
            is_next=self.reply(self.worse, rival) == pieces[number],
            instead=self.reply(self.better, rival),
        )

    def reply(self, line: Line, rival: int) -> Tile | God | None:
        """What the rival most likely takes next, if that is now in sight."""
        number, share = line.endings.likeliest_reply(rival)
        pieces = dict(enumerate((*line.after.market, *self.before.gods)))
        return pieces.get(number) if share >= _LIKELY else None

    def tiles_left(self, are_temples: bool) -> dict[int, Tile | God]:
        market = enumerate(self.worse.after.market)
        return {cell: tile for cell, tile in market if tile and bool(tile.symbols) == are_temples}

    def temples(self) -> Iterator[Cause]:
        points, wanted = self.swing(TEMPLE), self.built(self.better)
        if cause := self.taken(points, self.tiles_left(are_temples=True)):
            token = self.before.temple_tokens[0]
            lines = (self.worse, self.better)
            worse, better = (line.endings.share_with_token(token, cause.rival) for line in lines)
            yield cause._replace(token=token if worse >= max(_LIKELY, better + _LIKELIER) else 0)
        elif wanted and wanted.symbols and wanted != self.built(self.worse):
            yield Cause("passed", points, wanted)

    def gods(self) -> Iterator[Cause]:
        points, better, worse = self.swing(GOD), self.better, self.worse
        offer: dict[int, Tile | God] = dict(enumerate(self.before.gods, len(CELLS)))
        if worse.outcome.god_lost or (worse.move.god and worse.move.skip):
            yield Cause("god", points)
        elif cause := self.taken(points, offer):
            yield cause
        elif better.move.god and better.move.god != worse.move.god:
            yield Cause("passed", points, piece_of(self.before, better.move))
        elif worse.move.god and not better.move.god:
            yield Cause("god", points)

    def rivals_tiles(self) -> Iterator[Cause]:
        if cause := self.taken(self.swing(REGIONS, WASTE, own=0), self.tiles_left(are_temples=False)):
            yield cause

    # What one trait of the position is worth

    def built(self, line: Line) -> Tile | None:
        return None if line.move.cell is None or line.move.waste else self.before.market[line.move.cell]

    def mover(self, line: Line) -> Player:
        return line.after.players[self.seat]

    def with_mover(self, line: Line, mover: Player) -> Position:
        players = line.after.players
        return line.after._replace(players=(*players[: self.seat], mover, *players[self.seat + 1 :]))

    def rise(self, start: Position, end: Position) -> float:
        from orbis_cli.bots.master.playouts import leads_in

        _, first, last = leads_in([self.worse.after, start, end], self.seat)
        return last - first

    def worth_of(self, line: Line, index: int) -> float:
        """Of a forest or lake in the pyramid, met or not."""
        mover = self.mover(line)
        without = mover._replace(pyramid=_cancelled(mover.pyramid, {index}))
        return self.rise(self.with_mover(line, without), line.after)

    def worth_placed(self, line: Line) -> float:
        tile = self.built(line)
        if tile is None or line.move.skip or line.outcome.tile_lost:
            return -line.move.waste
        if tile.needs:
            return self.worth_of(line, index_of(self.before.mover.pyramid, line.move.slot or ""))
        return tile.points

    def tile(self) -> Iterator[Cause]:
        better, worse = self.better, self.worse
        is_wasted = worse.move.waste or worse.outcome.tile_lost or (worse.move.skip and not worse.move.god)
        if better.move.god or worse.move.god:
            # A god only puts a tile off to a later turn, so the points of this one say little.
            points = self.gain((REGIONS, WASTE), {self.seat: 1})
        else:
            points = self.worth_placed(better) - self.worth_placed(worse)
        if is_wasted or (self.built(better) and better.move.cell == worse.move.cell):
            yield Cause("tile", points, piece_of(self.before, worse.move))
        elif self.built(better):
            yield Cause("passed", points, self.built(better))

    def forests(self) -> Iterator[Cause]:
        better, worse = self.better, self.worse
        at_stake = {*worse.outcome.lost, *better.outcome.met} - {*better.outcome.lost, *worse.outcome.met}
        for index, region in self.before.mover.pyramid.placed():
            if index in at_stake:
                kept, left = (
                    self.worth_of(line, index + (line.move.slot == LEFT)) for line in (better, worse)
                )
                yield Cause("forest", kept - left, region.tile)

    def supplies(self) -> Iterator[Cause]:
        rich, poor, start = self.mover(self.better), self.mover(self.worse), self.worse.after
        if rich.cubes != poor.cubes:
            with_cubes = self.with_mover(self.worse, poor._replace(cubes=rich.cubes))
            yield Cause("cubes", self.rise(start, with_cubes))
        if gained := "".join(colour for colour in rich.infinity if colour not in poor.infinity):
            with_infinity = self.with_mover(self.worse, poor._replace(infinity=rich.infinity))
            yield Cause("infinity", self.rise(start, with_infinity), self.built(self.better), colours=gained)

    def colours(self) -> Iterator[Cause]:
        if self.better.move.god or self.worse.move.god:
            return
        # With every region cancelled, only their colours are left to differ.
        mover = self.mover(self.worse)
        wide, narrow = (_cancelled(self.mover(line).pyramid) for line in (self.better, self.worse))
        wide_slots, narrow_slots = open_slots(wide.colours), open_slots(narrow.colours)
        shut = "".join(colour for colour in COLOURS if wide_slots[colour] and not narrow_slots[colour])
        is_same_tile = self.built(self.better) == self.built(self.worse)
        if shut or (is_same_tile and wide.colours != narrow.colours):
            start, end = (
                self.with_mover(self.worse, mover._replace(pyramid=each)) for each in (narrow, wide)
            )
            flipped = count_of(wide, WASTELAND) - count_of(narrow, WASTELAND)
            yield Cause("colours", self.rise(start, end) + flipped, colours=shut)

    def market(self) -> Iterator[Cause]:
        start, lying = self.worse.after, self.better.after.cubes
        if lying != start.cubes:
            yield Cause("market", self.rise(start, start._replace(cubes=lying)))


def _cancelled(pyramid: Pyramid, slots: set[int] | None = None) -> Pyramid:
    regions = (
        region._replace(cancelled=True) if region and (slots is None or index in slots) else region
        for index, region in enumerate(pyramid.regions)
    )
    return pyramid._replace(regions=tuple(regions))
