from datetime import date

import pytest

from orbis_cli.guests.reading.orders import Offer, Order, objections
from orbis_cli.guests.reading.quotes import own_lines
from orbis_cli.notation.read import read_move
from orbis_cli.notation.values import read_date
from tests.support.replies import HEADS, OURS, likely, marked, order_in

LONG = "take 2,1 at B2 trade R:B G:W pay GG gain W burn R@1,1 B@2,3 discard B"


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
        "take 1,2 :)\n\nThanks:)",
        "take 1,2, please \U0001f600",
        "take%201%2C2",
        "take 1,2Sent from my Galaxy-------- Original message --------From: Ann[Orbis] take 3,3[/Orbis]",
        "take 1,2Von meinem Galaxy gesendet",
        "가져가기 1,2내 Galaxy에서 보냄",
        "Oops, my last reply was a mistake.\n\ntake 1,2",
        "build 1,2",
        "take 1,2\n\nBo Kim\nFloor 3,1 Main St\n테헤란로 12, 2,3층",
        "take 1,2\n\nSay hi to your mum\n\nnote to self: shop",
        "Build 1,2: +1 point\ncosts G, leaves you no cubes",
        "Row 1, column 2",
        "1행 2열",
        "1,2",
        "take 1,2\n\nBo\nHelp\n010 1 2\nEnglish",
        "-- \ntake 1,2\nBo\nstop\nMaybe is my middle name",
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
        ("take 1,2\nat left, I think", "in a sentence", ["take 1,2 at left"]),
        ("take 1,2\nThanks\nat left", "second thoughts", ["take 1,2"]),
        ("take 1,2 pay R\nB", "several", ["take 1,2 pay RB", "take 1,2 pay R"]),
        ("take 1,2\ngod love", "several", ["god love", "take 1,2"]),
        ("take 1,2 or take 2,2", "in a sentence", ["take 2,2", "take 1,2"]),
        ("take 1,2\n\nNo, better take 2,2.", "several", ["take 2,2", "take 1,2"]),
        ("take 1,2\n\n________\n\nSorry,\ntake 3,2", "several", ["take 3,2", "take 1,2"]),
        ("take 1,2\n--\ntake 3,2", "several", ["take 3,2", "take 1,2"]),
        ("take 1,2\nresign", "several", ["take 1,2", "resign"]),
        ("take 1,2\ntake 4,4", "several", ["take 1,2"]),
        ("Yes.\nBut take 2,2 instead", "several", ["take 2,2", "yes"]),
        ("take 1,2\n잘못 눌렀어요", "second thoughts", ["take 1,2"]),
        ("take 1,2\n\nIgnore this message, I sent it by mistake.", "second thoughts", ["take 1,2"]),
        ("Did this ever reach you?\n\ntake 1,2", "may be quoted", ["take 1,2"]),
        ("이거 받으셨나요\n\n가져가기 1,2", "may be quoted", ["take 1,2"]),
        ("> one\n\ntake 1,2\n\n> two", "may be quoted", ["take 1,2"]),
        ("reply with: take 1,2 at left", "may be quoted", ["take 1,2 at left"]),
        ("> one\ntake 1,2\n> two", "may be quoted", ["take 1,2"]),
    ],
)
def test_what_is_in_doubt_is_not_played(text, doubt, candidates):
    assert (order_in(text).doubt, likely(order_in(text))) == (doubt, candidates)


@pytest.mark.parametrize("text", ["take 4,4", "take 1,2 at rigth", "take 1,2\npay", "take 1,2 trade R"])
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
    assert order_in(text).kind == "unclear"


ADDED = [
    "CAUTION: this mail is from outside the company.\n________________________________",
    "You don't often get email from bo@example.org. Learn why this is important",
    "Is this message suspicious, or from an unknown sender? Report it.",
    "If this message has reached you by mistake, it may be\nprivate, and you must not take that lightly.",
    "Note: this email is meant only for the person that it names.",
    "이 메일을 잘못 받으셨다면 발신자에게 알리고 무시하시기 바랍니다.",
    "Bo Kim\nNote: new mobile 010 1234 5678",
    "[EXTERNAL]",
]


@pytest.mark.parametrize("added", ADDED)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_what_a_system_adds_neither_blocks_a_move_nor_becomes_a_note(added, gap):
    quote = f"{HEADS['english']}\n{marked(OURS)}"
    for parts in ([added, "take 1,2"], ["take 1,2", added], ["take 1,2", quote, added]):
        assert order_in(gap.join(parts)) == Order("move", read_move("take 1,2"))


def test_a_note_that_may_be_a_signatures_is_held_back_and_named():
    order = order_in("take 1,2\n\nBo\nNote: I work on Mondays only")
    assert (order.kind, order.note, order.withheld) == ("move", None, "Note: I work on Mondays only")


@pytest.mark.parametrize("tap", ["yes", "예", "take 1,2 at left"])
@pytest.mark.parametrize(
    "around",
    [
        "Seen this?",
        "Maybe take 3,3 is best",
        "Oops, never mind",
        HEADS["korean outlook"],
        marked(OURS),
        "Do not",
        *ADDED,
    ],
)
def test_an_offered_button_or_yes_works_whatever_surrounds_it(tap, around):
    offer = Offer(["take 1,2 at left"], objections(own_lines(["take 1,2", *around.split("\n")])))
    assert order_in(f"{around}\n{tap}\n{around}", offer=offer) == order_in(tap)


@pytest.mark.parametrize("text", ["take 1,2 at left\n잘못 눌렀어요", "yes\nOops, no.", "yes\ntake 3,3"])
def test_new_words_can_still_take_a_tap_back(text):
    assert order_in(text, offer=Offer(["take 1,2 at left"])).kind == "unclear"


def test_an_undo_may_come_with_an_apology():
    assert order_in("undo\nOops, wrong button").kind == order_in("무르기\n잘못 눌렀어요").kind == "undo"


def test_only_a_god_of_the_edition_is_heard_beside_a_move():
    assert order_in("god zeus", gods=["zeus"]).move == order_in("Choose Zeus", gods=["zeus"]).move
    assert order_in("take 1,2\nChoose wisely\nGod knows").kind == "move"
    assert order_in("god lvoe").move.god == "lvoe"


@pytest.mark.parametrize("word", ["OK!", "네 맞아요"])
def test_assent_takes_an_offer_but_resigns_no_game(word):
    assert order_in(word, offer=Offer(["take 1,2"])).kind == "yes"
    assert order_in(word, offer=Offer(["yes"])).kind == "unclear"


@pytest.mark.parametrize("text", ["away Jan 10", "away 1월 10일", "away 1월 10일까지", "1월 10일까지 부재"])
def test_an_absence_is_read_with_its_date(text):
    assert read_date(order_in(text).argument, date(2027, 1, 1)) == date(2027, 1, 10)
