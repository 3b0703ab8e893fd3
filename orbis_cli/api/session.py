"""The API's way to a saved game, with this machine's seats: what the commands do, as methods."""

from orbis_cli.api import arguments
from orbis_cli.api.arguments import File
from orbis_cli.exchange.routes import routes
from orbis_cli.guests.host import host
from orbis_cli.guests.receive import receive
from orbis_cli.notation.read import read_move
from orbis_cli.record.game import Game
from orbis_cli.saves import session as transaction
from orbis_cli.saves.actions.action import Action
from orbis_cli.saves.actions.agreeing import Agree
from orbis_cli.saves.actions.joining import Join
from orbis_cli.saves.actions.saying import Say
from orbis_cli.saves.actions.seats import HandOver, Rekey, Resign
from orbis_cli.saves.actions.turns import LetBotPlay, Play, Undo
from orbis_cli.saves.guards import Guards
from orbis_cli.saves.leave import leave
from orbis_cli.saves.report import Report
from orbis_cli.saves.start import start
from orbis_cli.store.machine import Machine


class Session:
    """One save. `home` stands in for ORBIS_HOME; `push` and `send` pass each change on."""

    def __init__(
        self, path: File = "save.json", *, home: File | None = None, push: bool = False, send: bool = False
    ) -> None:
        machine = Machine(None if home is None else arguments.file(home, "home"))
        self._session = transaction.Session(machine, arguments.file(path, "path"), routes(push, send))

    def new(self, game: Game, *, force: bool = False) -> Report:
        return start(self._session, arguments.game(game), force)

    def look(self, as_name: str | None = None, *, public: bool = False) -> Report:
        return self._session.look(arguments.optional_text(as_name, "as_name"), public)

    def receive(self, file: File, *, theirs: bool = False, as_name: str | None = None) -> Report:
        as_name = arguments.optional_text(as_name, "as_name")
        return receive(self._session, arguments.file(file, "file"), theirs, as_name)

    def join(self, name: str) -> Report:
        return self._do(Join(arguments.text(name, "name")))

    def host(self, guest: str, *more: str, as_name: str | None = None, force: bool = False) -> Report:
        guests = [arguments.text(name, "guest") for name in (guest, *more)]
        return host(self._session, guests, arguments.optional_text(as_name, "as_name"), force)

    def say(self, text: str = "", *, away: str | None = None, as_name: str | None = None) -> Report:
        saying = Say(arguments.text(text, "text"), arguments.optional_text(away, "away"))
        return self._session.do(saying, Guards(arguments.optional_text(as_name, "as_name")))

    def leave(self, as_name: str | None = None, *, forget_secret: bool = False) -> Report:
        return leave(self._session, arguments.optional_text(as_name, "as_name"), forget_secret)

    def play(
        self,
        move: str,
        *,
        as_name: str | None = None,
        turn: int | None = None,
        after: str | None = None,
        exact: bool = False,
        note: str | None = None,
        dry_run: bool = False,
    ) -> Report:
        typed, note = read_move(arguments.text(move, "move")), arguments.optional_text(note, "note")
        return self._do(Play(typed, exact, note, dry_run), as_name, after, turn)

    def auto(
        self,
        bot: str | None = None,
        *,
        as_name: str | None = None,
        turn: int | None = None,
        after: str | None = None,
    ) -> Report:
        return self._do(LetBotPlay(arguments.optional_text(bot, "bot")), as_name, after, turn)

    def undo(
        self, *, as_name: str | None = None, after: str | None = None, note: str | None = None
    ) -> Report:
        return self._do(Undo(arguments.optional_text(note, "note")), as_name, after)

    def resign(self, *, as_name: str | None = None, after: str | None = None) -> Report:
        return self._do(Resign(), as_name, after)

    def hand_over(
        self, name: str, *more: str, as_name: str | None = None, after: str | None = None
    ) -> Report:
        return self._do(
            HandOver(tuple(arguments.text(each, "name") for each in (name, *more))), as_name, after
        )

    def rekey(self, name: str, *, after: str | None = None) -> Report:
        return self._do(Rekey(arguments.text(name, "name")), after=after)

    def agree(
        self,
        seat: str | None = None,
        *,
        code: str | None = None,
        as_name: str | None = None,
        after: str | None = None,
    ) -> Report:
        return self._do(
            Agree(arguments.optional_text(seat, "seat"), arguments.optional_text(code, "code")),
            as_name,
            after,
        )

    def _do(
        self, action: Action, as_name: str | None = None, after: str | None = None, turn: int | None = None
    ) -> Report:
        guards = Guards(
            arguments.optional_text(as_name, "as_name"),
            arguments.optional_number(turn, "turn"),
            arguments.optional_text(after, "after"),
        )
        return self._session.do(action, guards)
