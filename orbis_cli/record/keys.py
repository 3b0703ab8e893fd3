"""What a seat's secret yields in a sealed game: a signing key, a hash chain and consent values."""

from functools import lru_cache
from typing import NamedTuple

from orbis_cli.record.digest import digest


class Keys(NamedTuple):
    secret: str
    last_turn: int

    @property
    def public(self) -> str:
        return _key_pair(self.secret)[0].hex()

    def sign(self, message: str) -> str:
        from nacl.bindings import crypto_sign

        return crypto_sign(bytes.fromhex(message), _key_pair(self.secret)[1])[:64].hex()

    def link(self, turn: int) -> str:
        """Link 0 is the chain's end, which is published. A link gives away only the earlier ones."""
        return _walk_back(self.public, digest("chain-start", self.secret), self.last_turn, turn)

    def consent_value(self, request: str) -> str:
        # Derived, so that agreeing twice to one request gives the same consent and no fork.
        return digest("consent-value", self.secret, request)

    def __repr__(self) -> str:
        return f"Keys(public={self.public})"


@lru_cache(maxsize=16)
def _key_pair(secret: str) -> tuple[bytes, bytes]:
    from nacl.bindings import crypto_sign_seed_keypair

    return crypto_sign_seed_keypair(bytes.fromhex(digest("signing-key", secret)))


def is_signed(key: str, message: str, signature: str) -> bool:
    from nacl.bindings import crypto_sign_open
    from nacl.exceptions import BadSignatureError

    if len(signature) != 128:
        return False
    try:
        crypto_sign_open(bytes.fromhex(signature + message), bytes.fromhex(key))
    except BadSignatureError:
        return False
    return True


def is_link(key: str, chain_end: str, turn: int, link: str) -> bool:
    return _walk_back(key, link, turn, 0) == chain_end


def _walk_back(key: str, link: str, turn: int, to_turn: int) -> str:
    for step in range(turn, to_turn, -1):
        link = _earlier_link(key, step, link)
    return link


@lru_cache(maxsize=1024)
def _earlier_link(key: str, turn: int, link: str) -> str:
    return digest("link", key, turn, link)
