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
from orbis_cli.render.text.hint import hint_reasons
from orbis_cli.report import moves_in
from orbis_cli.rules.move import Move
from orbis_cli.rules.pyramid import LEFT, RIGHT
from orbis_cli.rules.terms import chosen_tile
from orbis_cli.text import excerpt

OLD_MAIL = Message(
    "The game has moved on since the mail that you replied to, so nothing was played. Here it is now."
)
CAN_UNDO = Message("Reply with undo to take your move back, until the next player has moved.")
YES_MEANS_THE_FIRST = Message("If you mean the first one below, tap it, or reply with yes to this mail.")
_MOST_OFFERS = 6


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
        others = sorted(
            (other for other in legal if other.piece == move.piece), key=lambda other: other.waste
        )
        offers += [full] if full else others
    offers = offers or sorted(
        legal, key=lambda move: ((move.cell is None) != (meant[0].cell is None), move.waste)
    )
    return [write_move(move) for move in dict.fromkeys(offers)][:_MOST_OFFERS]


def receipt(told: Sequence[Words], can_undo: bool) -> list[Words]:
    return [Message("Done."), *told, *([CAN_UNDO] if can_undo else [])]


def refused(refusal: OrbisError) -> list[Words | str]:
    cause = [refusal.cause] if needs_no_shell(refusal.cause) else []
    return [
        Message("Nothing was played."),
        *cause,
        *(rules_for_guests(refusal.topic) if refusal.topic else []),
    ]


def unclear(order: Order, is_whole: bool) -> list[Words | str]:
    match order.doubt:
        case "several":
            return [Message("Your reply names more than one thing to do, so nothing was played.")]
        case "in a sentence":
            return [Message("Nothing was played, since your move seems to be part of a sentence.")]
        case "second thoughts":
            words = excerpt(order.because, 80)
            return [Message("Nothing was played, since your reply also says: '{words}'", words=words)]
        case "may be quoted":
            return [
                Message(
                    "Nothing was played, since your move stands below a question, a heading or a quoted "
                    "line, where it may come from an earlier mail."
                )
            ]
        case "malformed" if order.error:
            return refused(order.error)
        case "nothing" if not is_whole:
            return [
                Message("Your reply was too large to read, so nothing was played. Leave out the attachments.")
            ]
        case "malformed" | "nothing" | None:
            return [
                Message("No move was found outside the quoted mail, so nothing was played."),
                Message("Write one at the top of your reply, such as 'take 2,1' (row 2, column 1)."),
            ]
        case _:
            assert_never(order.doubt)


def withheld(line: str) -> list[Words]:
    told = Message(
        "'{line}' was not passed on, since signatures have such lines. To tell the others, start a reply "
        "with 'say' and your words.",
        line=excerpt(line, 60),
    )
    return [told] if line else []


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
