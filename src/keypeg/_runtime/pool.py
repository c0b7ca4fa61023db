"""The worker pool that builds trees and searches."""

import mmap
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Generic, Protocol, TypeVar

from .._base.checks import whole
from .._base.errors import TooLarge
from .._base.wording import option
from .._native.core import Stopped, StopToken
from .cores import usable_cores

Job = TypeVar("Job")
Done = TypeVar("Done")

MOST_THREADS = 1024
POLL_SECONDS = 0.05  # The longest wait between two looks at the clock and at Ctrl-C.
_THREAD_ROOM = 1 << 25  # Bytes of address space: well over a stack.


def thread_count(threads: object) -> int:
    return usable_cores() if threads is None else whole("threads", threads, 1, MOST_THREADS)


class WorkerPool(Protocol[Job, Done]):
    """Does `size` jobs at a time. `busy` counts those submitted and not yet collected."""

    @property
    def size(self) -> int: ...

    @property
    def busy(self) -> int: ...

    def submit(self, jobs: Sequence[Job]) -> None: ...

    def collect(self) -> list[tuple[Job, Done]]:
        """What has been finished, after a short wait if that is nothing."""

    def cancel(self) -> None:
        """Give up the jobs in flight."""

    def close(self) -> None: ...


def drained(queue: "SimpleQueue[Done]") -> Iterator[Done]:
    """All that is in a queue, after a short wait if that is nothing."""
    with suppress(Empty):
        yield queue.get(timeout=POLL_SECONDS)
        while True:
            yield queue.get_nowait()


class PerThread(Generic[Job, Done]):
    """Does a job with the calling thread's own worker, which is made when it is first needed.

    With no GIL, a `threading.local` would keep the workers' tables until the collector next ran.
    """

    def __init__(self, new_worker: Callable[[], Callable[[Job], Done]]) -> None:
        self._new_worker = new_worker
        self._workers: dict[int, Callable[[Job], Done]] = {}

    def __call__(self, job: Job) -> Done:
        if (thread := threading.get_ident()) not in self._workers:
            self._workers[thread] = self._new_worker()
        try:
            return self._workers[thread](job)
        except BaseException as error:
            if not isinstance(error, Stopped):  # It may have left the worker half changed.
                del self._workers[thread]
            raise


class ThreadPool(Generic[Job, Done]):
    """Each thread makes its own worker, which must heed the token that it is given.

    A job that has no company is done on the caller's thread, so small work starts no other. A
    `ThreadPoolExecutor` would refuse all work once the main thread has ended.
    """

    def __init__(
        self, size: int, new_worker: Callable[[StopToken], Callable[[Job], Done]], token: StopToken
    ) -> None:
        self.size, self.busy = size, 0
        self._new_worker, self._own_worker = new_worker, PerThread(partial(new_worker, token))
        self._own_jobs: list[Job] = []
        self._threads: list[threading.Thread] = []
        self._waiting: SimpleQueue[Job | None] = SimpleQueue()
        self._finished: SimpleQueue[tuple[Job, Done] | BaseException] = SimpleQueue()
        self._cancelled = threading.Event()

    def submit(self, jobs: Sequence[Job]) -> None:
        alone = self.size == 1 or self.busy + len(jobs) == 1
        while not alone and len(self._threads) < min(self.size, self.busy + len(jobs)):
            self._threads.append(_start_thread(self._serve))
        for job in jobs:
            if alone:
                self._own_jobs.append(job)
            else:
                self._waiting.put(job)
            self.busy += 1

    def collect(self) -> list[tuple[Job, Done]]:
        if self._own_jobs:
            job, self.busy = self._own_jobs.pop(0), self.busy - 1
            return [(job, self._own_worker(job))]
        return [*map(self._taken, drained(self._finished))]

    def cancel(self) -> None:
        self._cancelled.set()
        for _ in range(self.busy - len(self._own_jobs)):
            self._finished.get()
        self.busy, self._own_jobs = 0, []
        self._cancelled.clear()

    def close(self) -> None:
        self._cancelled.set()
        self._waiting.put(None)
        for thread in self._threads:
            thread.join()
        self._finished = SimpleQueue()  # An error's traceback would keep the pool, in a cycle.

    def _taken(self, finished: tuple[Job, Done] | BaseException) -> tuple[Job, Done]:
        self.busy -= 1
        if not isinstance(finished, BaseException):
            return finished
        try:
            raise finished
        finally:
            del finished  # Else this frame and its traceback would keep each other alive.

    def _serve(self) -> None:
        heed = partial(_heed, self._cancelled)  # A token must not keep the pool.
        worker = PerThread(lambda: self._new_worker(StopToken(heed)))
        while (job := self._waiting.get()) is not None:
            try:
                heed()
                self._finished.put((job, worker(job)))
            except BaseException as error:
                self._finished.put(error)
        self._waiting.put(None)  # The next thread's turn to end.


def _heed(cancelled: threading.Event) -> None:
    if cancelled.is_set():
        raise Stopped


def _start_thread(work: Callable[[], None]) -> threading.Thread:
    try:
        # If only its stack fits, Python waits for the thread forever, or glibc aborts.
        mmap.mmap(-1, _THREAD_ROOM).close()
        thread = threading.Thread(target=work, name="keypeg")
        thread.start()
    except (OSError, RuntimeError):
        raise TooLarge(
            f"the system has no room for another thread; use fewer, as with {option('threads', 1)}"
        ) from None
    return thread
