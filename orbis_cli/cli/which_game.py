"""Which game a command means when its SAVE is left out."""

import os
import re
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from io import BytesIO
from pathlib import Path
from typing import Any, TypeVar

from orbis_cli.cli.options import DEFAULT_SAVE
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Command, Lines, Message, Remedy, Term
from orbis_cli.text import excerpt, folded, without_urls

T = TypeVar("T")

# With one of these, a command without SAVE is about no game that is here.
_NEEDS_NO_GAME = {"-h", "--help", "--tiles", "--since", "--until", "--game"}
_LIKE_A_FILE = re.compile(r"\S*[/\\]\S*|\S*\w\.[a-z]\w+\W?|\S*json\S*|.*\.[json]{3,5}\W?", re.DOTALL)


def is_game_argument(command: Any, param: Any) -> bool:
    """`new` makes its game, and `sync` takes all of them."""
    return param.name == "save" and command.name not in ("new", "sync")


def names_a_save(word: str, following: Any) -> bool:
    """Whether a first word is SAVE, or else starts the `following` argument. In doubt it is SAVE."""
    if following.name == "new" or os.path.isfile(word):
        return True
    name = folded(word)
    is_like_a_file = _LIKE_A_FILE.fullmatch(name) is not None
    # A move or a player's name is checked against the game, but anything at all can be said.
    if following.name != "text" or "json" in name.rpartition(".")[2]:
        return is_like_a_file
    games = _games_here()
    if not is_like_a_file and not any(_resembles(name, game) for game in games):
        return False
    if any(name.rstrip(".") == folded(game.name) for game in games):
        return True
    commands = [Command("say", game, Term("placeholder", "TEXT")) for game in games or [DEFAULT_SAVE]]
    cause = Message("'{word}' looks like a game's file, and there is none.", word=excerpt(without_urls(word)))
    raise OrbisError(
        "usage", cause, remedy=[Remedy("Name the game first: {command}", command=say) for say in commands]
    )


def with_the_game(param: Any, words: Sequence[str], path: Sequence[str]) -> list[str]:
    """The words of the command `path`, with the SAVE that they lack put first."""
    flags = words[: words.index("--")] if "--" in words else words
    if _NEEDS_NO_GAME.intersection(flags) or (not param.required and _has_default_save(path)):
        return list(words)
    games = _games_here() or [DEFAULT_SAVE]
    if len(games) > 1:
        commands = Lines(*(Command(*path, game, *words) for game in games), indent=2)
        remedy = Remedy("Name the one that you mean:\n{commands}", commands=commands)
        raise OrbisError("usage", Message("There are several games here."), remedy=remedy)
    return [os.path.join(os.curdir, games[0]) if games[0].name.startswith("-") else str(games[0]), *words]


def into_its_game(into: Path | None, source: Path | BytesIO, take: Callable[[Path], T]) -> T:
    """Without --into, what arrives goes to the game here that it belongs to, or else to save.json."""
    if into or os.path.lexists(DEFAULT_SAVE):
        return take(into or DEFAULT_SAVE)
    for game in _games_here(source if isinstance(source, Path) else None, whole=True):
        try:
            return take(game)
        except OrbisError as error:
            if error.code != "other-game":
                raise
        if isinstance(source, BytesIO):
            source.seek(0)
    return take(DEFAULT_SAVE)


def _has_default_save(path: Sequence[str]) -> bool:
    """A board that has lost its save tells `restore` what to bring back."""
    is_lost = path[0] == "restore" and DEFAULT_SAVE.with_suffix(".txt").exists()
    return is_lost or os.path.lexists(DEFAULT_SAVE)


def _resembles(name: str, game: Path) -> bool:
    """As after a slip of the fingers, or with the ending left off."""
    stem, whole = folded(game.stem), folded(game.name)
    return (
        sorted(name) == sorted(stem)
        or name == stem.partition(" ")[0]
        or SequenceMatcher(None, name[:300], stem).ratio() >= 0.8
        or SequenceMatcher(None, name[:300], whole).ratio() >= 0.75
    )


def _games_here(apart_from: Path | None = None, whole: bool = False) -> list[Path]:
    from orbis_cli.api.folder import own_files_in

    return own_files_in(Path(), apart_from, whole)
