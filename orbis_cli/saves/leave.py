"""Giving up a seat on this machine, or a guest's. The game goes on as it is."""

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message, Remedy
from orbis_cli.record.beside import with_hosting
from orbis_cli.record.save import Hosting
from orbis_cli.saves.actions.joining import export_command
from orbis_cli.saves.cautions import require_current
from orbis_cli.saves.report import Report
from orbis_cli.saves.session import Session, report_of


def leave(session: Session, as_name: str | None = None, forget_secret: bool = False) -> Report:
    with session.opened() as table:
        game, actor = table.game, session.actor(table, as_name)
        seat = actor.own_seat(game)
        name, is_guest = game.seats[seat].name, seat in table.held.guests_in(game)
        if table.held.secrets[name] and not game.over and not forget_secret:
            raise OrbisError(
                "only-secret",
                Message("This machine may hold the only secret of {name}'s seat.", name=name),
                remedy=Remedy(
                    "Keep a copy first ({command}), then leave with --forget-secret.",
                    command=export_command(game, actor, name if is_guest else None),
                ),
            )
        deleted = [Message("The seat's secret is deleted here.")] if table.held.secrets[name] else []
        if table.held.hosts(game, seat) and not game.over:
            require_current(table)
            table.store(with_hosting(game, Hosting(player=name), table.held.keys_of(game, seat)))
        table.memory.forget_seat(name)
        if is_guest:
            remarks = [Message("This machine no longer hosts {name} in '{game}'.", name=name, game=game.name)]
            remarks += [Remedy("Pass the save on.")] if table.saved else []
        else:
            remarks = [Message("This machine no longer plays {name} in '{game}'.", name=name, game=game.name)]
        return report_of(table, remarks=[*remarks, *deleted])
