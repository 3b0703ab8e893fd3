"""A guest's reply in Korean."""

import pytest

from orbis_cli.notation.read import read_move
from tests.support.replies import order_in


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("가져가기 2,1 황무지", "take 2,1 waste"),
        ("가져가기2,1 황무지로 할게요~", "take 2,1 waste"),
        ("2,1 가져갈게요 ㅎㅎ", "take 2,1"),
        ("2,1 가져가기 황무지", "take 2,1 waste"),
        ("take 2,1 부탁드립니다.", "take 2,1"),
        ("가져가기 2,1 왼쪽에 놓을게요", "take 2,1 at left"),
        ("가져가기 2,1\n교환 빨강:파랑", "take 2,1 trade R:B"),
        ("1,1 타일을 C3에 배치", "take 1,1 at C3"),
        ("2행 1열 1층 왼쪽에 배치할게요", "take 2,1 at left"),
        ("2,1 뒤집어서 오른쪽에 놓기: -1점", "take 2,1 waste at right"),
        ("사랑 선택", "god love"),
        ("사랑 신타일", "god love"),
        ("신 사랑", "god love"),
        ("바다의 신으로 하겠습니다", "god oceans"),
        ("안녕하세요 잘 지내시죠 저는 이렇게 둘게요\n가져가기 2,1\n감사합니다", "take 2,1"),
        ("가져가기 2,1\n\n수신인이 아니라면 이 메일을 지워 주십시오.", "take 2,1"),
    ],
)
def test_a_move_is_read_with_its_politeness(text, move):
    assert order_in(text).move == read_move(move)


@pytest.mark.parametrize(
    ("text", "kind", "argument"),
    [
        ("게임판 보여 주세요", "board", ""),
        ("수", "moves", ""),
        ("힌트 좀 주세요!", "hint", ""),
        ("무르기 할게요", "undo", ""),
        ("물러 주세요", "undo", ""),
        ("기권합니다.", "resign", ""),
        ("동의합니다", "agree", ""),
        ("동의 ab12-cd34-ef56-0078", "agree", "ab12-cd34-ef56-0078"),
        ("네~", "yes", ""),
        ("중지", "stop", ""),
        ("시작", "start", ""),
        ("규칙 사원", "rules", "사원"),
        ("부재 금요일까지", "away", "금요일"),
        ("부재 12월 30일까지", "away", "12월 30일"),
        ("말 내일 둘게요", "say", ""),
        ("메모: 잘 부탁해요", "note", ""),
    ],
)
def test_a_word_is_read(text, kind, argument):
    order = order_in(text)
    assert (order.kind, order.argument) == (kind, argument)


@pytest.mark.parametrize(
    "text",
    [
        "가져가기 2,1\n아니, 잘못 썼어요",
        "가져가기 2,1\n잠깐만요",
        "가져가기 2,1\n\n그거 말고 다른 걸로요",
        "가져가기 2,1\n취소할게요",
        "가져가기 2,1 대신 2,2",
        "가져가기 2,1 할까요",
        "가져가기 2,1?",
        "가져가기 2,1...",
        "2,1 가져가면 좋을까요",
        "2,1 가져갈게요 아니 2,2",
        "만약\n가져가기 2,1\n하면 어떻게 되나요",
        "가져가기 2,1\n\n안녕\n왼쪽",
        "기권 안 합니다",
        "기권할까요?",
        "동의 안 해요",
        "말 그대로 어렵네요",
    ],
)
def test_a_doubtful_reply_is_no_order(text):
    assert order_in(text).kind == "unclear"


def test_a_note_is_kept_as_typed():
    order = order_in("가져가기 2,1\n메모 2,2는 가져가기 아깝네요 ㅎㅎ")
    assert (order.kind, order.note) == ("move", "2,2는 가져가기 아깝네요 ㅎㅎ")


@pytest.mark.parametrize(
    ("text", "kind", "language"),
    [
        ("language ko", "language", "ko"),
        ("한국어", "language", "한국어"),
        ("한국어로 보내 주세요.", "language", "한국어"),
        ("English please", "language", "english"),
        ("언어 영어", "language", "영어"),
        ("한국어\n가져가기 2,1", "move", "한국어"),
        ("take 2,1\n\nKo", "move", None),
    ],
)
def test_a_language_comes_alone_or_with_an_order(text, kind, language):
    order = order_in(text)
    assert (order.kind, order.language) == (kind, language)
