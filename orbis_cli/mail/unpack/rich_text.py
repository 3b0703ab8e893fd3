"""The plain text of an RTF file."""

import re
from collections.abc import Iterator

from orbis_cli.mail.unpack.limits import MAIL_BYTES, MIB, RICH_TEXT_BYTES, Allowance, too_big
from orbis_cli.mail.unpack.refusals import naming_damage
from orbis_cli.messages import Message, Term

_FONT = re.compile(r"\\f([0-9]{1,6})(?:\\(?!fcharset)[a-z]++[0-9]*+ ?){0,4}\\fcharset([0-9]{1,3})")


def plain_text(raw: bytes, allowance: Allowance) -> Iterator[bytes]:
    from striprtf.striprtf import rtf_to_text

    source = allowance.source
    if len(raw) > RICH_TEXT_BYTES:
        size = RICH_TEXT_BYTES // MIB
        raise too_big(
            Message(
                "Cannot read {source}: it has more than {size} MiB of rich text.", source=source, size=size
            )
        )
    # Rich text is slow to read, so it counts for more than its size.
    allowance.count_bytes(len(raw) * (MAIL_BYTES // RICH_TEXT_BYTES) // 2)
    with naming_damage(source, Term("kind of file", "rich text (RTF)")):
        text = rtf_to_text(_tamed(raw.decode("latin-1")), errors="replace")  # type: ignore[no-untyped-call]
        # RTF writes a character such as an emoji as its two UTF-16 halves.
        yield text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").encode()


def _tamed(rtf: str) -> str:
    """striprtf adds a link's address to its text, and can take minutes over odd links and font tables."""
    fonts = "".join(rf"\f{number}\fcharset{charset} x;" for number, charset in _FONT.findall(rtf))
    body = rtf[rtf.index("{") + 1 :]
    body = re.sub(r"(?i)\\field(?=\{)", r"\\field ", body)
    return r"{{\fonttbl" + fonts + "}" + body
