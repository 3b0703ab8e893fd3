"""The score, with the reason for each line."""

from typing import TypedDict

from orbis_cli.compose.outcome import Statements, god_is_lost, region_is_lost
from orbis_cli.messages import Message, Names, Plural, Term, Words
from orbis_cli.record.sight import Sight
from orbis_cli.render.frame import WIDTH, padded, wrapped
from orbis_cli.render.sentences import story
from orbis_cli.render.sentences.notices import bots_help
from orbis_cli.render.sentences.pieces import (
    KIND_NAMES,
    GodWord,
    Series,
    a_thing,
    god_effect,
    point_count,
    things,
    tile_effect,
    tile_name,
)
from orbis_cli.rules.pieces import WASTELAND
from orbis_cli.rules.pyramid import BASE, SLOT_NAMES, Pyramid, Region, unmet_needs
from orbis_cli.rules.scoring import Score, condition_holds, count_of, region_points, scores, temple_standing

_PLACES = (Term("place", "first"), Term("place", "second"), Term("place", "third"), Term("place", "fourth"))


class ScoreLine(TypedDict):
    item: str
    points: int
    reason: str


class PlayerScoreData(TypedDict):
    name: str
    score: dict[str, int]
    cubes: str
    lines: list[ScoreLine]


class ScoreData(TypedDict):
    turn: int
    over: bool
    players: list[PlayerScoreData]
    winners: list[str]


def score_data(sight: Sight) -> ScoreData:
    players: list[PlayerScoreData] = [
        {
            "name": sight.game.seats[seat].name,
            "score": score._asdict(),
            "cubes": sight.position.players[seat].cubes,
            "lines": _lines(sight, seat, score),
        }
        for seat, score in enumerate(scores(sight.position))
    ]
    return {
        "turn": sight.position.turn,
        "over": sight.over,
        "players": players,
        "winners": sight.game.names(sight.winners),
    }


def score_sheet(sight: Sight) -> str:
    so_far = Message("If the game ended now, after turn {turn}:", turn=sight.position.turn)
    lines: list[Words | str] = [story.opening_sentence(sight) if sight.over else so_far]
    for index, score in enumerate(scores(sight.position)):
        seat, points = sight.game.seats[index], point_count(score.total)
        if seat.resigned:
            lines += [
                "",
                Message("{name}: {points} (resigned, so cannot win)", name=seat.name, points=points),
            ]
        else:
            lines += ["", f"{seat.name}: {points}"]
        for line in _lines(sight, index, score):
            lines += wrapped(
                f"  {padded(line['item'], 6)} {line['points']:3}  {line['reason']}", WIDTH, " " * 14
            )
    if helped := bots_help(sight):
        lines += ["", *(line for words in helped for line in wrapped(words, WIDTH))]
    if tie := tie_told(sight):
        lines += ["", *wrapped(tie, WIDTH)]
    return "\n".join(map(str, lines))


def tie_told(sight: Sight) -> Words | None:
    if not sight.winners or not sight.position.over:
        return None
    totals = [score.total for score in scores(sight.position)]
    tied = [
        Term("cubes held", "{name} has {count}", name=seat.name, count=len(player.cubes))
        for seat, player, total in zip(sight.game.seats, sight.position.players, totals, strict=True)
        if total == totals[sight.winners[0]]
    ]
    return Message("A tie goes to more cubes: {counts}.", counts=Names(tied)) if len(tied) > 1 else None


def score_lines(sight: Sight, seat: int, score: Score) -> list[tuple[Words | str, int, Words]]:
    """Each item, with its points and their reason."""
    pyramid = sight.position.players[seat].pyramid
    regions = [
        (
            SLOT_NAMES[index],
            -1 if region.wasteland else region_points(pyramid, index, region),
            region_reason(pyramid, index, region, sight.over),
        )
        for index, region in pyramid.placed()
    ]
    temple = (Term("score item", "temple"), score.temple, temple_reason(sight, seat))
    return [*regions, temple, (Term("score item", "god"), score.god, god_reason(sight, seat))]


def _lines(sight: Sight, seat: int, score: Score) -> list[ScoreLine]:
    lines = score_lines(sight, seat, score)
    return [{"item": str(item), "points": points, "reason": str(reason)} for item, points, reason in lines]


def region_reason(pyramid: Pyramid, index: int, region: Region, over: bool) -> Words:
    if region.wasteland:
        return KIND_NAMES[WASTELAND]
    tile = region.tile
    name, effect = tile_name(tile), tile_effect(tile)
    if region.cancelled:
        return Message("{tile}, cancelled: its effect ({effect}) was not used", tile=name, effect=effect)
    if tile.kind == "lake" and index < BASE:
        return Message("{tile}, cancelled: in row A it has no tiles beneath it", tile=name)
    if not tile.needs:
        return Series(name, effect) if tile.symbols else name
    unmet = unmet_needs(pyramid, index, tile)
    if not unmet:
        return Message("{tile} {effect}: met", tile=name, effect=effect)
    lacks = Names(map(a_thing, unmet))
    if over:
        return Message("{tile} {effect}: cancelled, it lacks {tiles}", tile=name, effect=effect, tiles=lacks)
    if region_is_lost(pyramid, index):
        return Message(
            "{tile} {effect}: lost, it can no longer get {tiles}", tile=name, effect=effect, tiles=lacks
        )
    return Message("{tile} {effect}: not met, it lacks {tiles}", tile=name, effect=effect, tiles=lacks)


def temple_reason(sight: Sight, seat: int) -> Words:
    standings = [temple_standing(player.pyramid) for player in sight.position.players]
    symbols, number = standings[seat]
    if not symbols:
        return Message("no temple symbol, so no token")
    reasons: list[Words] = [
        Plural(
            "{place} in the ranking, with {count} symbol",
            "{place} in the ranking, with {count} symbols",
            symbols,
            place=_PLACES[sum(other > standings[seat] for other in standings)],
        )
    ]
    for other, (their_symbols, their_number) in enumerate(standings):
        name = sight.game.seats[other].name
        if other != seat and their_symbols == symbols:
            low, high = sorted((number, their_number))
            reasons.append(
                Message(
                    "{name} has as many, and temple no. {high} beats no. {low}", name=name, high=high, low=low
                )
            )
        elif other != seat:
            reasons.append(Term("temple symbols held", "{name} has {count}", name=name, count=their_symbols))
    return Statements(*reasons)


def god_reason(sight: Sight, seat: int) -> Words:
    players = sight.position.players
    god, pyramid = players[seat].god, players[seat].pyramid
    if god is None:
        return Term("god", "none taken")
    holds = condition_holds(god, players, seat)
    is_lost = not sight.over and god_is_lost(sight.position, seat)
    facts: dict[str, object] = {"god": GodWord(god), "effect": god_effect(god)}
    if god.kind in ("most", "fewest"):
        thing = god.things[0]
        facts["tiles"] = things(thing)
        facts["counts"] = ", ".join(
            f"{other.name} {count_of(player.pyramid, thing)}"
            for other, player in zip(sight.game.seats, players, strict=True)
        )
        if holds:
            return Message("{god}, {effect}: holds ({tiles}: {counts})", **facts)
        if is_lost:
            return Message("{god}, {effect}: lost, it can no longer hold ({tiles}: {counts})", **facts)
        return Message("{god}, {effect}: does not hold ({tiles}: {counts})", **facts)
    if holds:
        return Message("{god}, {effect}: holds", **facts)
    if god.kind == "set":
        lacking = Names(a_thing(thing) for thing in god.things if not count_of(pyramid, thing))
        if is_lost:
            return Message("{god}, {effect}: lost, it can no longer get {tiles}", tiles=lacking, **facts)
        return Message("{god}, {effect}: does not hold, for want of {tiles}", tiles=lacking, **facts)
    return Message("{god}, {effect}: does not hold, as the sacrifice was not made", **facts)
