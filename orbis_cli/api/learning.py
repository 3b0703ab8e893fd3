"""The API's functions that ask the master bot about a game."""

from orbis_cli.analysis.hint import hint as find_hint
from orbis_cli.analysis.review import review as go_through
from orbis_cli.api import arguments
from orbis_cli.api.sights import sight_of
from orbis_cli.record.game import Game
from orbis_cli.render.text.advice import HintData, ReviewData, hint_data, review_data
from orbis_cli.saves.report import Report


def hint(game: Game | Report, *, at: int | None = None, steps: int | None = None) -> HintData:
    """What `orbis hint --json` prints."""
    sight = sight_of(game, at)
    made = {turn.before.turn: turn.move for turn in sight_of(game).game.turns}
    return hint_data(
        find_hint(sight, arguments.optional_number(steps, "steps"), made.get(sight.position.turn))
    )


def review(game: Game | Report, *, steps: int | None = None, jobs: int | None = None) -> ReviewData:
    """What `orbis review --json` prints."""
    return review_data(go_through(sight_of(game), arguments.optional_number(steps, "steps"), jobs))
