"""Where this machine's own folder is. Choosing the language needs that before anything heavy is loaded."""

import os
from pathlib import Path

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message, Remedy


def default_home() -> Path:
    if override := os.environ.get("ORBIS_HOME"):
        try:
            return Path(override).expanduser()
        except RuntimeError:
            cause = Message("ORBIS_HOME is {value}, and there is no such home folder.", value=override)
            remedy = Remedy("Set ORBIS_HOME to a folder's full path, or unset it.")
            raise OrbisError("unreadable", cause, remedy=remedy) from None
    from platformdirs import user_data_path

    return user_data_path("orbis-cli", appauthor=False)
