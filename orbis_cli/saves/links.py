"""Passing a game on by link, and noting the site that it came by."""

from collections.abc import Iterator
from contextlib import suppress

from orbis_cli import facts as f
from orbis_cli.editions.file import built_in_edition
from orbis_cli.editions.model import EditionFile
from orbis_cli.errors import OrbisError
from orbis_cli.limits import CHAT_CHARACTERS
from orbis_cli.messages import Command, Lines, Message, Remedy, Term
from orbis_cli.record.link import checked_site, write_link
from orbis_cli.record.sight import public_sight
from orbis_cli.render.sentences.story import link_line
from orbis_cli.saves.cautions import require_current
from orbis_cli.saves.saved_game import SavedGame
from orbis_cli.store.settings import load_settings
from orbis_cli.store.state import EVERYONE


def link_to_share(saved: SavedGame, site: str | None) -> list[f.Fact]:
    facts: list[f.Fact] = []
    with saved.locked() as save:
        require_current(save)
        own = save.state.site if site is None else ""
        link = write_link(save.game, checked_site(site or own or _site_set(saved)))
        save.note_going_out()
        with save.going_on(), save.memory.changing() as state:
            if own and not state.site_was_told:
                facts.append(f.SiteAdopted(own))
            if not state.goes_by_link and save.game.setup.edition != built_in_edition():
                facts.append(f.Notice(_own_edition(saved)))
            state.site_was_told |= bool(own)
            state.goes_by_link = True
            state.sending.has[EVERYONE] = len(state.sending.made)
    text = f"{link_line(public_sight(save.game))}\n{link}"
    too_long = [f.CodeTooLong(CHAT_CHARACTERS)] if len(text) > CHAT_CHARACTERS else []
    return [*facts, f.LinkToShare(text, link), *save.problems, *too_long]


def _own_edition(saved: SavedGame) -> Remedy:
    return Remedy(
        "This game has its own edition. Unless the site was written with --edition for it, "
        "send each friend {file} once, before the first link.",
        file=saved.path,
    )


def _site_set(saved: SavedGame) -> str:
    if site := load_settings(saved.machine.home).site:
        return site
    steps = Lines(
        Command("site", "orbis-site"), Command("config", "site", Term("placeholder", "URL")), indent=2
    )
    remedy = Remedy(
        "Write one, publish that folder, and give its address. A friend's site will do too.\n{commands}",
        commands=steps,
    )
    raise OrbisError("no-link", Message("A link needs a site that opens it, and none is set."), remedy=remedy)


def note_site(saved: SavedGame, site: str) -> None:
    """The first one stays, so no later link can send the player's friends elsewhere."""
    with suppress(OrbisError), saved.machine.memory(saved.load().id).changing() as state:
        state.site, state.goes_by_link = state.site or site, True


def editions_known(saved: SavedGame) -> Iterator[EditionFile]:
    yield built_in_edition()
    with suppress(OrbisError):
        yield saved.load().setup.edition
