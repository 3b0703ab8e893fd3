"""Checking a save in full."""

from collections import Counter
from pathlib import Path
from typing import Any

from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.model import schema_errors
from orbis_cli.jsonfile.read import read_json
from orbis_cli.messages import Message, Remedy, Term
from orbis_cli.record.game import Game
from orbis_cli.record.save_file import read_game
from orbis_cli.render.sentences.entries import told
from orbis_cli.store.files import read_file
from orbis_cli.text import excerpt


def verify(path: Path) -> dict[str, Any]:
    raw = read_file(path)
    game = read_game(raw, path)
    for place, problem in schema_errors("save", read_json(raw, path)):
        cause = Message(
            "{file} does not fit the published schema at '{place}': {problem}.",
            file=path,
            place=".".join(map(excerpt, place)),
            problem=problem,
        )
        raise OrbisError("invalid", cause, remedy=Remedy("Get a good copy."))
    summary: dict[str, Any] = {"ok": True, "id": game.id, "hash": game.hash, "sealed": game.sealed}
    summary |= {"turn": game.position.turn, "entries": len(game.events)}
    return summary | _signatures(game) if game.sealed else summary


def _signatures(game: Game) -> dict[str, Any]:
    signed = Counter(event.author for event in game.events)
    entries = [{"signer": game.seats[event.author].name, "entry": str(told(event))} for event in game.events]
    consents = [
        {
            "signer": consent.player,
            "entry": str(Term("signed", "consent to {request}", request=consent.request[:8])),
        }
        for consent in game.consents
    ]
    return {
        "fingerprint": None if game.unjoined else game.fingerprint,
        "seats": [
            {"name": seat.name, "key": seat.key or None, "signed": signed[index]}
            for index, seat in enumerate(game.seats)
        ],
        "signatures": entries + consents,
    }
