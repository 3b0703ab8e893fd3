"""The words at the prompt that only show something."""

from collections.abc import Callable

from orbis_cli.analysis.hint import hint
from orbis_cli.cli.output import console
from orbis_cli.cli.playing.prompt import as_taught
from orbis_cli.cli.telling import print_board
from orbis_cli.messages import Lines, Term
from orbis_cli.render.frame import padded
from orbis_cli.render.text.board import COLOUR_KEY, MARK_KEY
from orbis_cli.render.text.hint import hint_listing
from orbis_cli.render.text.log import log_listing
from orbis_cli.render.text.market import MARKET_KEY
from orbis_cli.render.text.moves import moves_listing
from orbis_cli.render.text.rule_book import rules_listing
from orbis_cli.render.text.score_sheet import score_sheet
from orbis_cli.report import Report

_HELP = (
    ("take 2,1", Term("prompt help", "take that tile; what is left to choose is asked")),
    ("god {id}", Term("prompt help", "take a god")),
    ("moves", Term("prompt help", "list what can be played")),
    ("hint", Term("prompt help", "suggest a move, with reasons")),
    ("undo", Term("prompt help", "take your last turn back")),
    ("say {text}", Term("prompt help", "say something to the table")),
    ("board", Term("prompt help", "the whole board, with every pyramid")),
    ("score", Term("prompt help", "the score, line by line")),
    ("log", Term("prompt help", "all that was played and said")),
    ("rules {topic}", Term("prompt help", "the rules, or one topic of them")),
    ("skip", Term("prompt help", "leave this game for later")),
    ("quit", Term("prompt help", "stop; every turn played is saved")),
)


def _help(report: Report, rest: str) -> None:
    blanks = {
        "id": Term("placeholder", "ID"),
        "text": Term("placeholder", "TEXT"),
        "topic": Term("placeholder", "TOPIC"),
    }
    rows = []
    for typed, meaning in _HELP:
        word, _, rest = typed.partition(" ")
        form = f"{as_taught(word)} {rest.format_map(blanks)}"
        rows.append(f"{padded(form, 13)} {meaning}")
    console.say(Lines(*rows, indent=2))
    console.say(COLOUR_KEY, *MARKET_KEY, MARK_KEY)


LOOKS: dict[str, Callable[[Report, str], None]] = {
    "help": _help,
    "hint": lambda report, _: console.say(hint_listing(hint(report.sight))),
    "rules": lambda _, topic: console.say(rules_listing(topic or None)),
    "moves": lambda report, _: console.say(moves_listing(report.sight, report.moves, report.path)),
    "board": lambda report, _: print_board(report),
    "score": lambda report, _: console.say(score_sheet(report.sight)),
    "log": lambda report, _: console.say(log_listing(report.game)),
}
