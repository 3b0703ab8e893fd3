"""Progress bars, which show only at a terminal."""

import sys
from collections.abc import Iterable, Iterator
from typing import Any

from tqdm import tqdm

from orbis_cli.messages import Term, Words
from orbis_cli.terminal import is_terminal


def progress_bar(total: int, unit: Words) -> "tqdm[Any]":
    tqdm.monitor_interval = 0  # its thread would be in the way when worker processes are forked
    return tqdm(total=total, unit=str(unit), disable=not is_terminal(sys.stderr), leave=False)


def turn_by_turn(results: Iterator[Any], total: int) -> Iterable[Any]:
    with progress_bar(total, Term("progress bar", "turn")) as bar:
        for result in results:
            bar.update()
            yield result
