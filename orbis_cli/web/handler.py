"""The one function that the page calls, whether it comes by HTTP or runs in the browser itself."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, cast

from pydantic import ValidationError

from orbis_cli import facts as f
from orbis_cli import limits
from orbis_cli.api.computer import Computer
from orbis_cli.api.folder import Folder, free_save_in
from orbis_cli.api.session import Session
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Lines, Message, Names, Remedy, Sentences, Term, Words, speaking
from orbis_cli.record.digest import digest
from orbis_cli.record.phase import BotsDue, playable
from orbis_cli.render.page.blocks import Data, button, field, fold, share, sheet, text
from orbis_cli.render.page.choosing import draft_of
from orbis_cli.render.page.screens import TOOLS, as_json, rules
from orbis_cli.report import FolderReport, Report, ReportedError
from orbis_cli.rules.move import Move
from orbis_cli.text import plain
from orbis_cli.web.open_game import OpenGame
from orbis_cli.web.requests import Request
from orbis_cli.web.ways_out import WaysOut

if TYPE_CHECKING:
    from orbis_cli.analysis.review import Review

WELCOME = Message("Orbis is a board game. Collect tiles and one god, and stack them into a pyramid.")
_FAILED = Term("heading", "That did not work")
_CHANGES = ("play", "undo", "auto", "join", "agree", "say", "rematch")
_NEEDS_SAME_BOARD = ("choose", "hint", "play", "undo", "auto")
_SHOWN_BY_THE_BOARD = (
    f.Logged | f.FilledIn | f.Said | f.SeatTaken | f.Started | f.RecordsArrived | f.BotMissing
)


class BadRequestError(Exception):
    """No page of ours sends that."""


class _UnansweredError(Exception):
    def __init__(self, question: Words) -> None:
        self.question = question


class Handler:
    """`target` is a folder of games, or one save. Calls must not overlap."""

    has_master = True
    can_talk = True

    def __init__(self, target: Path, computer: Computer, language: str) -> None:
        self.target, self.computer, self.language = target, computer, language
        self.folder = Folder(target, home=computer)
        self.ways_out = WaysOut(target, computer, self.travelling)
        self.collected = FolderReport()  # by the last exchange, which the server makes
        self._sessions: dict[Path, Session] = {}
        self._reviews: dict[str, Review] = {}
        self.last: OpenGame | None = None
        self._says_yes = False

    def handle(self, raw: str | bytes) -> str:
        with speaking(self.language):
            try:
                request = Request.model_validate_json(raw)
            except ValidationError as error:
                raise BadRequestError(error.errors()[0]["msg"]) from None
            self._says_yes = request.yes
            return as_json(self._answer(request))

    def handle_safely(self, raw: str) -> str:
        """For a caller that has no way of its own to tell of a fault."""
        try:
            return self.handle(raw)
        except Exception as crash:
            return self.crashed(crash)

    def crashed(self, crash: Exception) -> str:
        file = self.computer.keep_traceback(crash)
        lines = [
            Message("Orbis stopped at a fault of its own ({kind}).", kind=type(crash).__name__),
            *([Remedy("Please send {file} with a bug report.", file=file)] if file else []),
        ]
        with speaking(self.language):
            return as_json(sheet(_FAILED, map(text, lines)))

    def _answer(self, request: Request) -> Data:
        try:
            return self.act(request)
        except _UnansweredError as asked:
            yes = button(Term("button", "Yes"), {**request.model_dump(), "yes": True}, "main")
            return sheet(Term("heading", "Are you sure?"), [text(asked.question), yes])
        except OrbisError as error:
            path = self._paths().get(request.game)
            refusal = sheet(_FAILED, self.ways_out.told(error.advice, {"game": request.game}, path))
            return refusal if request.act == "new" else {**self._wherever_possible(request), **refusal}

    def _wherever_possible(self, request: Request) -> Data:
        try:
            return self.shown(request.game, request)
        except OrbisError:
            return self.games()

    def act(self, request: Request) -> Data:
        match request.act:
            case "open" if len(paths := self._paths()) == 1:
                return self.shown(next(iter(paths)), request)
            case "open" | "games":
                return self.games()
            case "poll" if request.stamp == self._stamp():
                return {}
            case "poll" | "look":
                return self.shown(request.game, request) if request.game else self.games()
            case "rules":
                return rules()
            case "new":
                return self.start(request)
            case "accept":
                self.collected = self.folder.fetch(accept=request.text)
                return self.games()
            case "mend":
                report, self.collected = self.ways_out.take(request.text), FolderReport()
                return (
                    self.shown(self.key_of(report.path), request, report)
                    if report
                    else self._wherever_possible(request)
                )
        return self._act_in_game(request)

    def _act_in_game(self, request: Request) -> Data:
        # A tap changes nothing, so it is answered from the board that the page has.
        last = self.last
        is_known = last and all(getattr(request, name) == value for name, value in last.screens.place.items())
        game = (
            last if last and is_known and request.act == "choose" else self.opened(request.game, request.seat)
        )
        screens = game.screens
        if request.act in _NEEDS_SAME_BOARD and request.head != game.game.head:
            stale = text(
                Message("The game had moved on, so nothing more was done. Here it is now."), "warning"
            )
            return self.shown(request.game, request, lead=[stale])
        match request.act:
            case "choose" if request.choice and game.can_choose:
                choice = request.choice
                draft = draft_of(game.sight.position, choice.wish, choice.giving, self._teaches())
                return {"draft": {**draft, "choice": choice.model_dump()}}
            case "hint" if game.can_choose:
                return game.hint(self.hints(game))
            case "story":
                return game.screens.story(self.beside_the_story(game))
            case "score":
                return screens.score(request.at)
            case "review":
                return screens.review(self._review(game))
            case "step" | "compare" if request.at is not None:
                review = self._review(game) if request.act == "compare" else None
                frame = (
                    screens.compared(review, request.at)
                    if review and review.turns
                    else screens.step(request.at)
                )
                back = button(Term("button", "Back to the game"), screens.asking("look"))
                return {"game": {**frame, "tools": game.tools(self.has_master, self.can_talk), "leave": back}}
            case act if act in _CHANGES:
                try:
                    report = self._change(game, request)
                except ReportedError as error:
                    if error.report.arrived:
                        raise
                    # The change is saved, and only its passing on has failed.
                    report = error.report.adding(f.Problem(error))
                return self.shown(self.key_of(report.path), request, report)
        raise BadRequestError(f"'{request.act}' cannot be done here")

    def _change(self, game: OpenGame, request: Request) -> Report:
        session, names = game.session, game.game.names(game.report.seats)
        match request.act:
            case "play" if game.can_choose:
                return game.play(request.text)
            case "undo" if game.undoer is not None:
                self._confirm(Message("Take your last turn back? Everyone will see that you did."))
                return session.undo(after=game.game.hash)
            case "auto" if isinstance(playable(game.game.phase), BotsDue):
                return session.auto(after=game.game.hash)
            case "join" if not game.seats or request.text in names:
                # A seat in an open game is this machine's own affair, so there is nothing to pass on.
                is_news = game.game.draws.needs_keys or request.text in names
                return (session if is_news else Session(session.path, home=self.computer)).join(request.text)
            case "agree" if (name := request.values.get("name")) in game.game.names(game.seats):
                return session.agree(code=request.text, as_name=name)
            case "say" if self.can_talk:
                speaker = game.name or (names[0] if len(names) > 1 else None)
                return session.say(request.values.get("words", ""), as_name=speaker)
            case "rematch" if self.target.is_dir():
                return session.rematch()
            case "rematch":
                report = session.rematch()
                self.target, self.folder = report.path, Folder(report.path, home=self.computer)
                return report
        raise OrbisError("not-your-seat", Message("That is not yours to do now."))

    def beside_the_story(self, game: OpenGame) -> list[Data]:
        words = field("words", Message("Say something to the table"), limits.NOTE_LENGTH)
        return (
            [words, button(Term("button", "Send"), game.screens.asking("say"), "main")] if game.seats else []
        )

    def hints(self, game: OpenGame) -> list[tuple[Move, Sequence[Words]]]:
        from orbis_cli.analysis.hint import hint
        from orbis_cli.render.text.hint import hint_reasons

        return [(option.move, reasons) for option, reasons in hint_reasons(hint(game.sight)).items()]

    def _review(self, game: OpenGame) -> "Review":
        if not (self.has_master and game.game.over):
            raise OrbisError("usage", Message("The review opens when the game is over."))
        if game.game.head not in self._reviews:
            self._reviews = {game.game.head: game.session.review()[1]}
        return self._reviews[game.game.head]

    def _confirm(self, question: Words) -> None:
        if not self._says_yes:
            raise _UnansweredError(question)

    def opened(self, key: str, looker: int | None) -> OpenGame:
        path = self._paths().get(key)
        if path is None:
            raise OrbisError("missing", Message("That game is no longer in this folder."))
        self.last = self.open_game(path, key, looker)
        return self.last

    def open_game(self, path: Path, key: str, looker: int | None) -> OpenGame:
        return OpenGame(self.travelling(path), key, looker)

    def travelling(self, path: Path) -> Session:
        # How a game travels takes git to find out, and changes only with an exchange.
        if path not in self._sessions:
            self._sessions[path] = self.session(path).as_it_travels()
        return self._sessions[path]

    def session(self, path: Path) -> Session:
        return Session(path, home=self.computer, confirm=self._confirm)

    def note_collected(self, collected: FolderReport, read_mailbox: bool) -> None:
        """What only the mailbox can tell holds until it is read again."""
        of_mail = [
            fact
            for fact in self.collected.facts
            if isinstance(fact, f.Invited)
            or (isinstance(fact, f.Failed) and fact.error.code.startswith("mail"))
        ]
        kept = () if read_mailbox else (fact for fact in of_mail if fact not in collected.facts)
        self.collected, self._sessions = collected._replace(facts=(*collected.facts, *kept)), {}

    def shown(
        self, key: str, request: Request, done: Report | None = None, lead: Sequence[Data] = ()
    ) -> Data:
        stamp, game = self._stamp(), self.opened(key, request.seat)
        reports = [*([done] if done else []), game.report]
        warnings = dict.fromkeys(warning for report in reports for warning in report.warnings)
        told = [
            block for each in warnings for block in self.ways_out.told(each, {"game": key}, game.report.path)
        ]
        if done:
            remarks = (fact for fact in done.facts if not isinstance(fact, f.Caution | _SHOWN_BY_THE_BOARD))
            lines = done.worded(remarks, "prompt" if self.ways_out.has_terminal else "guest")
            told += [text(line, "plain" if line.commands else "small") for line in lines]
        blocks = [*lead, *self.passing_on(game), *self._troubles(game.report.path), *told]
        seen = request.seen if key == request.game else None
        board = game.board(blocks, self._teaches(), seen)
        return {
            "game": {**board, "tools": game.tools(self.has_master, self.can_talk), "home": {"act": "games"}},
            "stamp": stamp,
        }

    def passing_on(self, game: OpenGame) -> list[Data]:
        if game.seats and game.mover is None and game.session.goes_by_link:
            with suppress(OrbisError):
                shared = game.session.send(link=True)
                return [share(shared.facts_of(f.LinkToShare)[0].text), *map(text, shared.remarks)]
        is_by_hand = not (game.session.passes_on or game.game.over or game.mover is not None) and game.seats
        waits = Message("To go on, pass {file} to the next player.", file=Path(game.report.path.name))
        return [text(waits)] if is_by_hand and game.game.awaited else []

    def _troubles(self, path: Path | None) -> Iterator[Data]:
        """Of the last exchange: those of one game, or with no `path` all."""
        for fact in self.collected.facts:
            if isinstance(fact, f.Failed) and not (
                path and fact.file and fact.file.resolve() != path.resolve()
            ):
                file = fact.file or path
                yield from self.ways_out.told(
                    fact.error.advice, {"game": self.key_of(file)} if file else {}, file
                )

    def games(self) -> Data:
        stamp, blocks = self._stamp(), list(self._troubles(None))
        for fact in self.collected.facts:
            if isinstance(fact, f.Invited):
                label = Message("Accept the invitation to '{game}'", game=fact.game.name)
                blocks.append(button(label, {"act": "accept", "text": fact.game.id[:8]}, "main"))
        listed = [block for row in self.folder.status()["games"] for block in self._listed(dict(row))]
        blocks += [text(Term("page", "Your games"), "heading"), *listed] if listed else [text(WELCOME)]
        offers = self.offers(not listed) if self.target.is_dir() else []
        return {"start": [*blocks, *offers, button(TOOLS["rules"], {"act": "rules"})], "stamp": stamp}

    def _listed(self, row: Data) -> Iterator[Data]:
        path = Path(str(row["file"]))
        request = {"act": "look", "game": self.key_of(path)}
        if "error" in row:
            yield button(path.name, request, "row", Message("This file cannot be read."))
            return
        waiting, winners = (Names(cast(list[str], row[name])) for name in ("waiting_for", "winners"))
        if row["over"]:
            state = (
                Message("Over. Won by {names}.", names=winners)
                if winners.parts
                else Term("page", "Game over")
            )
        elif row["my_turn"]:
            state = Message("Your turn, in round {round}.", round=row["round"])
        else:
            state = Message("Round {round}, waiting for {names}.", round=row["round"], names=waiting)
        file = Lines(path.name) if self.ways_out.has_terminal else None
        yield {
            **button(str(row["name"]), request, "row", Sentences(state, file)),
            "mark": "mine" if row["my_turn"] else None,
        }

    def offers(self, is_first: bool) -> list[Data]:
        levels = {
            "greedy": Term("bot's level", "Easy"),
            "strong": Term("bot's level", "Hard"),
            **({"master": Term("bot's level", "Master")} if self.has_master else {}),
        }
        starts = [button(label, {"act": "new", "text": level}) for level, label in levels.items()]
        name = field("name", Message("What is your name?"), limits.NAME_LENGTH, self.own_name())
        return [fold(Message("Play against a bot"), [name, *starts], is_first, "offers")]

    def own_name(self) -> str:
        from orbis_cli.api import settings

        with suppress(OrbisError):
            return settings.read(self.computer).name
        return ""

    def start(self, request: Request) -> Data:
        name = request.values.get("name", "").strip() or str(Term("a player with no name", "You"))
        return self.begin([name, f"bot:{request.text}"], 1, request)

    def begin(self, players: Sequence[str], here: int, request: Request) -> Data:
        """The first so many of the players sit here."""
        from orbis_cli.api.new_games import start

        game = start(list(players), language=self.language)
        session = Session(free_save_in(self.target), home=self.computer)
        session.new(game)
        for seat in game.seats[:here]:
            session.join(seat.name)
        return self.shown(self.key_of(session.path), request)

    def _teaches(self) -> bool:
        return len(self._paths()) == 1

    def key_of(self, path: Path) -> str:
        return digest("file", ascii(plain(path.name)))[:12]

    def _paths(self) -> dict[str, Path]:
        return {self.key_of(path): path for path in self.folder.saves()}

    def _stamp(self) -> str:
        """Changes whenever a save does, or what the last exchange has to tell."""
        files = [
            (key, each.st_mtime_ns, each.st_size)
            for key, path in self._paths().items()
            if path.exists() and (each := path.stat())
        ]
        troubles = [error.message for error in self.collected.errors]
        invitations = [fact.game.id for fact in self.collected.facts if isinstance(fact, f.Invited)]
        return digest("stamp", files, ascii(troubles), invitations)[:16]
