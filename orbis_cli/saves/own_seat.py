"""Taking a seat unasked, for a player who has told this machine who they are."""

from contextlib import suppress
from typing import TYPE_CHECKING

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Words
from orbis_cli.record.beside import hosting_of
from orbis_cli.record.game import Game
from orbis_cli.saves.actions.joining import now_playing
from orbis_cli.store.table import Table
from orbis_cli.text import same_name

if TYPE_CHECKING:
    from orbis_cli.store.settings import Settings


def seat_by_settings(game: Game, settings: "Settings") -> int | None:
    """An address tells better than a name. In an open study, one person may well play every side."""
    if not settings.name or (game.is_study and not game.sealed):
        return None
    free = [seat for seat in game.people if not hosting_of(game, seat)]
    address = settings.address.casefold()
    addressed = [seat for seat in free if address and (game.seats[seat].email or "").casefold() == address]
    named = [seat for seat in free if same_name(game.seats[seat].name, settings.name)]
    return next(iter([*(seat for seat in addressed if seat in named), *addressed, *named]), None)


def take_own_seat(table: Table) -> list[Words]:
    """Once for an open game, so that `leave` holds. The result says what was done."""
    from orbis_cli.store.settings import load_settings  # not for every move, which starts sooner so

    game, memory = table.game, table.memory
    if game.sealed or memory.notes.seats or memory.notes.has_left:
        return []
    # Damaged settings are for the commands that need them to report.
    with suppress(OrbisError):
        seat = seat_by_settings(game, load_settings(table.machine.home))
        if seat is not None:
            memory.add_secrets(game.seats[seat].name, ())
            table.catch_up()
            return [now_playing(game, game.seats[seat].name)]
    return []
