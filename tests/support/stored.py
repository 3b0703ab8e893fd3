"""The files that earlier releases wrote."""

import os

from tests.support.machine import ROOT

V1, V2 = (ROOT / "tests" / "release" / name for name in ("v1", "v2"))


def repoint(home, old, new):
    """Make a machine's folder say that its saves are in the folder `new`. `old` ends in its separator."""
    before, after = (b'"' + os.fsencode(path).hex().encode() for path in (old, f"{new}{os.sep}"))
    for file in home.rglob("*.json"):
        file.write_bytes(file.read_bytes().replace(before, after))


def cut_to(today, released):
    """Without the fields that later releases added."""
    if isinstance(today, dict) and isinstance(released, dict):
        return {key: cut_to(today[key], released[key]) for key in released if key in today}
    if isinstance(today, list) and isinstance(released, list) and len(today) == len(released):
        return list(map(cut_to, today, released))
    return today
