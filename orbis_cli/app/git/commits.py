"""A game's files as git commits: one commit for each log entry."""

from pathlib import Path, PurePosixPath

from orbis_cli.errors import OrbisError
from orbis_cli.formats.decode import Source
from orbis_cli.formats.save_file import write_game
from orbis_cli.formats.save_reader import SaveReader
from orbis_cli.messages import ENGLISH, speaking
from orbis_cli.record import limits
from orbis_cli.record.compare import extends
from orbis_cli.record.game import Game
from orbis_cli.record.sight import public_sight
from orbis_cli.render.picture import looks_like_picture, picture
from orbis_cli.render.story import commit_subject
from orbis_cli.store.boards import beside, board_file, looks_like_board
from orbis_cli.transport.git.branch import ATTRIBUTES, attribute_line, attributes_in, with_lines
from orbis_cli.transport.git.history import Blob, History

# -merge keeps a rival's turn from being merged in; -text keeps line ends as they are.
_KEEP_WHOLE = "-merge -text"


def files_of(path: str) -> tuple[str, str, str]:
    """The save, its board and its picture, as paths in the repository."""
    return path, beside(Path(path), ".txt").as_posix(), beside(Path(path), ".svg").as_posix()


class CommittedGames:
    """The saves in a repository's commits."""

    def __init__(self, history: History, reader: SaveReader) -> None:
        self.history, self._reader = history, reader

    def at(self, commit: str | None, path: str, source: Source | None = None) -> Game | None:
        blob = self.history.tree(commit).get(path)
        if blob is None:
            return None
        return self._reader.read(self.history.content(blob, limits.FILE_BYTES), source or Path(path))

    def good_at(self, commit: str | None, path: str) -> Game | None:
        try:
            return self.at(commit, path)
        except OrbisError:
            return None

    def may_be_gone(self, commit: str | None, game: Game) -> bool:
        """A save may leave its place once its game is over, or if the commit holds it under another name."""
        elsewhere = (self.good_at(commit, path) for path in self.history.paths_holding(commit, game.id))
        return game.over or any(moved and extends(moved, game) for moved in elsewhere)


def has_picture(history: History, commit: str | None, path: str) -> bool:
    return looks_like_picture(history.content(history.tree(commit).get(files_of(path)[2]), limits.FILE_BYTES))


def commit_game(
    games: CommittedGames, base: str | None, path: str, game: Game, add_picture: bool = False
) -> str | None:
    """`base`, with commits on top for whatever `game` has that the save in `base` has not."""
    history, old = games.history, games.good_at(base, path)
    with_picture = has_picture(history, base, path)
    if old and old.hash == game.hash and (with_picture or not add_picture):
        return base
    if old and extends(game, old):
        first = min(len(old.events) + 1, len(game.events))
    else:
        first = len(game.events) if path in history.tree(base) else 0
    for entries in range(first, len(game.events) + 1):
        step = game.as_of(entries)
        changes = _changes(history, base, path, step, with_picture or add_picture)
        if changes:
            base = history.commit(base, changes, f"{commit_subject(old, step).in_english()}\n".encode())
        old = step
    return base


def _changes(
    history: History, base: str | None, path: str, game: Game, with_picture: bool
) -> dict[str, Blob]:
    tree, (_, board, svg) = history.tree(base), files_of(path)
    files = {path: write_game(game)}
    if board not in tree or looks_like_board(history.content(tree[board], limits.FILE_BYTES)):
        files[board] = board_file(game, Path(path))
    if with_picture and (svg not in tree or has_picture(history, base, path)):
        with speaking(ENGLISH):
            files[svg] = picture(public_sight(game)).encode()
    attributes = str(PurePosixPath(path).with_name(ATTRIBUTES))
    lines = [attribute_line(PurePosixPath(file).name, _KEEP_WHOLE) for file in files]
    files[attributes] = with_lines(attributes_in(history, tree.get(attributes)), lines)
    blobs = {file: history.store(content, like=tree.get(file)) for file, content in files.items()}
    return {file: blob for file, blob in blobs.items() if blob != tree.get(file)}
