"""The replay page: one file that loads nothing, and holds moves that were worked out beforehand."""

import base64
import json
import re
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from string import Template

from orbis_cli.analysis.review import Review
from orbis_cli.messages import Message, Term
from orbis_cli.record.sight import Sight
from orbis_cli.render.page.guide import explanations, how_to_play
from orbis_cli.render.page.markup import safe, svg, tag
from orbis_cli.render.page.moves import moves_data
from orbis_cli.render.page.review import review_frame, review_section
from orbis_cli.render.page.scores import chart_x, final_standings, score_chart
from orbis_cli.render.page.story import captions, events_by_step, whole_story
from orbis_cli.render.picture.board import table_blocks
from orbis_cli.render.picture.shapes import Block
from orbis_cli.render.sentences.notices import notices
from orbis_cli.render.sentences.sayings import saying_told
from orbis_cli.resources import read_resource
from orbis_cli.rules.move import Move

_SCRIPTS = ("page-base.js", "page-cubes.js", "page-play.js", "page-turns.js", "page-keys.js")
_HTML_WORDS = {
    "language": Term("the code of this language", "en"),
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


def page(steps: Sequence[Sight], moves: Sequence[Move], file: Path, review: Review | None = None) -> str:
    """`steps` is the game after each turn, and `moves` those that can be played on the last of them."""
    sight, events = steps[-1], events_by_step(steps)
    game = sight.game
    # Most of the table stays the same from turn to turn, and is stored once.
    drawings: dict[str, int] = {}
    abouts: dict[tuple[str, str], int] = {}
    frames = [
        {
            **captions(step, events[index]),
            "place": str(Term("page", "after turn {turn}", turn=step.position.turn)),
            "drawings": [drawings.setdefault(part, len(drawings)) for part in _table_in_parts(step, sight)],
            "abouts": [abouts.setdefault(about, len(abouts)) for about in explanations(step).items()],
            "x": chart_x(index, len(steps)),
            "turn": step.position.turn,
            "review": review_frame(review, step.position.turn) if review else None,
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
    return Template(read_resource("data/page.html")).substitute(
        {name: safe(words) for name, words in _HTML_WORDS.items()},
        title=safe(game.name),
        stamp=safe(Message("After turn {turn}, hash {hash}.", turn=game.position.turn, hash=game.short_hash)),
        policy=policy,
        style=style,
        script=script,
        data=json.dumps(data).replace("<", "\\u003c"),
        last=len(steps) - 1,
        guide=how_to_play(),
        standings=final_standings(sight),
        chart=score_chart(steps),
        log=whole_story(events),
        review=review_section(review) if review else "",
        notices="".join(tag("p", notice) for notice in [*notices(sight), *map(saying_told, game.sayings)]),
    )


def _table_in_parts(step: Sight, latest: Sight) -> list[str]:
    """Markup, cut before each group so that a tile which has not changed gives the same part again."""
    table = "".join(svg(block.svg, block.height) for block in _mover_first(step, latest))
    return re.split(r"(?=<g |<svg )", table)


def _mover_first(step: Sight, latest: Sight) -> list[Block]:
    """The order is that of the latest step throughout, so that no pyramid changes places."""
    market, gods, *players = table_blocks(step)
    seat = latest.position.seat
    return [market, players[seat], gods, *players[seat + 1 :], *players[:seat]]


def _allowed(source: str) -> str:
    return f"'sha256-{base64.b64encode(sha256(source.encode()).digest()).decode()}'"
