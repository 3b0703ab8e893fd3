import pytest

import orbis_cli
from orbis_cli.analysis.verdict import verdict_on
from orbis_cli.notation.read import read_move
from orbis_cli.render.reasons import faults, merits
from orbis_cli.rules.market import CELL_NAMES
from orbis_cli.rules.turn import play
from tests.support.games import played
from tests.support.sealed import play_rounds, start_sealed, stranger
from tools.planted_mistakes import NAMES, planted, sound_game, temple_left


def test_it_gives_a_move_and_two_others_with_their_worth_and_reasons(game):
    game.play(turns=8)
    before, hint = game.save.read_bytes(), game.json("hint --steps 100")
    options = [hint, *hint["alternatives"]]
    assert len({option["move"] for option in options}) == 3 and game.save.read_bytes() == before
    assert hint["loss"] == 0 and all(option["loss"] >= 0 and option["reasons"] for option in options)
    assert any(option["loss"] for option in options)
    assert (hint["turn"], hint["player"], hint["played"]) == (9, "Ann", None)
    assert hint == orbis_cli.hint(game.game, steps=100)
    assert game.json("auto --bot master-100")["last_move"] == hint["move"]


def test_an_earlier_turn_of_a_finished_game(ann):
    game = played(30)
    orbis_cli.save(game, ann.save)
    turn, hint = game.turns[11], ann.json("hint --at 11 --steps 0")
    play(turn.before, read_move(hint["move"]))
    assert (hint["turn"], hint["player"], hint["played"]["move"]) == (12, "Bo", turn.entry.move)
    assert hint == orbis_cli.hint(game, at=11, steps=0)
    assert "Bo played" in ann.ok("hint --at 11 --steps 0")
    assert ann.json("moves --at 11")["moves"] == orbis_cli.moves(played(11)) == orbis_cli.moves(game, at=11)
    assert ann.json("moves --at 30")["moves"] == orbis_cli.moves(game, at=30) == []
    assert ann.refused(1, "game-over", "hint").commands == ["review save.json", "hint save.json --at 29"]


@pytest.mark.parametrize("command", ["hint --at 1", "hint --at -1", "moves --at 1"])
def test_a_turn_that_was_not_played_is_refused(game, command):
    game.refused(1, "no-such-turn", command)


def test_the_turn_of_a_bot_can_be_looked_at(ann):
    ann.ok("new --players Ann,bot:greedy --seed 1")
    ann.play()
    assert ann.game.turns[1].entry.move in ann.json("moves --at 1")["moves"]
    assert ann.json("hint --at 1 --steps 0")["played"]["move"] == ann.game.turns[1].entry.move


def test_a_sealed_game_shows_its_past_to_all_and_its_new_tile_to_the_mover_alone(ann, bo):
    start_sealed(ann, bo)
    play_rounds([ann, bo], 1)
    cy = stranger(ann, "Cy")
    for command in ("hint --at 1 --steps 0", "moves --at 1", "review --steps 0 --jobs 1"):
        assert ann.json(command) == bo.json(command) == cy.json(command)
    assert [bool(turn["draw"]) for turn in ann.json("review --steps 0 --jobs 1")["turns"]] == [True, False]
    assert ann.json("hint --at 2 --steps 0")["turn"] == 3
    bo.refused(1, "face-down", "hint --at 2")
    assert set(bo.json("moves --at 2")["moves"]) < set(ann.json("moves --at 2")["moves"])


def test_a_temple_that_the_rival_would_take_is_the_reason_for_and_against():
    for seed in map(str, range(20)):
        if case := planted(temple_left, sound_game(seed, 2), seed, 1000):
            position, mistake = case
            why = verdict_on(position, mistake, 3000).why
            if why and why.causes and why.causes[0].token and why.causes[0].is_next:
                break
    rival, cell = NAMES[1 - position.seat], CELL_NAMES[position.market.index(why.causes[0].piece)]
    against, where = (str(faults(why, NAMES)[index]) for index in (0, -1))
    assert against == f"{rival} then most likely takes the white temple at {cell}, and the 7 token with it"
    assert f"{rival}'s temples +" in where
    assert str(merits(why, NAMES)[0]) == f"keeps the white temple at {cell} from {rival}"


@pytest.mark.parametrize("command", ["hint --at 99", "new study.json --from save.json --at 99"])
def test_the_turns_offered_for_a_finished_game_all_have_a_move_to_make(ann, command):
    orbis_cli.save(played(30), ann.save)
    assert "0 to 29" in ann.refused(1, "no-such-turn", command)
