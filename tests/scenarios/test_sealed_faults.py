"""Hosts, old keys, crossed undos and crossed joins: the game names the right person, and loses nothing."""

import shutil
from datetime import date, timedelta

import pytest

from orbis_cli import Session, facts, limits
from orbis_cli.record.pace import absences
from tests.support.guests import Letterbox, tap_first_move
from tests.support.machine import Machine, words
from tests.support.sealed import share, start_sealed, tiles, twin

ANN, BO, CY = (f"{name} <{name.lower()}@example.org>" for name in ("Ann", "Bo", "Cy"))
in_both_kinds = pytest.mark.parametrize("kind", ["--sealed", ""])


def hosts(machine, save="save.json"):
    return {each["name"]: each["host"] for each in machine.json("show", save)["players"] if each["host"]}


def told(machine, kind):
    return Session(machine.save, home=machine.home).look().facts_of(kind)


def host_bo(ann, kind, cy=None):
    ann.ok(f"new {kind} --players", ",".join([ANN, BO, *([CY] if cy else [])]))
    ann.ok("join --as Ann")
    ann.ok("host save.json Bo")
    if cy:
        cy.take_from(ann)
        cy.ok("join --as Cy")
        ann.take_from(cy)


@in_both_kinds
@pytest.mark.parametrize("name", ["", "--as Cy"])
def test_a_host_who_joins_later_hosts_under_her_own_name(ann, kind, name):
    ann.ok(f"new {kind} --players", f"{BO},{ANN},{CY}")
    ann.ok(f"host save.json Bo {name}")
    ann.ok("join --as Ann")
    assert hosts(ann) == {"Bo": "Ann"}
    ann.refused(1, "not-your-seat", "host save.json Bo --as Cy")
    assert ann.json("send")["recipients"].count("bo@example.org") == 1


@in_both_kinds
def test_a_player_whose_name_a_host_gives_is_warned_and_the_host_can_correct_it(ann, cy, kind):
    ann.ok(f"new {kind} --players", f"{BO},{CY}")
    ann.ok("host save.json Bo --as Cy")
    cy.take_from(ann)
    cy.ok("join --as Cy")
    assert told(cy, facts.HostedElsewhere) == [facts.HostedElsewhere("Bo")]
    ann.ok("host save.json Bo --as Ann")
    cy.take_from(ann)
    assert hosts(cy) == {"Bo": "Ann"} and not told(cy, facts.HostedElsewhere)


@in_both_kinds
def test_a_rematch_leaves_a_guest_to_the_host_who_took_over(ann, cy, kind):
    host_bo(ann, kind, cy)
    assert ("now hosts" in cy.ok("host save.json Bo --force")) == (not kind)
    if kind:
        cy.ok("agree")
    ann.take_from(cy)
    if kind:
        ann.ok("agree")
    assert hosts(ann) == {"Bo": "Cy"}
    report = Session(ann.save, home=ann.home, send=True).rematch()
    assert report.facts_of(facts.HostNeeded) == [facts.HostNeeded("Bo", "Cy")]
    assert hosts(ann, "save-2.json") == {}


def test_a_referee_who_takes_a_guest_back_does_not_take_the_other_hosts_name(ann, cy):
    ann.ok("new --players", f"{BO},{CY}")
    ann.ok("host save.json Bo --as Ann")
    cy.take_from(ann)
    cy.ok("host save.json Bo --force --as Cy")
    ann.take_from(cy)
    ann.ok("host save.json Bo --force")
    assert hosts(ann) == {"Bo": "the referee"}


@in_both_kinds
def test_a_host_who_could_see_the_guests_tile_undoes_as_one_who_has(ann, cy, kind):
    host_bo(ann, kind, cy)
    ann.play("--send")
    ann.ok("undo")
    cy.take_from(ann)
    assert cy.game.log[-1].seen and "next tile" in cy.ok("log")


def test_an_undo_with_no_other_secret_at_hand_has_seen_nothing(ann, bo):
    start_sealed(ann, bo)
    ann.play()
    ann.ok("undo")
    assert not ann.game.log[-1].seen


@in_both_kinds
def test_what_a_host_does_for_her_guest_is_logged_as_hers(ann, kind):
    host_bo(ann, kind)
    ann.play()
    ann.ok("move save.json", *ann.json("moves --as Bo")["moves"][0].split(), "--as", "Bo")
    ann.ok("undo --as Bo")
    ann.ok("say save.json Hello --as Bo")
    ann.ok("resign --as Bo --yes")
    assert [each.by for each in (*ann.game.log, *ann.game.sayings)] == [None, "Ann", "Ann", "Ann", "Ann"]
    assert ann.ok("log").count("for them by Ann") == 4


@in_both_kinds
def test_a_guest_is_carried_to_the_hosts_new_computer(ann, tmp_path, kind):
    host_bo(ann, kind)
    ann.play()
    laptop = Machine(tmp_path, "Laptop")
    for name in ("Ann", "Bo"):
        ann.ok("seat export --as", name, "-o", tmp_path / f"{name}.secret")
        laptop.ok("seat import", tmp_path / f"{name}.secret")
    laptop.ok("host save.json Bo --force --send")
    box = Letterbox(laptop)
    box.hand_in(tap_first_move(box.last("Bo")))
    assert (laptop.turn, laptop.game.requests, hosts(laptop)) == (2, (), {"Bo": "Ann"})


def test_a_replaced_key_stops_no_clock_and_uses_up_no_words(ann, bo, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "SAYINGS_A_SEAT", 1)
    start_sealed(ann, bo)
    laptop = Machine(tmp_path, "Laptop")
    laptop.take_from(ann)
    laptop.ok("rekey save.json --as Bo")
    ann.take_from(laptop)
    ann.ok("agree")
    bo.ok("say save.json --away", date.today() + timedelta(days=5))
    assert "replaced key" in ann.take_from(bo) and "replaced key" in words(ann.board)
    assert absences(ann.game, 1) == [] and ann.json("show")["words"] == []
    laptop.take_from(ann)
    laptop.ok("say save.json Hello")
    ann.take_from(laptop)
    assert [saying.text for saying in ann.game.sayings] == ["Hello"]


def answered(ann, bo):
    ann.play()
    bo.take_from(ann)
    bo.play()


def test_a_look_at_the_answer_rules_out_an_undo(ann, bo):
    start_sealed(ann, bo)
    answered(ann, bo)
    shutil.copy(bo.save, ann.folder.parent / "attachment.json")
    assert None not in tiles(ann.json("show ../attachment.json"))
    assert ann.run("undo").status and len(ann.game.log) == 1
    ann.take_from(bo)
    ann.play()
    assert ann.turn == 3


@in_both_kinds
def test_a_fork_names_the_one_whose_undo_crossed_the_answer(ann, bo, kind):
    if kind:
        start_sealed(ann, bo)
    else:
        ann.ok("new --players Ann,Bo")
    answered(ann, bo)
    ann.ok("undo")
    ann.play()
    assert "reached Ann before the undo" in bo.run("receive", ann.save).err
    bo.take_from(ann, "--theirs")
    bo.play()
    ann.take_from(bo)
    assert [side.undone_by for side in ann.game.log[-1].left] == (["Ann"] if kind else [])
    assert ("undo by Ann" in words(ann.board)) == bool(kind)


@pytest.mark.usefixtures("quick_stand_in")
def test_the_board_says_that_an_absent_player_can_look_and_stay_away(ann, bo):
    start_sealed(ann, bo)
    ann.play()
    ann.ok("handover save.json Bo --yes")
    bo.take_from(ann, "--theirs")
    laptop = twin(bo, "Laptop")
    laptop.ok("join --as Bo --yes")
    assert None not in tiles(laptop.json("show"))
    assert "Bo can look at a tile" in words(ann.board)
    ann.take_from(laptop)
    assert "Bo can look at a tile" not in words(ann.board)


def test_fetched_joins_words_and_turns_are_told_as_they_happened(ann, bo, cy, remote):
    for machine in (ann, bo, cy):
        machine.git("clone", remote, ".")
    ann.ok("new --sealed --players Ann,Bo,Cy --push")
    for machine in (ann, cy, bo):
        machine.ok("join --push --as", machine.name)
    ann.ok("sync")
    ann.play("--push")
    bo.ok("say save.json Hello --push")
    bo.ok("show")
    bo.play("--push")
    run = cy.run("move save.json take 1,1 --push")
    places = [(run.out + run.err).rindex(line) for line in ("Bo joined", "1. Ann", "Bo says", "2. Bo")]
    assert places == sorted(places)


def swap_saves(one, other):
    ones, others = one.save.read_bytes(), other.save.read_bytes()
    one.save.write_bytes(others)
    other.save.write_bytes(ones)


def test_joins_that_are_copied_over_each_other_are_both_kept(ann, bo, cy):
    ann.ok("new --sealed --players Ann,Bo,Cy")
    ann.ok("join --as Ann")
    share(ann, bo, cy)
    for machine in (bo, cy):
        machine.ok("join --as", machine.name)
    swap_saves(bo, cy)
    assert "orbis receive" in bo.run("show").err
    cy.ok("join --as Cy")
    assert not bo.game.unjoined and bo.game.hash == cy.game.hash


def test_a_word_that_crossed_a_copied_move_is_kept(ann, bo):
    ann.ok("new --players Ann,Bo")
    bo.take_from(ann)
    bo.ok("join --as Bo")
    bo.ok("say save.json Hello")
    ann.play()
    shutil.copy(ann.save, bo.save)
    bo.ok("move save.json", *ann.json("moves")["moves"][0].split())
    assert (bo.turn, [saying.text for saying in bo.game.sayings]) == (2, ["Hello"])
