"""Parsing JSON within limits, with a clear error for each way in which a file arrives broken."""

import codecs
import json
import re
from typing import Any

from orbis_cli import limits
from orbis_cli.jsonfile import refusals
from orbis_cli.jsonfile.refusals import Kind, too_big
from orbis_cli.jsonfile.refusals import Source as Source
from orbis_cli.messages import Message
from orbis_cli.text import composed

_STRING = r'"(?:[^"\\]++|\\.)*+"?'
_STRINGS = re.compile(_STRING, re.DOTALL)
_ODD_SPACE = "\u00a0\u2000-\u200b\u202f\u3000\ufeff"
_COMMENT = r"//[^\r\n]*|/\*.*?\*/|/\*.*"
_TRAILING_COMMA = rf",(?=[\s{_ODD_SPACE}]*+[]}}])"
_BOARD = re.compile(r"\s*\+-+\+\s*\| ORBIS ")


def text_of(raw: bytes, errors: str = "strict") -> str:
    """Decoded as `json.loads` would: UTF-8, 16 or 32, with or without a byte-order mark."""
    decoder = codecs.getincrementaldecoder(json.detect_encoding(raw))(errors)
    # Not final: a file that was cut inside a character is still a cut-off file.
    return decoder.decode(raw).lstrip("\ufeff")


def is_board(text: str) -> bool:
    return _BOARD.match(text) is not None


def check_size(raw: bytes, source: Source) -> None:
    if len(raw) > limits.FILE_BYTES:
        size = limits.FILE_BYTES // limits.MIB
        raise too_big(
            Message("Cannot read {source}: it is larger than {size} MiB.", source=source, size=size)
        )


def read_json(raw: bytes, source: Source, kind: Kind = "save") -> Any:
    """Only an edition, which people type, may have comments and trailing commas."""
    check_size(raw, source)
    try:
        text = text_of(raw).rstrip("\0\x1a")
    except UnicodeError:
        if b'"orbis-' in raw:
            raise refusals.legacy_encoding(source) from None
        raise refusals.not_orbis(source, kind) from None
    _check_is_json_object(text, source, kind)
    if kind == "edition":
        text = _blanked(_TRAILING_COMMA, _blanked(_COMMENT, text))
        if not re.match(rf"[\s{_ODD_SPACE}]*\{{", text):
            raise refusals.not_orbis(source, kind)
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
    except json.JSONDecodeError as error:
        at_end = "\n" not in text[error.pos :].strip() and not text.rstrip().endswith("}")
        if depth > 0 and (at_end or error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")):
            raise refusals.cut_off(source, kind, error) from None
        raise refusals.bad_syntax(source, error) from None
    except ValueError:
        cause = Message("Cannot read {source}: it holds a number of thousands of digits.", source=source)
        raise too_big(cause) from None


def _blanked(pattern: str, text: str) -> str:
    """Spaces for what matches outside strings, so that errors keep their line and column."""
    return re.sub(
        f"({_STRING})|{pattern}",
        lambda found: found[1] or re.sub(r"[^\r\n]", " ", found[0]),
        text,
        flags=re.DOTALL,
    )


def _check_is_json_object(text: str, source: Source, kind: Kind) -> None:
    if not text.strip():
        raise refusals.empty(source, kind)
    if "<<<<<<<" in text and re.search(r"^<{7}(?: |\r?$)", text, re.MULTILINE):
        raise refusals.git_conflict(source)
    if is_board(text):
        raise refusals.board_given(source)
    if not re.match(rf"[\s{_ODD_SPACE}]*(?:\{{|/[/*])", text):
        raise refusals.not_orbis(source, kind)


def _depth_at_end(skeleton: str, source: Source) -> int:
    if sum(map(skeleton.count, ",[{")) > limits.JSON_VALUES:
        raise too_big(
            Message(
                "Cannot read {source}: it holds more than {most:,} values.",
                source=source,
                most=limits.JSON_VALUES,
            )
        )
    depth = 0
    for bracket in re.finditer(r"[][{}]", skeleton):
        depth += 1 if bracket[0] in "[{" else -1
        if depth > limits.NESTING:
            raise too_big(
                Message(
                    "Cannot read {source}: it is nested more than {most} deep.",
                    source=source,
                    most=limits.NESTING,
                )
            )
        if depth < 0:
            break
    return depth


def _object(pairs: list[tuple[str, Any]], source: Source) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise refusals.duplicate_key(source, key)
        found[key] = composed(value) if isinstance(value, str) else value
    return found
