"""A review's part of the replay page."""

from orbis_cli.analysis.review import Review, ReviewedPlayer, ReviewedTurn
from orbis_cli.messages import Message, Sentences, Term
from orbis_cli.render.page.lead_chart import LeadChart
from orbis_cli.render.page.markup import safe, tag
from orbis_cli.render.text import advice


def review_section(review: Review) -> str:
    parts = [tag("h2", Term("heading", "Expected lead"))]
    if review.turns:
        chart = LeadChart(review)
        key = Sentences(advice.ESTIMATES, Message("A ring marks a costly turn."))
        columns = [chart.svg() + tag("p", key) + chart.table()]
        columns += [_player(player, review) for player in review.players]
        parts += ['<div class="columns">', *(f"<div>{column}</div>" for column in columns), "</div>"]
    else:
        parts.append(tag("p", advice.NO_TURNS))
    return f'<section id="review">{"".join(parts)}</section>'


def review_frame(review: Review, turns_played: int) -> dict[str, str | float] | None:
    """What the page's script shows with one step: a verdict on the turn that led to it, and the cursor."""
    if not review.turns:
        return None
    turn = next((turn for turn in review.turns if turn.number == turns_played), None)
    return {
        "verdict": str(advice.verdict_on(turn)) if turn else "",
        "x": LeadChart(review).x_of(turns_played),
    }


def _player(player: ReviewedPlayer, review: Review) -> str:
    account = [tag("p", line) for line in advice.account_of(player, review)]
    return "".join([tag("h3", player.name), *account, *(_costly(turn, review) for turn in player.costliest)])


def _costly(turn: ReviewedTurn, review: Review) -> str:
    parts = [tag("h4", advice.cost_of(turn))]
    for heading, reasons in advice.both_moves(turn, review):
        parts += [tag("p", heading), f"<ul>{''.join(tag('li', reason) for reason in reasons)}</ul>"]
    label = Term("button", "Show the board before turn {turn}", turn=turn.number)
    parts.append(f'<button data-before="{turn.number}">{safe(label)}</button>')
    return f"<article>{''.join(parts)}</article>"
