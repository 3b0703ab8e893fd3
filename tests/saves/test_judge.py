import pytest

import orbis_cli
from orbis_cli.saves.gate.judge import judge
from tests.support.games import played

TWO = played(2)
GAMES = {
    None: None,
    "one": TWO.as_of(1),
    "two": TWO,
    "three": orbis_cli.play(TWO, "take 1,1"),
    "rival": orbis_cli.play(TWO, "take 3,3"),
    "undone": orbis_cli.undo(TWO),
    "other": played(2),
}


@pytest.mark.parametrize(
    ("ours", "seen", "incoming", "verdict", "holds", "rivals"),
    [
        (None, None, "two", "new", "two", []),
        (None, "three", "two", "new", "two", []),
        (None, "three", "rival", "fork", "rival", ["three"]),
        ("two", None, "two", "same", "two", []),
        ("two", "two", "three", "further", "three", []),
        ("two", None, "undone", "further", "undone", []),
        ("two", None, "one", "older", "two", []),
        ("one", "three", "two", "further", "two", []),
        ("two", "three", "rival", "fork", "rival", ["three"]),
        ("three", "three", "undone", "fork", "undone", ["three"]),
        ("undone", "three", "rival", "fork", "rival", ["three", "undone"]),
        ("rival", "three", "rival", "fork", "rival", ["three"]),
        ("two", None, "other", "other-game", "other", ["two"]),
    ],
)
def test_the_gates_decisions(ours, seen, incoming, verdict, holds, rivals):
    decision = judge(GAMES[ours], GAMES[seen], GAMES[incoming])
    assert (decision.verdict, decision.game.hash) == (verdict, GAMES[holds].hash)
    assert [rival.game.hash for rival in decision.rivals] == [GAMES[name].hash for name in rivals]
