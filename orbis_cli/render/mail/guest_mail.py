"""The mail for a guest, who plays by replying: what it says, and in which order."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import quote

from orbis_cli.compose.complete import legal_completion
from orbis_cli.messages import Message, Plural, Sentences, Term, Words
from orbis_cli.record.draws import is_dealt
from orbis_cli.record.game import Event, is_disputed
from orbis_cli.record.sight import Sight
from orbis_cli.record.signed import has_present_key
from orbis_cli.render.mail import guest_help
from orbis_cli.render.mail.guest_cards import (
    choice_of,
    god_card,
    move_cards,
    own_card,
    rival_card,
    score_cards,
    tile_card,
)
from orbis_cli.render.mail.layout import (
    CLOSING,
    Choice,
    Paragraph,
    Part,
    Picture,
    as_html,
    as_text,
    harmless,
    opening,
    starts_like_an_order,
)
from orbis_cli.render.picture.board import table_blocks
from orbis_cli.render.picture.png import legible
from orbis_cli.render.picture.shapes import stacked
from orbis_cli.render.sentences import story
from orbis_cli.render.sentences.entries import note_of, sides_told, told
from orbis_cli.render.sentences.notices import compare_codes, notices, request_with_code
from orbis_cli.render.sentences.sayings import due_told, saying_told, sayings_of_late
from orbis_cli.rules.market import CELLS
from orbis_cli.rules.move import Move

_DASH_IN_A_KEY = re.compile(r"(?i)(?<=[0-9a-f]{8})-(?=[a-z2-7]{16})")
_MOST_RECENT = 12
_BYTES_OF_NOTES = 4_000  # a byte of a note can grow to six in the mail, whose size is limited
_PICTURE_MARGIN = 5


class Reader(NamedTuple):
    seat: int
    key: str
    reply_to: str | None
    host: str


class GuestMail(NamedTuple):
    subject: str
    text: str
    html: str
    picture: str | None  # SVG, for `light_png_of`


def turn_mail(
    sight: Sight,
    reader: Reader,
    picture_id: str,
    lead: Sequence[str] = (),
    is_first: bool = False,
    remind: bool = False,
) -> GuestMail:
    """`sight` is the reader's own view, and `lead` a receipt or an answer."""
    has_table = is_dealt(sight.position)
    parts: list[Part] = [
        *_paragraphs(lead),
        *_whose_turn(sight, reader, remind),
        *_requests(sight, reader.seat),
        *_news(sight, reader.seat),
        *(Paragraph(notice, "small") for notice in notices(sight)),
    ]
    teaches = is_first and not sight.over
    if teaches:
        parts += [Paragraph(line, "small") for line in _welcome(reader)]
    if has_table:
        parts.append(Picture(picture_id, Message("The market and your pyramid, as in the text below")))
        parts += _score_sheet(sight) if sight.over else _table(sight, reader)
    if teaches:
        parts += [
            Paragraph(Term("heading", "How to play"), "heading"),
            *map(Paragraph, guest_help.teaching()),
        ]
    parts += _how_to_reply(in_full=teaches)
    facts = {"game": sight.game.name, "state": _subject_state(sight, reader.seat)}
    if remind:
        subject = Term("mail subject", "Reminder: Orbis, {game}: {state}", **facts)
    else:
        subject = Term("mail subject", "Orbis, {game}: {state}", **facts)
    return _mail(sight, reader, subject, parts, guest_picture(sight, reader.seat) if has_table else None)


def short_mail(
    sight: Sight,
    reader: Reader,
    lines: Sequence[str],
    moves: Sequence[Move],
    words: Sequence[str],
    is_answer: bool = True,
) -> GuestMail:
    """An answer, or what the others have said, with no board. It offers those `moves` that can be played."""
    can_move = sight.is_to_move(reader.seat)
    full = [legal_completion(sight.position, move) for move in moves if can_move]
    parts: list[Part] = [
        *_paragraphs(lines),
        *(choice_of(sight.position, move) for move in dict.fromkeys(full) if move),
        *(Choice(guest_help.reply_word(word)) for word in words),
        *_how_to_reply(in_full=False),
    ]
    if is_answer:
        subject = Term("mail subject", "Orbis, {game}: about your reply", game=sight.game.name)
    else:
        subject = Term("mail subject", "Orbis, {game}: a word from the table", game=sight.game.name)
    return _mail(sight, reader, subject, parts, None)


def _mail(
    sight: Sight, reader: Reader, subject: Words, parts: Sequence[Part], picture: str | None
) -> GuestMail:
    def link(reply: str) -> str | None:
        if reader.reply_to is None:
            return None
        keyed = quote(f"Re: Orbis [{reader.key}]", safe="")
        return f"mailto:{quote(reader.reply_to, safe='@')}?subject={keyed}&body={quote(reply, safe='')}"

    marked = [Paragraph(opening(sight.game.name), "mark"), *parts, Paragraph(CLOSING, "mark")]
    keyless = _DASH_IN_A_KEY.sub(" ", harmless(subject))
    return GuestMail(f"{keyless} [{reader.key}]", as_text(marked), as_html(marked, link), picture)


def _is_asked(sight: Sight, seat: int) -> bool:
    return any(seat in request.missing for request in sight.game.waiting)


def _subject_state(sight: Sight, seat: int) -> Words:
    if sight.is_to_move(seat):
        return Term("state", "your move, turn {turn}", turn=story.turn_at_hand(sight))
    if _is_asked(sight, seat):
        return Term("state", "do you agree?")
    return Term("state", "game over") if sight.over else story.state(sight)


def _paragraphs(lines: Sequence[str]) -> Iterator[Paragraph]:
    for text in lines:
        rows = text.split("\n")
        if len(rows) > 1 and all(row.startswith(" ") for row in rows):
            yield Paragraph("\n".join(f"|{row}" for row in rows), "drawing")
            continue
        for row in filter(None, map(str.strip, rows)):
            yield Paragraph(
                Term("said by the program", "Orbis: {text}", text=row) if starts_like_an_order(row) else row
            )


def _whose_turn(sight: Sight, reader: Reader, remind: bool) -> Iterator[Part]:
    game, name = sight.game, sight.game.seats[reader.seat].name
    if sight.is_to_move(reader.seat):
        yield Paragraph(Message("It is your turn, {names}.", names=name), "title")
        yield Paragraph(story.opening_sentence(sight))
    else:
        yield Paragraph(story.opening_sentence(sight), "title")
    if sight.over:
        return
    if remind:
        yield Paragraph(
            Message("A friendly nudge: the game has waited since {date}.", date=game.last_time[:10])
        )
    if reader.seat in game.handed_over:
        yield Paragraph(Message("A bot plays for you, {name}. You can take your seat back.", name=name))
        yield Choice(guest_help.reply_word("join"))
    elif game.seats[reader.seat].resigned:
        yield Paragraph(Message("You have resigned, so there is nothing for you to do."))
    elif not (sight.is_to_move(reader.seat) or _is_asked(sight, reader.seat)):
        yield Paragraph(Message("There is nothing to do yet. You will get a mail when it is your turn."))


def _requests(sight: Sight, seat: int) -> Iterator[Part]:
    game = sight.game
    for request in game.waiting:
        if seat not in request.missing:
            yield Paragraph(request_with_code(game, request))
        elif is_disputed(game, request):
            yield Paragraph(request_with_code(game, request))
            yield Paragraph(
                Message(
                    "There are rival requests about that seat. Ask its player by another channel which "
                    "code is right, and reply with 'agree' and that code."
                )
            )
        else:
            waits = Message("It waits for your consent.")
            yield Paragraph(Sentences(request_with_code(game, request), waits, compare_codes(game, request)))
            yield Choice(guest_help.reply_word(f"agree {request.code}"))


def _welcome(reader: Reader) -> Iterator[Words | str]:
    yield from guest_help.other_languages()
    yield Sentences(
        Message("You play by answering these mails, with nothing to install."),
        Message("Your replies go to {host}, whose computer plays them.", host=reader.host)
        if reader.host
        else None,
        Message("The rules are at the end of this mail."),
    )


def _table(sight: Sight, reader: Reader) -> Iterator[Part]:
    position, seat = sight.position, reader.seat
    if sight.is_to_move(seat):
        yield Paragraph(Term("heading", "Your choices"), "heading")
        if reader.reply_to:
            yield Paragraph(Message("Tap a move and send, or reply with its words."), "small")
        else:
            yield Paragraph(Message("Reply with the words of one move."), "small")
        yield from move_cards(position)
    else:
        yield Paragraph(Term("heading", "The market"), "heading")
        yield from (tile_card(position, cell, ()) for cell in CELLS)
        yield from (god_card(position, god, ()) for god in position.gods)
    yield Paragraph(Term("heading", "The players"), "heading")
    yield own_card(sight, seat)
    yield from (rival_card(sight, other) for other in range(len(position.players)) if other != seat)
    tokens = ", ".join(map(str, position.temple_tokens))
    key = Sentences(
        guest_help.COLOUR_KEY,
        Message("In a pyramid, * is wasteland and a dot is an empty slot."),
        Message("Points for the most temple symbols: {tokens}.", tokens=tokens),
    )
    yield Paragraph(key, "small")


def _score_sheet(sight: Sight) -> list[Part]:
    return [Paragraph(Term("heading", "Scores"), "heading"), *score_cards(sight)]


def _how_to_reply(in_full: bool) -> list[Part]:
    in_short: list[Words | str] = [guest_help.how_to_reply_in_short(), *guest_help.other_languages()]
    lines = guest_help.how_to_reply() if in_full else in_short
    return [
        Paragraph(Term("heading", "How to reply"), "heading"),
        *(Paragraph(line, "small") for line in lines),
    ]


def _news(sight: Sight, seat: int) -> Iterator[Paragraph]:
    """The notes, and what has happened since the guest's last turn."""
    events = _since_own_turn(sight, seat)
    recent = events[-_MOST_RECENT:]
    game = sight.game
    late = sayings_of_late(game)
    own = [each for each in late if has_present_key(game, each) and not each.by]
    notes = [(event.entry.player, note) for event in recent if (note := note_of(event))]
    yield from _notes([*notes, *((each.player, each.text) for each in own if each.text)])
    absences = [each.model_copy(update={"text": None}) for each in own if each.away]
    said = [saying_told(game, each) for each in (*absences, *(each for each in late if each not in own))]
    yield from map(Paragraph, filter(None, [*said, due_told(sight)]))
    if more := len(events) - len(recent):
        left_out = Plural("{count} earlier entry is left out.", "{count} earlier entries are left out.", more)
        yield Paragraph(left_out, "small")
    for event in recent:
        yield from (Paragraph(line, "item") for line in (*sides_told(event), told(event)))


def _since_own_turn(sight: Sight, seat: int) -> Sequence[Event]:
    """A turn that a bot played for the reader is news to them."""
    own = [turn for turn in sight.turns_of(seat) if not turn.entry.bot]
    events = sight.events
    start = next((n + 1 for n, event in enumerate(events) if own and event.turn is own[-1]), 0)
    return events[start:]


def _notes(written: Sequence[tuple[str, str]]) -> Iterator[Paragraph]:
    notes = [(name, text.encode()) for name, text in written]
    all_fit = sum(len(note) for _, note in notes) <= _BYTES_OF_NOTES
    for name, note in notes:
        shown = note if all_fit else note[: _BYTES_OF_NOTES // len(notes)]
        text = shown.decode(errors="ignore")
        if shown == note:
            yield Paragraph(Message("From {name}: {note}", name=name, note=text), "note")
        else:
            yield Paragraph(Message("From {name}, cut short: {note}...", name=name, note=text), "note")


def guest_picture(sight: Sight, seat: int) -> str:
    """The market and the guest's own pyramid, since the whole table weighs too much."""
    return legible(lambda: _drawn(sight, seat))


def _drawn(sight: Sight, seat: int) -> str:
    market, _, *players = table_blocks(sight)
    return stacked([players[seat]] if sight.over else [market, players[seat]], top=_PICTURE_MARGIN)
