"""Why the gate turns a copy away, in a player's words."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.refusals import Source
from orbis_cli.messages import Command, Lines, Message, Remedy, Words
from orbis_cli.record.game import SEEDED, Draws, Event, Game
from orbis_cli.render.sentences.entries import told
from orbis_cli.render.sentences.notices import signed_twice
from orbis_cli.render.sentences.story import standing
from orbis_cli.saves.gate.judge import Rival
from orbis_cli.saves.gate.switching import double_signing


def older_error(ours: Game, incoming: Game, source: Source, file: Path) -> OrbisError:
    cause = Message(
        "Your copy is the newer one: {file} is at {ours}, and {source} at {theirs}. Nothing changed.",
        file=file,
        ours=standing(ours),
        source=source,
        theirs=standing(incoming),
    )
    return OrbisError("out-of-date", cause, remedy=Remedy("Look for a later one, or send yours again."))


def other_game_error(ours: Game, incoming: Game, source: Source, file: Path) -> OrbisError:
    if ours.id == incoming.id:
        cause = Message(
            "The game in {source} has the id of yours, but its set-up was changed. Nothing changed here.",
            source=source,
        )
        return OrbisError("altered", cause, remedy=Remedy("Ask its sender why."))
    cause = Message(
        "The game in {source} is '{theirs}' ({their_id}), and {file} is '{ours}' ({our_id}). "
        "Nothing changed.",
        source=source,
        theirs=incoming.name,
        their_id=incoming.id[:8],
        file=file,
        ours=ours.name,
        our_id=ours.id[:8],
    )
    return OrbisError("other-game", cause, remedy=Remedy("Give each game a file name of its own."))


def fork_error(
    rival: Rival, incoming: Game, source: Source, to_take_theirs: Command, alarms: Sequence[Words] = ()
) -> OrbisError:
    warning = Lines(Message("Beware of the other side:"), Lines(*alarms, indent=2)) if alarms else None
    remedy = Remedy(
        "Neither side was chosen. Agree on one. "
        "To take the other side, and keep yours as a file:\n  {command}",
        command=to_take_theirs,
    )
    return OrbisError("fork", Lines(fork_told(rival, incoming, source), warning), remedy=remedy)


def fork_told(rival: Rival, incoming: Game, source: Source, rival_source: Source | None = None) -> Words:
    """The rival is the player's own side, unless it has a source of its own."""
    if rival.comparison.clash:
        return Lines(Message("The game has forked."), rival.comparison.clash)
    mine, other = rival.game.events[rival.comparison.shared], incoming.events[rival.comparison.shared]
    return Lines(
        Message("The game has forked at turn {turn}.", turn=min(map(_turn_concerned, (mine, other)))),
        Lines(_side(mine, rival_source), _side(other, source), indent=2),
        *_crossed_undo(mine, other, incoming.draws),
        signed_twice(twice.name, twice.turn) if (twice := double_signing(rival, incoming)) else None,
    )


def _side(event: Event, source: Source | None) -> Message:
    if source is None:
        return Message("Yours: {entry} [{time}]", entry=told(event), time=event.entry.time)
    return Message("In {source}: {entry} [{time}]", source=source, entry=told(event), time=event.entry.time)


def _crossed_undo(one: Event, other: Event, draws: Draws) -> Iterator[Message]:
    for undo, move in ((one, other), (other, one)):
        name, is_crossed = undo.entry.player, bool(undo.undone and move.turn)
        if is_crossed and draws.face_down:
            yield Message(
                "{name}'s undo came too late: the next player had already moved. Whoever has the copy with "
                "the undo should take the other copy.",
                name=name,
            )
        if is_crossed and draws != SEEDED:
            yield Message(
                "If that move reached {name} before the undo, they have seen coming tiles.", name=name
            )


def _turn_concerned(event: Event) -> int:
    return event.turns_before + (not event.undone)
