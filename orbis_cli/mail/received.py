"""Finding the newest copy of a game in a save, a mail, a mailbox or pasted text."""

import os
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from orbis_cli.errors import OrbisError
from orbis_cli.facts import Notice
from orbis_cli.jsonfile.read import is_board, text_of
from orbis_cli.jsonfile.refusals import Source, board_given
from orbis_cli.mail.inbox import Inbox, merged_offer, no_turn
from orbis_cli.mail.unpack.limits import MAIL_BYTES
from orbis_cli.mail.unpack.mails import bundle_files, is_maildir, is_mbox, maildir_files, mbox_mails
from orbis_cli.messages import Message, Names, Remedy, Term
from orbis_cli.record.compare import compare, extent
from orbis_cli.record.game import Game
from orbis_cli.record.link import cut_link, game_in
from orbis_cli.record.turn_code import first_copy_in
from orbis_cli.saves.links import editions_known
from orbis_cli.saves.saved_game import SavedGame
from orbis_cli.store.files import opened, read_file


def newest_copy(
    saved: SavedGame, origin: Path | BinaryIO, source: Source, theirs: bool
) -> tuple[Game, list[Notice], str | None]:
    """With a notice of what was passed over, and the site, if the game came by link."""
    inbox = Inbox(saved.machine.reader)
    game = _game_in(saved, origin, source, inbox)
    sites = _open_links(saved, inbox)
    game = game or _newest(saved, inbox, source, theirs)
    return (
        game,
        [Notice(Message("Passed over: {cause}", cause=fault.cause)) for fault in inbox.faults[-5:]],
        sites.get(game.id),
    )


def _open_links(saved: SavedGame, inbox: Inbox) -> dict[str, str]:
    """Their games go into the inbox. Gives the site of each game's first link."""
    sites: dict[str, str] = {}
    for link in inbox.links:
        try:
            game = game_in(link, editions_known(saved))
        except OrbisError as fault:
            inbox.faults.append(fault)
        else:
            inbox.games[game.hash] = game
            sites[game.id] = sites.get(game.id) or link.site
    return sites


def _game_in(saved: SavedGame, origin: Path | BinaryIO, source: Source, inbox: Inbox) -> Game | None:
    """The game, if the origin is a plain save. Otherwise all that it holds goes into the inbox."""
    first, refusal = b"", None
    for number, (raw, name) in enumerate(texts_of(origin, source)):
        if number == 0 and name is source:
            first = raw
            try:
                if _is_meant_as_save(raw):
                    return saved.machine.reader.read(raw, source)
            except OrbisError as fault:
                if not _may_be_from_pasting(fault, raw):
                    raise
                refusal = fault
        inbox.add(raw, name)
    if not (inbox.games or inbox.codes or inbox.links):
        if re.search(rb"(?:\A|\n)https?://\S+\s*\Z", first[:2000]) and len(first) < 2000:
            raise cut_link()
        if refusal:
            raise refusal
        _refuse_a_board(text_of(first[:100_000], errors="replace"), source)
    return None


def _is_meant_as_save(raw: bytes) -> bool:
    start = text_of(raw[:4096], errors="replace").strip().strip("\u00a0")
    return not start.startswith("{\\rtf") and (start[:1] in ("", "{") or start.startswith("<<<<<<<"))


def _may_be_from_pasting(fault: OrbisError, raw: bytes) -> bool:
    """Text after a save, rewrapping, an editor's encoding or a web page's spaces: the inbox undoes these."""
    return fault.code in ("syntax", "cut-off", "unreadable") or "\u00a0" in text_of(raw, errors="replace")


def _refuse_a_board(text: str, source: Source) -> None:
    last_line = text.rstrip().rpartition("\n")[2]
    if "| ORBIS " in text and re.fullmatch(r"\|.*|\+-*", last_line):
        cause = Message(
            "Cannot read {source}: it is cut off in the middle of the board, and has no turn code.",
            source=source,
        )
        remedy = Remedy("Chats often cut long texts. Ask for just the turn code, or for the save as a file.")
        raise OrbisError("is-board" if is_board(text) else "no-turn", cause, remedy=remedy)
    if is_board(text):
        raise board_given(source)


def texts_of(origin: Path | BinaryIO, source: Source) -> Iterator[tuple[bytes, Source]]:
    if not isinstance(origin, Path):
        yield from _texts_in(origin, source)
    elif is_maildir(origin):
        yield from ((read_file(file, MAIL_BYTES), file) for file in maildir_files(origin))
    elif files := bundle_files(origin):
        for file in files:
            with opened(file) as stream:
                yield from _texts_in(stream, file)
    else:
        with opened(origin) as stream:
            yield from _texts_in(stream, source)


def _texts_in(stream: BinaryIO, source: Source) -> Iterator[tuple[bytes, Source]]:
    start = [stream.readline(4096), stream.readline(4096)]
    if is_mbox(b"".join(start)):
        lines = chain(start, iter(lambda: stream.readline(MAIL_BYTES + 1), b""))
        for number, raw in enumerate(mbox_mails(lines), 1):
            yield raw, Term("source", "mail {number} of {source}", number=number, source=source)
    else:
        # At a terminal, reading on after the end of the input would wait for a second one.
        rest = stream.read(MAIL_BYTES) if start[1] else b""
        yield b"".join([*start, rest]), source


def _newest(saved: SavedGame, inbox: Inbox, source: Source, theirs: bool) -> Game:
    file, attached = saved.path, list(inbox.games.values())
    try:
        ours = saved.machine.load(file) if os.path.exists(file) else None
    except OrbisError:
        if not attached:
            raise
        ours = None  # the gate says what is wrong with it
    if ours is None and not attached:
        attached = list(filter(None, map(first_copy_in, inbox.codes)))
    if ours is None and len({game.id for game in attached}) > 1:
        names = Names(sorted({f"'{game.name}'" for game in attached}))
        cause = Message("There are several games in {source}: {names}.", source=source, names=names)
        raise OrbisError("other-game", cause, remedy=Remedy("Receive one of its mails on its own first."))
    base = ours or max(attached, key=extent, default=None)
    offers, faults = inbox.offers_for(base) if base else ([], [])
    if faults:
        raise faults[-1]
    if base is None or not (offers or attached):
        raise no_turn(inbox, ours, source, file)
    latest = max(offers or attached, key=lambda game: (game.last_time, extent(game)))
    if theirs and (rivals := [game for game in offers if compare(base, game).verdict == "fork"]):
        return rivals[0]
    news = merged_offer(base, offers, source, file)
    if (
        news is None
        and compare(base, latest).verdict == "older"
        and base.hash in {game.hash for game in offers}
    ):
        return base
    return news or latest
