"""Running native work on threads, with progress and Ctrl-C on the caller's thread."""

import heapq
import math
import mmap
import os
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from time import monotonic
from typing import Any, TypeVar

import numpy as np

from ._checks import whole
from ._errors import KeypegError, TooLarge
from ._native.watch import Stopped, Watch
from ._wording import quote

Task = TypeVar("Task", bound=tuple[Any, ...])

MOST_THREADS = 1024
_REPORT_INTERVAL = 0.1
_THREAD_ROOM = 1 << 25  # Bytes of address space: well over a stack.


@dataclass(frozen=True)
class Progress:
    """How far the work is. Each figure is None where it is unknown."""

    done: float | None = None
    value: int | None = None
    bound: int | None = None


ProgressFunction = Callable[[Progress], object]


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def start_thread(work: Callable[[], None]) -> threading.Thread:
    try:
        # If only its stack fits, Python waits for the thread forever, or glibc aborts.
        mmap.mmap(-1, _THREAD_ROOM).close()
        thread = threading.Thread(target=work, name="keypeg")
        thread.start()
    except (OSError, RuntimeError):
        raise TooLarge(
            "the system has no room for another thread; use fewer, as with threads=1"
        ) from None
    return thread


@dataclass
class _Reporter:
    progress: ProgressFunction | None
    status: Callable[[], Progress]
    due: float = 0.0

    def report(self) -> None:
        if self.progress is not None and monotonic() >= self.due:
            answer = self.progress(self.status())
            self.due = monotonic() + _REPORT_INTERVAL
            if answer is True or answer is np.True_:
                raise Stopped


class Crew:
    """The threads of one call. To stop them is to raise `Stopped` in each."""

    def __init__(
        self,
        threads: int | None,
        progress: ProgressFunction | None,
        status: Callable[[], Progress],
        seconds: float | None = None,
        work: int | None = None,
    ) -> None:
        """They stop after `seconds`, or once the caller's thread has done `work`."""
        if progress is not None and not callable(progress):
            raise KeypegError(f"progress must be a function or None, not {quote(progress)}")
        self.threads = (
            usable_cores() if threads is None else whole("threads", threads, 1, MOST_THREADS)
        )
        self._reporter = _Reporter(progress, status)
        self._started, self._work = monotonic(), math.inf if work is None else max(work, 1)
        self._deadline = self._started + (math.inf if seconds is None else seconds)
        self.watch = Watch(self._reporter.report, seconds, work)  # For the caller's thread.

    def with_grace(self) -> "Crew":
        """The same crew, but with a second more, and not to be stopped by progress at once."""
        reporter = self._reporter
        crew = Crew(self.threads, reporter.progress, reporter.status, self.seconds_left() + 1)
        crew._reporter.due = monotonic() + 0.3
        return crew

    @property
    def share_spent(self) -> float:
        """Of the time or the work that it may take; 0 with no limit."""
        spent = monotonic() - self._started
        by_time = spent / max(spent + self.seconds_left(), spent, 1e-9)
        return max(by_time, self.watch.spent / self._work)

    def seconds_left(self) -> float:
        return self._deadline - monotonic()

    def check(self) -> None:
        self._reporter.report()
        self.watch.check()

    def finish(self) -> None:
        if self._reporter.progress is not None:
            self._reporter.progress(self._reporter.status())

    def run(
        self,
        tasks: Iterable[Task],
        hire: Callable[[Watch], Callable[[Task], Iterable[Task]]],
        alone: bool,
    ) -> None:
        """Do the tasks, least first. Each thread hires a worker, which may return further tasks."""
        waiting = sorted(tasks)
        if alone or self.threads == 1:
            work = hire(self.watch)
            while waiting:
                for task in work(heapq.heappop(waiting)):
                    heapq.heappush(waiting, task)
            return

        changed, over = threading.Condition(), threading.Event()
        errors: list[BaseException] = []
        unfinished = len(waiting)

        def obey() -> None:
            if over.is_set():
                raise Stopped

        def serve() -> None:
            nonlocal unfinished
            try:
                work = hire(Watch(obey, self.seconds_left()))
                while True:
                    with changed:
                        while unfinished and not waiting and not over.is_set():
                            changed.wait()
                        if not unfinished or over.is_set():
                            return
                        task = heapq.heappop(waiting)
                    further = list(work(task))
                    with changed:
                        for task in further:
                            heapq.heappush(waiting, task)
                        unfinished += len(further) - 1
                        changed.notify_all()
            except BaseException as error:
                errors.append(error)
            finally:
                over.set()

        started = []
        try:
            for _ in range(self.threads):
                started.append(start_thread(serve))
            while not over.wait(_REPORT_INTERVAL):
                self._reporter.report()
        finally:
            over.set()
            with changed:
                changed.notify_all()
            for thread in started:
                thread.join()
        if errors:
            del errors[1:]  # Left in the list, each would keep the callers' frames in a cycle.
            raise errors.pop()
