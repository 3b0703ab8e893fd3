"""What every board repeats, so that nobody can miss it."""

from collections import Counter
from collections.abc import Iterator

from orbis_cli.messages import Message, Names, Plural, Words
from orbis_cli.record.beside import hosting_of
from orbis_cli.record.game import Game, id_of
from orbis_cli.record.save import HandoverEntry, RekeyEntry, ReturnEntry, SwitchEntry
from orbis_cli.record.sight import Sight
from orbis_cli.render.sentences.entries import side_told, told
from orbis_cli.render.sentences.requests import request_told


def notices(sight: Sight) -> list[Words]:
    game = sight.game
    found = [
        *study_told(game),
        *_changes(game),
        *double_signings(game),
        *_not_granted(game),
        *(bots_help(sight) if sight.over else ()),
    ]
    found += hosts_told(game)
    if game.sealed and game.furthest_turn > sight.position.turn and not sight.over:
        found.append(
            Message(
                "An undo went back past draws that everyone had seen, so each tile turned up until turn "
                "{turn} was known already.",
                turn=game.furthest_turn,
            )
        )
    if game.sealed and not game.unjoined:
        found.append(Message("Seat fingerprint: {fingerprint}", fingerprint=game.fingerprint))
    return found


def study_told(game: Game) -> list[Words]:
    if not game.is_study:
        return []
    return [Message("This is a study, with draws of its own after turn {turn}.", turn=game.start)]


def hosts_told(game: Game) -> list[Words]:
    guests: dict[str, list[str]] = {}
    for seat in range(len(game.seats)):
        if hosting := hosting_of(game, seat):
            guests.setdefault(hosting.host or "", []).append(hosting.player)
    return [
        Plural(
            "{names} plays by mail, hosted by {host}.",
            "{names} play by mail, hosted by {host}.",
            len(names),
            names=Names(names),
            host=host,
        )
        for host, names in guests.items()
    ]


def bots_help(sight: Sight) -> list[Words]:
    return [
        Plural(
            "A bot played {count} turn for {name}.",
            "A bot played {count} turns for {name}.",
            turns,
            name=seat.name,
        )
        for index, seat in enumerate(sight.game.seats)
        if (turns := sight.bot_turns(index))
    ]


def signed_twice(name: str, turn: int) -> Words:
    return Message("{name} signed two different moves for turn {turn}.", name=name, turn=turn)


def _changes(game: Game) -> Iterator[Words]:
    for event in game.events:
        entry = event.entry
        lasts = (
            event.granted
            or isinstance(entry, ReturnEntry)
            or (isinstance(entry, SwitchEntry) and entry.gave_link)
        )
        lines = [told(event)] if lasts else []
        if event.turn and any(side.gave_link for side in event.turn.entry.left):
            lines.append(side_told(game.seats[event.author].name, gave_link=True))
        for line in lines:
            yield Message("After turn {turn}: {entry}.", turn=event.turns_before, entry=line)


def double_signings(game: Game) -> Iterator[Words]:
    sides = [side for event in game.events if event.turn for side in event.turn.entry.left]
    for at in sorted({side.at for side in sides if side.at is not None}):
        yield signed_twice(game.seats[game.events[at].author].name, game.events[at].turns_before + 1)


def _not_granted(game: Game) -> Iterator[Words]:
    """Asking for a new key and then keeping the old one can show a player two draws."""
    waiting = {request.id for request in game.waiting}
    asked: Counter[tuple[str, tuple[str, ...]]] = Counter()
    for event in game.events:
        entry = event.entry
        if isinstance(entry, HandoverEntry | RekeyEntry) and not event.granted and entry.hash not in waiting:
            asked[entry.player, (entry.seat,) if isinstance(entry, HandoverEntry) else ()] += 1
    asked.update(
        (each.player, tuple(each.seats)) for each in game.requests if id_of(game, each) not in waiting
    )
    for (asker, absent), times in asked.items():
        yield Plural(
            "{request}, and that lapsed.",
            "{request} {count} times, and that lapsed.",
            times,
            request=request_told(asker, absent),
        )
