"""Collecting the saves and turn codes in mails and pasted texts, and finding the newest good copy."""

from pathlib import Path

from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.refusals import Source
from orbis_cli.mail.unpack.pasted_save import find_saves
from orbis_cli.mail.unpack.pieces import Piece, pieces_of
from orbis_cli.messages import Command, Message, Remedy, Term
from orbis_cli.record.compare import compare, extent
from orbis_cli.record.game import Game
from orbis_cli.record.link import FoundLink, find_links
from orbis_cli.record.save_file import SaveReader
from orbis_cli.record.turn_code import FoundCode, adds_nothing, apply_code, fault_of, find_codes
from orbis_cli.saves.gate.judge import Rival
from orbis_cli.saves.gate.refusals import fork_told
from orbis_cli.store.folder import looks_like_save


class Inbox:
    def __init__(self, reader: SaveReader) -> None:
        self._reader = reader
        self.games: dict[str, Game] = {}  # attached saves, by hash
        self.codes: dict[FoundCode, Source] = {}  # each with the mail that it was first found in
        self.links: dict[FoundLink, None] = {}
        self._first_codes: dict[Source, FoundCode] = {}
        self.faults: list[OrbisError] = []
        self.unopened: list[OrbisError] = []  # pictures, PDFs and the like, which matter only if no turn came

    def add(self, raw: bytes, source: Source) -> None:
        """Take what one mail or text holds. A bad one is noted, and does not stop the rest."""
        try:
            for piece in pieces_of(raw, source):
                if isinstance(piece, OrbisError):
                    (self.unopened if piece.code == "no-turn" else self.faults).append(piece)
                else:
                    self._add_piece(piece, source)
        except OrbisError as fault:
            self.faults.append(fault)

    def _add_piece(self, piece: Piece, source: Source) -> None:
        faults = []
        if looks_like_save(piece.content):
            faults = self._add_saves([[piece.content]], source)
            if not faults:
                return
        tries = [self._add_saves(saves, source) for saves in map(find_saves, piece.readings) if saves]
        if all(tries):
            self.faults += tries[-1] if tries else faults
        self.links |= dict.fromkeys(link for reading in piece.readings for link in find_links(reading))
        self._add_codes([find_codes(reading) for reading in piece.readings], source)

    def _add_saves(self, saves: list[list[bytes]], source: Source) -> list[OrbisError]:
        """Each save comes in several forms, and the first good one is kept. Returns the bad saves' faults."""
        name, faults = Term("source", "the save in {source}", source=source), []
        for forms in saves:
            refusals = []
            for form in forms:
                try:
                    game = self._reader.read(form, name)
                except OrbisError as fault:
                    refusals.append(fault)
                else:
                    self.games[game.hash] = game
                    break
            else:
                faults.append(refusals[0])
        return faults

    def _add_codes(self, readings: list[list[FoundCode]], source: Source) -> None:
        best = max(readings, key=lambda codes: (sum(code.payload is not None for code in codes), len(codes)))
        for code in best:
            self._first_codes.setdefault(self.codes.setdefault(code, source), code)

    def offers_for(self, ours: Game) -> tuple[list[Game], list[OrbisError]]:
        """The good copies of our game, the longest first, and the faults of codes that may be newer."""
        offers = _Offers(ours, [game for game in self.games.values() if game.id == ours.id])
        codes = [code for code in self.codes if code.game == ours.id[:8] or code.payload is None]
        codes.sort(key=lambda code: (code.entries or 0, len(code.payload or "")), reverse=True)
        # The newest first, since it spares replaying the older ones. Those that fail are tried again,
        # the oldest first: the short codes of a sealed game each build on the one before.
        failed = [code for code in codes if offers.add_code(code)]
        faults = [(code, fault) for code in reversed(failed) if (fault := offers.add_code(code))]
        newest = sorted(offers.games.values(), key=lambda game: (extent(game), game.last_time), reverse=True)
        return newest, [fault for code, fault in faults if self._may_be_newer(code, ours, newest)]

    def _may_be_newer(self, code: FoundCode, ours: Game, offers: list[Game]) -> bool:
        if code.game != ours.id[:8]:
            # Its label is damaged or another game's. With nothing better in its mail, it may be the turn.
            is_first = self._first_codes[self.codes[code]] == code
            return not offers or (code.game is None and not self.games and is_first)
        return not offers or (code.entries or 0) > len(offers[0].events)


class _Offers:
    """The good copies of one game that have been found so far."""

    def __init__(self, ours: Game, saves: list[Game]) -> None:
        self.games: dict[str, Game] = {}  # by hash
        self._ours = ours
        self._base = ours  # what codes are applied to: the furthest copy that continues ours
        self._longest: Game | None = None
        for game in sorted(saves, key=extent, reverse=True):
            self._add(game)

    def add_code(self, code: FoundCode) -> OrbisError | None:
        """Gives the code's fault, if it has one."""
        if self._longest is None or not adds_nothing(code, self._longest):
            try:
                self._add(apply_code(code, self._base))
            except OrbisError as fault:
                return fault
        return None

    def _add(self, game: Game) -> None:
        self.games.setdefault(game.hash, game)
        self._longest = max(self._longest or game, game, key=extent)
        if extent(game) > extent(self._base) and compare(self._ours, game).verdict == "further":
            self._base = game


def merged_offer(ours: Game, offers: list[Game], source: Source, file: Path) -> Game | None:
    """All that the offers add to our game, or None if they add nothing."""
    merged = None
    for offer in offers:
        if compare(ours, offer).verdict != "further":
            continue
        comparison = compare(merged or offer, offer)
        if merged and comparison.verdict == "fork":
            sides = fork_told(Rival(merged, comparison), offer, source, Term("source", "one mail"))
            remedy = Remedy(
                "Neither side was chosen. Agree on one, save just that mail, and type:\n  {command}",
                command=Command("receive", "MAIL", "--into", file),
            )
            raise OrbisError("fork", sides, remedy=remedy)
        merged = comparison.merged
    return merged


def no_turn(inbox: Inbox, ours: Game | None, source: Source, file: Path) -> OrbisError:
    if inbox.faults:
        return inbox.faults[-1]
    if damaged := [code for code in inbox.codes if code.payload is None]:
        return fault_of(damaged[0])
    if inbox.codes and ours is None:
        cause = Message(
            "A turn code only brings a copy up to date, and there is no {file}. You need the attached save.",
            file=file,
        )
        return OrbisError("needs-save", cause, remedy=Remedy("Receive that file, or the whole mail, first."))
    if inbox.codes and ours:
        cause = Message(
            "The turn code is for game {other}, and {file} is '{game}' ({id}).",
            other=next(iter(inbox.codes)).game,
            file=file,
            game=ours.name,
            id=ours.id[:8],
        )
        return OrbisError("other-game", cause, remedy=Remedy("Name that game's save."))
    if inbox.unopened:
        return inbox.unopened[0]
    return OrbisError(
        "no-turn",
        Message("There is no Orbis save in {source}, and no link or turn code.", source=source),
        remedy=Remedy("Give the save, or the whole turn mail."),
    )
