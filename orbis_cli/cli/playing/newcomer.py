"""Questions for someone who has no game yet, or no seat in one."""

from pathlib import Path

import typer

from orbis_cli.api import settings as stored
from orbis_cli.api.new_games import start
from orbis_cli.api.session import Session
from orbis_cli.cli.options import DEFAULT_SAVE
from orbis_cli.cli.output import console
from orbis_cli.cli.prompts import confirm
from orbis_cli.cli.sessions import this_computer
from orbis_cli.errors import OrbisError
from orbis_cli.messages import AsTyped, Command, Either, Message, Remedy, Words
from orbis_cli.record.beside import free_seats
from orbis_cli.record.game import Game
from orbis_cli.record.seat_names import seat_called

_FIRST_OPPONENT = "bot:greedy"


def offer_first_game(folder: Path) -> Path | None:
    path = folder / DEFAULT_SAVE
    if not confirm(Message("There are no games here yet. Start one against a bot?"), default=True):
        with_friends = Command("new", path, "--players", AsTyped("Ann,Bo"))
        console.say(Remedy("To start one with friends: {command}", command=with_friends))
        return None
    name = stored.read(this_computer()).name
    while True:
        try:
            game = start([name or _ask(Message("What is your name?")), _FIRST_OPPONENT])
            break
        except OrbisError as refusal:
            console.say(refusal.cause)
            name = ""
    report = Session(path, home=this_computer()).new(game)
    console.say(*report.remarks)
    console.warn(report.warnings)
    return path


def seat_to_join(game: Game, by_settings: int | None) -> int | None:
    """The seat that the settings name, or else the one that the player says is theirs."""
    if stored.read(this_computer()).name:
        seat = by_settings
        if seat is None or not game.draws.needs_keys:
            return seat
        name = game.seats[seat].name
        question = Message("Join the sealed game '{game}' as {name}?", game=game.name, name=name)
        return seat if seat in game.unjoined and seat in game.awaited and confirm(question, True) else None
    seat = _ask_for_seat(game)
    if seat is not None:
        name = game.seats[seat].name
        if confirm(Message("Take the seat of {name} in your later games too?", name=name), default=True):
            stored.change(this_computer(), "name", name)
    return seat


def _ask_for_seat(game: Game) -> int | None:
    free = free_seats(game)
    question = Message(
        "Who are you in '{game}': {names}? (Enter for nobody)", game=game.name, names=Either(game.names(free))
    )
    while free and (answer := _ask(question)):
        try:
            if (seat := seat_called(game, answer)) in free:
                return seat
            console.say(Message("The seat of {name} is not free.", name=game.seats[seat].name))
        except OrbisError as refusal:
            console.say(refusal.cause)
    return None


def _ask(question: Words) -> str:
    answer: str = typer.prompt(str(question), default="", show_default=False, prompt_suffix=" ")
    return answer.strip()
