import pytest

from orbis_cli.guests.reading.orders import Order, read_order
from orbis_cli.notation.read import read_move

LONG = "take 2,1 at B2 trade R:B G:W pay GG gain W burn R@1,1 B@2,3 discard B"


def order_in(text):
    return read_order(text.split("\n"))


@pytest.mark.parametrize(
    "text",
    [
        "take 1,2",
        "Take 1,2.",
        "TAKE 1, 2!",
        "\u201cTake 1,2\u201d.",
        "*take\u00a01\uff0c2*\u3002",
        "Hi Ann,\ntake 1,2\nThanks!\nBo",
        "hi\ntake 1,2\nthanks a lot\nbo",
        "안녕하세요\nTake 1,2\n감사합니다",
        "Here is my move for this turn:\ntake 1,2\n\nTake care\nB",
        "take 1,2\n\nTake 1,2.",
        "Oh my god this is hard.\ntake 1,2\nGod bless",
        "I will take 1,2, since it is cheap.\n\ntake 1,2\n\nSent from my phone",
        "take 1,2\n\nNote: this email is confidential.",
    ],
)
def test_a_move_on_its_own_line_is_read(text):
    assert order_in(text) == Order("move", read_move("take 1,2"))


@pytest.mark.parametrize(
    "word",
    ["undo", "resign", "agree", "join", "yes", "board", "moves", "hint", "rules", "help", "stop", "start"],
)
def test_a_word_is_an_order_only_on_its_own_line(word):
    assert order_in(f"Hello,\n{word.title()}.\nThanks") == Order(word)
    assert order_in(f"I would never say {word} to that") == Order(doubt="nothing")
    assert order_in(f"It looks bad for me, but I do not want to\n{word}") == Order(doubt="nothing")


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("Agree 01AB\u20134567-89ab-cdef.", Order("agree", argument="01ab-4567-89ab-cdef")),
        ("Rules gods", Order("rules", argument="gods")),
        ("Help?", Order("help")),
        ("Resign?", Order(doubt="nothing")),
        ("Agree with you", Order(doubt="nothing")),
        ("Rules are hard", Order(doubt="nothing")),
        ("", Order(doubt="nothing")),
        ("Note: Don\u2019t take 3,3!", Order("note", note="Don\u2019t take 3,3!")),
        ("Undo\nnote Sorry", Order("undo", note="Sorry")),
        ("note 잘 해요\nyes", Order("yes", note="잘 해요")),
        ("god love\nnote now take 3,3\nBo", Order("move", read_move("god love"), "now take 3,3")),
        ("note good luck\ngod love", Order("move", read_move("god love"), "good luck")),
    ],
)
def test_arguments_and_notes(text, order):
    assert order_in(text) == order


def test_a_wrapped_note_is_whole_and_its_end_never_plays():
    start = "note That was a fine turn, Ann, and if I were in your seat I would now"
    assert order_in(f"{start}\nwait a bit.\nBo") == Order("note", note=f"{start[5:]} wait a bit.")
    assert order_in(f"{start}\ntake 3,3").doubt == "in a sentence"


@pytest.mark.parametrize(
    ("text", "doubt", "candidates"),
    [
        ("I think I'll take 1,2 at left this time", "in a sentence", ["take 1,2 at left"]),
        ("take 1,2?", "in a sentence", ["take 1,2"]),
        ("take 1,2...", "in a sentence", ["take 1,2"]),
        ("Take 1,2 would be silly", "in a sentence", ["take 1,2"]),
        ("Do not\ntake 1,2", "in a sentence", ["take 1,2"]),
        ("take 1,2\nwould be silly", "in a sentence", ["take 1,2"]),
        ("take 1,2\nat left, please", "in a sentence", ["take 1,2 at left"]),
        ("take 1,2\nThanks\nat left", "in a sentence", ["take 1,2"]),
        ("take 1,2 pay R\nB", "in a sentence", ["take 1,2 pay RB"]),
        ("take 1,2\ngod love", "several", ["take 1,2", "god love"]),
        ("take 1,2 or take 2,2", "several", ["take 1,2", "take 2,2"]),
        ("take 1,2\n\nNo, better take 2,2.", "several", ["take 1,2", "take 2,2"]),
        ("take 1,2\nresign", "several", ["take 1,2"]),
        ("take 1,2\ntake 4,4", "several", ["take 1,2"]),
        ("Yes.\nBut take 2,2 instead", "several", ["take 2,2"]),
    ],
)
def test_what_is_in_doubt_is_not_played(text, doubt, candidates):
    assert order_in(text) == Order(doubt=doubt, candidates=tuple(map(read_move, candidates)))


@pytest.mark.parametrize("text", ["take 4,4", "take 1,2 at rigth", "take 1,2 left", "take 1,2\npay", "3,3"])
def test_a_slip_in_a_move_comes_with_its_error(text):
    order = order_in(text)
    assert (order.kind, order.doubt, order.error.code) == ("unclear", "malformed", "bad-move")


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("move", [LONG, "god love waste pay RR skip"])
def test_a_move_wrapped_at_any_space_is_joined(move, gap):
    words = move.split()
    for cut in range(1, len(words)):
        wrapped = " ".join(words[:cut]) + gap + " ".join(words[cut:])
        assert order_in(wrapped).move == read_move(move), wrapped


@pytest.mark.parametrize(
    "text",
    [
        "take 1,2\nOops no, I meant the one at 3,2",
        "I would never play this:\ntake 1,2 waste\nWhat do you think?",
        "take 1,2\n\nOr rather the green one at 3,2.",
        "undo\n\nNo, leave it.",
    ],
)
def test_an_order_that_its_writer_doubts_or_takes_back_is_not_played(text):
    assert read_order(text.split("\n")).kind == "unclear"
