"""A review's part of the replay page."""

from orbis_cli.messages import Message, Sentences, Term, Words
from orbis_cli.record.game import Game
from orbis_cli.render.page.lead_chart import LeadChart
from orbis_cli.render.page.markup import safe, tag
from orbis_cli.render.text import advice
from orbis_cli.render.text.advice import Data


def review_section(review: Data, game: Game) -> str:
    parts = [tag("h2", Term("heading", "Expected lead"))]
    if review["turns"]:
        chart = LeadChart(review)
        key = Sentences(advice.ESTIMATES, Message("A ring marks a costly turn."))
        columns = [chart.svg() + tag("p", key) + chart.table()]
        columns += [_player(player, review, game) for player in review["players"]]
        parts += ['<div class="columns">', *(f"<div>{column}</div>" for column in columns), "</div>"]
    else:
        parts.append(tag("p", advice.NO_TURNS))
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
    account = [tag("p", line) for line in advice.account_of(player, review, game)]
    return "".join([tag("h3", player["name"]), *account, *map(_costly, advice.costliest_of(player, review))])


def _costly(turn: Data) -> str:
    parts = [tag("h4", advice.cost_of(turn))]
    for heading, reasons in advice.both_moves(turn):
        parts += [tag("p", heading), f"<ul>{''.join(tag('li', reason) for reason in reasons)}</ul>"]
    label = Term("button", "Show the board before turn {turn}", turn=turn["turn"])
    parts.append(f'<button data-before="{turn["turn"]}">{safe(label)}</button>')
    return f"<article>{''.join(parts)}</article>"
