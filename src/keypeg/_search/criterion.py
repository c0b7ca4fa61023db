"""An objective as a cost, of which less is better."""

import math
from dataclasses import dataclass

from .._base.cached import cached_property
from .._native.exact import INFINITE
from .._tree.nodes import Nodes
from .tasks import Goal, Problem


@dataclass(frozen=True)
class Criterion:
    """The cost is the value; but for `wins` it is the secrets not found within `guesses`, and for
    `cost` it is by the user's `costs` in their lowest terms."""

    problem: Problem
    objective: str
    guesses: int
    costs: tuple[int, ...] = ()  # One for each of the guesses.

    @cached_property
    def goal(self) -> Goal | None:
        """The one with these costs. `worst` has none: it asks for no misses at each depth."""
        if self.objective != "cost":
            return (
                None if self.objective == "worst" else Goal(self.objective == "total", self.guesses)
            )
        costs = tuple((each - self.costs[0]) // self._unit + 1 for each in self.costs)
        is_total = costs == tuple(range(1, self.guesses + 1))  # That search has better bounds.
        return Goal(True, self.guesses) if is_total else Goal(False, self.guesses, 0, costs)

    @cached_property
    def _unit(self) -> int:
        """The value is `_offset` and so much for each unit of cost."""
        if self.objective != "cost":
            return -1 if self.objective == "wins" else 1
        return math.gcd(*(each - self.costs[0] for each in self.costs)) or 1

    @property
    def _offset(self) -> int:
        each = self.costs[0] - self._unit if self.costs else self.objective == "wins"
        return each * len(self.problem.candidates)

    def figure(self, cost: int) -> int:
        """A cost as the objective's value."""
        return self._offset + self._unit * cost

    def known_figure(self, cost: int) -> int | None:
        return None if cost == INFINITE else self.figure(cost)

    def cutoff(self, beat: int | None) -> int:
        """The least cost that does not beat a value."""
        if beat is None:
            return INFINITE
        return max(0, min(-((self._offset - beat) // self._unit), INFINITE))

    def cost(self, tree: Nodes) -> int:
        """Counted on the tree."""
        if self.goal:
            return self.goal.cost(tree)
        return worst if (worst := int(tree.lengths.max())) <= self.guesses else INFINITE

    def least(self) -> int:
        """The counting bound."""
        goal, size = self.goal or Goal(False, self.guesses), len(self.problem.candidates)
        counting = self.problem.bounds(goal.count_guesses, goal.costs)
        if self.goal:
            return min(counting.least(size, self.guesses), INFINITE)
        depths = range(1, self.guesses + 1)
        return next((depth for depth in depths if not counting.least(size, depth)), INFINITE)
