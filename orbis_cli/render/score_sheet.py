"""The score, with the reason for each line."""

from typing import Any

from orbis_cli.record.game import Game
from orbis_cli.render import story
from orbis_cli.render.frame import WIDTH, wrapped
from orbis_cli.render.words import a_thing, god_effect, things, tile_effect, tile_name
from orbis_cli.rules.cubes import ANY
from orbis_cli.rules.pyramid import BASE, SLOT_NAMES, Pyramid, Region, unmet_needs
from orbis_cli.rules.scoring import condition_holds, count_of, region_points, scores, temple_standing
from orbis_cli.text import counted, listed


def score_data(game: Game) -> dict[str, Any]:
    players = []
    for seat, score in enumerate(scores(game.position)):
        player = game.position.players[seat]
        lines = [
            _region_line(player.pyramid, index, region, game.over)
            for index, region in player.pyramid.placed()
        ]
        lines += [
            ("temple", score.temple, _temple_reason(game, seat)),
            ("god", score.god, _god_reason(game, seat)),
        ]
        players.append(
            {
                "name": game.seats[seat].name,
                "score": score._asdict(),
                "cubes": player.cubes,
                "lines": [dict(zip(("item", "points", "reason"), line, strict=True)) for line in lines],
            }
        )
    return {
        "turn": game.position.turn,
        "over": game.over,
        "players": players,
        "winners": game.names(game.winners),
    }


def score_sheet(game: Game) -> str:
    turn = game.position.turn
    lines = [story.headline(game) + "." if game.over else f"If the game ended now, after turn {turn}:"]
    players = score_data(game)["players"]
    for seat, player in zip(game.seats, players, strict=True):
        total = counted(player["score"]["total"], "point")
        lines += ["", f"{seat.name}: {total}" + (" (resigned, so cannot win)" if seat.resigned else "")]
        for line in player["lines"]:
            lines += wrapped(f"  {line['item']:6} {line['points']:3}  {line['reason']}", WIDTH, " " * 14)
    best = players[game.winners[0]]["score"]["total"] if game.winners and game.position.over else None
    tied = [player for player in players if player["score"]["total"] == best]
    if len(tied) > 1:
        cubes = listed(f"{player['name']} has {len(player['cubes'])}" for player in tied)
        lines += ["", *wrapped(f"A tie goes to more cubes: {cubes}.", WIDTH)]
    return "\n".join(lines)


def _region_line(pyramid: Pyramid, index: int, region: Region, over: bool) -> tuple[str, int, str]:
    tile = region.tile
    if region.wasteland:
        return SLOT_NAMES[index], -1, "wasteland"
    reason = tile_name(tile)
    if region.cancelled:
        reason += f", cancelled: its effect ({tile_effect(tile)}) was not used"
    elif tile.kind == "lake" and index < BASE:
        reason += ", cancelled: in row A it has no tiles beneath it"
    elif tile.needs:
        unmet = unmet_needs(pyramid, index, tile)
        lacks = listed("a tile of any colour" if symbol == ANY else a_thing(symbol) for symbol in unmet)
        verdict = f"{'cancelled' if over else 'not met'}, it lacks {lacks}" if unmet else "met"
        reason += f" {tile_effect(tile)}: {verdict}"
    elif tile.symbols:
        reason += f", {tile_effect(tile)}"
    return SLOT_NAMES[index], region_points(pyramid, index, region), reason


def _temple_reason(game: Game, seat: int) -> str:
    standings = [temple_standing(player.pyramid) for player in game.position.players]
    symbols, number = standings[seat]
    if not symbols:
        return "no temple symbol, so no token"
    place = ("first", "second", "third", "fourth")[sum(other > standings[seat] for other in standings)]
    reason = f"{place} in the ranking, with {counted(symbols, 'symbol')}"
    for other, (their_symbols, their_number) in enumerate(standings):
        name = game.seats[other].name
        if other != seat and their_symbols == symbols:
            low, high = sorted((number, their_number))
            reason += f"; {name} has as many, and temple no. {high} beats no. {low}"
        elif other != seat:
            reason += f"; {name} has {their_symbols}"
    return reason


def _god_reason(game: Game, seat: int) -> str:
    players = game.position.players
    god, pyramid = players[seat].god, players[seat].pyramid
    if god is None:
        return "none taken"
    holds = condition_holds(god, players, seat)
    reason = f"{god.id}, {god_effect(god)}: {'holds' if holds else 'does not hold'}"
    if god.kind in ("most", "fewest"):
        thing = god.things[0]
        counts = (
            f"{game.seats[other].name} {count_of(player.pyramid, thing)}"
            for other, player in enumerate(players)
        )
        return f"{reason} ({things(thing)}: {', '.join(counts)})"
    if god.kind == "set" and not holds:
        lacking = listed(a_thing(thing) for thing in god.things if not count_of(pyramid, thing))
        return f"{reason}, for want of {lacking}"
    return reason if holds else f"{reason}, as the sacrifice was not made"
