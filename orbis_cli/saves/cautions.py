"""What this machine's memory has to say against a copy of a game, or about it."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from orbis_cli import facts as f
from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.refusals import Source
from orbis_cli.messages import Command, Lines, Message, Remedy, Sentences, Words
from orbis_cli.record.beside import hosting_of
from orbis_cli.record.compare import compare
from orbis_cli.record.game import Event, Game
from orbis_cli.record.held import HeldSeats
from orbis_cli.render.facts import second_file_told
from orbis_cli.render.sentences.entries import lines_of, told
from orbis_cli.render.sentences.sayings import new_sayings
from orbis_cli.render.sentences.story import standing
from orbis_cli.saves.actions.action import Change
from orbis_cli.saves.actions.actor import Actor
from orbis_cli.store.folder import near, other_copies
from orbis_cli.store.locked_save import LockedSave
from orbis_cli.store.machine import Machine
from orbis_cli.store.state import LocalState, path_from


def staleness(save: LockedSave) -> OrbisError | None:
    """Why this copy must not be played on, if this machine has seen more of the game, or may have."""
    seen, game, file = save.seen, save.game, save.path
    if seen is None:
        return save.seen_fault
    comparison = compare(seen, game)
    if comparison.verdict == "same":
        return None
    restore = Remedy(
        "To bring back the game that this machine remembers: {command}", command=Command("restore", file)
    )
    take = Remedy(
        "To go on with the file instead: {command}",
        command=Command("receive", file, "--into", file, "--theirs"),
    )
    if save.alarms:
        return OrbisError("disputed", disputed(file, save.alarms), remedy=[restore, take])
    if comparison.verdict == "other-game":
        cause = Message("{file} has this game's id, but another set-up than before.", file=file)
        return OrbisError("altered", cause, remedy=restore)
    if comparison.verdict == "fork":
        where = comparison.clash or Message(
            "Where this machine saw '{seen}', it has '{found}'.",
            seen=told(seen.events[comparison.shared]),
            found=told(game.events[comparison.shared]),
        )
        forked = Sentences(Message("{file} has another history than before.", file=file), where)
        return OrbisError("fork", forked, remedy=[restore, take])
    older = Message(
        "{file} is an older copy: it is at {here}, and this machine has seen {seen}.",
        file=file,
        here=standing(game),
        seen=standing(seen),
    )
    second = seen_in_second_file(save, seen)
    lacking = second_file_told(second) if second else _undos_in(seen.events[comparison.shared :])
    return OrbisError("out-of-date", Lines(older, lacking), remedy=[restore, _drop_trial(save)])


def disputed(source: Source, alarms: Sequence[Words]) -> Words:
    lead = Message(
        "The game in {source} has newer turns, but needs a look before it counts here.", source=source
    )
    return Lines(lead, Lines(*alarms, indent=2))


def _undos_in(events: tuple[Event, ...]) -> Words | None:
    """After an undo the older copy is at the later turn, which wants explaining."""
    undos = [event for event in events if event.undone]
    return Lines(Message("It lacks:"), Lines(*lines_of(undos), indent=2)) if undos else None


def require_current(save: LockedSave) -> None:
    if stale := staleness(save):
        raise stale


def _drop_trial(save: LockedSave) -> Words | None:
    if not save.state.seen_in or save.first_file:
        return None
    if save.game.draws.face_down:
        return Message(
            "You cannot try out moves in a sealed game: those in that file count, as they may show tiles."
        )
    names = save.game.names(save.held.seats_in(save.game))
    steps = [Command(verb, save.path, "--as", name) for verb in ("leave", "join") for name in names]
    return Remedy(
        "If that was only a trial, and nobody else has it, delete that file and type:\n{commands}",
        commands=Lines(*steps, indent=2),
    )


def seen_in_second_file(save: LockedSave, seen: Game) -> f.SeenInSecondFile | None:
    """What the remembered game has beyond the save, if it was seen in another file than the game's own."""
    second = path_from(save.state.seen_in)
    if second is None or save.first_file:
        return None
    return f.SeenInSecondFile(near(second), seen.events[compare(save.game, seen).shared :])


def second_file(save: LockedSave) -> list[f.SecondFile]:
    return [f.SecondFile(near(save.first_file))] if save.first_file and save.held.secrets else []


def doubts(
    found: Sequence[f.Fact], before: Game, change: Change, actor: Actor, passes_on: bool
) -> list[f.Fact]:
    """What a terminal asks about before the change is made."""
    reasons: list[f.Fact] = []
    if change.game is not before:
        reasons += [fact for fact in found if isinstance(fact, f.SecondFile)]
        reasons += _acting_with_no_seat(before, change.game, actor) if passes_on else []
    if questions := [fact for fact in change.facts if isinstance(fact, f.Question)]:
        reasons += [*(fact for fact in change.facts if isinstance(fact, f.EndsKeyRequest)), *questions]
    return reasons


def _acting_with_no_seat(before: Game, after: Game, actor: Actor) -> list[f.Fact]:
    """Among friends who pass a game on, a change with no seat and no name may be made in a friend's name."""
    if actor.name is not None or actor.held.secrets:
        return []
    events = after.events[len(before.events) :]
    names = [event.entry.player for event in events if not (event.turn or event.granted)]
    names += [saying.player for saying in new_sayings(before, after)]
    return [f.ActingWithNoSeat(name) for name in names[:1]]


def cautions_about(save: LockedSave) -> Iterator[f.Caution]:
    game, held = save.game, save.held
    yield from save.problems
    if stale := staleness(save):
        yield f.Problem(stale)
    yield from _changed_keys(game, held)
    yield from done_elsewhere(save)
    for seat in held.guests_in(game):
        hosting = hosting_of(game, seat)
        if hosting and hosting.host and not held.hosts(game, seat) and not held.has_asked_for_key(game, seat):
            yield f.HostChanged(hosting.player, hosting.host)
    own = game.names(held.seats_in(game))
    for seat in game.people if game.hostings and not game.over else ():
        hosting = hosting_of(game, seat)
        if hosting and hosting.host in own and hosting.player not in held.secrets:
            yield f.HostedElsewhere(hosting.player)
    yield from map(f.GuestNotHosted, unhosted_guests(game, save.state))


def done_elsewhere(save: LockedSave) -> list[f.Caution]:
    links, made, at = save.links, set(save.state.entries_made), save.state.last_made_at
    if not links or not made:
        return []
    # With a seat, the copy that this machine keeps tells more.
    in_its_place = () if save.held.secrets else save.game.events[at - 1 : at]
    replaced = [f.OwnEntryReplaced(event) for event in in_its_place if event.entry.hash[:16] not in made]
    return [*replaced, *map(f.DoneElsewhere, links.done_elsewhere(made))]


def unhosted_guests(game: Game, state: LocalState) -> list[str]:
    """Guests of earlier games whom this one waits for, or will, and who have not come with orbis."""
    seats = [seat for seat in game.people if not hosting_of(game, seat) and not game.over]
    can_be_hosted = [seat for seat in seats if not game.unjoined or seat in game.awaited]
    return [name for name in game.names(can_be_hosted) if name in state.guests_without_orbis(game)]


def other_copies_of(
    machine: Machine, game: Game, save: Path, among: Sequence[Path] | None = None
) -> Iterator[f.OtherCopy]:
    for file, other in other_copies(machine, game, save, among):
        comparison = compare(game, other)
        if comparison.verdict in ("further", "fork"):
            yield f.OtherCopy(save, game, file, other, comparison)


def _changed_keys(game: Game, held: HeldSeats) -> Iterator[f.KeyChanged]:
    for seat in held.all_seats_in(game) if game.draws.needs_keys else ():
        if held.has_asked_for_key(game, seat):
            continue
        name = game.seats[seat].name
        if game.seats[seat].key and not held.keys_of(game, seat):
            had_one = any(held.keys_of(game, seat, key) for key in game.keys_ever()[seat])
            yield f.KeyChanged(name, "replaced" if had_one else "never here")
        elif any(seat in request.subjects for request in game.waiting):
            yield f.KeyChanged(name, "asked for")
