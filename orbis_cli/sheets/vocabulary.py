"""The words that a sheet accepts, in any language. The first spelling of each is the one exported."""

import re
from collections.abc import Mapping
from typing import Generic, TypeVar

from orbis_cli import korean
from orbis_cli.rules.cubes import COLOUR_NAMES
from orbis_cli.text import folded

T = TypeVar("T")


def _key(word: str) -> str:
    return re.sub(r"[\s_:]+", "", folded(word)).removesuffix(".")


class Vocabulary(Generic[T]):
    def __init__(self, spellings: Mapping[T, str]) -> None:
        listed = {meaning: words.split("|") for meaning, words in spellings.items()}
        self.word = {meaning: words[0] for meaning, words in listed.items()}
        self._meanings = {_key(word): meaning for meaning, words in listed.items() for word in words}

    def meaning(self, typed: str) -> T | None:
        return self._meanings.get(_key(typed))


COLUMNS = Vocabulary(
    {
        "piece": "piece|type|what|종류",
        "name": "name|이름",
        "era": "era|age|시대",
        "star": "star|stars|별",
        "colour": "colour|color|색|색깔|색상",
        "cost": "cost|price|비용",
        "points": "points|point|score|vp|점수",
        "effect": "effect|kind|효과",
        "details": "details|detail|내용",
        "number": "temple number|number|사원 번호",
        "players": "players|min players|인원",
        "id": "id",
        "notes": "notes|note|comment|comments|메모|비고",
    }
)
PIECES = Vocabulary(
    {
        "tile": "tile|region|region tile|섬타일|타일",
        "god": "god|신타일|신",
        "tokens": "tokens|token|temple tokens|temple token|사원 토큰|토큰",
        "edition": "edition|box|에디션",
        "example": "example|예시",
    }
)
STARS = Vocabulary(
    {
        2: "none|no|no star|없음",
        3: "red|red star|r|빨간색|빨강|빨간 별",
        4: "white|white star|w|흰색|하양|흰 별",
    }
)
ERAS = Vocabulary({1: "1|i|era 1|1시대", 2: "2|ii|era 2|2시대", 3: "3|iii|era 3|3시대"})
TOTAL = Vocabulary({True: "total|totals|sum|합계"})
NOTHING = Vocabulary({True: "none|-|\u2013|\u2014|free|plain|n/a|없음"})

_COLOURS = {
    letter: "|".join([name, letter, *korean.COLOURS[letter]]) for letter, name in COLOUR_NAMES.items()
}
_KINDS = {
    "farm": "farm|farms|농장",
    "village": "village|villages|마을",
    "volcano": "volcano|volcanoes|volcanos|화산",
    "forest": "forest|forests|숲",
    "lake": "lake|lakes|호수",
    "temple": "temple|temples|사원",
}
COLOURS = Vocabulary(_COLOURS)
CUBES = Vocabulary(_COLOURS | {"*": "any|*|아무|아무색"})
THINGS = Vocabulary(_COLOURS | _KINDS | {"wasteland": "wasteland|wastelands|황무지"})
TILE_EFFECTS = Vocabulary(_KINDS | {"infinity": "infinity|infinity token|infinity farm|무한대|무한대 토큰"})
GOD_EFFECTS = Vocabulary(
    {
        "gift": "gift|선물",
        "sacrifice": "sacrifice|희생",
        "most": "most|최다",
        "fewest": "fewest|least|최소",
        "set": "set|세트",
    }
)
