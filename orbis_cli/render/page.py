"""The replay page: one file that loads nothing, and holds moves that were worked out beforehand."""

import base64
import json
from collections.abc import Sequence
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template

from orbis_cli.messages import Message, Term
from orbis_cli.notation.write import write_move
from orbis_cli.record.sight import Sight
from orbis_cli.render import story
from orbis_cli.render.advice import Data
from orbis_cli.render.entries import note_of, told
from orbis_cli.render.next_steps import move_command
from orbis_cli.render.notices import notices
from orbis_cli.render.page_review import review_frame, review_section
from orbis_cli.render.picture import FONT, KEY, WIDTH, Block, table_blocks
from orbis_cli.render.sayings import saying_told
from orbis_cli.render.shapes import text
from orbis_cli.resources import read_resource
from orbis_cli.rules.market import CELL_NAMES
from orbis_cli.rules.move import Move
from orbis_cli.rules.scoring import scores
from orbis_cli.text import excerpt

_CHART_LEFT, _CHART_RIGHT, _CHART_TOP, _CHART_BOTTOM = 30, WIDTH - 10, 10, 130
_DASHES = ("", "8 4", "2 4", "10 4 2 4")
_HTML_WORDS = {
    "language": Term("the code of this language", "en"),
    "turns_label": Term("page", "Turns"),
    "first_label": Term("page", "First turn"),
    "back_label": Term("page", "Previous turn"),
    "turn_label": Term("page", "Turn"),
    "next_label": Term("page", "Next turn"),
    "latest_label": Term("page", "Latest turn"),
    "no_script": Message("This page needs JavaScript to show the board."),
    "scores": Term("heading", "Scores"),
    "key": KEY,
    "keyboard": Message("The arrow keys, Home and End step through the turns."),
    "play_label": Term("page", "Choose your move"),
}
_SCRIPT_WORDS = {
    "copy": Term("button", "Copy"),
    "copied": Term("button", "Copied"),
    "selected": Term("button", "Selected"),
    "pick": Message("To make a move, pick a market tile or a god."),
    "play": Message("To play this move, run:"),
    "flip": Message("This flips the tile to wasteland. To play it, run:"),
}


def page(steps: Sequence[Sight], moves: Sequence[Move], file: Path, review: Data | None = None) -> str:
    """`steps` is the game after each turn, and `moves` those that can be played on the last of them."""
    sight = steps[-1]
    blocks: dict[Block, int] = {}  # most of the table stays the same from turn to turn, and is stored once
    frames = [
        {
            **_captions(step),
            "blocks": [blocks.setdefault(block, len(blocks)) for block in table_blocks(step)],
            "x": _chart_x(turn, len(steps)),
            "turn": step.position.turn,
            "review": review_frame(review, step.position.turn) if review else None,
        }
        for turn, step in enumerate(steps)
    ]
    data = json.dumps(
        {
            "frames": frames,
            "moves": [_choice(sight, move, file) for move in moves],
            "seat": sight.position.seat,
            "words": {name: str(words) for name, words in _SCRIPT_WORDS.items()},
            "questions": {
                cell: str(Message("Where does {cell} go? Pick a slot.", cell=cell)) for cell in CELL_NAMES
            },
        }
    )
    script, style = read_resource("data/page.js"), read_resource("data/page.css")
    policy = f"default-src 'none'; img-src data:; style-src {_allowed(style)}; script-src {_allowed(script)}"
    return Template(read_resource("data/page.html")).substitute(
        {name: escape(str(words)) for name, words in _HTML_WORDS.items()},
        title=escape(sight.game.name),
        policy=policy,
        style=style,
        script=script,
        data=data.replace("<", "\\u003c"),
        last=len(steps) - 1,
        chart=_chart(steps),
        review=review_section(review, sight.game) if review else "",
        notices="".join(
            f"<p>{escape(str(notice))}</p>"
            for notice in [*notices(sight), *map(saying_told, sight.game.sayings)]
        ),
        blocks="\n".join(f"<template>{_svg(block.svg, block.height)}</template>" for block in blocks),
    )


def _captions(step: Sight) -> dict[str, str | None]:
    """A step tells of the turn that led to it, or of an undo since then that has a note."""
    last_turn = step.turns[-1] if step.turns else None
    telling = [event for event in step.events if (event.turn is last_turn if event.turn else note_of(event))]
    return {
        "headline": str(story.headline(step)),
        "place": str(Term("page", "after turn {turn}", turn=step.position.turn)),
        "move": str(told(telling[-1]) if telling else Message("The game begins.")),
        "note": note_of(telling[-1]) if telling else None,
    }


def _choice(sight: Sight, move: Move, file: Path) -> dict[str, object]:
    flip = Term("button", "Flip at {slot}", slot=move.slot)
    build = Term("button", "Build at {slot}", slot=move.slot)
    return {
        "cell": None if move.cell is None else CELL_NAMES[move.cell],
        "god": move.god,
        "slot": move.slot,
        "waste": move.waste,
        "label": str(flip if move.waste else build) if move.slot else None,
        "command": str(move_command(sight, file, write_move(move), own=True)),
    }


def _allowed(source: str) -> str:
    return f"'sha256-{base64.b64encode(sha256(source.encode()).digest()).decode()}'"


def _svg(content: str, height: float, more: str = "") -> str:
    return f'<svg viewBox="0 0 {WIDTH} {height:g}" font-family="{FONT}"{more}>{content}</svg>'


def _chart_x(turn: int, steps: int) -> float:
    return round(_CHART_LEFT + (_CHART_RIGHT - _CHART_LEFT) * turn / max(1, steps - 1), 1)


def _chart(steps: Sequence[Sight]) -> str:
    totals = [[score.total for score in scores(step.position)] for step in steps]
    low, high = min(0, *map(min, totals)), max(5, *map(max, totals))

    def y_of(points: int) -> float:
        return round(_CHART_BOTTOM - (_CHART_BOTTOM - _CHART_TOP) * (points - low) / (high - low), 1)

    parts = [f'<line id="cursor" y1="{_CHART_TOP - 5}" y2="{_CHART_BOTTOM + 5}"/>']
    for points in (0, high // 2, high):
        parts.append(f'<path class="grid" d="M{_CHART_LEFT} {y_of(points)}H{_CHART_RIGHT}"/>')
        parts.append(text(_CHART_LEFT - 5, y_of(points) + 4, str(points), 12, "faint", anchor="end"))
    for index, seat in enumerate(steps[-1].game.seats):
        look = f'class="series seat{index}" stroke-dasharray="{_DASHES[index] or "none"}"'
        line = " ".join(f"{_chart_x(turn, len(steps))},{y_of(row[index])}" for turn, row in enumerate(totals))
        x, y = _CHART_LEFT + index % 2 * 195, _CHART_BOTTOM + 22 + index // 2 * 20
        parts += [f'<polyline {look} points="{line}"/>', f'<path {look} d="M{x} {y - 4}h32"/>']
        parts.append(text(x + 38, y, excerpt(seat.name, 18)))
    label = escape(str(Message("Each player's score, turn by turn")))
    return _svg("".join(parts), _CHART_BOTTOM + 50, f' role="img" aria-label="{label}"')
