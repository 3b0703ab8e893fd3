"""Starting a game."""

import os
import re
import secrets
from collections.abc import Sequence
from pathlib import Path

from orbis_cli.app import clock
from orbis_cli.app.turns import with_bot_turns
from orbis_cli.errors import OrbisError
from orbis_cli.formats.edition_file import built_in_edition
from orbis_cli.formats.save_file import checks_of
from orbis_cli.record import limits
from orbis_cli.record.edition import EditionFile
from orbis_cli.record.game import Game
from orbis_cli.record.replay import opening
from orbis_cli.record.save import SAVE_FORMAT, SAVE_VERSION, PlayerRecord, SaveFile, checked_address
from orbis_cli.rules import RULES_VERSION
from orbis_cli.rules.pieces import PLAYER_COUNTS
from orbis_cli.store.files import locked
from orbis_cli.store.folder import load_game, set_aside
from orbis_cli.store.table import Table, seated
from orbis_cli.text import composed, excerpt, is_plain, listed, same_name, shell_path


def new_game(
    players: str | int | Sequence[str] = 2,
    name: str | None = None,
    seed: int | None = None,
    edition: EditionFile | None = None,
    sealed: bool = False,
) -> Game:
    records = _players(players)
    if sealed and seed is not None:
        raise OrbisError(
            "usage", "A sealed game has no seed: its players' secrets decide the draws. Drop --seed."
        )
    if sealed and sum(not player.bot for player in records) < 2:
        raise OrbisError(
            "usage", "A sealed game needs at least two people. To play bots alone, drop --sealed."
        )
    if seed is not None and abs(seed) >= 10**99:
        raise OrbisError("usage", "A seed has fewer than 100 digits. Choose a smaller one.")
    created = clock.now()
    default_name = f"{listed(player.name for player in records)[: limits.TITLE_LENGTH - 12]}, {created[:10]}"
    setup = SaveFile.model_validate(
        {
            "format": SAVE_FORMAT,
            "version": SAVE_VERSION,
            "rules": RULES_VERSION,
            "id": secrets.token_hex(8),
            "name": _checked_text(
                default_name if name is None else name, "The game's name", limits.TITLE_LENGTH
            ),
            "created": created,
            "seed": None if sealed else str(secrets.randbits(64) if seed is None else seed),
            "sealed": sealed,
            "players": records,
            "edition": edition or built_in_edition(),
            "checks": {},
            "log": [],
            "hash": "",
        }
    )
    game = opening(setup.model_copy(update={"checks": checks_of(setup)}))
    return game if sealed else with_bot_turns(game)


def create(path: Path, game: Game, force: bool = False) -> Table:
    with locked(path), seated(path, game) as table:
        if os.path.lexists(path):
            if not force:
                advice = "Choose another name, or add --force to replace it."
                raise OrbisError("exists", f"{table.file} is already there. {advice}")
            _keep_running_game(table)
        table.store(game)
    return table


def _keep_running_game(table: Table) -> None:
    """`--force` is typed in a hurry, and the file may be the only copy of weeks of play."""
    try:
        old = load_game(table.path)
    except OrbisError:
        return
    if old.turns and not old.over:
        kept = shell_path(set_aside(old, table.path, "replaced"))
        table.warn(f"{table.file} held the unfinished game '{old.name}'. It is kept as {kept}.")


def _players(players: str | int | Sequence[str]) -> list[PlayerRecord]:
    if isinstance(players, str):
        counted = re.fullmatch(r"\s*[+-]?\d{1,9}\s*", players)
        players = int(players) if counted else re.split("[,\uff0c]", players)
    count = players if isinstance(players, int) else len(players)
    if count not in PLAYER_COUNTS:
        raise OrbisError("usage", f"Orbis is for 2 to 4 players, not {count}. For example: --players Ann,Bo")
    typed = [f"Player {seat + 1}" for seat in range(count)] if isinstance(players, int) else players
    records: list[PlayerRecord] = []
    for text in typed:
        record = _player(text, records)
        if any(same_name(record.name, other.name) for other in records):
            raise OrbisError("usage", f"Two players are called {record.name}. Give each a name of their own.")
        records.append(record)
    return records


def _player(text: str, earlier: list[PlayerRecord]) -> PlayerRecord:
    text = _checked_text(text, "A player's name", 400)
    if text.lower().startswith("bot:"):
        from orbis_cli.bots.levels import bot_named

        level = text[4:].strip().lower()
        bot_named(level)
        twins = sum(player.bot == level for player in earlier)
        return PlayerRecord(name=f"bot:{level}" + (f" {twins + 1}" if twins else ""), bot=level)
    name, address = text, None
    if addressed := re.fullmatch(r"(.*?)\s*<([^<>]*@[^<>]*)>", text):
        address = checked_address(addressed[2].strip())
        name = addressed[1] or address.partition("@")[0]
    return PlayerRecord(name=_checked_text(name, "A player's name", limits.NAME_LENGTH), email=address)


def _checked_text(text: str, what: str, longest: int) -> str:
    if not is_plain(text):
        raise OrbisError(
            "usage", f"{what} cannot hold control characters, line breaks or direction marks: {excerpt(text)}"
        )
    text = composed(text.strip())
    if not 0 < len(text) <= longest:
        raise OrbisError(
            "usage", f"{what} must have 1 to {longest} characters, and '{excerpt(text)}' has {len(text)}."
        )
    return text
