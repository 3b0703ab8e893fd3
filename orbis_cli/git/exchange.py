"""Exchanging turns through a shared git repository.

Turns are compared and taken in by the gate, and published as fresh commits on top of the remote's newest.
So git is never asked to merge a save, and the exchange works whatever state the local branch is in.
"""

import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path

from orbis_cli import facts as f
from orbis_cli.errors import OrbisError
from orbis_cli.git.commits import Committers, committers_of
from orbis_cli.git.committed import CommittedGames
from orbis_cli.git.home import Home, HomeFinder
from orbis_cli.git.incoming import Choices, Incoming, SharedGame
from orbis_cli.git.local import LocalBranch
from orbis_cli.git.outgoing import Outgoing
from orbis_cli.git.plumbing.branch import finish_interrupted_move
from orbis_cli.git.plumbing.clone import Clone, not_ready
from orbis_cli.git.plumbing.remote import Fetch, Remotes, push, push_redirection
from orbis_cli.git.readme import Readme
from orbis_cli.messages import Command, Message, OtherCommand, Remedy, Words
from orbis_cli.messages.sentences import Names
from orbis_cli.record.compare import extends
from orbis_cli.record.game import Game
from orbis_cli.report import has_arrival
from orbis_cli.saves.saved_game import SavedGame
from orbis_cli.store.aside import is_set_aside
from orbis_cli.store.checks import note_checked
from orbis_cli.store.files import locked, read_file
from orbis_cli.store.folder import game_id_of, looks_like_save, saves_in
from orbis_cli.store.machine import Machine
from orbis_cli.store.memory import Memory
from orbis_cli.store.state import REMOTE, hex_of

PUSH_ATTEMPTS = 5


class GitExchange:
    def __init__(
        self, machine: Machine, folder: Path, choices: Choices | None = None, picture: bool = False
    ) -> None:
        self._machine, self._choices = machine, choices or Choices()
        self.clone = Clone(folder)
        self.games: list[SharedGame] = []
        self._remotes = Remotes(self.clone)
        self._committed = CommittedGames(self.clone.history, machine.reader)
        self._local = LocalBranch(self.clone, self._committed)
        self._outgoing = Outgoing(self.clone, self._committed, picture)
        self._home: Home | None = None
        self._vacated: set[str] = set()
        self._notices: list[Words | None] = []
        self._going_out: Collection[SharedGame] = ()

    @property
    def notices(self) -> list[f.Fact]:
        return [
            f.Notice(words) for words in dict.fromkeys([*self._notices, self._local.left_behind]) if words
        ]

    @property
    def was_played_in(self) -> bool:
        return bool(self._remotes.played_at())

    def is_shared(self, path: Path) -> bool:
        """Whether the remote had the game when it last answered, or this file is being pushed."""
        name, game_id = self.clone.name_of(path), game_id_of(path)
        if game_id and any(self._committed.path_of(tip, game_id, name) for tip in self._known_tips):
            return True
        if game_id and self._machine.memory(game_id).state.pushed_from == hex_of(path):
            return True
        # A file that is in the way of a running game must not silence that one.
        there = [
            self._committed.good_at(tip, name)
            for tip in self._known_tips
            if name in self.clone.history.tree(tip)
        ]
        return any(game is None or game_id is None or not game.over for game in there)

    def remote_has(self, shared: SharedGame) -> bool:
        """The game itself, and not only a file of its name."""
        tip, game_id = self._home.tip if self._home else None, shared.game_id
        return bool(game_id and self._committed.path_of(tip, game_id, shared.name))

    def committers(self) -> Committers:
        tips = list(filter(None, [self._home.tip] if self._home else self._known_tips))
        return committers_of(self.clone.history, tips) if tips else Committers()

    @cached_property
    def _known_tips(self) -> list[str | None]:
        places = dict.fromkeys([self._remotes.upstream, *self._remotes.played_at()])
        return [self._remotes.accepted(place) for place in places]

    def ask_for(self, path: Path) -> None:
        self.games.append(
            SharedGame(SavedGame(self._machine, path), self.clone.name_of(path), asked_for=True)
        )

    def pull(self) -> None:
        with self._alone():
            self._pull()

    def hold_back_addresses(self) -> None:
        """Before format 3 a game's hashes covered its addresses, so it cannot go out without them."""
        tip = self._newest_tip()
        for each in self.games:
            if each.asked_for and not each.error and self._outgoing.has_news(each, tip):
                with suppress(OrbisError):  # whatever is wrong with the file is told when it goes out
                    game, theirs = each.saved.load(), self._committed.good_at(tip, each.old_name or each.name)
                    there = theirs.hashed_addresses if theirs else []
                    if new := [address for address in game.hashed_addresses if address not in there]:
                        each.error = _has_addresses(each.path, new)

    def admit(self, each: SharedGame, game: Game) -> None:
        self._outgoing.admit(each, game, self._newest_tip())

    def keep(self, games: Collection[SharedGame]) -> None:
        """With the remote out of reach: commit on the local branch, if games are played there."""
        self._going_out, tip = games, self._last_known_tip()
        outgoing = self._checked(tip)
        with self._alone():
            if self._remotes.was_played_at(self._remotes.upstream):
                self._commit([each for each in outgoing if each.name in self.clone.tracked], tip)

    def push(self, games: Collection[SharedGame]) -> None:
        """Publish the games, after a `pull`. A push that loses a race is made again on top of the winner."""
        self._going_out = games
        with self._alone():
            for _ in range(PUSH_ATTEMPTS):
                if self._push():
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
        self._notices.append(home.news)
        self._settle(home)
        self._note_what_it_has(home.tip)

    def _note_what_it_has(self, tip: str | None) -> None:
        tree, checked = self.clone.history.tree(tip), []
        for shared in self.games:
            is_fork = shared.error is not None and shared.error.code in ("fork", "disputed")
            if (
                (shared.old_name or shared.name) in tree
                and (is_fork or not shared.error)
                and (game_id := shared.game_id)
            ):
                checked.append(game_id)
                with suppress(OrbisError):  # whoever plays that game is told what is wrong with its state
                    self._note_for(shared, self._machine.memory(game_id), tip, is_fork)
        with suppress(OrbisError):
            note_checked(self._machine.home, checked, self._machine.now())

    def _note_for(self, shared: SharedGame, memory: Memory, tip: str | None, is_fork: bool) -> None:
        known = memory.state
        if known.sending.has.get(REMOTE) == len(known.sending.made) and is_fork == (known.fork == "git"):
            return
        with locked(shared.path), memory.changing() as state:
            state.sending.has.setdefault(REMOTE, 0)
            if is_fork:
                state.note_fork("git")
                return
            state.fork = "" if state.fork == "git" else state.fork
            if not state.sending.made or self._has_all_of(shared, tip):
                state.sending.has[REMOTE] = len(state.sending.made)
                state.sending.release()

    def _has_all_of(self, shared: SharedGame, tip: str | None) -> bool:
        theirs = self._committed.good_at(tip, shared.name)
        return theirs is not None and extends(theirs, shared.saved.load())

    def _push(self) -> bool:
        """False if someone else was quicker."""
        home = self._home
        assert home is not None
        outgoing = self._checked(home.tip)
        # Never the local branch: it may hold the player's own work, or a commit that the host has refused.
        readme = Readme(self.clone, self._committed, home.place.remote, home.tip)
        target = self._outgoing.on_top_of(home.tip, outgoing, readme)
        is_needed = target is not None and target != home.tip
        failure = push(self.clone, home.place, target) if target and is_needed else None
        if home.is_followed and (failure is not None or not is_needed):
            self._commit(outgoing, home.tip)
        if target is None or not is_needed:
            return True
        if failure is not None:
            self._pull()
            if self._home and self._home.tip != home.tip:
                return False
            raise OrbisError(
                failure.code, failure.cause, remedy=self._redirection_remedy(home) or failure.remedies
            )
        self._require_arrived(home, target)
        before, after = self.clone.history.tree(home.tip), self.clone.history.tree(target)
        for each in outgoing:
            if before.get(each.name) != after.get(each.name):
                each.facts.append(f.Pushed())
        self._settle(home._replace(tip=target))
        self._note_what_it_has(target)
        return True

    def _checked(self, tip: str | None) -> list[SharedGame]:
        """The games that the remote or the local branch may lack something of, and that may go out."""
        checked, head = [], self.clone.head()
        for each in self._going_out:
            can_go = not each.error and not each.retired and os.path.exists(each.path)
            commits = {tip, head} if can_go else set()
            if any(self._outgoing.has_news(each, commit) for commit in commits):
                try:
                    self._outgoing.check(each, tip)
                    checked.append(each)
                except OrbisError as error:
                    each.error = error
        return checked

    def _commit(self, outgoing: list[SharedGame], tip: str | None) -> None:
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

    def _newest_tip(self) -> str | None:
        return self._home.tip if self._home else self._last_known_tip()

    def _last_known_tip(self) -> str | None:
        return self._remotes.accepted(self._remotes.upstream)

    def _judged(self) -> set[str]:
        """A finished game that has left the repository is git's to remove, unless its end is news."""
        here = [each for each in self.games if each.error or os.path.lexists(each.path)]
        kept = [each for each in here if has_arrival(each.facts) or not each.retired]
        return {name for each in kept for name in (each.name, each.old_name) if name} | self._vacated


def _has_addresses(file: Path, addresses: list[str]) -> OrbisError:
    cause = Message(
        "{file} cannot be shared without these mail addresses, which everyone who can read the repository "
        "would see: {addresses}",
        file=file,
        addresses=Names(addresses),
    )
    remedy = Remedy("If that is fine, share it: {command}", command=Command("sync", file, "--yes"))
    return OrbisError("has-addresses", cause, remedy=remedy)


def files_of_games(machine: Machine, folder: Path, clone: Clone) -> list[list[Path]]:
    """The files of each game. One that git tracks comes before a download."""
    tracked = {Path(name).name for name in clone.tracked}
    copies: dict[str, list[Path]] = {}
    here = sorted(saves_in(folder), key=lambda path: (path.name not in tracked, len(path.name)))
    for path in [*here, *_shared_saves_below(machine, folder, clone)]:
        copies.setdefault(game_id_of(path) or str(path), []).append(path)
    return sorted(copies.values())


def _shared_saves_below(machine: Machine, folder: Path, clone: Clone) -> Iterator[Path]:
    """Those that git tracks, and those that were moved there from a tracked file."""
    top = Path(os.path.realpath(folder))
    tracked = {name for name in clone.tracked if name.endswith(".json")}
    gone = {name for name in tracked if not os.path.lexists(clone.root / name)}
    others = clone.git.text("ls-files", "-z", "--others", "--exclude-standard").split("\0") if gone else []
    for name in [*sorted(tracked - gone), *(name for name in others if name.endswith(".json"))]:
        file = clone.root / name
        if file.parent == top or not file.is_relative_to(top) or file.is_symlink() or is_set_aside(file):
            continue
        path = folder / file.relative_to(top)
        with suppress(OrbisError):
            if looks_like_save(read_file(path)):
                game_id = machine.load(path).id
                committed = CommittedGames(clone.history, machine.reader)
                if name in tracked or committed.path_of(clone.head(), game_id, name) in gone:
                    yield path
