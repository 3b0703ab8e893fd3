"""Committing games. What goes out passes the check that the others will make of it when it comes in."""

from collections.abc import Sequence
from pathlib import Path

from orbis_cli.errors import OrbisError
from orbis_cli.git.commits import GameCommits, files_of, has_picture, trailers_for
from orbis_cli.git.committed import CommittedGames
from orbis_cli.git.incoming import SharedGame, name_taken
from orbis_cli.git.plumbing.attributes import is_attributes
from orbis_cli.git.plumbing.clone import Clone, spelling_of
from orbis_cli.git.plumbing.history import Commit
from orbis_cli.messages import Command, Message, Remedy, Term
from orbis_cli.record.beside import hosting_of
from orbis_cli.record.compare import extends
from orbis_cli.record.game import Game
from orbis_cli.saves.cautions import require_current
from orbis_cli.saves.gate.judge import judge
from orbis_cli.saves.gate.refusals import fork_error, other_game_error
from orbis_cli.store.aside import set_aside
from orbis_cli.store.boards import looks_like_board
from orbis_cli.store.settings import settings_if_readable


class Outgoing:
    def __init__(self, clone: Clone, games: CommittedGames, add_picture: bool) -> None:
        self._clone, self._games, self._history = clone, games, clone.history
        self._add_picture = add_picture

    def has_news(self, shared: SharedGame, commit: str | None) -> bool:
        """False only where the bytes show at a glance that the commit has it all."""
        blob = self._history.tree(commit).get(shared.name)
        return self._add_picture or blob is None or blob.id != self._clone.commit_writer.id_of(shared.raw())

    def check(self, shared: SharedGame, tip: str | None) -> None:
        """Read the game that is to go out, and hold it against the remote's newest commit."""
        with shared.saved.locked() as save:
            require_current(save)
            if save.game.has_addresses:
                save.write(save.game, [save.game])  # which leaves them on this machine
            game = save.game
        self.admit(shared, game, tip)
        theirs = self._games.good_at(tip, shared.name)
        if theirs and theirs.id != game.id:
            set_aside(theirs, shared.path, "replaced")
        theirs = self._games.good_at(tip, shared.old_name or shared.name)
        if theirs and theirs.id == game.id:
            _require_extends(game, theirs, shared.path)
        shared.game = game

    def admit(self, shared: SharedGame, game: Game, tip: str | None) -> None:
        """A game may take the place of a finished one, and of nothing else."""
        theirs = self._games.good_at(tip, shared.name)
        if theirs and theirs.id != game.id and not theirs.over:
            raise name_taken(shared.path, theirs, game)
        tree = self._history.tree(tip)
        for name in () if shared.name in tree else tree:
            if name != shared.old_name and spelling_of(name) == spelling_of(shared.name):
                cause = Message(
                    "The shared repository has {other}, which is the same file as {file} "
                    "on macOS and Windows.",
                    other=Path(name),
                    file=shared.path,
                )
                raise OrbisError("exists", cause, remedy=Remedy("Give each game a file name of its own."))

    def on_top_of(self, base: str | None, outgoing: Sequence[SharedGame]) -> str | None:
        for shared in outgoing:
            if game := shared.game:
                old = self._games.good_at(base, shared.name)
                if self._add_picture or shared.old_name or old is None or old.hash != game.hash:
                    self._clone.require_identity()
                commits = GameCommits(
                    self._games,
                    self._clone.commit_writer,
                    shared.name,
                    self._add_picture,
                    _trailers(shared, game),
                )
                if shared.old_name:
                    base = commits.renamed(base, shared.old_name, game)
                base = commits.on_top_of(base, game)
        return base

    def to_publish(self, tip: str | None, outgoing: Sequence[SharedGame], from_branch: bool) -> str | None:
        """The local branch, if it holds only these games' turns. Other commits are the player's to push."""
        head = self._clone.head() if from_branch else None
        if tip is None:
            return self.on_top_of(head, outgoing)
        if head and head != tip and self._history.is_ancestor(tip, head):
            unpushed = self._history.commits_only_in(head, tip)
            if all(self._is_only_turns(commit, outgoing) for commit in unpushed):
                return self.on_top_of(head, outgoing)
        return self.on_top_of(tip, outgoing)

    def _is_only_turns(self, commit: Commit, outgoing: Sequence[SharedGame]) -> bool:
        """A .gitattributes counts as a game's own only in a commit with one of the game's files."""
        changes = self._history.own_changes(commit)
        others = set(changes)
        for shared in outgoing:
            files = {file for name in (shared.name, shared.old_name) if name for file in files_of(name)}
            if shared.game and changes & files:
                step = self._games.good_at(commit.id, shared.name)
                step = step or self._games.good_at(commit.id, shared.old_name or shared.name)
                if step is None or not extends(shared.game, step) or self._has_foreign_file(commit, shared):
                    return False
                if step.has_addresses:
                    return False
                others -= files
        return len(commit.parents) == 1 and others != changes and all(map(is_attributes, others))

    def _has_foreign_file(self, commit: Commit, shared: SharedGame) -> bool:
        """A file of the player's own may have the name that a board or a picture would have."""
        _, board, svg = files_of(shared.name)
        tree, changes = self._history.tree(commit.id), self._history.own_changes(commit)
        if board in changes and board in tree and not looks_like_board(self._games.raw_at(commit.id, board)):
            return True
        return svg in changes and svg in tree and not has_picture(self._games, commit.id, shared.name)


def _require_extends(game: Game, shared: Game, file: Path) -> None:
    source, decision = Term("source", "the shared copy"), judge(game, None, shared)
    if decision.verdict == "fork":
        raise fork_error(decision.rivals[0], shared, source, Command("sync", file, "--theirs"))
    if decision.verdict == "other-game":
        raise other_game_error(game, shared, source, file)
    if decision.verdict in ("further", "disputed"):
        cause = Message("{file} was replaced by an older copy during the exchange.", file=file)
        raise OrbisError(
            "out-of-date", cause, remedy=Remedy("Try again: {command}", command=Command("sync", file))
        )


def _trailers(shared: SharedGame, game: Game) -> str:
    machine = shared.saved.machine
    state = machine.memory(game.id).state
    hosts = (hosting_of(game, seat) for seat in state.held.guests_in(game) if state.held.hosts(game, seat))
    names = [*game.names(state.held.seats_in(game)), *(each.host for each in hosts if each and each.host)]
    wants_mail = settings_if_readable(machine.home).turn_mail == "always"
    return trailers_for(dict.fromkeys(names), wants_mail, state.goes_by_mail)
