"""A game's files as git commits: one commit for each log entry."""

import re
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from orbis_cli.git.committed import CommittedGames
from orbis_cli.git.plumbing.attributes import ATTRIBUTES, attribute_line, attributes_in, with_last_word
from orbis_cli.git.plumbing.commit_writer import CommitWriter
from orbis_cli.git.plumbing.history import Blob, Changes, History, with_changes
from orbis_cli.git.readme import Readme, picture_file
from orbis_cli.messages import Term, speaking
from orbis_cli.record.compare import extends
from orbis_cli.record.game import Game
from orbis_cli.record.save_file import write_game
from orbis_cli.render.sentences.story import commit_subject
from orbis_cli.store.boards import beside, board_file, looks_like_board

# -merge keeps a rival's turn from being merged in; -text keeps line ends as they are; -filter keeps
# the file out of LFS.
_KEEP_WHOLE = "-merge -text -filter"
_TRAILER = re.compile(r"^(Turns-by-git|Turns-by-mail|Also-mails): (.+)$", re.MULTILINE)
_COMMITS_ASKED = 2_000
_MOST_COMMITS = 64


def files_of(path: str) -> tuple[str, str, str]:
    """The save, its board and its picture, as paths in the repository."""
    return path, beside(Path(path), ".txt").as_posix(), beside(Path(path), ".svg").as_posix()


def has_picture(games: CommittedGames, commit: str | None, path: str) -> bool:
    raw = games.raw_at(commit, files_of(path)[2])
    if not raw:
        return False
    from orbis_cli.render.picture.board import looks_like_picture

    return looks_like_picture(raw)


class GameCommits:
    """The commits of one game, in the file `path`."""

    def __init__(
        self,
        games: CommittedGames,
        commit_writer: CommitWriter,
        path: str,
        add_picture: bool,
        trailers: str,
        readme: Readme | None,
    ) -> None:
        self._games, self._writer, self._history = games, commit_writer, games.history
        self._path, self._add_picture, self._trailers = path, add_picture, trailers
        self._readme = readme

    def on_top_of(self, base: str | None, game: Game) -> str | None:
        """`base`, with commits for whatever `game` has that the save in `base` has not."""
        old = self._games.good_at(base, self._path)
        had_picture = has_picture(self._games, base, self._path)
        is_there = old is not None and old.hash == game.hash and not self._has_stale_board(base, game)
        if is_there and (had_picture or not self._add_picture):
            return base
        last = len(game.events)
        if old and extends(game, old):
            first = min(len(old.events) + 1, last)
        else:
            first = last if self._path in self._history.tree(base) else 0
        # Each commit holds the whole save, so one for each entry of a long log would cost its square.
        games = map(game.as_of, range(first if last - first < _MOST_COMMITS else last, last + 1))
        steps = [(step, self._files(base, step, had_picture or self._add_picture)) for step in games]
        self._writer.store_all(content for _, files in steps for content in files.values())
        for step, files in steps:
            if changes := self._writer.changes_to(self._history.tree(base), files):
                with speaking(game.language):
                    subject = str(commit_subject(old, step))
                more = self._readme_changes(base, changes, step) if step is steps[-1][0] else {}
                base = self._writer.commit(base, {**changes, **more}, subject + self._trailers)
            old = step
        return base

    def renamed(self, base: str | None, old_path: str, game: Game) -> str | None:
        """`base`, with whatever of the game's is still at `old_path` moved here."""
        old = self._games.good_at(base, old_path)
        if old and old.id != game.id:
            return base
        _, board, svg = files_of(old_path)
        had_picture = has_picture(self._games, base, old_path)
        gone = [old_path] if old else []
        gone += [board] if looks_like_board(self._games.raw_at(base, board)) else []
        gone += [svg] if had_picture else []
        changes: dict[str, Blob | None] = {name: None for name in gone if name not in files_of(self._path)}
        if not changes:
            return base
        moved = self._games.good_at(base, self._path) or old or game
        changes |= self._writer.changes_to(self._history.tree(base), self._files(base, moved, had_picture))
        with speaking(game.language):
            subject = str(Term("commit", "{game}: moved to {file}", game=game.name, file=self._path))
        return self._writer.commit(base, {**changes, **self._readme_changes(base, changes, moved)}, subject)

    def _readme_changes(self, base: str | None, changes: Changes, game: Game) -> Changes:
        files = with_changes(self._history.tree(base), changes)
        return self._readme.changes(files, self._path, game) if self._readme else {}

    def _has_stale_board(self, base: str | None, game: Game) -> bool:
        """As after an upload of the save alone."""
        board = self._games.raw_at(base, files_of(self._path)[1])
        return looks_like_board(board) and game.short_hash.encode() not in board

    def _files(self, base: str | None, game: Game, with_picture: bool) -> dict[str, bytes]:
        tree, (path, board, svg) = self._history.tree(base), files_of(self._path)
        files = {path: write_game(game.without_addresses())}
        if board not in tree or looks_like_board(self._games.raw_at(base, board)):
            files[board] = board_file(game, Path(path))
        if with_picture and (svg not in tree or has_picture(self._games, base, path)):
            files[svg] = picture_file(game)
        attributes = str(PurePosixPath(path).with_name(ATTRIBUTES))
        lines = [attribute_line(PurePosixPath(file).name, _KEEP_WHOLE) for file in files]
        files[attributes] = with_last_word(attributes_in(self._history, tree.get(attributes)), lines)
        return files


class Committers(NamedTuple):
    served: Collection[str] = ()  # those whose newest commit does not ask for mail too
    mailing: Collection[str] = ()  # those whose computers mail their own turns


def trailers_for(names: Iterable[str], wants_mail: bool, mails: bool) -> str:
    """A commit says who made it, so that the others' programs know whom git serves."""
    keys = ["Turns-by-mail" if wants_mail else "Turns-by-git", *(["Also-mails"] if mails else [])]
    lines = [f"\n{key}: {name}" for name in names for key in keys]
    return "".join(["\n", *lines]) if lines else ""


def committers_of(history: History, tips: Sequence[str]) -> Committers:
    messages = history.git.raw(
        "log",
        f"--max-count={_COMMITS_ASKED}",
        "--no-show-signature",
        "--encoding=UTF-8",
        "--format=%b",
        *tips,
        "--",
    )
    trailers = _TRAILER.findall(messages.decode(errors="replace"))
    newest = {name: key for key, name in reversed(trailers) if key != "Also-mails"}
    return Committers(
        {name for name, key in newest.items() if key == "Turns-by-git"},
        {name for key, name in trailers if key == "Also-mails"},
    )
