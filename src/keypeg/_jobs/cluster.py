"""The worker pool on an executor: a process pool, or a Dask cluster."""

import concurrent.futures
import os
import pickle
import sys
import threading
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from queue import SimpleQueue
from time import thread_time
from typing import Any, Generic

from .._base.errors import KeypegError
from .._base.wording import quote
from .._runtime.cores import usable_cores
from .._runtime.monitor import Monitor
from .._runtime.pool import Done, drained

_TRIES = 3  # For the tasks of one position, if their workers fail.
_ALWAYS_SENT = (
    1 << 16
)  # Bytes of a game or a certificate. More go only to a worker that lacks them.

_lock = threading.Lock()
# In a worker's process: the search that it last served.
_served: dict[bytes, Callable[[Any], Any]] = {}
_own: set[bytes] = set()  # This process's searches: an executor's workers may be its threads.


def _start_afresh() -> None:
    """A forked child lacks the threads that may hold the lock, or be at work on a memo."""
    global _lock
    _lock = threading.Lock()
    _served.clear()
    _own.clear()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_start_afresh)


def work(version: str, search: bytes, serve: bytes | None, task: bytes) -> tuple[Any, float] | None:
    """Runs in a worker: what was done, and the CPU time that the search's own clock has missed. Or
    None, if the process is new to the search, and was not sent what serves it."""
    started = thread_time()
    if (own := _version()) != version:
        raise KeypegError(
            f"a worker has keypeg {own}, and this search has {version}; install the same on all"
        )
    with _lock:
        if search not in _served:
            if serve is None:
                return None
            _served.clear()
            _served[search] = pickle.loads(serve)()
        worker = _served[search]
    return worker(pickle.loads(task)), 0 if search in _own else thread_time() - started


def _version() -> str:
    return str(sys.modules["keypeg"].__version__)


def check_executor(executor: object) -> Executor:
    if not isinstance(executor, Executor):
        raise KeypegError(
            f"executor must be a concurrent.futures.Executor, not {quote(executor)}; "
            "for Dask, pass client.get_executor()"
        )
    if isinstance(executor, getattr(concurrent.futures, "InterpreterPoolExecutor", ())):
        raise KeypegError(
            "executor cannot be an InterpreterPoolExecutor, since NumPy does not load in a "
            "subinterpreter; leave it out, as the search's own threads run without the GIL"
        )
    return executor


class Cluster(Generic[Done]):
    """Keeps `size` jobs in flight; by default, one for each worker that the executor has. Of a job
    it sends the `task`, which has a `path`."""

    def __init__(
        self,
        executor: Executor,
        serve: Callable[[], Callable[[Any], Done]],
        size: int | None,
        monitor: Monitor,
    ):
        """`serve` is called once in each worker's process, and returns what does its tasks."""
        self._search = os.urandom(16)  # It tells one from the next, so that each has its own memo.
        self._serve = pickle.dumps(serve)
        self._executor, self._size, self._monitor, self._census = executor, size, monitor, None
        # Executors have no public way to tell what is behind them.
        if sys.modules.get("distributed") and (client := getattr(executor, "_client", None)):
            from .dask import Census

            self._census = Census(client)
        elif size is None:
            self._size = getattr(executor, "_max_workers", 0) or usable_cores()
        self._in_flight: dict[Future[tuple[Done, float] | None], Any] = {}
        self._finished: SimpleQueue[Future[tuple[Done, float] | None]] = SimpleQueue()
        self._failures: Counter[object] = Counter()
        _own.add(self._search)

    @property
    def size(self) -> int:
        """A Dask cluster gets no task until it is checked; then at least one, for it to grow by."""
        if (threads := self._census.threads if self._census else 0) is None:
            return 0
        return self._size or threads or 1

    @property
    def busy(self) -> int:
        return len(self._in_flight)

    def submit(self, jobs: Sequence[Any]) -> None:
        self._submit(jobs, self._serve if len(self._serve) <= _ALWAYS_SENT else None)

    def _submit(self, jobs: Sequence[Any], serve: bytes | None) -> None:
        try:
            for job in jobs:
                # Dask takes equal calls for one, even if it has failed or is being cancelled.
                task = pickle.dumps(job.task) + os.urandom(16)  # Unpickling ignores the tail.
                future = self._executor.submit(work, _version(), self._search, serve, task)
                self._in_flight[future] = job
                future.add_done_callback(self._finished.put)
        except Exception as error:
            raise self._failure(error) from error

    def collect(self) -> list[tuple[Any, Done]]:
        if self._census and self._census.update():
            jobs = [*self._in_flight.values()]
            self.cancel()
            self.submit(jobs)
        collected = []
        for future in filter(self._in_flight.__contains__, drained(self._finished)):
            job = self._in_flight.pop(future)
            try:
                if (result := future.result()) is None:
                    self._submit([job], self._serve)
                    continue
                done, seconds = result
                self._monitor.charge(seconds)
                collected.append((job, done))
            except (KeypegError, MemoryError, RecursionError, AssertionError):
                raise
            except (Exception, CancelledError) as error:
                self._failures[job.task.path] += 1
                if isinstance(error, BrokenExecutor) or self._failures[job.task.path] == _TRIES:
                    raise self._failure(error) from error
                self.submit([job])
        return collected

    def cancel(self) -> None:
        for future in self._in_flight:
            future.cancel()
        self._in_flight.clear()

    def close(self) -> None:
        self.cancel()
        if self._census:
            self._census.close()
        _served.pop(self._search, None)
        _own.discard(self._search)

    def _failure(self, error: BaseException) -> KeypegError:
        if self._census:
            self._census.require_connection()
        return KeypegError(
            f"the executor failed ({type(error).__name__}: {str(error)[:200]}); "
            f"see that its workers run and have keypeg {_version()}; "
            "with a checkpoint, the same call then goes on"
        )
