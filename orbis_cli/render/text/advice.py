"""A hint and a review in words. Both come as the data that `--json` prints."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from orbis_cli.messages import Command, Lines, Message, Plural, Remedy, Sentences, Term, Words
from orbis_cli.record.game import Game
from orbis_cli.record.sight import public_sight
from orbis_cli.render.sentences.pieces import tile_name
from orbis_cli.render.sentences.story import game_over

Data = dict[str, Any]

ESTIMATES = Message("All figures are the master bot's estimates, in points of final lead.")
NO_TURNS = Message("No turn has been played yet.")
_LEAST_SHOWN = 0.05  # less would be printed as 0.0


def signed(points: float) -> str:
    return f"{round(points, 1) + 0.0:+.1f}"


def hint_listing(hint: Data) -> str:
    best = Term("hint", "Best: {move}", move=hint["move"])
    lines = [best, _bullets(hint["reasons"])]
    for other in hint["alternatives"]:
        heading = Term("hint", "Or: {move} ({worth})", move=other["move"], worth=_worth(other["loss"]))
        lines += [heading, _bullets(other["reasons"])]
    if played := hint["played"]:
        lines.append(_played(played, hint))
    return str(Lines(*lines, _outlook(hint["player"], hint["lead"]), ESTIMATES))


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


def _played(played: Data, hint: Data) -> Words:
    if played["move"] == hint["move"]:
        return Message("{name} played the best move.", name=hint["player"])
    heading = Message(
        "{name} played: {move} ({worth})",
        name=hint["player"],
        move=played["move"],
        worth=_worth(played["loss"]),
    )
    return heading if played in hint["alternatives"] else Lines(heading, _bullets(played["reasons"]))


def _worth(loss: float) -> Words:
    if loss < _LEAST_SHOWN:
        return Term("worth of a move", "about as good")
    return Term("worth of a move", "about {loss:.1f} points worse", loss=loss)


def _bullets(reasons: Sequence[str]) -> Words:
    return Lines(*(f"- {reason}" for reason in reasons), indent=4)


def review_listing(review: Data, game: Game, file: Path) -> str:
    turns = review["turns"]
    if not turns:
        return str(Sentences(NO_TURNS, Message("There is nothing to review.")))
    if review["over"]:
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
    for player in review["players"]:
        lines += ["", player["name"], Lines(*account_of(player, review, game), indent=2)]
        for turn in costliest_of(player, review):
            lines += ["", Lines(cost_of(turn), _comparison(turn, file), indent=2)]
    page = Command("render", file, "-o", "review.html", "--review")
    return str(Lines(*lines, "", Remedy("See it on the board, with a chart: {command}", command=page)))


def costliest_of(player: Data, review: Data) -> list[Data]:
    by_number = {turn["turn"]: turn for turn in review["turns"]}
    return [by_number[number] for number in player["costliest"]]


def account_of(player: Data, review: Data, game: Game) -> list[Words]:
    """What a player's choices cost, and apart from that what the draws gave."""
    choice: Message = Plural(
        "Choice: {count} turn cost about {loss:.1f} points.",
        "Choice: {count} turns cost about {loss:.1f} points in all.",
        player["turns"],
        loss=player["loss"],
    )
    if player["loss"] < _LEAST_SHOWN:
        choice = Message("Choice: no points lost.")
    flawless = None if player["costliest"] else Message("No turn stands out.")
    luck = Message("Luck: the draws gave about {luck} points.", luck=signed(player["luck"]))
    if abs(player["luck"]) < _LEAST_SHOWN:
        luck = Message("Luck: the draws were about even.")
    return [
        Sentences(choice, flawless) if player["turns"] else Message("Choice: no turn played yet."),
        luck,
        *_biggest_draw(player["name"], review, game),
    ]


def _biggest_draw(name: str, review: Data, game: Game) -> list[Words]:
    drawn = [turn for turn in review["turns"] if turn["draw"]]
    turn = max(drawn, key=lambda turn: abs(turn["draw"]["luck"][name]), default=None)
    if turn is None or abs(turn["draw"]["luck"][name]) < _LEAST_SHOWN:
        return []
    tile = next(tile for tile in game.edition.tiles if tile.id == turn["draw"]["tile"])
    biggest = Message(
        "The draw that mattered most: the {tile} after turn {turn}, {luck}.",
        tile=tile_name(tile),
        turn=turn["turn"],
        luck=signed(turn["draw"]["luck"][name]),
    )
    return [biggest]


def cost_of(turn: Data) -> Words:
    cost = Message(
        "Turn {turn}, in round {round}, cost about {loss:.1f} points.",
        turn=turn["turn"],
        round=turn["round"],
        loss=turn["loss"],
    )
    return Sentences(cost, Message("The bot {level} played it.", level=turn["bot"]) if turn["bot"] else None)


def has_cost(turn: Data) -> bool:
    return bool(turn["loss"] >= _LEAST_SHOWN)


def both_moves(turn: Data) -> list[tuple[Words, list[str]]]:
    return [
        (Term("review", "Played: {move}", move=turn["move"]), turn["move_reasons"]),
        (Term("review", "Better: {move}", move=turn["best"]), turn["best_reasons"]),
    ]


def _comparison(turn: Data, file: Path) -> Words:
    moves = [Lines(heading, _bullets(reasons)) for heading, reasons in both_moves(turn)]
    look = Remedy("Look at it: {command}", command=Command("show", file, "--at", turn["turn"] - 1))
    return Lines(*moves, look, indent=2)
