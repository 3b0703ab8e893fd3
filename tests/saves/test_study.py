"""A study is a game of its own, from a position of another."""

import json

import pytest

import orbis_cli
from orbis_cli.errors import OrbisError
from orbis_cli.record.save_file import checks_of, read_game, write_game
from orbis_cli.record.sight import sight_at
from orbis_cli.record.turn_code import find_codes, first_copy_in, write_code
from tests.support.games import edit_json, played
from tests.support.sealed import play_rounds, share, start_sealed, tiles

OF_THE_POSITION = ("turn", "to_move", "last_move", "market", "stacks", "gods", "players", "temple_tokens")


def position_in(view):
    return {key: view[key] for key in OF_THE_POSITION}


def finished(game):
    while moves := orbis_cli.moves(game):
        game = orbis_cli.play(game, moves[0])
    return game


def draws(game):
    return [turn.before.market for turn in finished(game).turns]


@pytest.fixture(scope="module")
def whole():
    return played(30, "Ann <ann@example.org>,Bo <bo@example.org>", seed=987654321, notes="a secret plan")


@pytest.fixture
def study(ann, whole):
    """Ann's machine, with a study from after turn 7 in save.json."""
    orbis_cli.save(whole, ann.folder / "real.json")
    ann.ok("new --from real.json --at 7 --seed 5")
    return ann


def test_every_position_of_a_game_is_a_start_that_loads_again(whole):
    for turn in range(30):
        loaded = read_game(write_game(orbis_cli.study(whole, turn)), "study")
        assert loaded.position == sight_at(whole, turn).position
        assert (loaded.start, loaded.turns) == (turn, ())


def test_it_shows_the_position_and_copies_nothing_private(study, whole):
    view = study.json("show")
    assert position_in(view) == position_in(study.json("show real.json --at 7"))
    assert view["study_after"] == 7 and "study_after" not in study.json("show real.json")
    text = study.save.read_text()
    for private in (whole.id, whole.root, whole.setup.seed, "example.org", "secret", whole.log[6].hash):
        assert private not in text
    assert study.json("verify")["turn"] == 7


def test_draws_are_fresh_and_a_seed_fixes_them(whole):
    own_seed = int(whole.setup.seed)
    again = draws(orbis_cli.study(whole, 2, seed=own_seed))
    assert again == draws(orbis_cli.study(whole, 2, seed=own_seed))
    assert again != draws(played(2, seed=own_seed))
    assert again != draws(orbis_cli.study(whole, 2))


def test_turns_carry_on_and_nothing_reaches_back_past_the_start(study):
    study.refused(1, "cannot-undo", "undo")
    study.play("--turn", 8)
    study.play()
    assert study.json("undo")["turn"] == 8
    log = study.json("log")["log"]
    assert [entry.get("turn", entry.get("back_to")) for entry in log] == [8, 9, 8]
    assert position_in(study.json("show --at 7")) == position_in(study.json("show real.json --at 7"))
    assert "Give --at {first} to {last}." in study.refused(1, "no-such-turn", "show --at 6").ids
    assert study.json("undo")["turn"] == 7
    study.refused(1, "cannot-undo", "undo")


def test_a_bot_in_the_next_seat_plays_at_once(whole):
    game = orbis_cli.study(whole, 7, players="Me,bot:greedy")
    assert [(turn.entry.turn, turn.entry.player) for turn in game.turns] == [(8, "bot:greedy")]


def test_a_bots_help_is_counted_for_the_right_seat(study):
    study.ok("auto --bot greedy")
    sight = sight_at(study.game, 8)
    assert [sight.bot_turns(seat) for seat in (0, 1)] == [0, 1]


def test_the_real_game_and_its_memory_stay_as_they_are(pair):
    ann, _ = pair
    ann.ok("config name Ann")
    ann.play()

    def real_files():
        files = [ann.save, ann.save.with_suffix(".txt"), *(ann.home / "games" / ann.game.id).rglob("*")]
        return {file: file.read_bytes() for file in files if file.is_file()}

    before = real_files()
    ann.ok("new study.json --from save.json")
    ann.play(turns=3, save="study.json")
    for target in ("save.json", "save.study"):
        (command,) = ann.refused(3, "exists", f"new {target} --from save.json --force").commands
    ann.ok(command)
    assert real_files() == before


def test_a_finished_game_needs_a_turn(study):
    for number, at in enumerate(("", "--at 30")):
        typed = f"new s{number}.json --from real.json --players 'A b,C' {at}"
        (command,) = study.refused(1, "game-over", typed).commands
        assert study.json(command)["to_move"] == "A b"


def test_undone_turns_stay_behind_and_whoever_resigned_plays_again(game):
    game.play(turns=3)
    game.ok("undo")
    game.ok("resign --as Ann --yes")
    (command,) = game.refused(1, "game-over", "new study.json --from save.json").commands
    view = game.json(command)
    assert (view["turn"], view["over"], view["to_move"]) == (2, False, "Ann")


@pytest.mark.parametrize(
    ("status", "code", "flags"),
    [
        (2, "usage", "--at 3"),
        (2, "usage", "--from real.json --at 3 --players 3"),
        (2, "usage", "--from real.json --at 3 --edition real.json"),
        (1, "no-such-turn", "--from real.json --at 31"),
        (1, "no-such-turn", "--from real.json --at -1"),
        (1, "no-such-turn", "--from save.json --at 6"),
        (3, "missing", "--from none.json"),
    ],
)
def test_refusals_write_nothing(study, status, code, flags):
    study.refused(status, code, f"new other.json {flags}")
    assert not (study.folder / "other.json").exists()


def test_a_study_of_a_study(whole):
    first = finished(orbis_cli.study(whole, 20))
    second = read_game(write_game(orbis_cli.study(first, 25)), "study")
    assert second.position == sight_at(first, 25).position
    assert second.name == "friday, study after turn 25"


def test_a_sealed_game_gives_only_what_everyone_sees(ann, bo):
    start_sealed(ann, bo)
    undealt = orbis_cli.study(ann.game)
    assert undealt.setup.origin.as_data() == {} and all(undealt.position.market)
    play_rounds([ann, bo], 2)
    ann.ok("move save.json take 1,1")
    share(ann, bo)
    public = tiles(bo.json("show --public"))
    view = bo.json("new study.json --from save.json")
    assert public[0] is None and tiles(view)[0] and tiles(view)[1:] == public[1:]
    text = (bo.folder / "study.json").read_text()
    assert tiles(bo.json("show"))[0] not in json.loads(text)["origin"]["tiles"]
    assert not any(seat.key in text or seat.chain in text for seat in bo.game.seats)
    assert len({orbis_cli.study(bo.game, seed=seed).position.market[0] for seed in range(9)}) > 1


@pytest.mark.parametrize("at", [0, 7])
def test_a_sealed_study(ann, bo, whole, at):
    orbis_cli.save(whole, ann.folder / "real.json")
    ann.ok("new --from real.json --sealed --at", at)
    ann.ok("join --as Ann")
    bo.take_from(ann)
    bo.ok("join --as Bo")
    ann.take_from(bo)
    first, second = (bo, ann) if at % 2 else (ann, bo)
    assert position_in(first.json("show")) == position_in(ann.json("show real.json --at", at))
    play_rounds([first, second], 1)
    second.ok("undo")
    first.ok("receive -", stdin=second.ok("send --text").encode())
    assert first.json("undo")["turn"] == at
    assert [entry.seen for entry in first.game.log[2:]] == [False, True]


@pytest.mark.parametrize(
    "change",
    [
        lambda origin: {"moves": [*origin.moves, "god nobody"]},
        lambda origin: {"moves": origin.moves[:2]},
        lambda origin: {"moves": origin.moves * 5},
        lambda origin: {"tiles": origin.tiles[:10]},
        lambda origin: {"tiles": [origin.tiles[1], *origin.tiles[1:]]},
        lambda origin: {"tiles": [played(0).position.stacks[2][0].id, *origin.tiles[1:]]},
        lambda origin: {"gods": origin.gods[1:]},
    ],
    ids=["illegal", "spare tiles", "over", "few tiles", "twice", "early", "few gods"],
)
def test_a_start_that_the_rules_do_not_reach_is_refused_though_its_hashes_fit(whole, change):
    game = orbis_cli.study(whole, 7)
    origin = game.setup.origin
    setup = game.setup.model_copy(update={"origin": origin.model_copy(update=change(origin))})
    forged = game._replace(setup=setup.model_copy(update={"checks": checks_of(setup)}))
    with pytest.raises(OrbisError) as caught:
        read_game(write_game(forged), "study")
    assert caught.value.code == "invalid"
    assert "Its starting position cannot be reached." in [each.id for each in caught.value.cause.messages()]


def test_an_edited_start_is_refused(study):
    edit_json(study.save, lambda save: save["origin"]["moves"].pop())
    study.refused(3, "altered", "show")


def test_it_travels_by_mail_and_its_first_code_is_a_first_copy(study, bo):
    study.play()
    (code,) = find_codes(write_code(study.game, with_setup=True))
    assert first_copy_in(code).hash == study.game.hash
    study.ok("address save.json Ann ann@example.org")
    study.ok("address save.json Bo bo@example.org")
    study.ok("send -o turn.eml")
    bo.ok("receive", study.folder / "turn.eml", "--into", "save.json")
    bo.play()
    study.ok("receive -", stdin=bo.ok("send --text").encode())
    assert study.save.read_bytes() == bo.save.read_bytes()


def test_it_travels_by_git_beside_the_real_game(clones):
    ann, bo = clones
    ann.play("--push")
    ann.ok("new study.json --from save.json --push")
    bo.ok("sync study.json")
    bo.play("--push", save="study.json")
    ann.ok("sync study.json")
    assert (ann.json("show study.json")["turn"], ann.turn) == (2, 1)


def test_the_page_steps_through_its_own_turns(study):
    study.play(turns=2)
    study.ok("render -o page.html")
    page = (study.folder / "page.html").read_text()
    assert [turn for turn in range(12) if f'"After turn {turn}"' in page] == [7, 8, 9]


def test_it_does_not_count_and_its_rematch_changes_sides(study):
    orbis_cli.save(finished(study.game), study.save)
    assert study.json("score")["turn"] == 30
    assert [player["games"] for player in study.json("standings")["players"]] == [1, 1]
    view = study.json("rematch save.json")
    assert (view["turn"], view["to_move"]) == (7, "Ann")


def test_it_never_takes_the_place_of_its_sources_board_and_the_advice_works(ann):
    orbis_cli.save(played(30), ann.save)
    refusal = ann.refused(3, "exists", "new save.txt --from save.json --at 4 --force")
    assert ann.json(refusal.commands[0])["turn"] == 4


def test_a_study_of_a_game_between_bots_waits_for_a_person(ann):
    ann.ok("new --players bot:random,bot:greedy --seed 1")
    assert ann.json("new study.json --from save.json --at 7")["turn"] == 7
