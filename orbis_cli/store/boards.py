"""The text board beside a save."""

import codecs
import os
import re
from pathlib import Path

from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.read import is_board, text_of
from orbis_cli.messages import Message, Remedy, speaking
from orbis_cli.record.digest import digest
from orbis_cli.record.game import Game
from orbis_cli.record.save_file import write_game
from orbis_cli.record.sight import public_sight
from orbis_cli.render.text.board import board
from orbis_cli.store.files import read_file, write_file


def looks_like_board(raw: bytes) -> bool:
    return is_board(text_of(raw, errors="replace"))


def beside(save: Path, suffix: str) -> Path:
    stem = f"{save.stem}.board" if save.suffix.lower() == suffix else save.stem
    return save.parent / (stem + suffix)


def board_file(game: Game, save: Path) -> bytes:
    """Made from the save and its name alone, so that every player's machine writes the same bytes."""
    with speaking(game.language):
        return board(public_sight(game), Path(save.name)).encode()


def write_board(game: Game, save: Path) -> None:
    path, content = beside(save, ".txt"), board_file(game, save)
    if save.suffix.lower() != ".json" and os.path.exists(save.with_suffix(".json")):
        return  # the board is that file's, and this one is a copy such as save.bak
    if os.path.lexists(path):
        old = read_file(path) if path.is_file() else b""
        if old == content:
            return
        # Beside a save in an older format, a board of the same position stays, or git would see a change.
        if game.short_hash.encode() in old and read_file(save) != write_game(game):
            return
        if not looks_like_board(old):
            raise OrbisError(
                "exists",
                Message("{file} is not a board of ours, so it was left alone.", file=path),
                remedy=Remedy("Rename it to get the board."),
            )
        if re.search(rb"(?m)^[^|+\r\n]", old.removeprefix(codecs.BOM_UTF8)):
            kept = path.with_name(f"{path.stem}.notes-{digest('board', old.hex())[:8]}.txt")
            write_file(kept, old, source=path)
            write_file(path, content, source=save)
            cause = Message("Lines were added to {file}, so it is kept as {kept}.", file=path, kept=kept)
            raise OrbisError("exists", cause)
    write_file(path, content, source=save)
