"""The prompt's own words in Korean. They can be typed whatever language the program speaks."""

from orbis_cli.messages.language import spoken
from orbis_cli.notation import korean
from orbis_cli.text import folded

IN_KOREAN = {
    "help": ("도움말", "도움"),
    "hint": ("힌트",),
    "rules": ("규칙",),
    "moves": ("수",),
    "board": ("게임판",),
    "score": ("점수",),
    "log": ("기록",),
    "undo": ("무르기",),
    "say": ("말", "말하기"),
    "skip": ("나중에", "건너뛰기"),
    "quit": ("종료", "끝내기", "그만"),
}
_ENGLISH = {word: english for english, words in IN_KOREAN.items() for word in words}


def meaning_of(typed: str) -> str:
    word = folded(typed)
    return _ENGLISH.get(word, word)


def as_taught(word: str) -> str:
    """The form of an English word that the prompt teaches."""
    return IN_KOREAN[word][0] if spoken() == korean.LANGUAGE and word in IN_KOREAN else korean.as_taught(word)
