"""Strategies: choosing one guess, and ranking many."""

import heapq
from collections.abc import Callable
from dataclasses import dataclass
from functools import cmp_to_key
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import InvalidCode, KeypegError
from ._listed import Listed, Numbers, Table
from ._native.blocks import part_sizes
from ._native.chooser import Chooser, NamedChooser, PythonChooser
from ._native.costs import STRATEGIES, Best, Cost
from ._native.watch import Watch
from ._spaces import Code
from ._wording import quote

CostFunction = Callable[[NDArray[np.int64]], ArrayLike]
Sizes = NDArray[np.uint32]  # A row of part sizes for each guess, by native reply number.

NAMES = tuple(STRATEGIES)
_BATCH = 1 << 18  # Part sizes rated at a time.


def check_strategy(strategy: object) -> str | CostFunction:
    if callable(strategy) or (isinstance(strategy, str) and strategy in NAMES):
        return strategy
    if isinstance(strategy, str) and strategy == "optimal":
        raise KeypegError("optimal is a strategy for one game at a time; for all, use optimize")
    raise KeypegError(
        f"there is no strategy {quote(strategy)}; choose {', '.join(NAMES)}, or pass a function"
    )


def opening_number(
    table: Listed, opening: Code | None, candidates: Numbers, only: bool
) -> int | None:
    """The number of the guess given as `first`."""
    if opening is None:
        return None
    number = table.number(opening)
    if only and number not in candidates:
        text = quote(table.game._alphabet.write(opening))
        raise InvalidCode(
            f"the first guess {text} cannot be the secret; drop it or candidates_only"
        )
    return number


@dataclass(frozen=True)
class Strategy:
    """A cost on partitions, applied to one table of codes."""

    table: Table
    cost: str | CostFunction
    candidates_only: bool

    def chooser(self, watch: Watch) -> Chooser:
        native = self.table.native
        if isinstance(self.cost, str):
            best = Best(Cost(self.cost, len(self.table.replies)))
            return NamedChooser(native, best, self.candidates_only, watch)
        return PythonChooser(native, lambda candidates: self.rank(candidates, 1, watch)[0], watch)

    def rank(self, candidates: Numbers, count: int, watch: Watch) -> list[int]:
        """The best guesses, best first."""
        twins = self.table.native.first_twins(candidates, watch)
        guesses = np.arange(len(twins), dtype=np.uint32)
        if self.candidates_only:
            guesses = np.sort(candidates)
        twins = twins[guesses]
        best = self.best(guesses[twins == guesses], candidates, count, watch)
        if count == 1:
            return list(best.tolist())
        # Twins cost the same, so each of the best is among the first few twins of one of these.
        chosen = np.isin(twins, best)
        order = np.argsort(twins[chosen], kind="stable")
        guesses, twins = guesses[chosen][order], twins[chosen][order]
        early = np.arange(len(twins)) - np.searchsorted(twins, twins) < count
        return list(self.best(np.sort(guesses[early]), candidates, count, watch).tolist())

    def best(self, guesses: Numbers, candidates: Numbers, count: int, watch: Watch) -> Numbers:
        """The best of these guesses, which are in code order."""
        replies = len(self.table.replies)
        best, best_sizes = guesses[:0], np.empty((0, replies), np.uint32)
        step = max(_BATCH // replies, count)
        for start in range(0, len(guesses), step):
            batch = guesses[start : start + step]
            sizes = part_sizes(self.table.native.layout, batch, candidates, watch)
            useful = (sizes[:, :-1] < len(candidates)).all(axis=1)
            batch = np.concatenate([best, batch[useful]])
            sizes = np.concatenate([best_sizes, sizes[useful]])
            if len(batch):
                order = self._order(sizes, len(candidates), count)
                best, best_sizes = batch[order], sizes[order]
            watch.check()
        return best

    def _order(self, sizes: Sizes, candidates: int, count: int) -> NDArray[np.intp]:
        """The best rows. Ties go to a row that may win, then to the earlier one."""
        cannot_win = sizes[:, -1] == 0
        if not isinstance(self.cost, str):
            return np.lexsort((cannot_win, self._ask(self.cost, sizes)))[:count]
        cost = Cost(self.cost, sizes.shape[1])
        numbers, tolerance = cost.numbers(sizes, candidates)
        order = np.lexsort((cannot_win, numbers))
        if tolerance < 0:
            return order[:count]

        def compare(a: int, b: int) -> int:
            by_cost = cost.compare(sizes[a], sizes[b], candidates)
            return by_cost or int(cannot_win[a]) - int(cannot_win[b]) or a - b

        close = order[numbers[order] <= numbers[order[:count][-1]] + tolerance]
        return np.array(heapq.nsmallest(count, close.tolist(), key=cmp_to_key(compare)), np.intp)

    def _ask(self, function: CostFunction, sizes: Sizes) -> NDArray[np.generic]:
        columns = [self.table.replies.index(reply) for reply in self.table.game.replies]
        answer = function(sizes[:, columns].astype(np.int64))
        wanted = f"the strategy must return one number for each of its {len(sizes)} rows"
        try:
            # NumPy would round a list that mixes huge and small ints to floats.
            costs = np.asarray(answer, object if isinstance(answer, list | tuple) else None)
        except (ValueError, TypeError):
            raise KeypegError(f"{wanted}, not {quote(answer)}") from None
        if costs.shape != (len(sizes),):
            raise KeypegError(f"{wanted}, not shape {costs.shape}; reduce along axis=1")
        if costs.dtype.kind not in "biuf" and not all(isinstance(cost, Real) for cost in costs):
            raise KeypegError(f"{wanted}, not {quote(answer)}")
        if (costs != costs).any():
            raise KeypegError(f"{wanted}, not NaN; mind that an empty part has size 0")
        return np.unique(costs, return_inverse=True)[1] if costs.dtype == object else costs
