"""What the page can show of one game: the board at any turn, and the dialogs beside it."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from orbis_cli.analysis.review import Review, ReviewedTurn
from orbis_cli.compose.outcome import Statements
from orbis_cli.messages import Message, Sentences, Term, Words
from orbis_cli.messages.sentences import drawing_cubes
from orbis_cli.record.game import Event
from orbis_cli.record.sight import Sight, step_of
from orbis_cli.render.page.blocks import Data, Request, button, chart, fold, sheet, table, text
from orbis_cli.render.page.guide import CELL_PLACES
from orbis_cli.render.page.table import table_of
from orbis_cli.render.reasons import ESTIMATES, faults
from orbis_cli.render.sentences import story
from orbis_cli.render.sentences.entries import note_of, sides_told, told
from orbis_cli.render.sentences.notices import bots_help, notices
from orbis_cli.render.sentences.pieces import point_count, resigned, tile_name
from orbis_cli.render.sentences.sayings import saying_told
from orbis_cli.render.text.review import NO_TURNS, account_of, cost_of, praise_of, turn_reasons
from orbis_cli.render.text.review_story import story_told
from orbis_cli.render.text.score_sheet import score_lines, tie_told
from orbis_cli.rules.move import Move
from orbis_cli.rules.names import god_name
from orbis_cli.rules.pieces import ROUNDS
from orbis_cli.rules.position import Position
from orbis_cli.rules.scoring import scores
from orbis_cli.rules.terms import chosen_god, chosen_tile

TOOLS = {
    "hint": Term("tool, 7 columns", "Hint"),
    "review": Term("tool, 7 columns", "Review"),
    "undo": Term("tool, 7 columns", "Undo"),
    "story": Term("tool, 7 columns", "Talk"),
    "score": Term("tool, 7 columns", "Score"),
    "rules": Term("tool, 7 columns", "Rules"),
}
_SLOTS_NAMED = Message("The rows are A to D from the bottom, and slots are counted from the left.")


def as_json(answer: object) -> str:
    with drawing_cubes():
        return json.dumps(answer, default=str, separators=(",", ":"))


class Screens(NamedTuple):
    """`place` is the part of each request that names the game, and `seat` the reader's."""

    sight: Sight
    place: Request
    seat: int = 0

    def asking(self, act: str, **more: object) -> Data:
        return {**self.place, "act": act, **more}

    def tool(self, act: str, is_on: bool = True) -> Data:
        return {"icon": act, "label": TOOLS[act], "request": self.asking(act) if is_on else None}

    def story_tool(self) -> Data:
        """For a page on which nothing can be said."""
        return {**self.tool("story"), "label": Term("tool, 7 columns", "Story")}

    def board(self, step: Sight, news: Iterable[Data], can_choose: bool = False) -> Data:
        turn = story.turn_at_hand(step) if step.current else step.position.turn
        round_number = max(0, turn - 1) // len(step.game.seats) + 1
        return {
            "name": self.sight.game.name,
            "title": Term("page", "Game over") if step.over else story.state(step),
            "subtitle": Term("page", "Round {round} of {rounds}", round=round_number, rounds=ROUNDS),
            "table": table_of(step, can_choose),
            "focus": self.seat,
            "news": list(news),
            "self": self.asking("look"),
        }

    def step(self, turns: int) -> Data:
        """After so many turns, with the last of them in view."""
        turns = min(turns, len(self.sight.turns))
        step = step_of(self.sight, turns)
        start = len(step_of(self.sight, turns - 1).events) if turns else 0
        news = [*deeds(step.events[start:])] or [text(Message("The game begins."))]
        return {
            **self.board(step._replace(current=False), [*self.result(step), *news]),
            "title": Term("page", "After turn {turn}", turn=step.position.turn),
            "focus": step.turns[-1].before.seat if turns else self.seat,
            "self": self.asking("step", at=turns),
            "steps": {"at": turns, "last": len(self.sight.turns), "request": self.asking("step")},
        }

    def compared(self, review: Review, turns: int) -> Data:
        """Before a reviewed turn, with the played and the better move marked."""
        turns = min(turns, len(review.turns) - 1)
        step, turn = step_of(self.sight, turns), review.turns[turns]
        return {
            **self.board(step, _verdict(turn, review)),
            "title": Term("page", "Before turn {turn}", turn=turn.number),
            "table": table_of(
                step,
                marked={
                    "played": turn.move,
                    **({"better": turn.verdict.best} if turn.verdict.is_mistake else {}),
                },
            ),
            "focus": turn.before.seat,
            "self": self.asking("compare", at=turns),
            "steps": {"at": turns, "last": len(review.turns) - 1, "request": self.asking("compare")},
        }

    def result(self, step: Sight) -> Iterator[Data]:
        if step.over:
            yield text(story.opening_sentence(step), "heading")
            yield from map(text, filter(None, [tie_told(step), *bots_help(step)]))
            yield _totals(step)

    def recent(self) -> Iterator[Data]:
        return deeds(story.recent_events(self.sight))

    def story(self, below: Sequence[Data] = ()) -> Data:
        """The newest first, with what was said in its place."""
        sight, game = self.sight, self.sight.game
        turns = {id(turn): number for number, turn in enumerate(sight.turns, 1)}
        blocks: list[Data] = []
        for number in range(len(sight.events), -1, -1):
            said = [each for each in game.sayings if min(each.after, len(sight.events)) == number]
            blocks += [text(saying_told(game, saying), "note") for saying in reversed(said)]
            for event in sight.events[number - 1 : number] if number else ():
                at = turns.get(id(event.turn))
                blocks += [button(_deed(event), self.asking("step", at=at), "row")] if at else []
                blocks += deeds([event], with_deed=not at)
        stamp = Message("After turn {turn}, hash {hash}.", turn=game.position.turn, hash=game.short_hash)
        small = [text(line, "small") for line in (*notices(sight), stamp)]
        return sheet(Term("heading", "The story so far"), [*below, *blocks, *small])

    def score(self, turns: int | None = None) -> Data:
        step = self.sight if turns is None else step_of(self.sight, turns)
        so_far = Message("If the game ended now, after turn {turn}:", turn=step.position.turn)
        blocks = [*self.result(step)] or [text(so_far), _totals(step)]
        for seat, score in sorted(enumerate(scores(step.position)), key=lambda each: -each[1].total):
            player = step.game.seats[seat]
            name = resigned(player.name) if player.resigned else player.name
            label = Term("standing", "{name}: {points}", name=name, points=point_count(score.total))
            rows = ((item, str(points), why) for item, points, why in score_lines(step, seat, score))
            blocks.append(fold(label, [table(rows), text(_SLOTS_NAMED, "small")]))
        played = step.turns
        positions = [*(turn.before for turn in played), step.position]
        totals = [[score.total for score in scores(position)] for position in positions]
        names = [seat.name for seat in step.game.seats]
        graph = (
            [chart(Message("Each player's score, turn by turn"), names, totals, positions[0].turn)]
            if played
            else []
        )
        return sheet(Term("heading", "Scores"), [*blocks, *graph])

    def review(self, review: Review) -> Data:
        title = Term("heading", "Review")
        if not review.turns:
            return sheet(title, [text(NO_TURNS)])
        first = review.turns[0].before.turn
        timeline = [review.turns[0].verdict.at_best, *(turn.verdict.at_played for turn in review.turns)]
        chances = [[round(100 * chance, 1) for chance in each.chances] for each in timeline]
        blocks = [
            text(Sentences(*story_told(review))),
            chart(Term("heading", "Chance to win"), review.names, chances, first, "%"),
        ]
        for player in review.players:
            blocks += [text(player.name, "heading"), *map(text, account_of(player, review))]
            labels: list[tuple[ReviewedTurn, Words]] = [
                (turn, Sentences(*cost_of(turn))) for turn in player.costliest
            ]
            labels += [(turn, praise_of(turn)) for turn in filter(None, [player.best_find])]
            for turn, label in labels:
                blocks.append(button(label, self.asking("compare", at=review.turns.index(turn)), "row"))
        blocks.append(
            chart(Term("heading", "Expected lead"), review.names, [each.leads for each in timeline], first)
        )
        every = button(Term("button", "Go through every turn"), self.asking("compare", at=0))
        return sheet(title, [*blocks, every, text(ESTIMATES, "small")])


def _totals(step: Sight) -> Data:
    parts = [
        *(
            Term("score heading", "Tiles"),
            Term("score heading", "Temples"),
            Term("score heading", "Wasteland"),
        ),
        *(Term("score heading", "God"), Term("score heading", "Total")),
    ]
    rows = zip(parts, *(map(str, score) for score in scores(step.position)), strict=True)
    return table([["", *(seat.name for seat in step.game.seats)], *rows], "totals")


def rules() -> Data:
    from orbis_cli.render.text.rule_book import all_passages

    folds = [
        fold(
            heading,
            (text(each.marker + each.text, "drawing" if each.is_drawing else "plain") for each in passages),
            is_open=not number,
        )
        for number, (heading, passages) in enumerate(all_passages())
    ]
    return sheet(TOOLS["rules"], folds)


def move_told(position: Position, move: Move) -> Words:
    if move.cell is None:
        return Term("move", "the god {god}", god=god_name(chosen_god(position, move)))
    facts = {"tile": tile_name(chosen_tile(position, move.cell)), "cell": CELL_PLACES[move.cell]}
    if move.waste:
        return Term("move", "the {tile} ({cell}), flipped", **facts)
    return Term("move", "the {tile} ({cell})", **facts)


def _verdict(turn: ReviewedTurn, review: Review) -> Iterator[Data]:
    played = Term("review", "Played: {move}", move=move_told(turn.before, turn.move))
    yield {**text(played, "heading"), "mark": "played"}
    verdict = turn.verdict
    if verdict.is_mistake:
        for_best, for_move = turn_reasons(turn, review.names)
        better = Term("review", "Better: {move}", move=move_told(turn.before, verdict.best))
        yield {**text(Statements(*for_move)), "mark": "played"}
        yield {**text(better, "heading"), "mark": "better"}
        yield {**text(Statements(*for_best)), "mark": "better"}
        yield text(Sentences(*cost_of(turn)))
    elif verdict.why:
        yield text(praise_of(turn))
        yield text(
            Term("review", "Obvious: {move}", move=move_told(turn.before, verdict.why.worse)), "heading"
        )
        yield text(Statements(*faults(verdict.why, review.names)))
    else:
        yield text(Message("The master bot finds nothing clearly better."))


def deeds(events: Sequence[Event], with_deed: bool = True) -> Iterator[Data]:
    for event in events:
        yield from (text(side, "warning") for side in sides_told(event))
        yield from [text(_deed(event))] if with_deed else []
        if note := note_of(event):
            yield text(Message("From {name}: {note}", name=event.entry.player, note=note), "note")


def _deed(event: Event) -> Words:
    """Without the notation, unless someone else had a hand in it."""
    turn = event.turn
    if not turn or turn.entry.by or turn.entry.via or (turn.entry.bot and not turn.automatic):
        return told(event)
    facts = {"turn": turn.entry.turn, "player": turn.entry.player}
    if turn.move.cell is None:
        return Message(
            "{turn}. {player} took the god {god}.", god=god_name(chosen_god(turn.before, turn.move)), **facts
        )
    tile = tile_name(chosen_tile(turn.before, turn.move.cell))
    if turn.move.waste:
        return Message("{turn}. {player} flipped a {tile} to wasteland.", tile=tile, **facts)
    cancelled = Message("Without its effect, it scores 0.") if turn.move.skip else None
    return Sentences(Message("{turn}. {player} built a {tile}.", tile=tile, **facts), cancelled)
