import subprocess
import sys
from functools import cache

import pytest

import orbis_cli
from orbis_cli.analysis.judging import budget, judge
from orbis_cli.analysis.review import review
from orbis_cli.analysis.verdict import verdict_on
from orbis_cli.compose.complete import full_moves, legal_completion
from orbis_cli.compose.outcome import outcome_of
from orbis_cli.notation.write import write_move
from orbis_cli.record.sight import public_sight
from orbis_cli.render.reasons import faults
from orbis_cli.render.text.review import review_listing
from orbis_cli.rules.move import Move
from orbis_cli.rules.pyramid import LEFT, RIGHT
from orbis_cli.rules.scoring import leaders
from tests.support.games import played
from tests.support.machine import words
from tools import planted_mistakes

QUICK = "review --steps 0 --jobs 1"


def built(position, move):
    return None if move.cell is None or move.waste else position.market[move.cell]


def needless_flip(position, good):
    if built(position, good) and outcome_of(position, good).points >= 3:
        return legal_completion(position, Move(good.cell, slot=good.slot, waste=True))
    return None


def declined(kind):
    def plant(position, good):
        tile = built(position, good)
        if tile and tile.kind == kind and tile.points >= 3 and not good.skip:
            return legal_completion(position, Move(good.cell, slot=good.slot, skip=True))
        return None

    return plant


def lake_in_row_a(position, good):
    tile = built(position, good)
    if (
        tile
        and tile.kind == "lake"
        and good.slot not in (LEFT, RIGHT)
        and outcome_of(position, good).points >= 2
    ):
        return legal_completion(position, Move(good.cell, slot=RIGHT))
    return None


def hopeless_god(position, good):
    gods = [move for move in full_moves(position) if move.god]
    return next((move for move in gods if move.skip), None)


def played_well(game, turns):
    for _ in range(turns):
        if not game.over:
            game = orbis_cli.play(game, write_move(judge(game.position, 0)[0].move))
    return game


@cache
def sound_game(seed):
    return played_well(orbis_cli.start("Ann,Bo", seed=seed), 30)


def with_blunder(plant):
    """The first sound game that has room for the blunder, played on for two rounds after it."""
    for seed in range(100):
        sound = sound_game(seed)
        for number, turn in enumerate(sound.turns):
            if blunder := plant(turn.before, turn.move):
                game = orbis_cli.play(sound.as_of(number), write_move(blunder))
                return played_well(game, 4), number + 1
    raise AssertionError("no game has room for it")


@pytest.mark.parametrize(
    ("plant", "reason"),
    [
        (needless_flip, "wasteland"),
        (declined("village"), "leaves the village unused"),
        (declined("volcano"), "leaves the volcano unused"),
        (lake_in_row_a, "the lake can never score"),
        (hopeless_god, "the god scores nothing"),
    ],
    ids=["flip", "village", "volcano", "lake", "god"],
)
def test_a_planted_blunder_comes_out_on_top(plant, reason):
    game, number = with_blunder(plant)
    review = orbis_cli.review(game, steps=100, jobs=1)
    worst = max(review["turns"], key=lambda turn: turn["loss"])
    assert worst["turn"] == number == review["players"][(number - 1) % 2]["costliest"][0]
    assert worst["loss"] >= 1 and worst["best"] != worst["move"]
    assert reason in worst["move_reasons"][0] and worst["mistake"]


@pytest.mark.parametrize(
    ("plant", "seed"),
    [
        (planted_mistakes.temple_left, "0"),
        (planted_mistakes.forest_spoilt, "10"),
        (planted_mistakes.cubes_thrown_away, "2"),
        (planted_mistakes.colour_shut_out, "7"),
        (planted_mistakes.god_too_late, "33"),
    ],
)
def test_the_first_reason_names_a_planted_cause(plant, seed):
    game = planted_mistakes.sound_game(seed, 2, planted_mistakes.GODLESS_ROUNDS)
    verdict = verdict_on(*planted_mistakes.planted(plant, game, seed, 1000), budget(None))
    assert verdict.is_mistake and planted_mistakes.PLANTS[plant] in str(faults(verdict.why, ["Ann", "Bo"])[0])


def test_a_lesson_is_told_once(ann):
    """Both players flip other tiles, while the best one stays on offer."""
    game = sound_game(1).as_of(10)
    for _ in range(8):
        flips = (move for move in full_moves(game.position) if move.waste)
        best = judge(game.position, 0)[0].move
        game = orbis_cli.play(game, write_move(next(move for move in flips if move.cell != best.cell)))
    found = review(public_sight(game), steps=0, jobs=1)
    lessons = [turn.lesson for turn in found.turns if turn.verdict.is_mistake]
    told = {turn.lesson for player in found.players for turn in player.costliest}
    assert len(set(lessons)) < len(lessons)
    assert review_listing(found, ann.save).count("Better: ") == len(told)


def test_it_opens_with_the_mistake_that_turned_the_game():
    game, number = with_blunder(needless_flip)
    found = orbis_cli.review(game.as_of(number), steps=0, jobs=1)
    blunderer, rival = ("Ann", "Bo") if number % 2 else ("Bo", "Ann")
    standing, turning_point, weighed = found["story"]
    assert rival in standing and f"{blunderer}'s move in turn {number}" in turning_point
    assert weighed.startswith("Choices counted for more")


def test_best_moves_are_no_mistakes_and_a_hard_one_is_praised():
    reviews = [orbis_cli.review(sound_game(seed), steps=0, jobs=1) for seed in range(2)]
    assert not [turn for each in reviews for turn in each["turns"] if turn["mistake"]]
    finds = [(seed, player["best_find"]) for seed, each in enumerate(reviews) for player in each["players"]]
    seed, number = next(find for find in finds if find[1])
    before, move = (getattr(sound_game(seed).turns[number - 1], name) for name in ("before", "move"))
    assert outcome_of(before, move).points < max(
        outcome_of(before, each).points for each in full_moves(before)
    )


@pytest.mark.parametrize("players", [2, 4])
def test_every_turn_is_listed_and_the_sums_agree(players):
    game = played(15 * players, players)
    review = orbis_cli.review(game, steps=0, jobs=1)
    turns = review["turns"]
    logged = [(entry.turn, entry.player, entry.move) for entry in game.log]
    assert [(turn["turn"], turn["player"], turn["move"]) for turn in turns] == logged
    assert all(turn["loss"] >= 0 and (turn["loss"] == 0) == (turn["best"] == turn["move"]) for turn in turns)
    assert [bool(turn["draw"]) for turn in turns] == ["take" in turn["move"] for turn in turns[:-1]] + [False]
    for player in review["players"]:
        losses = [turn["loss"] for turn in turns if turn["player"] == player["name"]]
        luck = [turn["draw"]["luck"][player["name"]] for turn in turns if turn["draw"]]
        assert player["loss"] == pytest.approx(sum(losses)) and player["luck"] == pytest.approx(sum(luck))
        costliest = [turns[number - 1] for number in player["costliest"]]
        assert [(turn["player"], turn["mistake"]) for turn in costliest] == [(player["name"], True)] * 3
        assert any(luck)
    assert all(sum(turn["chances"].values()) == pytest.approx(1, abs=0.001) for turn in turns)
    assert [name for name, chance in turns[-1]["chances"].items() if chance] == game.names(
        leaders(game.position)
    )


def test_a_turn_is_judged_without_the_draws_that_followed():
    game = played(6)
    turn = game.turns[-1]
    other_draws = game._replace(setup=game.setup.model_copy(update={"seed": "3"})).as_of(5)
    endings = [game, orbis_cli.play(other_draws, turn.entry.move)]
    ours, theirs = (orbis_cli.review(each, steps=50, jobs=1)["turns"][-1] for each in endings)
    assert ours.pop("draw") != theirs.pop("draw")
    assert ours == theirs


def test_spawned_processes_give_the_same_review_as_one(ann):
    orbis_cli.save(played(5), ann.save)
    script = (
        "import json, multiprocessing, orbis_cli\n"
        "multiprocessing.set_start_method('spawn')\n"
        "print(json.dumps(orbis_cli.review(orbis_cli.load('save.json'), steps=50, jobs=2), indent=2))"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=ann.folder, env=ann.env, capture_output=True, text=True
    )
    assert done.stdout == ann.ok("review --steps 50 --jobs 1 --json"), done.stderr


def test_the_text_names_the_costly_turn_and_its_commands_work(game):
    game.ok("move save.json take 2,1 waste")
    before, (turn,), text = game.save.read_bytes(), game.json(QUICK)["turns"], game.ok(QUICK)
    assert f"Played: {turn['move']}" in text and f"Better: {turn['best']}" in text
    assert "estimates" in text and "Luck:" in text and "1 turn so far" in text
    look, page = (line.partition(": orbis ")[2] for line in text.splitlines() if ": orbis " in line)
    assert game.json(look)["turn"] == 0
    game.ok(page, "--steps", 0)
    assert "Better: " in (game.folder / "review.html").read_text(encoding="utf-8")
    hint = game.json("hint --at 0 --steps 0")
    assert (hint["move"], hint["played"]["loss"]) == (turn["best"], turn["loss"])
    assert game.save.read_bytes() == before


def test_a_game_without_turns(game):
    assert game.json("review")["turns"] == [] and "nothing to review" in game.ok("review")
    game.ok("render -o game.html --review")
    assert "No turn has been played yet." in (game.folder / "game.html").read_text(encoding="utf-8")


def test_undone_turns_are_left_out_and_a_resignation_ends_it(game):
    game.play(turns=2)
    game.ok("undo")
    game.ok("auto --bot random")
    game.ok("resign --as Ann")
    review = game.json(QUICK)
    assert [(turn["turn"], turn["bot"]) for turn in review["turns"]] == [(1, None), (2, "random")]
    assert review["over"] and review["turns"][-1]["draw"] is None
    assert "2 turns." in words(game.ok(QUICK))


@pytest.mark.parametrize(
    "command",
    [
        "review --steps -1",
        "hint --steps -1",
        "review --jobs 0",
        "render -o a.png --review",
        "render -o a.html --steps 1",
    ],
)
def test_bad_flags_are_refused(game, command):
    game.refused(2, "usage", command)


@pytest.mark.parametrize("options", [{"steps": "many"}, {"steps": -1}, {"jobs": -1}])
def test_bad_arguments_are_refused(options):
    with pytest.raises(orbis_cli.OrbisError) as refusal:
        orbis_cli.review(played(1), **options)
    assert refusal.value.code == "usage"


def test_a_study_keeps_the_turn_numbers_of_its_game(ann):
    study = played_well(orbis_cli.study(played(12), 7, players="Ann,Bo"), 2)
    orbis_cli.save(study, ann.save)
    assert [(turn["turn"], turn["player"]) for turn in ann.json(QUICK)["turns"]] == [(8, "Bo"), (9, "Ann")]
    assert ann.json("hint --at 7 --steps 0") == orbis_cli.hint(study, at=7, steps=0)
    assert orbis_cli.hint(study, at=7, steps=0)["played"]["move"] == study.log[0].move
    ann.ok("render -o game.html --review --steps 0 --jobs 1")
    assert "Before turn 8" in (ann.folder / "game.html").read_text(encoding="utf-8")
