"""A review's part of the replay page."""

from html import escape

from orbis_cli.messages import Message, Sentences, Term, Words
from orbis_cli.record.game import Game
from orbis_cli.render import advice
from orbis_cli.render.advice import Data
from orbis_cli.render.lead_chart import LeadChart
from orbis_cli.text import plain


def review_section(review: Data, game: Game) -> str:
    parts = [_tag("h2", Term("heading", "Expected lead"))]
    if review["turns"]:
        chart = LeadChart(review)
        key = Sentences(advice.ESTIMATES, Message("A ring marks a costly turn."))
        parts += [chart.svg(), _tag("p", key), chart.table()]
        parts += [_player(player, review, game) for player in review["players"]]
    else:
        parts.append(_tag("p", advice.NO_TURNS))
    return f'<section id="review">{"".join(parts)}</section>'


def review_frame(review: Data, turns_played: int) -> Data | None:
    """What the page's script shows with one step: a verdict on the turn that led to it, and the cursor."""
    if not review["turns"]:
        return None
    turn = next((turn for turn in review["turns"] if turn["turn"] == turns_played), None)
    return {"verdict": str(_verdict(turn)) if turn else "", "x": LeadChart(review).x_of(turns_played)}


def _verdict(turn: Data) -> Words:
    if not advice.has_cost(turn):
        return Message("The master bot finds nothing better.")
    return Message("An estimated {loss:.1f} points worse than: {best}", loss=turn["loss"], best=turn["best"])


def _player(player: Data, review: Data, game: Game) -> str:
    account = [_tag("p", line) for line in advice.account_of(player, review, game)]
    return "".join([_tag("h3", player["name"]), *account, *map(_costly, advice.costliest_of(player, review))])


def _costly(turn: Data) -> str:
    parts = [_tag("h4", advice.cost_of(turn))]
    for heading, reasons in advice.both_moves(turn):
        parts += [_tag("p", heading), f"<ul>{''.join(_tag('li', reason) for reason in reasons)}</ul>"]
    label = Term("button", "Show the board before turn {turn}", turn=turn["turn"])
    parts.append(f'<button data-before="{turn["turn"]}">{escape(str(label))}</button>')
    return f"<article>{''.join(parts)}</article>"


def _tag(name: str, content: Words | str) -> str:
    return f"<{name}>{escape(plain(str(content)))}</{name}>"
