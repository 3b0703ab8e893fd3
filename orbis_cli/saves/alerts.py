"""Giving each alert once to each channel: the player's own, and the table's."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Command, Lines, Message, Remedy, Sentences, Term, Words, speaking
from orbis_cli.record.digest import digest
from orbis_cli.record.game import Game
from orbis_cli.render.sentences.alerts import Alert, announcement, title_of
from orbis_cli.store.alerted import Alerted, AlertedFile, opened_alerted
from orbis_cli.store.machine import Machine
from orbis_cli.store.settings import Settings, load_settings, masked

Channel = Callable[[Words, Words], bool]  # takes a title and a text, and says whether they arrived
_MOST_LINES = 8


def channels_of(urls: str) -> dict[str, Channel]:
    return {url: partial(_send, url) for url in urls.split()}


def _send(url: str, title: Words, text: Words) -> bool:
    from orbis_cli.exchange.apprise import deliver

    return deliver(url, str(title), str(text))


def give_once(
    file: AlertedFile, game: Game, alerts: Sequence[Alert], channels: Mapping[str, Channel]
) -> tuple[list[Alert], list[str]]:
    """The alerts that went out, and the channels that failed. Those get theirs at the next call."""
    owed = [alert for alert in alerts if alert.key not in file.alerted.done]
    had = {alert.key: file.alerted.partly.get(alert.key, []) for alert in owed}
    given: dict[str, Alert] = {}
    failed = []
    for url, channel in channels.items():
        mark = digest("channel", url)[:8]
        lacking = [alert for alert in owed if mark not in had[alert.key]]
        if not lacking:
            continue
        if channel(title_of(game), Lines(*(alert.words for alert in lacking[-_MOST_LINES:]))):
            given |= {alert.key: alert for alert in lacking}
            had = had | {alert.key: [*had[alert.key], mark] for alert in lacking}
            file.write(Alerted(done=file.alerted.done, partly=had))
        else:
            failed.append(url)
    if not failed:
        file.write(Alerted(done=[*file.alerted.done, *had]))
    return list(given.values()), failed


def announce(machine: Machine, game: Game) -> tuple[Words, ...]:
    """Tell the table's channel of a game that has just gone out from here. The result is any warning."""
    try:
        channels = channels_of(load_settings(machine.home).announce)
        if not channels:
            return ()
        with opened_alerted(machine.home, game.id, "announce") as file, speaking(game.language):
            _, failed = give_once(file, game, [announcement(game)], channels)
    except OrbisError as error:
        return (Lines(Message("The game has gone out, but no announcement was made."), error.advice),)
    lead = Message("The game has gone out, but its announcement has not.")
    return tuple(Sentences(lead, undelivered("announce", url).advice) for url in failed)


def undelivered(setting: str, url: str) -> OrbisError:
    cause = Message("{url} did not answer, or refused the alert.", url=masked(url))
    remedy = Remedy(
        "Check the network, or set another URL: {command}",
        command=Command("config", setting, Term("placeholder", "URL")),
    )
    return OrbisError("alert-failed", cause, remedy=remedy)


def require_usable(settings: Settings, setting: str) -> None:
    from orbis_cli.exchange.apprise import is_usable

    for url in getattr(settings, setting).split():
        if not is_usable(url):
            cause = Message("{setting}: Apprise cannot use {url} here.", setting=setting, url=masked(url))
            remedy = Remedy(
                "Give a URL in the form that Apprise has for the service, as in: {command}",
                command=Command("config", setting, "ntfys://ntfy.sh/TOPIC"),
            )
            raise OrbisError("usage", cause, remedy=remedy)


def try_channels(settings: Settings, setting: str) -> list[Message]:
    """Send a trial alert to each, and say what worked."""
    require_usable(settings, setting)
    worked = []
    for url, channel in channels_of(getattr(settings, setting)).items():
        if not channel(Term("title of an alert", "Orbis"), Message("Alerts reach this channel.")):
            raise undelivered(setting, url)
        worked.append(Message("{url} took a trial alert.", url=masked(url)))
    return worked
