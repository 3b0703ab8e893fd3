"""Reading the many copies of a game that one command meets, with each log entry played only once."""

import re
from typing import NamedTuple

from orbis_cli.jsonfile.refusals import Source
from orbis_cli.record.game import Game
from orbis_cli.record.save_file import read_game

GAMES_KEPT = 8
COPIES_KEPT = 4
_HASH = re.compile(rb'"([0-9a-f]{64})"')


class _Copy(NamedTuple):
    game: Game
    raw: bytes | None


class SaveReader:
    """Gives the results and the errors of `read_game`, sooner."""

    def __init__(self) -> None:
        self._copies: dict[str, list[_Copy]] = {}  # by root; the game used last comes last

    def read(self, raw: bytes, source: Source) -> Game:
        game = self._with_bytes(raw) or read_game(raw, source, self._nearest(raw))
        self.note(game, raw)
        return game

    def note(self, game: Game, raw: bytes | None = None) -> None:
        """Remember a game, and the bytes that it was read from or written as."""
        earlier = self._copies.pop(game.root, [])
        if raw is None and any(copy.game is game for copy in earlier):
            copies = earlier
        else:
            copies = [_Copy(game, raw), *(copy for copy in earlier if raw is None or copy.raw != raw)]
        self._copies[game.root] = copies[:COPIES_KEPT]
        if len(self._copies) > GAMES_KEPT:
            del self._copies[next(iter(self._copies))]

    def _with_bytes(self, raw: bytes) -> Game | None:
        return next((copy.game for each in self._copies.values() for copy in each if copy.raw == raw), None)

    def _nearest(self, raw: bytes) -> Game | None:
        """The copy that seems to share most with these bytes. A wrong guess costs only time."""
        if not self._copies:
            return None
        hashes = {found.decode() for found in _HASH.findall(raw)}
        games = [copy.game for root, each in self._copies.items() if root in hashes for copy in each]
        return max(games, key=lambda game: sum(entry.hash in hashes for entry in game.log), default=None)
