import logging
from concurrent.futures import ThreadPoolExecutor

import pytest

from orbis_cli.exchange import watcher
from orbis_cli.exchange.apprise import inert
from orbis_cli.exchange.exchange import Exchange
from orbis_cli.exchange.watcher import Pauses
from orbis_cli.render.sentences.entries import told
from orbis_cli.saves.saved_game import SavedGame
from orbis_cli.store.machine import Machine
from tests.support.alerts import SECRET, alert_server
from tests.support.git import subjects

SILENT = (0, "", "")


def kinds(machine):
    return [alert["kind"] for alert in machine.json("watch --once")["alerts"]]


def kinds_at(machine, time):
    done = watcher.Watcher(Machine(machine.home, lambda: time), machine.folder, lambda *_: True).round()
    assert not done.errors
    return [given.alert.kind for given in done.given]


def test_a_turn_is_alerted_once_and_stays_unseen(clones, channel):
    ann, bo = clones
    bo.ok("config notify", channel.url)
    assert bo.run("watch --once") == SILENT and not channel.taken()
    ann.play("--push")
    assert [bo.run("watch --once") for _ in range(2)] == [SILENT] * 2
    [alert] = channel.taken()
    assert "friday" in alert and "It is your turn, Bo." in alert
    bo.refused(3, "unseen-turns", "move save.json take 1,1")
    assert bo.json("status")["games"][0]["checked"]


def test_an_undo_is_told_to_the_player_who_was_to_move(clones):
    ann, bo = clones
    ann.play("--push")
    assert kinds(bo) == ["turn"]
    ann.ok("undo save.json --push")
    assert (kinds(bo), kinds(bo)) == (["news"], [])


def test_only_a_push_that_failed_is_made(clones, remote):
    ann, _ = clones
    ann.ok("new private.json --players Ann,Bo")
    ann.play()
    before = subjects(remote)
    assert kinds(ann) == [] and subjects(remote) == before
    away = remote.rename(remote.with_name("away"))
    assert ann.run("sync save.json").status == ann.run("watch --once").status == 4
    away.rename(remote)
    assert kinds(ann) == [] and len(subjects(remote)) == len(before) + 1
    assert "private.json" not in ann.git("ls-tree", "origin/main")
    assert not any(row["unsent"] for row in ann.json("status save.json")["games"])


def test_a_fork_is_alerted_once_and_shown_until_it_is_settled(clones):
    ann, bo = clones
    ann.play("--push")
    bo.ok("resign save.json --yes")
    assert "fork" in kinds(bo)
    assert bo.run("watch --once") == SILENT
    assert bo.json("status")["games"][0]["fork"] == "git" and "orbis sync save.json" in bo.ok("status")
    bo.ok("sync save.json --theirs")
    assert bo.json("status")["games"][0]["fork"] is None


def test_a_side_that_only_watch_has_met_does_not_count_as_shown(clones):
    ann, bo = clones
    ann.play("--push")
    bo.ok("resign save.json --yes")
    assert "fork" in kinds(bo)
    game = Machine().load(ann.save)
    assert Machine(bo.home).memory(game.id).state.side_shown == []
    bo.refused(3, "fork", "sync save.json")
    assert Machine(bo.home).memory(game.id).state.side_shown == [game.head]


def test_a_sealed_games_alert_names_no_hidden_tile(ann, bo):
    ann.ok("new --players Ann,Bo --sealed")
    ann.ok("join --as Ann")
    bo.take_from(ann)
    bo.ok("join --as Bo")
    ann.take_from(bo)
    ann.play()
    bo.take_from(ann)
    machine = Machine(bo.home)
    public, own = (SavedGame(machine, bo.save).look(public=flag).sight for flag in (True, False))
    assert public.position.market != own.position.market
    assert bo.ok("watch --once").splitlines()[1:] == [
        f"  {told(public.game.events[-1])}",
        "  It is your turn, Bo.",
    ]


def test_a_fork_between_files_is_settled_when_the_others_go_on_from_mine(pair, cy):
    ann, bo = pair
    cy.take_from(ann)
    cy.ok("move save.json", *cy.json("moves save.json")["moves"][-1].split())
    ann.play()
    ann.refused(3, "fork", "receive", cy.save)
    assert ann.json("status")["games"][0]["fork"] == "copy"
    bo.take_from(ann)
    bo.play()
    ann.take_from(bo)
    assert ann.json("status")["games"][0]["fork"] is None


def test_old_news_is_passed_over_and_new_words_and_results_are_printed(pair):
    ann, bo = pair
    ann.ok("say save.json old")
    bo.take_from(ann)
    assert bo.run("watch --once") == SILENT
    ann.ok("say save.json new")
    bo.take_from(ann)
    printed = bo.ok("watch --once")
    assert "Ann says: new" in printed and "old" not in printed
    ann.ok("resign save.json --yes")
    bo.take_from(ann)
    assert [kinds(bo), kinds(bo)] == [["result"], []]


def test_a_request_is_alerted_to_whoever_must_agree(ann, bo):
    ann.ok("new --players Ann,Bo,Cy")
    ann.ok("join --as Ann")
    bo.take_from(ann)
    bo.ok("join --as Bo")
    ann.ok("handover save.json Cy --yes")
    bo.take_from(ann)
    assert [kinds(bo), kinds(bo)] == [["request"], []]


def test_a_due_turn_gets_one_reminder(ann):
    ann.ok("new --players Ann,Bo --pace 3d")
    ann.ok("join --as Ann")
    [row] = ann.json("status")["games"]
    times = [row["since"], row["since"], row["due"], "2999-01-01T00:00:00Z"]
    assert [kinds_at(ann, time) for time in times] == [["turn"], [], ["due"], []]


def test_a_failed_alert_is_retried_where_it_failed_and_names_no_secret(pair, channel, caplog):
    ann, _ = pair
    caplog.set_level(logging.DEBUG)
    with alert_server() as other:
        shown = ann.ok("config notify", f"{channel.url} {other.url}") + ann.ok("config --json")
        other.status = 500
        refusal = ann.refused(4, "alert-failed", "watch --once")
        other.status = 200
        assert [ann.run("watch --once") for _ in range(2)] == [SILENT] * 2
        assert len(channel.taken()) == len(other.taken()) == 1
    mistyped = ann.refused(2, "usage", "config notify", f"nosuch://{SECRET}")
    misplaced = ann.refused(2, "usage", "config", f"notify=x://{SECRET}")
    unquoted = ann.refused(2, "usage", "config notify", channel.url, channel.url)
    assert SECRET not in shown + refusal + mistyped + misplaced + unquoted + caplog.text
    assert [file.name for file in ann.home.rglob("*.json") if SECRET in file.read_text()] == ["settings.json"]


def test_watchers_at_once_give_one_alert(pair, channel):
    ann, _ = pair
    ann.ok("setup", f"notify={channel.url}")
    assert len(channel.taken()) == 1
    with ThreadPoolExecutor() as pool:
        rounds = pool.map(lambda _: kinds_at(ann, "2030-01-01T00:00:00Z"), range(4))
    assert sorted(rounds) == [[], [], [], ["turn"]]
    assert len(channel.taken()) == 1


def test_the_table_is_told_once_of_what_went_out(clones, channel):
    ann, bo = clones
    ann.ok("config announce", channel.url)
    ann.play()
    assert not channel.taken()
    ann.ok("sync")
    ann.ok("sync")
    [alert] = channel.taken()
    assert "Bo to move" in alert
    ann.ok("say save.json --push", "@everyone <!channel> **now** [a](b)")
    [alert] = channel.taken()
    assert "everyone" in alert and not set("@<*[") & set(alert)
    channel.status = 500
    run = ann.run("say save.json again --push")
    assert run.status == 0 and "json://****" in run.err and SECRET not in run.err
    bo.ok("sync")
    assert bo.save.read_bytes() == ann.save.read_bytes()


@pytest.mark.parametrize("text", ["- x", "1. x", "/kick", "# x", "> x", "`x`", "_x_", "||x||", "http://x"])
def test_markup_does_not_reach_a_chat(text):
    assert not inert(text).startswith(text)


def test_the_loop_outlasts_faults_and_tells_each_once(pair, monkeypatch):
    ann, _ = pair
    (ann.folder / "broken.json").write_bytes(ann.save.read_bytes()[:200])
    waits = iter([None, None])

    def wait(self, errors):
        if next(waits, True):
            raise KeyboardInterrupt

    monkeypatch.setattr(Pauses, "wait", wait)
    monkeypatch.setattr(Exchange, "run", lambda *_: 1 / 0)
    run = ann.run("watch")
    assert run.status == 130 and run.out.count("It is your turn") == 1
    assert run.err.count("ZeroDivisionError") == 1
    assert run.err.count("broken.json") == ann.run("show broken.json").err.count("broken.json")


def test_a_sealed_game_alerts_whoever_is_to_join(clones):
    ann, bo = clones
    bo.ok("config name Bo")
    ann.ok("new sealed.json --sealed --players Ann,Bo --push")
    assert kinds(bo) == []
    ann.ok("join sealed.json --as Ann --push")
    assert (kinds(bo), kinds(bo)) == (["turn"], [])


@pytest.mark.usefixtures("quick_stand_in")
def test_a_seat_that_went_to_a_bot_is_alerted_once(clones):
    ann, bo = clones
    ann.ok("handover save.json Bo --push")
    assert kinds(bo) == ["request"]
    ann.play("--push")
    assert kinds(bo) == []


def test_a_git_failure_is_alerted_once_each_time_that_it_begins(clones, remote, channel):
    _, bo = clones
    bo.ok("config notify", channel.url)
    for _ in range(2):
        away = remote.rename(remote.with_name("away"))
        assert [bo.run("watch --once").status for _ in range(2)] == [4, 4]
        away.rename(remote)
        assert bo.run("watch --once") == SILENT and len(channel.taken()) == 1
