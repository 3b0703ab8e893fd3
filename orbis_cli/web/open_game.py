"""One game on the page: what it shows, and what the player does in it."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from orbis_cli import facts as f
from orbis_cli.api.session import Session
from orbis_cli.compose.outcome import Statements
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message, Term, Words
from orbis_cli.record.beside import free_seats
from orbis_cli.record.phase import BotsDue, mover_among, playable
from orbis_cli.record.turns import turns_to_undo
from orbis_cli.render.page import guide
from orbis_cli.render.page.blocks import Data, button, sheet, text
from orbis_cli.render.page.screens import TOOLS, Screens, move_told
from orbis_cli.render.sentences.notices import notices, request_with_code
from orbis_cli.render.sentences.sayings import due_told, recent_sayings
from orbis_cli.report import Report
from orbis_cli.rules.move import Move

_MOST_PLAYED_OUT = 4


class OpenGame:
    """`looker` is the seat that has said that nobody else looks at the screen."""

    def __init__(self, session: Session, key: str, looker: int | None, is_shared: bool = False) -> None:
        self.session, self.report = session, session.look(current=True)
        self.game = game = self.report.game
        self.seats = self.report.seats if is_shared else session.seats_played_here(self.report)
        self.mover = mover_among(self.seats, game.phase)
        # Only this machine's own seats, since a guest's secret is here too.
        self.name = None if self.mover is None or len(self.report.seats) < 2 else game.seats[self.mover].name
        self.sight = self.report.sight
        if self.name and game.draws.face_down and looker == self.mover:
            self.sight = session.look(self.name).sight
        self.can_choose = self.mover is not None and self.sight.is_to_move(self.mover)
        self.can_choose &= None not in self.sight.position.market
        place = {"game": key, "head": game.head, "seat": looker if looker == self.mover else None}
        self.screens = Screens(
            self.sight, place, next(iter(self.seats), 0) if self.mover is None else self.mover
        )

    def board(self, lead: Sequence[Data], teaches: bool, seen: int | None) -> Data:
        sight, screens = self.sight, self.screens
        lessons = guide.LESSONS[sight.position.round - 1 :][:1] if teaches and self.can_choose else ()
        result = list(screens.result(sight))
        news = [
            *result[:1],
            *lead,
            *self._asked_of_me(),
            *result[1:],
            *(text(lesson, "heading") for lesson in lessons),
            *screens.recent(),
            *(text(saying, "note") for saying in recent_sayings(self.game)),
            *(text(line, "small") for line in filter(None, [due_told(sight), *notices(sight)])),
        ]
        board = {**screens.board(sight, news, self.can_choose), "recap": self._recap(seen)}
        board |= {"seen": len(sight.turns), "mine": self.can_choose}
        if self.can_choose:
            is_alone = len(self.seats) == 1
            board["title"] = Term("page", "Your turn") if is_alone else board["title"]
            board["prompt"] = (
                Message("Tap a god") if sight.position.mover.pyramid.full else Message("Tap a tile")
            )
        if sight.over:
            last = len(sight.turns)
            board["steps"] = {"at": last, "last": last, "request": screens.asking("step")}
        return board

    def tools(self, can_review: bool, can_talk: bool) -> list[Data]:
        tool = self.screens.tool
        first = tool("review", can_review) if self.sight.over else tool("hint", self.can_choose)
        story = tool("story") if can_talk else self.screens.story_tool()
        return [first, tool("undo", self.undoer is not None), story, tool("score"), tool("rules")]

    @cached_property
    def undoer(self) -> int | None:
        try:
            owner = turns_to_undo(self.game)[0].author
        except OrbisError:
            return None
        return owner if owner in self.seats else None

    def _recap(self, seen: int | None) -> list[Data]:
        """The table before the turns that are new to the player, and after each of them."""
        turns = self.sight.turns
        own = [number for number, turn in enumerate(turns, 1) if turn.before.seat in self.seats]
        if seen is None:
            seen = len(turns) if self.sight.over or not own else own[-1]
        first = max(seen, len(turns) - _MOST_PLAYED_OUT)
        numbers = range(first, len(turns) + 1) if first < len(turns) else ()
        return [self.screens.step(number) for number in numbers]

    def _asked_of_me(self) -> Iterator[Data]:
        game, asking = self.game, self.screens.asking
        if game.over:
            yield button(Term("button", "Play again"), asking("rematch"))
            return
        if not self.seats:
            names = game.names(free_seats(game))
            yield from [text(Message("Who are you?"), "heading")] if names else []
            yield from (button(name, asking("join", text=name), "main") for name in names)
        for name in game.names(set(self.seats) & set(game.handed_over)):
            yield text(Message("A bot plays for you, {name}. You can take your seat back.", name=name))
            yield button(Term("button", "Take my seat back"), asking("join", text=name), "main")
        for request in game.waiting:
            yield text(request_with_code(game, request), "warning")
            for name in game.names(set(request.awaited) & set(self.seats)):
                agree = asking("agree", text=request.code, values={"name": name})
                yield button(Message("Agree, as {name}?", name=name), agree)
        if isinstance(playable(game.phase), BotsDue) and self.seats and not self.report.facts_of(f.Problem):
            yield button(Term("button", "Let the bot play"), asking("auto"), "main")
        if self.name and not self.can_choose and game.draws.face_down:
            label = Message("Only {name} is looking at the screen", name=self.name)
            yield button(label, asking("look", seat=self.mover), "main")

    def hint(self, options: Sequence[tuple[Move, Sequence[Words]]]) -> Data:
        """A tap on a move chooses it on the board, and plays nothing yet."""
        blocks = [text(Message("The bot would play the first of these. Tap one to see it on the board."))]
        for move, reasons in options:
            request = self.screens.asking("choose", choice=move._asdict())
            why = Statements(*reasons)
            blocks.append(button(move_told(self.sight.position, move), request, "row", why))
        return sheet(TOOLS["hint"], blocks)

    def play(self, move: str) -> Report:
        """A word that crosses the move changes the hash, but not the board."""
        try:
            return self.session.play(move, as_name=self.name, after=self.game.hash, exact=True)
        except OrbisError as refusal:
            now = self.session.look(public=True).game
            if refusal.code not in ("wrong-board", "unseen-turns") or now.head != self.game.head:
                raise
        return self.session.play(move, as_name=self.name, after=now.hash, exact=True)
