"""The lines of a mail's own text. Attachments, and mails inside it, are no part of that."""

from email.message import Message as Mime

from orbis_cli.guests.reading.html_lines import html_lines
from orbis_cli.mail.unpack.limits import MIB
from orbis_cli.mail.unpack.text import decoded

_TEXT_BYTES = MIB
_KOREAN_SETS = ("euc-kr", "ks_c_5601-1987", "ksc5601", "windows-949", "x-windows-949")


def body_lines(part: Mime) -> list[str]:
    inner = part.get_payload()
    if part.get_content_disposition() == "attachment":
        return []
    if part.get_content_maintype() == "multipart" and isinstance(inner, list):
        texts = [body_lines(child) for child in inner if isinstance(child, Mime)]
        if part.get_content_subtype() == "alternative":
            # The last is the HTML, which is not wrapped and marks more of its quotes and signatures.
            return next((lines for lines in reversed(texts) if any(lines)), [])
        return [line for lines in texts for line in lines]
    if part.get_content_type() == "text/html":
        return html_lines(text_of_part(part))
    if part.get_content_type() != "text/plain":
        return []
    lines = text_of_part(part).splitlines()
    if str(part.get_param("format")).lower() == "flowed":
        return _unflowed(lines, drops_space=str(part.get_param("delsp")).lower() == "yes")
    return lines


def text_of_part(part: Mime) -> str:
    content = part.get_payload(decode=True)
    if not isinstance(content, bytes) or len(content) > _TEXT_BYTES:
        return ""
    charset = part.get_content_charset()
    is_undeclared = charset in (None, "us-ascii", "unknown-8bit")
    if charset in _KOREAN_SETS or (is_undeclared and _is_euc_kr(content)):
        # Korean programs declare the older set, and use Windows' larger one.
        return decoded(content, "cp949")
    return decoded(content, charset)


def _is_euc_kr(content: bytes) -> bool:
    return _fits(content, "euc-kr") and not _fits(content, "utf-8")


def _fits(content: bytes, charset: str) -> bool:
    try:
        content.decode(charset)
    except UnicodeError:
        return False
    return True


def _unflowed(lines: list[str], drops_space: bool) -> list[str]:
    """RFC 3676: a line that ends in a space goes on in the next of the same depth."""
    paragraphs: list[list[str]] = []
    open_marks = None
    for line in lines:
        text = line.lstrip(">")
        marks, text = line[: len(line) - len(text)], text.removeprefix(" ")
        if marks != open_marks or text == "-- ":
            paragraphs.append([f"{marks} " if marks else ""])
        flows = text.endswith(" ") and text != "-- "
        paragraphs[-1].append(text[:-1] if flows and drops_space else text)
        open_marks = marks if flows else None
    return ["".join(pieces) for pieces in paragraphs]
