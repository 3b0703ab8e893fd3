"""Which alerts the player is owed: for a game, and for what `watch` cannot mend."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from pathlib import Path

from orbis_cli.errors import OrbisError
from orbis_cli.exchange.alerts import Channel, give_once, mark_of
from orbis_cli.facts import GuestNotHosted
from orbis_cli.jsonfile.model import Model
from orbis_cli.messages import Lines, Term, Words
from orbis_cli.record.game import Game
from orbis_cli.record.save import UndoEntry
from orbis_cli.render.cautions import caution_told
from orbis_cli.render.sentences.alerts import Alert, alerts_for, fork_alert, news_alert
from orbis_cli.saves.cautions import staleness, unhosted_guests
from orbis_cli.saves.own_seat import seat_by_settings
from orbis_cli.saves.saved_game import SavedGame
from orbis_cli.store.files import locked
from orbis_cli.store.home import make_private_folder_for, read_private, write_private
from orbis_cli.store.machine import Machine
from orbis_cli.store.settings import load_settings
from orbis_cli.store.state import Alerted


def standing_alerts(saved: SavedGame, was_checked: Collection[str]) -> tuple[Game, list[Alert]] | None:
    """None for an old copy. A game that is played at this keyboard alone has no alerts."""
    with saved.locked(remember=False) as save:
        if staleness(save):
            return None
        game, state, seats = save.game, save.state, save.held.seats_in(save.game)
    if game.unjoined and not seats:
        seats = _seats_to_join(saved.machine, game)
    people = [seat for seat, player in enumerate(game.setup.players) if not player.bot]
    has_company = (
        not set(people) <= set(seats)
        if seats and not game.unjoined
        else bool(seats or game.id in was_checked)
    )
    alerts = list(alerts_for(game, seats, saved.machine.now())) if has_company else []
    unshown = state.unshown_in(saved.path, game)
    # An undo takes back the "your turn" that may have been given.
    is_taken_back = (
        unshown and isinstance(unshown[-1].entry, UndoEntry) and not set(seats) & set(game.awaited)
    )
    if (is_taken_back or (unshown and not seats)) and not game.over:
        alerts.append(news_alert(game))
    if state.fork:
        alerts.append(fork_alert(state.forks))
    for name in unhosted_guests(game, state):
        alerts.append(Alert("request", f"host {name}", caution_told(GuestNotHosted(name), saved.path)))
    return game, alerts


def _seats_to_join(machine: Machine, game: Game) -> tuple[int, ...]:
    """With no name set, anyone who is waited for may be this player."""
    settings = load_settings(machine.home)
    if not settings.name:
        return game.awaited
    seat = seat_by_settings(game, machine.memory(game.id).state, settings)
    return () if seat is None else (seat,)


def pass_over_old_news(machine: Machine, game_id: str, load: Callable[[], Game]) -> None:
    """Words and a result from before the game was first watched wait for nobody."""
    memory = machine.memory(game_id)
    if "notify" not in memory.state.alerts:
        old = Alerted(done=[alert.key for alert in alerts_for(load(), (), machine.now())])
        with memory.changing() as state:
            state.alerts.setdefault("notify", old)


def notify(
    machine: Machine, game: Game, alerts: list[Alert], channels: Mapping[str, Channel]
) -> tuple[list[Alert], list[str]]:
    pass_over_old_news(machine, game.id, lambda: game)
    memory = machine.memory(game.id)
    if all(alert.key in memory.state.alerts["notify"].done for alert in alerts):
        return [], []
    with memory.sending():
        return give_once(memory, "notify", game, alerts, channels)


class Trouble(Model):
    text: str
    is_event: bool = False  # such as a bounce, which no later round meets again
    had: list[str] = []  # digests of the channels that have had it


class Troubles(Model):
    by_key: dict[str, Trouble] = {}


def notify_of_troubles(
    file: Path, faults: Mapping[str, Words], events: Mapping[str, Words], channels: Mapping[str, Channel]
) -> list[str]:
    """A fault is told once while it lasts, and an event once. Returns the channels that failed."""
    if not channels or not (faults or events or file.exists()):
        return []
    make_private_folder_for(file)
    marks, failed = {url: mark_of(url) for url in channels}, []
    with locked(file):
        known: dict[str, Trouble] = {}
        with suppress(OrbisError):
            known = read_private(file, Troubles).by_key
        troubles = {key: each for key, each in known.items() if each.is_event}
        troubles |= {key: known.get(key) or Trouble(text=str(words)) for key, words in faults.items()}
        troubles |= {key: Trouble(text=str(words), is_event=True) for key, words in events.items()}
        if troubles != known:  # first, since what cannot be noted would be told in every round
            write_private(file, Troubles(by_key=troubles))
        noted = dict(troubles)
        for url, channel in channels.items():
            for key, each in troubles.items():
                if marks[url] in each.had:
                    continue
                title = Term("title of an alert", "Orbis needs your help")
                if not channel(title, Lines(*each.text.split("\n"))):
                    failed.append(url)
                    break
                troubles[key] = each.model_copy(update={"had": [*each.had, marks[url]]})
        troubles = {key: each for key, each in troubles.items() if failed or not each.is_event}
        if troubles != noted:
            write_private(file, Troubles(by_key=troubles))
    return failed
