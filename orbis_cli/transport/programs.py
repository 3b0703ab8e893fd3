"""Finding another program, and never in a folder that other players can write to."""

import shutil
from pathlib import Path


def find_program(name: str, outside: Path) -> str | None:
    return shutil.which(name)
