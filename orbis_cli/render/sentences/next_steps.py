"""What comes next: what the mover can do with the market, and the commands that carry a game on."""

from pathlib import Path
from typing import assert_never

from orbis_cli.compose.prospects import reaches
from orbis_cli.messages import AsTyped, Command, Message, Remedy, Sentences, Term, Words
from orbis_cli.record.game import Game, PendingRequest
from orbis_cli.record.phase import Agreeing, BotsDue, Joining, Over, ToMove
from orbis_cli.record.retired import lapsed_request
from orbis_cli.record.sight import Sight
from orbis_cli.render.sentences.notices import compare_codes, request_with_code
from orbis_cli.render.sentences.story import named, signer_name
from orbis_cli.rules.market import CELL_NAMES, CELLS


def next_steps(sight: Sight, file: Path) -> list[Words]:
    phase = sight.phase
    match phase:
        case Joining():
            return _joining(sight.game, phase, file)
        case Agreeing() | ToMove():
            return [*_seat_steps(sight.game, file), *_face_down(sight, file), *_moving(sight, file)]
        case BotsDue():
            return [
                *_seat_steps(sight.game, file),
                *_face_down(sight, file),
                _letting_the_bot_play(sight.game, file),
            ]
        case Over():
            return [Remedy("The score, line by line: {command}", command=Command("score", file))]
        case _:
            assert_never(phase)


def move_command(sight: Sight, file: Path, move: str) -> Command:
    return Command("move", file, AsTyped(move), "--after", sight.game.short_hash)


def _joining(game: Game, phase: Joining, file: Path) -> list[Words]:
    steps: list[Words] = [
        Remedy("{name} types: {command}", name=name, command=Command("join", file, "--as", name))
        for name in game.names(phase.awaited)
    ]
    if phase.later:
        steps.append(Message("Then {names} can join.", names=named(game, phase.later)))
    return steps


def _seat_steps(game: Game, file: Path) -> list[Words]:
    steps = _asking_again(game, file)
    for request in game.waiting:
        steps.append(Sentences(request_with_code(game, request), compare_codes(game, request)))
        steps += [
            Remedy(
                "If that is right, {name} types: {command}",
                name=name,
                command=agree_command(request, file, name),
            )
            for name in game.names(request.awaited)
        ]
    return steps + [
        Remedy(
            "{name} can take the seat back: {command}", name=name, command=Command("join", file, "--as", name)
        )
        for name in game.names(game.handed_over)
    ]


def _asking_again(game: Game, file: Path) -> list[Words]:
    request = lapsed_request(game)
    if request is None:
        return []
    asker, subject = game.names((request.asker, request.subject))
    if request.kind == "rekey":
        step = Remedy(
            "To ask again for a new key for {name}: {command}",
            name=subject,
            command=Command("rekey", file, "--as", subject),
        )
    else:
        step = Remedy(
            "To ask again that a bot take over for {name}: {command}",
            name=subject,
            command=Command("handover", file, subject, "--as", asker),
        )
    return [step]


def agree_command(request: PendingRequest, file: Path, name: str) -> Command:
    return Command("agree", file, "--as", name, "--code", request.code)


def _face_down(sight: Sight, file: Path) -> list[Words]:
    hidden = [CELL_NAMES[cell] for cell in CELLS if not sight.position.market[cell]]
    if not sight.game.draws.face_down or not hidden:
        return []
    name, show = signer_name(sight), Command("show", file)
    if len(hidden) > 1:
        return [
            Remedy("The market is face down. Only {name} can see it yet: {command}", name=name, command=show)
        ]
    return [
        Remedy(
            "{cell} is face down. Only {name} can see it yet: {command}",
            cell=hidden[0],
            name=name,
            command=show,
        )
    ]


def _moving(sight: Sight, file: Path) -> list[Words]:
    game, position = sight.game, sight.position
    seat = game.signer_at(position)
    if game.turn_of(seat, position) > position.last_turn:
        # A request about a player who has had their last turn does not hold up the bots.
        return [_letting_the_bot_play(sight.game, file)]
    mover = position.players[seat]
    cell, god = Term("placeholder", "ROW,COL"), Term("placeholder", "ID")
    moves = [] if mover.pyramid.full else [f"take {cell}"]
    moves += [] if mover.god else [f"god {god}"]
    first, *others = (move_command(sight, file, move) for move in moves)
    return [
        Remedy("Play: {command}", command=first),
        *(Remedy("  or: {command}", command=command) for command in others),
    ]


def _letting_the_bot_play(game: Game, file: Path) -> Words:
    return Remedy("Let the bot play: {command}", command=Command("auto", file, "--after", game.short_hash))


def nothing_to_build(sight: Sight) -> Words | None:
    if not sight.mover_chooses:
        return None
    position = sight.position
    name = sight.game.seats[position.seat].name
    if position.mover.pyramid.full:
        return Message("The pyramid of {name} is full, so this turn takes a god.", name=name)
    if set(reaches(position).values()) != {"flip"}:
        return None
    if None in position.market:
        return Message("{name} can build none of the tiles that lie face up.", name=name)
    if position.mover.god:
        return Message("{name} can build nothing, and must flip a tile.", name=name)
    return Message("{name} can build nothing, and must flip a tile or take a god.", name=name)
