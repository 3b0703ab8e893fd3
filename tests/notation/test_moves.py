import pytest
from hypothesis import given
from hypothesis import strategies as st

from orbis_cli.errors import OrbisError
from orbis_cli.notation.read import read_move
from orbis_cli.notation.write import write_move
from tests.support.wording import ids_of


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
    ("text", "template", "meant"),
    [
        ("", "The move is empty.", None),
        ("tkae 1,1", "A move starts with 'take' or 'god', not '{word}'.", "take"),
        ("take", "A cell is ROW,COLUMN, from 1,1 at the top left to 3,3.", None),
        ("take 4,1", "'{word}' is no market cell.", None),
        ("take 1", "'{word}' is no market cell.", None),
        ("take 1,1 at B5", "'{word}' is no slot.", None),
        ("take 1,1 at rihgt", "'{word}' is no slot.", "right"),
        ("take 1,1 wsate", "'{word}' does not belong here.", "waste"),
        ("take 1,1 pay R discrad R", "'{word}' names no cubes.", "discard"),
        ("take 1,1 pay R pay B", "'{word}' repeats a clause.", None),
        ("take 1,1 god love", "'{word}' repeats a clause.", None),
        ("take 1,1 pay *", "'{word}' names no cubes.", None),
        ("take 1,1 pay", "'{clause}' needs cubes, as in: {example}", None),
        ("take 1,1 trade R:R", "'{word}' is no trade.", None),
        ("take 1,1 burn R@0,1", "'{word}' is no market cell.", None),
        ("take 1,1 burn R", "'{word}' does not fit.", None),
        ("god", "'god' needs the id of a god on offer, as in: {example}", None),
        ("take 1,1 " + "x" * 2000, "A move has at most {limit} characters.", None),
    ],
)
def test_what_cannot_be_parsed(text, template, meant):
    with pytest.raises(OrbisError) as caught:
        read_move(text)
    error = caught.value
    hints = [said.arguments["word"] for said in error.cause.messages() if said.id == "Did you mean '{word}'?"]
    assert (error.code, error.status, ids_of(error)[0]) == ("bad-move", 2, template)
    assert hints == ([meant] if meant else [])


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


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("2,1", "take 2,1"),
        ("build 3,3 at C2", "take 3,3 at C2"),
        ("Flip 1,1 on the left: -1 point", "take 1,1 waste at left"),
        ("take row 2, column 1 to wasteland in row A, right", "take 2,1 waste at right"),
        ("take 1,2 b2 trade WWW for Y and 3 red for 1 blue", "take 1,2 at B2 trade W:Y R:B"),
        ("Choose love", "god love"),
        ("가져가기 1행 1열 1층 왼쪽", "take 1,1 at left"),
        ("1,1 타일을 B2에 배치 교환 WWW를 Y로", "take 1,1 at B2 trade W:Y"),
    ],
)
def test_the_words_of_boards_and_buttons_are_read(typed, move):
    assert write_move(read_move(typed)) == move
