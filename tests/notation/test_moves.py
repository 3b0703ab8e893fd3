import pytest
from hypothesis import given
from hypothesis import strategies as st

from orbis_cli.errors import OrbisError
from orbis_cli.notation.read import read_move
from orbis_cli.notation.write import write_move


@pytest.mark.parametrize(
    "text",
    ["take 2 1", "take 2, 1", "take (2,1)", "TAKE\u00a02,1", "take \uff12\uff0c\uff11", "\ufefftake 2 ,1 "],
)
def test_one_cell_in_many_spellings(text):
    assert read_move(text) == read_move("take 2,1")


def test_clauses_come_in_any_order_and_are_written_in_one():
    text = "take 3 3 discard white Red burn blue@2 3 r@(1,1) gain w r pay BG trade red:Blue G : W at b2"
    assert (
        write_move(read_move(text))
        == "take 3,3 at B2 trade R:B G:W pay GB gain RW burn R@1,1 B@2,3 discard RW"
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "empty"),
        ("tkae 1,1", "Did you mean 'take'"),
        ("take 4,1", "no market cell"),
        ("take 1", "ROW,COLUMN"),
        ("take 1,1 at B5", "no slot"),
        ("take 1,1 at rihgt", "Did you mean 'right'"),
        ("take 1,1 B2", "at b2"),
        ("take 1,1 wsate", "Did you mean 'waste'"),
        ("take 1,1 pay R discrad R", "Did you mean 'discard'"),
        ("take 1,1 pay R pay B", "repeats"),
        ("take 1,1 god love", "repeats"),
        ("take 1,1 pay *", "names no cubes"),
        ("take 1,1 pay", "needs cubes"),
        ("take 1,1 trade R:R", "two different colours"),
        ("take 1,1 burn R@0,1", "no market cell"),
        ("take 1,1 burn R", "one word a cube"),
        ("god", "needs the id"),
        ("take 1,1 " + "x" * 2000, "at most"),
    ],
)
def test_what_cannot_be_parsed(text, words):
    with pytest.raises(OrbisError, match=words) as caught:
        read_move(text)
    assert caught.value.status == 2


@given(
    st.lists(
        st.sampled_from(
            [
                "take",
                "god",
                "at",
                "1",
                "2,3",
                "R",
                "R:B",
                "R@1",
                "burn",
                "pay",
                "skip",
                "waste",
                "B2",
                "@",
                ":",
                "\x1b",
            ]
        ),
        max_size=8,
    )
)
def test_any_words_are_a_move_or_a_clear_refusal(tokens):
    try:
        move = read_move(" ".join(["take 1,1", *tokens]))
    except OrbisError as error:
        assert error.code == "bad-move" and error.message.isprintable()
    else:
        assert read_move(write_move(move)) == move
