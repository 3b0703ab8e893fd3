"""Files that are written for the player: mails, pictures, pages and exported seats."""

import re
import subprocess
from pathlib import Path

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message, OtherCommand, Remedy
from orbis_cli.programs import environment, find_program
from orbis_cli.store.files import folder_of, is_in_a_clone, read_file, unwritable, write_file

# What each kind has near its start: a picture, a PNG, a page, and a mail that is still to be sent.
_OUR_MARK = re.compile(
    rb'\A<svg [^>]* class="orbis-|\A\x89PNG.{33}tEXtSoftware\0orbis|<meta name="generator" content="orbis">'
    rb"|^Message-ID:\s+<[^<>]*@orbis\.invalid>.*^X-Unsent: 1",
    re.DOTALL | re.MULTILINE,
)
_START_BYTES = 8192


def write_output(path: Path, content: bytes, private: bool = False, source: Path | None = None) -> None:
    """It replaces only an empty file, or one that orbis wrote in this way."""
    start = read_file(path, _START_BYTES) if path.is_file() else b""
    if start and not _OUR_MARK.search(start):
        raise OrbisError(
            "exists",
            Message("{file} is not a mail, a picture or a page of ours, so it was left alone.", file=path),
            remedy=Remedy("Choose another name."),
        )
    if private:
        keep_out_of_git(path)
    write_file(path, content, private, source)


def keep_out_of_git(path: Path) -> None:
    """By the clone's own list of what to ignore, which is never committed."""
    folder = folder_of(path)
    program = find_program("git", outside=folder) if is_in_a_clone(folder) else None
    if program is None:
        return

    def git(*words: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [program, "-C", folder, "-c", "core.fsmonitor=", *words],
            env=environment(),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="surrogateescape",
        )

    name = path.resolve().name
    if git("check-ignore", "--quiet", "--", f"./{name}").returncode != 1:
        return  # it is ignored already, or git does not take this for a work tree
    exclude, prefix = git("rev-parse", "--git-path", "info/exclude", "--show-prefix").stdout.split("\n")[:2]
    pattern = re.sub(r"[\\*?\[ ]", r"\\\g<0>", prefix + name).replace("\n", "?")
    try:
        (folder / exclude).parent.mkdir(exist_ok=True)
        with open(folder / exclude, "a", encoding="utf-8", errors="surrogateescape") as rules:
            rules.write(f"\n/{pattern}\n")
    except OSError as error:
        raise unwritable(folder / exclude, error) from None
    if git("check-ignore", "--quiet", "--", f"./{name}").returncode == 1:
        cause = Message("{file} would be private, and git would commit it, so it was not written.", file=path)
        remedy = Remedy(
            "Name a file outside the clone. If git tracks this one, you can stop that: {command}",
            command=OtherCommand("git", "rm", "--cached", path),
        )
        raise OrbisError("exists", cause, remedy=remedy)
