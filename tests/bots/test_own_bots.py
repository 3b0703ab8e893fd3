import subprocess
import sys
from pathlib import Path

import pytest

import orbis_cli
from orbis_cli import OrbisError
from orbis_cli.bots.levels import knows_bot
from orbis_cli.rules.move import Move
from tests.support.wording import ids_of

NOT_A_MOVE = "The bot '{level}' returned {answer}, which is not a move."
NOT_LEVELS = "The bots are a list of levels, such as {example}, not {given}."
NOT_GAMES = "The number of games is a whole number from 1 up, not {given}."
NOT_JOBS = "The number of jobs is a whole number from 1 up, not {given}."


def refusal(function, *arguments, **options):
    with pytest.raises(OrbisError) as caught:
        function(*arguments, **options)
    return caught.value.code, ids_of(caught.value)[0]


def run_script(folder, text):
    script = folder / "script.py"
    root = str(Path(orbis_cli.__file__).parent.parent)
    script.write_text(f"import multiprocessing, sys\nsys.path.insert(0, {root!r})\nimport orbis_cli\n{text}")
    return subprocess.run([sys.executable, script], capture_output=True, text=True, check=True).stdout


def test_a_bot_is_one_function():
    assert not knows_bot("first")
    orbis_cli.register_bot("first", lambda position, rng: orbis_cli.legal_choices(position)[0])
    game = orbis_cli.play(orbis_cli.start("Ann,bot:first", seed=1), "take 2,2")
    assert knows_bot("first") and orbis_cli.view(game)["last_move"].startswith("take 1,1")


def test_which_levels_are_known():
    assert all(map(knows_bot, ["random", "greedy", "strong", "strong-30"]))
    assert not any(map(knows_bot, ["", "strong-", "strong-99999", "Greedy"]))


def test_a_lambda_plays_the_same_games_with_any_number_of_jobs():
    orbis_cli.register_bot("last", lambda position, rng: orbis_cli.legal_choices(position)[-1])
    one, two = (orbis_cli.simulate(["last", "random"], 8, jobs=jobs) for jobs in (1, 2))
    assert one == two and one["games"] == 8


def test_bots_play_where_workers_are_spawned(tmp_path):
    script = """
if __name__ == "__main__":
    multiprocessing.set_start_method("spawn")
    orbis_cli.register_bot("last", lambda position, rng: orbis_cli.legal_choices(position)[-1])
    for level in ("last", "random"):
        print(orbis_cli.simulate([level, "random"], 8, jobs=2)["games"])
"""
    assert run_script(tmp_path, script).split() == ["8", "8"]


def test_a_script_that_spawned_workers_cannot_import_is_refused(tmp_path):
    script = """
multiprocessing.set_start_method("spawn")
try:
    orbis_cli.simulate(["random", "random"], 8, jobs=2)
except orbis_cli.OrbisError as error:
    print(error.code, error.cause.id)
"""
    assert run_script(tmp_path, script) == "usage A process that shared the work ended early.\n"


@pytest.mark.parametrize(
    "answer",
    [None, "take 1,1", 3, (0,), Move(), Move(9), Move(-1), Move("1"), Move(0, slot="Z9"), Move(0, pay=3)],
    ids=repr,
)
def test_a_bot_that_returns_nonsense_is_refused(answer):
    orbis_cli.register_bot("odd", lambda position, rng: answer)
    assert refusal(orbis_cli.simulate, ["odd", "random"], 1) == ("bad-move", NOT_A_MOVE)


@pytest.mark.parametrize(("answer", "code"), [(None, "bad-move"), (Move(0, slot="D1"), "bad-slot")])
def test_a_refusal_comes_back_from_a_worker(answer, code):
    orbis_cli.register_bot("odd", lambda position, rng: answer)
    alone, in_worker = (refusal(orbis_cli.simulate, ["odd", "random"], 8, jobs=jobs) for jobs in (1, 2))
    assert alone == in_worker and alone[0] == code


@pytest.mark.parametrize(
    ("level", "bot", "template"),
    [
        ("odd", "greedy", "A bot is a function of a position and a random.Random, and {given} is not one."),
        ("Odd one", max, "A bot's level is up to 40 lower-case letters, digits and hyphens."),
        (None, max, "A bot's level is up to 40 lower-case letters, digits and hyphens."),
    ],
)
def test_what_cannot_be_registered(level, bot, template):
    assert refusal(orbis_cli.register_bot, level, bot) == ("usage", template)


@pytest.mark.parametrize(
    ("arguments", "template"),
    [({"games": games}, NOT_GAMES) for games in (0, -1, 1.5, "3", None)]
    + [({"jobs": jobs}, NOT_JOBS) for jobs in (-1, 1.5, "2")]
    + [({"bots": bots}, NOT_LEVELS) for bots in ("greedy,random", "abc", None, 2, [max, max])]
    + [({"bots": ["random"]}, "A game has 2 to 4 bots.")]
    + [({"bots": ["random", "gredy"]}, "There is no bot '{level}'.")],
)
def test_what_cannot_be_simulated(arguments, template):
    sound = {"bots": ["random", "random"], "games": 1}
    assert refusal(orbis_cli.simulate, **sound | arguments) == ("usage", template)


@pytest.mark.parametrize(
    "options", [{"seed": 1.5}, {"seed": "x"}, {"seed": None}, {"jobs": 0}, {"jobs": 10**9}]
)
def test_odd_options_that_work(options):
    one, other = (orbis_cli.simulate(("random", "random"), 1, **options) for _ in range(2))
    assert one == other and one["games"] == 1
