"""Which fonts draw which letters: the one that comes with the program, and then the machine's own."""

import os
import sys
import unicodedata
from functools import cache
from pathlib import Path
from typing import NamedTuple

import fontpkg_roboto

OWN_FOLDER = Path(fontpkg_roboto.ROOT) / "files"
_SUFFIXES = (".ttf", ".ttc", ".otf", ".otc")
# How the files of plain Korean faces start, on Windows, macOS and Linux. Any other is a second choice.
_PREFERRED = ("malgun", "applesdgothicneo", "notosanscjk", "notosanskr", "nanumgothic")
_ONLY_BOXES = "lastresort"
_NO_LETTER = "\U0010ffff"
_SIZE = 20


class Face(NamedTuple):
    family: str
    files: tuple[Path, ...]  # with its other weights
    letters: frozenset[str]


def machine_fonts() -> tuple[Path, ...]:
    files = [
        Path(folder, name)
        for top in _font_folders()
        for folder, _, names in os.walk(top)
        for name in names
        if name.lower().endswith(_SUFFIXES) and _ONLY_BOXES not in name.lower()
    ]
    return tuple(sorted(files, key=lambda file: (_rank(file), len(file.name), file)))


def _font_folders() -> list[str]:
    if sys.platform == "win32":
        folders = [r"%SystemRoot%\Fonts", r"%LOCALAPPDATA%\Microsoft\Windows\Fonts"]
    elif sys.platform == "darwin":
        folders = ["/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts"]
    else:
        own = os.environ.get("XDG_DATA_HOME") or "~/.local/share"
        shared = os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share"
        folders = [f"{data}/fonts" for data in (own, *shared.split(":"))] + ["~/.fonts"]
    return [os.path.expanduser(os.path.expandvars(folder)) for folder in folders]


def _rank(file: Path) -> int:
    name = file.name.lower()
    return next((rank for rank, start in enumerate(_PREFERRED) if name.startswith(start)), len(_PREFERRED))


def faces_for(text: str) -> list[Face]:
    """The machine's fonts that the text needs."""
    wanted, faces = _beyond_own_font(text), []
    files = machine_fonts() if wanted else ()
    for file in files:
        family, letters = _drawn_by(file, wanted)
        if letters:
            faces.append(Face(family, _weights_of(file, files), letters))
            wanted -= letters
        if not wanted:
            break
    return faces


def undrawable(text: str) -> frozenset[str]:
    return _beyond_own_font(text).difference(*(face.letters for face in faces_for(text)))


def _beyond_own_font(text: str) -> frozenset[str]:
    letters = frozenset(letter for letter in set(text) if not letter.isascii() and _has_ink(letter))
    if not letters:
        return letters
    return letters - _drawn_by(max(OWN_FOLDER.glob("*.ttf")), letters)[1]


def _has_ink(letter: str) -> bool:
    return unicodedata.category(letter) not in ("Zs", "Cf")


def _weights_of(file: Path, files: tuple[Path, ...]) -> tuple[Path, ...]:
    stem = file.stem.lower().split("-")[0]
    names = {stem + ending for ending in ("-regular", "-bold", "bold", "bd")}
    return (file, *(other for other in files if other != file and other.stem.lower() in names))


@cache
def _drawn_by(file: Path, letters: frozenset[str]) -> tuple[str, frozenset[str]]:
    """The font's family, and those of the letters that it draws as neither a blank nor its empty box."""
    from PIL import ImageFont

    try:
        font = ImageFont.truetype(file, _SIZE, layout_engine=ImageFont.Layout.BASIC)
        box = bytes(font.getmask(_NO_LETTER))
        inks = {letter: bytes(font.getmask(letter)) for letter in letters}
    except (OSError, ValueError):
        return "", frozenset()
    drawn = frozenset(letter for letter, ink in inks.items() if any(ink) and ink != box)
    return font.getname()[0] or "", drawn
