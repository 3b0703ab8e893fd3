"""One game, for as long as it waits for me."""

import re
import shutil
from contextlib import suppress
from functools import partial
from pathlib import Path

from orbis_cli import korean
from orbis_cli.cli.output import console
from orbis_cli.cli.playing.looks import LOOKS
from orbis_cli.cli.playing.newcomer import seat_to_join
from orbis_cli.cli.playing.place import Place
from orbis_cli.cli.playing.prompt import Prompt, as_taught, meaning_of
from orbis_cli.cli.prompts import ask, confirm
from orbis_cli.errors import REFUSED, UNPARSED, OrbisError
from orbis_cli.korean.terminal import PROMPT_WORDS
from orbis_cli.messages import Command, Message, Remedy, Sentences, Term, Words, did_you_mean
from orbis_cli.messages.language import ENGLISH
from orbis_cli.notation.read import GOD_WORDS, TAKE_WORDS, read_move
from orbis_cli.notation.write import write_move
from orbis_cli.record.phase import BotsDue, playable
from orbis_cli.render.sentences.notices import notices
from orbis_cli.render.text.rule_book import topic_names
from orbis_cli.render.text.score_sheet import score_sheet
from orbis_cli.render.text.screen import screen
from orbis_cli.report import Report, ReportedError
from orbis_cli.rules.move import Move
from orbis_cli.rules.position import Position
from orbis_cli.text import excerpt, folded, shell_path

_COMMANDS = (*PROMPT_WORDS, *(words[0] for words in PROMPT_WORDS.values()))
_WORDS = (*TAKE_WORDS, *GOD_WORDS, *_COMMANDS)


class SkipError(Exception):
    """The player leaves this game for later."""


class Visit:
    def __init__(self, place: Place, prompt: Prompt) -> None:
        self._place, self._prompt = place, prompt
        self._showed_board = False
        self._held_back: list[Words] = []  # told below the next board, which would push it off the screen

    def run(self, lingers: bool) -> None:
        """If it `lingers`, the prompt opens even when the game waits for someone else."""
        self._take_seat(self._place.look())
        self._answer_requests(self._place.look())
        with suppress(SkipError):
            while True:
                report = self._after_bots(self._place.look())
                mover = self._place.mover(report)
                # A game that is not passed on by itself leaves time to take the last move back.
                if mover is None and not (
                    lingers or (self._showed_board and not self._place.session.passes_on)
                ):
                    break
                name = None if mover is None else report.game.seats[mover].name
                self._converse(self._shown(report, name), name)
                lingers = lingers and mover is None
        self._tell_held_back()

    def _tell_held_back(self) -> None:
        console.say(*self._held_back)
        self._held_back = []

    def _take_seat(self, report: Report) -> None:
        game, seats = report.game, self._place.seats(report)
        if game.over:
            return
        for seat in set(seats) & set(game.handed_over):
            self._place.do(partial(self._place.session.join, game.seats[seat].name))
        if seats:
            return
        may_offer, by_settings = self._place.here.seat_to_offer()
        if not may_offer:
            return
        if (own := seat_to_join(game, by_settings)) is not None:
            # A seat in an open game is this machine's own affair, so there is nothing to pass on.
            session = self._place.session if game.draws.needs_keys else self._place.here
            with self._place.failures.told():
                self._place.do(partial(session.join, game.seats[own].name))
        elif not game.draws.needs_keys:
            join = Command("join", report.path, "--as", Term("placeholder", "NAME"))
            console.say(
                Remedy("You have no seat in '{game}'. To take one: {command}", game=game.name, command=join)
            )

    def _answer_requests(self, report: Report) -> None:
        game = report.game
        asked = (
            (game.seats[request.subjects[0]].name, game.seats[seat].name)
            for request in game.waiting
            for seat in request.awaited
            if seat in self._place.seats(report)
        )
        for subject, name in dict.fromkeys(asked):
            console.say(Message("A request waits for you in '{game}'.", game=game.name))
            with self._place.failures.told():
                self._place.do(partial(self._place.session.agree, subject, as_name=name))

    def _after_bots(self, report: Report) -> Report:
        due, seats = playable(report.game.phase), self._place.seats(report)
        if not isinstance(due, BotsDue):
            return report
        if not (set(due.awaited) & set(seats) if due.awaited else seats or not self._place.session.passes_on):
            return report
        self._place.do(self._place.session.auto)
        return self._place.look()

    def _shown(self, report: Report, name: str | None) -> Report:
        if name and report.game.draws.face_down and len(report.seats) > 1:
            if not confirm(Message("Is only {name} looking at the screen?", name=name), default=True):
                raise SkipError
            report = self._place.look(name)
        if report.game.over:
            console.say(score_sheet(report.sight))
        else:
            mover = self._place.mover(report)
            seat = next(iter(self._place.seats(report)), 0) if mover is None else mover
            console.say("", *notices(report.sight))
            height = shutil.get_terminal_size().lines - 1  # the prompt takes the last line
            console.board(screen(report.sight, seat, height, console.colour))
        self._tell_held_back()
        self._showed_board = True
        return report

    def _converse(self, report: Report, name: str | None) -> None:
        """Until the board may have changed."""
        label = _label(report, name)
        while True:
            typed = self._prompt.read(label, lambda: _lines_to_complete(report, name))
            line = _as_meant(typed.strip(), report.path)
            if not line and not name:
                raise SkipError
            try:
                if line and self._obey(line, report, name):
                    return
            except ReportedError as news:
                self._held_back = [*news.report.remarks, news.cause]
                return
            except OrbisError as refusal:
                if refusal.status not in (REFUSED, UNPARSED):
                    raise
                if self._has_moved_on(report):
                    self._held_back = [refusal.advice]
                    return
                console.say(refusal.advice)

    def _obey(self, line: str, report: Report, name: str | None) -> bool:
        """Whether the game was changed."""
        line, after = _without_guard(line)
        first, _, rest = line.partition(" ")
        word, rest = meaning_of(first), rest.strip()
        as_name = name if len(report.seats) > 1 else None
        match word:
            case "quit" | "exit" | "q":
                raise EOFError
            case "skip":
                raise SkipError
            case "say":
                self._place.do(partial(self._place.session.say, rest, as_name=as_name))
                return self._has_moved_on(report)
            case "undo":
                self._require_same_board(report)
                self._place.do(partial(self._place.session.undo, note=rest or None, after=after))
            case _ if word in LOOKS:
                LOOKS[word](report, rest)
                return False
            case _:
                self._play(line, report, as_name, after)
        return True

    def _play(self, line: str, report: Report, as_name: str | None, after: str | None) -> None:
        try:
            read_move(line)
        except OrbisError:
            word = folded(line.split()[0])
            if word[0].isdigit() or word.startswith((*TAKE_WORDS, *GOD_WORDS)):
                raise
            unknown = Message("There is no command '{word}'.", word=excerpt(word))
            remedy = Remedy("To see what you can type here, type {help}.", help=as_taught("help"))
            raise OrbisError("usage", Sentences(unknown, did_you_mean(word, _WORDS)), remedy=remedy) from None

        def complete(position: Position, move: Move) -> Move:
            self._require_same_board(report)
            return ask(position, move)

        self._place.do(
            partial(self._place.session.play, line, as_name=as_name, after=after, complete=complete)
        )

    def _require_same_board(self, report: Report) -> None:
        if self._has_moved_on(report):
            raise OrbisError("wrong-board", Message("The game changed while you chose."))

    def _has_moved_on(self, report: Report) -> bool:
        """A word that came in meanwhile leaves the board as it was."""
        return self._place.here.look(public=True, shows=False).game.head != report.game.head


def _as_meant(line: str, save: Path) -> str:
    """A bare cell is taken, and a command that a remedy offers for the shell works here too."""
    if line[:1].isdigit():
        return line if any(word in folded(line) for word in korean.KEYWORDS["take"]) else f"take {line}"
    if not line.startswith("orbis "):
        return line
    word, _, rest = line.removeprefix("orbis ").strip().partition(" ")
    rest = rest.removeprefix(shell_path(save)).strip()
    return rest if word == "move" and rest else f"{'board' if word == 'show' else word} {rest}"


def _without_guard(line: str) -> tuple[str, str | None]:
    """A command that was copied from a board ends with that board's hash."""
    found = re.fullmatch(r"(\S.*?) +--after[ =]([0-9a-f]{8,})", line)
    return (found[1], found[2]) if found else (line, None)


def _label(report: Report, name: str | None) -> Message:
    if name is None:
        return Message(
            "Enter to go on (or {undo}, {say}, {help}):",
            undo=as_taught("undo"),
            say=as_taught("say"),
            help=as_taught("help"),
        )
    cell, god = Term("placeholder", "ROW,COL"), Term("placeholder", "ID")
    word, blank = ("god", god) if report.sight.position.mover.pyramid.full else ("take", cell)
    form = f"{as_taught(word)} {blank}"
    return Message(
        "Your move, {name} ({form} or {help}):", name=excerpt(name, 16), form=form, help=as_taught("help")
    )


def _lines_to_complete(report: Report, name: str | None) -> list[str]:
    moves = [write_move(move) for move in report.moves] if name else []
    rules = [f"rules {topic}" for topic in topic_names(ENGLISH)]
    rules += [f"{PROMPT_WORDS['rules'][0]} {topic}" for topic in topic_names(korean.LANGUAGE)]
    return [*moves, *map(korean.move_in_korean, moves), *_COMMANDS, *rules]
