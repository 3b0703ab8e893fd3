"""The Korean that players type, and the grammar of particles. What orbis says is in the catalogue.

This module has the words of a move. They can be typed whatever language the program speaks.
"""

import re

LANGUAGE = "ko"
LANGUAGE_NAMES = {"영어": "en", "한국어": "ko", "한국말": "ko", "한글": "ko"}
DAYS = {
    "오늘": "today",
    "내일": "tomorrow",
    "모레": "2 days",
    "월요일": "monday",
    "화요일": "tuesday",
    "수요일": "wednesday",
    "목요일": "thursday",
    "금요일": "friday",
    "토요일": "saturday",
    "일요일": "sunday",
}
AROUND_A_DATE = r"까지|(?:이번|다음) ?주|동안|(?<=[일주]) ?[간후뒤]|\([월화수목금토일]\)"
MONTH_AND_DAY = "(?:(?P<year>[0-9]{4})년 ?)?(?P<month>[0-9]{1,2})월 ?(?P<day>[0-9]{1,2})일"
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
PLACES = (
    *("왼쪽 위", "가운데 위", "오른쪽 위", "왼쪽 가운데", "한가운데", "오른쪽 가운데"),
    *("왼쪽 아래", "가운데 아래", "오른쪽 아래"),
)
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

# How boards and buttons speak of a move, after `spaced_out`, and what that is in the notation.
PHRASES = (
    (r": [-+]?[0-9]+ 점\.?$| ?\((?:3 개를 1 개로|10 개 초과)\)", ""),
    (r"([0-9]) 행,? ([0-9]) 열[을의]?", r"\1,\2"),
    (r"(?<=[0-9]) 타일[을를]?\b|(?<=[0-9]) [을를]\b", ""),
    (r"^([0-9] ?[, ] ?[0-9]) 가져[가오]기|^가져[가오]기 ([0-9] ?[, ] ?[0-9])", r"take \1\2"),
    (r"^(\w[\w ]*) (?:선택|신타일)$", r"god \1"),
    (r"뒤집어서", "waste"),
    (r"1 층[,의]? (?=왼쪽|오른쪽|left|right)| 놓기\b", ""),
    (r"1 층에(?: 배치(?:하기)?)?", "at right"),
    (r"(?<!배치)(?<!배치하기) ([a-d][1-5]) (?:에 배치(?:하기)?|에|배치(?:하기)?)\b", r" at \1"),
    (r"배치(?:하기)? (?=[a-d][1-5]\b|left|right)", "at "),
    (r"\b([rygbw])(?:\1\1)? [을를] ([rygbw]) 으?로\b", r"\1:\2"),
    (r"(?<!교환) ((?:[rygbw]:[rygbw] )+)교환$", r" trade \1"),
)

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


def clauses_in_english(words: list[str]) -> list[str]:
    """The words after the cell or the god. A side may have 배치 before it, after it, or not at all."""
    english: list[str] = []
    for before, word in zip(["", *words], words, strict=False):
        if word in SIDES:
            english += [SIDES[word]] if keyword_of(before) == "at" else ["at", SIDES[word]]
        elif not (before in SIDES and word in KEYWORDS["at"]):
            english.append(keyword_of(word))
    return english
