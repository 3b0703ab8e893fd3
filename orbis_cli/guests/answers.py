"""The words of the answers that a guest gets. None names a command, since a guest has no shell."""

from collections.abc import Sequence
from typing import assert_never

from orbis_cli.compose.complete import legal_completion
from orbis_cli.compose.draft import Draft
from orbis_cli.errors import OrbisError
from orbis_cli.guests.reading.orders import Order
from orbis_cli.messages import Message, Words
from orbis_cli.notation.write import write_move
from orbis_cli.record.sight import Sight
from orbis_cli.render.facts import needs_no_shell
from orbis_cli.render.mail.guest_help import rules_for_guests
from orbis_cli.render.text.advice import hint_reasons
from orbis_cli.report import moves_in
from orbis_cli.rules.move import Move
from orbis_cli.rules.pyramid import LEFT, RIGHT
from orbis_cli.rules.terms import chosen_tile

OLD_MAIL = Message(
    "The game has moved on since the mail that you replied to, so nothing was played. Here it is now."
)
_MOST_OFFERS = 8


def is_a_surprise(draft: Draft) -> bool:
    """Whether filling the move in has flipped or cancelled its tile, which the guest did not say."""
    typed, full = draft.chosen, draft.move
    is_lake = full.cell is not None and chosen_tile(draft.position, full.cell).kind == "lake"
    is_lost_in_row_a = is_lake and not full.waste and not typed.slot and full.slot in (LEFT, RIGHT)
    return is_lost_in_row_a or (full.waste and not typed.waste) or (full.skip and not typed.skip)


def moves_like(sight: Sight, seat: int, meant: Sequence[Move]) -> list[str]:
    """Full moves that would work: those meant if they do, or else others for the same tile or god."""
    if not meant or not sight.is_to_move(seat):
        return []
    legal, offers = moves_in(sight), []
    for move in meant:
        full = legal_completion(sight.position, move)
        offers += (
            [full] if full and not full.waste else [other for other in legal if other.piece == move.piece]
        )
    offers = offers or [move for move in legal if (move.cell is None) == (meant[0].cell is None)] or legal
    in_order = sorted(dict.fromkeys(offers), key=lambda move: move.waste)
    return [write_move(move) for move in in_order[:_MOST_OFFERS]]


def receipt(told: Sequence[Words], can_undo: bool) -> list[Words]:
    undo = Message("To take it back before the next player moves, reply to this mail with undo.")
    return [Message("Done."), *told, *([undo] if can_undo else [])]


def refused(refusal: OrbisError) -> list[Words | str]:
    cause = [refusal.cause] if needs_no_shell(refusal.cause) else []
    return [
        Message("Nothing was played."),
        *cause,
        *(rules_for_guests(refusal.topic) if refusal.topic else []),
    ]


def unclear(order: Order) -> list[Words | str]:
    match order.doubt:
        case "several":
            return [
                Message("Your reply had more than one move, so nothing was played. Which one do you mean?")
            ]
        case "in a sentence":
            return [
                Message("Nothing was played, since a move must be on a line of its own. Do you mean this?")
            ]
        case "malformed" if order.error:
            return refused(order.error)
        case "malformed" | "nothing" | None:
            return [Message("There was no move in your reply, so nothing was played. Which one do you mean?")]
        case _:
            assert_never(order.doubt)


def hint(sight: Sight, seat: int) -> tuple[list[Words | str], list[str]]:
    if not sight.is_to_move(seat):
        return [Message("It is not your turn, so there is no hint to give.")], []
    from orbis_cli.analysis.hint import hint as find_hint

    found = find_hint(sight)
    reasons = {write_move(option.move): why for option, why in hint_reasons(found).items()}
    lines = [
        Message("Why {move}: {reasons}.", move=move, reasons="; ".join(map(str, why)))
        for move, why in reasons.items()
    ]
    return [Message("The bot would play the first of these."), *lines], list(reasons)
