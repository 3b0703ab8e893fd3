"""The one exchange: collect what the others have done, then pass on whatever is owed.

`--push`, `--send`, `send`, `sync`, `fetch`, `receive`, `play` and `watch` differ only in their `Plan`.
What is owed is never a flag: it follows from what each destination has, as the remote's commits and each
game's `Sending` and `Ledger` tell.
Git and mail are imported only once a game goes that way.
"""

import os
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from orbis_cli import facts as f
from orbis_cli.errors import BAD_FILE, OrbisError
from orbis_cli.exchange.alerts import announce
from orbis_cli.report import errors_in
from orbis_cli.saves.news import News, noting_failure
from orbis_cli.saves.saved_game import SavedGame
from orbis_cli.store.files import folder_of, is_in_a_clone, lies_in
from orbis_cli.store.folder import game_id_of, saves_in
from orbis_cli.store.machine import Machine
from orbis_cli.store.memory import Memory
from orbis_cli.store.state import REMOTE, LocalState, hex_of
from orbis_cli.store.summaries import Summaries

if TYPE_CHECKING:
    from orbis_cli.exchange.mailing import Again
    from orbis_cli.git.exchange import GitExchange
    from orbis_cli.git.incoming import SharedGame
    from orbis_cli.guests.reading.reply import Reply
    from orbis_cli.mail.fetch import Acceptance
    from orbis_cli.mail.imap import Connection
    from orbis_cli.mail.post import Post

Games = Literal["all", "those that use it", "hosted", "none"]
# These are about the game itself. Any other failure of passing on leaves a saved move, which status 4 says.
_GAMES_OWN_FAULTS = ("fork", "disputed", "rewritten", "other-game", "out-of-date", "moved", "exists")


class Plan(NamedTuple):
    git: Games = "none"
    mail: Games = "none"
    releases: Games = "all"  # whose changes go out although they were made without --push or --send
    reads_mailbox: bool = False
    explores: bool = False  # fetch even if no game here is known to be shared
    theirs: bool = False
    repair: bool = False
    picture: bool = False
    yes: bool = False  # to publishing the addresses that an older game cannot leave out


class Exchange:
    """`target` is one save or a folder. No failure stops the other games: each is a fact in `news`."""

    def __init__(self, machine: Machine, target: Path, plan: Plan) -> None:
        self._machine, self._target, self._plan = machine, target, plan
        self._is_folder = os.path.isdir(target)
        self._folder = target if self._is_folder else target.parent
        self.news, self.summaries = News(), Summaries(machine, self._folder)
        self.git: GitExchange | None = None
        self.git_failure: OrbisError | None = None
        self.connection: Connection | None = None  # a login to the mailbox that outlasts this exchange
        self.siblings: dict[Path, list[Path]] = {}  # each game's files, if git went through the folder

    def run(self, accept: "Acceptance | None" = None) -> News:
        self.pull()
        if self._plan.reads_mailbox:
            with noting_failure(self.news.general):
                self._read_mailbox(accept)
        return self.pass_on()

    def pull(self) -> None:
        if not self._may_use_git():
            return
        try:
            self.git = self._git_exchange()
            if self.git:
                self.git.pull()
        except OrbisError as error:
            self.git_failure = error
        if self.git and not self._plan.yes:
            self.git.hold_back_addresses()
        self._gather_from_git()

    def take_replies(self, path: Path, replies: Sequence["Reply"]) -> None:
        from orbis_cli.guests.replies import take_replies

        if self._may_serve_guests(path):
            with noting_failure(self.news.of(path)):
                take_replies(SavedGame(self._machine, path), replies, self.news.of(path))

    def pass_on(self, again: "Again" = "nobody") -> News:
        """If nobody is owed a mail, `again` names who gets one all the same."""
        games = self.games()
        for path, game_id in games.items():
            with _passing_on(self.news.of(path), "mail-failed"):
                self._prepare(path, self._machine.memory(game_id))
        if self.git:
            self._push(self.git)
        for path, game_id in games.items():
            facts = self.news.of(path)
            if os.path.exists(path):  # a push that lost a race may have brought a new name
                with _passing_on(facts, "mail-failed"):
                    self._mail(path, self._machine.memory(game_id), again)
                facts += announce(SavedGame(self._machine, path), game_id, facts)
        self._gather_failures()
        self.summaries.write()
        return self.news

    def games(self) -> dict[Path, str]:
        """The target's games with their ids. Of several files of one game, that in which it is played."""
        shared = [each.path for each in self._shared_games if each.asked_for]
        here = saves_in(self._target) if self._is_folder else [] if shared else [self._target]
        files: dict[str, list[Path]] = {}
        for path in dict.fromkeys([*shared, *here]):
            if game_id := game_id_of(path):
                files.setdefault(game_id, []).append(path)
        return {
            paths[0] if len(paths) == 1 or paths[0] in shared else self._played_in(paths): game_id
            for game_id, paths in files.items()
        }

    def shared_game(self, path: Path) -> "SharedGame | None":
        return next((each for each in self._shared_games if each.path == path), None)

    @property
    def _shared_games(self) -> list["SharedGame"]:
        return self.git.games if self.git else []

    def _state_of(self, path: Path) -> LocalState:
        return self._machine.memory(game_id_of(path) or "").state

    def _played_in(self, copies: list[Path]) -> Path:
        """A machine with no seat keeps no note of that, and takes the one that was written last."""
        state = self._state_of(copies[0])
        known = state.seen_in or state.path
        return max(copies, key=lambda path: (hex_of(path) == known, os.path.getmtime(path)))

    def _may_use_git(self) -> bool:
        plan = self._plan
        if plan.git == "all" or plan.explores:
            return True
        if plan.git == "hosted":
            return is_in_a_clone(self._folder) and any(self._state_of(path).guests for path in self.games())
        return plan.git != "none" and is_in_a_clone(self._folder)

    def _git_exchange(self) -> "GitExchange | None":
        from orbis_cli.git.exchange import GitExchange, files_of_games
        from orbis_cli.git.incoming import Choices

        plan, machine = self._plan, self._machine
        try:
            choices = Choices(plan.theirs, plan.repair, self._is_folder)
            git = GitExchange(machine, folder_of(self._target), choices, plan.picture)
        except OrbisError:
            was_shared = any(REMOTE in self._state_of(path).sending.has for path in self.games())
            if plan.git == "all" or plan.explores or was_shared:
                raise
            return None  # the folder only happens to lie in some repository
        copies = files_of_games(machine, self._target, git.clone) if self._is_folder else [[self._target]]
        self.siblings = {path: paths for paths in copies for path in paths} if self._is_folder else {}
        for paths in copies:
            path = paths[0] if plan.git == "all" else next(filter(git.is_shared, paths), None)
            if path and (plan.git != "hosted" or self._state_of(path).guests):
                git.ask_for(path)
        is_games_clone = plan.git == "those that use it" and git.was_played_in
        return git if git.games or plan.explores or is_games_clone else None

    def _gather_from_git(self) -> None:
        for shared in self._shared_games:
            # A game that the remote has turned out to have is as shared as the others.
            if self.git and self._plan.git == "those that use it" and lies_in(shared.path, self._target):
                shared.asked_for = shared.asked_for or self.git.remote_has(shared)
            self.news.of(shared.path).extend(shared.facts[shared.gathered :])
            shared.gathered = len(shared.facts)

    def _gather_failures(self) -> None:
        if self.git_failure:
            self.news.general.append(f.Failed(self.git_failure))
        for shared in self._shared_games:
            if shared.error:
                self.news.of(shared.path).append(f.Failed(shared.error))
        self.news.general += self.git.notices if self.git else []

    def _read_mailbox(self, accept: "Acceptance | None") -> None:
        from orbis_cli.guests.replies import MailboxReplies
        from orbis_cli.mail.fetch import collect_turns
        from orbis_cli.mail.mailbox import opened_mailbox

        with opened_mailbox(
            self._machine.home, self._folder, self.connection, self._machine.is_attended
        ) as mailbox:
            collect_turns(self._machine, mailbox, self._folder, self.summaries, accept, self.news)
            ledgers = {
                path: (each, self._machine.memory(each).state.ledger) for path, each in self.games().items()
            }
            replies = MailboxReplies(mailbox) if any(ledger for _, ledger in ledgers.values()) else None
            for path, (game_id, ledger) in ledgers.items():
                if ledger and replies and (new := replies.new_for(game_id, ledger)):
                    self.take_replies(path, new)

    def _is_stuck(self, path: Path) -> bool:
        """Play goes on with the remote out of reach, but not at a fork or in a clone that needs mending."""
        if shared := self.shared_game(path):
            return any(error and error.code != "git-failed" for error in (shared.error, self.git_failure))
        return bool(self.git_failure) and not self.git and REMOTE in self._state_of(path).sending.has

    def _is_held_back(self, path: Path, state: LocalState) -> bool:
        return state.sending.is_held_back(self.summaries.of(path).parts)

    def _may_serve_guests(self, path: Path) -> bool:
        """Their turns would take along a change that the host holds back from the remote."""
        state = self._state_of(path)
        if (
            self.shared_game(path)
            and not _covers(self._plan.releases, state)
            and self._is_held_back(path, state)
        ):
            self.news.of(path).append(f.GuestsHeldUp())
            return False
        return not self._is_stuck(path)

    def _prepare(self, path: Path, memory: Memory) -> None:
        """Before anything goes out, so that the next exchange knows what is owed if this one fails."""
        plan, state, shared = self._plan, memory.state, self.shared_game(path)
        is_refused = shared is not None and shared.error is not None and shared.error.code == "has-addresses"
        by_git = shared is not None and shared.asked_for and not is_refused
        by_mail = _covers(plan.mail, state, state.goes_by_mail)
        is_first_push = by_git and REMOTE not in state.sending.has
        releases = _covers(plan.releases, state) if by_git else by_mail and plan.releases == "all"
        if releases and (is_first_push or state.sending.released < len(state.sending.made)):
            # A game still goes out from a machine that cannot keep notes.
            with suppress(OrbisError), memory.changing() as state:
                if is_first_push:
                    state.sending.has[REMOTE], state.pushed_from = 0, hex_of(path)
                    state.sending.made = state.sending.made or self.summaries.of(path).parts[:1]
                state.sending.release()
            if state.entries_made and not state.seats:
                with SavedGame(self._machine, path).locked() as save:
                    save.note_going_out()
        if by_mail and self._guests_may_lack_news(path, state):
            self.take_replies(path, [])  # ends a reply that a kill cut short, and lets bots play
        if by_mail and by_git and self.summaries.of(path).parts[0] not in state.sending.made:
            self._relay(path, memory)

    def _relay(self, path: Path, memory: Memory) -> None:
        """A turn that was only pushed is mailed by the first player who uses both ways, as if made there."""
        state = memory.state
        if not self.git or self._is_held_back(path, state) or not state.sending.players:
            return
        game, committers = self._machine.load(path), self.git.committers()
        own = game.names(state.held.seats_in(game))
        mailing = [name for name in game.names(game.people) if name in (*committers.mailing, *own)]
        mover = next(
            (turn.entry.player for turn in reversed(game.turns) if not turn.automatic),
            None,
        )
        if mover in committers.served and mover not in mailing and own and mailing[0] in own:
            with memory.changing() as state:
                state.sending.take_over(game)

    def _guests_may_lack_news(self, path: Path, state: LocalState) -> bool:
        ledger = state.ledger
        if ledger is None or not state.guests:
            return False
        return bool(ledger.acting or ledger.answers) or ledger.told_up_to != self.summaries.of(path).hash

    def _push(self, git: "GitExchange") -> None:
        going = [each for each in git.games if each.asked_for and self._may_push(each)]
        failures: list[f.Fact] = []
        with _passing_on(failures, "git-failed"):
            if going and self.git_failure is None:
                git.push(going)
            elif going and self.git_failure and self.git_failure.code == "git-failed":
                git.keep(going)
        self.git_failure = self.git_failure or next(iter(errors_in(failures)), None)
        self._gather_from_git()

    def _may_push(self, shared: "SharedGame") -> bool:
        """Unasked, only what the player has released goes out, and turns that came here by another way."""
        if self._plan.releases == "all":
            return True
        if shared.error or shared.game_id is None:
            return False
        state = self._state_of(shared.path)
        return (REMOTE in state.sending.has or bool(state.guests)) and not self._is_held_back(
            shared.path, state
        )

    def _mail(self, path: Path, memory: Memory, again: "Again") -> None:
        state, is_asked_for = memory.state, self._plan.mail == "all"
        if not _covers(self._plan.mail, state, state.goes_by_mail) or self._is_stuck(path):
            return
        is_released = not self._is_held_back(path, state)
        summary = self.summaries.of(path)
        has_players_elsewhere = any(name not in state.seats for name in summary.humans)
        for_players = is_released and has_players_elsewhere and state.sending.may_owe_mail(summary.parts)
        if not (is_asked_for or for_players or self._guests_may_lack_news(path, state)):
            return
        if not self._can_mail() or (state.guests and not self._may_serve_guests(path)):
            return
        from orbis_cli.exchange.mailing import mail_what_is_owed

        saved, served = SavedGame(self._machine, path), cache(lambda: self._players_served(path))
        with memory.sending(even_unnoted=is_asked_for):
            facts = self.news.of(path)
            mail_what_is_owed(saved, self._post, facts, served, again if is_asked_for else None, is_released)

    def _can_mail(self) -> bool:
        """With no account at all, nobody would find a mail that was written as a file unattended."""
        settings = self._post.settings
        return self._machine.is_attended or settings.can_send or bool(settings.imap_host)

    @cached_property
    def _post(self) -> "Post":
        from orbis_cli.mail.post import Post

        return Post(self._machine, self._folder)

    def _players_served(self, path: Path) -> Collection[str]:
        from orbis_cli.git.exchange import GitExchange

        with suppress(OrbisError):
            return (self.git or GitExchange(self._machine, folder_of(path))).committers().served
        return ()


def _covers(games: Games, state: LocalState, uses_it: bool = False) -> bool:
    return games == "all" or (bool(state.guests) if games == "hosted" else games != "none" and uses_it)


@contextmanager
def _passing_on(facts: list[f.Fact], code: str) -> Iterator[None]:
    """Status 3 promises an unchanged save, so here a busy lock or a full disk fails with `code`."""
    start = len(facts)
    with noting_failure(facts):
        yield
    for index, fact in enumerate(facts[start:], start):
        if (
            isinstance(fact, f.Failed)
            and fact.error.status == BAD_FILE
            and fact.error.code not in _GAMES_OWN_FAULTS
        ):
            facts[index] = f.Failed(OrbisError(code, fact.error.cause, remedy=fact.error.remedies))
