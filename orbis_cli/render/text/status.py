"""The games of a folder, and who is waited for."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import TypedDict, final

from orbis_cli.messages import Command, Message, Plural, Remedy, Term, Words
from orbis_cli.render.sentences.sayings import moment
from orbis_cli.rules.pieces import ROUNDS


@final
class GameRow(TypedDict):
    file: str
    id: str
    name: str
    round: int
    turn: int
    over: bool
    state: str
    waiting_for: list[str]
    since: str
    due: str | None
    scores: dict[str, int]
    winners: list[str]
    my_turn: bool
    unsent: bool
    out_of_date: bool
    checked: str | None
    fork: str | None
    warnings: list[str]


@final
class BrokenRow(TypedDict):
    file: str
    error: dict[str, str]


class StatusData(TypedDict):
    games: list[GameRow | BrokenRow]


def _flags(file: Path) -> dict[str, Words]:
    return {
        "my_turn": Message("It is your turn."),
        "unsent": Remedy(
            "Your change is unsent. By git: {sync}. By mail: {send}",
            sync=Command("sync", file),
            send=Command("send", file),
        ),
        "out_of_date": Remedy(
            "This is not the newest copy: {command} says more.", command=Command("show", file)
        ),
    }


def status_listing(rows: Sequence[GameRow | BrokenRow], now: str) -> str:
    lines = []
    for row in rows:
        if "error" in row:
            broken = Message("{file}: cannot be read", file=row["file"])
            lines += [f"! {broken}", f"    {row['error']['cause']}"]
            continue
        lines.append(f"{'*' if row['my_turn'] else ' '} {row['file']}: {row['name']}")
        lines.append(f"    {row['state'] if row['over'] else _waiting(row, now)}")
        lines += [f"    {_due(row['due'], now)}"] if row["due"] else []
        lines += [f"    {words}" for flag, words in _flags(Path(row["file"])).items() if row.get(flag)]
        lines += [f"    {_fork(row)}"] if row["fork"] else []
        if row["checked"] and not row["over"]:
            checked = Message("Last checked for turns {age} ago.", age=_age(row["checked"], now))
            lines.append(f"    {checked}")
    no_games = Remedy("There are no games here. Start one with: {command}", command=Command("new"))
    return "\n".join(lines) or str(no_games)


def _waiting(row: GameRow, now: str) -> Words:
    return Message(
        "round {round} of {rounds}, {state} since {date} ({age})",
        round=row["round"],
        rounds=ROUNDS,
        state=row["state"],
        date=row["since"][:10],
        age=_age(row["since"], now),
    )


def _fork(row: GameRow) -> Words:
    if row["fork"] == "git":
        return Remedy(
            "A fork is unsettled. See both sides: {command}", command=Command("sync", Path(row["file"]))
        )
    take = Command("receive", Term("placeholder", "FILE"), "--into", Path(row["file"]), "--theirs")
    return Remedy(
        "A fork is unsettled. Have the others take your copy, or take theirs: {command}", command=take
    )


def _due(time: str, now: str) -> Words:
    if time < now:
        return Message("Overdue since {time}.", time=moment(time))
    return Message("Due by {time}.", time=moment(time))


def _age(then: str, now: str) -> Words:
    minutes = max(0, int((datetime.fromisoformat(now) - datetime.fromisoformat(then)).total_seconds()) // 60)
    if minutes >= 24 * 60:
        return Plural("{count} day", "{count} days", minutes // (24 * 60))
    if minutes >= 60:
        return Plural("{count} hour", "{count} hours", minutes // 60)
    return Plural("{count} minute", "{count} minutes", minutes)
