"""The turn mail: who gets it, what it is called, and sending it."""

import re
import secrets
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from orbis_cli.app.mail.account import smtp_login, smtp_server
from orbis_cli.app.mail.addresses import address_of
from orbis_cli.app.mail.origin import install_source
from orbis_cli.errors import OrbisError
from orbis_cli.formats.save_file import write_game
from orbis_cli.record.game import Game
from orbis_cli.record.replay import prefix
from orbis_cli.render import letter, story
from orbis_cli.render.picture import picture
from orbis_cli.render.png import png_of
from orbis_cli.store.folder import write_output
from orbis_cli.store.settings import Settings, load_settings
from orbis_cli.store.table import Table, at_table
from orbis_cli.text import folded, listed, shell_path, shell_word
from orbis_cli.transport.mail.send import send_by_program, send_by_smtp
from orbis_cli.transport.mail.write import PICTURE_ID, Letter, Person, mail_bytes


class Delivery(NamedTuple):
    recipients: list[str]
    warnings: list[str]
    file: Path | None = None  # where the mail was written, if it was not sent

    @property
    def summary(self) -> str:
        if self.file:
            return f"Wrote {shell_path(self.file)}. Open it in your mail program, and send it."
        return f"Sent to {listed(self.recipients)}."


def send(path: Path, out: Path | None = None, remind: bool = False) -> Delivery:
    settings, table = load_settings(), _current(path)
    if remind and not table.game.awaited:
        raise OrbisError(
            "game-over", "The game is over, so nobody is waited for. Send the result without --remind."
        )
    mail = _letter(table, settings, remind)
    draft = out or path.with_name(mail.attachment_name.removesuffix(".json") + ".eml")
    if out or not settings.can_send:
        write_output(draft, mail_bytes(mail, draft=True))
        table.mark_sent(sent=True)
        return Delivery(mail.recipients, table.warnings, draft)
    try:
        _deliver(mail, settings, table)
    except OrbisError as error:
        if not remind:
            table.mark_sent(sent=False)
        kept = f"The move is kept, and shows as unsent. To send the same turn again: orbis send {table.file}"
        with suppress(OrbisError):
            write_output(draft, mail_bytes(mail, draft=True))
            kept += f"\nOr send the mail by hand. It is kept as {shell_path(draft)}."
        raise OrbisError(error.code, f"{error.message}\n{kept}") from None
    table.mark_sent(sent=True)
    return Delivery(mail.recipients, table.warnings)


def text_to_paste(path: Path) -> tuple[Table, str]:
    table = _current(path)
    table.mark_sent(sent=True)
    return table, letter.for_pasting(table.game, shell_path(path.name))


def _current(path: Path) -> Table:
    with at_table(path) as table:
        table.require_current()
    return table


def _deliver(mail: Letter, settings: Settings, table: Table) -> None:
    if mail.sender is None:
        raise OrbisError(
            "mail-setup", "This machine has no address to send from. Set it: orbis config address ADDRESS"
        )
    if not mail.to:
        name = shell_word(table.game.seats[(table.game.awaited or table.game.people or [0])[0]].name)
        raise OrbisError(
            "mail-setup", f"There is no address to send to. Add it: orbis address {table.file} {name} ADDRESS"
        )
    if settings.sendmail:
        send_by_program(settings.sendmail, mail.sender.address, mail.recipients, mail_bytes(mail))
    else:
        send_by_smtp(
            smtp_server(settings),
            smtp_login(settings),
            mail.sender.address,
            mail.recipients,
            mail_bytes(mail),
        )


def _sender(table: Table, settings: Settings) -> Person | None:
    game = table.game
    movers = [
        event.author for event in reversed(game.events) if event.author in game.people or not event.turn
    ]
    candidates = [seat for seat in (*movers, *game.people) if seat in table.seats or not table.seats]
    if settings.address:
        candidates = [
            seat for seat in game.people if address_of(table, seat) == settings.address
        ] or table.seats
        return Person(game.seats[candidates[0]].name if candidates else "", settings.address)
    address = address_of(table, candidates[0]) if candidates else None
    return Person(game.seats[candidates[0]].name, address) if address else None


def _letter(table: Table, settings: Settings, remind: bool) -> Letter:
    game, sender = table.game, _sender(table, settings)
    people = {
        n: Person(seat.name, address)
        for n, seat in enumerate(game.seats)
        if (address := address_of(table, n))
    }
    others = {n: person for n, person in people.items() if not sender or person.address != sender.address}
    to = [people[seat] for seat in game.awaited if seat in people] if game.awaited else list(others.values())
    copies = [] if remind else [person for person in others.values() if person not in to]
    if unknown := [seat for seat in game.people if seat not in people and seat not in table.seats]:
        table.warn(
            f"There is no address for {listed(game.names(unknown))}. "
            f"To add one: orbis address {table.file} NAME ADDRESS"
        )
    file = table.path.name
    text, html = letter.bodies(game, shell_path(file), install_source(settings), remind, PICTURE_ID)
    thread = [
        _message_id(game, first=True),
        _message_id(prefix(game, max(0, len(game.events) - 1))),
        _message_id(game),
    ]
    *references, own = dict.fromkeys(
        [*thread, *([_message_id(game, secrets.token_hex(3))] if remind else [])]
    )
    subject = f"{'Reminder: ' if remind else ''}[Orbis] {game.name}: {_stage(game)}"
    name = attachment_name(game)
    return Letter(
        sender,
        to,
        copies,
        subject,
        own,
        references,
        text,
        html,
        png_of(picture(game)),
        name,
        write_game(game),
    )


def _stage(game: Game) -> str:
    turn = game.position.turn if game.over else min(game.acting_turn, game.position.last_turn)
    return f"turn {turn}, {story.state(game)}"


def _message_id(game: Game, extra: str = "", first: bool = False) -> str:
    # Short, because Python's email package would encode an id that does not fit on one line.
    at_start = first or (not game.events and len(game.joins) < 2)
    return f"<{game.id[:12]}.{'start' if at_start else game.short_hash}{extra}@orbis.invalid>"


def attachment_name(game: Game) -> str:
    """The game and the padded turn. Names sort in the order of the log, even after an undo."""
    slug = "-".join(re.findall(r"[^\W_]+", folded(game.name)))[:40].strip("-") or f"orbis-{game.id[:8]}"
    furthest = game.furthest_turn
    reached = next(
        (n + 1 for n, event in enumerate(game.events) if event.turn and event.turn.entry.turn == furthest), 0
    )
    since = len(game.events) - reached
    return (
        f"{slug}-turn-{furthest:03}" + (f"_{since:04}-now-{game.position.turn:03}" if since else "") + ".json"
    )
