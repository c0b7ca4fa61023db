"""Shorter games at the same value. A search for `wins`, `worst` or `cost` keeps the first tree that
reaches it, and cares nothing for the guesses that are free.

Subtrees are searched again, one task each, within a budget of work. None is replaced unless the
value stays, so nothing here can change a result's figures.
"""

from collections.abc import Iterator

import numpy as np

from .._jobs.searchers import DEFAULT_MEMORY, Memos
from .._jobs.tasks import Goal, Problem, Route, Task
from .._jobs.worker import Worker
from .._native.search import INFINITE
from .._partition.listing import Numbers
from .._runtime import tuning
from .._tree.nodes import Nodes
from .workers import Workers


class TieBreaker:
    def __init__(self, problem: Problem, workers: Workers) -> None:
        self._problem, self._workers, self._token = problem, workers, workers.monitor.token
        self._end = 0  # Of the work that it may do.

    def shortened(self, tree: Nodes, misses: Goal, work: int) -> Iterator[Nodes]:
        """Trees with no more `misses`, and with ever shorter longest games."""
        self._end, within = self._token.spent + work, misses.max_guesses
        while (longest := int(tree.depth.max()) - 1) > within:
            goal = Goal(False, longest, 0, (0,) * within + (1,) * (longest - within))
            worker = self._new_worker()  # A memo serves one list of costs.
            shorter = self._shorten(tree, (), self._problem.candidates, worker, goal, misses)
            if shorter is None:
                return
            yield (tree := shorter)

    def tightened(self, tree: Nodes, within: int, work: int) -> Iterator[Nodes]:
        """Trees with ever lower totals, that differ only in games that end `within` so many."""
        self._end = self._token.spent + work
        worker, goal = self._new_worker(), Goal(True, min(within, int(tree.depth.max())))
        for size in (*tuning.TIGHTENED_SIZES, INFINITE):
            yield (tree := self._tighten(tree, (), self._problem.candidates, worker, goal, size))

    def _shorten(
        self,
        tree: Nodes,
        path: Route,
        candidates: Numbers,
        worker: Worker,
        goal: Goal,
        misses: Goal,
    ) -> Nodes | None:
        """The least change comes first: each child is mended, and only if one cannot be, this."""
        if tree.depth.max() <= goal.max_guesses:
            return tree
        if len(path) == goal.max_guesses:
            return None
        subtrees = {}
        for reply, below in self._children(tree, path, candidates):
            if (subtree := self._shorten(*below, worker, goal, misses)) is None:
                paid = goal.paid(len(path)) * self._problem.weight(goal, candidates)
                cutoff = self._problem.cost(misses, tree) + 1 - paid
                return self._search(worker, goal, path, candidates, cutoff, -1)
            subtrees[reply] = subtree
        return Nodes.joined(tree.first, len(path) + 1, bool(tree.wins[0]), subtrees)

    def _tighten(
        self, tree: Nodes, path: Route, candidates: Numbers, worker: Worker, goal: Goal, size: int
    ) -> Nodes:
        cost, weight = self._problem.cost(goal, tree), self._problem.weight(goal, candidates)
        if cost < 2 * weight or len(path) >= goal.max_guesses or self._work_left <= 0:
            return tree
        if len(candidates) <= size and cost < INFINITE:
            return self._search(worker, goal, path, candidates, cost, tree.first) or tree
        subtrees = {
            reply: self._tighten(*below, worker, goal, size)
            for reply, below in self._children(tree, path, candidates)
        }
        return Nodes.joined(tree.first, len(path) + 1, bool(tree.wins[0]), subtrees)

    def _search(
        self, worker: Worker, goal: Goal, path: Route, candidates: Numbers, cutoff: int, first: int
    ) -> Nodes | None:
        if self._work_left <= 0:
            return None
        self._token.check()
        task = Task(goal, path, candidates, cutoff, self._work_left, incumbent=first)
        if not path and self._problem.first is not None:
            task = task._replace(guesses=np.array([self._problem.first], np.uint32))
        outcome = worker.do(task)
        self._workers.stats.update(outcome.stats)
        return outcome.tree

    def _children(
        self, tree: Nodes, path: Route, candidates: Numbers
    ) -> Iterator[tuple[int, tuple[Nodes, Route, Numbers]]]:
        parts = self._problem.listing.partition(candidates, tree.first)
        for child in tree.children(0):
            reply = tree.reply.item(child)
            yield reply, (tree.subtree(child), (*path, (tree.first, reply)), parts[reply])

    @property
    def _work_left(self) -> int:
        return self._end - self._token.spent

    def _new_worker(self) -> Worker:
        memos = Memos(self._problem, min(self._workers.memory, DEFAULT_MEMORY))
        return Worker(self._workers.searchers, memos, self._token)
