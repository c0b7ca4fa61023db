"""Doing tasks."""

import sys
from concurrent.futures import Executor
from functools import partial
from time import thread_time
from typing import Any

import numpy as np

from .._game.game import Game, game_of, view_of
from .._native.core import StopToken
from .._native.prooflog import Logger
from .._native.search import INFINITE, Memo, OptimalChooser, Searcher, Subproblem
from .._partition.listing import Numbers
from .._partition.listings import listed, searcher_bytes
from .._runtime import tuning
from .._runtime.memory import require_memory
from .._runtime.monitor import Monitor
from .._runtime.pool import PerThread, ThreadPool, WorkerPool
from .._tree.nodes import Nodes
from .cluster import Cluster
from .searchers import Memos, Searchers
from .tasks import Excerpt, Goal, Job, Lowers, Outcome, Problem, Route, Task, cross_check
from .transcript import place_logger


def new_pool(
    searchers: Searchers,
    memory: int,
    monitor: Monitor,
    executor: Executor | None,
    size: int | None,
) -> WorkerPool[Any, Outcome]:
    """It takes any `Job`. `size` is for an executor, which may not tell its own."""
    if executor is None:
        new_worker = partial(Worker, searchers, Memos(searchers.problem, memory))
        return ThreadPool(monitor.threads, new_worker, monitor.token)
    problem = searchers.problem
    game, symmetry = game_of(problem.listing.game, Game), problem.listing.symmetry
    root = problem.candidates, problem.first, problem.candidates_only, problem.played
    return Cluster(executor, partial(_serve, game, symmetry, root, memory), size, monitor)


def _serve(game: Game, symmetry: bool, root: Any, memory: int) -> PerThread[Task, Outcome]:
    """In a worker's process."""
    problem = Problem(listed(view_of(game), StopToken(), symmetry), *root)
    if sys.modules.get("distributed"):
        from .dask import fitted_memory

        # Late in a search, a thread holds the proof's searcher, two beams', and buffers.
        memory = fitted_memory(memory, 3 * searcher_bytes(view_of(game)) + (16 << 20))
    require_memory(memory, "on a worker, the search's tables", "give them less memory")
    searchers, memos = Searchers(problem), Memos(problem, memory)
    return PerThread(lambda: Worker(searchers, memos, StopToken()).do)


class Worker:
    """One thread's part in a search. It keeps what the next task may use again."""

    def __init__(self, searchers: Searchers, memos: Memos, token: StopToken) -> None:
        self.problem, self.memos, self.token = searchers.problem, memos, token
        self._new_searcher = searchers.new
        self._searchers: dict[Memo, tuple[Goal, Searcher]] = {}
        self._last: tuple[Goal, Route, Subproblem] | None = None
        self._logger: Logger | None = None

    def __call__(self, job: Job) -> Outcome:
        return self.do(job.task)

    def do(self, task: Task) -> Outcome:
        work, seconds = self.token.spent, thread_time()
        self.token.allow_steps(task.seconds)
        self._place_logger(task)
        searcher = self._searcher(task.goal)
        before = searcher.counts
        subproblem = self._subproblem(task)
        if subproblem.lower >= task.cutoff:
            outcome = Outcome(subproblem.lower, None)
        elif task.guesses is not None and task.cutoffs is not None:
            outcome = self._try_each(subproblem, task, task.guesses, task.cutoffs)
        elif task.guesses is not None:
            unknown = np.zeros(len(task.guesses), np.int64)
            outcome = self._try(subproblem, task, task.guesses, unknown, 0)
        else:
            outcome = self._search_whole(subproblem, task)
        if task.received is not None:
            log, source = self.memos.log, self.memos.source
            outcome = outcome._replace(
                excerpt=Excerpt(source, *log.since(task.received.get(source, 0)))
            )
        stats = {name: count - before[name] for name, count in searcher.counts.items()}
        stats |= {"work": self.token.spent - work, "tasks": 1}
        return outcome._replace(stats=stats, seconds=thread_time() - seconds)

    def _place_logger(self, task: Task) -> None:
        if task.received is not None:
            listing = self.problem.listing
            if self._logger is None:
                self._logger = Logger(self.memos.log, listing.board)
            place_logger(self._logger, task.goal, task.path)

    def _search_whole(self, subproblem: Subproblem, task: Task) -> Outcome:
        if subproblem.exact:
            return Outcome(subproblem.lower, self._build(task, -1, subproblem.lower))
        guesses, lowers, rest = subproblem.branches(task.cutoff, task.incumbent)
        outcome = self._try(subproblem, task, guesses, lowers, rest)
        if outcome.settled == len(guesses):
            return Outcome(outcome.lower, outcome.tree)
        # A later task may have a higher cutoff, so hand back every branch.
        if rest < INFINITE and not task.in_time:
            tried = dict(zip(guesses[: outcome.settled].tolist(), lowers.tolist(), strict=False))
            guesses, lowers, _ = subproblem.branches(INFINITE, task.incumbent)
            for place in np.flatnonzero(np.isin(guesses, list(tried))):
                lowers[place] = tried[guesses[place]]
        return outcome._replace(guesses=guesses, lowers=lowers)

    def _try_each(
        self, subproblem: Subproblem, task: Task, guesses: Numbers, cutoffs: Lowers
    ) -> Outcome:
        lowers, end = np.zeros(len(guesses), np.int64), self.token.spent + task.budget
        trees, settled, overrun = [], 0, None
        while settled < len(guesses) and not overrun and self.token.spent <= end:
            own, one = task._replace(cutoff=int(cutoffs[settled])), slice(settled, settled + 1)
            outcome = self._try(subproblem, own, guesses[one], lowers[one], 0)
            if outcome.tree is not None:
                trees.append(outcome.tree)
            settled, overrun = settled + outcome.settled, outcome.overrun
        return Outcome(subproblem.lower, None, guesses, lowers, settled, overrun, trees=(*trees,))

    def _try(
        self, subproblem: Subproblem, task: Task, guesses: Numbers, lowers: Lowers, rest: int
    ) -> Outcome:
        """Try guesses until the budget is spent. `rest` is a bound on all the others."""
        quota = task.budget * (1 if task.guesses is None else tuning.GUESS_BUDGETS)
        if not task.path:  # The plan shares out a bound better than the native search does.
            quota = task.budget // 4
        settled, best, parts = subproblem.try_guesses(
            guesses, lowers, task.cutoff, task.budget, quota
        )
        if task.in_time:  # No more is known of the guesses that are no branches.
            np.minimum(lowers, 1, out=lowers)
        tree = None if best < 0 else self._build(task, int(guesses[best]), int(lowers[best]))
        overrun = None if parts is None else (int(guesses[settled]), parts)
        lower = max(subproblem.lower, int(lowers.min(initial=rest)))
        return Outcome(lower, tree, guesses, lowers, settled, overrun)

    def _build(self, task: Task, first: int, cost: int) -> Nodes:
        if self._logger:
            self._logger.paused = True
        plain = self.problem.strategy("expected-size").chooser(self.token)
        builder = OptimalChooser(self._searcher(task.goal), task.goal.max_guesses, plain).builder()
        secrets, size = task.candidates.copy(), len(task.candidates)
        depth, played = len(task.path) + 1, self.problem.played_after(task.path)
        tree = Nodes(builder.build(secrets, depth, 0, played, first, size)[0])
        if self._logger:
            self._logger.paused = False
        cross_check(task.goal.beam > 0 or self.problem.cost(task.goal, tree) == cost)
        return tree

    def _subproblem(self, task: Task) -> Subproblem:
        if self._last is None or self._last[:2] != (task.goal, task.path):
            self._last = None
            searcher, left = self._searcher(task.goal), task.goal.max_guesses - len(task.path)
            played = self.problem.played_after(task.path)
            self._last = task.goal, task.path, Subproblem(searcher, task.candidates, played, left)
        return self._last[2]

    def _searcher(self, goal: Goal) -> Searcher:
        memo, kept = self.memos.for_beam(goal.beam), self._searchers
        if memo not in kept or kept[memo][0] != goal:
            for stale in [each for each in kept if each is memo or each not in self.memos]:
                del kept[stale]
            logger = None if goal.beam else self._logger
            # What a beam proves of subsets serves the proof too, unless that needs the reasons.
            for_subsets = memo if self._logger else self.memos.for_beam(0)
            kept[memo] = goal, self._new_searcher(goal, memo, logger, self.token, for_subsets)
            self._last = None  # It is of the searcher that was replaced.
        return kept[memo][1]
