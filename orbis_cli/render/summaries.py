"""Reports that are no boards: the games in a folder, a simulation, a verified save."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from orbis_cli.messages import Command, Message, Plural, Remedy, Term, Words
from orbis_cli.render.frame import padded, right_aligned, width_of
from orbis_cli.render.sayings import moment
from orbis_cli.render.words import KIND_NAMES
from orbis_cli.rules.pieces import ROUNDS

Data = dict[str, Any]

_FLAGS = {
    "my_turn": Message("It is your turn."),
    "unsent": Remedy(
        "Your change is unsent. By git: {sync}. By mail: {send}", sync=Command("sync"), send=Command("send")
    ),
    "out_of_date": Remedy("This is not the newest copy: {command} says more.", command=Command("show")),
}
_WINS_BY = {
    "bot": Term("heading", "Wins by bot"),
    "seat": Term("heading", "Wins by seat"),
    "god": Term("heading", "Wins by god"),
    "colour": Term("heading", "Wins by colour"),
}
_TILE_COLUMNS = (
    (Term("column", "on offer"), 9),
    (Term("column", "taken"), 7),
    (Term("column", "built"), 7),
    (Term("column", "flipped"), 7),
    (Term("column", "cancelled"), 9),
    (Term("column", "left"), 7),
)


def status_listing(rows: Sequence[Data], now: str) -> str:
    lines = []
    for row in rows:
        if "error" in row:
            broken = Message("{file}: cannot be read", file=row["file"])
            lines += [f"! {broken}", f"    {row['error']['cause']}"]
            continue
        lines.append(f"{'*' if row['my_turn'] else ' '} {row['file']}: {row['name']}")
        lines.append(f"    {row['state'] if row['over'] else _waiting(row, now)}")
        lines += [f"    {_due(row['due'], now)}"] if row["due"] else []
        lines += [f"    {words}" for flag, words in _FLAGS.items() if row[flag]]
        lines += [f"    {_fork(row)}"] if row["fork"] else []
        if row["checked"] and not row["over"]:
            checked = Message("Last checked for turns {age} ago.", age=_age(row["checked"], now))
            lines.append(f"    {checked}")
    no_games = Remedy("There are no games here. Start one with: {command}", command=Command("new"))
    return "\n".join(lines) or str(no_games)


def _waiting(row: Data, now: str) -> Words:
    return Message(
        "round {round} of {rounds}, {state} since {date} ({age})",
        round=row["round"],
        rounds=ROUNDS,
        state=row["state"],
        date=row["since"][:10],
        age=_age(row["since"], now),
    )


def _fork(row: Data) -> Words:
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


def verify_listing(file: Path, summary: Data) -> str:
    verdict = Plural(
        "{file} is good: the schema, every hash and every move ({count} log entry, turn {turn}).",
        "{file} is good: the schema, every hash and every move ({count} log entries, turn {turn}).",
        summary["entries"],
        file=file,
        turn=summary["turn"],
    )
    caveat = Message("Hashes catch accidents and casual edits. A forger can recompute them.")
    return "\n".join(map(str, [verdict, *(_seals(summary) if summary["sealed"] else [caveat])]))


def _seals(summary: Data) -> list[Words | str]:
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


def simulation_listing(report: Data) -> str:
    lines: list[Words | str] = [
        Plural(
            "{count} game of {edition}, seed {seed}.",
            "{count} games of {edition}, seed {seed}.",
            report["games"],
            edition=report["edition"],
            seed=report["seed"],
        ),
        Message("A fair share of wins is {share}.", share=f"{1 / report['players']:.0%}"),
    ]
    for group, rates in report["wins"].items():
        lines += ["", *_win_table(_WINS_BY[group], rates)]
    met = [
        f"{KIND_NAMES.get(kind, kind)} {rate:.0%}"
        for kind, rate in report["conditions_met"].items()
        if rate is not None
    ]
    lines += [
        "",
        Message("Scores: {spread}", spread=_spread(report["scores"])),
        Message("Winning scores: {spread}", spread=_spread(report["winning_scores"])),
        Message("Wasteland per player: {mean}", mean=report["wasteland_per_player"]),
        Message("Conditions met: {rates}", rates=", ".join(met)),
        "",
        *_tile_table(report["tiles"]),
    ]
    return "\n".join(map(str, lines))


def _spread(figures: Data) -> Words:
    return Message("mean {mean}, median {median}, 90% from {p5} to {p95}, all from {min} to {max}", **figures)


def _win_table(heading: Words, rates: Data) -> list[str]:
    width = max([14, *map(width_of, rates)])
    played, won = right_aligned(Term("column", "played"), 7), right_aligned(Term("column", "won"), 6)
    interval = Term("column", "95% interval")
    lines = [f"{padded(heading, width + 2)} {played} {won}   {interval}"]
    for key, rate in rates.items():
        low, high = (f"{bound:.1%}" for bound in rate["interval"])
        interval = Term("range", "{low} to {high}", low=low, high=high)
        lines.append(f"  {padded(key, width)} {rate['played']:7.0f} {rate['rate']:6.1%}   {interval}")
    return lines


def _tile_table(tiles: Data) -> list[str]:
    heading = str(Term("column", "Tile"))
    width = max(map(width_of, [*tiles, heading]))
    columns = (right_aligned(label, room) for label, room in _TILE_COLUMNS)
    lines = [" ".join([padded(heading, width), *columns])]
    lines += [
        f"{padded(tile, width)} {row['offered']:9} {row['take_rate'] or 0:7.1%} {row['built']:7} "
        f"{row['flipped']:7} {row['cancelled']:9} {row['left']:7}"
        for tile, row in tiles.items()
    ]
    return lines
