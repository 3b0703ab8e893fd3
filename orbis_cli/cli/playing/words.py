"""The prompt's own words in Korean. They can be typed whatever language the program speaks."""

from orbis_cli import korean
from orbis_cli.korean.terminal import PROMPT_WORDS
from orbis_cli.messages.language import spoken
from orbis_cli.notation import write
from orbis_cli.text import folded

_ENGLISH = {word: english for english, words in PROMPT_WORDS.items() for word in words}


def meaning_of(typed: str) -> str:
    word = folded(typed)
    return _ENGLISH.get(word, word)


def as_taught(word: str) -> str:
    """The form of an English word that the prompt teaches."""
    return (
        PROMPT_WORDS[word][0]
        if spoken() == korean.LANGUAGE and word in PROMPT_WORDS
        else write.as_taught(word)
    )
