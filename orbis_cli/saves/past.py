"""Looking at an earlier turn, which works on a save with a bad entry further on too."""

from orbis_cli.errors import OrbisError
from orbis_cli.record.save_file import read_as_far_as_possible
from orbis_cli.record.sight import require_known_turn, sight_at
from orbis_cli.saves.actions.actor import seat_called
from orbis_cli.saves.report import Report
from orbis_cli.saves.session import Session
from orbis_cli.store.files import read_file


def look_back(
    session: Session, at: int | None, as_name: str | None = None, for_a_move: bool = False
) -> Report | None:
    """The game after `at` turns. None if that is the present, which `Session.look` gives."""
    if at is None:
        return None
    path, fault = session.path, None
    try:
        game = session.machine.load(path)
    except OrbisError:
        game, fault = read_as_far_as_possible(read_file(path), path)
    if fault and not game.start <= at <= game.position.turn:
        raise fault
    if not fault and at == game.position.turn:
        return None
    if for_a_move:
        require_known_turn(game, at)
    if as_name is not None:
        seat_called(game, as_name)
    sight = sight_at(game, at)._replace(current=False)
    return Report(path, sight, warnings=(fault.advice,) if fault else ())
