"""A language, as someone has typed its name."""

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Either, Message, Sentences
from orbis_cli.messages.language import language_named, languages
from orbis_cli.text import excerpt


def read_language(text: str) -> str:
    if language := language_named(text):
        return language
    cause = Message("Orbis does not speak '{text}'.", text=excerpt(text))
    choices = Message("The language can be {languages}.", languages=Either(languages()))
    raise OrbisError("usage", Sentences(cause, choices))
