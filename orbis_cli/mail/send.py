"""Sending the turn mail, or writing it as a file."""

from contextlib import suppress
from pathlib import Path

from orbis_cli.errors import OrbisError
from orbis_cli.mail.account import smtp_account
from orbis_cli.mail.addresses import readers_at, unreachable_hosts
from orbis_cli.mail.origin import install_source, is_local
from orbis_cli.mail.smtp import send_by_program, send_by_smtp
from orbis_cli.mail.thread import note_message_id
from orbis_cli.mail.turn_mail import picture_warnings, turn_mails
from orbis_cli.mail.write import Letter, mail_bytes
from orbis_cli.messages import Command, Lines, Message, Names, Remedy, Sentences, Term, Words
from orbis_cli.record.beside import hosting_of
from orbis_cli.record.game import Game
from orbis_cli.record.turn_code import BEGIN, END
from orbis_cli.render.mail import player_mail
from orbis_cli.saves.alerts import announce
from orbis_cli.saves.cautions import require_current, warnings_about_siblings
from orbis_cli.saves.report import Receipt, Report
from orbis_cli.saves.session import Session, report_of
from orbis_cli.store.folder import write_output
from orbis_cli.store.settings import Settings, load_settings

CHAT_CHARACTERS = 2000


def send(session: Session, out: Path | None = None, remind: bool = False) -> Receipt:
    settings = load_settings(session.machine.home)
    report, addresses = _current(session, remind)
    languages = session.machine.memory(report.game.id).notes.languages
    mails = turn_mails(report, addresses, languages, settings, session.machine.home, remind)
    first, *_ = mails.values()
    draft = out or session.path.with_name(first.attachment_name.removesuffix(".json") + ".eml")
    drafts = {
        draft if mail is first else draft.with_stem(f"{draft.stem}-{language}"): mail
        for language, mail in mails.items()
    }
    if out or not settings.can_send:
        receipt = _written(drafts)
    else:
        try:
            receipt = _delivered(drafts, settings, report)
        except OrbisError:
            if not remind:
                session.mark_sent(report.game, sent=False)
            raise
    if not remind:
        note_message_id(session.machine.home, first.message_id)
    warnings = (
        *report.warnings,
        *dict.fromkeys(each for language in mails for each in picture_warnings(report.game, language)),
        *_lacking_addresses(report, addresses),
        *_unreachable_source(report.game, settings),
        *session.mark_sent(report.game, sent=True),
        *(announce(session.machine, report.game) if receipt.sent and not remind else ()),
    )
    return receipt._replace(warnings=warnings)


def _written(drafts: dict[Path, Letter]) -> Receipt:
    for file, mail in drafts.items():
        write_output(file, mail_bytes(mail, draft=True))
    files = tuple(drafts)
    wrote = [Message("Wrote {file}. Open it in your mail program, and send it.", file=file) for file in files]
    recipients = tuple(address for mail in drafts.values() for address in mail.recipients)
    return Receipt(Lines(*wrote), sent=False, recipients=recipients, file=files[0], files=files)


def _delivered(drafts: dict[Path, Letter], settings: Settings, report: Report) -> Receipt:
    """If one fails, it and those after it are kept as files."""
    unsent = dict(drafts)
    recipients: list[str] = []
    for file, mail in drafts.items():
        try:
            _deliver(mail, settings, report)
        except OrbisError as error:
            gone = [Message("Sent to {addresses}.", addresses=Names(recipients))] if recipients else []
            raise error.followed_by(*gone, *_kept(unsent, report.path)) from None
        recipients += unsent.pop(file).recipients
    return Receipt(Message("Sent to {addresses}.", addresses=Names(recipients)), recipients=tuple(recipients))


def text_to_paste(session: Session, remind: bool = False) -> tuple[Report, str]:
    report, _ = _current(session, remind)
    report = report.warned(*session.mark_sent(report.game, sent=True))
    text = player_mail.for_pasting(report.game, Path(session.path.name), remind)
    if text.index(END, text.index(BEGIN)) + len(END) > CHAT_CHARACTERS:
        too_long = Message(
            "This turn code is longer than the {most:,} characters that some chats allow.",
            most=CHAT_CHARACTERS,
        )
        instead = Remedy("There, send {file} itself.", file=session.path)
        report = report.warned(Sentences(too_long, instead))
    return report, text


def has_readers(session: Session) -> bool:
    """Whether anyone but this machine's own players and guests gets the game by mail."""
    with session.opened() as table:
        return not set(readers_at(table)) <= set(table.held.all_seats_in(table.game))


def _current(session: Session, remind: bool) -> tuple[Report, dict[int, str]]:
    with session.opened() as table:
        require_current(table)
        if remind and not table.game.awaited:
            cause = Message("The game is over, so nobody is waited for.")
            raise OrbisError("game-over", cause, remedy=Remedy("Send the result without --remind."))
        return report_of(table).warned(
            *warnings_about_siblings(table), *unreachable_hosts(table)
        ), readers_at(table)


def _deliver(mail: Letter, settings: Settings, report: Report) -> None:
    if not mail.to:
        game = report.game
        name = game.seats[(game.awaited or game.people or [0])[0]].name
        raise OrbisError(
            "mail-setup",
            Message("There is no address to send to."),
            remedy=Remedy(
                "Add it: {command}",
                command=Command("address", report.path, name, Term("placeholder", "ADDRESS")),
            ),
        )
    deliver(mail, settings, report.path.parent)


def deliver(mail: Letter, settings: Settings, games_folder: Path) -> None:
    if mail.sender is None:
        own_address = Command("config", "address", Term("placeholder", "ADDRESS"))
        raise OrbisError(
            "mail-setup",
            Message("This machine has no address to send from."),
            remedy=Remedy("Set it: {command}", command=own_address),
        )
    sender, raw = mail.sender.address, mail_bytes(mail)
    if settings.sendmail:
        send_by_program(settings.sendmail, sender, mail.recipients, raw, outside=games_folder)
    else:
        send_by_smtp(smtp_account(settings, outside=games_folder), sender, mail.recipients, raw)


def _kept(drafts: dict[Path, Letter], save: Path) -> list[Words]:
    steps: list[Words] = [
        Message("The move is kept, and shows as unsent."),
        Remedy("To send the same turn again: {command}", command=Command("send", save)),
    ]
    for draft, mail in drafts.items():
        with suppress(OrbisError):
            write_output(draft, mail_bytes(mail, draft=True))
            steps.append(Remedy("Or send the mail by hand. It is kept as {file}.", file=draft))
    return steps


def _unreachable_source(game: Game, settings: Settings) -> list[Words]:
    source = install_source(settings) if player_mail.greets_newcomers(game) else None
    if not source or not is_local(source):
        return []
    cause = Message("The mail tells newcomers to install from {path}, which is on this machine.", path=source)
    remedy = Remedy(
        "Name a URL that they can reach, and send again: {command}",
        command=Command("config", "install-url", Term("placeholder", "URL")),
    )
    return [Sentences(cause, remedy)]


def _lacking_addresses(report: Report, addresses: dict[int, str]) -> list[Words]:
    game = report.game
    elsewhere = [seat for seat in game.people if seat not in report.seats and not hosting_of(game, seat)]
    unknown = [seat for seat in elsewhere if seat not in addresses]
    if not unknown:
        return []
    add = Remedy(
        "To add one: {command}",
        command=Command("address", report.path, Term("placeholder", "NAME"), Term("placeholder", "ADDRESS")),
    )
    return [Sentences(Message("There is no address for {names}.", names=Names(game.names(unknown))), add)]
