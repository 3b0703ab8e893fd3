"""Writing a mail as MIME bytes."""

from collections.abc import Sequence
from email import policy
from email.header import Header
from email.headerregistry import Address
from email.message import EmailMessage, MIMEPart
from email.utils import formatdate
from itertools import groupby
from typing import Literal, NamedTuple, cast

from orbis_cli.text import plain

# A message's id is short, because Python's email package would encode one that does not fit on a line.
OUR_MESSAGE_ID = r"<[0-9a-f]{12}\.[0-9a-z]{1,20}@orbis\.invalid>"
PICTURE_ID = "board@orbis.invalid"
# In the subject and the id of a guest's mail: the start of the game's id, and a secret.
REPLY_KEY = r"[0-9a-f]{8}-[a-z2-7]{16}"


class Person(NamedTuple):
    name: str
    address: str


class Letter(NamedTuple):
    sender: Person | None
    to: Sequence[Person]
    copies: Sequence[Person]
    subject: str
    message_id: str
    references: Sequence[str]
    text: str
    html: str
    picture: bytes | None = None
    attachment_name: str = "board.json"
    attachment: bytes | None = None
    automatic: Literal["auto-generated", "auto-replied"] | None = None

    @property
    def recipients(self) -> list[str]:
        return list(dict.fromkeys(person.address for person in (*self.to, *self.copies)))


def mail_bytes(letter: Letter, draft: bool = False) -> bytes:
    mail = EmailMessage(policy.SMTP.clone(cte_type="7bit"))
    for header, people in (
        ("From", [letter.sender] if letter.sender else []),
        ("To", letter.to),
        ("Cc", letter.copies),
    ):
        if people:
            mail[header] = [Address(_header_text(p.name), *p.address.rsplit("@", 1)) for p in people]
    _set_subject(mail, _header_text(letter.subject))
    mail["Date"] = formatdate(localtime=True)
    mail["Message-ID"] = letter.message_id
    if letter.references:
        mail["In-Reply-To"] = letter.references[-1]
        mail["References"] = " ".join(letter.references)
    if letter.automatic:
        mail["Auto-Submitted"] = letter.automatic  # RFC 3834
        mail["X-Auto-Response-Suppress"] = "OOF, AutoReply"  # the same, to Exchange
    if draft:
        mail["X-Unsent"] = "1"  # makes Outlook open the file as a mail still to be sent
    mail.set_content(letter.text)
    mail.add_alternative(letter.html, subtype="html")
    if letter.picture is not None:
        html = cast(MIMEPart, mail.get_body(("html",)))
        picture_name = letter.attachment_name.removesuffix(".json") + ".png"
        html.add_related(
            letter.picture, "image", "png", cid=f"<{PICTURE_ID}>", filename=picture_name, disposition="inline"
        )
    if letter.attachment is not None:
        mail.add_attachment(letter.attachment, "application", "json", filename=letter.attachment_name)
    return mail.as_bytes()


def _set_subject(mail: EmailMessage, subject: str) -> None:
    if subject.isascii():
        mail["Subject"] = subject
        return
    # The usual folding loses a space that falls between two encoded words. ASCII words stay searchable.
    header = Header(header_name="Subject", maxlinelen=76)
    for is_ascii, words in groupby(subject.split(), str.isascii):
        header.append(" ".join(words), "us-ascii" if is_ascii else "utf-8")
    mail.set_raw("Subject", header.encode())


def _header_text(text: str) -> str:
    # "=?" opens an encoded word, which a reader would decode into any characters at all, line breaks too.
    return plain(text).replace("=?", "= ?")
