"""The games in a repository's commits, found by their ids."""

from pathlib import Path

from orbis_cli import limits
from orbis_cli.errors import OrbisError
from orbis_cli.git.plumbing.history import Blob, History
from orbis_cli.jsonfile.refusals import Source
from orbis_cli.record.compare import extends
from orbis_cli.record.game import Game
from orbis_cli.record.save_file import SaveReader
from orbis_cli.store.aside import is_set_aside
from orbis_cli.store.folder import ID_PATTERN, id_in


class CommittedGames:
    def __init__(self, history: History, reader: SaveReader) -> None:
        self.history, self._reader = history, reader
        self._mentions: dict[str, dict[str, list[str]]] = {}

    def raw_at(self, commit: str | None, path: str) -> bytes:
        return self.history.content(self.history.tree(commit).get(path), limits.FILE_BYTES)

    def at(self, commit: str | None, path: str, source: Source) -> Game | None:
        if path not in self.history.tree(commit):
            return None
        return self._reader.read(self.raw_at(commit, path), source)

    def good_at(self, commit: str | None, path: str) -> Game | None:
        blob = self.history.tree(commit).get(path)
        return self.good_in(blob, path) if blob else None

    def good_in(self, blob: Blob, path: str) -> Game | None:
        try:
            return self._reader.read(self.history.content(blob, limits.FILE_BYTES), Path(path))
        except OrbisError:
            return None

    def saves_at(self, commit: str | None) -> list[str]:
        """One file for each game, without loading any. Some may only look like saves."""
        named = self._paths_naming(commit) if commit else {}
        return [path for game_id, paths in named.items() if (path := self.path_of(commit, game_id, paths[0]))]

    def path_of(self, commit: str | None, game_id: str, likely: str) -> str | None:
        """The game's file in the commit. Of several, that which has held the game longest."""
        if commit is None:
            return None
        paths = self._paths_naming(commit).get(game_id, [])
        if paths == [likely]:
            return likely
        # git's search passes over a save in UTF-16, and finds files that are no saves.
        paths = [path for path in sorted({*paths, likely}) if id_in(self.raw_at(commit, path)) == game_id]
        for earlier in reversed(self.history.commits_touching(commit, paths)) if len(paths) > 1 else ():
            if held := [path for path in paths if id_in(self.raw_at(earlier, path)) == game_id]:
                return held[0]
        return paths[0] if paths else None

    def copies_of(self, commit: str | None, game_id: str | None, path: str) -> list[Game]:
        """The game as the commit's other files hold it."""
        paths = self._paths_naming(commit).get(game_id, []) if commit and game_id else []
        return [game for other in paths if other != path and (game := self.good_at(commit, other))]

    def last_held(self, commit: str | None, path: str, game_id: str) -> Game | None:
        """The game as that file last held it, in the commit's history."""
        for earlier in self.history.commits_touching(commit, [path]) if commit else ():
            found = self.history.objects.get(f"{earlier}:{path}")
            if found and id_in(found.content) == game_id and (game := self.good_at(earlier, path)):
                return game
        return None

    def may_be_gone(self, commit: str | None, path: str, game: Game) -> bool:
        """A save may leave its place once its game is over, or if the commit holds it under another name."""
        moved_to = self.path_of(commit, game.id, path)
        later = self.good_at(commit, moved_to) if moved_to else self.last_held(commit, path, game.id)
        goes_on = later is not None and extends(later, game) and (later.over or moved_to is not None)
        return game.over or goes_on

    def _paths_naming(self, commit: str) -> dict[str, list[str]]:
        if commit not in self._mentions:
            paths: dict[str, list[str]] = {}
            for path, match in self.history.matches(commit, ID_PATTERN):
                if not is_set_aside(Path(path)):
                    paths.setdefault(match[-17:-1].decode(), []).append(path)
            self._mentions[commit] = paths
        return self._mentions[commit]
