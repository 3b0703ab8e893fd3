"""What `verify` found."""

from pathlib import Path
from typing import NotRequired, TypedDict

from orbis_cli.messages import Message, Plural, Term, Words


class SignerData(TypedDict):
    name: str
    key: str | None
    signed: int


class VerifyData(TypedDict):
    ok: bool
    id: str
    hash: str
    sealed: bool
    turn: int
    entries: int
    warnings: list[str]
    fingerprint: NotRequired[str | None]
    seats: NotRequired[list[SignerData]]
    signatures: NotRequired[list[dict[str, str]]]


def verify_listing(file: Path, summary: VerifyData) -> str:
    verdict = Plural(
        "{file} is good: the schema, every hash and every move ({count} log entry, turn {turn}).",
        "{file} is good: the schema, every hash and every move ({count} log entries, turn {turn}).",
        summary["entries"],
        file=file,
        turn=summary["turn"],
    )
    caveat = Message("Hashes catch accidents and casual edits. A forger can recompute them.")
    return "\n".join(map(str, [verdict, *(_seals(summary) if summary["sealed"] else [caveat])]))


def _seals(summary: VerifyData) -> list[Words | str]:
    lines: list[Words | str] = []
    for signed in summary["signatures"]:
        signature = Message("signed by {name}: {entry}", name=signed["signer"], entry=signed["entry"])
        lines.append(f"  {signature}")
    for seat in summary["seats"]:
        name, key = seat["name"], seat["key"]
        if key:
            lines.append(
                Message("{name}: key {key}, signed {count}", name=name, key=key[:16], count=seat["signed"])
            )
        else:
            lines.append(Message("{name}: no key", name=name))
    fingerprint = summary["fingerprint"] or Term("fingerprint", "none yet")
    lines.append(
        Message(
            "Every signature and every draw is right. Seat fingerprint: {fingerprint}",
            fingerprint=fingerprint,
        )
    )
    return lines
