"""A plan whose root seeks the costs of its best few guesses, and not only the least."""

from collections.abc import Iterator, Mapping
from functools import partial

import numpy as np

from .._native.exact import INFINITE
from .._runtime.monitor import Monitor
from .._tree.nodes import Nodes
from .branches import Branches
from .plan import Assignment, Dispatch, Facts, GuessNode, Plan, PositionNode
from .scheduler import Anytime, Scheduler
from .standings import Standings
from .store import Store
from .tasks import Goal, Outcome, Problem, Route, Task


class RankingScheduler(Scheduler):
    """Runs until a goal can tell no more of any open guess. What it learns is in the standings."""

    def __init__(
        self, standings: Standings, goal: Goal, anytime: Anytime, store: Store, monitor: Monitor
    ) -> None:
        self._new_root = partial(RankingRoot, standings)
        super().__init__(standings.criterion.problem, goal, INFINITE, anytime, store, monitor)
        self._sum_up()

    def _new_plan(self, problem: Problem, goal: Goal) -> Plan:
        plan = Plan(problem, goal, self._store.facts(goal), new_root=self._new_root)
        plan.root.sum_up()
        return plan

    def _accept(self, assignment: Assignment, outcome: Outcome) -> None:
        super()._accept(assignment, outcome)
        self._sum_up()

    def _sum_up(self) -> None:
        """What one plan learns may close guesses of the other."""
        for plan in self._plans:
            plan.root.sum_up()


class RankingRoot(PositionNode):
    """Each branch has its own cutoff. `cost` is the greatest, and `lower` the least bound of an
    open guess, so that one is below the other for as long as there is work."""

    branches: Branches

    def __init__(self, standings: Standings, plan: Plan) -> None:
        super().__init__(plan, None, (), plan.problem.candidates)
        self._standings, self._cutoffs = standings, standings.cutoffs_for(plan.goal)
        self.branches = Branches(standings.guesses, standings.lowers_for(plan.goal))
        if beam := plan.goal.beam:  # It tries the leaders, and more guesses as it widens.
            others = np.flatnonzero((self._cutoffs > 0) & ~standings.leaders)
            self.branches.raise_lowers(others[beam - 1 :], INFINITE)

    def tree(self) -> None:
        """The standings have it."""

    def assignments(self, target: int, dispatch: Dispatch) -> Iterator[Assignment]:
        branches, cutoffs = self.branches, np.minimum(self._cutoffs, target)
        if (
            not dispatch.eager
            and (branches.lowers < (own := cutoffs * self._standings.leaders)).any()
        ):
            cutoffs = own
        for split in sorted(self.splits.values(), key=lambda split: split.place):
            yield from split.assignments(int(cutoffs[split.place]), dispatch)
        for places in branches.batches(cutoffs, dispatch.budget, False):
            task = Task(
                self.plan.goal, (), self.candidates, int(cutoffs[places].max()), dispatch.budget
            )
            task = task._replace(guesses=branches.guesses[places], cutoffs=cutoffs[places])
            yield Assignment(task, self, places)

    def offer(self, tree: Nodes) -> None:
        self._standings.offer(tree)

    def accept(self, assignment: Assignment, outcome: Outcome) -> None:
        for tree in outcome.trees:
            self.offer(tree)
        self.branches.raise_lowers(slice(None), outcome.lower)
        super().accept(assignment, outcome)

    def facts(self) -> Facts:
        return super().facts()._replace(lower=self.branches.lower, tree=None)

    def restore(self, known: Mapping[Route, Facts]) -> None:
        """By guess, since another release may have them in another order."""
        if (facts := known.get(())) and facts.guesses is not None and facts.lowers is not None:
            places = np.array([self._standings.places.get(g, -1) for g in facts.guesses.tolist()])
            self.branches.raise_lowers(places[places >= 0], facts.lowers[places >= 0])
            super().restore({**known, (): facts._replace(guesses=None)})

    def sum_up(self) -> None:
        goal, lowers = self.plan.goal, self.branches.lowers
        if not goal.beam:
            self._standings.raise_lowers(goal, lowers)
        self._cutoffs = cutoffs = self._standings.cutoffs_for(goal)
        self.lower = int(lowers.min(initial=INFINITE, where=lowers < cutoffs))
        self.cost = int(cutoffs.max())
        for split in [*self.splits.values()]:
            if lowers[split.place] >= cutoffs[split.place]:
                self._drop(split)

    def _learn(self, split: GuessNode) -> None:
        split.sum_up()
        self.branches.raise_lowers(split.place, split.lower)
        if split.cost < self._cutoffs[split.place]:
            self.offer(split.tree())
