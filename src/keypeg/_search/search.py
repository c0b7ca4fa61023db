"""The one way into a search, for `optimize`, `evaluate`, the solver and the review."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from .._jobs.store import Store
from .._native.search import INFINITE
from .._planning.criterion import Criterion
from .._planning.one_step import QUICKEST, OneStepTrees
from .._planning.optimizer import Optimizer, until_stopped
from .._planning.ranking import RankingRoot
from .._planning.scheduler import Scheduler, has_begun
from .._planning.standings import Standings
from .._planning.workers import Workers
from .._runtime.monitor import Monitor
from .._tree.nodes import total_guesses
from .known import KnownTree


class Search(Workers):
    """The questions about one position. They share their workers, and so their memos."""

    def optimizer(
        self,
        objective: str,
        max_guesses: int,
        *,
        costs: tuple[int, ...] = (),
        first: int | None = None,
        beat: int | None = None,
        store: Store | None = None,
        known: Iterable[KnownTree] = (),
    ) -> Optimizer:
        """For the best strategy, from `first` if that is given. It starts from what is `known`."""
        problem = self.problem if first is None else replace(self.problem, first=first)
        criterion = Criterion(problem, objective, max_guesses, costs)
        optimizer = Optimizer(self, criterion, store or Store(), beat)
        for tree, best_within in known:
            if problem.first not in (None, tree.first):
                continue
            optimizer.offer(tree)
            # No best tree is deeper than its set is large.
            if objective == "total" and min(max_guesses, len(problem.candidates)) <= best_within:
                optimizer.raise_lower(total_guesses(tree.histogram))
        return optimizer

    def rank(
        self, standings: Standings, store: Store, strategies: Sequence[str], patient: Monitor
    ) -> None:
        """Build these one-step trees for the likeliest guesses, and then search, until no guess is
        open or the monitor stops. Even with no time, the `patient` one allows a first tree."""
        one_step = OneStepTrees(self.problem)

        def build(strategy: str, guess: int, monitor: Monitor) -> None:
            monitor.check()
            if (tree := one_step.tree(strategy, guess, monitor)) is not None:
                standings.offer(tree)

        with until_stopped():
            if store.tree is None:
                build(QUICKEST, int(standings.guesses[0]), patient)
            for strategy in () if has_begun(store) else strategies:
                for guess in standings.guesses[: standings.top].tolist():
                    build(strategy, guess, self.monitor)
            while standings.open.any():
                goal, new_root = standings.next_goal(), partial(RankingRoot, standings)
                Scheduler(self, self.problem, goal, INFINITE, store, new_root).run()
        store.save()
