"""Giving each alert once to each channel: the player's own, and the group's."""

import re
import secrets
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Literal

from orbis_cli import facts as f
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Command, Lines, Message, Remedy, Sentences, Term, Words, speaking
from orbis_cli.record.digest import digest
from orbis_cli.record.game import Game
from orbis_cli.render.sentences.alerts import Alert, announcement, title_of
from orbis_cli.saves.saved_game import SavedGame
from orbis_cli.store.memory import Memory
from orbis_cli.store.settings import Settings, load_settings, masked, urls_in
from orbis_cli.store.state import EVERYONE, Alerted, parts_held_by

Channel = Callable[[Words, Words], bool]  # takes a title and a text, and says whether they arrived
Kind = Literal["notify", "announce"]
_MOST_LINES = 8
_PLACEHOLDER = re.compile(r"/(TOPIC|WEBHOOK_(?:ID|TOKEN)|TOKEN_[ABC]|BOT_TOKEN|CHAT_ID)(?![^/?])")


def channels_of(urls: str) -> dict[str, Channel]:
    return {url: partial(_send, url) for url in urls_in(urls)}


def mark_of(url: str) -> str:
    """What stands for a channel on disk, since its URL is a secret."""
    return digest("channel", url)[:8]


def _send(url: str, title: Words, text: Words) -> bool:
    from orbis_cli.exchange.apprise import deliver

    return not _miswritten(url) and deliver(url, str(title), str(text))


def give_once(
    memory: Memory, kind: Kind, game: Game, alerts: Sequence[Alert], channels: Mapping[str, Channel]
) -> tuple[list[Alert], list[str]]:
    """The alerts that went out, and the channels that failed. Those get theirs at the next call.

    The caller holds the lock for sending.
    """
    alerted = memory.state.alerts.get(kind, Alerted())
    done, partly = alerted.done, alerted.partly
    owed = [alert for alert in alerts if alert.key not in done]
    had = {alert.key: partly.get(alert.key, []) for alert in owed}
    given: dict[str, Alert] = {}
    failed = []
    for url, channel in channels.items():
        mark = mark_of(url)
        lacking = [alert for alert in owed if mark not in had[alert.key]]
        if not lacking:
            continue
        if channel(title_of(game), Lines(*(alert.words for alert in lacking[-_MOST_LINES:]))):
            given |= {alert.key: alert for alert in lacking}
            had = had | {alert.key: [*had[alert.key], mark] for alert in lacking}
            _note_alerted(memory, kind, Alerted(done=done, partly=had))
        else:
            failed.append(url)
    if owed and not failed:
        _note_alerted(memory, kind, Alerted(done=[*done, *had]))
    return list(given.values()), failed


def _note_alerted(memory: Memory, kind: Kind, alerted: Alerted) -> None:
    with memory.changing() as state:
        state.alerts[kind] = alerted


def announce(saved: SavedGame, game_id: str, deliveries: Sequence[f.Fact]) -> list[f.Caution]:
    """Tell the group's channel of a game that has gone out from here, now or when the channel was down."""
    memory = saved.machine.memory(game_id)
    sending = memory.state.sending
    gone = max((count for destination, count in sending.has.items() if destination != EVERYONE), default=0)
    # A guest's mail of another player's turn is no news to the group: that player has announced it.
    is_own = (sending.announced or 0) < gone
    went_out = any(
        isinstance(fact, f.Pushed) or (isinstance(fact, f.Mailed) and is_own) for fact in deliveries
    )
    if not went_out and (sending.announced is None or sending.announced >= gone):
        return []
    failed: list[str] = []
    try:
        channels, game = channels_of(load_settings(saved.machine.home).announce), saved.load()
        is_only_written = not went_out and any(isinstance(fact, f.MailWritten) for fact in deliveries)
        if channels and not is_only_written and (went_out or not sending.is_held_back(parts_held_by(game))):
            with memory.sending(), speaking(game.language):
                _, failed = give_once(memory, "announce", game, [announcement(game)], channels)
        if channels or sending.announced is not None:
            with memory.changing() as state:
                state.sending.announced = (sending.announced or 0) if failed else gone
    except OrbisError as error:
        return [
            f.Notice(Lines(Message("The game has gone out, but no announcement was made."), error.advice))
        ]
    lead = Message("The game has gone out, but its announcement has not.")
    return [f.Notice(Sentences(lead, undelivered("announce", url).advice)) for url in failed]


def undelivered(setting: str, url: str) -> OrbisError:
    cause = _fault_of(url) or Message("{url} did not answer, or refused the alert.", url=masked(url))
    remedy = Remedy(
        "Check the network, or set another URL: {command}",
        command=Command("config", setting, Term("placeholder", "URL")),
    )
    return OrbisError("alert-failed", cause, remedy=remedy)


def _miswritten(url: str) -> Message | None:
    """What Apprise would accept, and then send to someone who should not get it."""
    if found := _PLACEHOLDER.search(url):
        return Message(
            "{word} in {url} stands for a secret of your own. As it is, anyone could read your alerts.",
            word=found[1],
            url=masked(url),
        )
    if url.partition("?")[0].count("://") > 1:
        return Message("{url} holds a second URL. Put a space between them.", url=masked(url))
    return None


def _fault_of(url: str) -> Message | None:
    from orbis_cli.exchange.apprise import is_usable, lacking_for

    if (fault := _miswritten(url)) or is_usable(url):
        return fault
    if needs := lacking_for(url):
        return Message(
            "{url} needs software that is not installed with orbis: {needs}", url=masked(url), needs=needs
        )
    return Message("{url} is not written as Apprise has it for any service.", url=masked(url))


def require_usable(settings: Settings, setting: str) -> None:
    for url in urls_in(getattr(settings, setting)):
        if fault := _fault_of(url):
            remedy = Remedy(
                "Mend that, or subscribe to this new topic in the ntfy app, and type: {command}",
                command=Command("config", setting, f"ntfys://ntfy.sh/orbis-{secrets.token_hex(12)}"),
            )
            raise OrbisError("usage", fault, remedy=remedy)


def try_channels(settings: Settings, setting: str) -> list[Message]:
    """Send a trial alert to each, and say what worked."""
    require_usable(settings, setting)
    worked = []
    for url, channel in channels_of(getattr(settings, setting)).items():
        if not channel(Term("title of an alert", "Orbis"), Message("Alerts reach this channel.")):
            raise undelivered(setting, url)
        worked.append(Message("{url} took a trial alert.", url=masked(url)))
    return worked
