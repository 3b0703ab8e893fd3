"""The one error type, and the stable codes that scripts may rely on."""

from collections.abc import Iterable

from orbis_cli.messages import Command, Lines, Remedy, Sentences, Words

REFUSED, UNPARSED, BAD_FILE, TRANSPORT, UNFORESEEN = 1, 2, 3, 4, 5

_CODES_BY_STATUS = {
    REFUSED: (
        "bad-slot cannot-pay bad-trade bad-clause missing-clause no-such-god god-taken god-due face-down "
        "game-over wrong-player wrong-turn not-your-seat cannot-undo no-such-turn not-joined no-secret "
        "seat-taken only-secret no-request wrong-board no-such-bot no-room too-early no-link"
    ),
    UNPARSED: "bad-move usage",
    BAD_FILE: (
        "missing unreadable unwritable exists locked empty cut-off git-conflict not-orbis is-board syntax "
        "duplicate-key too-big newer-format invalid bad-edition altered illegal-entry bad-signature "
        "out-of-date other-game fork rewritten unseen-turns damaged-code needs-save no-turn moved disputed"
    ),
    TRANSPORT: "git-setup git-failed has-addresses mail-setup mail-failed alert-failed site-failed",
    UNFORESEEN: "unforeseen",
}
STATUS_OF_CODE = {code: status for status, codes in _CODES_BY_STATUS.items() for code in codes.split()}


class OrbisError(Exception):
    """Something the player can put right: a cause, what to do about it, and the rule that applies."""

    def __init__(
        self,
        code: str,
        message: Words | str,
        topic: str | None = None,
        remedy: Words | Iterable[Words | None] | None = None,
    ) -> None:
        super().__init__(code, message, topic)
        self.code = code
        self.status = STATUS_OF_CODE[code]
        # A string comes from someone else's program, such as a bot.
        self.cause = Lines(*message.split("\n")) if isinstance(message, str) else message
        self.topic = topic
        steps = [remedy] if isinstance(remedy, Words) else remedy or []
        self.remedies = tuple(step for step in steps if step is not None)

    @property
    def advice(self) -> Words:
        """The cause and the next steps."""
        return Lines(self.cause, *self.remedies)

    @property
    def message(self) -> str:
        return self.advice.in_english()

    @property
    def words(self) -> Words:
        """All that a terminal prints."""
        if self.topic is None:
            return self.advice
        return Lines(self.advice, Remedy("The rule: {command}", command=Command("rules", self.topic)))

    def __str__(self) -> str:
        return self.words.in_english()

    def followed_by(self, *more: Words | None) -> "OrbisError":
        return OrbisError(self.code, self.cause, self.topic, [*self.remedies, *more])

    def retold(self, lead: Words, remedy: Words | Iterable[Words | None] | None = None) -> "OrbisError":
        """The same cause, after a sentence that says where it lay, and with other next steps."""
        return OrbisError(self.code, Sentences(lead, self.cause), remedy=remedy)
