"""How much one received file may unpack to."""

from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.refusals import Source
from orbis_cli.messages import Message, Remedy, Sentences

MIB = 1 << 20
MAIL_BYTES = 16 * MIB
MAIL_LINES = 300_000
HEADER_BYTES = 256 * 1024
MAIL_PARTS = 200
MAIL_NESTING = 20
RICH_TEXT_BYTES = 2 * MIB


class Allowance:
    """What is left for all the layers of one file, so that small archives in archives cannot add up."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.bytes = MAIL_BYTES
        self._parts = MAIL_PARTS
        self._in_all_layers = 3 * MAIL_BYTES  # each layer of a mail in a mail is parsed anew

    def count_part(self, size: int) -> None:
        self._parts -= 1
        if self._parts < 0:
            raise too_many_parts(self.source)
        self._in_all_layers -= size
        if self._in_all_layers < 0:
            raise self._too_much()

    def count_bytes(self, size: int) -> None:
        self.bytes -= size
        if self.bytes < 0:
            raise self._too_much()

    def _too_much(self) -> OrbisError:
        return too_big(
            Message(
                "Cannot read {source}: it unpacks to more than {size} MiB.",
                source=self.source,
                size=MAIL_BYTES // MIB,
            )
        )


def check_size(raw: bytes, source: Source) -> None:
    if len(raw) > MAIL_BYTES or raw.count(b"\n") + raw.count(b"\r") - raw.count(b"\r\n") > MAIL_LINES:
        raise too_big(
            Message(
                "Cannot read {source}: it is larger than {size} MiB or {lines:,} lines.",
                source=source,
                size=MAIL_BYTES // MIB,
                lines=MAIL_LINES,
            )
        )


def too_many_parts(source: Source) -> OrbisError:
    return too_big(
        Message("Cannot read {source}: it has more than {most} parts.", source=source, most=MAIL_PARTS)
    )


def too_deep(source: Source) -> OrbisError:
    return too_big(
        Message("Cannot read {source}: it is nested more than {most} deep.", source=source, most=MAIL_NESTING)
    )


def too_big(cause: Message) -> OrbisError:
    return OrbisError(
        "too-big",
        Sentences(cause, Message("That is far beyond any turn mail.")),
        remedy=Remedy("Paste just its turn code instead."),
    )
