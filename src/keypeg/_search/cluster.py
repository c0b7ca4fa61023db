"""The worker pool on an executor: a process pool, or a Dask cluster."""

import os
import pickle
import sys
import threading
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from contextlib import suppress
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Any

from .._base.errors import KeypegError
from .._base.wording import quote
from .._game.game import Game, game_of, view_of
from .._native.core import StopToken
from .._partition.listing import listed
from .._runtime.pool import POLL_SECONDS, usable_cores
from .plan import Assignment
from .tasks import Outcome, Problem, Route
from .worker import Memos, Worker

_TRIES = 3  # For the tasks of one position, if their workers fail.
_RECOUNT = 2.0  # Seconds between counts of the workers, which may come and go.


class _Workers(threading.local):
    """One for each thread of a process."""

    def __init__(self, problem: Problem, memos: Memos) -> None:
        self.own = Worker(problem, memos, StopToken())


_lock = threading.Lock()
_served: dict[bytes, _Workers] = {}  # In a worker's process: the search that it last served.


def _start_afresh() -> None:
    """A forked child lacks the threads that may hold the lock, or be at work on a memo."""
    global _lock
    _lock = threading.Lock()
    _served.clear()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_start_afresh)


def work(version: str, search: bytes, task: bytes) -> Outcome:
    """Runs in a worker. Every release keeps this name and these arguments, to refuse another's."""
    if (own := _version()) != version:
        raise KeypegError(
            f"a worker has keypeg {own}, and this search has {version}; install the same on all"
        )
    with _lock:
        if search not in _served:
            _served.clear()
            game, symmetry, candidates, only, memory, _ = pickle.loads(search)
            listing = listed(view_of(game), StopToken(), symmetry)
            _served[search] = _Workers(Problem(listing, candidates, None, only), Memos(memory))
        workers = _served[search]
    try:
        return workers.own.do(pickle.loads(task))
    except BaseException:
        _served.pop(search, None)  # It may have left the worker half changed.
        raise


def _version() -> str:
    return str(sys.modules["keypeg"].__version__)


def check_executor(executor: object) -> Executor:
    if isinstance(executor, Executor):
        return executor
    raise KeypegError(
        f"executor must be a concurrent.futures.Executor, not {quote(executor)}; "
        "for Dask, pass client.get_executor()"
    )


class Cluster:
    """Keeps `size` tasks in flight; by default, one for each worker that the executor has."""

    def __init__(self, executor: Executor, problem: Problem, memory: int, size: int | None):
        self.size, self.busy = size or 1, 0
        self._executor, self._recount = executor, float("inf") if size else 0.0
        self._in_flight: dict[Future[Outcome], Assignment] = {}
        self._finished: SimpleQueue[Future[Outcome]] = SimpleQueue()
        self._failures: Counter[Route] = Counter()
        listing = problem.listing
        game, only = game_of(listing.game, Game), problem.candidates_only
        # The last field tells one search from the next, for an executor that keeps results.
        self._search = pickle.dumps(
            (game, listing.symmetry, problem.candidates, only, memory, os.urandom(16))
        )

    def submit(self, jobs: Sequence[Assignment]) -> None:
        try:
            if monotonic() >= self._recount:
                self.size, self._recount = max(1, _workers(self._executor)), monotonic() + _RECOUNT
            for job in jobs:
                future = self._executor.submit(
                    work, _version(), self._search, pickle.dumps(job.task)
                )
                self._in_flight[future], self.busy = job, self.busy + 1
                future.add_done_callback(self._finished.put)
        except Exception as error:
            raise _failure(error) from error

    def collect(self) -> list[tuple[Assignment, Outcome]]:
        futures, collected = [], []
        with suppress(Empty):
            futures.append(self._finished.get(timeout=POLL_SECONDS))
            while True:
                futures.append(self._finished.get_nowait())
        for future in filter(self._in_flight.__contains__, futures):
            job, self.busy = self._in_flight.pop(future), self.busy - 1
            try:
                collected.append((job, future.result()))
            except (KeypegError, MemoryError, RecursionError, AssertionError):
                raise
            except (Exception, CancelledError) as error:
                self._failures[job.task.path] += 1
                if isinstance(error, BrokenExecutor) or self._failures[job.task.path] == _TRIES:
                    raise _failure(error) from error
                self.submit([job])
        return collected

    def cancel(self) -> None:
        for future in self._in_flight:
            future.cancel()
        self._in_flight, self.busy = {}, 0

    def close(self) -> None:
        self.cancel()
        _served.pop(self._search, None)  # The executor's workers may be this process's threads.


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
