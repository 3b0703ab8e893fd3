"""Playing a turn, having a bot play it, and taking one back."""

from collections.abc import Callable
from typing import NamedTuple

from orbis_cli import facts as f
from orbis_cli.compose.draft import Draft
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Command, Flags, Message, Names, Remedy, Sentences
from orbis_cli.messages.sentences import Term
from orbis_cli.record.chains import has_company, is_from
from orbis_cli.record.draws import movers_position
from orbis_cli.record.game import CHAINED, Game, Turn
from orbis_cli.record.keys import Keys
from orbis_cli.record.phase import BotsDue, ToMove, playable
from orbis_cli.record.replay import append
from orbis_cli.record.save import LeftSide, UndoEntry
from orbis_cli.record.seating import STAND_IN_BOT
from orbis_cli.record.sides import still_to_carry
from orbis_cli.record.turns import refill_was_seen, turns_to_undo
from orbis_cli.rules.move import Move
from orbis_cli.rules.position import Position
from orbis_cli.saves.actions.action import Change, require_room, require_running
from orbis_cli.saves.actions.actor import Actor
from orbis_cli.saves.entries import (
    checked_note,
    lacking_bot,
    level_due,
    with_bot_turns,
    with_bots_move,
    with_move,
)


class TurnStart(NamedTuple):
    game: Game  # with the turns of any bots that come first
    position: Position
    keys: Keys | None
    by: str | None  # who plays the turn for its owner
    may_look: bool


def play(
    game: Game,
    actor: Actor,
    move: Move,
    exact: bool = False,
    note: str | None = None,
    dry_run: bool = False,
    complete: Callable[[Position, Move], Move] | None = None,
) -> Change:
    """`complete` asks the player about what the move leaves open."""
    note, start = checked_note(note), _start_of_turn(game, actor)
    if complete and start.may_look:
        move = complete(start.position, move)
    draft, left = _draft(start, move, exact, dry_run), _sides_left(game, actor)
    chains = actor.chains_for(start.game, start.by)
    game = with_move(
        start.game, draft.move, actor.now, start.keys, note, start.by, left=left, via=actor.via, chains=chains
    )
    return Change(game, [f.FilledIn(draft), f.CanUndo()] if draft.decisions else [])


def _draft(start: TurnStart, move: Move, exact: bool, dry_run: bool) -> Draft:
    several = Message("This machine holds several seats, so it shows a face-down tile only with --as NAME.")
    if dry_run and not start.may_look:
        raise OrbisError("face-down", several)
    try:
        return Draft(start.position, move, exact)
    except OrbisError as refusal:
        if start.may_look:
            raise
        withheld = Message("That move is refused, and the reason could give a tile away.")
        raise OrbisError(refusal.code, Sentences(withheld, several)) from None


def let_bot_play(game: Game, actor: Actor, level: str | None = None) -> Change:
    """The bots' turns that are due, or else a person's turn. `level` stands in for a bot's own."""
    due = _next_play(game, actor)
    if isinstance(due, ToMove):
        by = _authorised_helper(game, actor, due)
        keys = actor.keys_for(game, due.seat)
        game = with_bot_turns(game, actor.now, keys)
        if level_due(game) is None:
            left, chains = _sides_left(game, actor), actor.chains_for(game, by)
            return Change(with_bots_move(game, level or STAND_IN_BOT, actor.now, keys, by, left, chains))
        return Change(_for_bot(game, actor, keys, level))
    actor.named_seat(game)
    _check_turn_number(game, actor, due)
    keys = actor.keys_for(game, game.signer_at(game.position))
    return Change(with_bot_turns(_for_bot(game, actor, keys, level), actor.now, keys))


def _for_bot(game: Game, actor: Actor, keys: Keys | None, level: str | None) -> Game:
    if level is None and (lack := lacking_bot(game, actor.file)):
        raise lack
    return with_bots_move(game, level or level_due(game) or STAND_IN_BOT, actor.now, keys)


def undo(game: Game, actor: Actor, note: str | None = None) -> Change:
    undone = turns_to_undo(game)
    owner = undone[0].author
    name = game.seats[owner].name
    if actor.named_seat(game) not in (None, owner):
        cause = Message("The last turn is {name}'s, so only {name} can take it back.", name=name)
        raise OrbisError("wrong-player", cause)
    actor.require_not_for_guest(game, owner)
    if not _is_own(game, actor, undone[0]) and (actor.name is None or game.draws.needs_keys):
        for_them = Remedy("To do it for them, add: {flag}", flag=Flags("--as", name))
        ask = Remedy("Ask {name} to take it back first.", name=name)
        remedies = [ask, None if game.draws.needs_keys else for_them]
        raise OrbisError("not-your-seat", Message("The last turn is {name}'s.", name=name), remedy=remedies)
    keys = actor.keys_for(game, owner)
    require_room(game, "cannot-undo")
    entry = UndoEntry(
        kind="undo",
        player=name,
        time=actor.now,
        back_to=undone[0].found.turn,
        seen=refill_was_seen(game, undone) or _could_turn_up(game, actor),
        note=checked_note(note),
        by=actor.acting_for(game, owner),
        via=actor.via,
    )
    return Change(append(game, entry, keys))


def _could_turn_up(game: Game, actor: Actor) -> bool:
    """Whether the next player's secret is here too, as a guest's is, and has a tile to turn up."""
    has_tile = None in game.position.market or level_due(game) is not None
    return has_tile and not game.over and actor.held.keys_of(game, game.signer_at(game.position)) is not None


def _is_own(game: Game, actor: Actor, turn: Turn) -> bool:
    """At one keyboard every turn is. With no seat, one that is to go out must have been played here."""
    if actor.held.seats_in(game):
        return turn.author in actor.held.all_seats_in(game)
    if actor.passes_on and game.draws == CHAINED and has_company(game):
        return is_from(turn, game, actor.held.chains_of(game, turn.author, actor.machine_secret()))
    return True


def _start_of_turn(game: Game, actor: Actor) -> TurnStart:
    """The position in which the actor is to choose, if the turn is theirs to play."""
    due = _next_play(game, actor)
    if isinstance(due, BotsDue):
        raise lacking_bot(game, actor.file) or OrbisError(
            "wrong-player",
            Message("It is a bot's turn."),
            remedy=Remedy("Let it play: {command}", command=Command("auto", actor.file)),
        )
    by = _authorised_helper(game, actor, due)
    keys = actor.keys_for(game, due.seat)
    may_look = not game.draws.face_down or len(actor.held.seats_in(game)) == 1 or actor.name is not None
    game = with_bot_turns(game, actor.now, keys)
    if lack := lacking_bot(game, actor.file):
        raise lack
    return TurnStart(game, movers_position(game, keys), keys, by, may_look)


def _next_play(game: Game, actor: Actor) -> ToMove | BotsDue:
    require_running(game)
    actor.require_joined(game)
    due = playable(game.phase)
    assert due is not None
    return due


def _authorised_helper(game: Game, actor: Actor, due: ToMove) -> str | None:
    """Refuse an actor who may not play this turn. One who plays it for another is named."""
    mover, seats = game.seats[due.seat].name, actor.held.seats_in(game)
    named = actor.named_seat(game)
    own = seats if named is None else (named,)
    if own and all(game.seats[seat].bot and not game.setup.players[seat].bot for seat in own):
        cause = Message("A bot plays the seat of {name}.", name=game.seats[own[0]].name)
        raise OrbisError(
            "not-your-seat" if named is None else "wrong-player", cause, remedy=actor.way_back(game, own[0])
        )
    if named not in (None, due.seat):
        raise OrbisError(
            "wrong-player",
            Message("It is {mover}'s turn, not {name}'s.", mover=mover, name=actor.name),
            remedy=Remedy("Wait for turn {turn} to arrive.", turn=due.turn),
        )
    _check_turn_number(game, actor, due)
    actor.require_not_for_guest(game, due.seat)
    if seats and due.seat not in seats and actor.name is None and not game.draws.needs_keys:
        raise OrbisError(
            "not-your-seat",
            Message("It is {mover}'s turn, and you play {mine}.", mover=mover, mine=Names(game.names(seats))),
            remedy=Remedy("Wait for it, or to play it for them add: {flag}", flag=Flags("--as", mover)),
        )
    last = next((turn for turn in reversed(game.turns) if turn.author == due.seat and turn.entry.link), None)
    if last and not seats and actor.name is None and not _is_own(game, actor, last):
        raise OrbisError(
            "not-your-seat",
            Message("It is {mover}'s turn, and their last one was played on another computer.", mover=mover),
            remedy=[
                Remedy("If you are {mover}, add: {flag}", mover=mover, flag=Flags("--as", mover)),
                Remedy(
                    "If not, say who you are: {command}",
                    command=Command("join", actor.file, "--as", Term("placeholder", "YOUR-NAME")),
                ),
            ],
        )
    return actor.acting_for(game, due.seat)


def _sides_left(game: Game, actor: Actor) -> list[LeftSide]:
    seat = game.signer_at(game.position)
    return still_to_carry(game, seat, actor.held.left.get(game.seats[seat].name, ()))


def _check_turn_number(game: Game, actor: Actor, due: ToMove | BotsDue) -> None:
    if actor.turn not in (None, due.turn):
        mover = game.seats[due.seat].name
        raise OrbisError(
            "wrong-turn",
            Message(
                "The next turn is {turn}, {mover}'s, not {given}.",
                turn=due.turn,
                mover=mover,
                given=actor.turn,
            ),
            remedy=Remedy("Look at the board: {command}", command=Command("show", actor.file)),
        )
