"""Bringing back the furthest copy of a game that this machine has seen."""

from contextlib import suppress

from orbis_cli import facts as f
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Command, Lines, Message, Remedy, Term
from orbis_cli.record.compare import compare
from orbis_cli.record.game import Game
from orbis_cli.render.facts import Wording, repaired_told
from orbis_cli.render.sentences.story import standing
from orbis_cli.report import Report, has_arrival
from orbis_cli.saves.cautions import seen_in_second_file
from orbis_cli.saves.gate.take_in import Offer, take_in
from orbis_cli.saves.news import from_elsewhere
from orbis_cli.saves.saved_game import SavedGame, report_of
from orbis_cli.store.aside import set_aside
from orbis_cli.store.memory import Memory
from orbis_cli.store.state import hex_of


def restore(saved: SavedGame, game_id: str | None = None) -> Report:
    try:
        ours = saved.load()
    except OrbisError:
        ours = None
    game_id = game_id or (ours.id if ours else None)
    fitting = _fitting(saved, game_id)
    repairs: list[f.Fact] = list(fitting[0].repair()) if len(fitting) == 1 else []
    if repairs and ours and ours.id == fitting[0].id:
        with saved.locked() as save:
            repairs.append(f.SeatsRecovered(tuple(ours.names(save.held.seats_in(ours)))))
            if save.seen is None:
                return report_of(save, *repairs)
    try:
        facts = _bring_back(saved, ours, _remembered(saved, game_id))
    except OrbisError as error:
        raise error.followed_by(
            *(repaired_told(each) for each in repairs if isinstance(each, f.Repaired))
        ) from None
    return saved.look(news=[*repairs, *facts])


def _bring_back(saved: SavedGame, ours: Game | None, seen: Game) -> list[f.Fact]:
    verdict = compare(ours, seen).verdict if ours and ours.id == seen.id else None
    brought: list[f.Fact] = [f.Restored(seen)]
    if verdict:
        with saved.locked() as save:
            second_file, is_disputed = seen_in_second_file(save, seen), bool(save.alarms)
        if second_file and verdict in ("further", "fork"):
            if saved.confirm:
                saved.confirm(Wording(saved.path, seen).question([*brought, second_file]))
            else:
                brought.append(second_file)
        if verdict in ("fork", "other-game") or is_disputed:
            return [*brought, *_put_back(saved, seen)]
    source, again = Term("source", "the remembered game"), Command("restore", saved.path)
    arrival = take_in(saved, Offer(seen, source, again, theirs=True, older_is_fine=True))
    return [*brought, *arrival] if has_arrival(arrival) else arrival


def _put_back(saved: SavedGame, seen: Game) -> list[f.Fact]:
    """The remembered side is the one that was played here, so going back to it is no change of sides."""
    with saved.locked() as save:
        kept, shared = set_aside(save.game, saved.path, "rival"), compare(save.game, seen).shared
        save.write(seen, [seen])
        news = from_elsewhere(seen.events[shared:])
        return [f.Outcome("switched"), *news, f.SetAside(kept, "what the file held"), *save.problems]


def _fitting(saved: SavedGame, game_id: str | None) -> list[Memory]:
    if game_id:
        return saved.machine.memories(game_id.lower())
    here = hex_of(saved.path)
    return [each for each in saved.machine.memories() if here in (each.state.path, each.state.seen_in)]


def _seen_by(memories: list[Memory]) -> list[Game]:
    """Another game's damaged files are not in this one's way."""
    games = []
    for memory in memories:
        with suppress(OrbisError):
            games.append(memory.seen())
    return [game for game in games if game]


def _remembered(saved: SavedGame, game_id: str | None) -> Game:
    machine, path = saved.machine, saved.path
    found = _seen_by(_fitting(saved, game_id))
    if len(found) == 1:
        return found[0]
    cause = Message("This machine does not know which game belongs in {file}.", file=path)
    choices = found or _seen_by(machine.memories())
    if not choices:
        raise OrbisError(
            "missing", Lines(cause, Message("It remembers only games in which it holds a seat."))
        )
    remedies = [
        Remedy(
            "For '{game}', at {standing}: {command}",
            game=game.name,
            standing=standing(game),
            command=Command("restore", path, "--game", game.id[:8]),
        )
        for game in choices
    ]
    raise OrbisError("missing", cause, remedy=remedies)
