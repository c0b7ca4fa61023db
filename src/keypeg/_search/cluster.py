"""Units on the workers of an executor: a process pool, or a Dask cluster."""

import os
import pickle
import sys
import threading
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from time import monotonic
from typing import Any

from .._crew import usable_cores
from .._errors import KeypegError
from .._listed import listed
from .._native.watch import Watch
from .._wording import quote
from .node import Task
from .staff import Staff
from .units import Outcome, Position, Route, Unit
from .workshop import Workshop

_TRIES = 3  # For the units of one position, if their workers fail.
_RECOUNT = 2.0  # Seconds between counts of the workers, which may come and go.

_lock = threading.Lock()
_workshops: dict[bytes, Workshop] = {}  # In a worker: that of the search that it last served.


def _start_afresh() -> None:
    """A forked child lacks the threads that may hold the lock, or be at work in a workshop."""
    global _lock
    _lock = threading.Lock()
    _workshops.clear()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_start_afresh)


def work(version: str, search: bytes, unit: bytes) -> Outcome:
    """Runs in a worker. Every release keeps this name and these arguments, to refuse another's."""
    if (own := _version()) != version:
        raise KeypegError(
            f"a worker has keypeg {own}, and this search has {version}; install the same on all"
        )
    with _lock:
        if search not in _workshops:
            _workshops.clear()
            game, symmetry, candidates, only, memory, _ = pickle.loads(search)
            position = Position(listed(game, Watch(), symmetry), candidates, None, only)
            _workshops[search] = Workshop(position, memory)
        workshop = _workshops[search]
    return workshop.do(pickle.loads(unit), Watch())


def _version() -> str:
    return str(sys.modules["keypeg"].__version__)


def check_executor(executor: object) -> Executor:
    if isinstance(executor, Executor):
        return executor
    raise KeypegError(
        f"executor must be a concurrent.futures.Executor, not {quote(executor)}; "
        "for Dask, pass client.get_executor()"
    )


class Cluster(Staff):
    """Keeps `size` units in flight; by default, one for each worker that the executor has."""

    def __init__(self, executor: Executor, position: Position, memory: int, size: int | None):
        super().__init__(size or 1)
        self._executor, self._recount = executor, float("inf") if size else 0.0
        self._failures: Counter[Route] = Counter()
        table, only = position.table, position.candidates_only
        # The last field tells one search from the next, for an executor that keeps results.
        self._search = pickle.dumps(
            (table.game, table.symmetry, position.candidates, only, memory, os.urandom(16))
        )

    def give(self, tasks: Sequence[Task]) -> None:
        try:
            if monotonic() >= self._recount:
                self.size, self._recount = max(1, _workers(self._executor)), monotonic() + _RECOUNT
            super().give(tasks)
        except Exception as error:
            raise _failure(error) from error

    def close(self) -> None:
        super().close()
        _workshops.pop(self._search, None)  # The executor's workers may be this process's threads.

    def _submit(self, unit: Unit) -> Future[Outcome]:
        return self._executor.submit(work, _version(), self._search, pickle.dumps(unit))

    def _result(self, task: Task, future: Future[Outcome]) -> Outcome | None:
        try:
            return future.result()
        except (KeypegError, MemoryError, RecursionError, AssertionError):
            raise
        except (Exception, CancelledError) as error:
            self._failures[task.unit.path] += 1
            if isinstance(error, BrokenExecutor) or self._failures[task.unit.path] == _TRIES:
                raise _failure(error) from error
        self.give([task])
        return None


def _workers(executor: Any) -> int:
    """Executors have no public way to tell."""
    if client := getattr(executor, "_client", None):
        return sum(client.nthreads().values())
    return int(getattr(executor, "_max_workers", 0) or usable_cores())


def _failure(error: BaseException) -> KeypegError:
    return KeypegError(
        f"the executor failed ({type(error).__name__}: {str(error)[:200]}); see that its workers "
        f"run and have keypeg {_version()}; with a checkpoint, the same call then goes on"
    )
