"""The notes, and what has happened since a guest's last turn."""

from collections.abc import Iterator, Sequence

from orbis_cli.messages import Message, Plural, Term
from orbis_cli.record.game import Event
from orbis_cli.record.sight import Sight
from orbis_cli.render.mail.parts import Paragraph
from orbis_cli.render.sentences.entries import note_of, sides_told, told
from orbis_cli.render.sentences.sayings import due_told, saying_told, sayings_of_late

_MOST_RECENT = 12
_BYTES_OF_NOTES = 4_000  # a byte of a note can grow to six in the mail, whose size is limited


def news(sight: Sight, seat: int) -> Iterator[Paragraph]:
    events = _since_own_turn(sight, seat)
    recent = events[-_MOST_RECENT:]
    said = sayings_of_late(sight.game)
    notes = [(event.entry.player, note) for event in recent if (note := note_of(event))]
    yield from _notes([*notes, *((each.player, each.text) for each in said if each.text)])
    absences = [saying_told(each.model_copy(update={"text": None})) for each in said if each.away]
    yield from map(Paragraph, filter(None, [*absences, due_told(sight)]))
    if events:
        yield Paragraph(Term("heading", "What happened"), "heading")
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
