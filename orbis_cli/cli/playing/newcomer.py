"""Questions for someone who has no game yet, or no seat in one."""

from pathlib import Path

import typer

from orbis_cli.cli.options import DEFAULT_SAVE
from orbis_cli.cli.output import console
from orbis_cli.cli.prompts import confirm
from orbis_cli.cli.sessions import this_machine
from orbis_cli.errors import OrbisError
from orbis_cli.messages import AsTyped, Command, Either, Message, Remedy, Words
from orbis_cli.record.beside import hosting_of
from orbis_cli.record.game import Game
from orbis_cli.saves.actions.actor import seat_called
from orbis_cli.saves.own_seat import seat_by_settings
from orbis_cli.saves.session import Session
from orbis_cli.saves.start import new_game, start
from orbis_cli.store.settings import load_settings, save_settings

_FIRST_OPPONENT = "bot:greedy"


def offer_first_game(folder: Path) -> Path | None:
    machine, path = this_machine(), folder / DEFAULT_SAVE
    if not confirm(Message("There are no games here yet. Start one against a bot?"), default=True):
        with_friends = Command("new", path, "--players", AsTyped("Ann,Bo"))
        console.say(Remedy("To start one with friends: {command}", command=with_friends))
        return None
    name = load_settings(machine.home).name
    while True:
        try:
            game = new_game(machine.now(), [name or _ask(Message("What is your name?")), _FIRST_OPPONENT])
            break
        except OrbisError as refusal:
            console.say(refusal.cause)
            name = ""
    report = start(Session(machine, path), game)
    console.say(*report.remarks)
    console.warn(report.warnings)
    return path


def seat_to_join(game: Game) -> int | None:
    """The seat that the settings name, or else the one that the player says is theirs."""
    home = this_machine().home
    settings = load_settings(home)
    if settings.name:
        seat = seat_by_settings(game, settings)
        if seat is None or not game.sealed:
            return seat
        name = game.seats[seat].name
        question = Message("Join the sealed game '{game}' as {name}?", game=game.name, name=name)
        return seat if seat in game.unjoined and seat in game.awaited and confirm(question, True) else None
    seat = _ask_for_seat(game)
    if seat is not None:
        name = game.seats[seat].name
        if confirm(Message("Take the seat of {name} in your later games too?", name=name), default=True):
            save_settings(home, settings.changed({"name": name}))
    return seat


def _ask_for_seat(game: Game) -> int | None:
    free = [seat for seat in (game.unjoined if game.sealed else game.people) if not hosting_of(game, seat)]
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
