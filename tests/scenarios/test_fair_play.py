"""Each row of "What remains" in docs/reference/fair-play.md: what the cheat gains, and what it cannot."""

import json
import shutil
from collections import Counter

import pytest

import orbis_cli
from orbis_cli.notation.read import read_move
from orbis_cli.record.chains import with_link
from orbis_cli.record.held import HeldSeats
from orbis_cli.saves.actions import turns
from orbis_cli.saves.actions.actor import Actor
from orbis_cli.saves.entries import with_bot_answers
from tests.support.machine import words
from tests.support.sealed import stranger

NOW = "2026-01-01T00:00:00Z"
GUESSES = [f"guess {number}" for number in range(25)]


def new(players="Ann,Bo", number=0):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("secrets.token_hex", lambda _size: f"{number:016x}")
        patch.setattr("orbis_cli.api.new_games.system_clock", lambda: NOW)
        return orbis_cli.start(players, name="friday")


def turn(game, computer=None, cell="1,1", **how):
    """By default each player has a computer of their own, whose secret is their name."""
    secret = computer or game.seats[game.position.seat].name
    actor = Actor(how.pop("now", NOW), machine_secret=lambda: secret, **how)
    return with_bot_answers(turns.play(game, actor, read_move(f"take {cell} waste")).game, NOW)


def after(game, count):
    for _ in range(count):
        game = turn(game)
    return game


def drawn(game, cell=0):
    return game.position.market[cell].id


def undo(game):
    return turns.undo(game, Actor(NOW)).game


def test_anyone_knows_round_1_and_only_the_maker_can_choose_it():
    game = new("Ann,Bo,Cy")
    assert {drawn(turn(turn(turn(game, guess), guess), guess)) for guess in GUESSES} == {
        drawn(after(game, 3))
    }
    assert len({new(number=number).position.market for number in range(5)}) == 5


def test_later_the_mover_learns_their_own_refill_and_cannot_change_it():
    game = after(new(), 4)
    real = drawn(turn(game))
    assert drawn(turn(game, now="2026-02-02T00:00:00Z")) == real
    assert drawn(turn(game, cell="3,3"), cell=8) == real
    with_god = turns.play(
        game, Actor(NOW, machine_secret=lambda: "Ann"), read_move(f"god {game.position.gods[0].id}")
    )
    assert turn(undo(with_god.game)).position.market == turn(game).position.market


def hits(guess, games=60):
    """How often a guess at the tile of turn 6 is right."""
    starts = [after(new(number=number), 4) for number in range(games)]
    return sum(drawn(guess(game)) == drawn(after(game, 2)) for game in starts) / games


def test_playing_on_in_a_copy_does_not_show_the_next_players_refill():
    assert hits(lambda game: turn(turn(game), "Ann")) < 0.3
    assert hits(lambda game: turn(turn(game), "Bo")) == 1


def test_undone_tiles_come_again_in_order_and_the_board_says_so():
    start = after(new(), 4)
    first, second = after(start, 1), after(start, 2)
    back = undo(undo(second))
    assert "The next 2 tiles were turned up" in words(orbis_cli.board(back))
    for computer in GUESSES:
        again = turn(back, computer, "2,2")
        assert (drawn(again, 4), drawn(turn(again, computer))) == (drawn(first), drawn(second))


def test_a_bots_refill_is_known_to_the_person_before_it_and_not_to_the_one_before_them():
    starts = [after(new("Ann,Bo,bot:random", number), 3) for number in range(30)]

    def bots_refill(game):
        return game.drawn.refills[-1]

    assert all(bots_refill(turn(game, cell="2,2")) == bots_refill(turn(game)) for game in starts)
    assert all(bots_refill(turn(game, "Ann")) != bots_refill(turn(game)) for game in starts)


def test_neighbours_on_one_computer_choose_only_at_the_start_of_round_2():
    def up_to(count, secret):
        game = new("Ann,Bo,Cy")
        for _ in range(count):
            game = turn(game, "Ann" if game.position.seat == 0 else secret)
        return game

    # Bo's and Cy's first links are free, but Ann's second is not theirs to know.
    game = up_to(3, "host")
    assert len({turn(game, "Ann").drawn.refills[-1], turn(game, "host").drawn.refills[-1]}) == 2
    # With seats on both sides of the round's end, the choice of a first link reaches a draw that they know.
    ours = turn(turn(new("Ann,Bo,Cy"), "host"))
    assert len({drawn(turn(turn(ours, guess), "host")) for guess in GUESSES}) > 2
    later = turn(turn(turn(turn(ours, "host"), "host")), "host")
    assert len({drawn(turn(later, secret)) for secret in ["host", *GUESSES]}) <= 2


def test_a_new_chain_or_a_turn_for_another_picks_between_two_tiles_at_most():
    choices = []
    for number in range(8):
        game = after(new(number=number), 4)
        for_ann = turn(game, "Bo", name="Ann", held=HeldSeats({"Bo": []}))
        assert {drawn(turn(game, guess)) for guess in GUESSES} == {drawn(for_ann)}
        assert for_ann.log[-1].by == "Bo" and turn(game, "guess").log[-1].new_chain
        choices.append(len({drawn(for_ann), drawn(turn(game))}))
    assert max(choices) == 2


def test_draws_are_uniform():
    places = Counter()
    for number in range(400):
        game = after(new(number=number), 4)
        stack = next(stack for stack in game.position.stacks if stack)
        places[[tile.id for tile in stack].index(drawn(turn(game)))] += 1
    expected = 400 / len(stack)
    chi_square = sum((places[place] - expected) ** 2 / expected for place in range(len(stack)))
    assert len(places) == len(stack) > 5 and chi_square < 3 * len(stack)


@pytest.fixture
def friends(ann, bo):
    """Each has played two turns, and copied the other's file into place. Nobody has joined."""
    ann.ok("new --players Ann,Bo")
    for mover, other in [(ann, bo), (bo, ann)] * 2:
        assert mover.run("move save.json take 1,1 waste")[::2] == (0, "")
        assert "face down" not in mover.board
        shutil.copy(mover.save, other.save)
    return ann, bo


def test_a_plain_game_has_no_seed_and_knows_its_seats(friends):
    ann, bo = friends
    assert "seed" not in json.loads(ann.save.read_text()) and ann.json("show")["game"]["draws"] == "chained"
    assert [each.json("status")["games"][0]["my_turn"] for each in friends] == [True, False]
    ann.play()
    assert "--as Bo" in ann.refused(1, "not-your-seat", "move save.json take 1,1")
    ann.play("--as", "Bo")
    assert ann.game.log[-1].by == "Ann"
    assert "for them by Ann" in bo.take_from(ann)


def test_an_undo_of_a_friends_turn_takes_their_name_and_is_logged_as_mine(friends):
    ann, _ = friends
    assert "--as Bo" in ann.refused(1, "not-your-seat", "undo save.json")
    ann.ok("undo save.json --as Bo")
    assert ann.game.log[-1].by == "Ann"


def test_an_older_attachment_is_named_refused_and_restored(friends):
    ann, bo = friends
    ann.play()
    shutil.copy(bo.save, ann.save)
    assert "restore save.json" in ann.refused(3, "out-of-date", "move save.json take 1,1").commands
    ann.ok("restore")
    assert ann.turn == 5


def test_a_turn_rewritten_by_a_cheat_shows_on_that_players_computer(friends):
    ann, bo = friends
    cheat = stranger(ann, "Cheat")
    orbis_cli.save(orbis_cli.play(orbis_cli.undo(ann.game), "take 3,3 waste"), cheat.save)
    run = bo.run("receive", cheat.save)
    assert "was not made on this computer" in run.out + run.err
    assert "Bo's turn 4 was played on another computer" in run.out + run.err


def test_another_computer_is_told_of_unless_the_seat_was_carried(friends, tmp_path):
    ann, bo = friends
    ann.play()
    carried, fresh = stranger(ann, "Carried"), stranger(ann, "Fresh")
    bo.ok("seat export -o", tmp_path / "bo.seat")
    assert (bo.home / "secret").read_text() not in (tmp_path / "bo.seat").read_text()
    carried.ok("seat import", tmp_path / "bo.seat")
    for machine, computers in ((carried, 1), (fresh, 2)):
        machine.play()
        assert machine.json("show")["players"][1]["computers"] == computers
    assert "another computer" in ann.run("receive", fresh.save).err
    ann.play()
    assert "Bo has changed computers once" in words(ann.board)


def test_one_keyboard_and_scripts_meet_nothing(ann):
    ann.ok("new --players Ann,Bo,Cy")
    for step in range(9):
        if step > 3:
            shutil.rmtree(ann.home)
        assert ann.run("move save.json take 1,1 waste")[::2] == (0, "")
        assert "computer" not in ann.board
    assert ann.run("undo")[::2] == (0, "")


@pytest.mark.parametrize("link", ["0" * 32, "zz", "0" * 64, None])
def test_a_damaged_link_is_refused_and_changes_nothing(friends, link):
    ann, bo = friends
    data = json.loads(bo.save.read_text())
    data["log"][-1]["link"] = link
    bo.save.write_text(json.dumps(data))
    before = ann.save.read_bytes()
    run = ann.run("receive", bo.save)
    assert run.status == 3 and ann.save.read_bytes() == before


def test_a_wrong_link_is_refused_even_with_right_hashes():
    game = after(new(), 2)
    for change in ({"link": "0" * 32}, {"link": None}, {"new_chain": True}):
        with pytest.raises(orbis_cli.OrbisError) as caught:
            with_link(game, turn(game).log[-1].model_copy(update=change))
        assert caught.value.code == "bad-signature"


def test_a_turn_code_carries_a_plain_game(friends):
    ann, bo = friends
    ann.play()
    ann.ok("undo")
    ann.play()
    bo.ok("receive - --into save.json", stdin=ann.ok("send --text").encode())
    assert bo.game.hash == ann.game.hash


@pytest.mark.parametrize("flags", [[], ["--seed=1"]])
def test_the_up_arrow_pushes_no_friends_turn(ann, bo, remote, flags):
    for machine in (ann, bo):
        machine.git("clone", remote, ".")
    ann.ok("new --players Ann,Bo --push", *flags)
    ann.ok("move save.json take 2,1 --push")
    assert "--as Bo" in ann.refused(1, "not-your-seat", "move save.json take 2,1 --push")
    bo.ok("sync")
    bo.play("--push")
    ann.ok("sync")
    assert "--as Bo" in ann.refused(1, "not-your-seat", "undo --push")


def test_a_draw_that_was_fixed_for_a_friend_stays_on_the_board():
    for_bo = turn(after(new(), 1), "Ann", name="Bo", held=HeldSeats({"Ann": []}))
    by_a_slip = turn(after(new(), 1), "Ann")
    for game in (for_bo, by_a_slip):
        board = words(orbis_cli.board(after(undo(game), 6)))
        assert "since undone: turn 2." in board and "changed computers" not in board
    assert "since undone" not in words(orbis_cli.board(after(undo(after(new(), 2)), 6)))


def test_a_turn_is_played_for_someone_only_by_another_player():
    game = after(new(), 2)
    with pytest.raises(orbis_cli.OrbisError):
        with_link(game, turn(game).log[-1].model_copy(update={"link": None, "by": "ann"}))


def test_a_rewritten_first_turn_shows_in_a_file_that_was_copied_into_place(ann, bo):
    ann.ok("new --players Ann,Bo")
    shutil.copy(ann.save, bo.save)
    ann.ok("move save.json take 2,2")
    bo.play(turns=2)
    shutil.copy(bo.save, ann.save)
    assert "is gone from this copy" in ann.run("show").err


def test_a_seat_that_was_exported_still_shows_a_forged_undo(friends, tmp_path):
    ann, bo = friends
    bo.ok("seat export -o", tmp_path / "bo.seat")
    cheat = stranger(ann, "Cheat")
    orbis_cli.save(orbis_cli.undo(ann.game), cheat.save)
    assert "was not made on this computer" in bo.run("receive", cheat.save).err


def test_a_newcomer_pushes_no_seat_that_is_played_elsewhere(friends, cy, remote):
    cy.git("clone", remote, ".")
    shutil.copy(friends[0].save, cy.save)
    assert "--as Ann" in cy.refused(1, "not-your-seat", "move save.json take 1,1 --push")
    assert cy.json("move save.json take 1,1 --push --as Ann")["turn"] == 5


@pytest.mark.parametrize("command", ["send --out ../turn.eml", "send --text", "sync save.json"])
def test_a_game_that_has_gone_out_guards_its_maker(ann, remote, command):
    ann.git("clone", remote, ".")
    ann.ok("new --players Ann,Bo")
    ann.play()
    ann.ok(command)
    ann.refused(1, "not-your-seat", "move save.json take 1,1")


def test_a_rematch_seats_everyone_as_before(friends):
    ann, bo = friends
    ann.ok("show")
    bo.ok("resign --yes")
    bo.ok("rematch save.json")
    ann.ok("receive", bo.folder / "save-2.json", "--into", "save-2.json")
    assert "--as Bo" in ann.refused(1, "not-your-seat", "move save-2.json take 1,1")


def test_the_undo_that_is_offered_takes_back_only_that_turn(ann):
    ann.ok("new --players Ann,Bo --seed 1")
    said = (line for _ in range(10) for line in ann.ok("move save.json take 2,1").splitlines())
    offered = next(line for line in said if "orbis undo" in line)
    ann.play()
    ann.refused(1, "wrong-board", offered.partition("orbis ")[2])
