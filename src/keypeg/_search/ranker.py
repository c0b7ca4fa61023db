"""Closing the gap of each of the best first guesses, as `Optimizer` does for the very best."""

from collections.abc import Sequence

import numpy as np

from .._native.exact import INFINITE
from .._runtime.monitor import Monitor, Progress
from .one_step import QUICKEST, OneStepTrees
from .optimizer import until_stopped
from .ranking import RankingScheduler
from .scheduler import Anytime, has_begun
from .standings import Standings
from .store import Store
from .tasks import Goal
from .worker import SearchPool


class Ranker:
    """Turns an objective into goals. They share one pool, and so one memo."""

    def __init__(self, standings: Standings, store: Store) -> None:
        self.standings, self._store = standings, store
        self._one_step = OneStepTrees(standings.criterion.problem)

    def status(self) -> Progress:
        standings = self.standings
        value, bound = map(standings.criterion.known_figure, (standings.cost, standings.lower))
        return Progress(1 - float(standings.open.mean()), value, bound)

    def start(self, monitor: Monitor) -> None:
        """Build the quickest tree, so that even a search with no time has one."""
        if self._store.tree is None:
            self._build(QUICKEST, int(self.standings.guesses[0]), monitor)

    def solve(
        self, strategies: Sequence[str], anytime: Anytime, pool: SearchPool, monitor: Monitor
    ) -> None:
        """Build these trees for the likeliest, then search until none is open or it is stopped."""
        standings, store = self.standings, self._store
        with until_stopped():
            for strategy in () if has_begun(store) else strategies:
                for guess in standings.guesses[: standings.top].tolist():
                    monitor.check()
                    self._build(strategy, guess, monitor)
            while standings.open.any():
                RankingScheduler(standings, self._next_goal(), anytime, store, monitor).run(pool)
        store.save()

    def _build(self, strategy: str, guess: int, monitor: Monitor) -> None:
        """Offer the tree of a one-step strategy that opens with this guess."""
        if (tree := self._one_step.tree(strategy, guess, monitor)) is not None:
            self.standings.offer(tree)

    def _next_goal(self) -> Goal:
        standings, criterion = self.standings, self.standings.criterion
        if (goal := criterion.goal) is None:
            return Goal(
                False, int(np.min(standings.lowers, initial=INFINITE, where=standings.open))
            )
        # A tree that is only in time is far quicker to find or rule out than the least total.
        in_time = Goal(False, criterion.guesses)
        return in_time if standings.cutoffs_for(in_time).any() else goal
