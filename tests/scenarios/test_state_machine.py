"""Random people do random things to one game, each from a machine of their own. Some vanish or lose it."""

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from hypothesis.stateful import run_state_machine_as_test as run

import orbis_cli
from orbis_cli import OrbisError, Session
from orbis_cli.bots import levels
from orbis_cli.bots.simple import random_bot
from orbis_cli.record.phase import Agreeing, BotsDue, Joining, Over, ToMove, playable
from orbis_cli.store.machine import Machine

TABLES = ["Ann,Bo", "Ann,Bo,Cy", "Ann,bot:random,Bo", "bot:random,Ann,Bo,Cy", "Ann,Bo,Cy,Di"]
seats = st.integers(0, 3)


class Table(RuleBasedStateMachine):
    sealed = seeded = False

    @initialize(
        players=st.sampled_from(TABLES), seed=st.integers(0, 99), joined=st.sampled_from([1, 1, 1, 0])
    )
    def start(self, players, seed, joined):
        self.folder, self.absent, self.refills = Path(tempfile.mkdtemp()), set(), ()
        self.game = orbis_cli.start(players, seed=seed if self.seeded else None, sealed=self.sealed)
        self.names = [name for name in players.split(",") if not name.startswith("bot:")]
        self.sessions = {name: Session(self.save(name), home=self.home(name)) for name in self.names}
        for name, session in self.sessions.items():
            (self.folder / name).mkdir()
            session.new(self.game)
            if not self.sealed:
                session.join(name)
        while joined and self.game.unjoined:
            self.go_on(0)

    def teardown(self):
        if hasattr(self, "folder"):
            shutil.rmtree(self.folder)

    def save(self, name):
        return self.folder / name / "save.json"

    def home(self, name):
        return self.folder / name / "home"

    @property
    def present(self):
        return [name for name in self.names if name not in self.absent]

    def person(self, index):
        return self.present[index % len(self.present)]

    def can_sign(self, name):
        seat = self.game.seat_named(name)
        held = Machine(self.home(name)).memory(self.game.id).state.held
        return name in self.present and (not self.game.seats[seat].key or bool(held.keys_of(self.game, seat)))

    def able(self):
        return [name for name in self.game.names(self.game.people) if self.can_sign(name)]

    def take(self, name, sender):
        """Whoever is stopped at the gate has asked the others, and been told that it is right."""
        try:
            return self.sessions[name].receive(self.save(sender)).game
        except OrbisError as stop:
            assert stop.code == "disputed" and self.sealed, stop
            return self.sessions[name].receive(self.save(sender), theirs=True).game

    def share(self, sender):
        self.game = self.sessions[sender].look(public=True).game
        for name in self.present:
            if self.take(name, sender).hash != self.game.hash:
                return self.share(name)  # that machine has entered a request which had all its consents
        return None

    def attempt(self, name, act):
        """It is done and everyone takes it, or it is refused and nothing changes."""
        before = self.files_of(name)
        try:
            act(self.sessions[name])
        except OrbisError as refusal:
            assert refusal.status in (1, 2), refusal
            assert self.files_of(name) == before
        else:
            self.share(name)

    def do(self, name, act):
        """It must be accepted."""
        report = act(self.sessions[name])
        self.share(name)
        return report

    def files_of(self, name):
        files = (self.folder / name).rglob("*.*")
        return {
            path: path.read_bytes() for path in files if path.is_file() and ".orbis-lock" not in path.parts
        }

    def go_on(self, pick):
        """An awaited person does what the game offers. If none can, those who are there clear the way."""
        awaited = [name for name in self.game.names(self.game.awaited) if self.can_sign(name)]
        if not awaited:
            return self.clear_the_way(pick)
        name = awaited[pick % len(awaited)]
        match self.game.phase:
            case Joining():
                return self.do(name, lambda session: session.join(name))
            case Agreeing():
                asked = [each for each in self.game.waiting if name in self.game.names(each.awaited)]
                return self.do(name, lambda session: session.agree(code=asked[-1].code))
        return self.play(name, pick)

    def play(self, name, pick):
        session, due = self.sessions[name], playable(self.game.phase)
        if isinstance(due, BotsDue):
            return self.do(name, Session.auto)
        moves = orbis_cli.moves(session.look())
        move = moves[pick % len(moves)]
        return self.do(
            name, lambda session: session.play(move, exact=True, turn=due.turn, after=self.game.hash)
        )

    def clear_the_way(self, pick):
        able, people = self.able(), self.game.names(self.game.people)
        if not able:
            back = next(name for name in self.game.names(self.game.handed_over) if self.can_sign(name))
            return self.do(back, lambda session: session.join(back))
        (mover,) = self.game.names(playable(self.game.phase).awaited)
        if mover in able:
            return self.play(mover, pick)
        unable = [name for name in people if name not in able]
        if len(unable) == 1 and mover in self.present:
            self.do(mover, lambda session: session.rekey(mover))
        else:
            self.do(able[0], lambda session: session.hand_over(*unable))
        while mover in self.game.names(self.game.people) and not self.can_sign(mover):
            wanted = (
                ("rekey", (mover,))
                if len(unable) == 1 and mover in self.present
                else ("handover", tuple(unable))
            )
            request = [
                each
                for each in self.game.waiting
                if (each.kind, tuple(self.game.names(each.subjects))) == wanted
            ][-1]
            self.do(
                self.game.seats[request.awaited[0]].name,
                lambda session, code=request.code: session.agree(code=code),
            )
        return None

    def someone_else_could_go_on(self, name):
        still_in = self.game.names([*self.game.people, *self.game.handed_over])
        return not self.game.unjoined and any(other != name and self.can_sign(other) for other in still_in)

    @precondition(lambda self: not self.game.over)
    @rule(picks=st.lists(st.integers(0, 99), min_size=1, max_size=5))
    def those_who_are_there_go_on(self, picks):
        for pick in picks:
            if not self.game.over:
                before = self.game.hash
                self.go_on(pick)
                assert self.game.hash != before

    @rule(who=seats, move=st.sampled_from(["take 2,2", "take 1,1 at D1", "god love", "take 3,3 pay R"]))
    def someone_moves(self, who, move):
        self.attempt(self.person(who), lambda session: session.play(move))

    @rule(who=seats, note=st.sampled_from([None, "oops"]))
    def someone_undoes(self, who, note):
        self.attempt(self.person(who), lambda session: session.undo(note=note))

    @rule(who=seats)
    def someone_lets_a_bot_play(self, who):
        self.attempt(self.person(who), lambda session: session.auto("random"))

    @rule(who=seats, which=seats)
    def someone_agrees(self, who, which):
        codes = [None, *(request.code for request in self.game.waiting)]
        self.attempt(self.person(who), lambda session: session.agree(code=codes[which % len(codes)]))

    @precondition(lambda self: self.game.position.turn > 5 or self.game.unjoined)
    @rule(who=seats)
    def someone_resigns(self, who):
        if self.game.unjoined or self.someone_else_could_go_on(self.person(who)):
            self.attempt(self.person(who), Session.resign)

    @rule(who=seats, absent=st.lists(seats, min_size=1, max_size=2))
    def someone_asks_for_a_handover(self, who, absent):
        names = [self.names[index % len(self.names)] for index in absent]
        self.attempt(self.person(who), lambda session: session.hand_over(*names))

    @rule(who=seats)
    def someone_asks_for_a_new_key(self, who):
        self.attempt(self.person(who), lambda session: session.rekey(self.person(who)))

    @rule(who=seats)
    def someone_takes_their_seat(self, who):
        self.attempt(self.person(who), lambda session: session.join(self.person(who)))

    @precondition(lambda self: self.sealed)
    @rule(who=seats)
    def someone_loses_their_secret(self, who):
        if self.someone_else_could_go_on(self.person(who)):
            shutil.rmtree(self.home(self.person(who)), ignore_errors=True)

    @rule(who=seats)
    def someone_vanishes_or_comes_back(self, who):
        name = self.names[who % len(self.names)]
        if name in self.absent:
            self.take(name, self.present[0])
            self.absent.remove(name)
            self.share(name)
        elif self.someone_else_could_go_on(name):
            self.absent.add(name)

    @precondition(lambda self: isinstance(self.game.phase, ToMove))
    @rule()
    def an_undo_crosses_a_move(self):
        (mover,) = self.game.names(self.game.awaited)
        for name in self.present if self.can_sign(mover) else ():
            with suppress(OrbisError):
                if name != mover and self.sessions[name].undo():
                    break
        else:
            return
        self.sessions[mover].auto("random")
        with pytest.raises(OrbisError) as caught:
            self.sessions[name].receive(self.save(mover))
        assert caught.value.code == "fork"
        self.sessions[name].receive(self.save(mover), theirs=True)
        self.share(name)

    @precondition(lambda self: not self.sealed)
    @rule(who=seats, is_carried=st.booleans())
    def someone_changes_computer_or_loses_their_home(self, who, is_carried):
        name = self.person(who)
        session, file = self.sessions[name], self.folder / "carried.seat"
        if is_carried := is_carried and bool(session.look().seats):
            session.export_seat(file)
        shutil.rmtree(self.home(name), ignore_errors=True)
        session = self.sessions[name] = Session(self.save(name), home=self.home(name))
        if is_carried:
            session.import_seat(file)
            file.unlink()
        elif self.game.seat_named(name) in self.game.people:
            session.join(name)

    @invariant()
    def no_tile_that_was_turned_up_changes(self):
        refills = self.game.drawn.refills
        assert refills[: len(self.refills)] == self.refills[: len(refills)]
        self.refills = refills

    @invariant()
    def a_person_is_awaited_until_the_end(self):
        assert isinstance(self.game.phase, Over) == (not self.game.awaited)
        assert set(self.game.awaited) <= set(self.game.people)


class SeededTable(Table):
    seeded = True


class SealedTable(Table):
    sealed = True


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setitem(levels._BOTS, "strong", random_bot)
    monkeypatch.setattr("os.fsync", lambda _descriptor: None)


@pytest.mark.parametrize("table", [Table, SeededTable, SealedTable])
def test_whatever_people_do_those_who_are_there_can_go_on(table):
    run(table, settings=settings(max_examples=12, stateful_step_count=30))


def test_the_rules_above_make_every_kind_of_entry():
    table, unjoined = SealedTable(), SealedTable()
    table.start("Ann,Bo,Cy,bot:random", seed=0, joined=True)
    table.those_who_are_there_go_on([0] * 2)
    table.an_undo_crosses_a_move()
    table.someone_undoes(2, note=None)
    table.someone_loses_their_secret(2)
    table.someone_vanishes_or_comes_back(0)
    table.those_who_are_there_go_on([0] * 4)
    table.someone_vanishes_or_comes_back(0)
    table.someone_takes_their_seat(0)
    table.someone_loses_their_secret(1)
    table.those_who_are_there_go_on([0] * 4)
    table.someone_resigns(1)
    unjoined.start("Ann,Bo", seed=0, joined=False)
    unjoined.someone_resigns(0)
    for each in (table, unjoined):
        each.teardown()
    log = [*table.game.log, *unjoined.game.log]
    assert {entry.kind for entry in log} == {"turn", "undo", "resign", "grant", "return", "cancel"}
    assert {entry.request.kind for entry in log if entry.kind == "grant"} == {"handover", "rekey"}
    assert any(turn.entry.left for turn in table.game.turns)
