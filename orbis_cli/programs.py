"""Finding another program to run, but never in a folder that other players can write to."""

import errno
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

PASSWORD_VARIABLE = "ORBIS_MAIL_PASSWORD"
_WINDOWS_ENDINGS = (".com", ".exe", ".bat", ".cmd")
_SPECIAL_TO_CMD = re.compile(r'["%!^&|<>\r\n]')


def environment() -> dict[str, str]:
    """For every program that we start. The mail password is not theirs, nor their hooks'."""
    return {name: value for name, value in os.environ.items() if name != PASSWORD_VARIABLE}


def find_program(name: str, outside: Path) -> str | None:
    """The absolute path of a program on PATH, skipping any in the game's folder, `outside`."""
    return next((str(found) for found in _on_path(name) if _is_players_own(found, outside)), None)


def command_words(command: str, *arguments: str, outside: Path | None = None) -> list[str]:
    """A command from the player's settings, with `arguments` added, ready to be run without a shell.

    `outside` is the game's folder, by default the current one.
    """
    words = [os.path.expanduser(word) for word in _split(command)]
    if not words:
        raise ValueError("the command is empty")
    words = [_program_named(words[0], outside or Path()), *words[1:], *arguments]
    check_batch_words(words)
    return words


def check_batch_words(words: Sequence[str]) -> None:
    """Windows hands a batch file's command line to cmd.exe, where no quoting makes these characters safe."""
    if words[0].lower().rstrip(". ").endswith((".bat", ".cmd")):
        for word in words:
            if special := _SPECIAL_TO_CMD.search(word):
                raise ValueError(f"a batch file cannot be given {special[0]!r}")


def _split(command: str) -> list[str]:
    if sys.platform != "win32":
        return shlex.split(command)
    import mslex

    return mslex.split(command, like_cmd=False, ucrt=False)


def _program_named(word: str, outside: Path) -> str:
    if os.path.basename(word) == word:
        candidates = list(_on_path(word))
    elif Path(word).is_absolute():
        candidates = list(_runnable(Path(word)))
    else:
        raise ValueError(f"{word} is a relative path")
    for candidate in candidates:
        if _is_players_own(candidate, outside):
            return str(candidate)
    if candidates:
        raise PermissionError(errno.EACCES, "It is in the game's folder, where others can change it", word)
    raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), word)


def _on_path(name: str) -> Iterator[Path]:
    if os.path.basename(name) != name:
        return
    for entry in os.get_exec_path():
        folder = Path(entry.strip('"'))
        if folder.is_absolute():
            yield from (found for found in _runnable(folder / name) if not _same(folder, Path()))


def _runnable(path: Path) -> Iterator[Path]:
    spellings = [path]
    if sys.platform == "win32" and path.suffix.lower() not in _WINDOWS_ENDINGS:
        endings = os.environ.get("PATHEXT", "").lower().split(";")
        usable = [ending for ending in endings if ending in _WINDOWS_ENDINGS] or _WINDOWS_ENDINGS
        spellings = [Path(f"{path}{ending}") for ending in usable]
    return (file for file in spellings if os.path.isfile(file) and os.access(file, os.X_OK))


def _is_players_own(program: Path, outside: Path) -> bool:
    shared = _shared_folder(outside)
    return shared is None or all(
        _is_untracked_environment(folder, shared)
        for folder in _folders_of(program)
        if _is_within(folder, shared)
    )


def _shared_folder(outside: Path) -> Path | None:
    """The outermost work tree around the game, or else its own folder.

    The home folder and those above it do not count: the player's own programs are there, and whoever can
    write to them needs no help from us.
    """
    game = Path(os.path.realpath(outside))
    home = Path(os.path.realpath(os.path.expanduser("~")))
    around = [folder for folder in (game, *game.parents) if folder.name and not _is_within(home, folder)]
    trees = [folder for folder in around if os.path.lexists(folder / ".git")]
    if trees:
        return trees[-1]
    return game if around else None


def _folders_of(program: Path) -> set[Path]:
    """Where it is named and where it really is, since a link may lead into the game's folder or out of it."""
    return {program.parent, Path(os.path.realpath(program.parent)), Path(os.path.realpath(program)).parent}


def _is_untracked_environment(folder: Path, shared: Path) -> bool:
    environment = folder.parent
    if _same(folder, shared) or not os.path.isfile(environment / "pyvenv.cfg"):
        return False
    trees = [tree for tree in folder.parents if _is_within(tree, shared) and os.path.lexists(tree / ".git")]
    return all(_is_untracked(folder, tree, shared) for tree in trees)


def _is_untracked(folder: Path, tree: Path, shared: Path) -> bool:
    for git in _on_path("git"):
        if not any(_is_within(place, shared) for place in _folders_of(git)):
            # Another letter case is the same folder on Windows and macOS.
            pattern = f":(icase,literal){folder.relative_to(tree).as_posix()}"
            listed = subprocess.run(
                [git, "-C", tree, "ls-files", "--", pattern],
                env=environment(),
                stdin=subprocess.DEVNULL,
                capture_output=True,
            )
            return listed.returncode == 0 and not listed.stdout
    return False


def _is_within(path: Path, folder: Path) -> bool:
    return any(_same(above, folder) for above in (path, *path.parents))


def _same(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return False
