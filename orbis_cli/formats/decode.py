"""Bytes as JSON, however an editor, a shell or a chat program has saved them."""

import codecs
import json
import re
from typing import Any

from orbis_cli.errors import OrbisError
from orbis_cli.record import limits
from orbis_cli.text import composed, excerpt

_STRING = r'"(?:[^"\\]++|\\.)*+"?'
_STRINGS = re.compile(_STRING, re.DOTALL)
_ODD_SPACE = "\u00a0\u2000-\u200b\u202f\u3000\ufeff"
_BOARD = re.compile(r"\s*\+-+\+\s*\| ORBIS ")
_RECOVER = "Get a whole copy from another player, or with a seat in the game use: orbis restore"


def text_of(raw: bytes, errors: str = "strict") -> str:
    """UTF-8, 16 or 32, with or without a byte-order mark."""
    decoder = codecs.getincrementaldecoder(json.detect_encoding(raw))(errors)
    # Not final: a file that was cut inside a character is still a cut-off file.
    return decoder.decode(raw).lstrip("\ufeff")


def is_board(text: str) -> bool:
    return _BOARD.match(text) is not None


def read_json(raw: bytes, source: str, what: str = "save") -> Any:
    if len(raw) > limits.FILE_BYTES:
        raise too_big(source, f"is larger than {limits.FILE_BYTES // limits.MIB} MiB")
    try:
        text = text_of(raw).rstrip("\0\x1a")
    except UnicodeError:
        raise _wrong_encoding(raw, source, what) from None
    _check_is_json_object(text, source, what)
    skeleton = _STRINGS.sub("", text)
    depth = _depth_at_end(skeleton, source)
    if re.search(f"[{_ODD_SPACE}]", skeleton):
        text = re.sub(f"({_STRING})|[{_ODD_SPACE}]", lambda found: found[1] or " ", text, flags=re.DOTALL)
    try:
        return json.loads(
            text,
            object_pairs_hook=lambda pairs: _object(pairs, source),
            parse_float=lambda number: int(float(number)) if float(number).is_integer() else float(number),
        )
    except json.JSONDecodeError as slip:
        at_end = "\n" not in text[slip.pos :].strip() and not text.rstrip().endswith("}")
        if depth > 0 and (at_end or slip.pos >= len(text.rstrip()) or slip.msg.startswith("Unterminated")):
            advice = _RECOVER if what == "save" else "Add what is missing, or get a whole copy."
            message = (
                f"{source} is cut off: it ends in the middle, at line {slip.lineno}, column {slip.colno}."
            )
            raise OrbisError("cut-off", f"{message} {advice}") from None
        message = (
            f"{source} is not valid JSON at line {slip.lineno}, column {slip.colno}: {slip.msg.lower()}. "
            "Look there for a missing or extra comma, quote or bracket."
        )
        raise OrbisError("syntax", message) from None
    except ValueError:
        raise too_big(source, "holds a number of thousands of digits") from None


def too_big(source: str, how: str) -> OrbisError:
    return OrbisError(
        "too-big", f"{source} {how}, far beyond any real game. Check that it is the right file."
    )


def not_orbis(source: str, what: str) -> OrbisError:
    start = "orbis new" if what == "save" else "orbis edition export"
    return OrbisError(
        "not-orbis", f"{source} is not an Orbis {what}. Check the name, or make one with: {start}"
    )


def _wrong_encoding(raw: bytes, source: str, what: str) -> OrbisError:
    if b'"orbis-' not in raw:
        return not_orbis(source, what)
    return OrbisError("unreadable", f"{source} was saved in a legacy encoding. Save it again as UTF-8.")


def _check_is_json_object(text: str, source: str, what: str) -> None:
    if not text.strip():
        raise OrbisError("empty", f"{source} is empty. {_RECOVER if what == 'save' else 'Check the name.'}")
    if "<<<<<<<" in text and re.search(r"^<{7}(?: |\r?$)", text, re.MULTILINE):
        raise OrbisError(
            "git-conflict",
            f"{source} holds git conflict markers: two versions were merged. Run 'git merge --abort' (or "
            "'git rebase --abort') and then 'orbis sync'. If the markers were committed, find the last "
            f"whole version with 'git log' and bring it back with: git restore --source COMMIT -- {source}",
        )
    if is_board(text):
        message = (
            f"{source} is the text board of a game, not its {what}. Give the .json file that came with it."
        )
        raise OrbisError("is-board", message)
    if not re.match(rf"[\s{_ODD_SPACE}]*(?:\{{|/[/*])", text):
        raise not_orbis(source, what)


def _depth_at_end(skeleton: str, source: str) -> int:
    if sum(map(skeleton.count, ",[{")) > limits.JSON_VALUES:
        raise too_big(source, f"holds more than {limits.JSON_VALUES:,} values")
    depth = 0
    for bracket in re.finditer(r"[][{}]", skeleton):
        depth += 1 if bracket[0] in "[{" else -1
        if depth > limits.NESTING:
            raise too_big(source, f"is nested more than {limits.NESTING} deep")
        if depth < 0:
            break
    return depth


def _object(pairs: list[tuple[str, Any]], source: str) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise duplicate_key(source, key)
        found[key] = composed(value) if isinstance(value, str) else value
    return found


def duplicate_key(source: str, key: str) -> OrbisError:
    message = f"{source} has the key '{excerpt(key)}' twice in one object. Remove one, or get a fresh copy."
    return OrbisError("duplicate-key", message)
