"""Work that is shared out among the cores."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from numbers import Integral
from typing import TypeVar

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message, Remedy
from orbis_cli.text import excerpt

Task = TypeVar("Task")
Result = TypeVar("Result")

_MOST_JOBS = 61 if os.name == "nt" else 256  # Windows can wait for no more processes than that


def is_count(value: object) -> bool:
    return isinstance(value, Integral) and int(value) >= 1


def check_jobs(jobs: object) -> None:
    if jobs and not is_count(jobs):
        cause = Message(
            "The number of jobs is a whole number from 1 up, not {given}.", given=excerpt(repr(jobs))
        )
        raise OrbisError("usage", cause)


def workers_for(tasks: int, jobs: int | None) -> int:
    return min(jobs or _cores(), tasks, _MOST_JOBS)


def results_of(work: Callable[[Task], Result], tasks: Iterable[Task], workers: int) -> Iterator[Result]:
    """In the order of the tasks. Where processes are spawned, `work` and each task are pickled."""
    if workers <= 1:
        yield from map(work, tasks)
        return
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

    # Only a few tasks wait at a time, which keeps memory flat however many there are.
    waiting: deque[Future[Result]] = deque()
    try:
        with ProcessPoolExecutor(
            workers, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
        ) as pool:
            for task in tasks:
                waiting.append(pool.submit(work, task))
                if len(waiting) > 2 * workers:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
    except BrokenExecutor:
        raise _worker_lost() from None


def _worker_lost() -> OrbisError:
    remedy = Remedy(
        "Run it with one job, or have a script call simulate and review only under {guard}.",
        guard='if __name__ == "__main__"',
    )
    return OrbisError("usage", Message("A process that shared the work ended early."), remedy=remedy)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
