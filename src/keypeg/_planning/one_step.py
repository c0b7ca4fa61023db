"""The trees of one-step strategies, with which a search starts."""

import math
from collections.abc import Sequence

from .._jobs.tasks import Problem
from .._partition.weighted import LOW_AVERAGE
from .._runtime import tuning
from .._runtime.monitor import Monitor
from .._tree.building import Building, TooDeep
from .._tree.nodes import Nodes, total_guesses

QUICKEST = "simple"
# Those likeliest to give the least total come first, in case time runs out.
_FOR_TOTAL = ("entropy", "most-parts", "expected-size", "knuth", "sorted-minimax")
_FOR_WORST = ("knuth", "entropy", "sorted-minimax", "expected-size", "most-parts")


def strategies_for(problem: Problem, objective: str) -> Sequence[str]:
    if objective == "worst":
        return _FOR_WORST
    return _FOR_TOTAL if problem.listing.weights is None else (LOW_AVERAGE, *_FOR_TOTAL)


class OneStepTrees:
    """Builds them for one problem. A strategy that does not suit the rule may take hundreds of
    times as long as the others, so a tree is given up at twice the least total so far."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._least = math.inf

    def tree(self, strategy: str, first: int | None, monitor: Monitor) -> Nodes | None:
        problem, least = self._problem, self._least
        building = Building(tuning.ONE_STEP_TASKS if least < math.inf else 1, most_total=2 * least)
        start = problem.candidates.copy(), problem.played, first
        try:
            tree = building.run(*start, problem.strategy(strategy).chooser, monitor)
        except TooDeep:
            return None
        self._least = min(least, total_guesses(tree.histogram))
        return tree
