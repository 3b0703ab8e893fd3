"""Giving up a seat on this machine. The game goes on as it is."""

from orbis_cli.app.actions.joining import export_command
from orbis_cli.app.report import Report
from orbis_cli.app.session import Session, report_of
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message, Remedy


def leave(session: Session, as_name: str | None = None, forget_secret: bool = False) -> Report:
    with session.opened() as table:
        game, actor = table.game, session.actor(table, as_name)
        name = game.seats[actor.own_seat(game)].name
        if table.held.secrets[name] and not game.over and not forget_secret:
            raise OrbisError(
                "only-secret",
                Message("This machine may hold the only secret of {name}'s seat.", name=name),
                remedy=Remedy(
                    "Keep a copy first ({command}), then leave with --forget-secret.",
                    command=export_command(game, actor),
                ),
            )
        deleted = [Message("The seat's secret is deleted here.")] if table.held.secrets[name] else []
        table.memory.forget_seat(name)
        remark = Message("This machine no longer plays {name} in '{game}'.", name=name, game=game.name)
        return report_of(table, remarks=[remark, *deleted])
