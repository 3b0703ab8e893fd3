"""Finding the edition that a player means: the built-in one, an edition file, or that of a save."""

from pathlib import Path

from orbis_cli.formats.edition_file import built_in_edition, read_edition
from orbis_cli.formats.layout import lay_out
from orbis_cli.formats.save_file import read_game
from orbis_cli.messages import Term
from orbis_cli.record.edition import EditionFile
from orbis_cli.store.files import read_file
from orbis_cli.store.folder import looks_like_save


def load_edition(path: Path | None) -> EditionFile:
    if path is None:
        return built_in_edition()
    raw = read_file(path)
    return read_game(raw, path).setup.edition if looks_like_save(raw) else read_edition(raw, path)


def check_edition(path: Path | None) -> EditionFile:
    """Like `load_edition`, and against the published schema too."""
    raw = read_file(path) if path else b""
    if not path or looks_like_save(raw):
        raw = lay_out(load_edition(path).as_data()).encode()
    return read_edition(raw, path or Term("source", "the built-in edition"), against_schema=True)


def is_our_own(edition: EditionFile) -> bool:
    return edition == built_in_edition()
