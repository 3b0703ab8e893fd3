"""What answers the page on the static site, where Python runs in the browser and games travel by link."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from orbis_cli import limits
from orbis_cli.api.computer import Computer
from orbis_cli.api.session import Session
from orbis_cli.editions.file import built_in_edition
from orbis_cli.editions.model import EditionFile
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message, Term, Words
from orbis_cli.record.game import Game
from orbis_cli.record.link import SOURCE, cut_link, find_links, game_in, write_link
from orbis_cli.record.phase import BotsDue
from orbis_cli.record.save_file import read_game, write_game
from orbis_cli.render.page.blocks import Data, button, field, fold, share, text
from orbis_cli.render.page.fork import two_versions
from orbis_cli.render.sentences.story import link_line, named
from orbis_cli.report import Report
from orbis_cli.rules.move import Move
from orbis_cli.web.handler import Handler
from orbis_cli.web.open_game import OpenGame
from orbis_cli.web.requests import Request
from orbis_cli.web.ways_out import without_commands


class SiteHandler(Handler):
    """`site` is the page's own address, and `editions` the files of those beside the built-in one."""

    has_master = False
    can_talk = False  # the chat is for that, and words would lengthen every later link

    def __init__(self, root: str, site: str, language: str, editions: Sequence[str] = ()) -> None:
        Path(root, "games").mkdir(parents=True, exist_ok=True)
        super().__init__(Path(root, "games"), Computer(Path(root, "home")), language)
        self.ways_out.has_terminal = False
        self._site, self._edition_files = site, editions

    def travelling(self, path: Path) -> Session:
        return self.session(path)

    def open_game(self, path: Path, key: str, looker: int | None) -> OpenGame:
        return OpenGame(self.session(path), key, looker, is_shared=True)

    def act(self, request: Request) -> Data:
        match request.act:
            case "link":
                return self._take(self._game_in(request.text or request.values.get("pasted", "")), request)
            case "file":
                game = read_game(request.text.encode(errors="replace"), Term("source", "that file"))
                write_link(game, self._site)  # which refuses what could not go on from here
                return self._take(game, request)
            case "leave":
                self.opened(request.game, None).session.leave()
                return self.shown(request.game, request)
        return super().act(request)

    def _game_in(self, pasted: str) -> Game:
        links = find_links(pasted)
        if not links:
            raise (
                cut_link()
                if "http" in pasted
                else OrbisError("no-turn", Message("There is no link in that text."))
            )
        return game_in(links[-1], self._editions())

    def _editions(self) -> Iterator[EditionFile]:
        yield built_in_edition()
        yield from (EditionFile.model_validate_json(Path(file).read_bytes()) for file in self._edition_files)
        for path in self.folder.saves():
            with suppress(OrbisError):
                yield self.session(path).look(public=True, shows=False).game.setup.edition

    def _take(self, game: Game, request: Request) -> Data:
        path = self.folder.save_of(game.id) or self.target / f"orbis-{game.id[:8]}.json"
        key, session = self.key_of(path), Session(path, home=self.computer)
        try:
            report = session.take(game, SOURCE)
        except OrbisError as error:
            if error.code == "out-of-date":
                older = Message("That link is older than the game in this browser, so here is the newer one.")
                return self.shown(key, request, lead=[text(older, "warning")])
            if error.code not in ("fork", "disputed"):
                raise
            return {**self.shown(key, request), **self._two_versions(session, game, key, error)}
        is_own = report.result == "same" and game.events and game.events[-1].author in report.seats
        waits = is_own and game.awaited and set(game.awaited).isdisjoint(report.seats)
        own = Message(
            "This is your own last link. Wait for one from {names}.", names=named(game, game.awaited)
        )
        return self.shown(key, request, lead=[text(own, "warning")] if waits else [])

    def _two_versions(self, session: Session, theirs: Game, key: str, refusal: OrbisError) -> Data:
        def take_theirs() -> None:
            session.take(theirs, SOURCE, True)

        take = self.ways_out.offered(
            Term("button", "Take the other side"), take_theirs, {"game": key}, theirs.hash
        )
        ours = session.look(public=True, shows=False).game
        return two_versions(ours, theirs, without_commands(refusal.cause) or "", take)

    def shown(
        self, key: str, request: Request, done: Report | None = None, lead: Sequence[Data] = ()
    ) -> Data:
        """The address bar always has the newest link, so the game outlives this browser's storage."""
        answer = super().shown(key, request, done, lead)
        assert self.last is not None
        with suppress(OrbisError):
            answer["address"] = write_link(self.last.game, self._site)
        return answer

    def passing_on(self, game: OpenGame) -> list[Data]:
        is_all_here = set(game.game.people) <= set(game.seats)
        if not game.seats or is_all_here:
            return []
        events = game.game.events
        has_acted = any(event.author in game.seats for event in events)
        is_elsewhere = game.mover is None and not isinstance(game.game.phase, BotsDue)
        link = self._link_of(game) if is_elsewhere and (has_acted or not events) else []
        # A name is picked with one tap, so the way back stays in view until the first move.
        return link if has_acted else [*link, *self._not_me(game)]

    def _not_me(self, game: OpenGame) -> Iterator[Data]:
        if len(game.seats) == 1 < len(game.game.people):
            label = Message("I am not {name}", name=game.game.seats[game.seats[0]].name)
            yield button(label, game.screens.asking("leave"))

    def _link_of(self, game: OpenGame) -> list[Data]:
        try:
            link = write_link(game.game, self._site)
        except OrbisError as refusal:
            return [text(refusal.advice, "warning")]
        too_long = Message(
            "Some chats cut off a link as long as this. If yours does, send the save as a file."
        )
        warning = [text(too_long, "warning")] if len(link) > limits.CHAT_CHARACTERS - 100 else []
        return [share(f"{link_line(game.sight)}\n{link}"), *warning]

    def beside_the_story(self, game: OpenGame) -> list[Data]:
        file = {"name": f"orbis-{game.game.id[:8]}.json", "text": write_game(game.game).decode()}
        download = {"kind": "download", "label": Term("button", "Download the save"), **file}
        return [*self._link_of(game), download, *self._not_me(game)]

    def hints(self, game: OpenGame) -> list[tuple[Move, Sequence[Words]]]:
        from orbis_cli.analysis.judging import bots_move
        from orbis_cli.render.reasons import at_once

        position = game.sight.position
        move = bots_move(position, "strong")
        return [(move, at_once(position, move))]

    def offers(self, is_first: bool) -> list[Data]:
        names = [
            field(f"player{seat}", label, limits.NAME_LENGTH)
            for seat, label in enumerate(
                [
                    Message("What is your name?"),
                    *(Term("field", "Player {number}", number=n) for n in (2, 3, 4)),
                ]
            )
        ]
        friends = [
            button(Term("button", "Play by link"), {"act": "new", "text": "link"}, "main"),
            button(Term("button", "Play at this phone"), {"act": "new", "text": "here"}),
        ]
        opening = [
            field("pasted", Message("Paste a link, or the whole message"), 40_000),
            button(Term("button", "Open the link"), {"act": "link"}, "main"),
            {"kind": "upload", "label": Term("button", "Open a save"), "request": {"act": "file"}},
        ]
        return [
            *super().offers(is_first),
            fold(Message("Play with friends"), [*names, *friends], group="offers"),
            fold(Message("Open a link or a save"), opening, group="offers"),
            text(Message("Games are kept in this browser and in their links. No server sees them."), "small"),
        ]

    def own_name(self) -> str:
        return ""

    def start(self, request: Request) -> Data:
        if request.text not in ("link", "here"):
            return super().start(request)
        names = [request.values.get(f"player{seat}", "").strip() for seat in range(4)]
        if not names[0] or len(players := list(filter(None, names))) < 2:
            raise OrbisError("usage", Message("Give your own name, and one to three more."))
        return self.begin(players, 1 if request.text == "link" else len(players), request)
