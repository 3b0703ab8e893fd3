"""Committing games. What goes out passes the check that the others will make of it when it comes in."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from orbis_cli.errors import OrbisError
from orbis_cli.git.commits import GameCommits, files_of, trailers_for
from orbis_cli.git.committed import CommittedGames
from orbis_cli.git.incoming import SharedGame, name_taken
from orbis_cli.git.plumbing.clone import Clone, spelling_of
from orbis_cli.git.readme import Readme
from orbis_cli.messages import Command, Message, Remedy, Term
from orbis_cli.record.beside import hosting_of
from orbis_cli.record.game import Game
from orbis_cli.saves.cautions import require_current
from orbis_cli.saves.gate.judge import judge
from orbis_cli.saves.gate.refusals import fork_error, other_game_error
from orbis_cli.store.aside import set_aside
from orbis_cli.store.boards import beside
from orbis_cli.store.files import read_file
from orbis_cli.store.settings import settings_if_readable

_NOT_ON_WINDOWS = re.compile(
    r'[<>:"\\|?*\x00-\x1f]|[. ](/|$)|(^|/)(con|prn|aux|nul|conin\$|conout\$|com[1-9]|lpt[0-9]) *([./]|$)',
    re.IGNORECASE,
)


class Outgoing:
    def __init__(self, clone: Clone, games: CommittedGames, add_picture: bool) -> None:
        self._clone, self._games, self._history = clone, games, clone.history
        self._add_picture = add_picture

    def has_news(self, shared: SharedGame, commit: str | None) -> bool:
        """False only where the bytes show at a glance that the commit has it all."""
        tree, id_of = self._history.tree(commit), self._clone.commit_writer.id_of
        save, board = (tree.get(name) for name in files_of(shared.name)[:2])
        if self._add_picture or save is None or save.id != id_of(shared.raw()):
            return True
        with suppress(OrbisError):
            return board is not None and board.id != id_of(read_file(beside(shared.path, ".txt")))
        return False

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
        if shared.name not in tree and _NOT_ON_WINDOWS.search(shared.name):
            cause = Message(
                "Windows allows no file called {file}, so nobody could check the repository out there.",
                file=shared.path,
            )
            raise OrbisError("exists", cause, remedy=Remedy("Rename it, then try again."))
        for name in () if shared.name in tree else tree:
            if name != shared.old_name and spelling_of(name) == spelling_of(shared.name):
                cause = Message(
                    "The shared repository has {other}, which is the same file as {file} "
                    "on macOS and Windows.",
                    other=Path(name),
                    file=shared.path,
                )
                raise OrbisError("exists", cause, remedy=Remedy("Give each game a file name of its own."))

    def on_top_of(
        self, base: str | None, outgoing: Sequence[SharedGame], readme: Readme | None = None
    ) -> str | None:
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
                    readme,
                )
                if shared.old_name:
                    base = commits.renamed(base, shared.old_name, game)
                base = commits.on_top_of(base, game)
        return base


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
