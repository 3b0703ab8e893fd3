"""Collecting the turns of a folder's games from a mailbox."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from orbis_cli.app.copies.gate import Arrival, fork_error, take_in
from orbis_cli.app.copies.inbox import Inbox, merged_offer
from orbis_cli.app.mail.account import imap_server, login_of
from orbis_cli.errors import OrbisError
from orbis_cli.formats.turn_code import damaged_code
from orbis_cli.record.compare import compare, extends, extent
from orbis_cli.record.game import Game
from orbis_cli.store.folder import aside, load_game, saves_in, set_aside
from orbis_cli.store.settings import load_settings
from orbis_cli.text import excerpt, shell_path
from orbis_cli.transport.mail.imap import mails_about

_SOURCE = "the mailbox"


@dataclass
class Haul:
    arrivals: list[Arrival] = field(default_factory=list)
    invitations: list[Game] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    errors: list[OrbisError] = field(default_factory=list)


def fetch(folder: Path, accept: str | None = None, into: Path | None = None) -> Haul:
    settings, inbox, haul = load_settings(), Inbox(), Haul()
    paths, server = saves_in(folder), imap_server(settings)
    for uid, raw in mails_about("orbis", server, login_of(settings), settings.imap_folder):
        inbox.add(raw, f"mail {uid}")
    haul.passed_over += [fault.message.splitlines()[0] for fault in inbox.faults]
    haul.passed_over += [
        f"In {mail}: {damaged_code().message}" for code, mail in inbox.codes.items() if not code.payload
    ]
    known = set()
    for path in paths:
        try:
            ours = load_game(path)
            known.add(ours.id)
            _bring_up_to_date(path, ours, inbox, haul)
        except OrbisError as error:
            haul.errors.append(error)
    newest = {game.id: game for game in sorted(inbox.games.values(), key=extent) if game.id not in known}
    haul.invitations = [game for game in newest.values() if not game.over]
    if accept is not None:
        _accept(accept, into, folder, inbox, haul)
    return haul


def _accept(accept: str, into: Path | None, folder: Path, inbox: Inbox, haul: Haul) -> None:
    chosen = [game for game in haul.invitations if game.id.startswith(accept.lower())]
    if len(chosen) != 1:
        haul.errors.append(
            OrbisError(
                "no-turn", f"No single invitation has the id '{excerpt(accept)}'. List them: orbis fetch"
            )
        )
        return
    game = chosen[0]
    haul.invitations.remove(game)
    path = into or folder / f"orbis-{game.id[:8]}.json"
    game = merged_offer(game, inbox.offers_for(game)[0], _SOURCE) or game
    haul.arrivals.append(_take_in(game, path))


def _take_in(game: Game, path: Path) -> Arrival:
    return take_in(game, path, _SOURCE, f"orbis receive MAIL --into {shell_path(path)} --theirs")


def _bring_up_to_date(path: Path, ours: Game, inbox: Inbox, haul: Haul) -> None:
    offers, faults = inbox.offers_for(ours)
    haul.passed_over += [
        f"For {shell_path(path)}: {fault.message}" for fault in faults if fault.code != "damaged-code"
    ]
    if news := merged_offer(ours, offers, _SOURCE):
        haul.arrivals.append(_take_in(news, path))
        ours = haul.arrivals[-1].table.game
    for rival in offers:
        fork = compare(ours, rival)
        if fork.verdict == "fork" and not _is_known_side(rival, path):
            # The mail stays in the mailbox, so the file also marks this fork as reported.
            kept = shell_path(set_aside(rival, path, "rival"))
            raise fork_error(
                ours, rival, fork, _SOURCE, f"orbis receive {kept} --into {shell_path(path)} --theirs"
            )


def _is_known_side(rival: Game, path: Path) -> bool:
    prefixes = tuple(aside(path, why, "").stem for why in ("lost", "rival"))
    names = [name for name in os.listdir(path.parent) if name.startswith(prefixes) and name.endswith(".json")]
    return any(extends(load_game(path.with_name(name)), rival) for name in names)
