"""Editions, for a front end."""

from orbis_cli.saves.pictures import holds_an_edition, render_tiles
from orbis_cli.store.editions import check_edition, export_edition, is_our_own, load_draft, load_edition

__all__ = [
    "check_edition",
    "export_edition",
    "holds_an_edition",
    "is_our_own",
    "load_draft",
    "load_edition",
    "render_tiles",
]
