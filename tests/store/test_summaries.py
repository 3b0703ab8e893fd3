"""A kept summary spares a replay, and never changes an answer."""

import json
import shutil
from unittest import mock

import pytest

from orbis_cli import Folder, facts
from orbis_cli.record import save_file


def counted(work):
    """What the work gives, and how many saves it replayed."""
    with mock.patch.object(save_file, "read_game", wraps=save_file.read_game) as replay:
        return work(), replay.call_count


def status(machine):
    return counted(lambda: machine.json("status")["games"])


def idle_sync(machine):
    return counted(Folder(machine.folder, home=machine.home).sync)


def kept_file(machine):
    [file] = (machine.home / "summaries").iterdir()
    return file


@pytest.fixture
def two_games(game):
    game.ok("new other.json --players Cy,Di --seed 2")
    game.ok("join --as Ann")
    return game


def test_each_save_is_replayed_once(two_games):
    rows, replays = status(two_games)
    assert (len(rows), replays) == (2, 2)
    assert status(two_games) == (rows, 0)


def test_only_a_changed_save_is_replayed_again(two_games):
    status(two_games)
    two_games.play()
    rows, replays = status(two_games)
    assert {row["file"]: row["waiting_for"] for row in rows} == {"save.json": ["Bo"], "other.json": ["Cy"]}
    assert replays == 1


def test_a_save_that_was_edited_to_the_same_size_is_broken(two_games):
    status(two_games)
    two_games.save.write_bytes(two_games.save.read_bytes().replace(b"friday", b"monday"))
    rows = json.loads(two_games.run("status --json").out)["games"]
    assert [(row["file"], row["error"]["code"]) for row in rows if "error" in row] == [
        ("save.json", "altered")
    ]


@pytest.mark.parametrize(
    "damage",
    [
        lambda raw: b"",
        lambda raw: raw[: len(raw) // 2],
        lambda raw: b"\xff" + raw,
        lambda raw: b'{"saves": {"zz": ["", 1]}}',
        lambda raw: raw.replace(b'["Ann"]', b'["Bo"]'),
    ],
    ids=["empty", "cut off", "no text", "another shape", "another answer"],
)
def test_damaged_summaries_are_made_again(two_games, damage):
    rows, _ = status(two_games)
    file = kept_file(two_games)
    file.write_bytes(damage(file.read_bytes()))
    again, replays = status(two_games)
    assert again == rows and replays > 0
    assert status(two_games) == (rows, 0)


@pytest.mark.parametrize("in_the_way", ["a folder", "a file"])
def test_summaries_that_cannot_be_written_cost_only_replays(two_games, in_the_way):
    rows, _ = status(two_games)
    file = kept_file(two_games)
    shutil.rmtree(file.parent)
    file.mkdir(parents=True) if in_the_way == "a folder" else file.parent.touch()
    assert [status(two_games), status(two_games)] == [(rows, 2), (rows, 2)]


def test_each_language_has_its_own(two_games, monkeypatch):
    def printed(language):
        monkeypatch.setenv("ORBIS_LANG", language)
        return counted(lambda: two_games.ok("status"))

    (korean, _), (english, replays) = printed("ko"), printed("en")
    assert replays == 2 and english.isascii()
    assert [printed("ko"), printed("en")] == [(korean, 0), (english, 0)]


def test_a_second_copy_is_out_of_date_once_the_first_goes_on(game):
    shutil.copy(game.save, game.folder / "copy.json")
    assert [row["out_of_date"] for row in status(game)[0]] == [False, False]
    game.play()
    for _ in range(2):
        rows = {row["file"]: (row["turn"], row["out_of_date"]) for row in status(game)[0]}
        assert rows == {"save.json": (1, False), "copy.json": (0, True)}


def test_what_this_machine_knows_is_not_kept_in_a_summary(game):
    assert not status(game)[0][0]["my_turn"]
    game.ok("join --as Ann")
    [row], replays = status(game)
    assert row["my_turn"] and replays == 0


@pytest.fixture
def sealed_clones(clones):
    """With a sealed game too, which waits for Ann."""
    ann, bo = clones
    ann.ok("new sealed.json --players Ann,Bo --sealed --push")
    ann.ok("join sealed.json --as Ann --push")
    bo.ok("sync")
    bo.ok("join sealed.json --as Bo --push")
    for machine in (ann, bo):
        machine.ok("sync")
        idle_sync(machine)
    return ann, bo


def test_an_idle_sync_replays_no_game_that_has_nothing_to_show(sealed_clones):
    synced, replays = idle_sync(sealed_clones[1])
    assert [type(fact) for fact in synced.facts] == [facts.Unchanged] * 2
    assert (synced.reports, replays) == ((), 0)


def test_an_idle_sync_turns_up_a_sealed_game_for_its_mover(sealed_clones):
    synced, replays = idle_sync(sealed_clones[0])
    assert [(report.path.name, report.sight.private) for report in synced.reports] == [("sealed.json", True)]
    assert replays == 1


def test_an_idle_sync_goes_on_warning_of_a_request_for_my_key(sealed_clones, remote, cy):
    bo = sealed_clones[1]
    cy.git("clone", remote, ".")
    cy.ok("rekey sealed.json --as Bo --push")
    bo.ok("sync")
    for _ in range(2):
        [report] = idle_sync(bo)[0].reports
        assert facts.KeyChanged("Bo", "asked for") in report.facts


def test_an_idle_sync_by_mail_replays_only_a_game_with_a_second_copy(ann, bo):
    ann.ok("new --seed 1 --players", "Ann <ann@example.org>,Bo <bo@example.org>")
    ann.ok("join --as Ann")
    ann.play("--send")
    idle_sync(ann)
    assert idle_sync(ann)[1] == 0
    bo.take_from(ann)
    bo.play()
    shutil.copy(bo.save, ann.folder / "save (1).json")
    [report] = idle_sync(ann)[0].reports
    assert len(report.facts_of(facts.OtherCopy)) == 1


def test_an_idle_sync_replays_no_game_whose_players_are_all_guests(ann):
    ann.ok("config address ann@example.org")
    ann.ok("new --seed 1 --players", "Bo <bo@example.org>,Cy <cy@example.org>")
    ann.ok("host save.json Bo Cy --as Ann --send")
    idle_sync(ann)
    assert idle_sync(ann)[1] == 0
