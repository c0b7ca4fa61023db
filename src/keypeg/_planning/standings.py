"""What is known of each of some first guesses, and what is still to be learned of it."""

from bisect import bisect_left, insort

import numpy as np
from numpy.typing import NDArray

from .._jobs.store import Store
from .._jobs.tasks import Goal, Lowers, cross_check
from .._native.search import INFINITE
from .._partition.listing import Numbers
from .._runtime.monitor import Progress
from .._tree.nodes import Nodes
from .criterion import Criterion


class Standings:
    """Each guess has a proved bound, the cost of its best tree, and a cutoff.

    A guess is open while its bound is below its cutoff. That is its own cost; or if less, the cost
    from which on it is not among the `top`, where ties fall by code order. Cutoffs never rise.
    """

    def __init__(
        self, criterion: Criterion, guesses: Numbers, top: int, cutoff: int, store: Store
    ) -> None:
        """The guesses come likeliest first. None is wanted that costs `cutoff` or more."""
        self.criterion, self.guesses, self.top, self._cutoff = criterion, guesses, top, cutoff
        self.places = {guess: place for place, guess in enumerate(guesses.tolist())}
        self.lowers = np.full(len(guesses), criterion.least(), np.int64)
        self._costs = np.full(len(guesses), INFINITE, np.int64)
        self._cutoffs = np.full(len(guesses), cutoff, np.int64)
        self._ranked: list[tuple[int, int]] = []  # Each cost with its guess, the best first.
        self._store, self._stored = store, store.notes.setdefault("costs", {})
        for guess, cost in [*self._stored.items()]:
            if int(guess) in self.places:
                self._set_cost(int(guess), cost)

    @property
    def cost(self) -> int:
        """That of the store's tree, which is the best of all."""
        return self._ranked[0][0] if self._ranked else INFINITE

    @property
    def lower(self) -> int:
        return int(self.lowers.min())

    def status(self) -> Progress:
        value, bound = map(self.criterion.known_figure, (self.cost, self.lower))
        return Progress(1 - float(self.open.mean()), value, bound)

    def next_goal(self) -> Goal:
        if (goal := self.criterion.goal) is None:
            return Goal(False, int(np.min(self.lowers, initial=INFINITE, where=self.open)))
        if goal.weighs_misses:
            return goal
        # A tree that is only in time is far quicker to find or rule out than the least total.
        in_time = Goal(False, self.criterion.max_guesses)
        return in_time if self.cutoffs_for(in_time).any() else goal

    @property
    def open(self) -> NDArray[np.bool_]:
        return self.lowers < self._cutoffs

    @property
    def leaders(self) -> NDArray[np.bool_]:
        """The top so far, filled up with the likeliest. Their costs are the others' cutoffs."""
        if (lacking := self.top - len(self._ranked)) <= 0:
            cost, guess = self._ranked[self.top - 1]
            return np.asarray(self._costs < cost + (self.guesses <= guess))
        leaders = self._costs < INFINITE
        leaders[np.flatnonzero(self.open & ~leaders)[:lacking]] = True
        return leaders

    def offer(self, tree: Nodes) -> None:
        """A cost comes from a tree, never from a search."""
        guess, cost = tree.first, self.criterion.cost(tree)
        cross_check(self.lowers[self.places[guess]] <= cost)
        if cost < self._costs[self.places[guess]]:
            self._set_cost(guess, cost)
            if self._ranked[0] == (cost, guess):
                self._store.tree = tree

    def lowers_for(self, goal: Goal) -> Lowers:
        return self.lowers if self._is_own(goal) else np.zeros_like(self.lowers)

    def cutoffs_for(self, goal: Goal) -> Lowers:
        """0 for a guess of which that goal can tell nothing that is wanted."""
        if self._is_own(goal):
            return np.where(self.open, self._cutoffs, 0)
        late = goal.max_guesses + 1 if self.criterion.objective == "worst" else INFINITE
        return ((self.lowers < late) & (late <= self._cutoffs)).astype(np.int64)

    def raise_lowers(self, goal: Goal, lowers: Lowers) -> None:
        """Take bounds that are proved."""
        if not self._is_own(goal):
            has_room = goal.max_guesses < self.criterion.max_guesses
            lowers = np.where(lowers > 0, goal.max_guesses + 1 if has_room else INFINITE, 0)
        np.maximum(self.lowers, lowers, out=self.lowers)
        cross_check(bool((self.lowers <= self._costs).all()))

    def best(self) -> list[tuple[int, int, int]]:
        """The top, each a guess with its cost and a bound that also holds for all left out."""
        # Those that may yet have a tree keep their order, the likeliest first.
        undecided = (self._costs == INFINITE) & (self.lowers < INFINITE)
        order = np.lexsort((np.where(undecided, -1, self.guesses.astype(np.int64)), self._costs))
        if self._cutoff < INFINITE:
            order = order[self.lowers[order] < self._cutoff]
        top, others = order[: self.top], order[self.top :]
        lowers = np.minimum(self.lowers[top], self.lowers[others].min(initial=self._cutoff))
        columns = self.guesses[top].tolist(), self._costs[top].tolist(), lowers.tolist()
        return [*zip(*columns, strict=True)]

    def _is_own(self, goal: Goal) -> bool:
        """Are its costs the criterion's? Any other goal asks only if every secret is in time."""
        return goal._replace(beam=0) == self.criterion.goal

    def _set_cost(self, guess: int, cost: int) -> None:
        place, ranked = self.places[guess], self._ranked
        if (before := int(self._costs[place])) < INFINITE:
            del ranked[bisect_left(ranked, (before, guess))]
        insort(ranked, (cost, guess))
        self._costs[place] = self._stored[str(guess)] = cost
        self._cutoffs[place] = min(self._cutoffs[place], cost)
        if len(ranked) >= self.top:
            last_cost, last = ranked[self.top - 1]
            np.minimum(self._cutoffs, last_cost + (self.guesses < last), out=self._cutoffs)
