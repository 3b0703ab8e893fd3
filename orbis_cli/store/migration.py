"""Releases 0.1 and 0.2 kept a game's state in up to eight files. The first change to it makes them one."""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.read import read_json
from orbis_cli.record.save import Saying
from orbis_cli.store.checks import keep_older_checks
from orbis_cli.store.home import damaged, read_private, read_private_bytes
from orbis_cli.store.state import REMOTE, Alerted, Ledger, LocalState, part_id


class OlderFiles:
    def __init__(self, home: Path, game_id: str) -> None:
        game = home / "games" / game_id
        self._home = home
        self.seats = (game / "notes.json", game / "spare.json")
        self._seen = game / "seen.json"
        self._ledger = game / "guests" / "ledger.json"
        self._contact = home / "contacts" / f"{game_id}.json"
        self._alerts = home / "alerts" / game_id
        self._thread = home / "mail" / "threads" / game_id[:12]
        self._all = (*self.seats, self._ledger.parent, self._contact, self._alerts, self._thread)

    def exist(self) -> bool:
        return any(map(os.path.lexists, self._all))

    def as_state(self) -> LocalState:
        """Raises only if seats would be lost. Anything else that is damaged costs one more mail at most."""
        notes, spare = self.seats
        try:
            state = self._with_notes(notes)
        except OrbisError:
            if not os.path.lexists(spare):
                raise
            state = self._with_notes(spare)
        for step in (self._add_contact, self._add_ledger, self._add_seen, self._add_alerts, self._add_mail):
            with suppress(OrbisError, ValueError, TypeError, KeyError):
                step(state)
        return state

    def _with_notes(self, file: Path) -> LocalState:
        notes = _read(file) if any(map(os.path.lexists, self.seats)) else {}
        try:
            # That one save held something unsent. Its hash stands in for the parts, which are not known.
            unsent = [each[:16] for each in [notes.pop("unsent", "")] if each]
            state = LocalState.model_validate(notes | {"sending": {"made": unsent}})
        except (ValidationError, TypeError):
            raise damaged(file) from None
        state.ledger = Ledger() if state.guests else None
        return state

    def _add_contact(self, state: LocalState) -> None:
        contact = _read(self._contact)
        checked = LocalState.model_validate(
            {key: contact[key] for key in ("fork", "forks") if key in contact}
        )
        state.fork, state.forks = checked.fork, checked.forks
        if tried := contact.get("to_push"):
            state.sending.made = [*state.sending.made, tried[:16]]
            state.sending.release()
            state.pushed_from = state.path
        if tried or contact.get("by_git"):
            state.sending.has = {REMOTE: 0}

    def _add_ledger(self, state: LocalState) -> None:
        old = _read(self._ledger)
        kept = {key: old[key] for key in ("keys", "guests", "handled", "acting") if key in old}
        state.ledger = Ledger.model_validate(kept | {"answers": old.get("outbox", [])})
        if old.get("owes_push") or old.get("owes_table_mail"):
            # A push cleared the note of what was unsent, although the mail was still owed.
            state.sending.made = state.sending.made or [_read(self._seen)["hash"][:16]]
            state.sending.release()

    def _add_seen(self, state: LocalState) -> None:
        """The furthest copy tells what the guests have heard, and which turn an unsent save ended with."""
        if not (state.ledger or state.sending.made):
            return
        seen, sending = _read(self._seen), state.sending
        for guest in state.ledger.guests.values() if state.ledger else ():
            guest.heard = [part_id(Saying.model_validate(each)) for each in seen.get("sayings", [])]
        if seen["hash"][:16] in sending.made and seen["log"]:
            # Unlike the save's hash, that outlasts a word that comes in.
            sending.made = [*sending.made, seen["log"][-1]["hash"][:16]]
            sending.released += bool(sending.released)

    def _add_alerts(self, state: LocalState) -> None:
        for kind in ("notify", "announce"):
            with suppress(OrbisError):
                state.alerts[kind] = read_private(self._alerts / f"{kind}.json", Alerted)

    def _add_mail(self, state: LocalState) -> None:
        """A mailbox did not note which game a side was of, so each game gets them all."""
        with suppress(OrbisError):
            state.thread = read_private_bytes(self._thread).decode()[:100]
        for file in self._home.glob("mail/*/told.json"):
            told = _read(file)
            state.mailed_sides += map(str, told.get("sides", []))
            state.mailed_rivals += map(str, told.get("left", []))

    def remove(self) -> None:
        """They hold secrets, which must not outlast a seat that is given up."""
        if os.path.lexists(self._contact):
            keep_older_checks(self._home)
        for path in self._all:
            with suppress(OSError):
                shutil.rmtree(path) if path.is_dir() else path.unlink()


def _read(file: Path) -> dict[str, Any]:
    raw = read_private_bytes(file)
    try:
        content: dict[str, Any] = read_json(raw, file)
    except OrbisError:
        raise damaged(file) from None
    return content
