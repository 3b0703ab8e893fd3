"""People who have only a mail program. They know nothing but what their mails say."""

import re
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import make_msgid
from html import unescape
from urllib.parse import parse_qs, unquote, urlsplit

KEY = re.compile(r"[0-9a-f]{8}-[a-z2-7]{16}")


def read_mail(raw):
    return message_from_bytes(raw, policy=policy.default)


def text_of(mail):
    return " ".join(mail.get_body(("plain",)).get_content().split())


def key_of(mail):
    return KEY.search(mail["Subject"])[0]


def links_of(mail):
    """What a tap on each link would write: the address, the subject and the body."""
    links = []
    for link in re.findall(r'href="(mailto:[^"]*)"', mail.get_body(("html",)).get_content()):
        parts = urlsplit(unescape(link))
        fields = parse_qs(parts.query)
        links.append((unquote(parts.path), fields["subject"][0], fields["body"][0]))
    return links


def moves_of(mail):
    return [body for _, _, body in links_of(mail) if body.startswith(("take", "god"))]


def written(sender, to, subject, text, headers=None):
    mail = EmailMessage()
    for name, value in {"From": sender, "To": to, "Subject": subject, **(headers or {})}.items():
        mail[name] = value
    mail["Message-ID"] = make_msgid(domain="phone.example")
    mail.set_content(text)
    return mail.as_bytes()


def reply_to(mail, text, sender=None, subject=None, headers=None):
    quote = "".join(f"> {line}\n" for line in mail.get_body(("plain",)).get_content().splitlines())
    return written(
        sender or mail["To"].addresses[0].addr_spec,
        mail["From"].addresses[0].addr_spec,
        subject or f"Re: {mail['Subject']}",
        f"{text}\n\nOn Friday, {mail['From']} wrote:\n{quote}",
        {"In-Reply-To": mail["Message-ID"], **(headers or {})},
    )


def tap_first_move(mail):
    to, subject, body = next(link for link in links_of(mail) if link[2].startswith(("take", "god")))
    return written(mail["To"].addresses[0].addr_spec, to, subject, f"{body}\n\nSent from my iPhone")


class Letterbox:
    """The mails of a host who has no account."""

    def __init__(self, host):
        self.host, self.mails = host, []

    def collect(self):
        """Those written since the last time."""
        files = sorted(self.host.folder.glob("*.eml"))
        new = [read_mail(file.read_bytes()) for file in files]
        for file in files:
            file.unlink()
        self.mails += new
        return new

    def last(self, name):
        self.collect()
        return next(mail for mail in reversed(self.mails) if mail["To"].addresses[0].display_name == name)

    def hand_in(self, raw):
        """The mails that a saved reply brings about."""
        self.collect()
        file = self.host.folder.parent / "reply.eml"
        file.write_bytes(raw)
        self.run = self.host.run("receive", file)
        assert self.run.status == 0, self.run.err
        return self.collect()

    def say(self, name, text, **options):
        return self.hand_in(reply_to(self.last(name), text, **options))
