"""An objective as a cost, of which less is better."""

from dataclasses import dataclass

import numpy as np

from .._native.exact import INFINITE
from .._tree.nodes import Nodes
from .tasks import Goal, Problem


@dataclass(frozen=True)
class Criterion:
    """For `wins`, the cost is the secrets not found within `guesses`; else it is the value."""

    problem: Problem
    objective: str
    guesses: int

    @property
    def goal(self) -> Goal | None:
        """The one with these costs. `worst` has none: it asks for no misses at each depth."""
        return None if self.objective == "worst" else Goal(self.objective == "total", self.guesses)

    def figure(self, cost: int) -> int:
        """A cost as the objective's value, or the other way round."""
        return len(self.problem.candidates) - cost if self.objective == "wins" else cost

    def known_figure(self, cost: int) -> int | None:
        return None if cost == INFINITE else self.figure(cost)

    def cutoff(self, beat: int | None) -> int:
        """The least cost that does not beat a value."""
        return INFINITE if beat is None else min(self.figure(beat), INFINITE)

    def cost(self, tree: Nodes) -> int:
        """Counted on the tree."""
        lengths = tree.lengths
        missed = int((lengths > self.guesses).sum())
        if self.objective == "wins":
            return missed
        if missed:
            return INFINITE
        return int(lengths.sum(dtype=np.int64) if self.objective == "total" else lengths.max())

    def least(self) -> int:
        """The counting bound."""
        counting, size = (
            self.problem.bounds(self.objective == "total"),
            len(self.problem.candidates),
        )
        if self.objective != "worst":
            return min(counting.least(size, self.guesses), INFINITE)
        depths = range(1, self.guesses + 1)
        return next((depth for depth in depths if not counting.least(size, depth)), INFINITE)
