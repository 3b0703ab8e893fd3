"""A language with no ASCII letter in it, so that any English which escapes the catalogue stands out."""

import re
import string
from functools import cache
from io import BytesIO

import pytest
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo

from orbis_cli.cli.command_list import COMMANDS
from orbis_cli.messages import language
from tools.catalogue import extracted

PSEUDO = "qps"
_LETTERS = str.maketrans(string.ascii_letters, "áƀçđéƒğĥíĵķłɱñóƥɋřšţúʋŵẋýžÁƁÇĐÉƑĞĤÍĴĶŁṀÑÓƤɊŘŠŢÚṼŴẊÝŽ")
_PLACEHOLDER = re.compile(r"(\{\w+(?:[:!][^{}]*)?\})")
SUBCOMMANDS = ["seat export", "seat import", "edition show", "edition export", "edition check"]
_MOVE_WORDS = "take god at left right waste trade pay gain burn skip discard"
_NO_LANGUAGE = re.compile(
    "|".join(
        [
            r"\x1b\[[0-9;]*[A-Za-z]",  # a terminal's colours
            r"\borbis rules [a-z]+",
            rf"\borbis (?:{'|'.join(SUBCOMMANDS)})\b",
            rf"\borbis(?: (?:{'|'.join(COMMANDS)})\b)?",
            r"\bO(?:rbis|RBIS)\b",
            r"(?<=\d)T(?=\d)|(?<=:\d\d)Z",  # in a time
            r"(?<![A-Za-z])x(?![A-Za-z])",  # the mark of what is cancelled
            r"(?:\b[0-9a-f]{4} ){7}[0-9a-f]{4}\b",  # a fingerprint
            r"(?<![\w-])--?[a-z][a-z-]*",  # a flag
            r"\b(?=[a-f]*[0-9])[0-9a-f]{4,}\b|\b[0-9a-f]{8,}\b",  # a hash
            r"\b[A-E][1-5]\b|\b[A-D]:",  # a slot or a row
            r"(?<!\w)[RYGBW]+(?!\w)",  # cubes
            rf"\b(?:{'|'.join(_MOVE_WORDS.split())})\b",
        ]
    )
)


def pseudo(template):
    pieces = _PLACEHOLDER.split(template)
    pieces[::2] = [piece.translate(_LETTERS) for piece in pieces[::2]]
    return "".join(pieces)


@cache
def _compiled():
    catalogue = Catalog(charset="utf-8", fuzzy=False)
    for message in extracted():
        if message.id:
            forms = tuple(map(pseudo, message.id)) if message.pluralizable else pseudo(message.id)
            catalogue.add(message.id, forms, context=message.context)
    file = BytesIO()
    write_mo(file, catalogue)
    return file.getvalue()


@pytest.fixture
def pseudo_language(isolated, tmp_path, monkeypatch):
    """Commands run in this process speak it. Gives its name, for `speaking`."""
    catalogues = tmp_path / "catalogues"
    file = catalogues / PSEUDO / "LC_MESSAGES" / f"{language.DOMAIN}.mo"
    file.parent.mkdir(parents=True)
    file.write_bytes(_compiled())
    monkeypatch.setattr(language, "CATALOGUES", catalogues)
    monkeypatch.setenv("ORBIS_LANG", PSEUDO)
    return PSEUDO


def escaped_words(text, allowed=()):
    """The ASCII words that are not commands, moves, hashes, or the players' own texts in `allowed`."""
    if own := "|".join(map(re.escape, sorted(map(str, allowed), key=len, reverse=True))):
        text = re.sub(rf"(?<![A-Za-z0-9])(?:{own})(?![A-Za-z0-9])", "\0", text)
    return re.findall("[A-Za-z]+", _NO_LANGUAGE.sub(" ", text))
