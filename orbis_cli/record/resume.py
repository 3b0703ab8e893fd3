"""Skipping the log entries that another copy of the game has already been checked for."""

from collections.abc import Sequence

from orbis_cli.record.game import Game
from orbis_cli.record.save import Entry


def resumed(opening: Game, log: Sequence[Entry], known: Game | None) -> Game:
    """What playing `log` from `opening` gives, as far as `known` can tell without playing it.

    Whole entries are compared, not their hashes: an edited entry still carries its old hash.
    """
    if known is None or (known.setup, known.joins) != (opening.setup, opening.joins):
        return opening
    shared = 0
    for entry, event in zip(log, known.events, strict=False):
        if entry != event.entry or not _same_consents(opening, known, entry.hash):
            break
        shared += 1
    return known.as_of(shared).without_sets()._replace(consents=opening.consents)


def _same_consents(one: Game, other: Game, request: str) -> bool:
    ones = [consent for consent in one.consents if consent.request == request]
    others = [consent for consent in other.consents if consent.request == request]
    return ones == others
