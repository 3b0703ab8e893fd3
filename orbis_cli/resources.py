"""Files that ship with the program."""

from pathlib import Path

_PACKAGE = Path(__file__).parent


def resource_path(name: str) -> Path:
    # A wheel carries schemas/ and the rules page inside the package; a checkout keeps them beside it.
    packaged = _PACKAGE / name
    return packaged if packaged.exists() else _PACKAGE.parent / name


def read_resource(name: str) -> str:
    return resource_path(name).read_text(encoding="utf-8")
