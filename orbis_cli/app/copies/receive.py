"""Taking in a save, a mail, a mailbox or pasted text."""

import os
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from orbis_cli.app.copies.gate import Arrival, take_in
from orbis_cli.app.copies.inbox import Inbox, merged_offer, no_turn
from orbis_cli.errors import OrbisError
from orbis_cli.formats.decode import is_board, text_of
from orbis_cli.formats.save_file import read_game
from orbis_cli.record.compare import compare, extent
from orbis_cli.record.game import Game
from orbis_cli.store.files import opened, read_file
from orbis_cli.store.folder import load_game
from orbis_cli.text import listed, shell_path
from orbis_cli.transport.mail.read import MAIL_BYTES, is_maildir, is_mbox, maildir_files, mbox_mails


def receive(origin: Path | BinaryIO, into: Path, theirs: bool = False) -> Arrival:
    source = shell_path(origin) if isinstance(origin, Path) else "the pasted text"
    command = (
        f"orbis receive {source if isinstance(origin, Path) else '-'} --into {shell_path(into)} --theirs"
    )
    inbox, first = Inbox(), b""
    for number, (raw, name) in enumerate(_texts(origin, source)):
        if number == 0 and name == source:
            first = raw
            if _is_meant_as_save(raw):
                return take_in(read_game(raw, source), into, source, command, theirs)
        inbox.add(raw, name)
    if not inbox.games and not inbox.codes and is_board(text_of(first[:400], errors="replace")):
        read_game(first, source)  # refuses it as a board
    arrival = take_in(_newest(inbox, into, source, theirs), into, source, command, theirs)
    for fault in inbox.faults[-5:]:
        arrival.table.warn(f"Passed over: {fault.message.splitlines()[0]}")
    return arrival


def _is_meant_as_save(raw: bytes) -> bool:
    start = text_of(raw[:4096], errors="replace").strip().strip("\u00a0")
    return start[:1] in ("", "{") or start.startswith("<<<<<<<")


def _texts(origin: Path | BinaryIO, source: str) -> Iterator[tuple[bytes, str]]:
    if not isinstance(origin, Path):
        yield from _texts_in(origin, source)
    elif is_maildir(origin):
        yield from ((read_file(file, MAIL_BYTES), shell_path(file)) for file in maildir_files(origin))
    else:
        with opened(origin) as stream:
            yield from _texts_in(stream, source)


def _texts_in(stream: BinaryIO, source: str) -> Iterator[tuple[bytes, str]]:
    start = [stream.readline(4096), stream.readline(4096)]
    if is_mbox(b"".join(start)):
        lines = chain(start, iter(lambda: stream.readline(MAIL_BYTES + 1), b""))
        yield from ((raw, f"mail {number} of {source}") for number, raw in enumerate(mbox_mails(lines), 1))
    else:
        # At a terminal, reading on after the end of the input would wait for a second one.
        rest = stream.read(MAIL_BYTES) if start[1] else b""
        yield b"".join([*start, rest]), source


def _newest(inbox: Inbox, into: Path, source: str, theirs: bool) -> Game:
    file, attached = shell_path(into), list(inbox.games.values())
    try:
        ours = load_game(into) if os.path.exists(into) else None
    except OrbisError:
        if not attached:
            raise
        ours = None  # the gate says what is wrong with it
    if ours is None and len({game.id for game in attached}) > 1:
        names = listed(sorted({f"'{game.name}'" for game in attached}))
        raise OrbisError(
            "other-game", f"{source} holds several games: {names}. Receive one of its mails on its own first."
        )
    base = ours or max(attached, key=extent, default=None)
    offers, faults = inbox.offers_for(base) if base else ([], [])
    if faults:
        raise faults[-1]
    if base is None or not (offers or attached):
        raise no_turn(inbox, ours, source, file)
    latest = max(offers or attached, key=lambda game: (game.last_time, extent(game)))
    if theirs and (rivals := [game for game in offers if compare(base, game).verdict == "fork"]):
        return rivals[0]
    news = merged_offer(base, offers, source)
    if (
        news is None
        and compare(base, latest).verdict == "older"
        and base.hash in {game.hash for game in offers}
    ):
        return base
    return news or latest
