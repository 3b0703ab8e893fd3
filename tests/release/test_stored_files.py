"""What release 0.1.0 stored opens whole, shows what it showed then, and can be played on."""

import json
import re
import shutil

import pytest

import orbis_cli
from orbis_cli.record.replay import replay
from orbis_cli.record.save import SAVE_NEEDS, SAVE_VERSION, RetiredConsent
from tests.support.machine import Machine, words
from tests.support.stored import V1, cut_to, repoint

MANIFEST = json.loads((V1 / "manifest.json").read_bytes())
HOLDERS = [(name, player) for name, record in MANIFEST.items() for player in record["private"]]


def stored(name):
    return V1 / "saves" / f"{name}.json"


def assert_as_released(today, released):
    assert cut_to(today, released) == released


def assert_holds(machine, name):
    """The stored game with every hash and signature, written in today's format."""
    released = json.loads(stored(name).read_bytes())
    assert json.loads(machine.save.read_bytes()) == released | {"version": SAVE_VERSION, "needs": SAVE_NEEDS}


def assert_shows(today, released, name):
    """The request in `sealed-rekey` has lapsed, so the game no longer waits for Bo's consent."""
    assert_as_released(today, released | {"waiting_for": ["Ann"]} if name == "sealed-rekey" else released)


def offered(machine, verb):
    shown = words(machine.ok("show"))
    assert "that lapsed" in shown
    (command,) = re.findall(rf"orbis ({verb} .*? --as \w+)", shown)
    return command


def assert_plays_on(*machines):
    """Each plays in the order given, and the others accept it."""
    for mover in machines:
        before = json.loads(mover.save.read_bytes())["log"]
        mover.play()
        after = json.loads(mover.save.read_bytes())["log"]
        assert len(after) > len(before) and after[: len(before)] == before
        for other in machines:
            if other is not mover:
                other.take_from(mover)
                assert other.save.read_bytes() == mover.save.read_bytes()


@pytest.fixture
def upgraded(tmp_path):
    """Makes the machine of a player who held a seat under the release, and now runs today's program."""

    def machine_of(name, player):
        machine = Machine(tmp_path, player)
        shutil.copyfile(stored(name), machine.save)
        shutil.copytree(V1 / "homes" / name / player, machine.home)
        repoint(machine.home, f"/home/{player.lower()}/games/", machine.folder)
        return machine

    return machine_of


@pytest.mark.parametrize(
    ("mode", "kinds", "turn_fields"),
    [
        ("open", {"turn", "undo", "resign", "handover"}, {"note", "by", "bot"}),
        ("sealed", {"turn", "undo", "resign", "handover", "rekey", "switch"}, {"note", "bot", "link"}),
    ],
)
def test_the_fixtures_hold_every_kind_of_entry(mode, kinds, turn_fields):
    log = json.loads(stored(f"{mode}-history").read_bytes())["log"]
    assert {entry["kind"] for entry in log} == kinds
    assert turn_fields <= {field for entry in log for field in entry}


@pytest.mark.parametrize("name", MANIFEST)
def test_a_save_shows_what_it_showed(ann, name):
    shutil.copyfile(stored(name), ann.save)
    assert_shows(ann.json("show"), MANIFEST[name]["view"], name)
    assert_as_released(ann.json("verify"), MANIFEST[name]["verify"])
    assert_as_released(ann.json("log"), MANIFEST[name]["log"])
    assert ann.save.read_bytes() == stored(name).read_bytes()


@pytest.mark.parametrize("name", MANIFEST)
def test_python_loads_a_save_and_writes_it_in_todays_format(ann, name):
    game = orbis_cli.load(stored(name))
    assert_shows(orbis_cli.view(game), MANIFEST[name]["view"], name)
    orbis_cli.save(game, ann.save)
    assert_holds(ann, name)


@pytest.mark.parametrize("name", ["open-earlier", "open-history", "open-bot", "open-edition"])
def test_an_open_game_plays_on(ann, name):
    shutil.copyfile(stored(name), ann.save)
    assert_plays_on(ann)


def test_a_finished_game_stays_finished(ann):
    shutil.copyfile(stored("open-finished"), ann.save)
    ann.refused(1, "game-over", "move save.json take 1,1")


@pytest.mark.parametrize(("name", "player"), HOLDERS)
def test_a_seat_sees_what_it_saw(upgraded, name, player):
    assert_shows(upgraded(name, player).json("show"), MANIFEST[name]["private"][player], name)


@pytest.mark.parametrize(
    ("name", "players"),
    [("sealed-bot", ["Bo", "Ann"]), ("sealed-joined", ["Ann", "Bo"])],
)
def test_a_sealed_game_plays_on_with_its_secrets(upgraded, name, players):
    mover, other = (upgraded(name, player) for player in players)
    assert any(cell["tile"] is None for row in other.json("show")["market"] for cell in row)
    assert all(cell["tile"] for row in mover.json("show")["market"] for cell in row)
    assert_plays_on(mover, other)


def test_a_sealed_game_plays_on_after_every_kind_of_entry(upgraded):
    assert_plays_on(upgraded("sealed-history", "Bo"))


def test_a_sealed_game_takes_the_join_it_waited_for(upgraded, bo):
    ann = upgraded("sealed-joining", "Ann")
    bo.take_from(ann)
    bo.ok("join --as Bo")
    ann.take_from(bo)
    assert_plays_on(ann, bo)


@pytest.mark.parametrize("name", ["open-handover", "sealed-handover", "sealed-rekey"])
def test_a_consent_that_the_release_gave_is_disputed_and_can_be_taken(upgraded, name, tmp_path):
    bo, copy = upgraded(name, "Bo"), tmp_path / "agreed.json"
    game = bo.game
    consents = [RetiredConsent(**consent) for consent in MANIFEST[name]["consents"]]
    orbis_cli.save(replay(game.setup, game.joins, consents, game.log), copy)
    bo.ok(bo.refused(3, "disputed", "receive", copy).commands[0])
    assert bo.game.events[-1].granted and "To ask again" not in bo.board


@pytest.mark.parametrize("name", ["open-handover", "sealed-handover"])
def test_a_waiting_handover_has_lapsed_and_is_asked_again(upgraded, name):
    bo = upgraded(name, "Bo")
    bo.refused(1, "no-request", "agree")
    command = offered(bo, "handover")
    assert command == "handover save.json Cy --as Ann"
    ann = upgraded(name, "Ann") if "Ann" in MANIFEST[name]["private"] else Machine(bo.folder.parent, "Ann")
    shutil.copyfile(stored(name), ann.save)
    ann.ok(command)
    assert "To ask again" not in ann.board
    bo.take_from(ann)
    assert bo.json("agree")["players"][2]["bot"] == "strong"
    assert_plays_on(bo)


def test_a_waiting_key_has_lapsed_and_is_asked_for_again(upgraded):
    ann, bo = upgraded("sealed-rekey", "Ann"), upgraded("sealed-rekey", "Bo")
    ann.refused(1, "no-secret", "move save.json take 1,1")
    bo.refused(1, "no-request", "agree")
    ann.ok(offered(ann, "rekey"))
    bo.take_from(ann)
    bo.ok("agree")
    ann.take_from(bo)
    assert "To ask again" not in ann.board
    assert_plays_on(ann, bo)


def test_a_turn_code_brings_an_earlier_save_up_to_date(ann):
    shutil.copyfile(stored("sealed-joining"), ann.save)
    code = (V1 / "codes" / "sealed-joined.txt").read_bytes()
    assert ann.json("receive -", stdin=code)["result"] == "further"
    assert_holds(ann, "sealed-joined")


@pytest.mark.parametrize(
    ("mode", "file"),
    [
        ("open", "codes/open-history.txt"),
        ("sealed", "codes/sealed-history.txt"),
        ("open", "open-history.eml"),
    ],
)
def test_a_copy_that_adds_retired_entries_is_disputed_and_can_be_taken(ann, mode, file):
    shutil.copyfile(stored(f"{mode}-earlier"), ann.save)
    (take,) = ann.refused(3, "disputed", "receive", V1 / file).commands
    assert ann.save.read_bytes() == stored(f"{mode}-earlier").read_bytes()
    assert ann.json(take)["result"] == "further"
    assert_holds(ann, f"{mode}-history")


def test_a_turn_mail_with_retired_entries_is_a_first_copy(bo):
    assert bo.json("receive", V1 / "open-history.eml")["result"] == "new"
    assert_holds(bo, "open-history")
    assert_plays_on(bo)


def test_an_exported_seat_is_imported(bo):
    view = bo.json("seat import", V1 / "sealed-history.seat")
    assert_as_released(view, MANIFEST["sealed-history"]["private"]["Bo"])
    assert_holds(bo, "sealed-history")
    assert_plays_on(bo)


def test_an_edition_file_and_a_seed_deal_what_they_dealt(ann):
    view = ann.json("new --seed 5 --players Ann,Bo --edition", V1 / "edition.json")
    released = MANIFEST["open-edition"]["view"]
    assert_as_released(view, {field: value for field, value in released.items() if field != "game"})
    checks = json.loads(ann.save.read_bytes())["checks"]
    assert checks["edition"] == json.loads(stored("open-edition").read_bytes())["checks"]["edition"]


@pytest.mark.parametrize("name", ["open-handover", "sealed-history", "sealed-rekey"])
def test_a_machines_folder_restores_a_lost_save(upgraded, name):
    machine = upgraded(name, "Bo")
    machine.save.unlink()
    machine.ok("restore")
    assert_holds(machine, name)


def test_a_machines_folder_works_on_another_computer(bo):
    shutil.copytree(V1 / "homes" / "sealed-history" / "Bo", bo.home)
    bo.ok("restore --game", MANIFEST["sealed-history"]["verify"]["id"])
    assert_plays_on(bo)


def test_a_machines_folder_still_guards_against_an_old_copy(upgraded):
    ann = upgraded("sealed-history", "Ann")
    shutil.copyfile(stored("sealed-earlier"), ann.save)
    ann.refused(3, "out-of-date", "move save.json take 1,1")


def test_a_machines_folder_keeps_its_settings_and_addresses(upgraded):
    bo = upgraded("sealed-history", "Bo")
    assert '"https://example.org/orbis.git"' in bo.ok("config --json")
    assert bo.json("send --out turn.eml")["recipients"] == ["ann@example.org"]
