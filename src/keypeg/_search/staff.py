"""Who does the units: this thread, a few more, or the workers of any executor."""

import threading
from collections.abc import Sequence
from concurrent.futures import Future, wait
from contextlib import suppress
from queue import Empty, SimpleQueue

from .._crew import Crew, start_thread
from .._native.watch import Stopped, Watch
from .node import Task
from .units import Outcome, Unit
from .workshop import Workshop

_PATIENCE = 0.05  # Seconds between looks at the clock and at Ctrl-C.


class Staff:
    """Takes up to `size` units at a time, and hands back their outcomes as they come."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._flying: dict[Future[Outcome], Task] = {}
        self._landed: SimpleQueue[Future[Outcome]] = SimpleQueue()

    @property
    def busy(self) -> int:
        return len(self._flying)

    def give(self, tasks: Sequence[Task]) -> None:
        for task in tasks:
            future = self._submit(task.unit)
            self._flying[future] = task
            future.add_done_callback(self._landed.put)

    def collect(self) -> list[tuple[Task, Outcome]]:
        """What has been finished, after a short wait if that is nothing."""
        futures = []
        with suppress(Empty):
            futures.append(self._landed.get(timeout=_PATIENCE))
            while True:
                futures.append(self._landed.get_nowait())
        landed = [(self._flying.pop(each), each) for each in futures if each in self._flying]
        return [(task, outcome) for task, each in landed if (outcome := self._result(task, each))]

    def recall(self) -> None:
        """Give up the units in flight."""
        for future in self._flying:
            future.cancel()
        self._flying.clear()

    def close(self) -> None:
        self.recall()

    def _submit(self, unit: Unit) -> Future[Outcome]:
        raise NotImplementedError

    def _result(self, task: Task, future: Future[Outcome]) -> Outcome | None:
        return future.result()


class Threads(Staff):
    """A unit that has no company is done on the caller's thread, so a small search starts none.

    A `ThreadPoolExecutor` would refuse all work once the main thread has ended.
    """

    def __init__(self, workshop: Workshop, crew: Crew) -> None:
        super().__init__(crew.threads)
        self._workshop, self._crew = workshop, crew
        self._threads: list[threading.Thread] = []
        self._waiting: SimpleQueue[tuple[Unit, Future[Outcome]] | None] = SimpleQueue()
        self._lone: Task | None = None
        self._recalled = threading.Event()

    @property
    def busy(self) -> int:
        return super().busy + (self._lone is not None)

    def give(self, tasks: Sequence[Task]) -> None:
        if len(tasks) == 1 and not self.busy:
            (self._lone,) = tasks
        else:
            super().give(tasks)

    def collect(self) -> list[tuple[Task, Outcome]]:
        task, self._lone = self._lone, None
        if task is None:
            return super().collect()
        return [(task, self._workshop.do(task.unit, self._crew.watch))]

    def recall(self) -> None:
        flying, self._lone = list(self._flying), None
        self._recalled.set()
        super().recall()
        wait([future for future in flying if not future.cancelled()])
        self._recalled.clear()

    def close(self) -> None:
        self._recalled.set()
        self._waiting.put(None)
        super().recall()
        for thread in self._threads:
            thread.join()

    def _submit(self, unit: Unit) -> Future[Outcome]:
        if len(self._threads) <= min(len(self._flying), self.size - 1):
            self._threads.append(start_thread(self._serve))
        future: Future[Outcome] = Future()
        self._waiting.put((unit, future))
        return future

    def _serve(self) -> None:
        for unit, future in iter(self._waiting.get, None):
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(self._workshop.do(unit, Watch(self._obey)))
                except Stopped:  # Its traceback would keep the memo alive, in a cycle.
                    future.set_exception(Stopped())
                except BaseException as error:
                    future.set_exception(error)
        self._waiting.put(None)  # The next thread's turn to end.

    def _obey(self) -> None:
        if self._recalled.is_set():
            raise Stopped
