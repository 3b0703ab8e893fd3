"""Each player's score, cubes and pyramid in words, for a reader who sees no picture."""

from collections.abc import Iterator

from orbis_cli.compose.outcome import Statements
from orbis_cli.messages import Message, Plural, Term, Words
from orbis_cli.record.sight import Sight
from orbis_cli.render.mail.parts import Card
from orbis_cli.render.sentences.pieces import (
    KIND_NAMES,
    GodWord,
    Series,
    god_effect,
    point_count,
    region_mark,
    resigned,
    slot_takes,
    tile_effect,
    tile_name,
)
from orbis_cli.render.text.score_sheet import score_data
from orbis_cli.rules.pieces import WASTELAND
from orbis_cli.rules.position import Player
from orbis_cli.rules.pyramid import ROWS, SLOT_NAMES, Pyramid
from orbis_cli.rules.scoring import scores, temple_standing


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
        yield Term(
            "standing", "The god {god}: {effect}", god=GodWord(player.god), effect=god_effect(player.god)
        )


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
