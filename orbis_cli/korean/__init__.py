"""The Korean that players type, and the grammar of particles. What orbis says is in the catalogue.

This module has the words of a move. They can be typed whatever language the program speaks.
"""

import re

LANGUAGE = "ko"
LANGUAGE_NAMES = {"영어": "en", "한국어": "ko", "한국말": "ko", "한글": "ko"}
MONTH_AND_DAY = "([0-9]{1,2})월 ?([0-9]{1,2})일"
KEYWORDS = {
    "take": ("가져가기", "가져오기"),
    "god": ("신", "신타일"),
    "waste": ("황무지", "뒤집기"),
    "at": ("배치", "배치하기"),
    "trade": ("교환", "교환하기"),
    "pay": ("지불", "지불하기"),
    "gain": ("받기",),
    "burn": ("태우기",),
    "skip": ("생략", "생략하기"),
    "discard": ("버리기",),
}
SIDES = {"왼쪽": "left", "왼쪽에": "left", "오른쪽": "right", "오른쪽에": "right"}
COLOURS = {
    "R": ("빨간색", "빨강", "빨강색"),
    "Y": ("노란색", "노랑", "노랑색"),
    "G": ("녹색", "초록색", "초록"),
    "B": ("파란색", "파랑", "파랑색"),
    "W": ("흰색", "하양", "하얀색"),
}
GODS = {
    "사랑": "love",
    "바다": "oceans",
    "불": "fire",
    "하늘": "sky",
    "굶주림": "hunger",
    "질서": "order",
    "조화": "harmony",
    "수확": "harvest",
    "수풀": "woods",
    "고독": "solitude",
}

_ENGLISH = {word: keyword for keyword, words in KEYWORDS.items() for word in words}
_KOREAN = {keyword: words[0] for keyword, words in KEYWORDS.items()} | {"left": "왼쪽", "right": "오른쪽"}
_GOD_NAMES = {god: name for name, god in GODS.items()}
_HANGUL = "[가-힣]"
# Korean is often typed with no space between a word and a cell, a slot or cubes.
_MISSING_SPACE = f"(?<={_HANGUL})(?=[0-9a-z])|(?<=[0-9a-z])(?={_HANGUL})"


def has_hangul(text: str) -> bool:
    return not text.isascii() and re.search(_HANGUL, text) is not None


def keyword_of(word: str) -> str:
    """The English for one of the KEYWORDS. Any other word stays as it is."""
    return _ENGLISH.get(word, word)


def word_for(english: str) -> str:
    """The Korean for one of the KEYWORDS or SIDES. Any other word stays as it is."""
    return _KOREAN.get(english, english)


def move_in_korean(move: str) -> str:
    keyword, piece, *clauses = move.split()
    words = [_KOREAN[keyword], _GOD_NAMES.get(piece, piece), *map(word_for, clauses)]
    return " ".join(words)


def god_of(name: str) -> str:
    """The id of a built-in god for 바다 or 바다의 신. Any other name stays as it is."""
    return GODS.get(re.sub(r"의? ?신$", "", name), name)


def spaced_out(text: str) -> str:
    return re.sub(_MISSING_SPACE, " ", text) if has_hangul(text) else text


def with_verb_first(words: list[str]) -> list[str]:
    """Korean puts the verb last, so 2,1 가져가기 means 가져가기 2,1."""
    if len(words) > 2 and words[0].isdigit() and words[2] in KEYWORDS["take"]:
        return [words[2], *words[:2], *words[3:]]
    return words


def clauses_in_english(words: list[str]) -> list[str]:
    """The words after the cell or the god. A side may have 배치 before it, after it, or not at all."""
    english: list[str] = []
    for before, word in zip(["", *words], words, strict=False):
        if word in SIDES:
            english += [SIDES[word]] if keyword_of(before) == "at" else ["at", SIDES[word]]
        elif not (before in SIDES and word in KEYWORDS["at"]):
            english.append(keyword_of(word))
    return english
