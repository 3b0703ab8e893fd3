"""Taking in the games of a commit. Each is found by its id, whatever its file is called by now."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from orbis_cli.errors import OrbisError
from orbis_cli.git.commits import files_of
from orbis_cli.git.committed import CommittedGames
from orbis_cli.git.home import Home, rewritten
from orbis_cli.git.outgoing import name_taken
from orbis_cli.git.plumbing.clone import Clone, is_same_file
from orbis_cli.git.plumbing.history import changed
from orbis_cli.git.progress import Progress
from orbis_cli.messages import Command, Lines, Message, Remedy, Term
from orbis_cli.record.compare import compare, extends
from orbis_cli.record.game import Game
from orbis_cli.record.sight import public_sight
from orbis_cli.render.sentences.entries import lines_of
from orbis_cli.render.sentences.story import game_over, standing
from orbis_cli.saves.gate.take_in import Offer, take_in
from orbis_cli.saves.session import Session
from orbis_cli.store.aside import is_set_aside
from orbis_cli.store.files import locked, read_file
from orbis_cli.store.folder import id_in, looks_like_save
from orbis_cli.store.machine import Machine
from orbis_cli.store.renaming import make_folder_for, remove_board, rename_save, retire_save


class Choices(NamedTuple):
    """They hold only for the games that were asked for."""

    theirs: bool = False
    repair: bool = False
    whole_folder: bool = False  # so a second copy of a game is passed over, and no fault


class Incoming:
    def __init__(
        self, machine: Machine, clone: Clone, games: CommittedGames, home: Home, choices: Choices
    ) -> None:
        self._machine, self._clone, self._games, self._home, self._choices = (
            machine,
            clone,
            games,
            home,
            choices,
        )
        self._history, self._tip = clone.history, home.tip
        self._base = self._history.merge_base(clone.head(), home.tip)
        self.vacated: set[str] = set()  # saves that were moved away here, so that git has nothing to remove

    def take_all(self, known: list[Progress]) -> None:
        """Those, and any others that the commit has changed, which are added to the list."""
        for progress in list(known):
            self._attempt(progress)
        if self._tip is None:
            return
        base = self._history.tree(self._base)
        names = {*changed(base, self._history.tree(self._tip)), *self._renamed_here(), *self.vacated}
        # Files that are here come first, since one of them may be a new name's game.
        for name in sorted(names, key=lambda name: (not os.path.lexists(self._clone.root / name), name)):
            if all(name not in (each.name, each.old_name) for each in known) and self._is_a_games_file(name):
                known.append(Progress(Session(self._machine, self._path_for(name)), name, asked_for=False))
                self._attempt(known[-1])

    def _attempt(self, progress: Progress) -> None:
        progress.error = None
        try:
            self._take(progress)
        except OrbisError as error:
            progress.error = error

    def _take(self, progress: Progress) -> None:
        if game_id := progress.game_id:
            if game_id in self._home.elsewhere:
                raise _on_another_branch(progress.path, self._home.elsewhere[game_id])
            shared_name = self._games.path_of(self._tip, game_id, progress.name)
            if shared_name is None and not self._make_way(progress):
                return
            if shared_name not in (None, progress.name):
                self._settle_name(progress, game_id, shared_name)
        name = progress.old_name or progress.name
        if self._is_idle(progress, name):
            return
        if incoming := self._shared_game(progress, name):
            self._check_only_grew(progress, name, incoming)
            make_folder_for(progress.path)
            self._offer(progress, incoming)

    def _is_idle(self, progress: Progress, name: str) -> bool:
        blob = self._history.tree(self._tip).get(name)
        is_unchanged = blob is not None and blob == self._history.tree(self._home.accepted).get(name)
        return (
            is_unchanged and blob is not None and blob.id == self._clone.commit_writer.id_of(progress.raw())
        )

    def _offer(self, progress: Progress, game: Game) -> None:
        source, again = Term("source", "the shared copy"), Command("sync", progress.path, "--theirs")
        theirs = self._choices.theirs and progress.asked_for
        progress.add(
            take_in(progress.session, Offer(game, source, again, theirs, older_is_fine=True, fetched=True))
        )

    def _shared_game(self, progress: Progress, name: str) -> Game | None:
        try:
            return self._games.at(self._tip, name, Term("source", "the shared {file}", file=progress.path))
        except OrbisError as fault:
            if fault.code in ("newer-format", "not-orbis"):
                raise
            if self._repairs(progress):
                return None
            repair = Command("sync", progress.path, "--repair")
            remedy = Remedy("Whoever has a good copy can put it in its place with: {command}", command=repair)
            raise OrbisError(fault.code, fault.cause, remedy=remedy) from None

    def _check_only_grew(self, progress: Progress, name: str, incoming: Game) -> None:
        before = self._games.good_at(self._home.accepted, name)
        if before and not self._repairs(progress) and compare(before, incoming).verdict == "older":
            what = Message(
                "The shared {file} went back from {before} to {now}.",
                file=progress.path,
                before=standing(before),
                now=standing(incoming),
            )
            raise rewritten(what, progress.path)

    def _make_way(self, progress: Progress) -> bool:
        """Our game is in no file of the commit. Whether its file is now free for the game that is there."""
        ours, incoming = self._machine.load(progress.path), self._shared_game(progress, progress.name)
        is_broken = incoming is None and progress.name in self._history.tree(self._tip)
        last = self._games.last_held(self._tip, progress.name, ours.id)
        if last and last.over and extends(last, ours) and not is_broken:
            return self._retire(progress, ours, last, is_replaced=incoming is not None)
        if last and not self._repairs(progress):
            what = Message(
                "'{game}' in {file} was removed or replaced in the shared repository before it ended.",
                game=ours.name,
                file=progress.path,
            )
            raise rewritten(what, progress.path)
        if last:
            self._offer(progress, last)
        if incoming and (last or not incoming.over):
            if not self._repairs(progress):
                raise name_taken(progress.path, incoming, ours)
            self._rename(progress, _name_of_its_own(progress.name, ours))
        return False

    def _retire(self, progress: Progress, ours: Game, last: Game, is_replaced: bool) -> bool:
        if not is_replaced:
            progress.retired = True
            if last.hash != ours.hash:
                self._offer(progress, last)
            return False
        with locked(progress.path):
            if not extends(last, self._machine.load(progress.path)):
                raise OrbisError(
                    "out-of-date", Message("{file} changed during the exchange.", file=progress.path)
                )
            kept = retire_save(progress.path, last)
        ended = Message(
            "'{game}' has made way for a new game, and is kept as {file}.", game=last.name, file=kept
        )
        story = [*lines_of(last.events[len(ours.events) :]), game_over(public_sight(last))]
        progress.remarks.append(Lines(ended, Lines(*story, indent=2)))
        return True

    def _settle_name(self, progress: Progress, game_id: str, shared_name: str) -> None:
        there = self._path_for(shared_name)
        if not self._may_write(shared_name):
            cause = Message("The shared repository has the game in {file}, where no save may go.", file=there)
            raise OrbisError("git-setup", cause, remedy=Remedy("Ask whoever moved it to move it back."))
        if is_same_file(there, progress.path):
            progress.name = shared_name
        elif os.path.isfile(there) and id_in(read_file(there)) == game_id:
            if progress.asked_for and not self._choices.whole_folder:
                raise _second_copy(progress.path, there)
            progress.move_to(there, shared_name)
        elif not os.path.lexists(there) and self._was_moved_here(game_id, shared_name, progress.name):
            progress.old_name = shared_name
            remove_board(there)
        else:
            self._rename(progress, shared_name)

    def _was_moved_here(self, game_id: str, old: str, new: str) -> bool:
        """By the player, and not by git's checking out a branch from before a rename."""
        last_taken_in = self._games.path_of(self._home.accepted, game_id, new)
        return last_taken_in == old and self._games.path_of(self._base, game_id, new) != new

    def _rename(self, progress: Progress, name: str) -> None:
        old, new = progress.path, self._path_for(name)
        rename_save(old, new)
        if files_of(progress.name)[1] not in self._history.tree(self._tip):
            remove_board(old)
        self.vacated.add(progress.name)
        progress.move_to(new, name)
        progress.remarks.append(Message("The game in {old} is called {new} from now on.", old=old, new=new))

    def _repairs(self, progress: Progress) -> bool:
        return self._choices.repair and progress.asked_for

    def _renamed_here(self) -> list[str]:
        """Files that this clone has added, and whose games the commit has under some name."""
        added = [
            name
            for name in self._clone.tracked - self._history.tree(self._base).keys()
            if self._is_save_here(name)
        ]
        ids = {name: id_in(read_file(self._clone.root / name)) for name in added}
        return [name for name, game in ids.items() if game and self._games.path_of(self._tip, game, name)]

    def _is_a_games_file(self, name: str) -> bool:
        if is_set_aside(Path(name)) or not self._may_write(name):
            return False
        if self._is_save_here(name):
            return True
        raw = self._games.raw_at(self._tip, name) if name.lower().endswith(".json") else b""
        game_id = id_in(raw)
        return self._games.path_of(self._tip, game_id, name) == name if game_id else looks_like_save(raw)

    def _is_save_here(self, name: str) -> bool:
        with suppress(OrbisError):
            return os.path.isfile(self._clone.root / name) and looks_like_save(
                read_file(self._clone.root / name)
            )
        return False

    def _may_write(self, name: str) -> bool:
        """A commit may name any path at all. git checks what it writes, and here that is for us to do."""
        path = self._clone.root / name
        parts = [part.lower().rstrip(". ") for part in path.parts[len(self._clone.root.parts) :]]
        is_inside = path.is_relative_to(self._clone.root) and os.path.realpath(path) == str(path)
        is_gits_own = any(
            part.startswith((".git", "git~")) or (part[:1] == "." and not part.isascii()) for part in parts
        )
        return is_inside and not is_gits_own

    def _path_for(self, name: str) -> Path:
        return Path(os.path.relpath(self._clone.root / name))


def _name_of_its_own(name: str, game: Game) -> str:
    return f"{files_of(name)[1].removesuffix('.txt')}-{game.id[:8]}.json"


def _on_another_branch(file: Path, branch: str) -> OrbisError:
    cause = Message(
        "{file} lives on the branch {branch}, and the other games do not.", file=file, branch=branch
    )
    return OrbisError(
        "git-setup", cause, remedy=Remedy("Exchange it by itself: {command}", command=Command("sync", file))
    )


def _second_copy(copy: Path, home: Path) -> OrbisError:
    cause = Message("{copy} is a second copy. In the repository, the game is {file}.", copy=copy, file=home)
    remedy = Remedy(
        "Play there. If the copy has turns of its own, first: {command}",
        command=Command("receive", copy, "--into", home),
    )
    return OrbisError("moved", cause, remedy=remedy)
