"""Closing the gap between the best tree so far and the proved bound."""

from collections.abc import Sequence

import numpy as np

from .._crew import Crew, Progress
from .._errors import TooLarge
from .._growth import Growth
from .._native.bounds import UNREACHABLE, Bounds
from .._native.grower import in_preorder
from .._native.watch import Stopped
from .campaign import Campaign, Manner
from .staff import Staff
from .store import Store
from .units import Goal, Position, Subtree, cross_check, game_lengths

# Those likeliest to give the least total come first, in case time runs out.
ONE_STEP = ("entropy", "most-parts", "expected-size", "knuth", "sorted-minimax")


class Optimizer:
    """The state of one objective, in costs: for `wins`, the secrets not found within `guesses`."""

    def __init__(
        self,
        position: Position,
        objective: str,
        guesses: int,
        store: Store | None = None,
        beat: int | None = None,
    ) -> None:
        self._position, self._objective, self._guesses = position, objective, guesses
        self._size = size = len(position.candidates)
        self._ceiling = UNREACHABLE if beat is None else min(self.figure(beat), UNREACHABLE)
        self._store = store = store or Store()
        self._cost = self._total = UNREACHABLE  # Of the store's tree. The total breaks ties.
        counting = Bounds(position.table.codes, objective == "total", position.candidates_only)
        self._floor = counting.least(size, guesses)
        if objective == "worst":
            depths = (depth for depth in range(1, guesses + 1) if not counting.least(size, depth))
            self._floor = next(depths, UNREACHABLE)
        self._rising: Campaign | None = None  # One whose costs are those of the objective.
        self._first_gap = 0
        self._built: list[str] = store.notes.setdefault("built", [])
        self.raise_floor(store.notes.get("floor", 0))
        if store.tree is not None:
            self.offer(store.tree)
        self._found_finished = self._finished

    @property
    def tree(self) -> Subtree | None:
        """The best so far."""
        return self._store.tree

    @property
    def cost(self) -> int:
        return min(self._cost, self._rising.cost) if self._rising else self._cost

    @property
    def low(self) -> int:
        """No tree costs less."""
        return max(self._floor, self._rising.low) if self._rising else self._floor

    @property
    def _finished(self) -> bool:
        return self.low >= (self.cost if self.tree is None else min(self.cost, self._ceiling))

    def figure(self, cost: int) -> int:
        """A cost as the objective's value, or the other way round."""
        return self._size - cost if self._objective == "wins" else cost

    def status(self) -> Progress:
        low, cost = self.low, self.cost
        if cost == UNREACHABLE:
            return Progress(bound=None if low == UNREACHABLE else self.figure(low))
        gap = cost - low
        done = 1 - gap / (self._first_gap or gap) if gap else 1.0
        return Progress(done, self.figure(cost), self.figure(low))

    def raise_floor(self, low: int) -> None:
        """Take a bound that is proved."""
        self._store.notes["floor"] = self._floor = min(max(self._floor, low), UNREACHABLE)

    def offer(self, tree: Subtree) -> None:
        """Keep a tree if it is the best so far. Its figures come from the tree, not a search."""
        lengths = game_lengths(tree)
        total, missed = int(lengths.sum(dtype=np.int64)), int((lengths > self._guesses).sum())
        if missed and self._objective != "wins":
            return
        cost = {"total": total, "worst": int(lengths.max()), "wins": missed}[self._objective]
        if (cost, total) < (self._cost, self._total):
            self._store.tree, self._cost, self._total = tree, cost, total

    def build(self, strategy: str, crew: Crew) -> None:
        """Offer the tree of a one-step strategy, unless that was done."""
        position = self._position
        if strategy not in self._built:
            chooser = position.strategy(strategy).chooser
            nodes = Growth().grow(position.candidates, position.first, chooser, crew)
            self.offer(in_preorder(nodes, crew.watch))
            self._built.append(strategy)
            self._store.save()

    def solve(self, strategies: Sequence[str], manner: Manner, staff: Staff, crew: Crew) -> None:
        """Build these one-step trees, then search, until the gap is closed or the crew stops."""

        def seek(count_guesses: bool, guesses: int, in_time: bool) -> Campaign:
            """The least cost; or with `in_time`, only whether some tree misses nothing."""
            goal, ceiling = Goal(count_guesses, guesses), 1 if in_time else self._ceiling
            campaign = Campaign(self._position, goal, ceiling, manner, self._store, crew)
            if self.tree is not None:
                campaign.offer(self.tree)
            if not in_time:
                self._rising, self._first_gap = campaign, self.cost - self.low
            try:
                campaign.run(staff)
            finally:
                if (tree := campaign.tree()) is not None:
                    self.offer(tree)
            return campaign

        try:
            for strategy in () if self._found_finished else strategies:
                if strategy not in self._built:
                    crew.check()
                    self.build(strategy, crew)
            while not self._finished:
                if self._objective == "worst":
                    if seek(False, self._floor, True).low:
                        more = self._floor < self._guesses
                        self.raise_floor(self._floor + 1 if more else UNREACHABLE)
                elif self._objective == "total" and self.tree is None:
                    # A tree that is only in time is far quicker to find or rule out.
                    self.raise_floor(UNREACHABLE if seek(False, self._guesses, True).low else 0)
                else:
                    seek(self._objective == "total", self._guesses, False)
                self.raise_floor(self.low)
                self._store.save()
        except Stopped:
            pass
        except RecursionError as error:
            raise TooLarge(f"{error}; set max_guesses, or use build") from None
        cross_check(self.low <= self.cost == self._cost)
