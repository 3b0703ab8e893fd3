"""Log entries, told in words."""

from collections.abc import Sequence
from typing import assert_never

from orbis_cli.messages import Lines, Message, Names, Plural, Term, Words
from orbis_cli.record.game import Event, Turn
from orbis_cli.record.save import (
    CancelEntry,
    GrantEntry,
    HandoverEntry,
    RekeyEntry,
    ResignEntry,
    ReturnEntry,
    SwitchEntry,
    TurnEntry,
    UndoEntry,
)
from orbis_cli.render.sentences.pieces import GodWord, tile_name
from orbis_cli.rules.pyramid import SLOT_NAMES, index_of
from orbis_cli.rules.terms import chosen_god, chosen_tile


def told(event: Event) -> Words:
    if isinstance(event.entry, UndoEntry | ResignEntry) and event.entry.by:
        return Message("{entry}, done for them by {name}", entry=_deed(event), name=event.entry.by)
    if event.entry.via:
        return Message("{entry}, by mail through {host}", entry=_deed(event), host=event.entry.via)
    return _deed(event)


def _deed(event: Event) -> Words:
    entry, player = event.entry, event.entry.player
    match entry:
        case TurnEntry():
            assert event.turn is not None
            return _turn_told(event.turn)
        case UndoEntry():
            return _undo_told(entry, event)
        case ResignEntry():
            return Message("{player} resigned", player=player)
        case GrantEntry():
            if entry.request.kind == "rekey":
                return Message("KEY CHANGE: the seat of {player} got a new key", player=player)
            return Plural(
                "{player} had a bot take over the seat of {names}",
                "{player} had bots take over the seats of {names}",
                len(entry.request.seats),
                player=player,
                names=Names(entry.request.seats),
            )
        case ReturnEntry():
            return Message("{player} took the seat back from the bot", player=player)
        case CancelEntry():
            return Message("{player} called the game off", player=player)
        case HandoverEntry():
            if event.granted:
                return Message(
                    "{player} had a bot take over the seat of {name}", player=player, name=entry.seat
                )
            return Message(
                "{player} asked to have a bot take over the seat of {name}", player=player, name=entry.seat
            )
        case RekeyEntry():
            if event.granted:
                return Message("KEY CHANGE: the seat of {player} got a new key", player=player)
            return Message("KEY CHANGE: the seat of {player} asked for a new key", player=player)
        case SwitchEntry():
            return side_told(player, entry.gave_link)
        case _:
            assert_never(entry)


def side_told(player: str, gave_link: bool, undone_by: str | None = None) -> Words:
    if undone_by:
        return Message(
            "FORK: {player} had already turned up a tile, and gave way to an undo by {name}, "
            "who may have seen it and the next",
            player=player,
            name=undone_by,
        )
    if gave_link:
        return Message(
            "FORK: {player} left another history for this one, and had already turned up a tile there",
            player=player,
        )
    return Message(
        "FORK: {player} left another history for this one, and had turned up no tile there", player=player
    )


def sides_told(event: Event) -> list[Words]:
    """The changes of side that a turn carries."""
    signer = event.found.seats[event.author].name
    return [
        side_told(signer, side.gave_link, side.undone_by)
        for side in (event.turn.entry.left if event.turn else ())
    ]


def _undo_told(entry: UndoEntry, event: Event) -> Words:
    turns = Names(
        Term("turn taken back", "turn {turn} ({move})", turn=turn.entry.turn, move=turn.entry.move)
        for turn in event.undone
    )
    if entry.seen and event.undone[0].mix and event.found.furthest_turn == event.turns_before:
        return Message(
            "UNDO: {player} took back {turns}, on a computer that could show the next tile",
            player=entry.player,
            turns=turns,
        )
    if entry.seen:
        return Message(
            "UNDO: {player} took back {turns}, having seen the next tile", player=entry.player, turns=turns
        )
    return Message("UNDO: {player} took back {turns}", player=entry.player, turns=turns)


def _turn_told(turn: Turn) -> Words:
    entry, move = turn.entry, turn.move
    facts: dict[str, object] = {"turn": entry.turn, "player": entry.player, "move": entry.move}
    if stand_ins := _stand_ins(entry):
        facts["others"] = Names(stand_ins)
    if move.cell is None:
        facts["god"] = GodWord(chosen_god(turn.before, move))
        if stand_ins:
            return Message(
                "{turn}. {player} took the god {god} ({move}), played for them by {others}", **facts
            )
        return Message("{turn}. {player} took the god {god} ({move})", **facts)
    facts["tile"] = tile_name(chosen_tile(turn.before, move.cell))
    if move.skip:
        facts["tile"] = Term("tile whose effect was declined", "cancelled {tile}", tile=facts["tile"])
    facts["slot"] = SLOT_NAMES[landing_slot(turn)]
    if move.waste and stand_ins:
        return Message(
            "{turn}. {player} flipped a {tile} to wasteland at {slot} ({move}), played for them by {others}",
            **facts,
        )
    if move.waste:
        return Message("{turn}. {player} flipped a {tile} to wasteland at {slot} ({move})", **facts)
    if stand_ins:
        return Message(
            "{turn}. {player} built a {tile} at {slot} ({move}), played for them by {others}", **facts
        )
    return Message("{turn}. {player} built a {tile} at {slot} ({move})", **facts)


def _stand_ins(entry: TurnEntry) -> list[Words | str]:
    stand_ins: list[Words | str] = [entry.by] if entry.by else []
    if entry.bot and not entry.player.startswith("bot:"):
        stand_ins.append(Term("player", "the {level} bot", level=entry.bot))
    return stand_ins


def landing_slot(turn: Turn) -> int:
    return index_of(turn.before.mover.pyramid, turn.move.slot or "")


def note_of(event: Event) -> str | None:
    entry = event.entry
    match entry:
        case TurnEntry() | UndoEntry():
            return entry.note
        case (
            ResignEntry()
            | GrantEntry()
            | ReturnEntry()
            | CancelEntry()
            | HandoverEntry()
            | RekeyEntry()
            | SwitchEntry()
        ):
            return None
        case _:
            assert_never(entry)


def lines_of(events: Sequence[Event]) -> list[Words]:
    lines = []
    for event in events:
        lines += [*sides_told(event), told(event)]
        if note := note_of(event):
            lines.append(Lines(Message("Note: {note}", note=note), indent=4))
    return lines
