"""Exchanging turns through a shared git repository.

Turns are compared and taken in by the gate, and published as fresh commits on top of the remote's newest.
So git is never asked to merge a save, and the exchange works whatever state the local branch is in.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from orbis_cli.errors import OrbisError
from orbis_cli.git.committed import CommittedGames
from orbis_cli.git.home import Home, HomeFinder
from orbis_cli.git.incoming import Choices, Incoming
from orbis_cli.git.local import LocalBranch
from orbis_cli.git.outgoing import Outgoing
from orbis_cli.git.plumbing.branch import finish_interrupted_move
from orbis_cli.git.plumbing.clone import Clone, not_ready
from orbis_cli.git.plumbing.remote import Fetch, Remotes, push, push_redirection
from orbis_cli.git.progress import Progress
from orbis_cli.messages import Command, Lines, Message, OtherCommand, Remedy, Words
from orbis_cli.record.game import Game
from orbis_cli.saves.alerts import announce
from orbis_cli.saves.session import Session
from orbis_cli.store.contact import ContactFile
from orbis_cli.store.files import locked
from orbis_cli.store.machine import Machine

PUSH_ATTEMPTS = 5


class Sync:
    def __init__(self, machine: Machine, folder: Path, choices: Choices, picture: bool = False) -> None:
        self._machine, self._choices = machine, choices
        self.clone = Clone(folder)
        self.games: list[Progress] = []
        self._remotes = Remotes(self.clone)
        self._committed = CommittedGames(self.clone.history, machine.reader)
        self._local = LocalBranch(self.clone, self._committed)
        self._outgoing = Outgoing(self.clone, self._committed, picture)
        self._home: Home | None = None
        self._vacated: set[str] = set()
        self._warnings: list[Words | None] = []

    @property
    def warnings(self) -> tuple[Words, ...]:
        return tuple(dict.fromkeys(filter(None, [*self._warnings, self._local.left_behind])))

    def ask_for(self, path: Path) -> Progress:
        self.games.append(Progress(Session(self._machine, path), self.clone.name_of(path), asked_for=True))
        return self.games[-1]

    def pull(self) -> None:
        with self._alone():
            self._pull()

    def admit(self, progress: Progress, game: Game) -> None:
        self._outgoing.admit(progress, game, self._home.tip if self._home else self._last_known_tip())

    def keep(self) -> None:
        """With the remote out of reach: commit on the local branch, if games are played there."""
        tip = self._last_known_tip()
        outgoing = self._checked(tip)
        self._mark(self._with_more_than(tip, outgoing), sent=False)
        with self._alone():
            if self._remotes.was_played_at(self._remotes.upstream):
                self._commit([progress for progress in outgoing if progress.name in self.clone.tracked], tip)

    def push(self) -> None:
        """Publish the games, after a `pull`. A push that loses a race is made again on top of the winner."""
        self._push_in_turn()
        for progress in self.games:
            if progress.sent and progress.game:
                self._warnings += announce(self._machine, progress.game)

    def _push_in_turn(self) -> None:
        with self._alone():
            for _ in range(PUSH_ATTEMPTS):
                if self._push():
                    self._mark([progress for progress in self.games if progress.goes_out], sent=True)
                    return
        raise OrbisError(
            "git-failed", Message("Others pushed first {count} times in a row.", count=PUSH_ATTEMPTS)
        )

    @contextmanager
    def _alone(self) -> Iterator[None]:
        """One exchange at a time in a clone. This lock is taken before that of any save."""
        with locked(self.clone.git_dir / "HEAD"):
            finish_interrupted_move(self.clone)
            yield

    def _pull(self) -> None:
        wanted = {game_id: each.name for each in self.games if each.asked_for and (game_id := each.game_id)}
        finder = HomeFinder(self.clone, self._remotes, self._committed)
        home = self._home = finder.find(wanted, self._choices.repair)
        incoming = Incoming(self._machine, self.clone, self._committed, home, self._choices)
        incoming.take_all(self.games)
        self._vacated |= incoming.vacated
        self._warnings.append(home.news)
        self._settle(home)
        self._note_contact(home)

    def _note_contact(self, home: Home) -> None:
        shared = self.clone.history.tree(home.tip)
        for progress in self.games:
            if (progress.old_name or progress.name) in shared and (game_id := progress.game_id):
                contact = ContactFile(self._machine, game_id)
                if progress.error is None:
                    contact.note_check(by_git=True)
                    contact.settle_fork("git")
                elif progress.error.code in ("fork", "disputed"):
                    contact.note_check(by_git=True)
                    contact.note_fork("git")

    def _push(self) -> bool:
        """False if someone else was quicker."""
        home = self._home
        assert home is not None
        outgoing = self._checked(home.tip)
        if home.is_followed:
            self._commit(outgoing, home.tip)
        news = self._with_more_than(home.tip, outgoing)
        target = self._outgoing.to_publish(home.tip, outgoing, home.is_followed) if outgoing else None
        if target is None or target == home.tip:
            return True
        self._mark(news, sent=False)
        complaint = push(self.clone, home.place, target)
        if complaint is not None:
            self._pull()
            if self._home and self._home.tip != home.tip:
                return False
            refused = Lines(Message("The remote refused the push, or did not answer."), complaint)
            raise OrbisError("git-failed", refused, remedy=self._redirection_remedy(home))
        self._require_arrived(home, target)
        before, after = self.clone.history.tree(home.tip), self.clone.history.tree(target)
        for progress in outgoing:
            progress.sent = before.get(progress.name) != after.get(progress.name)
            if progress.game:
                ContactFile(self._machine, progress.game.id).note_check(by_git=True)
        self._settle(home._replace(tip=target))
        return True

    def _checked(self, tip: str | None) -> list[Progress]:
        """The games that the remote or the local branch may lack something of, and that may go out."""
        checked = []
        for progress in self.games:
            commits = {tip, self.clone.head()} if progress.goes_out else set()
            if any(self._outgoing.has_news(progress, commit) for commit in commits):
                try:
                    self._outgoing.check(progress, tip)
                    checked.append(progress)
                except OrbisError as error:
                    progress.error = error
        return checked

    def _with_more_than(self, tip: str | None, outgoing: list[Progress]) -> list[Progress]:
        shared = {progress.name: self._committed.good_at(tip, progress.name) for progress in outgoing}
        hashes = {game.hash for game in shared.values() if game}
        return [progress for progress in outgoing if progress.game and progress.game.hash not in hashes]

    def _commit(self, outgoing: list[Progress], tip: str | None) -> None:
        """On the local branch, unless that was left behind, so that turns are in git even with no push."""
        head = self.clone.head()
        if tip and not self.clone.history.is_ancestor(tip, head):
            return
        target = self._outgoing.on_top_of(head, outgoing)
        if target and target != head:
            self._local.move_to(target, self._judged())

    def _settle(self, home: Home) -> None:
        """The local branch stays put until a fork or a rollback is settled."""
        self._home = home
        is_held = any(
            each.error and each.error.code in ("fork", "disputed", "rewritten") for each in self.games
        )
        if is_held and not self._choices.repair:
            return
        self._remotes.accept(home.place, home.tip)
        if home.tip and home.is_followed:
            if home.place != self._remotes.upstream:
                self._remotes.accept(self._remotes.upstream, None)
            self._remotes.follow(home.place)
            if not is_held:
                self._local.follow(home.tip, self._judged())

    def _require_arrived(self, home: Home, target: str) -> None:
        """A push URL may be another way to the same repository, or lead to another. Only a fetch can tell."""
        remedy = self._redirection_remedy(home)
        if remedy is None:
            return
        tip = Fetch(self.clone, home.place.remote).tips.get(home.place.branch)
        if not self.clone.history.is_ancestor(target, tip):
            self._remotes.accept(home.place, home.tip)
            cause = Message(
                "The push went to another repository than the one that '{remote}' fetches from, so nobody "
                "gets it there.",
                remote=home.place.remote,
            )
            raise not_ready(cause, remedy)

    def _redirection_remedy(self, home: Home) -> Remedy | None:
        setting = push_redirection(self.clone, home.place.remote)
        if setting is None:
            return None
        return Remedy(
            "Pushes are sent to a URL of their own. To send them where you fetch from:\n  {mend}\n  {sync}",
            mend=OtherCommand("git", "config", *setting),
            sync=Command("sync"),
        )

    def _last_known_tip(self) -> str | None:
        return self._remotes.accepted(self._remotes.upstream)

    def _judged(self) -> set[str]:
        """A finished game that has left the repository is git's to remove, unless its end is news."""
        here = [each for each in self.games if each.error or os.path.lexists(each.path)]
        kept = [each for each in here if each.arrived or not each.retired]
        return {name for each in kept for name in (each.name, each.old_name) if name} | self._vacated

    def _mark(self, games: list[Progress], sent: bool) -> None:
        for progress in games:
            try:
                game_id = progress.game_id
                if game_id:
                    tried = progress.game.hash if progress.game and not sent else ""
                    ContactFile(self._machine, game_id).note_push_tried(tried)
                if not sent or (game_id and self._machine.memory(game_id).notes.unsent):
                    game = progress.game or self._committed.good_at(
                        self._home.tip if self._home else None, progress.name
                    )
                    self._warnings += progress.session.mark_sent(game, sent) if game else ()
            except OrbisError as error:
                self._warnings.append(error.advice)
