"""What went wrong with one game is told at once, and does not stop the others."""

from collections.abc import Iterator
from contextlib import contextmanager

from orbis_cli.cli.output import console
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Words


class Failures:
    def __init__(self) -> None:
        self.status = 0
        self._warned: set[Words] = set()

    def tell(self, *errors: OrbisError) -> None:
        for error in errors:
            console.error(error)
            self.status = max(self.status, error.status)

    def warn(self, *warnings: Words) -> None:
        """Each only once, since every look at a game repeats them."""
        console.warn(warning for warning in dict.fromkeys(warnings) if warning not in self._warned)
        self._warned.update(warnings)

    @contextmanager
    def told(self) -> Iterator[None]:
        try:
            yield
        except OrbisError as error:
            self.tell(error)
