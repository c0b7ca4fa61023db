"""The trees of one-step strategies, with which a search starts."""

import math
from collections.abc import Sequence

from .._runtime.monitor import Monitor
from .._tree.building import Building, TooDeep
from .._tree.nodes import Nodes, total_guesses
from .tasks import Problem

QUICKEST = "simple"
# Those likeliest to give the least total come first, in case time runs out.
ONE_STEP = ("entropy", "most-parts", "expected-size", "knuth", "sorted-minimax")
_FOR_WORST = ("knuth", "entropy", "sorted-minimax", "expected-size", "most-parts")
_TASKS = 16  # Enough to see early that a tree grows deep.


def strategies_for(objective: str) -> Sequence[str]:
    return _FOR_WORST if objective == "worst" else ONE_STEP


class OneStepTrees:
    """Builds them for one problem. A strategy that does not suit the rule may take hundreds of
    times as long as the others, so a tree is given up at twice the least total so far."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._least = math.inf

    def tree(self, strategy: str, first: int | None, monitor: Monitor) -> Nodes | None:
        problem, least = self._problem, self._least
        building = Building(_TASKS, most_total=2 * least) if least < math.inf else Building()
        start = problem.candidates, problem.played, first
        try:
            tree = building.run(*start, problem.strategy(strategy).chooser, monitor)
        except TooDeep:
            return None
        self._least = min(least, total_guesses(tree.histogram))
        return tree
