"""Keeping the traceback of an unforeseen exception, for a bug report."""

import platform
import tempfile
import traceback
from contextlib import suppress
from pathlib import Path

from orbis_cli.store.home import write_private
from orbis_cli.store.machine import Machine
from orbis_cli.version import RELEASE


def keep_traceback(machine: Machine, exception: BaseException) -> Path | None:
    """The file that holds it, if one could be written. It has no values of variables, so no secrets."""
    heading = f"orbis {RELEASE}, Python {platform.python_version()}, {platform.system()}\n"
    text = "".join([heading, *traceback.format_exception(exception)]).encode(errors="backslashreplace")
    # Whatever went wrong may be this machine's folder itself.
    with suppress(Exception):
        path = machine.home / "crashes" / f"{machine.now().replace(':', '')}.txt"
        write_private(path, text)
        return path
    with suppress(OSError), tempfile.NamedTemporaryFile(prefix="orbis-", suffix=".txt", delete=False) as file:
        file.write(text)
        return Path(file.name)
    return None
