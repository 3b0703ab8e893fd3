"""`receive`: the turns and the guests' replies in a file or a pasted text."""

import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from orbis_cli import facts as f
from orbis_cli.errors import OrbisError
from orbis_cli.exchange.exchange import Exchange, Plan
from orbis_cli.jsonfile.refusals import Source
from orbis_cli.mail.received import newest_copy, texts_of
from orbis_cli.mail.unpack.limits import MAIL_BYTES
from orbis_cli.messages.sentences import Command, Term
from orbis_cli.record.seat_names import seat_called
from orbis_cli.report import Report, ReportedError, as_one, errors_in, has_arrival
from orbis_cli.saves.gate.take_in import Offer, take_in
from orbis_cli.saves.links import note_site
from orbis_cli.saves.saved_game import SavedGame
from orbis_cli.store.folder import game_id_of, looks_like_save, near

if TYPE_CHECKING:
    from orbis_cli.guests.reading.reply import Reply


def receive(
    saved: SavedGame, origin: Path | BinaryIO, theirs: bool = False, as_name: str | None = None
) -> Report:
    """A mailbox can hold both. Its turns come first, since a reply counts only for the game as it is."""
    given = _as_link(origin) or origin if isinstance(origin, Path) else origin.read(MAIL_BYTES + 1)
    hosted, replies = _replies_in(saved, given)
    if hosted.path != saved.path and game_id_of(saved.path):
        # Replies about another game must not hide a turn in this one.
        with _unless_only_replies():
            if has_arrival(taken := _take_turns(saved, given, theirs, as_name)):
                return _served(saved, [], taken, as_name)
    facts: list[f.Fact] = []
    with _unless_only_replies() if replies else nullcontext():
        facts += _take_turns(hosted, given, theirs, as_name)
    return _served(hosted, replies, facts, as_name)


def _as_link(path: Path) -> bytes | None:
    """What was given in place of a file's name, with the slash that a path drops."""
    text = path.as_posix()
    if os.path.lexists(path) or not re.search(r"https?:/|#O[1-9]", text):
        return None
    return os.fsencode(re.sub(r"(https?):/+", r"\1://", text))


@contextmanager
def _unless_only_replies() -> Iterator[None]:
    """Beside a reply, the lack of a new turn is no fault."""
    try:
        yield
    except OrbisError as error:
        if error.code in ("fork", "disputed"):
            raise


def _take_turns(saved: SavedGame, given: Path | bytes, theirs: bool, as_name: str | None) -> list[f.Fact]:
    origin, source = _opened(given)
    game, passed_over, site = newest_copy(saved, origin, source, theirs)
    if as_name is not None:
        seat_called(game, as_name)
    is_one_link = site is not None and isinstance(given, bytes) and len(given.split()) == 1
    typed = given if isinstance(given, Path) else os.fsdecode(given).strip() if is_one_link else "-"
    again = Command("receive", typed, "--into", saved.path, "--theirs")
    facts = take_in(saved, Offer(game, source, again, theirs))
    if site is not None:
        note_site(saved, site)
    return [*facts, *passed_over]


def _opened(given: Path | bytes) -> tuple[Path | BinaryIO, Source]:
    return (
        (given, given) if isinstance(given, Path) else (io.BytesIO(given), Term("source", "the pasted text"))
    )


def _replies_in(saved: SavedGame, given: Path | bytes) -> tuple[SavedGame, list["Reply"]]:
    """Those for the save's game, or else for the first that they are about. A key names its game."""
    machine, wanted, replies = saved.machine, game_id_of(saved.path), list["Reply"]()
    for raw, _ in texts_of(*_opened(given)):
        if len(raw) <= MAIL_BYTES and not looks_like_save(raw[:4096]):
            from orbis_cli.guests.reading.reply import read_reply

            replies += filter(None, [read_reply(raw)])
    starts = dict.fromkeys(key[:8] for reply in replies for key in (*reply.keys, *reply.older_keys))
    memories = [memory for start in starts for memory in machine.memories(start)]
    for memory in sorted(memories, key=lambda memory: memory.id != wanted):
        keys = memory.state.ledger.keys if memory.state.ledger else {}
        own = [reply for reply in replies if any(key in keys for key in (*reply.keys, *reply.older_keys))]
        path = saved.path if memory.id == wanted else memory.state.own_file
        if own and path:
            return SavedGame(machine, near(path)), own
    return saved, []


def _served(saved: SavedGame, replies: list["Reply"], arrival: list[f.Fact], as_name: str | None) -> Report:
    if not replies and not (has_arrival(arrival) and saved.machine.memory(saved.load().id).state.guests):
        return saved.look(as_name, arrival)
    exchange = Exchange(saved.machine, saved.path, Plan("hosted", "hosted", "hosted"))
    exchange.pull()
    if replies:
        exchange.take_replies(saved.path, replies)
    news = exchange.pass_on()
    facts = [*arrival, *news.general, *news.of(saved.path)]
    if (
        replies
        and not has_arrival(facts)
        and not any(isinstance(fact, f.Caution | f.Failed) for fact in facts)
    ):
        facts.append(f.ReplyPassedOver(was_answered=any(isinstance(fact, f.Delivery) for fact in facts)))
    report = saved.look(as_name, [fact for fact in facts if not isinstance(fact, f.Failed)])
    if errors := errors_in(facts):
        raise ReportedError(as_one(errors), report)
    return report
