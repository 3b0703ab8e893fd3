import pytest

import orbis_cli
from orbis_cli import OrbisError, Session


def test_a_whole_sealed_game_between_two_sessions(tmp_path):
    paths = {name: tmp_path / f"{name}.json" for name in ("Ann", "Bo")}
    ann, bo = (Session(path, home=tmp_path / name) for name, path in paths.items())
    ann.new(orbis_cli.start("Ann,bot:random,Bo", sealed=True))
    ann.join("Ann")
    bo.receive(paths["Ann"])
    bo.join("Bo")
    for session, other in [(ann, "Bo"), (bo, "Ann")] * 15:
        report = session.receive(paths[other])
        assert None in report.game.position.market or report.game.turns[-1].move.god
        assert None not in report.sight.position.market
        report = session.play(orbis_cli.moves(report)[0], after=report.game.hash)
    assert orbis_cli.view(report)["over"] and orbis_cli.load(paths["Bo"]).hash == report.game.hash


def test_a_session_has_the_commands_checks(pair):
    ann, _ = pair
    session = Session(ann.save, home=ann.home)
    session.play("take 1,1")
    for refused, code in (
        (lambda: session.play("take 1,1"), "not-your-seat"),
        (lambda: session.undo(after="0123456789"), "wrong-board"),
        (lambda: session.resign(as_name="Bo"), "not-your-seat"),
        (lambda: orbis_cli.play(orbis_cli.start(sealed=True), "take 1,1"), "not-joined"),
    ):
        with pytest.raises(OrbisError) as caught:
            refused()
        assert (caught.value.code, type(caught.value.message)) == (code, str)
    assert ann.turn == 1


def test_a_session_pushes_and_fetches_for_each_change(clones):
    ann, bo = (Session(machine.save, home=machine.home, push=True) for machine in clones)
    for turn, session in enumerate((ann, bo, ann, bo), 1):
        assert orbis_cli.facts.Pushed() in session.play("take 1,1", turn=turn).facts
    assert clones[0].json("sync")["games"][0]["turn"] == 4


@pytest.mark.parametrize(
    "call",
    [
        lambda: orbis_cli.start(seed=1.5),
        lambda: orbis_cli.start(seed="1"),
        lambda: orbis_cli.start(None),
        lambda: orbis_cli.start([1, 2]),
        lambda: orbis_cli.start(name=3),
        lambda: orbis_cli.start(edition=3),
        lambda: orbis_cli.play(orbis_cli.start(), 21),
        lambda: orbis_cli.play(orbis_cli.start(), "take 2,1", note=1),
        lambda: orbis_cli.view("save.json"),
        lambda: orbis_cli.load("a\0b"),
        lambda: orbis_cli.simulate(["random", "random"], 0),
    ],
)
def test_a_wrong_argument_is_an_orbis_error(call):
    with pytest.raises(OrbisError) as caught:
        call()
    assert caught.value.code == "usage"
