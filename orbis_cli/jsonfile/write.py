"""JSON laid out for people and for diffs: one line for each tile, god, player and log entry."""

import json
from typing import Any

_one_line = json.JSONEncoder(ensure_ascii=False).encode


def lay_out(value: Any, indent: str = "") -> str:
    inner = indent + "  "
    if isinstance(value, dict) and (not indent or any(map(_is_table, value.values()))):
        lines = [f"{inner}{_one_line(key)}: {lay_out(item, inner)}" for key, item in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if _is_table(value):
        return "[\n" + ",\n".join(inner + _one_line(row) for row in value) + f"\n{indent}]"
    return _one_line(value)


def _is_table(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)
