"""The one transaction through which a save is looked at or changed, whoever asks."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple, Protocol

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Lines, Message, Remedy, Words
from orbis_cli.record.game import Event, Game
from orbis_cli.record.sight import public_sight
from orbis_cli.render.sentences.entries import lines_of
from orbis_cli.rules.move import Move
from orbis_cli.saves import cautions
from orbis_cli.saves.actions.action import Action, Effect
from orbis_cli.saves.actions.actor import Actor
from orbis_cli.saves.actions.turns import Play, TurnStart, start_of_turn
from orbis_cli.saves.bot_turns import lacking_bot, with_bot_answers
from orbis_cli.saves.grants import with_agreed_requests_granted
from orbis_cli.saves.guards import Guards, unseen_turns
from orbis_cli.saves.own_seat import take_own_seat
from orbis_cli.saves.report import Receipt, Report, ReportedError, Result
from orbis_cli.saves.sights import dry_run_sight, sight_for
from orbis_cli.store.home import lies_in_home
from orbis_cli.store.machine import Machine
from orbis_cli.store.table import Table, at_table

NO_GUARDS = Guards()


class Route(Protocol):
    """A way to pass a game on."""

    def fetch(self, session: "Session") -> Report | None:
        """Bring in what the others have done, if this route does that before a change."""

    def admit(self, session: "Session", game: Game) -> None:
        """Refuse a new game that this route could not pass on from that file."""

    def pass_on(self, session: "Session") -> Receipt: ...


class _Basis(NamedTuple):
    """What an action is decided on, read under the lock."""

    game: Game
    actor: Actor
    news: tuple[Words, ...]
    caution: Words | None
    warnings: tuple[Words, ...]


class Session:
    """`confirm` puts a question to the player, and raises to stop. Without it, a caution is a warning."""

    def __init__(
        self,
        machine: Machine,
        path: Path,
        via: Sequence[Route] = (),
        confirm: Callable[[Words], None] | None = None,
    ) -> None:
        self.machine, self.path, self.confirm = machine, path, confirm
        self.via = via
        # The other files that may hold the game, for a caller that has been through the folder already.
        self.siblings: Sequence[Path] | None = None
        self._fetched: list[Report] | None = None

    def opened(self, remember: bool = True) -> AbstractContextManager[Table]:
        return at_table(self.machine, self.path, remember)

    def actor(self, table: Table, name: str | None = None, turn: int | None = None) -> Actor:
        return Actor(self.machine.now(), self.path, table.held, name, turn)

    def look(
        self,
        as_name: str | None = None,
        public: bool = False,
        mend: bool = False,
        shows: bool = True,
        current: bool = False,
    ) -> Report:
        """The game as this machine may see it. If the caller `shows` it, fetched turns count as seen."""
        with self.opened() as table:
            # A game that a clone brought along has passed no gate.
            seated = take_own_seat(table) if mend else []
            actor = self.actor(table, as_name)
            actor.named_seat(table.game)
            if current:
                cautions.require_current(table)
            if mend and self.path.is_file():
                table.rebuild_board()
            unshown = table.memory.unshown(self.path, table.game) if shows else ()
            if shows:
                with table.only_warning():
                    table.memory.mark_shown(self.path)
            may_turn_up = not public and cautions.staleness(table) is None
            report = report_of(table, "further" if unshown else "same", unshown, seated)
            report = report.warned(*cautions.warnings_about_siblings(table, self.siblings))
        if not may_turn_up:
            return report
        report = report._replace(sight=sight_for(report.game, actor))
        lack = None if report.sight.private else lacking_bot(report.game, self.path)
        return report.warned(lack.advice) if lack else report

    def show(self, arrival: Report, as_name: str | None = None, mend: bool = False) -> Report:
        """A look at the game, together with how it has just arrived."""
        now = self.look(as_name, mend=mend)
        return now._replace(
            result=arrival.result if arrival.arrived or not now.arrived else now.result,
            events=max(arrival.events, now.events, key=len),
            remarks=(*arrival.remarks, *now.remarks),
            receipts=arrival.receipts,
        ).warned(*arrival.warnings)

    def begin_turn(self, guards: Guards = NO_GUARDS, dry_run: bool = False) -> tuple[TurnStart, Guards]:
        """The position to ask a player about, and the guards that hold their answers to it."""
        try:
            basis = self._basis(guards, Play(Move(), dry_run=dry_run))
            return start_of_turn(basis.game, basis.actor), guards._replace(based_on=basis.game.hash)
        except BaseException:
            self._fetched = None
            raise

    def do(self, action: Action, guards: Guards = NO_GUARDS) -> Report:
        """Fetch, check, apply, let bots answer, save, pass on. Bots and people think outside the lock."""
        try:
            while True:
                basis = self._basis(guards, action)
                effect = action.apply(basis.game, basis.actor)
                if _is_dry_run(action):
                    return _dry_run_report(self.path, basis, effect)
                if self._ask(basis, effect):
                    guards = guards._replace(based_on=basis.game.hash)
                if report := self._commit(basis, effect):
                    return self.pass_on(report)
        finally:
            self._fetched = None

    def fetch(self) -> list[Report]:
        """Once for each change."""
        if self._fetched is None:
            self._fetched = [report for route in self.via if (report := route.fetch(self))]
        return self._fetched

    def pass_on(self, report: Report) -> Report:
        self._fetched = None
        for route in self.via:
            try:
                receipt = route.pass_on(self)
            except OrbisError as error:
                raise ReportedError(_as_failure_to_pass_on(error), report) from None
            report = report._replace(receipts=(*report.receipts, receipt)).warned(*receipt.warnings)
        return report

    def mark_sent(self, game: Game, sent: bool) -> tuple[Words, ...]:
        """Marks nothing if the save has changed since `game` was read. The result is any warning."""
        with self.opened() as table, table.only_warning():
            if table.game.hash == game.hash:
                table.memory.update(unsent="" if sent else game.hash)
        return tuple(table.warnings)

    def _basis(self, guards: Guards, action: Action) -> _Basis:
        dry_run = _is_dry_run(action)
        guards.check_form()
        fetched = [] if dry_run else self.fetch()
        with self.opened(remember=not dry_run) as table:
            cautions.require_current(table)
            game, actor = table.game, self.actor(table, guards.as_name, guards.turn)
            if guards.guest_at:
                actor = actor.as_guest(game)
            unshown = max([table.memory.unshown(self.path, game), *(r.events for r in fetched)], key=len)
            is_blind = action.rests_on_the_requests and table.memory.has_unshown_requests(self.path, game)
            remarks = tuple(remark for report in fetched for remark in report.remarks)
            warnings = (*table.warnings, *cautions.warnings_about_siblings(table, self.siblings))
            basis = _Basis(
                game, actor, (*remarks, *lines_of(unshown)), cautions.second_file_caution(table), warnings
            )
        is_blind |= bool(unshown) and action.rests_on_the_board
        if is_blind and not (dry_run or actor.via) and not guards.cover(game, unshown):
            report = self.look(guards.as_name)._replace(result="further", events=unshown, remarks=remarks)
            raise ReportedError(unseen_turns(self.path), report)
        guards.check(game, self.path)
        return basis

    def _ask(self, basis: _Basis, effect: Effect) -> bool:
        """Whether there was anything to ask, and someone to ask."""
        reasons = self._cautions(basis, effect)
        if self.confirm is None or not (reasons or effect.question):
            return False
        self.confirm(Lines(*reasons, effect.question or Message("Go on?")))
        return True

    def _cautions(self, basis: _Basis, effect: Effect) -> list[Words]:
        before, after = basis.game, effect.game
        if after is before:
            return []
        seatless = cautions.seatless_caution(before, after, basis.actor) if self.via else None
        return list(filter(None, [basis.caution, seatless]))

    def _commit(self, basis: _Basis, effect: Effect) -> Report | None:
        """None if another command has changed the game meanwhile."""
        changes = effect.game is not basis.game
        game = effect.game
        if changes:
            game = with_agreed_requests_granted(with_bot_answers(game, basis.actor.now), basis.actor.held)
        with self.opened() as table:
            if table.game.hash != basis.game.hash or cautions.staleness(table):
                return None
            for claim in () if basis.actor.via else effect.claims:
                # A secret is on disk before anything made from it can enter a save.
                table.memory.add_secrets(*claim)
            if basis.actor.via and changes:
                # To the host, a guest's turn is one that was fetched.
                with table.only_warning():
                    table.memory.mark_unshown(self.path, basis.game, game, len(basis.game.events))
            if changes:
                table.store(game)
            else:
                table.catch_up()
            if not basis.actor.via:
                with table.only_warning():
                    table.memory.mark_shown(self.path)
            report = report_of(table, "changed" if changes else "same", game.events[len(basis.game.events) :])
        lack = None if game.sealed else lacking_bot(game, self.path)
        reminder = Remedy("Pass the save on.") if effect.is_awaited and not self.via else None
        reminder = reminder or (
            None if self.via or effect.claims else cautions.guest_is_awaited(game, basis.actor)
        )
        remarks = (*effect.remarks, reminder, effect.afterthought, lack.advice if lack else None)
        unasked = [] if self.confirm else self._cautions(basis, effect)
        report = report._replace(
            remarks=tuple(filter(None, remarks)),
            fetched=basis.news,
            answers=len(game.events) - len(effect.game.events),
            own_remarks=effect.remarks,
        )
        return report.warned(*basis.warnings, *unasked, *effect.warnings)


def _is_dry_run(action: Action) -> bool:
    return isinstance(action, Play) and action.dry_run


def _as_failure_to_pass_on(error: OrbisError) -> OrbisError:
    """The status of a bad file would tell a script that the save is as it was."""
    if lies_in_home(error.cause):
        return OrbisError("mail-setup", error.cause, remedy=error.remedies)
    return error


def report_of(
    table: Table, result: Result = "same", events: tuple[Event, ...] = (), remarks: Sequence[Words] = ()
) -> Report:
    """The table as a value that may leave the lock. It shows what everyone may see."""
    seats = table.held.seats_in(table.game)
    report = Report(table.path, public_sight(table.game), seats, result, events, tuple(remarks))
    return report.warned(*cautions.warnings_about(table))


def _dry_run_report(path: Path, basis: _Basis, effect: Effect) -> Report:
    sight = dry_run_sight(basis.game, effect.game)
    seats = basis.actor.held.seats_in(basis.game)
    return Report(
        path, sight, seats, "dry-run", sight.pending, effect.remarks, basis.warnings, fetched=basis.news
    )
