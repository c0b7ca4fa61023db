"""Playing a strategy against every secret at once, on a pool of workers."""

import heapq
import math
import mmap
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from .._game.view import GameView
from .._native.core import StopToken
from .._native.local import Builder as LocalBuilder
from .._native.search import Builder as ListedBuilder
from .._native.search import Chooser
from .._partition.listing import Numbers, Played
from .._runtime import tuning
from .._runtime.monitor import Monitor
from .._runtime.pool import ThreadPool, WorkerPool
from .nodes import Nodes

Builder = ListedBuilder | LocalBuilder
NewChooser = Callable[[StopToken], Chooser | LocalBuilder]

_MOST_SENT = 1 << 22  # More secrets are split where they are, and sent to no other process.
_LEAST_MAPPED = 1 << 16  # Bytes.


def tree_bytes(game: GameView) -> int:
    """About the most memory that building a tree takes, beside the listed game."""
    return game.secrets.size * (64 + 3 * game.pegs)


class Range(NamedTuple):
    """A range of the secrets that awaits its subtree."""

    start: int
    size: int
    depth: int
    reply: int
    played: Played

    @property
    def path(self) -> str:
        """Its name. The ranges follow from the tree alone, however the work is cut."""
        return f"{self.start} {self.size} {self.depth}"


class Built(NamedTuple):
    """A part's subtree, less those of the parts that were put off, each with its place."""

    nodes: NDArray[np.void]
    put_off: list[tuple[int, Range]]


class BuildTask(NamedTuple):
    part: Range
    secrets: Numbers  # The part's own, which the task sorts by their replies.
    first: int
    grain: int  # Parts of more secrets are put off.

    @property
    def path(self) -> str:
        return self.part.path

    @property
    def task(self) -> "BuildTask":
        """What a cluster sends of a job."""
        return self

    def do(self, builder: Builder) -> Built:
        start, rest = self.part.start, self.part[2:]
        nodes, put_off = builder.build(self.secrets, *rest, self.first, self.grain)
        return Built(nodes, [(place, Range(start + p[0], *p[1:])) for place, p in put_off])


class BuildStore(Protocol):
    def recall(self, part: Range) -> Built | None: ...

    def keep(self, part: Range, built: Built) -> None: ...


class TooDeep(Exception):
    """The total of the tree would be above the most that is of use."""


class Building:
    """One tree, as it is built in at least so many `tasks`. It is given up with `TooDeep` if the
    parts that are put off show that its total is above `most_total`."""

    def __init__(
        self, tasks: int = 1, store: BuildStore | None = None, most_total: float = math.inf
    ) -> None:
        self._tasks, self._store, self._total_left = tasks, store, most_total
        self._builders: list[Builder] = []
        self._found = 0  # Not by those builders.
        self.recalled = 0  # The secrets whose place was in the store.

    @property
    def found(self) -> int:
        """The secrets that have their place in the tree."""
        return self._found + sum(builder.found for builder in self._builders)

    def run(
        self,
        secrets: Numbers,
        played: Played,
        first: int | None,
        new_chooser: NewChooser,
        monitor: Monitor,
        cluster: WorkerPool[BuildTask, Built] | None = None,
    ) -> Nodes:
        """The secrets are overwritten."""
        threads = monitor.threads if len(secrets) >= tuning.LEAST_SHARED else 1
        shared = threads * tuning.TASKS_A_THREAD if threads > 1 else 1
        grain = len(secrets) // max(self._tasks, shared)
        root = Range(0, len(secrets), 1, 0, played)

        def new_worker(token: StopToken) -> Callable[[BuildTask], Built]:
            self._builders.append(builder := new_chooser(token).builder())
            return lambda task: task.do(builder)

        def task_for(part: Range) -> BuildTask:
            own = secrets[part.start : part.start + part.size]
            if part is not root:
                return BuildTask(part, own, -1, grain)
            # The other workers wait for the root's parts, so it keeps none for itself.
            alone = threads == 1 and cluster is None
            return BuildTask(part, own, -1 if first is None else first, grain if alone else 0)

        try:
            with closing(ThreadPool(threads, new_worker, monitor.token)) as local:
                pool = cluster or local  # That is its owner's to close.
                here = new_chooser(monitor.token).builder() if cluster or self._store else None
                built = self._build_parts(root, task_for, pool, cluster is not None, here, monitor)
                return Nodes.of_runs(deque(_in_preorder(root, built)))
        finally:  # A builder's token leads back here, through the progress function.
            self._found, self._builders = self.found, []

    def _build_parts(
        self,
        root: Range,
        task_for: Callable[[Range], BuildTask],
        pool: WorkerPool[BuildTask, Built],
        remote: bool,
        here: Builder | None,
        monitor: Monitor,
    ) -> dict[Range, Built]:
        done: dict[Range, Built] = {}
        waiting = [(0, root)]  # The largest first.

        def finish(task: BuildTask, built: Built, elsewhere: bool) -> None:
            if elsewhere:
                self._found += int(built.nodes["wins"].sum())
            if elsewhere and built.put_off and here:  # Then the secrets here are not yet sorted.
                task._replace(first=int(built.nodes["guess"][0]), grain=0).do(here)
            done[task.part] = built._replace(nodes=_on_own_pages(built.nodes))
            for _, later in built.put_off:
                heapq.heappush(waiting, (-later.size, later))
                self._total_left -= later.size  # Each of its secrets takes a guess there.
            if self._total_left < 0:
                raise TooDeep

        while waiting or pool.busy:
            monitor.check()
            tasks: list[BuildTask] = []
            # With one more in store for each, no worker waits for this thread.
            while waiting and len(tasks) < 2 * pool.size - pool.busy:
                task = task_for(heapq.heappop(waiting)[1])
                if self._store and (built := self._store.recall(task.part)):
                    self.recalled += int(built.nodes["wins"].sum())
                    finish(task, built, True)
                    monitor.check()
                elif remote and here and task.part.size > _MOST_SENT:
                    finish(task, built := task._replace(grain=0).do(here), False)
                    self._found += int(built.nodes["wins"].sum())
                else:
                    tasks.append(task)
            pool.submit(tasks)
            for task, built in pool.collect() if pool.busy or waiting else ():
                if self._store:
                    self._store.keep(task.part, built)
                finish(task, built, remote)
        return done


def _on_own_pages(nodes: NDArray[np.void]) -> NDArray[np.void]:
    """In memory that goes back to the system when they do, as a heap's may not."""
    if nodes.nbytes < _LEAST_MAPPED:
        return nodes
    try:
        pages = mmap.mmap(-1, nodes.nbytes, access=mmap.ACCESS_COPY)
    except OSError as error:
        raise MemoryError from error
    mapped = np.frombuffer(pages, np.uint8)
    mapped[:] = nodes.view(np.uint8)
    return mapped.view(nodes.dtype)


def _in_preorder(root: Range, done: dict[Range, Built]) -> Iterator[NDArray[np.void]]:
    waiting: list[NDArray[np.void] | Range] = [root]
    while waiting:
        if not isinstance(piece := waiting.pop(), Range):
            yield piece
            continue
        nodes, put_off = done.pop(piece)
        for place, later in reversed(put_off):
            waiting += nodes[place:], later
            nodes = nodes[:place]
        waiting.append(nodes)
