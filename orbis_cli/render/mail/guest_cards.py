"""The table in words for a guest: a card for each tile, god and player, and the moves worth a tap."""

from collections.abc import Iterator, Sequence

from orbis_cli.compose.complete import full_moves, legal_completion
from orbis_cli.compose.fill import why_unbuildable
from orbis_cli.compose.outcome import Statements, outcome_of
from orbis_cli.messages import Message, Plural, Term, Words
from orbis_cli.notation.write import clauses, write_move
from orbis_cli.record.sight import Sight
from orbis_cli.render.mail.layout import Card, Choice
from orbis_cli.render.sentences.pieces import (
    KIND_NAMES,
    GodWord,
    Series,
    god_effect,
    point_change,
    point_count,
    price,
    region_mark,
    resigned,
    slot_place,
    slot_takes,
    tile_effect,
    tile_name,
    waiver,
)
from orbis_cli.render.text.score_sheet import score_data
from orbis_cli.rules.cubes import ordered
from orbis_cli.rules.market import CELL_NAMES, CELLS
from orbis_cli.rules.move import Move
from orbis_cli.rules.pieces import WASTELAND, God
from orbis_cli.rules.position import Player, Position
from orbis_cli.rules.pyramid import BASE, ROWS, SLOT_NAMES, Pyramid, index_of
from orbis_cli.rules.scoring import fails, god_points, scores, temple_standing
from orbis_cli.rules.terms import chosen_tile, terms_of
from orbis_cli.rules.turn import play

_NEVER_MET = Term("outcome", "its condition can never be met")


def sensible_moves(position: Position) -> list[Move]:
    """Each slot in which a tile can be built, the flip of it that scores best, and each god."""
    legal = full_moves(position)
    moves = [move for move in legal if not move.waste]
    for cell in CELLS:
        if usual := legal_completion(position, Move(cell, waste=True)):
            flips = [usual, *(move for move in legal if move.waste and move.cell == cell)]
            moves.append(max(flips, key=lambda flip: scores(play(position, flip))[position.seat].total))
    return moves


def move_cards(position: Position) -> Iterator[Card]:
    """The tiles that can be built, the most points first, then the gods, and all the flips in one card."""
    moves = sensible_moves(position)
    builds = [move for move in moves if move.cell is not None and not move.waste]
    builds.sort(key=lambda move: -outcome_of(position, move).points)
    cells = dict.fromkeys(move.cell for move in builds if move.cell is not None)
    yield from (tile_card(position, cell, builds) for cell in cells)
    if position.mover.god is None:
        yield from (god_card(position, god, moves) for god in position.gods)
    if flips := [move for move in moves if move.waste]:
        facts = [_flip_only(position, cell) for cell in CELLS if cell not in cells]
        choices = tuple(choice_of(position, move)._replace(shows_detail=False) for move in flips)
        yield Card(Term("heading", "Or flip a tile to wasteland"), tuple(facts), choices, columns=3)


def _flip_only(position: Position, cell: int) -> Words:
    card, obstacle = tile_card(position, cell, ()), why_unbuildable(position, cell)
    is_short_of_cubes = obstacle and obstacle.code == "cannot-pay"
    lack = (
        Term("why a tile cannot be built", "too few cubes")
        if is_short_of_cubes
        else Term("why a tile cannot be built", "no slot")
    )
    return Statements(card.title, *(fact for fact in card.facts if isinstance(fact, Words)), lack)


def tile_card(position: Position, cell: int, moves: Sequence[Move]) -> Card:
    tile, name, lying = position.market[cell], CELL_NAMES[cell], position.cubes[cell]
    holds = Term("cubes on a tile", "holds {cubes}", cubes=lying) if lying else None
    if tile is None:
        return Card(Term("market", "Tile {cell}: face down", cell=name), (holds,) if holds else ())
    title = Term(
        "market",
        "Tile {cell}: {tile}, {points}",
        cell=name,
        tile=tile_name(tile),
        points=point_count(tile.points),
    )
    choices = tuple(choice_of(position, move) for move in moves if move.cell == cell)
    waived = waiver(tile, position.mover.infinity) if choices else None
    facts = Series(price(tile), waived, tile_effect(tile) if tile.kind != "plain" else None, holds)
    return _with_choices(Card(title, (facts,), colour=tile.colour), choices)


def _with_choices(card: Card, choices: Sequence[Choice]) -> Card:
    """What the first choice costs and leaves is said once, and a button says it only if it differs."""
    if not choices or not (usual := choices[0].detail):
        return card
    brief = tuple(each._replace(detail=None) if each.detail == usual else each for each in choices)
    return card._replace(
        facts=(*card.facts, Term("outcome of a move", "For you: {outcome}", outcome=usual)), choices=brief
    )


def god_card(position: Position, god: God, moves: Sequence[Move]) -> Card:
    choices = tuple(choice_of(position, move) for move in moves if move.god == god.id)
    return _with_choices(Card(_god_with_effect(god), ()), choices)


def _god_with_effect(god: God) -> Words:
    return Term("standing", "The god {god}: {effect}", god=GodWord(god), effect=god_effect(god))


def choice_of(position: Position, move: Move) -> Choice:
    """`move` is full and legal."""
    after, seat = play(position, move), position.seat
    points = point_change(scores(after)[seat].total - scores(position)[seat].total)
    detail = Series(*_costs(position, move), _caveat(position, move, after), _kept(after.players[seat].cubes))
    return Choice(write_move(move), _label(position, move, points), detail, is_quiet=move.waste)


def _label(position: Position, move: Move, points: Words) -> Words:
    if move.cell is None:
        god = next(god for god in position.gods if god.id == move.god)
        return Term("button", "Choose {god}: {points}", god=GodWord(god), points=points)
    facts = {"cell": CELL_NAMES[move.cell], "place": _place(position, move.slot), "points": points}
    if move.waste:
        return Term("button", "Flip {cell} {place}: {points}", **facts)
    return Term("button", "Build {cell} {place}: {points}", **facts)


def _place(position: Position, slot: str | None) -> Words:
    return slot_place(slot) if position.mover.pyramid.width else Term("place in a pyramid", "in row A")


def _costs(position: Position, move: Move) -> Iterator[Words]:
    if move.trades:
        yield Term("cost of a move", "trades {trades} (3 for 1)", trades=clauses(move)["trade"])
    paid = ordered(terms_of(position, move).price + move.pay)
    yield Term("cost of a move", "costs {cubes}", cubes=paid) if paid else Term("price", "free")
    if move.discard:
        yield Term("cost of a move", "discards {cubes} (over 10)", cubes=move.discard)


def _caveat(position: Position, move: Move, after: Position) -> Words | None:
    mover = after.players[position.seat]
    if move.skip:
        return Term("outcome of a move", "cancelled, as its effect is not used")
    outcome = outcome_of(position, move)
    if move.cell is None:
        assert mover.god is not None
        if outcome.god_lost:
            return _NEVER_MET
        if (
            mover.god.kind in ("most", "fewest")
            or god_points(after.players, position.seat) < mover.god.points
        ):
            return _if_met(mover.god.points)
        return None
    index = index_of(position.mover.pyramid, move.slot or "")
    region = mover.pyramid.regions[index]
    if region is None or not fails(mover.pyramid, index, region):
        return None
    if chosen_tile(position, move.cell).kind != "lake":
        return _NEVER_MET if outcome.tile_lost else _if_met(region.tile.points)
    if index < BASE:
        return Term("outcome of a move", "cancelled, as a lake in row A rests on nothing")
    return Term("outcome of a move", "cancelled, as the tiles beneath do not match")


def _if_met(points: int) -> Words:
    return Message("worth {points} if its condition holds at the end", points=point_count(points))


def _kept(cubes: str) -> Words:
    if cubes:
        return Term("outcome of a move", "leaves you {cubes}", cubes=cubes)
    return Term("outcome of a move", "leaves you no cubes")


def own_card(sight: Sight, seat: int) -> Card:
    player = sight.position.players[seat]
    title = Term("standing", "You have {points}", points=point_count(scores(sight.position)[seat].total))
    return Card(title, (*_holdings(player), *_rows(player.pyramid)))


def rival_card(sight: Sight, seat: int) -> Card:
    player = sight.position.players[seat]
    colours = [player.pyramid.colours[row.start : row.stop] for row in ROWS]
    rows = " / ".join(row for row in colours if row.strip("."))
    pyramid = [Term("standing", "Pyramid, from row A up: {rows}", rows=rows)] if rows else []
    return Card(_name_and_score(sight, seat), (*_holdings(player), *pyramid))


def score_cards(sight: Sight) -> Iterator[Card]:
    for seat, player in enumerate(score_data(sight)["players"]):
        lines = [
            Term(
                "score line",
                "{points} for {item}: {reason}",
                points=point_count(line["points"]),
                item=line["item"],
                reason=line["reason"],
            )
            for line in player["lines"]
        ]
        yield Card(_name_and_score(sight, seat), (*lines, _cubes(sight.position.players[seat])))


def _name_and_score(sight: Sight, index: int) -> Words:
    seat, points = sight.game.seats[index], point_count(scores(sight.position)[index].total)
    name = resigned(seat.name) if seat.resigned else seat.name
    return Term("standing", "{name} has {points}", name=name, points=points)


def _cubes(player: Player) -> Words:
    return Message("Cubes: {cubes}", cubes=player.cubes or Term("no cubes", "none"))


def _holdings(player: Player) -> Iterator[Words]:
    symbols, _ = temple_standing(player.pyramid)
    yield Series(
        _cubes(player),
        Term("holdings", "infinity {colours}", colours=player.infinity) if player.infinity else None,
        Plural("{count} temple symbol", "{count} temple symbols", symbols) if symbols else None,
    )
    if player.god:
        yield _god_with_effect(player.god)


def _rows(pyramid: Pyramid) -> Iterator[Words]:
    for row in ROWS:
        if slots := [words for index in row if (words := _slot(pyramid, index))]:
            yield Statements(*slots)


def _slot(pyramid: Pyramid, index: int) -> Words | None:
    slot, region = SLOT_NAMES[index], pyramid.regions[index]
    if region is None:
        takes = slot_takes(pyramid, slot, Term("colours that a slot takes", "any colour"))
        return Term("slot", "{slot} is open to {colours}", slot=slot, colours=takes) if takes else None
    name = KIND_NAMES[WASTELAND] if region.wasteland else tile_name(region.tile)
    mark = region_mark(pyramid, index, region, over=False)
    if mark == "?" and region.tile.kind == "forest":
        needs = tile_effect(region.tile)
        return Term("slot", "{slot} {tile} (not yet {needs})", slot=slot, tile=name, needs=needs)
    if mark and not region.cancelled:
        return Term("slot", "{slot} {tile} (lost)", slot=slot, tile=name)
    if mark:
        return Term("slot", "{slot} {tile} (cancelled)", slot=slot, tile=name)
    return Term("slot", "{slot} {tile}", slot=slot, tile=name)
