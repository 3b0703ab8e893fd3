"""What this machine knows of a game that is new here: its own seat, and its former guests."""

from contextlib import suppress
from typing import TYPE_CHECKING

from orbis_cli.errors import OrbisError
from orbis_cli.facts import Fact, SeatTaken
from orbis_cli.record.beside import hosting_of
from orbis_cli.record.chains import has_company
from orbis_cli.record.game import Game
from orbis_cli.store.locked_save import LockedSave
from orbis_cli.store.state import LocalState
from orbis_cli.text import same_name

if TYPE_CHECKING:
    from orbis_cli.store.settings import Settings


def seat_by_settings(game: Game, state: LocalState, settings: "Settings") -> int | None:
    """An address tells better than a name. In an open study, one person may well play every side."""
    if not settings.name or (game.is_study and not game.draws.needs_keys):
        return None
    free = [seat for seat in game.people if not hosting_of(game, seat)]
    address = settings.address.casefold()
    addressed = [
        seat for seat in free if address and (state.address_of(game, seat) or "").casefold() == address
    ]
    named = [seat for seat in free if same_name(game.seats[seat].name, settings.name)]
    return next(iter([*(seat for seat in addressed if seat in named), *addressed, *named]), None)


def take_own_seat(save: LockedSave) -> list[Fact]:
    """Once for an open game, so that `leave` holds."""
    from orbis_cli.store.settings import load_settings  # not for every move, which starts sooner so

    game, state = save.game, save.state
    if game.draws.needs_keys or state.seats or state.has_left:
        return []
    # Damaged settings are for the commands that need them to report.
    with suppress(OrbisError):
        seat = seat_by_settings(game, state, load_settings(save.machine.home))
        if seat is not None:
            return _take_seat(save, game.seats[seat].name)
    return []


def recognise_guests(save: LockedSave) -> None:
    """A rematch leaves out its guests' addresses, which their host has from the earlier game."""
    game = save.game
    strangers = set(game.names(seat for seat in game.people if not save.state.address_of(game, seat)))
    with suppress(OrbisError):
        for earlier in save.machine.memories() if strangers and not save.memory.state.seats else ():
            for name in strangers & earlier.state.guests.keys() if earlier.id != game.id else ():
                old = earlier.seen()
                if old and {seat.name for seat in old.seats} == {seat.name for seat in game.seats}:
                    with save.memory.changing() as state:
                        state.carry_over(earlier.state, old, [name])


def take_former_seat(save: LockedSave) -> list[Fact]:
    """At the same table, as in a rematch, this machine plays whom it played before."""
    game, names = save.game, {seat.name for seat in save.game.seats}
    if game.draws.needs_keys or game.is_study or save.state.seats or save.state.has_left:
        return []
    with suppress(OrbisError):
        for earlier in save.machine.memories():
            own = earlier.state.seats.keys() - earlier.state.guests.keys()
            old = earlier.seen() if len(own) == 1 and own < names else None
            if old and has_company(old) and {seat.name for seat in old.seats} == names:
                return _take_seat(save, own.pop())
    return []


def _take_seat(save: LockedSave, name: str) -> list[Fact]:
    save.memory.hold_seat(name)
    save.remember()
    return [SeatTaken(name)]
