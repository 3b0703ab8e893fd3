"""What has happened in a game and what it waits for, in sentences."""

from collections.abc import Collection, Iterable, Sequence
from typing import assert_never

from orbis_cli.messages import Message, Names, Plural, Term, Words
from orbis_cli.record.game import Event, Game, code_of, id_of
from orbis_cli.record.phase import Agreeing, BotsDue, Joining, Over, ToMove
from orbis_cli.record.save import GrantEntry, Request
from orbis_cli.record.sight import Sight
from orbis_cli.render.sentences.entries import lines_of as lines_of
from orbis_cli.render.sentences.entries import told as told
from orbis_cli.render.sentences.notices import hosts_told, record_told, request_as_news
from orbis_cli.render.sentences.pieces import Series, point_count
from orbis_cli.render.sentences.sayings import new_sayings
from orbis_cli.rules.pieces import ROUNDS
from orbis_cli.rules.scoring import scores


def named(game: Game, seats: Iterable[int]) -> Names:
    return Names(game.names(seats))


def signer_name(sight: Sight) -> str:
    return sight.game.seats[sight.game.signer_at(sight.position)].name


def recent_events(sight: Sight) -> Sequence[Event]:
    """All that came after the last turn of whoever moves next."""
    game, events = sight.game, sight.events
    own_turns = sight.turns_of(game.signer_at(sight.position))
    start = next((n + 1 for n, event in enumerate(events) if own_turns and event.turn is own_turns[-1]), 0)
    return events[start:] or events[-1:]


def turn_at_hand(sight: Sight) -> int:
    """The turn that the game waits for, or the last one played if it is over."""
    game, position = sight.game, sight.position
    if sight.over:
        return position.turn
    return min(game.turn_of(game.signer_at(position), position), position.last_turn)


def state(sight: Sight) -> Words:
    """Whose turn it is, or why it is nobody's."""
    phase = sight.phase
    match phase:
        case Joining():
            return Term("state", "waiting for {names} to join", names=named(sight.game, phase.awaited))
        case Agreeing():
            return Term("state", "waiting for {names} to agree", names=named(sight.game, phase.awaited))
        case ToMove() | BotsDue():
            return Term("state", "{name} to move", name=signer_name(sight))
        case Over():
            return Term("state", "game over: {result}", result=_result(sight))
        case _:
            assert_never(phase)


def state_after(sight: Sight) -> Words:
    return Message("After turn {turn}, {state}.", turn=sight.position.turn, state=state(sight))


def headline(sight: Sight) -> Words:
    phase = sight.phase
    match phase:
        case Joining():
            return Term("headline", "Waiting for {names} to join", names=named(sight.game, phase.awaited))
        case Agreeing() | ToMove() | BotsDue():
            return Term(
                "headline",
                "Round {round} of {rounds}, turn {turn}: {state}",
                round=(turn_at_hand(sight) - 1) // len(sight.game.seats) + 1,
                rounds=ROUNDS,
                turn=turn_at_hand(sight),
                state=state(sight),
            )
        case Over():
            return Term("headline", "Game over: {result}", result=_result(sight))
        case _:
            assert_never(phase)


def opening_sentence(sight: Sight) -> Words:
    return Term("headline with a full stop", "{headline}.", headline=headline(sight))


def link_line(sight: Sight) -> Words:
    """What stands before a link in a chat."""
    if not sight.phase.awaited:
        return Term("link", "Orbis: {state}", state=state(sight))
    names = named(sight.game, sight.phase.awaited)
    return Term("link", "{names}, your turn (round {round})", names=names, round=sight.position.round)


def game_over(sight: Sight) -> Words:
    return Message("The game is over: {result}.", result=_result(sight))


def _result(sight: Sight) -> Words:
    """A statement of its own, which follows a colon."""
    helped = [
        Plural(
            "a bot played {count} turn for {name}", "a bot played {count} turns for {name}", turns, name=name
        )
        for seat, name in zip(sight.winners, sight.game.names(sight.winners), strict=True)
        if (turns := sight.bot_turns(seat))
    ]
    winning = _winning(sight)
    return (
        Term("result", "{result} ({helped})", result=winning, helped=Series(*helped)) if helped else winning
    )


def _winning(sight: Sight) -> Words:
    if sight.game.called_off:
        return Term("result", "it was called off")
    if not sight.winners:
        return Term("result", "nobody wins")
    names, alone = named(sight.game, sight.winners), len(sight.winners) == 1
    if not sight.position.over:
        if alone:
            return Term("result", "{name} wins by resignation", name=names)
        return Term("result", "{names} share the win by resignation", names=names)
    points = point_count(scores(sight.position)[sight.winners[0]].total)
    if alone:
        return Term("result", "{name} wins with {points}", name=names, points=points)
    return Term("result", "{names} share the win with {points}", names=names, points=points)


def for_seats(sight: Sight, seats: Collection[int]) -> Words | None:
    awaited = sight.phase.awaited
    if not seats or not awaited or not sight.current:
        return None
    if all(seat in sight.game.handed_over for seat in seats):
        return Message("A bot plays for you, {names}.", names=named(sight.game, seats))
    if mine := [seat for seat in awaited if seat in seats]:
        return Message("It is your turn, {names}.", names=named(sight.game, mine))
    return Message("Waiting for {names}.", names=named(sight.game, awaited))


def standing(game: Game) -> Words:
    """How far a copy has come, with what tells it from another copy at the same turn."""
    turn = game.position.turn
    details: list[Words] = []
    if len(game.events) != len(game.turns):
        details.append(Term("standing", "log entry {number}", number=len(game.events)))
    if game.draws.needs_keys and not game.events:
        details.append(Plural("{count} joined", "{count} joined", len(game.joins)))
    if game.requests:
        details.append(Plural("{count} request", "{count} requests", len(game.requests)))
    if agreed := len(game.consents) + sum(len(request.consents) for request in game.requests):
        details.append(Plural("{count} agreed", "{count} agreed", agreed))
    if game.sayings:
        details.append(Plural("{count} word", "{count} words", len(game.sayings)))
    if details:
        return Term("standing", "turn {turn} ({details})", turn=turn, details=Series(*details))
    return Term("standing", "turn {turn}", turn=turn)


def news_beside_the_log(before: Game, after: Game) -> list[Words]:
    _, agreed = _joined_and_agreed(before, after)
    return [
        *(request_as_news(after, request) for request in _newly_asked(before, after)),
        *(_consent_told(after, name, request) for name, request in agreed),
        *(hosts_told(after) if after.hostings != before.hostings else ()),
    ]


def _consent_told(game: Game, name: str, request: Request | None) -> Words:
    if request is None:
        return Message("{name} agreed.", name=name)
    return Message("{name} agreed to the request {code}.", name=name, code=code_of(id_of(game, request)))


def commit_subject(old: Game | None, game: Game) -> Words:
    if old is not None and old.root != game.root:
        old = None
    if game.events and (old is None or old.head != game.head):
        return _entry_subject(game, game.events[-1])
    if old is None:
        return Term("commit", "{game}: new game", game=game.name)
    joined, agreed = _joined_and_agreed(old, game)
    news: list[Words] = [Term("commit", "{name} joined", name=name) for name in joined]
    news += [record_told(game, request) for request in _newly_asked(old, game)]
    news += [Term("commit", "{name} agreed", name=name) for name, _ in agreed]
    news += [Term("commit", "a change of hosts")] if old.hostings != game.hostings else []
    speakers = dict.fromkeys(saying.player for saying in new_sayings(old, game))
    news += [Term("commit", "a word from {name}", name=name) for name in speakers]
    if news:
        return Term("commit", "{game}: {news}", game=game.name, news=Series(*news))
    return Term("commit", "{game}: picture of the board", game=game.name)


def _entry_subject(game: Game, event: Event) -> Words:
    if event.turn is None:
        return Term(
            "commit",
            "{game}: after turn {turn}, {entry}",
            game=game.name,
            turn=event.turns_before,
            entry=told(event),
        )
    entry = event.turn.entry
    return Term(
        "commit",
        "{game}: turn {turn}, {player}: {move}",
        game=game.name,
        turn=entry.turn,
        player=entry.player,
        move=entry.move,
    )


def _joined_and_agreed(before: Game, after: Game) -> tuple[list[str], list[tuple[str, Request | None]]]:
    joined = [join.player for join in after.joins if join not in before.joins]
    agreed: list[tuple[str, Request | None]] = [
        (consent.player, None) for consent in after.consents if consent not in before.consents
    ]
    known = {
        (id_of(before, request), each.player) for request in before.requests for each in request.consents
    }
    grants = [entry.request for entry in after.log[len(before.events) :] if isinstance(entry, GrantEntry)]
    for request in (*after.requests, *grants):
        agreed += [
            (each.player, request)
            for each in request.consents
            if (id_of(after, request), each.player) not in known
        ]
    return joined, agreed


def _newly_asked(before: Game, after: Game) -> list[Request]:
    known = {id_of(before, request) for request in before.requests}
    return [request for request in after.requests if id_of(after, request) not in known]
