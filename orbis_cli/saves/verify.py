"""Checking a save in full."""

from collections import Counter
from pathlib import Path

from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.model import schema_errors
from orbis_cli.jsonfile.read import read_json
from orbis_cli.messages import Message, Remedy, Term
from orbis_cli.record.game import SEALED, Game
from orbis_cli.record.save_file import read_game
from orbis_cli.render.cautions import caution_told
from orbis_cli.render.sentences.entries import told
from orbis_cli.render.text.verify import VerifyData
from orbis_cli.saves.cautions import other_copies_of
from orbis_cli.store.files import read_file
from orbis_cli.store.machine import Machine
from orbis_cli.text import excerpt


def verify(machine: Machine, path: Path) -> VerifyData:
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
    summary = VerifyData(
        ok=True,
        id=game.id,
        hash=game.hash,
        sealed=game.draws == SEALED,
        turn=game.position.turn,
        entries=len(game.events),
        warnings=[str(caution_told(copy, path)) for copy in other_copies_of(machine, game, path)],
    )
    if game.draws.needs_keys:
        _add_signatures(summary, game)
    return summary


def _add_signatures(summary: VerifyData, game: Game) -> None:
    signed = Counter(event.author for event in game.events)
    entries = [{"signer": game.seats[event.author].name, "entry": str(told(event))} for event in game.events]
    consents = [
        {
            "signer": consent.player,
            "entry": str(Term("signed", "consent to {request}", request=consent.request[:8])),
        }
        for consent in game.consents
    ]
    summary["fingerprint"] = None if game.unjoined else game.fingerprint
    summary["seats"] = [
        {"name": seat.name, "key": seat.key or None, "signed": signed[index]}
        for index, seat in enumerate(game.seats)
    ]
    summary["signatures"] = entries + consents
