"""Signing and checking the records beside the log. In an open game they have no key and no signature."""

from typing import TypeVar

from orbis_cli.record.game import Game, id_of
from orbis_cli.record.keys import Keys, is_signed
from orbis_cli.record.save import Consent, Hosting, Request, Saying

Record = TypeVar("Record", Request, Hosting, Saying)


def with_signature(game: Game, record: Record, keys: Keys | None) -> Record:
    if keys is None:
        return record
    record = record.model_copy(update={"key": keys.public})
    return record.model_copy(update={"signature": keys.sign(id_of(game, record))})


def has_right_signature(game: Game, record: Request | Consent | Hosting | Saying, message: str) -> bool:
    """By the key that the record itself names. Whose key that is, `known_signers` tells."""
    if not game.draws.needs_keys:
        return record.key is None and not record.signature
    return record.key is not None and is_signed(record.key, message, record.signature)


def signer_of(record: Request | Consent | Hosting | Saying) -> tuple[str, str]:
    return record.player, record.key or ""


def known_signers(game: Game) -> set[tuple[str, str]]:
    """Each player's name, with each key that the seat has ever had."""
    return {(seat.name, key) for seat, keys in zip(game.seats, game.keys_ever(), strict=True) for key in keys}


def has_present_key(game: Game, saying: Saying) -> bool:
    """Whoever has a replaced key can still sign with it, and give any time."""
    return signer_of(saying) in ((seat.name, seat.key) for seat in game.seats)
