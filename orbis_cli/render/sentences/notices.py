"""What every board repeats so that nobody can miss it, and the requests that wait for consent."""

from collections import Counter
from collections.abc import Iterator, Sequence

from orbis_cli.messages import Message, Names, Plural, Term, Words
from orbis_cli.record.beside import hosting_of
from orbis_cli.record.chains import changed_computers, fixed_elsewhere, refills_in
from orbis_cli.record.game import CHAINED, Game, PendingRequest, as_waiting, code_of, id_of
from orbis_cli.record.save import HandoverEntry, RekeyEntry, Request, ReturnEntry, SwitchEntry
from orbis_cli.record.sight import Sight
from orbis_cli.render.sentences.entries import side_told, told


def notices(sight: Sight) -> list[Words]:
    game = sight.game
    found = [
        *study_told(game),
        *_changes(game),
        *double_signings(game),
        *_not_granted(game),
        *(bots_help(sight) if sight.over else ()),
    ]
    found += [*hosts_told(game), *_chains_told(sight)]
    if game.draws.face_down and game.furthest_turn > sight.position.turn and not sight.over:
        found.append(
            Message(
                "An undo went back past draws that everyone had seen, so each tile turned up until turn "
                "{turn} was known already.",
                turn=game.furthest_turn,
            )
        )
    for name in game.names(game.handed_over) if game.draws.face_down and not sight.over else ():
        found.append(
            Message(
                "While a bot plays, {name} can look at a tile, and stay away to have another drawn.",
                name=name,
            )
        )
    if game.draws.needs_keys and not game.unjoined:
        found.append(Message("Seat fingerprint: {fingerprint}", fingerprint=game.fingerprint))
    return found


def _chains_told(sight: Sight) -> Iterator[Words]:
    game = sight.game
    for seat, changes in changed_computers(game).items():
        yield Plural(
            "{name} has changed computers once.",
            "{name} has changed computers {count} times.",
            changes,
            name=game.seats[seat].name,
        )
    if turns := fixed_elsewhere(game) if game.draws == CHAINED else []:
        yield Message(
            "Draws that were fixed away from their player's computer, by a turn since undone: turn {turns}.",
            turns=", ".join(map(str, turns)),
        )
    # One tile is told of by the undo itself.
    known = len(game.drawn.refills) - refills_in(game)
    if known > 1 and game.draws == CHAINED and len(game.people) > 1 and not sight.over:
        yield Message("The next {count} tiles were turned up before an undo, and come again.", count=known)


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
        sides = [side for side in event.turn.entry.left if side.gave_link] if event.turn else []
        for undone_by in dict.fromkeys(side.undone_by for side in sides):
            lines.append(side_told(game.seats[event.author].name, True, undone_by))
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


def request_told(asker: str, absent: Sequence[str]) -> Words:
    """With nobody absent it is for a new key, and anyone at all may have made it."""
    if not absent:
        return Message("Someone asked for a new key for the seat of {name}", name=asker)
    return Plural(
        "{player} asked to have a bot take over the seat of {names}",
        "{player} asked to have bots take over the seats of {names}",
        len(absent),
        player=asker,
        names=Names(absent),
    )


def record_told(game: Game, request: Request) -> Words:
    return _with_code(request_told(request.player, request.seats), code_of(id_of(game, request)))


def request_with_code(game: Game, request: PendingRequest) -> Words:
    absent = game.names(request.subjects) if request.kind == "handover" else []
    told = _with_code(request_told(game.seats[request.asker].name, absent), request.code)
    hosting = hosting_of(game, request.asker, request.new_key) if request.new_key else None
    if hosting:
        return Message("{request}, so that {host} can host it.", request=told, host=hosting.host)
    return Message("{request}.", request=told)


def compare_codes(game: Game, request: PendingRequest) -> Words | None:
    """A handover is signed by whoever asks, so only a new key is in doubt."""
    if request.kind != "rekey":
        return None
    name = game.seats[request.asker].name
    return Message("Have {name} tell you the code by another channel, such as a call.", name=name)


def request_as_news(game: Game, request: Request) -> Words:
    told = record_told(game, request)
    if as_waiting(game, request) and not game.over:
        return Message("{request}.", request=told)
    return Message("{request}. That has lapsed, as the game has gone on since.", request=told)


def request_in_log(game: Game, request: Request) -> Words:
    if as_waiting(game, request) and not game.over:
        return Term("log", "{request} [waiting]", request=record_told(game, request))
    return Term("log", "{request} [lapsed]", request=record_told(game, request))


def _with_code(told: Words, code: str) -> Words:
    return Term("request", "{request} (code {code})", request=told, code=code)
