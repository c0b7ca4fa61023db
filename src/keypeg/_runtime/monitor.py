"""The limits of one call, and its progress, which is reported on the caller's thread."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from time import monotonic, process_time

import numpy as np

from .._base.errors import KeypegError
from .._base.wording import quote
from .._native.core import Stopped, StopToken
from .pool import thread_count

_REPORT_INTERVAL = 0.1


@dataclass(frozen=True)
class Progress:
    """How far the work is. Each figure is None where it is unknown.

    `done` goes from 0 to 1. In a search, `value` is that of the best strategy so far, and it is
    proved that none does better than `bound`. `seconds_left` is an estimate: of a build, or
    of the whole proof, whatever its time limit.

    >>> from keypeg import Game, optimize
    >>> reports = []
    >>> result = optimize(Game(3, 4), progress=reports.append)
    >>> reports[-1]
    Progress(done=1.0, value=206, bound=206, seconds_left=None)
    """

    done: float | None = None
    value: int | None = None
    bound: int | None = None
    seconds_left: float | None = None


ProgressFunction = Callable[[Progress], object]


@dataclass
class _Reporter:
    progress: ProgressFunction | None
    status: Callable[[], Progress]
    due: float

    def report(self) -> None:
        if self.progress is not None and monotonic() >= self.due:
            answer = self.progress(self.status())
            self.due = monotonic() + _REPORT_INTERVAL
            if answer is True or answer is np.True_:
                raise Stopped


class Monitor:
    """Its `token` and `check` raise `Stopped` at a limit, or when the progress function says so."""

    def __init__(
        self,
        threads: int | None,
        progress: ProgressFunction | None,
        status: Callable[[], Progress],
        seconds: float | None = None,
        work: int | None = None,
        quiet_for: float = 0,
    ) -> None:
        """It stops after `seconds`, or once the caller's thread has done `work`."""
        if progress is not None and not callable(progress):
            raise KeypegError(f"progress must be a function or None, not {quote(progress)}")
        self.threads = thread_count(threads)
        self._reporter = _Reporter(progress, status, monotonic() + quiet_for)
        self._started, self._work = monotonic(), math.inf if work is None else max(work, 1)
        self._deadline = self._started + (math.inf if seconds is None else seconds)
        self._cpu_before = process_time()
        self.token = StopToken(self._reporter.report, seconds, work)  # For the caller's thread.

    @contextmanager
    def watching(self, status: Callable[[], Progress]) -> Iterator[None]:
        """Report this meanwhile. Kept for longer, it would keep its owner alive in a cycle."""
        self._reporter.status = status
        try:
            yield
        finally:
            self._reporter.status = Progress

    def with_grace(self) -> "Monitor":
        """The same monitor, but with a second more, and not to be stopped by progress at once."""
        reporter, seconds = self._reporter, self.seconds_left() + 1
        return Monitor(
            self.threads, reporter.progress, lambda: reporter.status(), seconds, quiet_for=0.3
        )

    @property
    def share_spent(self) -> float:
        """Of the time or the work that it may take; 0 with no limit."""
        spent = monotonic() - self._started
        by_time = spent / max(spent + self.seconds_left(), spent, 1e-9)
        return max(by_time, self.token.spent / self._work)

    @property
    def cpu_seconds(self) -> float:
        """Of this process since the call began, and what was `charge`d."""
        return process_time() - self._cpu_before

    def charge(self, seconds: float) -> None:
        """Add the CPU time of another process."""
        self._cpu_before -= seconds

    def seconds_left(self) -> float:
        return self._deadline - monotonic()

    def seconds_until(self, share: float) -> float:
        """That share of its time is spent."""
        return self._started + share * (self._deadline - self._started) - monotonic()

    def check(self) -> None:
        self._reporter.report()
        self.token.check()

    def finish(self) -> None:
        if self._reporter.progress is not None:
            self._reporter.progress(self._reporter.status())
