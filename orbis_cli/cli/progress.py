"""Progress bars, which show only at a terminal."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from orbis_cli.messages import Term, Words
from orbis_cli.terminal import is_terminal

Result = TypeVar("Result")


@contextmanager
def progress_bar(total: int, unit: Words) -> Iterator[Callable[[int], None]]:
    """It yields a function, which is given how many more are done."""
    if not is_terminal(sys.stderr):
        yield lambda _done: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    # A forked worker must inherit neither a thread that redraws nor rich's stand-ins for the streams.
    with Progress(
        "{task.description}",
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
        redirect_stderr=False,
    ) as progress:
        task = progress.add_task(str(unit), total=total)
        yield lambda done: progress.update(task, advance=done, refresh=True)


def turn_by_turn(results: Iterator[Result], total: int) -> Iterable[Result]:
    with progress_bar(total, Term("progress bar", "turn")) as advance:
        for result in results:
            advance(1)
            yield result
