"""A hint and a review as text and as JSON."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypedDict

from orbis_cli.analysis.hint import Hint, Option
from orbis_cli.analysis.review import Draw, Review, ReviewedPlayer, ReviewedTurn
from orbis_cli.messages import Command, Lines, Message, Plural, Remedy, Sentences, Term, Words
from orbis_cli.notation.write import write_move
from orbis_cli.record.sight import public_sight
from orbis_cli.render.reasons import reasons_for
from orbis_cli.render.sentences.pieces import tile_name
from orbis_cli.render.sentences.story import game_over
from orbis_cli.rules.market import CELL_NAMES

ESTIMATES = Message("All figures are the master bot's estimates, in points of final lead.")
NO_TURNS = Message("No turn has been played yet.")
_LEAST_SHOWN = 0.05  # less would be printed as 0.0


class OptionData(TypedDict):
    move: str
    loss: float
    reasons: list[str]


class HintData(OptionData):
    alternatives: list[OptionData]
    turn: int
    player: str
    lead: float
    played: OptionData | None


class DrawData(TypedDict):
    cell: str
    tile: str
    luck: dict[str, float]


class ReviewedTurnData(TypedDict):
    turn: int
    round: int
    player: str
    bot: str | None
    move: str
    best: str
    loss: float
    move_reasons: list[str]
    best_reasons: list[str]
    leads: dict[str, float]
    draw: DrawData | None


class ReviewedPlayerData(TypedDict):
    name: str
    turns: int
    loss: float
    luck: float
    costliest: list[int]


class ReviewData(TypedDict):
    steps: int
    over: bool
    opening_leads: dict[str, float] | None
    players: list[ReviewedPlayerData]
    turns: list[ReviewedTurnData]


def signed(points: float) -> str:
    return f"{round(points, 1) + 0.0:+.1f}"


def hint_data(hint: Hint) -> HintData:
    reasons = hint_reasons(hint)

    def data(option: Option) -> OptionData:
        why = list(map(str, reasons[option]))
        return {"move": write_move(option.move), "loss": option.loss, "reasons": why}

    return {
        **data(hint.options[0]),
        "alternatives": list(map(data, hint.options[1:])),
        "turn": hint.position.turn + 1,
        "player": hint.player,
        "lead": hint.lead,
        "played": data(hint.played) if hint.played else None,
    }


def hint_reasons(hint: Hint) -> dict[Option, list[Words]]:
    """Why each option differs from the others, and the move that was played from the best."""
    best, played = hint.options[0], hint.played
    listed = reasons_for(hint.position, [option.move for option in hint.options], hint.names)
    reasons = dict(zip(hint.options, listed, strict=True))
    if played and played not in reasons:
        reasons[played], for_best = reasons_for(hint.position, [played.move, best.move], hint.names)
        reasons[best] = list(dict.fromkeys([*for_best[:1], *reasons[best]]))
    return reasons


def hint_listing(hint: Hint) -> str:
    reasons = hint_reasons(hint)
    best, *others = hint.options
    lines = [Term("hint", "Best: {move}", move=write_move(best.move)), _bullets(reasons[best])]
    for other in others:
        heading = Term("hint", "Or: {move} ({worth})", move=write_move(other.move), worth=_worth(other.loss))
        lines += [heading, _bullets(reasons[other])]
    if hint.played:
        lines.append(_played(hint, hint.played, reasons[hint.played]))
    return str(Lines(*lines, _outlook(hint.player, hint.lead), ESTIMATES))


def _outlook(name: str, lead: float) -> Words:
    if abs(lead) < _LEAST_SHOWN:
        return Message("After the best move {name} can expect to end about level.", name=name)
    if lead > 0:
        return Message(
            "After the best move {name} can expect to end {lead:.1f} points ahead.", name=name, lead=lead
        )
    return Message(
        "After the best move {name} can expect to end {lag:.1f} points behind.", name=name, lag=-lead
    )


def _played(hint: Hint, played: Option, reasons: Sequence[Words]) -> Words:
    if played == hint.options[0]:
        return Message("{name} played the best move.", name=hint.player)
    heading = Message(
        "{name} played: {move} ({worth})",
        name=hint.player,
        move=write_move(played.move),
        worth=_worth(played.loss),
    )
    return heading if played in hint.options else Lines(heading, _bullets(reasons))


def _worth(loss: float) -> Words:
    if loss < _LEAST_SHOWN:
        return Term("worth of a move", "about as good")
    return Term("worth of a move", "about {loss:.1f} points worse", loss=loss)


def _bullets(reasons: Sequence[Words]) -> Words:
    return Lines(*(f"- {reason}" for reason in reasons), indent=4)


def review_data(review: Review) -> ReviewData:
    names = review.names
    return {
        "steps": review.steps,
        "over": review.sight.over,
        "opening_leads": _by_name(review.opening_leads, names) if review.turns else None,
        "players": [
            {
                "name": player.name,
                "turns": player.turns,
                "loss": player.loss,
                "luck": player.luck,
                "costliest": [turn.number for turn in player.costliest],
            }
            for player in review.players
        ],
        "turns": [_turn_data(turn, names) for turn in review.turns],
    }


def _turn_data(turn: ReviewedTurn, names: Sequence[str]) -> ReviewedTurnData:
    for_best, for_move = _turn_reasons(turn, names)
    return {
        "turn": turn.number,
        "round": turn.before.round,
        "player": names[turn.before.seat],
        "bot": turn.bot,
        "move": write_move(turn.move),
        "best": write_move(turn.best),
        "loss": turn.loss,
        "move_reasons": list(map(str, for_move)),
        "best_reasons": list(map(str, for_best)),
        "leads": _by_name(turn.leads, names),
        "draw": _draw_data(turn.draw, names) if turn.draw else None,
    }


def _draw_data(draw: Draw, names: Sequence[str]) -> DrawData:
    return {"cell": CELL_NAMES[draw.cell], "tile": draw.tile.id, "luck": _by_name(draw.luck, names)}


def _by_name(points: Sequence[float], names: Sequence[str]) -> dict[str, float]:
    return dict(zip(names, points, strict=True))


def _turn_reasons(turn: ReviewedTurn, names: Sequence[str]) -> list[list[Words]]:
    """For the best move, and for the one that was played."""
    return reasons_for(turn.before, [turn.best, turn.move], names) if turn.loss else [[], []]


def review_listing(review: Review, file: Path) -> str:
    turns, game = review.turns, review.sight.game
    if not turns:
        return str(Sentences(NO_TURNS, Message("There is nothing to review.")))
    if review.sight.over:
        title = Plural(
            "Review of {game}: {count} turn.", "Review of {game}: {count} turns.", len(turns), game=game.name
        )
    else:
        title = Plural(
            "Review of {game}: {count} turn so far.",
            "Review of {game}: {count} turns so far.",
            len(turns),
            game=game.name,
        )
    resigned = game.over and not game.position.over
    lines: list[Words | str | None] = [title, game_over(public_sight(game)) if resigned else None, ESTIMATES]
    for player in review.players:
        lines += ["", player.name, Lines(*account_of(player, review), indent=2)]
        for turn in player.costliest:
            lines += ["", Lines(cost_of(turn), _comparison(turn, review, file), indent=2)]
    page = Command("render", file, "-o", "review.html", "--review")
    return str(Lines(*lines, "", Remedy("See it on the board, with a chart: {command}", command=page)))


def account_of(player: ReviewedPlayer, review: Review) -> list[Words]:
    """What a player's choices cost, and apart from that what the draws gave."""
    choice: Message = Plural(
        "Choice: {count} turn cost about {loss:.1f} points.",
        "Choice: {count} turns cost about {loss:.1f} points in all.",
        player.turns,
        loss=player.loss,
    )
    if player.loss < _LEAST_SHOWN:
        choice = Message("Choice: no points lost.")
    flawless = None if player.costliest else Message("No turn stands out.")
    luck = Message("Luck: the draws gave about {luck} points.", luck=signed(player.luck))
    if abs(player.luck) < _LEAST_SHOWN:
        luck = Message("Luck: the draws were about even.")
    return [
        Sentences(choice, flawless) if player.turns else Message("Choice: no turn played yet."),
        luck,
        *_biggest_draw(player.seat, review),
    ]


def _biggest_draw(seat: int, review: Review) -> list[Words]:
    draws = [(turn.number, turn.draw.tile, turn.draw.luck[seat]) for turn in review.turns if turn.draw]
    if all(abs(luck) < _LEAST_SHOWN for _, _, luck in draws):
        return []
    number, tile, luck = max(draws, key=lambda draw: abs(draw[2]))
    biggest = Message(
        "The draw that mattered most: the {tile} after turn {turn}, {luck}.",
        tile=tile_name(tile),
        turn=number,
        luck=signed(luck),
    )
    return [biggest]


def cost_of(turn: ReviewedTurn) -> Words:
    cost = Message(
        "Turn {turn}, in round {round}, cost about {loss:.1f} points.",
        turn=turn.number,
        round=turn.before.round,
        loss=turn.loss,
    )
    return Sentences(cost, Message("The bot {level} played it.", level=turn.bot) if turn.bot else None)


def verdict_on(turn: ReviewedTurn) -> Words:
    if turn.loss < _LEAST_SHOWN:
        return Message("The master bot finds nothing better.")
    best = write_move(turn.best)
    return Message("An estimated {loss:.1f} points worse than: {best}", loss=turn.loss, best=best)


def both_moves(turn: ReviewedTurn, review: Review) -> list[tuple[Words, list[Words]]]:
    for_best, for_move = _turn_reasons(turn, review.names)
    return [
        (Term("review", "Played: {move}", move=write_move(turn.move)), for_move),
        (Term("review", "Better: {move}", move=write_move(turn.best)), for_best),
    ]


def _comparison(turn: ReviewedTurn, review: Review, file: Path) -> Words:
    moves = [Lines(heading, _bullets(reasons)) for heading, reasons in both_moves(turn, review)]
    look = Remedy("Look at it: {command}", command=Command("show", file, "--at", turn.number - 1))
    return Lines(*moves, look, indent=2)
