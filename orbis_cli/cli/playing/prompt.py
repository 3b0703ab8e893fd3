"""The prompt: its own words in each language, and reading a line with history and completion."""

import os
from collections.abc import Callable, Iterable, Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.shortcuts import CompleteStyle

from orbis_cli import korean
from orbis_cli.korean.terminal import PROMPT_WORDS
from orbis_cli.messages import Words
from orbis_cli.messages.language import spoken
from orbis_cli.notation import write
from orbis_cli.text import folded


class NextWord(Completer):
    """Offers the words with which one of the given lines goes on. An empty line starts in one language."""

    def __init__(self, lines: Callable[[], Iterable[str]]) -> None:
        self._lines = lines

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        *whole, begun = folded(document.text_before_cursor).split(" ")
        whole = [word for word in whole if word]
        typed_length = len(document.text_before_cursor.rpartition(" ")[2])
        following = [
            words[len(whole)]
            for words in map(str.split, self._lines())
            if len(words) > len(whole) and [word.lower() for word in words[: len(whole)]] == whole
        ]
        if not (whole or begun):
            is_korean = spoken() == korean.LANGUAGE
            following = [word for word in following if korean.has_hangul(word) == is_korean]
        for word in dict.fromkeys(following):
            if word.lower().startswith(begun):
                yield Completion(f"{word} ", -typed_length, display=word)


class Prompt:
    def __init__(self) -> None:
        self._history = InMemoryHistory()

    def read(self, label: Words, lines: Callable[[], Iterable[str]]) -> str:
        """Raises EOFError at Ctrl-D."""
        if _is_dumb():
            return input(f"{label} ")
        session: PromptSession[str] = PromptSession(
            history=self._history,
            completer=NextWord(lines),
            # A menu would keep lines free below the prompt, and push the board off the screen.
            complete_style=CompleteStyle.READLINE_LIKE,
            complete_while_typing=False,
            reserve_space_for_menu=0,
        )
        return session.prompt(f"{label} ")


def _is_dumb() -> bool:
    return os.name != "nt" and os.environ.get("TERM", "dumb").lower() in ("dumb", "unknown", "")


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
