"""What this machine's memory has to say against a copy of a game, or about it."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.refusals import Source
from orbis_cli.messages import Command, Lines, Message, Names, Remedy, Sentences, Words
from orbis_cli.record.beside import hosting_of
from orbis_cli.record.compare import Comparison, compare
from orbis_cli.record.game import Event, Game
from orbis_cli.render.sentences.entries import lines_of, told
from orbis_cli.render.sentences.sayings import new_sayings
from orbis_cli.render.sentences.story import standing
from orbis_cli.saves.actions.actor import Actor
from orbis_cli.store.folder import other_copies
from orbis_cli.store.machine import Machine
from orbis_cli.store.table import Table


def staleness(table: Table) -> OrbisError | None:
    """Why this copy must not be played on, if this machine has seen more of the game, or may have."""
    seen, game, file = table.seen, table.game, table.path
    if seen is None:
        return table.seen_fault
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
    if table.alarms:
        return OrbisError("disputed", disputed(file, table.alarms), remedy=[restore, take])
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
    lacking = from_second_file(table, seen) or _undos_in(seen.events[comparison.shared :])
    return OrbisError("out-of-date", Lines(older, lacking), remedy=[restore, _drop_trial(table)])


def disputed(source: Source, alarms: Sequence[Words]) -> Words:
    lead = Message(
        "The game in {source} has newer turns, but needs a look before it counts here.", source=source
    )
    return Lines(lead, Lines(*alarms, indent=2))


def _undos_in(events: tuple[Event, ...]) -> Words | None:
    """After an undo the older copy is at the later turn, which wants explaining."""
    undos = [event for event in events if event.undone]
    return Lines(Message("It lacks:"), Lines(*lines_of(undos), indent=2)) if undos else None


def require_current(table: Table) -> None:
    if stale := staleness(table):
        raise stale


def from_second_file(table: Table, seen: Game) -> Words | None:
    """What the remembered game has beyond the table's, if it was seen in another file than the game's own."""
    second = table.memory.seen_in
    if second is None or table.first_file:
        return None
    later = lines_of(seen.events[compare(table.game, seen).shared :])
    return Lines(
        Message("The rest was seen in a second file, {file}:", file=near(second)), Lines(*later, indent=2)
    )


def _drop_trial(table: Table) -> Words | None:
    if table.memory.seen_in is None or table.first_file:
        return None
    if table.game.sealed:
        return Message(
            "You cannot try out moves in a sealed game: those in that file count, as they may show tiles."
        )
    names = table.game.names(table.held.seats_in(table.game))
    steps = [Command(verb, table.path, "--as", name) for verb in ("leave", "join") for name in names]
    return Remedy(
        "If that was only a trial, and nobody else has it, delete that file and type:\n{commands}",
        commands=Lines(*steps, indent=2),
    )


def second_file_caution(table: Table) -> Words | None:
    if table.first_file is None or not table.held.secrets:
        return None
    return Message(
        "{file} is a second file of the game in {first}. A change here counts for the real game: this "
        "machine will expect it in {first} too.",
        file=table.path,
        first=near(table.first_file),
    )


def seatless_caution(before: Game, after: Game, actor: Actor) -> Words | None:
    """Among friends who pass a game on, a change with no seat and no name may be made in a friend's name."""
    names = [
        event.entry.player
        for event in after.events[len(before.events) :]
        if not (event.turn or event.granted)
    ]
    names += [saying.player for saying in new_sayings(before, after)]
    if actor.name is not None or actor.held.secrets or not names:
        return None
    return Message("This machine holds no seat, so this is done in the name of {name}.", name=names[0])


def guest_is_awaited(game: Game, actor: Actor) -> Remedy | None:
    guests = [seat for seat in game.awaited if actor.held.hosts(game, seat)]
    if not guests:
        return None
    send = Command("send", actor.file)
    return Remedy("To mail your guest {names}: {command}", names=Names(game.names(guests)), command=send)


def warnings_about(table: Table) -> Iterator[Words]:
    yield from table.warnings
    if stale := staleness(table):
        yield stale.advice
    yield from _key_warnings(table)
    for seat in table.held.guests_in(table.game):
        hosting = hosting_of(table.game, seat)
        if (
            hosting
            and not table.held.hosts(table.game, seat)
            and not table.held.has_asked_for_key(table.game, seat)
        ):
            yield Message(
                "{name} is now hosted by {host}, and no longer here.", name=hosting.player, host=hosting.host
            )


def warnings_about_siblings(table: Table, among: Sequence[Path] | None = None) -> Iterator[Words]:
    return warnings_about_copies(table.machine, table.game, table.path, among)


def warnings_about_copies(
    machine: Machine, game: Game, save: Path, among: Sequence[Path] | None = None
) -> Iterator[Words]:
    for file, other in other_copies(machine, game, save, among):
        comparison = compare(game, other)
        if comparison.verdict == "further":
            yield Sentences(
                Message("{file} is a newer copy, at {standing}.", file=file, standing=standing(other)),
                Remedy("To take it: {command}", command=Command("receive", file, "--into", save)),
            )
        elif comparison.verdict == "fork":
            yield fork_warning(save, game, file, other, comparison)


def fork_warning(save: Path, game: Game, file: Path, rival: Game, comparison: Comparison) -> Words:
    where = comparison.clash or Message(
        "Where {save} has '{ours}', it has '{theirs}'.",
        save=save,
        ours=told(game.events[comparison.shared]),
        theirs=told(rival.events[comparison.shared]),
    )
    return Lines(
        Sentences(Message("{file} is a fork of {save}.", file=file, save=save), where),
        Remedy(
            "Agree on a side. To keep {save}, delete the other file. To take the other: {command}",
            save=save,
            command=Command("receive", file, "--into", save, "--theirs"),
        ),
    )


def _key_warnings(table: Table) -> Iterator[Words]:
    game, held = table.game, table.held
    if_news = Remedy("If that is news to you, tell the others.")
    for seat in held.all_seats_in(game) if game.sealed else ():
        if held.has_asked_for_key(game, seat):
            continue
        name = game.seats[seat].name
        if game.seats[seat].key and not held.keys_of(game, seat):
            if any(held.keys_of(game, seat, key) for key in game.keys_ever()[seat]):
                lost = Message("The seat of {name} now has a key that is not this machine's.", name=name)
                yield Sentences(lost, if_news)
            else:
                yield Message(
                    "This machine has no key for the seat of {name}, and no request of its own waits.",
                    name=name,
                )
        elif any(seat in request.subjects for request in game.waiting):
            yield Sentences(Message("Someone has asked to replace {name}'s key or seat.", name=name), if_news)


def near(path: Path) -> Path:
    """A remembered path, as short as it can be given from here."""
    here = Path(os.getcwd())
    return path.relative_to(here) if path.is_relative_to(here) else path
