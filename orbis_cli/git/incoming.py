"""Taking in the games of a commit. Each is found by its id, whatever its file is called by now."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from orbis_cli import facts as f
from orbis_cli.errors import OrbisError
from orbis_cli.git.commits import files_of
from orbis_cli.git.committed import CommittedGames
from orbis_cli.git.home import Home, rewritten
from orbis_cli.git.plumbing.clone import Clone, is_same_file
from orbis_cli.git.plumbing.history import changed
from orbis_cli.messages import Command, Message, Remedy, Term
from orbis_cli.record.compare import compare, extends
from orbis_cli.record.game import Game
from orbis_cli.render.sentences.story import standing
from orbis_cli.report import has_arrival
from orbis_cli.saves.gate.take_in import Offer, take_in
from orbis_cli.saves.saved_game import SavedGame
from orbis_cli.store.aside import is_set_aside, make_folder_for, remove_board, rename_save, retire_save
from orbis_cli.store.boards import beside, looks_like_board
from orbis_cli.store.files import locked, read_file, write_file
from orbis_cli.store.folder import game_id_of, id_in, looks_like_save
from orbis_cli.store.machine import Machine

_LFS_POINTER = b"version https://git-lfs."


class Choices(NamedTuple):
    """They hold only for the games that were asked for."""

    theirs: bool = False
    repair: bool = False
    whole_folder: bool = False  # so a second copy of a game is passed over, and no fault


class SharedGame:
    """How far an exchange has come with one game."""

    def __init__(self, saved: SavedGame, name: str, asked_for: bool) -> None:
        self.saved = saved
        self.name = name  # the file's path in the repository
        self.asked_for = asked_for  # or else it only came along
        self.old_name: str | None = None  # where the remote still has it, if it was renamed here
        self.retired = False  # it is over, and has left the repository
        self.game: Game | None = None  # as it was last committed
        self.facts: list[f.Fact] = []
        self.gathered = 0  # how many of those the caller has taken
        self.error: OrbisError | None = None

    @property
    def path(self) -> Path:
        return self.saved.path

    @property
    def game_id(self) -> str | None:
        return game_id_of(self.path)

    def raw(self) -> bytes:
        """Nothing if the file cannot be read, which the gate will explain."""
        with suppress(OrbisError):
            return read_file(self.path)
        return b""

    def move_to(self, path: Path, name: str) -> None:
        self.saved, self.name = SavedGame(self.saved.machine, path), name


class Incoming:
    def __init__(
        self, machine: Machine, clone: Clone, games: CommittedGames, home: Home, choices: Choices
    ) -> None:
        self._machine, self._clone, self._games = machine, clone, games
        self._home, self._choices = home, choices
        self._history, self._tip = clone.history, home.tip
        self._base = self._history.merge_base(clone.head(), home.tip)
        self.vacated: set[str] = set()  # saves that were moved away here, so that git has nothing to remove

    def take_all(self, known: list[SharedGame]) -> None:
        """Those, and any others that the commit has changed, which are added to the list."""
        for shared in list(known):
            self._attempt(shared)
        if self._tip is None:
            return
        base = self._history.tree(self._base)
        names = {*changed(base, self._history.tree(self._tip)), *self._renamed_here(), *self.vacated}
        names.update(self._deleted_here() if self._choices.whole_folder else ())
        # Files that are here come first, since one of them may be a new name's game.
        for name in sorted(names, key=lambda name: (not os.path.lexists(self._clone.root / name), name)):
            if all(name not in (each.name, each.old_name) for each in known) and self._is_a_games_file(name):
                known.append(
                    SharedGame(SavedGame(self._machine, self._path_for(name)), name, asked_for=False)
                )
                self._attempt(known[-1])

    def _attempt(self, shared: SharedGame) -> None:
        shared.error = None
        try:
            self._take(shared)
        except OrbisError as error:
            shared.error = error

    def _take(self, shared: SharedGame) -> None:
        if game_id := shared.game_id:
            if game_id in self._home.elsewhere:
                raise _on_another_branch(shared.path, self._home.elsewhere[game_id])
            shared_name = self._games.path_of(self._tip, game_id, shared.name)
            if shared_name is None and not self._make_way(shared):
                return
            if shared_name not in (None, shared.name):
                self._settle_name(shared, game_id, shared_name)
        name = shared.old_name or shared.name
        if not self._is_idle(shared, name) and (incoming := self._shared_game(shared, name)):
            self._check_only_grew(shared, name, incoming)
            make_folder_for(shared.path)
            self._offer(shared, incoming)
            if has_arrival(shared.facts):
                self._keep_as_committed(shared, name, incoming)
        # A host's web page keeps the name that a browser gave the download, such as "save (1).json".
        for copy in self._games.copies_of(self._tip, shared.game_id, name):
            ours = shared.saved.load()
            if copy.id == ours.id and compare(ours, copy).verdict == "further":
                self._offer(shared, copy)

    def _keep_as_committed(self, shared: SharedGame, name: str, game: Game) -> None:
        """The gate writes the newest format, which git would show as a change to a save in an older one."""
        raw, board = (self._games.raw_at(self._tip, each) for each in files_of(name)[:2])
        with locked(shared.path):
            if raw != shared.raw() and self._machine.load(shared.path).hash == game.hash:
                write_file(shared.path, raw)
                file = beside(shared.path, ".txt")
                is_current = game.short_hash.encode() in board
                if is_current and file.is_file() and all(map(looks_like_board, (board, read_file(file)))):
                    write_file(file, board)

    def _is_idle(self, shared: SharedGame, name: str) -> bool:
        blob = self._history.tree(self._tip).get(name)
        is_unchanged = blob == self._history.tree(self._home.accepted).get(name)
        return is_unchanged and blob is not None and blob.id == self._clone.commit_writer.id_of(shared.raw())

    def _offer(self, shared: SharedGame, game: Game) -> None:
        source, again = Term("source", "the shared copy"), Command("sync", shared.path, "--theirs")
        theirs = self._choices.theirs and shared.asked_for
        shared.facts += take_in(
            shared.saved, Offer(game, source, again, theirs, older_is_fine=True, fetched=True)
        )

    def _shared_game(self, shared: SharedGame, name: str) -> Game | None:
        try:
            return self._games.at(self._tip, name, Term("source", "the shared {file}", file=shared.path))
        except OrbisError as fault:
            is_pointer = self._games.raw_at(self._tip, name).startswith(_LFS_POINTER)
            if fault.code == "newer-format" or (
                fault.code == "not-orbis"
                and not is_pointer
                and not self._games.last_held(self._tip, name, shared.game_id or "")
            ):
                raise
            if self._repairs(shared):
                return None
            repair = Command("sync", shared.path, "--repair")
            remedy = Remedy("Whoever has a good copy can put it in its place with: {command}", command=repair)
            in_lfs = Message("The shared {file} is only a pointer into Git LFS.", file=shared.path)
            raise OrbisError(fault.code, in_lfs if is_pointer else fault.cause, remedy=remedy) from None

    def _check_only_grew(self, shared: SharedGame, name: str, incoming: Game) -> None:
        before = self._games.good_at(self._home.accepted, name)
        if before and not self._repairs(shared) and compare(before, incoming).verdict == "older":
            what = Message(
                "The shared {file} went back from {before} to {now}.",
                file=shared.path,
                before=standing(before),
                now=standing(incoming),
            )
            raise rewritten(what, shared.path)

    def _make_way(self, shared: SharedGame) -> bool:
        """Our game is in no file of the commit. Whether its file is now free for the game that is there."""
        ours, incoming = self._machine.load(shared.path), self._shared_game(shared, shared.name)
        is_broken = incoming is None and shared.name in self._history.tree(self._tip)
        last = self._games.last_held(self._tip, shared.name, ours.id)
        if last and last.over and extends(last, ours) and not is_broken:
            return self._retire(shared, ours, last, is_replaced=incoming is not None)
        if last and not self._repairs(shared):
            what = Message(
                "'{game}' in {file} was removed or replaced in the shared repository before it ended.",
                game=ours.name,
                file=shared.path,
            )
            raise rewritten(what, shared.path)
        if last:
            self._offer(shared, last)
        if incoming and (last or not incoming.over):
            if not self._repairs(shared) or (self._choices.whole_folder and not last):
                raise name_taken(shared.path, incoming, ours)
            self._rename(shared, _name_of_its_own(shared.name, ours))
        return False

    def _retire(self, shared: SharedGame, ours: Game, last: Game, is_replaced: bool) -> bool:
        if not is_replaced:
            shared.retired = True
            if last.hash != ours.hash:
                self._offer(shared, last)
            return False
        with locked(shared.path):
            if not extends(last, self._machine.load(shared.path)):
                raise OrbisError(
                    "out-of-date", Message("{file} changed during the exchange.", file=shared.path)
                )
            kept = retire_save(shared.path, last)
        shared.facts.append(f.Retired(last, kept, last.events[len(ours.events) :]))
        return True

    def _settle_name(self, shared: SharedGame, game_id: str, shared_name: str) -> None:
        there = self._path_for(shared_name)
        if not self._may_write(shared_name):
            cause = Message("The shared repository has the game in {file}, where no save may go.", file=there)
            raise OrbisError("git-setup", cause, remedy=Remedy("Ask whoever moved it to move it back."))
        if is_same_file(there, shared.path):
            shared.name = shared_name
        elif os.path.isfile(there) and id_in(read_file(there)) == game_id:
            if shared.asked_for and not self._choices.whole_folder:
                raise _second_copy(shared.path, there)
            shared.move_to(there, shared_name)
        elif not os.path.lexists(there) and self._was_moved_here(game_id, shared_name, shared.name):
            shared.old_name = shared_name
            remove_board(there)
        else:
            self._rename(shared, shared_name)

    def _was_moved_here(self, game_id: str, old: str, new: str) -> bool:
        """By the player, and not by git's checking out a branch from before a rename."""
        last_taken_in = self._games.path_of(self._home.accepted, game_id, new)
        return last_taken_in == old and self._games.path_of(self._base, game_id, new) != new

    def _rename(self, shared: SharedGame, name: str) -> None:
        old, new = shared.path, self._path_for(name)
        rename_save(old, new)
        if files_of(shared.name)[1] not in self._history.tree(self._tip):
            remove_board(old)
        self.vacated.add(shared.name)
        shared.move_to(new, name)
        shared.facts.append(f.Renamed(old, new))

    def _repairs(self, shared: SharedGame) -> bool:
        return self._choices.repair and shared.asked_for

    def _renamed_here(self) -> list[str]:
        """Files that this clone has added, and whose games the commit has under some name."""
        added = [
            name
            for name in self._clone.tracked - self._history.tree(self._base).keys()
            if self._is_save_here(name)
        ]
        ids = {name: id_in(read_file(self._clone.root / name)) for name in added}
        return [name for name, game in ids.items() if game and self._games.path_of(self._tip, game, name)]

    def _deleted_here(self) -> list[str]:
        """The folder's running games whose files are gone. Nobody would be told of their turn in those."""
        saves = [name for name in self._clone.deleted() if name.lower().endswith(".json")]
        return [name for name in saves if (game := self._games.good_at(self._tip, name)) and not game.over]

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


def name_taken(file: Path, theirs: Game, ours: Game) -> OrbisError:
    cause = Message(
        "The shared {file} holds '{theirs}', which is still being played, so '{ours}' cannot go there.",
        file=file,
        theirs=theirs.name,
        ours=ours.name,
    )
    remedy = Remedy(
        "To give yours a file of its own, and have both: {command}", command=Command("sync", file, "--repair")
    )
    return OrbisError("other-game", cause, remedy=remedy)
