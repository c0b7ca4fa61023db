"""A plan whose root seeks the costs of its best few guesses, and not only the least."""

from collections.abc import Iterator, Mapping

import numpy as np

from .._jobs.store import Knowledge
from .._jobs.tasks import Outcome, Route, Task
from .._native.search import INFINITE
from .._tree.nodes import Nodes
from .branches import Branches
from .plan import Assignment, Dispatch, GuessNode, Plan, PositionNode
from .standings import Standings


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
        of_leaders = np.where(self._standings.leaders, cutoffs, 0)
        if not dispatch.eager and (branches.lowers < of_leaders).any():
            cutoffs = of_leaders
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

    def knowledge(self) -> Knowledge:
        return super().knowledge()._replace(lower=self.branches.lower, tree=None)

    def restore(self, known: Mapping[Route, Knowledge]) -> None:
        """By guess, since another release may have them in another order."""
        if (own := known.get(())) and own.guesses is not None and own.lowers is not None:
            places = np.array([self._standings.places.get(g, -1) for g in own.guesses.tolist()])
            self.branches.raise_lowers(places[places >= 0], own.lowers[places >= 0])
            super().restore({**known, (): own._replace(guesses=None)})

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
