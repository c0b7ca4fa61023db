"""An objective: its arguments, and how it becomes a cost of which less is better."""

import math
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import get_args

from .._base.cached import cached_property
from .._base.checks import is_list, whole
from .._base.errors import KeypegError, TooLarge
from .._base.names import Objective
from .._base.wording import option, quote
from .._jobs.tasks import Goal, Problem
from .._native.search import INFINITE
from .._tree.nodes import UNLIMITED, Nodes

OBJECTIVES = get_args(Objective)
_MOST_COSTS, _DEAREST = 500, 10**9


@dataclass(frozen=True)
class Criterion:
    """The cost is the value; but for `wins` it is the weight not found in time. Weights and the
    user's `costs` are in their lowest terms."""

    problem: Problem
    objective: str
    max_guesses: int
    costs: tuple[int, ...] = ()  # One for each of the guesses.

    @cached_property
    def goal(self) -> Goal | None:
        """The one with these costs. `worst` has none: it asks for no misses at each depth."""
        if self.objective == "worst":
            return None
        if self.objective == "total":
            return Goal(True, self.max_guesses)
        if self.objective == "wins":
            has_weights = self.problem.listing.weights is not None
            return Goal(False, self.max_guesses, weighs_misses=has_weights)
        costs = tuple((each - self.costs[0]) // self._unit + 1 for each in self.costs)
        is_total = costs == tuple(range(1, self.max_guesses + 1))  # That search has better bounds.
        return Goal(True, self.max_guesses) if is_total else Goal(False, self.max_guesses, 0, costs)

    @cached_property
    def _unit(self) -> int:
        """The value is `_offset` and so much for each unit of cost."""
        if self.objective != "cost":
            return -1 if self.objective == "wins" else 1
        return math.gcd(*(each - self.costs[0] for each in self.costs)) or 1

    @cached_property
    def _offset(self) -> int:
        each = self.costs[0] - self._unit if self.costs else self.objective == "wins"
        return each * self.problem.weight(self.goal, self.problem.candidates) if self.goal else 0

    @property
    def _weight_unit(self) -> int:
        return self.problem.weight_unit if self.goal else 1

    def figure(self, cost: int) -> int:
        """A cost as the objective's value."""
        return self._weight_unit * (self._offset + self._unit * cost)

    def known_figure(self, cost: int) -> int | None:
        return None if cost == INFINITE else self.figure(cost)

    def cutoff(self, beat: int | None) -> int:
        """The least cost that does not beat a value."""
        if beat is None:
            return INFINITE
        return max(0, min(-((self.figure(0) - beat) // (self._weight_unit * self._unit)), INFINITE))

    def cost(self, tree: Nodes) -> int:
        """Counted on the tree."""
        if self.goal:
            return self.problem.cost(self.goal, tree)
        return worst if (worst := int(tree.lengths.max())) <= self.max_guesses else INFINITE

    def least(self) -> int:
        """The counting bound."""
        goal, size = self.goal or Goal(False, self.max_guesses), len(self.problem.candidates)
        counting = self.problem.bounds(goal)
        if self.goal:
            candidates = self.problem.candidates
            return min(counting.least(size, self.max_guesses, candidates=candidates), INFINITE)
        depths = range(1, self.max_guesses + 1)
        return next((depth for depth in depths if not counting.least(size, depth)), INFINITE)


def check_costs(objective: str, costs: object) -> tuple[int, ...]:
    if objective != "cost":
        if costs is not None:
            raise KeypegError(f"{option('costs')} go with {option('objective', 'cost')} alone")
        return ()
    if not is_list(costs) or not (given := list(islice(costs, _MOST_COSTS + 1))):
        raise KeypegError(
            f"the objective cost needs {option('costs')}: what a secret costs if found with 1, 2, "
            f"... guesses{'' if costs is None else f', not {quote(costs)}'}"
        )
    if len(given) > _MOST_COSTS:
        raise TooLarge(f"there may be at most {_MOST_COSTS} costs")
    checked = tuple(whole("a cost", each, 0, _DEAREST) for each in given)
    for guesses, (before, each) in enumerate(pairwise(checked), 2):
        if each < before:
            raise KeypegError(
                f"costs may not fall, but {guesses} guesses cost {each}, and one fewer {before}"
            )
    return checked


def check_goal(objective: object, max_guesses: object) -> int:
    if not isinstance(objective, str) or objective not in OBJECTIVES:
        raise KeypegError(
            f"there is no objective {quote(objective)}; choose {', '.join(OBJECTIVES)}"
        )
    if max_guesses is not None:
        return min(whole("max_guesses", max_guesses, 1), UNLIMITED)
    if objective == "wins":
        raise KeypegError(f"the objective wins needs {option('max_guesses')} to win within")
    return UNLIMITED
