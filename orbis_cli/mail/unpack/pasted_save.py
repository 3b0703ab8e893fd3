"""A save that stands in other text: in a code fence, under a greeting, quoted, or as a mail's Base64."""

import base64
import re
from itertools import islice

from orbis_cli import limits
from orbis_cli.jsonfile.refusals import too_big
from orbis_cli.messages import Message

MAX_SAVES = 20
_START = re.compile(r'\{[\s>]*+"format"\s*+:\s*+"orbis-save"')
_QUOTE_MARKS = re.compile(r"(?m)^(?:[^\S\n]|>)++")
_STRING_OR_BRACE = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[{}]', re.DOTALL)
_CURLY = "[\u201c\u201d\u201e]"
# A curly quote inside a note is the player's own, so only those beside JSON's punctuation are straightened.
_CURLY_DELIMITER = re.compile(rf"((?:[{{\[,]|{_CURLY}:)\s*+){_CURLY}|{_CURLY}(?=\s*+[:,}}\]])")
_LINE_BREAK = re.compile(r"(?<![ \t])[ \t]*+[\r\n]\s*+")
# These are how a save's first line and the start of its second look in Base64, with LF and with CRLF.
_ENCODED = re.compile(
    r"(?:ewogICJmb3JtYXQiOiAib3JiaXMtc2F2ZS|ew0KICAiZm9ybWF0IjogIm9yYmlzLXNhdmUi)[\w+/\s>]*+", re.ASCII
)


def find_saves(text: str) -> list[list[bytes]]:
    """For each save, the forms in which to try it. Its hashes tell which is right."""
    found = [[_from_base64(run[0])] for run in islice(_ENCODED.finditer(text), MAX_SAVES + 1)]
    if "orbis-save" in text:
        found += [_forms(save) for save in _objects(_QUOTE_MARKS.sub("", text))]
    if len(found) > MAX_SAVES:
        raise too_big(Message("The text holds more than {most} saves.", most=MAX_SAVES))
    return found


def _objects(text: str) -> list[str]:
    if re.search(f"{_CURLY}orbis-save", text):
        text = _CURLY_DELIMITER.sub(lambda found: re.sub(_CURLY, '"', found[0]), text)
    starts = [found.start() for found in islice(_START.finditer(text), MAX_SAVES + 1)]
    return [_object(text[start:end]) for start, end in zip(starts, [*starts[1:], None], strict=False)]


def _object(text: str) -> str:
    depth = 0
    for token in islice(_STRING_OR_BRACE.finditer(text), limits.JSON_VALUES):
        depth += {"{": 1, "}": -1}.get(token[0], 0)
        if depth == 0:
            return text[: token.end()]
    return text


def _forms(save: str) -> list[bytes]:
    unwrapped = _LINE_BREAK.sub(" ", save.replace("\u00a0", " "))
    return [form.encode(errors="replace") for form in (save, unwrapped)]


def _from_base64(run: str) -> bytes:
    digits = re.sub(r"[^A-Za-z0-9+/]", "", run)
    if len(digits) % 4 == 1:
        digits = digits[:-1]
    text = base64.b64decode(digits + "==").decode(errors="replace")
    return _object(text).encode()
