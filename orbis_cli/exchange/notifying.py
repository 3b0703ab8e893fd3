"""Which alerts the player is owed for a game."""

from collections.abc import Mapping
from pathlib import Path

from orbis_cli.record.game import Game
from orbis_cli.render.sentences.alerts import Alert, alerts_for, fork_alert, news_alert
from orbis_cli.saves.alerts import Channel, give_once
from orbis_cli.saves.cautions import staleness
from orbis_cli.saves.own_seat import seat_by_settings
from orbis_cli.store.alerted import Alerted, AlertedFile, opened_alerted
from orbis_cli.store.contact import ContactFile
from orbis_cli.store.machine import Machine
from orbis_cli.store.settings import load_settings
from orbis_cli.store.table import at_table


def standing_alerts(machine: Machine, path: Path) -> tuple[Game, list[Alert]] | None:
    """None for an old copy. A game that is played at this keyboard alone has no alerts."""
    with at_table(machine, path, remember=False) as table:
        if staleness(table):
            return None
        game, seats = table.game, table.held.seats_in(table.game)
        has_unseen_turns = bool(table.memory.unshown(path, game))
    if game.unjoined and not seats:
        seats = _seats_to_join(machine, game)
    contact = ContactFile(machine, game.id).read()
    people = [seat for seat, player in enumerate(game.setup.players) if not player.bot]
    has_company = (
        not set(people) <= set(seats) if seats and not game.unjoined else bool(seats or contact.checked)
    )
    alerts = list(alerts_for(game, seats, machine.now())) if has_company else []
    if has_unseen_turns and not seats and not game.over:
        alerts.append(news_alert(game))
    if contact.fork:
        alerts.append(fork_alert(contact.forks))
    return game, alerts


def _seats_to_join(machine: Machine, game: Game) -> tuple[int, ...]:
    """With no name set, anyone who is waited for may be this player."""
    settings = load_settings(machine.home)
    if not settings.name:
        return game.awaited
    seat = seat_by_settings(game, settings)
    return () if seat is None else (seat,)


def pass_over_old_news(machine: Machine, path: Path) -> None:
    """Before anything comes in, so that the first round's own news is told."""
    game = machine.load(path)
    with opened_alerted(machine.home, game.id, "notify") as file:
        if file.is_new:
            _begin(file, game, machine.now())


def notify(
    machine: Machine, game: Game, alerts: list[Alert], channels: Mapping[str, Channel]
) -> tuple[list[Alert], list[str]]:
    with opened_alerted(machine.home, game.id, "notify") as file:
        if file.is_new:
            _begin(file, game, machine.now())
        return give_once(file, game, alerts, channels)


def _begin(file: AlertedFile, game: Game, now: str) -> None:
    """Words and a result from before the game was watched wait for nobody."""
    file.write(Alerted(done=[alert.key for alert in alerts_for(game, (), now)]))
