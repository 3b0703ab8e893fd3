"""Taking guests on."""

from collections.abc import Sequence
from functools import partial

from orbis_cli import facts as f
from orbis_cli.mail.addresses import own_address
from orbis_cli.record.beside import hosting_of
from orbis_cli.record.seat_names import seat_called
from orbis_cli.report import Report
from orbis_cli.saves.actions.hosting import host
from orbis_cli.saves.guards import Guards
from orbis_cli.saves.saved_game import SavedGame
from orbis_cli.store.settings import load_settings


def take_on_guests(
    saved: SavedGame,
    guests: Sequence[str],
    host_name: str | None = None,
    force: bool = False,
    news: Sequence[f.Fact] = (),
    passes_on: bool = False,
) -> Report:
    with saved.locked() as save:
        game, state = save.game, save.state
    seats = [seat_called(game, name) for name in guests]
    address = own_address(game, state, load_settings(saved.machine.home), other_than=seats)
    known = {seat: state.address_of_host(game, each) for seat in seats if (each := hosting_of(game, seat))}
    action = partial(
        host, guests=guests, host_name=host_name, address=address, force=force, known_address=known.get
    )
    report = saved.change(action, Guards(must_know="nothing"), news, passes_on)
    lacking = [f.NoAddress((game.seats[seat].name,)) for seat in seats if not state.address_of(game, seat)]
    return report.adding(*lacking, *([] if address else [f.NoOwnAddress(tuple(game.names(seats)))]))
