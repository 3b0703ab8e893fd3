"""Output that cannot fail a command, crash on a code page, or carry a control character."""

import codecs
import errno
import io
import json
import os
import sys
from collections.abc import Iterable
from typing import TextIO

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message, Words
from orbis_cli.terminal import is_terminal
from orbis_cli.text import plain


class Console:
    def __init__(self) -> None:
        self.reset(as_json=False)

    def reset(self, as_json: bool) -> None:
        self.as_json = as_json
        self.output_failure: OSError | None = None

    @property
    def colour(self) -> bool:
        wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        # The old Windows console shows escapes as text; Windows Terminal and the Unix-like ones set these.
        capable = os.name != "nt" or "WT_SESSION" in os.environ or "TERM" in os.environ
        return wanted and capable and is_terminal(sys.stdout)

    @property
    def can_ask(self) -> bool:
        return not self.as_json and is_terminal(sys.stdin) and is_terminal(sys.stdout)

    def say(self, *texts: Words | str) -> None:
        """Words for a person. With --json they go to standard error, to leave the output to the JSON."""
        for text in texts:
            self._write(sys.stderr if self.as_json else sys.stdout, _safe(str(text)) + "\n")

    def report(self, data: object, text: Words | str) -> None:
        if self.as_json:
            self.data(data)
        else:
            self.say(text)

    def board(self, text: str) -> None:
        """A board comes with its text made safe already, and perhaps with colour."""
        self._write(sys.stdout, text)

    def data(self, data: object) -> None:
        self.json_text(json.dumps(data, indent=2, ensure_ascii=False))

    def json_text(self, text: str) -> None:
        is_utf8 = codecs.lookup(getattr(sys.stdout, "encoding", None) or "ascii").name == "utf-8"
        if not (is_utf8 or text.isascii()):
            text = "".join(c if c.isascii() else json.dumps(c)[1:-1] for c in text)
        self._write(sys.stdout, text + "\n")

    def warn(self, warnings: Iterable[Words]) -> None:
        for warning in warnings:
            self._write(sys.stderr, _safe(str(Message("Warning: {warning}", warning=warning))) + "\n")

    def error(self, error: OrbisError, details: dict[str, object] | None = None) -> None:
        if self.as_json:
            self.data({"error": {"code": error.code, "message": _safe(str(error))}, **(details or {})})
        else:
            self._write(sys.stderr, _safe(str(error.words)) + "\n")

    def _write(self, stream: TextIO | None, text: str) -> None:
        if stream is None:
            return
        encoding = stream.encoding or "ascii"
        try:
            stream.write(text.encode(encoding, "replace").decode(encoding))
            stream.flush()
        except OSError as error:
            if stream is sys.stdout and not _is_closed_pipe(error):
                self.output_failure = error
            # Or Python's own flush at exit would fail again, and change the exit status.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def replace_what_cannot_be_encoded() -> None:
    """For help and prompts, which Typer prints itself."""
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.errors in ("strict", "surrogateescape"):
        sys.stdout.reconfigure(errors="replace")


def _safe(text: str) -> str:
    return "\n".join(map(plain, text.split("\n")))


def _is_closed_pipe(error: OSError) -> bool:
    return error.errno == errno.EPIPE or (sys.platform == "win32" and error.errno == errno.EINVAL)


console = Console()
