"""The replay page: one file that loads nothing, and holds moves that were worked out beforehand."""

import base64
import re
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from orbis_cli.analysis.review import Review
from orbis_cli.messages import Message, Term
from orbis_cli.messages.sentences import Words
from orbis_cli.record.game import Event
from orbis_cli.record.sight import Sight
from orbis_cli.render.page.charts import after_turn, lead_chart, score_chart
from orbis_cli.render.page.guide import HOW_TO_PLAY, explanations
from orbis_cli.render.page.moves import moves_data
from orbis_cli.render.picture.board import table_blocks
from orbis_cli.render.picture.shapes import FONT, WIDTH, Block, text
from orbis_cli.render.sentences import story
from orbis_cli.render.sentences.entries import note_of, sides_told, told
from orbis_cli.render.sentences.next_steps import nothing_to_build
from orbis_cli.render.sentences.notices import bots_help, notices
from orbis_cli.render.sentences.pieces import cube_count, point_count, resigned
from orbis_cli.render.sentences.sayings import saying_told
from orbis_cli.render.templates import rendered
from orbis_cli.render.text import advice
from orbis_cli.render.text.score_sheet import ScoreLine, score_data, tie_told
from orbis_cli.resources import read_resource
from orbis_cli.rules.move import Move
from orbis_cli.rules.scoring import scores

_SCRIPTS = ("page-base.js", "page-cubes.js", "page-play.js", "page-turns.js", "page-keys.js")
_HTML_WORDS = {
    "guide": Term("heading", "How to play"),
    "standings": Term("heading", "Final standings"),
    "begins": Message("The game begins."),
    "expected_lead": Term("heading", "Expected lead"),
    "ring": Message("A ring marks a costly turn."),
    "leads_table": Message("The expected lead as a table"),
    "turns_label": Term("page", "Turns"),
    "first_label": Term("page", "First turn"),
    "back_label": Term("page", "Previous turn"),
    "turn_label": Term("page", "Turn"),
    "next_label": Term("page", "Next turn"),
    "latest_label": Term("page", "Latest turn"),
    "story_label": Term("page", "This turn"),
    "no_script": Message("This page needs JavaScript to show the board."),
    "scores": Term("heading", "Scores"),
    "log_heading": Term("heading", "The story so far"),
    "play_label": Term("page", "Choose your move"),
    "cancel": Term("button", "Cancel"),
    "run": Message("To play it, paste this into a terminal, in the folder where the page was made:"),
}
# The script fills in whatever is left in braces.
_SCRIPT_WORDS = {
    "copy": Term("button", "Copy"),
    "copied": Term("button", "Copied"),
    "selected": Term("button", "Selected"),
    "look": Message("Pick any tile, god or token to see what it does."),
    "usual": Message("These cubes were chosen for you. Change any that you like."),
    "trade": Term("choice of cubes", "Trade"),
    "leaves": Term("outcome", "leaves you {cubes}", cubes="{cubes}"),
    "leavesNone": Term("outcome", "leaves you no cubes"),
    "outcome": Term("points and cubes left", "{points}; {cubes}", points="{points}", cubes="{cubes}"),
    "answer": Term("answer and outcome", "{answer}: {outcome}", answer="{answer}", outcome="{outcome}"),
}


class _Entry(NamedTuple):
    step: int
    sides: Sequence[Words]
    told: Words
    note: str | None
    is_undone: bool


def page(steps: Sequence[Sight], moves: Sequence[Move], file: Path, review: Review | None = None) -> str:
    """`steps` is the game after each turn, and `moves` those that can be played on the last of them."""
    sight, events = steps[-1], _events_by_step(steps)
    game, chart = sight.game, score_chart(steps)
    leads = lead_chart(review) if review and review.turns else None
    verdicts = {turn.number: str(advice.verdict_on(turn)) for turn in review.turns} if review else {}
    # Most of the table stays the same from turn to turn, and is stored once.
    drawings: dict[str, int] = {}
    abouts: dict[tuple[str, str], int] = {}
    frames = [
        {
            **_captions(step, events[index]),
            "place": str(after_turn(step.position.turn)),
            "drawings": [drawings.setdefault(part, len(drawings)) for part in _table_in_parts(step, sight)],
            "abouts": [abouts.setdefault(about, len(abouts)) for about in explanations(step).items()],
            "x": chart.x_of(index),
            "turn": step.position.turn,
            "review": leads
            and {"verdict": verdicts.get(step.position.turn, ""), "x": leads.x_of(step.position.turn)},
        }
        for index, step in enumerate(steps)
    ]
    data = {
        "frames": frames,
        "drawings": list(drawings),
        "abouts": list(abouts),
        "moves": moves_data(sight, moves, file),
        "seat": sight.position.seat,
        "words": {name: str(words) for name, words in _SCRIPT_WORDS.items()},
    }
    script = "".join(read_resource(f"data/{name}") for name in _SCRIPTS)
    style = read_resource("data/page.css")
    policy = f"default-src 'none'; img-src data:; style-src {_allowed(style)}; script-src {_allowed(script)}"
    return rendered(
        "page.html",
        game=game,
        names=[seat.name for seat in game.seats],
        words=_HTML_WORDS,
        stamp=Message("After turn {turn}, hash {hash}.", turn=game.position.turn, hash=game.short_hash),
        policy=policy,
        style=style,
        script=script,
        data=data,
        last=len(steps) - 1,
        how_to_play=HOW_TO_PLAY,
        standings=_final_standings(sight),
        remarks=list(filter(None, [tie_told(sight), *bots_help(sight)])),
        entries=_entries(events),
        notices=[*notices(sight), *(saying_told(game, saying) for saying in game.sayings)],
        scores=chart,
        width=WIDTH,
        font=FONT,
        text=text,
        review=review,
        leads=leads,
        advice=advice,
        show_before=lambda turn: Term("button", "Show the board before turn {turn}", turn=turn),
    )


def _events_by_step(steps: Sequence[Sight]) -> list[Sequence[Event]]:
    starts = [0, *(len(step.events) for step in steps)]
    return [step.events[start:] for step, start in zip(steps, starts, strict=False)]


def _captions(step: Sight, events: Sequence[Event]) -> dict[str, str]:
    lines = [str(line) for event in events for line in (*sides_told(event), told(event))]
    remarks = (tie_told(step), _why_face_down(step), nothing_to_build(step))
    return {
        "headline": str(story.headline(step)),
        "move": "\n".join(lines) or str(Message("The game begins.")),
        "note": "\n".join(filter(None, map(note_of, events))),
        "remark": "\n".join(str(remark) for remark in remarks if remark),
    }


def _why_face_down(step: Sight) -> Words | None:
    if not step.game.draws.face_down or step.over or None not in step.position.market:
        return None
    if step.game.unjoined:
        return Message("This game is sealed: the market stays face down until everyone has joined.")
    return Message(
        "This game is sealed: a new tile lies face down for everyone but {name}, until {name} has moved.",
        name=story.signer_name(step),
    )


def _entries(events: Sequence[Sequence[Event]]) -> list[_Entry]:
    undone = {id(turn) for group in events for event in group for turn in event.undone}
    return [
        _Entry(step, sides_told(event), told(event), note_of(event), id(event.turn) in undone)
        for step, group in enumerate(events)
        for event in group
    ]


def _final_standings(sight: Sight) -> list[tuple[Words, list[ScoreLine]]]:
    if not sight.over or sight.game.called_off:
        return []
    sheets, seats = score_data(sight)["players"], sight.game.seats

    def merit(seat: int) -> tuple[bool, int, int]:
        return not seats[seat].resigned, totals[seat], len(sheets[seat]["cubes"])

    totals = [score.total for score in scores(sight.position)]
    players: list[tuple[Words, list[ScoreLine]]] = []
    for seat in sorted(range(len(seats)), key=merit, reverse=True):
        summary = Term(
            "final standing",
            "{place}. {name}: {points}, {cubes}",
            place=1 + sum(merit(other) > merit(seat) for other in range(len(seats))),
            name=resigned(seats[seat].name) if seats[seat].resigned else seats[seat].name,
            points=point_count(totals[seat]),
            cubes=cube_count(len(sheets[seat]["cubes"])),
        )
        players.append((summary, sheets[seat]["lines"]))
    return players


def _table_in_parts(step: Sight, latest: Sight) -> list[str]:
    """Markup, cut before each group so that a tile which has not changed gives the same part again."""
    table = "".join(
        f'<svg viewBox="0 0 {WIDTH} {block.height:g}" font-family="{FONT}">{block.svg}</svg>'
        for block in _mover_first(step, latest)
    )
    return re.split(r"(?=<g |<svg )", table)


def _mover_first(step: Sight, latest: Sight) -> list[Block]:
    """The order is that of the latest step throughout, so that no pyramid changes places."""
    market, gods, *players = table_blocks(step)
    seat = latest.position.seat
    return [market, players[seat], gods, *players[seat + 1 :], *players[:seat]]


def _allowed(source: str) -> str:
    return f"'sha256-{base64.b64encode(sha256(source.encode()).digest()).decode()}'"
