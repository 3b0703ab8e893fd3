"""A review as text and as JSON."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypedDict

from orbis_cli.analysis.review import Draw, Review, ReviewedPlayer, ReviewedTurn
from orbis_cli.messages import Command, Lines, Message, Names, Plural, Remedy, Sentences, Term, Words
from orbis_cli.notation.write import write_move
from orbis_cli.record.sight import public_sight
from orbis_cli.render.frame import table
from orbis_cli.render.reasons import ESTIMATES, LEAST_SHOWN, at_once, bullets, faults, merits, percent
from orbis_cli.render.sentences.pieces import tile_name
from orbis_cli.render.sentences.story import game_over
from orbis_cli.render.text.review_story import story_told
from orbis_cli.rules.market import CELL_NAMES

NO_TURNS = Message("No turn has been played yet.")
_ROUNDS_A_COLUMN = 2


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
    mistake: bool
    move_reasons: list[str]
    best_reasons: list[str]
    leads: dict[str, float]
    chances: dict[str, float]
    draw: DrawData | None


class ReviewedPlayerData(TypedDict):
    name: str
    turns: int
    loss: float
    luck: float
    costliest: list[int]
    best_find: int | None


class ReviewData(TypedDict):
    steps: int
    over: bool
    opening_leads: dict[str, float] | None
    story: list[str]
    players: list[ReviewedPlayerData]
    turns: list[ReviewedTurnData]


def review_data(review: Review) -> ReviewData:
    names = review.names
    return {
        "steps": review.steps,
        "over": review.sight.over,
        "opening_leads": _by_name(review.turns[0].verdict.at_best.leads, names) if review.turns else None,
        "story": [str(sentence) for sentence in story_told(review)],
        "players": [
            {
                "name": player.name,
                "turns": player.turns,
                "loss": player.loss,
                "luck": player.luck,
                "costliest": [turn.number for turn in player.costliest],
                "best_find": player.best_find.number if player.best_find else None,
            }
            for player in review.players
        ],
        "turns": [_turn_data(turn, names) for turn in review.turns],
    }


def _turn_data(turn: ReviewedTurn, names: Sequence[str]) -> ReviewedTurnData:
    for_best, for_move = turn_reasons(turn, names)
    return {
        "turn": turn.number,
        "round": turn.before.round,
        "player": names[turn.before.seat],
        "bot": turn.bot,
        "move": write_move(turn.move),
        "best": write_move(turn.verdict.best),
        "loss": turn.loss,
        "mistake": turn.verdict.is_mistake,
        "move_reasons": list(map(str, for_move)),
        "best_reasons": list(map(str, for_best)),
        "leads": _by_name(turn.verdict.at_played.leads, names),
        "chances": _by_name(turn.verdict.at_played.chances, names),
        "draw": _draw_data(turn.draw, names) if turn.draw else None,
    }


def _draw_data(draw: Draw, names: Sequence[str]) -> DrawData:
    return {"cell": CELL_NAMES[draw.cell], "tile": draw.tile.id, "luck": _by_name(draw.luck, names)}


def _by_name(points: Sequence[float], names: Sequence[str]) -> dict[str, float]:
    return dict(zip(names, points, strict=True))


def turn_reasons(turn: ReviewedTurn, names: Sequence[str]) -> tuple[list[Words], list[Words]]:
    """For the best move, and against the one that was played."""
    verdict = turn.verdict
    if verdict.is_mistake and verdict.why:
        # Any other merit would only mirror the fault.
        has_reply = any(cause.kind == "taken" for cause in verdict.why.causes[:1])
        for_best = merits(verdict.why, names) if has_reply else at_once(turn.before, verdict.best)
        return for_best, faults(verdict.why, names)
    if turn.loss:
        return at_once(turn.before, verdict.best), [Message("too close for the search to call it a mistake")]
    return [], []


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
    lines: list[Words | str | None] = [title, game_over(public_sight(game)) if resigned else None]
    lines += [*story_told(review), "", _chances_by_round(review), ESTIMATES]
    for player in review.players:
        lines += ["", player.name, Lines(*account_of(player, review), indent=2)]
        for turn in player.costliest:
            lines += ["", Lines(*cost_of(turn), _lesson(turn, review, file), indent=2)]
        if find := player.best_find:
            lines += ["", Lines(praise_of(find), _find(find, review), indent=2)]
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
    if player.loss < LEAST_SHOWN:
        choice = Message("Choice: no points lost.")
    flawless = None if player.costliest else Message("None was a clear mistake.")
    luck = Message("Luck: the draws gave about {luck} points.", luck=_signed(player.luck))
    if abs(player.luck) < LEAST_SHOWN:
        luck = Message("Luck: the draws were about even.")
    return [
        Sentences(choice, flawless) if player.turns else Message("Choice: no turn played yet."),
        luck,
        *_biggest_draw(player.seat, review),
    ]


def _biggest_draw(seat: int, review: Review) -> list[Words]:
    draws = [(turn.number, turn.draw.tile, turn.draw.luck[seat]) for turn in review.turns if turn.draw]
    if all(abs(luck) < LEAST_SHOWN for _, _, luck in draws):
        return []
    number, tile, luck = max(draws, key=lambda draw: abs(draw[2]))
    biggest = Message(
        "The draw that mattered most: the {tile} after turn {turn}, {luck}.",
        tile=tile_name(tile),
        turn=number,
        luck=_signed(luck),
    )
    return [biggest]


def _chances_by_round(review: Review) -> Words:
    every, last = _ROUNDS_A_COLUMN * len(review.players), review.turns[-1]
    turns = [turn for turn in review.turns if turn.number % every == 0 or turn is last]
    rows: list[Sequence[object]] = [
        [Term("table heading", "Chance to win, after turn"), *(turn.number for turn in turns)]
    ]
    for seat, name in enumerate(review.names):
        rows.append([name, *(percent(turn.verdict.at_played.chances[seat]) for turn in turns)])
    return Lines(*table(rows, right=range(1, len(turns) + 1)))


def cost_of(turn: ReviewedTurn) -> list[Words]:
    verdict, seat = turn.verdict, turn.before.seat
    cost = Message(
        "Turn {turn}, in round {round}, cost about {loss:.1f} points.",
        turn=turn.number,
        round=turn.before.round,
        loss=turn.loss,
    )
    told: list[Words] = [
        Sentences(
            cost,
            Message("The bot {level} played it.", level=turn.bot)
            if turn.bot and not turn.is_bots_seat
            else None,
        )
    ]
    start, end = percent(verdict.at_best.chances[seat]), percent(verdict.at_played.chances[seat])
    if start != end:
        told.append(Message("The chance to win went from {start} to {end}.", start=start, end=end))
    return told


def praise_of(turn: ReviewedTurn) -> Words:
    return Message(
        "Turn {turn} was a fine find, about {gain:.1f} points better than the obvious move.",
        turn=turn.number,
        gain=turn.verdict.find,
    )


def _find(turn: ReviewedTurn, review: Review) -> Words:
    why = turn.verdict.why
    assert why
    return Lines(
        Term("review", "Played: {move}", move=write_move(turn.move)),
        Term("review", "Obvious: {move}", move=write_move(why.worse)),
        bullets(faults(why, review.names)),
        indent=2,
    )


def _lesson(turn: ReviewedTurn, review: Review, file: Path) -> Words:
    """It is told at its costliest turn, which may be another player's."""
    alike = review.mistakes_like(turn)
    first = next(each for each in alike if each in review.players[each.before.seat].costliest)
    look = Remedy("Look at it: {command}", command=Command("show", file, "--at", turn.number - 1))
    if first is not turn:
        return Lines(Message("The lesson is that of turn {turn}.", turn=first.number), look, indent=2)
    for_best, for_move = turn_reasons(turn, review.names)
    again = sorted(each.number for each in alike if each is not turn and each.before.seat == turn.before.seat)
    return Lines(
        Term("review", "Played: {move}", move=write_move(turn.move)),
        bullets(for_move),
        Term("review", "Better: {move}", move=write_move(turn.verdict.best)),
        bullets(for_best),
        Plural("So too at turn {turns}.", "So too at turns {turns}.", len(again), turns=Names(again))
        if again
        else None,
        look,
        indent=2,
    )


def _signed(points: float) -> str:
    return f"{round(points, 1) + 0.0:+.1f}"
