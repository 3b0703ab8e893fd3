"""What happened between the page's steps. Every entry of the log belongs to one step."""

from collections.abc import Sequence
from typing import Any

from orbis_cli.messages import Message, Words
from orbis_cli.record.game import Event
from orbis_cli.record.sight import Sight
from orbis_cli.render.page.markup import safe, tag
from orbis_cli.render.sentences import story
from orbis_cli.render.sentences.entries import note_of, sides_told, told
from orbis_cli.render.sentences.reach import nothing_to_build
from orbis_cli.render.text.score_sheet import tie_told


def events_by_step(steps: Sequence[Sight]) -> list[Sequence[Event]]:
    starts = [0, *(len(step.events) for step in steps)]
    return [step.events[start:] for step, start in zip(steps, starts, strict=False)]


def captions(step: Sight, events: Sequence[Event]) -> dict[str, Any]:
    lines = [str(line) for event in events for line in (*sides_told(event), told(event))]
    remarks = (tie_told(step), _why_face_down(step), nothing_to_build(step))
    return {
        "headline": str(story.headline(step)),
        "move": "\n".join(lines) or str(Message("The game begins.")),
        "note": "\n".join(filter(None, map(note_of, events))),
        "remark": "\n".join(str(remark) for remark in remarks if remark),
    }


def whole_story(events: Sequence[Sequence[Event]]) -> str:
    undone = {id(turn) for group in events for event in group for turn in event.undone}
    items = [
        _item(step, event, id(event.turn) in undone) for step, group in enumerate(events) for event in group
    ]
    return f'<ul id="entries">{"".join(items)}</ul>' if items else tag("p", Message("The game begins."))


def _item(step: int, event: Event, undone: bool) -> str:
    look = ' class="undone"' if undone else ""
    sides = "".join(tag("p", side) for side in sides_told(event))
    note = note_of(event)
    quoted = tag("blockquote", note) if note else ""
    return f'<li>{sides}<button data-step="{step}"{look}>{safe(told(event))}</button>{quoted}</li>'


def _why_face_down(step: Sight) -> Words | None:
    if not step.game.sealed or step.over or None not in step.position.market:
        return None
    if step.game.unjoined:
        return Message("This game is sealed: the market stays face down until everyone has joined.")
    return Message(
        "This game is sealed: a new tile lies face down for everyone but {name}, until {name} has moved.",
        name=story.signer_name(step),
    )
