"""Whether a person wrote a mail. Nothing else is acted on or answered (RFC 3834)."""

import re
from email.message import Message as Mime
from typing import Literal

ReplyKind = Literal["person", "automatic", "bounce", "list", "ours"]

_DAEMON = re.compile(r"(?i)(?:^|[\s<\"])mail(?:er)?-daemon(?:[@>\s\"]|$)")
_ROBOT = re.compile(r"(?i)(?:no|do-?not)[-_.]?reply@")
_LIST_HEADERS = ("List-Id", "List-Post", "List-Unsubscribe", "Mailing-List", "X-Mailing-List")
_AUTOMATIC_HEADERS = ("X-Autoreply", "X-Autorespond", "X-Autoresponder", "X-Autoreply-From", "X-Vacation")
_AUTOMATIC_SUBJECT = re.compile(
    r"(?i)\W*+(?:auto(?:matic|mated)?[ -]?(?:reply|response)|auto:|out of (?:the )?office|(?:not )?read:|"
    r"automatische antwort|abwesenheit|réponse automatique|respuesta automática|"
    r"자동 ?(?:회신|응답|답장)|부재중|읽음:|自動応答|自动回复)"
)


def kind_of(mail: Mime, subject: str, sender: str | None) -> ReplyKind:
    if "@orbis.invalid" in _value(mail, "Message-ID"):
        return "ours"
    if _is_bounce(mail):
        return "bounce"
    if any(name in mail for name in _LIST_HEADERS) or _value(mail, "Precedence") == "list":
        return "list"
    if _is_marked_automatic(mail) or _AUTOMATIC_SUBJECT.match(subject) or _ROBOT.match(sender or ""):
        return "automatic"
    return "person"


def _value(mail: Mime, name: str) -> str:
    return str(mail.get(name, "")).strip().lower()


def _is_bounce(mail: Mime) -> bool:
    if mail.get_content_type() == "multipart/report":
        report = str(mail.get_param("report-type", "delivery-status")).lower()
        return report.endswith("delivery-status") and not _reports_no_failure(mail)
    if "postmaster@" in _value(mail, "From"):
        return _is_marked_automatic(mail)
    return "X-Failed-Recipients" in mail or _DAEMON.search(_value(mail, "From")) is not None


def _reports_no_failure(mail: Mime) -> bool:
    """A report may also say that a mail is late, or has arrived."""
    actions = [_value(part, "Action") for part in mail.walk() if "Action" in part]
    return bool(actions) and not any(action.startswith("failed") for action in actions)


def _is_marked_automatic(mail: Mime) -> bool:
    submitted = [str(value).strip().lower() for value in mail.get_all("Auto-Submitted", [])]
    return (
        any(not re.match(r"no\b", value) for value in submitted)
        or any(name in mail for name in _AUTOMATIC_HEADERS)
        or _value(mail, "Precedence") in ("bulk", "junk", "auto_reply")
        or _value(mail, "Return-Path").replace(" ", "") == "<>"
        or mail.get_content_type() == "multipart/report"
        # Exchange's own notices say All. People's mail may carry the narrower values.
        or _value(mail, "X-Auto-Response-Suppress") == "all"
    )
