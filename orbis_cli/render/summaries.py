"""Reports that are no boards: the games in a folder, a simulation, a hint, a verified save."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from orbis_cli.rules.pieces import ROUNDS
from orbis_cli.text import counted

Data = dict[str, Any]


def status_listing(rows: Sequence[Data], now: str) -> str:
    lines = []
    for row in rows:
        if "error" in row:
            lines += [f"! {row['file']}: cannot be read", f"    {row['error']['message'].splitlines()[0]}"]
            continue
        since = f"since {row['since'][:10]} ({_age(row['since'], now)})"
        state = row["state"] if row["over"] else f"round {row['round']} of {ROUNDS}, {row['state']} {since}"
        flags = [words for key, words in _FLAGS.items() if row[key]]
        lines += [
            f"{'*' if row['my_turn'] else ' '} {row['file']}: {row['name']}",
            f"    {state}",
            *(f"    {flag}" for flag in flags),
        ]
    return "\n".join(lines) or "There are no games here. Start one with: orbis new"


_FLAGS = {
    "my_turn": "It is your turn.",
    "unsent": "Your turn is unsent: orbis sync, or orbis send",
    "out_of_date": "This is not the newest copy: orbis show says more.",
}


def _age(then: str, now: str) -> str:
    minutes = max(0, int((datetime.fromisoformat(now) - datetime.fromisoformat(then)).total_seconds()) // 60)
    if minutes >= 24 * 60:
        return counted(minutes // (24 * 60), "day")
    return counted(minutes // 60, "hour") if minutes >= 60 else counted(minutes, "minute")


def hint_listing(hint: Data) -> str:
    lines = []
    for label, option in [("Best", hint), *(("Or", other) for other in hint["alternatives"])]:
        lines += [f"{label}: {option['move']}", *(f"    - {reason}" for reason in option["reasons"])]
    return "\n".join(lines)


def verify_listing(file: str, summary: Data) -> str:
    entries = f"{summary['entries']} log {'entry' if summary['entries'] == 1 else 'entries'}"
    lines = [f"{file} is good: the schema, every hash and every move ({entries}, turn {summary['turn']})."]
    if not summary["sealed"]:
        return "\n".join([*lines, "Hashes catch accidents and casual edits. A forger can recompute them."])
    lines += [f"  signed by {signed['signer']}: {signed['entry']}" for signed in summary["signatures"]]
    for seat in summary["seats"]:
        key = f"key {seat['key'][:16]}, signed {seat['signed']}" if seat["key"] else "no key"
        lines.append(f"{seat['name']}: {key}")
    fingerprint = summary["fingerprint"] or "none yet"
    return "\n".join([*lines, f"Every signature and link is right. Seat fingerprint: {fingerprint}"])


def simulation_listing(report: Data) -> str:
    fair = 1 / report["players"]
    lines = [
        f"{counted(report['games'], 'game')} of {report['edition']}, seed {report['seed']}.",
        f"A fair share of wins is {fair:.0%}.",
    ]
    for group, rates in report["wins"].items():
        width = max(14, *map(len, rates))
        lines += ["", f"{'Wins by ' + group:{width + 2}}  played    won   95% interval"]
        lines += [
            f"  {key:{width}} {rate['played']:7.0f} {rate['rate']:6.1%}   "
            f"{rate['interval'][0]:.1%} to {rate['interval'][1]:.1%}"
            for key, rate in rates.items()
        ]
    lines.append("")
    for label, key in (("Scores", "scores"), ("Winning scores", "winning_scores")):
        spread = "mean {mean}, median {median}, 90% from {p5} to {p95}, all from {min} to {max}"
        lines.append(f"{label}: {spread.format(**report[key])}")
    lines.append(f"Wasteland per player: {report['wasteland_per_player']}")
    met = (f"{kind} {rate:.0%}" for kind, rate in report["conditions_met"].items() if rate is not None)
    width = max(map(len, [*report["tiles"], "Tile"]))
    lines += [
        f"Conditions met: {', '.join(met)}",
        "",
        f"{'Tile':{width}}  on offer   taken   built flipped cancelled    left",
    ]
    lines += [
        f"{tile:{width}} {row['offered']:9} {row['take_rate'] or 0:7.1%} {row['built']:7} "
        f"{row['flipped']:7} {row['cancelled']:9} {row['left']:7}"
        for tile, row in report["tiles"].items()
    ]
    return "\n".join(lines)
