"""Files that ship with the program."""

from pathlib import Path

_PACKAGE = Path(__file__).parent


def read_resource(name: str) -> str:
    # A wheel carries schemas/ and the rules page inside the package; a checkout keeps them beside it.
    packaged = _PACKAGE / name
    return (packaged if packaged.exists() else _PACKAGE.parent / name).read_text(encoding="utf-8")
