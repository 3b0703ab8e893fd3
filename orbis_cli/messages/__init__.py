"""Sentences as data. They are put into a language only where they are printed or written."""

from orbis_cli.messages.language import ENGLISH, speaking
from orbis_cli.messages.sentences import (
    AsTyped,
    Command,
    Either,
    Flags,
    Lines,
    Message,
    Names,
    OtherCommand,
    Plural,
    Remedy,
    Sentences,
    Term,
    Words,
    did_you_mean,
)

__all__ = [
    "ENGLISH",
    "AsTyped",
    "Command",
    "Either",
    "Flags",
    "Lines",
    "Message",
    "Names",
    "OtherCommand",
    "Plural",
    "Remedy",
    "Sentences",
    "Term",
    "Words",
    "did_you_mean",
    "speaking",
]
