import pytest

from tests.support.terminal import at_terminal


def test_it_asks_at_each_choice_and_again_after_a_bad_answer(rigged):
    ann = rigged(effect={"kind": "farm", "cubes": "*" * 6})
    ann.ok("move save.json take 1,1 gain RRRYYY")
    ann.ok("move save.json take 3,3")
    dialogue = [
        ("left or right? [right]", "D1"),
        ("needs tiles", "left"),
        ("Gain which 6", "wwwwww"),
        ("Discard which 2", ""),
    ]
    assert at_terminal(ann, "move save.json take 1,1", *dialogue)[0] == 0
    assert ann.json("show")["last_move"] == "take 1,1 at left gain WWWWWW discard WW"


@pytest.mark.parametrize("word", ["quit", "취소"])
def test_a_move_can_be_given_up_at_a_question(game, word):
    game.play(turns=2)
    status, _ = at_terminal(game, "move save.json take 1,1 waste", ("left or right?", word))
    assert (status, game.turn) == (2, 2)


def test_it_asks_whether_to_use_an_effect(rigged):
    ann = rigged(colour="R", effect={"kind": "volcano", "cubes": "R"})
    at_terminal(ann, "move save.json take 1,1", ("burn R", "y"), ("from where", "R@2,1"))
    at_terminal(ann, "move save.json take 1,1", ("burn R", "n"))
    assert [turn.entry.move for turn in ann.game.turns] == [
        "take 1,1 at right burn R@2,1",
        "take 1,1 at right skip",
    ]


@pytest.mark.parametrize(("answer", "status", "turn"), [("", 0, 1), ("n", 1, 0), (None, 130, 0)])
def test_it_asks_before_a_flip(rigged, answer, status, turn):
    ann = rigged(cost="B")
    exit_status, out = at_terminal(ann, "move save.json take 1,1", ("Flip it to wasteland?", answer))
    assert (exit_status, ann.turn) == (status, turn) and "Traceback" not in out


def test_yes_takes_the_defaults(rigged):
    ann = rigged(cost="B")
    assert at_terminal(ann, "move save.json take 1,1 --yes")[0] == 0 and ann.turn == 1


def test_a_terminal_gets_colour_unless_told_not_to(game):
    assert "\x1b[1;3" in at_terminal(game, "show")[1]
    plain = at_terminal(game, "show", env={"NO_COLOR": "1"})[1]
    assert plain.replace("\r", "") == game.ok("show") and "\x1b" not in plain


def test_simulate_shows_progress_and_resign_asks_first(game):
    assert "0/8" in at_terminal(game, "simulate --bots random,random --games 8")[1]
    at_terminal(game, "resign", ("Resign as Ann?", "n"))
    assert not game.game.over


@pytest.mark.parametrize(("security", "port"), [("starttls", 587), ("tls", 465), ("none", 25)])
def test_setup_offers_the_port_of_the_encryption(ann, security, port):
    answers = [("address", "ann@example.org"), ("msmtp", ""), ("SMTP", "127.0.0.1"), ("encryption", security)]
    assert at_terminal(ann, "setup", *answers, (f"port [{port}]", None))[0] == 130


def test_a_question_takes_a_korean_yes(game):
    at_terminal(game, "resign", ("Resign as Ann?", "글쎄"), ("Resign as Ann?", "네"))
    assert game.game.over
