"""Facts as sentences, for each kind of reader: a terminal, the prompt of `play`, a guest's mail."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from orbis_cli import facts as f
from orbis_cli.messages.sentences import (
    AsTyped,
    Command,
    Lines,
    Message,
    Names,
    Remedy,
    Sentences,
    Term,
    Words,
)
from orbis_cli.record.game import Game, PendingRequest
from orbis_cli.record.sight import public_sight
from orbis_cli.render.cautions import caution_told
from orbis_cli.render.sentences.entries import lines_of
from orbis_cli.render.sentences.notices import compare_codes, request_with_code, signed_twice
from orbis_cli.render.sentences.sayings import saying_told
from orbis_cli.render.sentences.story import game_over, news_beside_the_log, standing

Audience = Literal["terminal", "prompt", "guest"]


class Wording(NamedTuple):
    """`file` is the save that next steps name, and `game` its game."""

    file: Path
    game: Game
    audience: Audience = "terminal"

    def of(self, facts: Iterable[f.Fact]) -> list[Words]:
        said = [words for fact in facts for words in self._of(fact)]
        if self.audience == "guest":
            return [words for words in said if needs_no_shell(words)]
        return said

    def question(self, facts: Sequence[f.Fact]) -> Words:
        asks_already = any(isinstance(fact, f.Question) for fact in facts)
        return Lines(*self.of(facts), None if asks_already else Message("Go on?"))

    def _of(self, fact: f.Fact) -> Iterator[Words]:
        if isinstance(fact, f.Caution):
            yield caution_told(fact, self.file)
        elif isinstance(fact, f.Delivery):
            yield from _delivery(fact)
        elif isinstance(fact, f.Question):
            yield _question(fact)
        else:
            yield from self._of_the_save(fact)
            yield from self._of_seats(fact)
            yield from next_steps_told(fact, self.file)

    def _of_the_save(self, fact: f.Fact) -> Iterator[Words]:
        match fact:
            case f.Logged(event):
                yield from lines_of([event])
            case f.Joined(name):
                yield Message("{name} joined.", name=name)
            case f.RecordsArrived(before, after):
                yield from news_beside_the_log(before, after)
            case f.Started(name, board):
                yield Message(
                    "Started '{game}' in {file}, with its board in {board}.",
                    game=name,
                    file=self.file,
                    board=board,
                )
            case f.FilledIn(draft):
                yield from draft.decisions
            case f.CanUndo() if self.audience == "terminal":
                yield Remedy(
                    "To take the turn back: {command}",
                    command=Command("undo", self.file, "--after", self.game.short_hash),
                )
            case f.BotMissing(error):
                yield error.advice
            case f.Said(saying):
                yield saying_told(self.game, saying)
            case f.Restored(game):
                yield Message(
                    "This brings back '{game}' at {standing}.", game=game.name, standing=standing(game)
                )
            case f.SeenInSecondFile():
                yield second_file_told(fact)
            case f.Repaired():
                yield repaired_told(fact)
            case f.SetAside():
                yield _set_aside(fact)
            case f.SwitchedDespite(alarm):
                yield alarm
            case f.SignedTwice(name, turn):
                yield signed_twice(name, turn)
            case f.Renamed(old, new):
                yield Message("The game in {old} is called {new} from now on.", old=old, new=new)
            case f.Retired(game, kept, events):
                ended = Message(
                    "'{game}' has made way for a new game, and is kept as {file}.", game=game.name, file=kept
                )
                yield Lines(ended, Lines(*lines_of(events), game_over(public_sight(game)), indent=2))
            case f.Rendered(file, is_private):
                keep = Message("It shows what only you may see yet, so keep it to yourself.")
                yield Sentences(Message("Wrote {file}.", file=file), keep if is_private else None)

    def _of_seats(self, fact: f.Fact) -> Iterator[Words]:
        game, file = self.game, self.file
        match fact:
            case f.SeatTaken(name) if self.audience != "guest":
                yield Message("This machine now plays {name} in '{game}'.", name=name, game=game.name)
            case f.SeatLeft(name, was_guest, had_secret):
                if was_guest:
                    yield Message(
                        "This machine no longer hosts {name} in '{game}'.", name=name, game=game.name
                    )
                else:
                    yield Message(
                        "This machine no longer plays {name} in '{game}'.", name=name, game=game.name
                    )
                yield from [Message("The seat's secret is deleted here.")] if had_secret else []
            case f.SeatsRecovered(()):
                yield Remedy(
                    "No seat could be read, so nothing guards this game. To take yours again: {command}",
                    command=Command("join", file, "--as", Term("placeholder", "NAME")),
                )
            case f.SeatsRecovered(names):
                yield Message(
                    "This machine still plays {names}. Ask the others whether your copy is the latest.",
                    names=Names(names),
                )
            case f.SeatExported(name, out):
                yield Message(
                    "Wrote {file}. Whoever has it can play as {name}: keep it out of mail and repositories.",
                    file=out,
                    name=name,
                )
                yield Remedy(
                    "On the other computer: {command}", command=Command("seat", "import", Path(out.name))
                )
            case f.SecretMade(None):
                export = export_command(game, file)
                yield Remedy("The seat's secret is only here, so keep a copy: {command}", command=export)
            case f.SecretMade(name):
                export = export_command(game, file, name)
                yield Remedy(
                    "The secret of {name} is only here, so keep a copy: {command}", name=name, command=export
                )
            case f.GuestsTaken(names):
                yield Message(
                    "This machine now hosts {names} in '{game}'.", names=Names(names), game=game.name
                )
            case f.HostingAsked():
                yield from _hosting_asked(fact, file)
            case f.Asked():
                yield from _asked(fact)
            case f.EndsKeyRequest(name):
                yield Message(
                    "A new key was asked for the seat of {name}. A handover ends that request, and without "
                    "the old secret {name} cannot come back.",
                    name=name,
                )
            case f.Agreed(then, request, name):
                yield Sentences(
                    Message("{name} agreed to this:", name=name), request_with_code(then, request)
                )
            case f.ReplyPassedOver(True):
                yield Message("The guest's reply played no move, and gets an answer.")
            case f.ReplyPassedOver(False):
                yield Message(
                    "That mail gets no answer: it was dealt with before, or is automatic, or its writer "
                    "wants no mail or has had enough answers today."
                )


def needs_no_shell(words: Words) -> bool:
    return not any(isinstance(message, Remedy) for message in words.messages())


def export_command(game: Game, file: Path, guest: str | None = None) -> Command:
    # Not beside the save, where it could be committed or attached by mistake.
    if guest is None:
        return Command("seat", "export", file, "-o", AsTyped(f"~/orbis-{game.id[:8]}.secret"))
    out = AsTyped(f"~/orbis-{game.id[:8]}-{(game.seat_named(guest) or 0) + 1}.secret")
    return Command("seat", "export", file, "--as", guest, "-o", out)


def repaired_told(fact: f.Repaired) -> Words:
    return Lines(fact.fault.cause, _set_aside(f.SetAside(fact.kept, "broken file")) if fact.kept else None)


def second_file_told(fact: f.SeenInSecondFile) -> Words:
    lead = Message("The rest was seen in a second file, {file}:", file=fact.file)
    return Lines(lead, Lines(*lines_of(fact.events), indent=2))


def next_steps_told(fact: f.Fact, file: Path) -> Iterator[Words]:
    match fact:
        case f.ToPassOn():
            yield Remedy("Pass the save on.")
        case f.GuestsAwaited(names):
            yield Remedy(
                "To mail your guest {names}: {command}", names=Names(names), command=Command("send", file)
            )
        case f.GuestsNotWelcomed():
            yield Remedy("Then send the guests their first mail: {command}", command=Command("send", file))
        case f.JoinsLater(name, first, is_guest):
            command = Command("host", file, name) if is_guest else Command("join", file, "--as", name)
            yield Remedy("Once {name} has joined: {command}", name=first, command=command)
        case f.HostNeeded(name, host):
            yield Remedy(
                "{name} gets no mail until {host} hosts them in this game too. {host} types: {command}",
                name=name,
                host=host,
                command=Command("host", Path(file.name), name, "--send"),
            )
        case f.Invited(game):
            yield Remedy(
                "You are invited to '{game}', with {names}. To take it:\n  {command}",
                game=game.name,
                names=Names(seat.name for seat in game.seats),
                command=Command("fetch", "--accept", game.id[:8]),
            )
        case f.Unchanged(other, state):
            yield Sentences(Message("{file}: nothing new.", file=other), Lines(state))
        case f.NotShared(other):
            yield Remedy(
                "{file} is not shared. To share it through git: {command}",
                file=other,
                command=Command("sync", other),
            )
        case f.OtherGameHasNews(other):
            see = Remedy("See: {command}", command=Command("show", other))
            yield Sentences(Message("{file} has news too.", file=other), see)


def _set_aside(fact: f.SetAside) -> Words:
    match fact.what:
        case "broken file":
            return Message("The broken file is kept as {file}.", file=fact.kept)
        case "game before the dispute":
            return Message("The game as it was is kept as {file}.", file=fact.kept)
        case "what the file held":
            return Message("What the file held is kept as {file}.", file=fact.kept)
        case "own side":
            lost = Lines(Message("It had:"), Lines(*lines_of(fact.events), indent=2)) if fact.events else None
            return Lines(Message("Your side is kept as {file}.", file=fact.kept), lost)


def _hosting_asked(fact: f.HostingAsked, file: Path) -> Iterator[Words]:
    yield Message(
        "{name} has joined already, so hosting begins once the others agree to a new key.", name=fact.name
    )
    for name in fact.own:
        agree = Command("agree", file, "--as", name, "--code", fact.code)
        yield Remedy("Give your own consent: {command}", command=agree)
    if fact.others:
        yield Remedy(
            "Pass the save on, and tell {names} by another channel that the request has the code {code}.",
            names=Names(fact.others),
            code=fact.code,
        )


def _asked(fact: f.Asked) -> Iterator[Words]:
    game, request = fact.game, fact.request
    if request.kind == "rekey" and not fact.again:
        yield Remedy(
            "Tell {names} by another channel, such as a call, that your request has the code {code}.",
            names=Names(game.names(request.missing)),
            code=request.code,
        )
        return
    yield from [Message("That has been asked already.")] if fact.again else []
    yield request_with_code(game, request)
    yield Message("It waits for {names} to agree.", names=Names(game.names(request.awaited)))


def _delivery(fact: f.Delivery) -> Iterator[Words]:
    match fact:
        case f.Pushed():
            yield Message("Pushed.")
        case f.RemoteHasAll():
            yield Message("The remote has all of it.")
        case f.Mailed(addresses):
            yield Message("Sent to {addresses}.", addresses=Names(addresses))
        case f.MailWritten(draft, guest=None):
            yield Message("Wrote {file}. Open it in your mail program, and send it.", file=draft)
        case f.MailWritten(draft, guest=name):
            yield Message(
                "Wrote {file}. It is for {name} alone: open it in your mail program, and send it.",
                file=draft,
                name=name,
            )
        case f.ServedByGit(names):
            yield Message("No mail goes to {names}, whom git serves.", names=Names(names))
        case f.SiteAdopted(site):
            yield Message(
                "Your links in this game lead to {site}, where its first link came from.", site=site
            )
        case f.NoMailOwed():
            yield Message("Nobody is owed a mail.")


def _question(fact: f.Question) -> Words:
    match fact:
        case f.WillResign(name):
            return Message("Resign as {name}? That cannot be undone.", name=name)
        case f.WillCallOff():
            return Message("Not everyone has joined. Call the game off? That cannot be undone.")
        case f.WillTakeSeatBack(name):
            return Message("A bot plays for {name}. Take the seat back?", name=name)
        case f.WillHandOver(names):
            return Message(
                "Nobody else is left to agree. Have a bot play for {names} from now on?", names=Names(names)
            )
        case f.WillAgree(game, request, name):
            question = Message("Agree, as {name}?", name=name)
            return Lines(request_with_code(game, request), _consequence(game, request), question)
    raise NotImplementedError(fact)


def _consequence(game: Game, request: PendingRequest) -> Words:
    names = Names(game.names(request.subjects))
    if request.kind == "handover":
        return Message("A bot will play for {names}, who can come back later.", names=names)
    effect = Message(
        "Whoever made that request will play as {name}, and the old key will stop working.", name=names
    )
    return Sentences(effect, compare_codes(game, request))
