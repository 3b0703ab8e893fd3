"""The one error type, and the stable codes that scripts may rely on."""

REFUSED, UNPARSED, BAD_FILE, TRANSPORT = 1, 2, 3, 4

_CODES_BY_STATUS = {
    REFUSED: (
        "bad-slot cannot-pay bad-trade bad-clause missing-clause no-such-god god-taken god-due face-down "
        "game-over wrong-player wrong-turn not-your-seat cannot-undo no-such-turn not-joined no-secret "
        "seat-taken only-secret no-request"
    ),
    UNPARSED: "bad-move usage",
    BAD_FILE: (
        "missing unreadable unwritable exists locked empty cut-off git-conflict not-orbis is-board syntax "
        "duplicate-key too-big newer-format invalid bad-edition altered illegal-entry bad-signature "
        "out-of-date other-game fork rewritten unseen-turns damaged-code needs-save no-turn"
    ),
    TRANSPORT: "git-setup git-failed mail-setup mail-failed",
}
STATUS_OF_CODE = {code: status for status, codes in _CODES_BY_STATUS.items() for code in codes.split()}


class OrbisError(Exception):
    """Something the player can put right. The message names the cause and the next step."""

    def __init__(self, code: str, message: str, topic: str | None = None) -> None:
        super().__init__(code, message, topic)
        self.code = code
        self.status = STATUS_OF_CODE[code]
        self.message = message
        self.topic = topic

    def __str__(self) -> str:
        return self.message + (f"\nThe rule: orbis rules {self.topic}" if self.topic else "")

    def followed_by(self, more: str) -> "OrbisError":
        return OrbisError(self.code, f"{self.message} {more}", self.topic)
