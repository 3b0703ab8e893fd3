"""Keeping our own mail from being read as a guest's order when it comes back in a quote."""

import re

from orbis_cli.korean.replies import ORDERS
from orbis_cli.messages import Message
from orbis_cli.record.turn_code import defused
from orbis_cli.render.frame import Text
from orbis_cli.text import folded, plain

CLOSING = "[/Orbis]"
_BRACKET = re.compile(r"[\[\uff3b\ufe47]")
_ORDER = re.compile(
    r"\W*(?:[1-3]\W+[1-3](?!\d)|(?:take|god|undo|resign|agree|join|yes|board|moves?|hint|rules|help|note|stop|start)\b)"
    r"|\W*(?:say\b|away\b|language|english|korean|한국어|영어|가져가기|메모)"
    rf"|\W*(?:신|신타일|말|{'|'.join(ORDERS.values())})\b"
)


def opening(game_name: str) -> str:
    return f"[Orbis] {harmless(Message('The game {name}', name=game_name))}"


def harmless(words: Text) -> str:
    """One line, in which nothing can pass for one of the marks or for a turn code."""
    line = defused(plain(str(words)))

    def disarmed(bracket: re.Match[str]) -> str:
        letters = re.sub(r"[\W_]", "", folded(line[bracket.end() :]))
        return "(" if letters.startswith("orbis") else bracket[0]

    return _BRACKET.sub(disarmed, line)


def starts_like_an_order(text: str) -> bool:
    return _ORDER.match(folded(text)) is not None
