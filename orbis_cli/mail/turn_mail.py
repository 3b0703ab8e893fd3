"""The turn mail: who it is from and to, how it is threaded, and what its files are called."""

import re
from collections.abc import Mapping
from pathlib import Path

from orbis_cli.mail.origin import install_source
from orbis_cli.mail.thread import new_message_id, references
from orbis_cli.mail.write import PICTURE_ID, Letter, Person
from orbis_cli.messages import Words, speaking
from orbis_cli.record.beside import hosting_of
from orbis_cli.record.game import Game
from orbis_cli.record.save_file import write_game
from orbis_cli.record.sight import public_sight
from orbis_cli.render.mail import player_mail
from orbis_cli.render.picture.board import picture
from orbis_cli.render.picture.png import font_warnings, legible, png_of
from orbis_cli.saves.report import Report
from orbis_cli.store.settings import Settings
from orbis_cli.text import folded


def turn_mails(
    report: Report,
    addresses: Mapping[int, str],
    languages: Mapping[str, str],
    settings: Settings,
    home: Path,
    remind: bool,
) -> dict[str, Letter]:
    """One for each language that is read, first that of whoever is waited for. `languages` is by name."""
    game = report.game
    people = {seat: Person(_reader_name(game, seat), address) for seat, address in addresses.items()}
    sender = _sender(report, people, settings)
    others = list(
        dict.fromkeys(each for each in people.values() if not sender or each.address != sender.address)
    )
    to = list(dict.fromkeys(people[seat] for seat in game.awaited if seat in people))
    is_only_a_word = bool(game.sayings and others) and set(game.awaited) <= set(report.seats)
    if is_only_a_word or (not to and all(hosting_of(game, seat) for seat in game.awaited)):
        to = others
    copies = [] if remind else [person for person in others if person not in to]

    def language_of(name: str) -> str:
        return languages.get(name, game.language)

    leading = [person.name for person in to] or [_reader_name(game, seat) for seat in game.awaited]
    first = language_of(leading[0]) if leading else game.language
    mails = {}
    for language in dict.fromkeys([first, *(language_of(person.name) for person in (*to, *copies))]):
        own_to = [person for person in to if language_of(person.name) == language]
        own_copies = [person for person in copies if language_of(person.name) == language]
        if not own_to and language != first:
            own_to, own_copies = own_copies, []
        with speaking(language):
            mail = _letter(report, sender, settings, home, remind)
        mails[language] = mail._replace(to=own_to, copies=own_copies)
    return mails


def _letter(report: Report, sender: Person | None, settings: Settings, home: Path, remind: bool) -> Letter:
    game = report.game
    text, html = player_mail.bodies(
        game, Path(report.path.name), install_source(settings), remind, PICTURE_ID
    )
    return Letter(
        sender=sender,
        to=[],
        copies=[],
        subject=player_mail.subject(game, remind),
        message_id=new_message_id(game),
        references=references(home, game),
        text=text,
        html=html,
        picture=png_of(legible(lambda: picture(public_sight(game)))),
        attachment_name=attachment_name(game),
        attachment=write_game(game),
    )


def picture_warnings(game: Game, language: str) -> tuple[Words, ...]:
    """For the sender, whose machine draws the picture."""
    with speaking(language):
        return font_warnings(game.name, *(seat.name for seat in game.seats))


def _reader_name(game: Game, seat: int) -> str:
    hosting = hosting_of(game, seat)
    return hosting.host if hosting and hosting.host else game.seats[seat].name


def _sender(report: Report, people: Mapping[int, Person], settings: Settings) -> Person | None:
    game, held = report.game, report.seats
    if settings.address:
        mine = [seat for seat in game.people if seat in people and people[seat].address == settings.address]
        return Person(next(iter(game.names(mine or held)), ""), settings.address)
    movers = [
        event.author for event in reversed(game.events) if event.author in game.people or not event.turn
    ]
    # With no seat, whoever moved last is taken to sit here, unless this may be a referee's machine.
    is_hot_seat = not held and not game.hostings
    candidates = [seat for seat in (*movers, *game.people) if seat in held or is_hot_seat]
    return people.get(candidates[0]) if candidates else None


def attachment_name(game: Game) -> str:
    """The game and the padded turn. Names sort in the order of the log, even after an undo."""
    slug = "-".join(re.findall(r"[^\W_]+", folded(game.name)))[:40].strip("-") or f"orbis-{game.id[:8]}"
    furthest = max(game.furthest_turn, game.start)
    reached = next(
        (n + 1 for n, event in enumerate(game.events) if event.turn and event.turn.entry.turn == furthest), 0
    )
    since = len(game.events) - reached
    return (
        f"{slug}-turn-{furthest:03}" + (f"_{since:04}-now-{game.position.turn:03}" if since else "") + ".json"
    )
