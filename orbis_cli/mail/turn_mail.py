"""The turn mail: who it is from, how it is threaded, and what its files are called."""

import re
import secrets
from collections.abc import Sequence
from pathlib import Path

from orbis_cli.facts import Fact, Notice
from orbis_cli.install_source import install_source
from orbis_cli.mail.addresses import readers_of
from orbis_cli.mail.write import OUR_MESSAGE_ID, PICTURE_ID, Letter, Person
from orbis_cli.messages.language import speaking
from orbis_cli.record.game import Game
from orbis_cli.record.save_file import write_game
from orbis_cli.record.sight import public_sight
from orbis_cli.render.mail import player_mail
from orbis_cli.render.picture.board import picture
from orbis_cli.render.picture.png import font_warnings, legible, png_of
from orbis_cli.store.settings import Settings
from orbis_cli.store.state import LocalState
from orbis_cli.text import folded


def turn_mails(
    game: Game, state: LocalState, file: Path, people: Sequence[Person], settings: Settings, remind: bool
) -> dict[str, Letter]:
    """One for each language that the `people` read, first that of whoever is waited for."""
    readers, sender = readers_of(game, state), sender_of(game, state, settings)
    awaited = [readers[seat] for seat in game.awaited if seat in readers]
    leading = [person.name for person in awaited if person in people] or [each.name for each in people]
    first = state.language_of(game, next(iter([*leading, *game.names(game.awaited)]), ""))
    mails = {}
    for language in dict.fromkeys([first, *(state.language_of(game, person.name) for person in people)]):
        own = [person for person in people if state.language_of(game, person.name) == language]
        to = [person for person in own if person in awaited] or own
        with speaking(language):
            mail = _letter(state.addressed(game), file, sender, settings, state.thread, remind)
        mails[language] = mail._replace(to=to, copies=[person for person in own if person not in to])
    return mails


def _letter(
    game: Game, file: Path, sender: Person | None, settings: Settings, last_id: str, remind: bool
) -> Letter:
    # All of a game's mails name one root, which makes them a thread.
    thread = [f"<{game.id[:12]}.start@orbis.invalid>", *re.findall(OUR_MESSAGE_ID, last_id)]
    text, html = player_mail.bodies(
        game, Path(file.name), install_source(settings.install_url), remind, PICTURE_ID
    )
    return Letter(
        sender=sender,
        to=[],
        copies=[],
        subject=player_mail.subject(game, remind),
        message_id=f"<{game.id[:12]}.{secrets.token_hex(6)}@orbis.invalid>",
        references=thread,
        text=text,
        html=html,
        picture=png_of(legible(lambda: picture(public_sight(game)))),
        attachment_name=attachment_name(game),
        attachment=write_game(game),
    )


def sender_of(game: Game, state: LocalState, settings: Settings) -> Person | None:
    held, readers = state.held.seats_in(game), readers_of(game, state)
    if settings.address:
        mine = [seat for seat in game.people if seat in readers and readers[seat].address == settings.address]
        return Person(next(iter(game.names(mine or held)), ""), settings.address)
    movers = [
        event.author for event in reversed(game.events) if event.author in game.people or not event.turn
    ]
    # With no seat, whoever moved last is taken to sit here, unless this may be a referee's machine.
    is_hot_seat = not held and not game.hostings
    candidates = [seat for seat in (*movers, *game.people) if seat in held or is_hot_seat]
    return readers.get(candidates[0]) if candidates else None


def picture_warnings(game: Game, language: str) -> list[Fact]:
    """For the sender, whose machine draws the picture."""
    with speaking(language):
        return list(map(Notice, font_warnings(game.name, *(seat.name for seat in game.seats))))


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
