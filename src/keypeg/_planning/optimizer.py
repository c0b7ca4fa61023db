"""Closing the gap between the best tree so far and the proved bound."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from .._base.errors import TooLarge
from .._base.wording import option
from .._jobs.store import Store
from .._jobs.tasks import Goal, cross_check
from .._native.core import Stopped
from .._native.search import INFINITE, NODE
from .._runtime import tuning
from .._runtime.monitor import Monitor, Progress
from .._tree.nodes import UNLIMITED, Nodes
from .criterion import Criterion
from .one_step import OneStepTrees
from .scheduler import Scheduler, has_begun
from .ties import TieBreaker
from .workers import Workers


@contextmanager
def until_stopped() -> Iterator[None]:
    """A search that is stopped ends quietly, with what it has."""
    try:
        yield
    except Stopped:
        pass
    except RecursionError as error:
        raise TooLarge(
            f"{error}; set {option('max_guesses')}, or play a one-step strategy"
        ) from None


class FurtherTrees(NamedTuple):
    """For an early answer. They are built only if the proof does not end at once."""

    strategies: Sequence[str] = ()
    searched: Iterable[Nodes] = ()  # Those of local searches, made as they are asked for.


NO_TREES = FurtherTrees()


class Optimizer:
    """The state of one objective, in the costs of its `criterion`."""

    def __init__(
        self, workers: Workers, criterion: Criterion, store: Store, beat: int | None
    ) -> None:
        self._workers, self.criterion, self._problem = workers, criterion, criterion.problem
        self._lower, self._cutoff = criterion.least(), criterion.cutoff(beat)
        self._store = store
        # Of the store's tree. Ties go to the shorter longest game, and then to the lower total.
        self._rank = INFINITE, 0, 0
        self._work = 0  # Of its searches.
        self._rising: Scheduler | None = None  # One whose costs are those of the objective.
        self._scheduler: Scheduler | None = None  # The one that runs, or was stopped.
        self._first_gap = 0
        self._one_step = OneStepTrees(self._problem)
        self._built: list[str] = store.notes.setdefault("built", [])
        self.raise_lower(store.notes.get("floor", 0))
        if store.tree is not None:
            self.offer(store.tree)
        # A search that was begun goes on at once: what it has found is known only from then on.
        self._resumed = self._finished or has_begun(store)

    @property
    def tree(self) -> Nodes | None:
        """The best so far."""
        return self._store.tree

    @property
    def tree_cost(self) -> int:
        """Counted on `tree`. A search that is under way may know a lower `cost`."""
        return self._rank[0]

    @property
    def cost(self) -> int:
        return min(self.tree_cost, self._rising.cost) if self._rising else self.tree_cost

    @property
    def lower(self) -> int:
        """No tree costs less."""
        return max(self._lower, self._rising.lower) if self._rising else self._lower

    @property
    def _finished(self) -> bool:
        return self.lower >= (self.cost if self.tree is None else min(self.cost, self._cutoff))

    @property
    def _is_settled(self) -> bool:
        """No other tree could be better, not even on a tie."""
        return self.criterion.objective == "total" and self.lower >= self.cost

    def status(self) -> Progress:
        lower, cost, figure = self.lower, self.cost, self.criterion.known_figure
        if cost == INFINITE:
            return Progress(bound=figure(lower))
        gap, seconds = cost - lower, self._scheduler.seconds_left() if self._scheduler else None
        done = 1 - gap / (self._first_gap or gap) if gap else 1.0
        return Progress(done, figure(cost), figure(lower), seconds)

    def raise_lower(self, lower: int) -> None:
        """Take a bound that is proved."""
        self._store.notes["floor"] = self._lower = min(max(self._lower, lower), INFINITE)

    def offer(self, tree: Nodes) -> None:
        """Keep a tree if it is the best so far. Its figures come from the tree, not a search."""
        cost, total = self.criterion.cost(tree), self._problem.cost(Goal(True, UNLIMITED), tree)
        if (rank := (cost, int(tree.depth.max()), total)) < self._rank:
            self._store.tree, self._rank = tree, rank

    def _build_trees(self, strategies: Sequence[str], searched: Iterable[Nodes]) -> None:
        """Offer those that are new, unless this search has begun before."""
        for tree in () if self._resumed else searched:
            self.offer(Nodes(tree.array.astype(NODE)))
            self._store.save()
        for strategy in strategies:
            if strategy not in self._built and not (self._resumed or self._is_settled):
                self._workers.monitor.check()
                self.build(strategy, self._workers.monitor)

    def build(self, strategy: str, monitor: Monitor) -> None:
        """Offer the tree of a one-step strategy, unless that was done."""
        if strategy not in self._built:
            if (tree := self._one_step.tree(strategy, self._problem.first, monitor)) is not None:
                self.offer(tree)
            self._built.append(strategy)
            self._store.save()

    def solve(self, strategies: Sequence[str], further: FurtherTrees = NO_TREES) -> None:
        """Build these one-step trees, then search, until the gap is closed or the monitor stops."""
        max_guesses, goal = self.criterion.max_guesses, self.criterion.goal

        def seek(goal: Goal, in_time: bool) -> Scheduler:
            """The least cost; or with `in_time`, only whether some tree misses nothing."""
            cutoff = 1 if in_time else self._cutoff
            scheduler = Scheduler(self._workers, self._problem, goal, cutoff, self._store)
            if self.tree is not None:
                scheduler.offer(self.tree)
            if not in_time:
                self._rising, self._first_gap = scheduler, self.cost - self.lower
            self._scheduler = scheduler
            try:
                if not scheduler.run_alone():
                    self._build_trees(*further)
                    if self.tree is not None:
                        scheduler.offer(self.tree)
                    scheduler.run()
            finally:
                self._work += scheduler.work
                if (tree := scheduler.tree()) is not None:
                    self.offer(tree)
            self._scheduler = None
            return scheduler

        with until_stopped():
            if not self._workers.anytime.after:
                self._build_trees((), further.searched)
            self._build_trees(strategies, ())
            while not self._finished:
                if self.tree is None and (goal is None or goal.count_guesses or goal.costs):
                    # A tree that is only in time is far quicker to find or rule out.
                    if seek(Goal(False, max_guesses), True).lower:
                        self.raise_lower(INFINITE)
                elif goal is None:
                    if seek(Goal(False, self._lower), True).lower:
                        self.raise_lower(self._lower + 1)
                else:
                    seek(goal, False)
                self.raise_lower(self.lower)
                self._store.save()
            if self.lower < self.cost:  # It has only shown that none beats the cutoff.
                self._build_trees(further.strategies, ())
        cross_check(self.lower <= self.cost == self.tree_cost)

    def break_ties(self) -> None:
        """Shorten the games of a finished search, where its objective leaves that open."""
        goal = self.criterion.goal
        if self.tree is None or self.lower < self.cost or (goal and goal.count_guesses):
            return
        if self.tree.depth.max() > tuning.DEEPEST_TIE:
            return
        breaker = TieBreaker(self._problem, self._workers)
        free = (
            goal.costs.count(goal.costs[0]) if goal and goal.costs else self.criterion.max_guesses
        )
        with until_stopped(), suppress(TooLarge):  # Only the workers may have room for a table.
            if goal and not goal.costs:
                for tree in breaker.shortened(self.tree, goal, tuning.SHORTENING + self._work):
                    self.offer(tree)
            for tree in breaker.tightened(self.tree, free, tuning.TIGHTENING + self._work // 8):
                self.offer(tree)
        self._store.save()
