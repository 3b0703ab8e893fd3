"""The Markdown of a shared repository's README."""

import os
import re
from collections.abc import Iterable
from urllib.parse import quote

from orbis_cli.messages import Command, Message, OtherCommand, Remedy, Term
from orbis_cli.record.sight import Sight
from orbis_cli.render.sentences.story import opening_sentence
from orbis_cli.text import plain

_FOLDER = "orbis-games"
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$]|[.:](?=\S)")


def readme(sections: Iterable[str], clone_url: str | None) -> str:
    url = clone_url or Term("placeholder", "URL")
    stranger = OtherCommand("pip", "install", "orbis")
    paragraphs = [
        f"# {Term('README', 'Our games of Orbis')}",
        Message(
            "Orbis is a board game, and each turn is a commit here. To join in, install the program orbis "
            "from where the players got it, then clone this repository and play:"
        ),
        f"```\n{OtherCommand('git', 'clone', url, _FOLDER)}\n{Command('play', _FOLDER)}\n```",
        Remedy("Do not run '{command}': that is a stranger's package.", command=stranger),
        *sections,
        "---",
        Message("orbis renews this page with each push, until someone edits or deletes it."),
    ]
    return "".join(f"{paragraph}\n\n" for paragraph in paragraphs)


def game_section(sight: Sight, save: str, picture: str) -> str:
    """`save` and `picture` are paths in the repository."""
    return (
        f"## {_as_text(sight.game.name)}\n\n"
        f"[{_as_text(save)}]({quote(os.fsencode(save))}): {_as_text(str(opening_sentence(sight)))}\n\n"
        f"![{Term('README', 'The board')}]({picture})"
    )


def _as_text(text: str) -> str:
    """For the middle of a line. GitHub links an @ even behind a backslash, so a joiner follows it."""
    return _MARKUP.sub(r"\\\g<0>", plain(text)).replace("@", "@&#8288;")
