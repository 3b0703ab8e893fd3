"""The API's functions that make a game."""

from collections.abc import Sequence
from pathlib import Path

from orbis_cli.api.arguments import AGame, File, Number, Players, checked
from orbis_cli.messages.sentences import Word
from orbis_cli.record.game import Game
from orbis_cli.saves.start import new_game, new_study, require_own_files
from orbis_cli.store.editions import load_edition
from orbis_cli.store.machine import Machine, system_clock


@checked
def start(
    players: Players = 2,
    *,
    name: str | None = None,
    seed: Number | None = None,
    edition: File | None = None,
    sealed: bool = False,
    pace: str | None = None,
    language: str | None = None,
) -> Game:
    """A new game. A sealed one is played through a `Session`."""
    tiles = load_edition(Path(edition) if edition else None)
    return new_game(system_clock(), players, name, seed, tiles, sealed, pace, language)


@checked
def study(
    game: AGame,
    at: Number | None = None,
    *,
    players: Players | None = None,
    name: str | None = None,
    seed: Number | None = None,
    sealed: bool = False,
    pace: str | None = None,
    language: str | None = None,
) -> Game:
    """A game of its own, from the position after `at` turns or from the latest."""
    return new_study(system_clock(), game, at, players, name, seed, sealed, pace, language)


def study_of_file(
    source: Path,
    into: Path,
    at: int | None,
    players: str | None,
    name: str | None,
    seed: int | None,
    sealed: bool,
    pace: str | None,
    language: str | None,
    switches: Sequence[str],
) -> Game:
    """For `new --from`, whose refusals offer the command as it was typed, mended."""
    values: dict[str, Word | None] = {
        "--from": source,
        "--players": players,
        "--name": name,
        "--seed": seed,
        "--pace": pace,
        "--language": language,
    }
    typed = [word for flag, value in values.items() if value is not None for word in (flag, value)]
    sealing = ["--sealed"] if sealed else []
    studied = Machine().load(source)
    require_own_files(into, source, [*typed, *(() if at is None else ("--at", at)), *sealing])
    command = ["new", into, *typed, *sealing, *switches]
    return new_study(system_clock(), studied, at, players, name, seed, sealed, pace, language, command)
