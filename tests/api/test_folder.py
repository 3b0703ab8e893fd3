import pytest

from orbis_cli import Folder, OrbisError, facts


def folder_of(machine):
    return Folder(machine.folder, home=machine.home)


def test_status_and_standings_are_what_the_commands_print(pair, monkeypatch):
    ann, _ = pair
    ann.ok("resign --yes")
    monkeypatch.chdir(ann.folder)
    folder = Folder(home=ann.home)
    assert [path.name for path in folder.saves()] == ["save.json"]
    for command in ("status", "standings"):
        answer = getattr(folder, command)()
        assert answer and answer.items() <= ann.json(command).items()


def test_sync_reports_the_games_with_news(clones):
    ann, bo = clones
    ann.ok("new second.json --players Ann,Bo --push")
    folder_of(bo).sync()
    ann.play("--push")
    synced = folder_of(bo).sync()
    assert [(each.path.name, each.result) for each in synced.reports if each.arrived] == [
        ("save.json", "further")
    ]
    assert synced.errors == () and len(folder_of(bo).sync(every_game=True).reports) == 2


def test_a_fork_in_one_game_does_not_stop_the_others(clones):
    ann, bo = clones
    ann.play("--push")
    bo.ok("sync")
    bo.play()
    ann.ok("undo --push")
    ann.ok("new second.json --players Ann,Bo --push")
    synced = folder_of(bo).sync()
    assert [error.code for error in synced.errors] == ["fork"]
    assert [each.path.name for each in synced.reports if each.arrived] == ["second.json"]
    assert "switched" in [each.result for each in folder_of(bo).sync(theirs=True).reports]


def test_collected_turns_are_unseen_and_synced_ones_are_not(clones):
    ann, bo = clones
    ann.play("--push")
    (report,) = folder_of(bo).collect().reports
    assert [each.origin for each in report.facts_of(facts.Logged)] == ["elsewhere"]
    bo.refused(3, "unseen-turns", "move save.json take 1,1")
    bo.play("--push")
    folder_of(ann).sync()
    ann.ok("move save.json take 1,1")


def test_watching_gives_an_alert_to_the_fallback(clones):
    ann, bo = clones
    ann.play("--push")
    texts = []
    done = next(folder_of(bo).watch(lambda _, text: not texts.append(text), every=60))
    assert [each.alert.kind for each in done.given] == ["turn"] and len(texts) == 1


def test_fetch_says_what_it_lacks(game):
    assert [error.code for error in folder_of(game).fetch().errors] == ["mail-setup"]
    with pytest.raises(OrbisError) as caught:
        folder_of(game).fetch(into="new.json")
    assert caught.value.code == "usage"
