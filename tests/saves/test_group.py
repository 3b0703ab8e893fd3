"""Talk, pace, names, rematches and standings."""

import json
import shutil
import time
from collections import Counter
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from openskill.models import PlackettLuce

from orbis_cli.store import machine
from tests.support.git import subjects
from tests.support.machine import words
from tests.support.sealed import start_sealed

pytestmark = pytest.mark.usefixtures("quick_stand_in")


class Calendar:
    """It starts at noon on Monday, 2 March 2026."""

    def __init__(self):
        self.time = datetime(2026, 3, 2, 12, tzinfo=UTC)

    def gmtime(self):
        return self.time.timetuple()

    def wait(self, days):
        self.time += timedelta(days=days)


@pytest.fixture
def calendar(monkeypatch):
    calendar = Calendar()
    monkeypatch.setattr(machine, "time", SimpleNamespace(gmtime=calendar.gmtime, strftime=time.strftime))
    return calendar


def said(machine):
    return [(word["player"], word["text"]) for word in machine.json("show")["words"]]


@pytest.mark.parametrize("sealed", [False, True])
def test_a_word_crosses_a_move_with_no_fork_and_shows_everywhere(sealed, ann, bo, request):
    start_sealed(ann, bo) if sealed else request.getfixturevalue("pair")
    bo.ok("say save.json", "Back <b>soon</b>\x1b[2J")
    ann.play()
    assert "Bo says: Back" in ann.ok("receive -", stdin=bo.ok("send --text").encode())
    bo.take_from(ann)
    assert ann.save.read_bytes() == bo.save.read_bytes() and ann.turn == 1
    ann.ok("render -o page.html")
    ann.ok("send -o turn.eml")
    page, mail = ((ann.folder / name).read_text(encoding="utf-8") for name in ("page.html", "turn.eml"))
    assert all(
        "Bo says: Back" in text and "\x1b" not in text for text in (ann.board, ann.ok("log"), page, mail)
    )
    assert "<b>soon" not in page


def test_a_forged_word_is_refused_in_a_sealed_game(ann, bo):
    start_sealed(ann, bo)
    bo.ok("say save.json Hello")
    bo.refused(1, "not-your-seat", "say save.json Hello --as Ann")
    bo.save.write_text(bo.save.read_text().replace("Hello", "I lose"))
    ann.refused(3, "bad-signature", "receive", bo.save)


def test_words_outlast_an_undo_a_change_of_sides_and_the_end(pair):
    ann, bo = pair
    ann.play()
    bo.take_from(ann)
    ann.ok("say save.json Oops")
    ann.ok("undo")
    bo.play()
    ann.refused(3, "fork", "receive", bo.save)
    ann.take_from(bo, "--theirs")
    ann.ok("resign")
    ann.ok("say save.json Well played")
    bo.take_from(ann)
    assert said(bo) == [("Ann", "Oops"), ("Ann", "Well played")]


def test_a_word_and_a_move_are_pushed_at_once(clones, remote):
    ann, bo = clones
    bo.ok("say save.json Hello --push")
    ann.play("--push")
    bo.ok("say save.json Nice --push")
    assert "Bo says: Nice" in ann.ok("sync") and len(said(ann)) == 2
    assert subjects(remote)[-1] == "friday: a word from Bo"


def test_a_handover_waits_until_the_time_is_up_and_an_absence_stops_the_clock(ann, calendar):
    ann.ok("new --players Ann,Bo --pace 3d")
    ann.refused(1, "too-early", "handover save.json Bo --as Ann")
    ann.play()
    assert "Due by 2026-03-05 12:00 UTC" in words(ann.board)
    calendar.wait(1)
    assert ann.json("say save.json --as Bo --away friday")["due"] == "2026-03-08T00:00:00Z"
    calendar.wait(4)
    ann.refused(1, "too-early", "handover save.json Bo --as Ann")
    calendar.wait(1)
    assert "Overdue" in ann.ok("status") and ann.turn == 1
    ann.ok("handover save.json Bo --as Ann")
    assert ann.turn == 2


def test_a_player_has_thirty_days_away_and_keeps_those_that_they_did_not_use(game, calendar):
    assert "2026-04-01" in game.refused(1, "no-room", "say save.json --away 2026-04-02")
    game.ok("say save.json --away 2026-04-01")
    calendar.wait(10)
    assert "Ann is back" in game.ok("say save.json --away today")
    game.refused(1, "no-room", "say save.json --away 2026-04-02")
    game.ok("say save.json --away 2026-04-01")


@pytest.mark.parametrize(
    "command",
    [
        "new x.json --pace 3",
        "new x.json --pace 0d",
        "say save.json",
        "say",
        "say save.json --away 2020-01-01",
    ],
)
def test_a_bad_time_or_no_word_is_refused(game, command):
    game.refused(2, "usage", command)


def test_a_name_takes_the_seat_once(game, bo, cy):
    bo.ok("config name bo")
    bo.take_from(game)
    bo.refused(1, "not-your-seat", "move save.json take 1,1")
    bo.ok("leave")
    bo.ok("show")
    bo.play()
    cy.ok("config name Cynthia")
    cy.ok("config address cy@example.org")
    assert "now plays Cy" in cy.ok("new --players", "Ann,Cy <cy@example.org>")
    assert "now plays" not in cy.ok("new sealed.json --sealed --players Ann,Cynthia")


def test_a_name_takes_the_seat_in_a_game_that_came_with_the_clone(clones, remote, cy):
    cy.ok("config name Ann")
    cy.git("clone", remote, ".")
    cy.ok("sync")
    assert cy.json("status")["games"][0]["my_turn"]


def test_a_rematch_travels_as_the_game_did_and_is_started_once(clones):
    ann, bo = clones
    ann.ok("resign --push")
    view = ann.json("rematch save.json")
    assert [player["name"] for player in view["players"]] == ["Bo", "Ann"]
    bo.refused(3, "exists", "rematch save.json", keeps_save=False)
    assert bo.json("show save-2.json")["game"]["name"] == "friday #2"
    ann.refused(1, "not-your-seat", "move save-2.json take 1,1")


def test_a_sealed_rematch_says_who_joins_first(ann, bo):
    start_sealed(ann, bo)
    assert "Once Bo has joined" in ann.ok("rematch save.json")
    assert bo.json("rematch save.json")["waiting_for"] == ["Ann"]


def test_a_season_gives_the_standings_that_its_boards_do(ann, calendar):
    ann.ok("new --players Ann,Bo,Cy --pace 1d")
    ends, file = [], "save.json"
    for number in range(10):
        order = [player["name"] for player in ann.json("show", file)["players"]]
        if number in (2, 5):
            calendar.wait(2)
            ann.ok("handover", file, order[0], "--as", order[1])
            ann.ok("agree", file, "--as", order[2])
        if number == 2:
            ann.ok("join", file, "--as", order[0])
            ann.ok("leave", file)
        if number == 7:
            ann.ok("resign", file)
        for _ in range(45 if number in (0, 2, 5, 7) else 6):
            if (view := ann.json("auto --bot greedy", file))["over"]:
                break
        for name in () if view["over"] else order[:2]:
            view = ann.json("resign", file, "--as", name)
        ends.append(view)
        calendar.wait(1)
        ann.ok("rematch", file)
        file = f"save-{number + 2}.json"
    shutil.copy(ann.save, ann.folder / "save (1).json")

    model, wins, totals = PlackettLuce(), Counter(), Counter()
    ratings = {name: model.rating() for name in ("Ann", "Bo", "Cy")}
    for view in ends:
        merit = {}
        for player in view["players"]:
            name, total = player["name"], player["score"]["total"]
            won = name in view["winners"] and not player["bot"]
            wins[name] += won
            totals[name] += total
            merit[name] = -1000 if player["bot"] else total + 1000 * won
        places = [sum(other > own for other in merit.values()) for own in merit.values()]
        rated = model.rate([[ratings[name]] for name in merit], ranks=places)
        ratings = {name: team[0] for name, team in zip(merit, rated, strict=True)}
    players = ann.json("standings")["players"]
    assert {
        row["name"]: (row["games"], row["wins"], row["mean_score"], row["rating"]) for row in players
    } == {name: (10, wins[name], totals[name] / 10, round(ratings[name].mu, 1)) for name in ratings}
    assert all(sum(tally.values()) == 10 for row in players for tally in row["head_to_head"].values())


def test_standings_count_a_replaced_game_and_no_forked_one(game):
    shutil.copy(game.save, game.folder / "rival.json")
    game.ok("resign --as Bo")
    game.ok("new --force")
    assert {row["name"]: row["wins"] for row in game.json("standings")["players"]} == {"Ann": 1, "Bo": 0}
    game.ok("resign rival.json --as Ann")
    run = game.run("standings --json")
    assert json.loads(run.out)["games"] == 0 and "forked" in run.err


def test_a_word_on_my_own_turn_is_mailed_to_the_others(ann):
    ann.ok("new --players", "Ann <ann@example.org>,Bo <bo@example.org>")
    ann.ok("join --as Ann")
    ann.ok("say save.json Thinking")
    assert ann.json("send --out word.eml")["recipients"] == ["bo@example.org"]
