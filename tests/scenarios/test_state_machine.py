"""Random people do random things to one game, each from a machine of their own."""

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from hypothesis.stateful import run_state_machine_as_test as run

import orbis_cli
from orbis_cli import OrbisError, Session
from orbis_cli.bots import levels
from orbis_cli.bots.simple import random_bot
from orbis_cli.record.phase import Agreeing, BotsDue, Joining, Over, ToMove
from orbis_cli.record.save import Entry

TABLES = ["Ann,Bo", "Ann,Bo,Cy", "Ann,bot:random,Bo", "bot:random,Ann,Bo,Cy", "Ann,Bo,Cy,bot:random"]
seats = st.integers(0, 3)


class Table(RuleBasedStateMachine):
    sealed = False

    @initialize(players=st.sampled_from(TABLES), seed=st.integers(0, 99))
    def start(self, players, seed):
        self.folder = Path(tempfile.mkdtemp())
        self.game = orbis_cli.start(players, seed=None if self.sealed else seed, sealed=self.sealed)
        self.names = [name for name in players.split(",") if not name.startswith("bot:")]
        for name in self.names:
            (self.folder / name).mkdir()
        self.sessions = {
            name: Session(self.save(name), home=self.folder / name / "home") for name in self.names
        }
        for name, session in self.sessions.items():
            session.new(self.game)
            if not self.sealed:
                session.join(name)

    def teardown(self):
        if hasattr(self, "folder"):
            shutil.rmtree(self.folder)

    def save(self, name):
        return self.folder / name / "save.json"

    def person(self, index):
        return self.names[index % len(self.names)]

    def share(self, name):
        self.game = self.sessions[name].look(public=True).game
        for other in self.names:
            assert self.sessions[other].receive(self.save(name)).game.hash == self.game.hash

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

    def files_of(self, name):
        return {path: path.read_bytes() for path in (self.folder / name).rglob("*") if path.is_file()}

    def go_on(self, pick):
        """Whoever is awaited does what the game offers them, and that must be accepted."""
        name = self.game.names(self.game.awaited)[pick % len(self.game.awaited)]
        session = self.sessions[name]
        match self.game.phase:
            case Joining():
                session.join(name)
            case Agreeing(subject=subject):
                session.agree(self.game.seats[subject].name)
            case BotsDue():
                session.auto()
            case ToMove(turn=turn):
                moves = orbis_cli.moves(session.look())
                session.play(moves[pick % len(moves)], exact=True, turn=turn, after=self.game.hash)
        self.share(name)

    @precondition(lambda self: not self.game.over)
    @rule(picks=st.lists(st.integers(0, 99), min_size=2, max_size=8))
    def the_awaited_act(self, picks):
        for pick in picks:
            if not self.game.over:
                self.go_on(pick)

    @rule(who=seats, move=st.sampled_from(["take 2,2", "take 1,1 at D1", "god love", "take 3,3 pay R"]))
    def someone_moves(self, who, move):
        self.attempt(self.person(who), lambda session: session.play(move))

    @rule(who=seats, note=st.sampled_from([None, "oops"]))
    def someone_undoes(self, who, note):
        self.attempt(self.person(who), lambda session: session.undo(note=note))

    @rule(who=seats)
    def someone_lets_a_bot_play(self, who):
        self.attempt(self.person(who), lambda session: session.auto("random"))

    @rule(who=seats)
    def someone_agrees(self, who):
        self.attempt(self.person(who), lambda session: session.agree())

    @precondition(lambda self: self.game.position.turn > 5)
    @rule(who=seats)
    def someone_resigns(self, who):
        self.attempt(self.person(who), lambda session: session.resign())

    @precondition(lambda self: not self.game.requests and self.game.turns)
    @rule(who=seats, absent=seats)
    def someone_asks_for_a_handover(self, who, absent):
        self.attempt(self.person(who), lambda session: session.hand_over(self.person(absent)))

    @precondition(lambda self: not self.game.requests)
    @rule(who=seats)
    def someone_asks_for_a_new_key(self, who):
        self.attempt(self.person(who), lambda session: session.rekey(self.person(who)))

    @precondition(lambda self: isinstance(self.game.phase, ToMove) and not self.game.requests)
    @rule()
    def an_undo_crosses_a_move(self):
        (mover,) = self.game.names(self.game.awaited)
        for name in self.names:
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

    @invariant()
    def a_person_is_awaited_until_the_end(self):
        assert isinstance(self.game.phase, Over) == (not self.game.awaited)
        assert set(self.game.awaited) <= set(self.game.people)


class SealedTable(Table):
    sealed = True


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setitem(levels._BOTS, "strong", random_bot)
    monkeypatch.setattr("os.fsync", lambda _descriptor: None)


@pytest.mark.parametrize("table", [Table, SealedTable])
def test_whatever_people_do_the_game_can_go_on(table):
    run(table, settings=settings(max_examples=12, stateful_step_count=25))


def test_the_rules_above_make_every_kind_of_entry():
    table = SealedTable()
    table.start("Ann,Bo,Cy,bot:random", seed=0)
    table.the_awaited_act([0] * 5)
    table.an_undo_crosses_a_move()
    table.someone_undoes(2, note=None)
    table.someone_asks_for_a_new_key(2)
    table.the_awaited_act([0] * 3)
    table.someone_asks_for_a_handover(1, absent=0)
    table.someone_agrees(2)
    table.someone_resigns(1)
    table.teardown()
    assert {type(entry) for entry in table.game.log} == set(get_args(Entry))
