"""The guesses of a position that is too much for one task."""

from collections.abc import Iterator

import numpy as np

from .._jobs.tasks import Lowers, Outcome
from .._native.search import INFINITE
from .._partition.listing import Numbers
from .._tree.nodes import Indices


class Branches:
    """One guess for each way to split the candidates, the likeliest first, each with a bound."""

    def __init__(self, guesses: Numbers, lowers: Lowers) -> None:
        self.guesses, self.lowers = guesses, lowers.copy()
        self.taken = np.zeros(len(guesses), bool)  # In flight, or split.
        self.incumbent = 0  # The place of the guess of the best tree.
        self._work = np.full(len(guesses), np.inf, np.float32)  # What each is expected to take.

    @property
    def lower(self) -> int:
        """Every guess costs as much as one of these, or more."""
        return int(self.lowers.min(initial=INFINITE))

    def place_of(self, guess: int) -> int | None:
        return next(iter(np.flatnonzero(self.guesses == guess).tolist()), None)

    def raise_lowers(self, places: Indices | slice | int, lowers: Lowers | int) -> None:
        self.lowers[places] = np.maximum(self.lowers[places], lowers)

    def batches(self, cutoff: Lowers | int, budget: int, incumbent_only: bool) -> Iterator[Indices]:
        """Take the guesses that are still open, about a budget's worth at a time."""
        waiting = np.flatnonzero((self.lowers < cutoff) & ~self.taken)
        if incumbent_only:
            waiting = waiting[waiting == self.incumbent]
        while len(waiting):
            work = self._work[waiting[0]]
            size = max(1, waiting[0] // 8 if work == np.inf else int(budget / work))
            places, waiting = waiting[:size], waiting[size:]
            self.taken[places] = True
            yield places

    def note_work(self, places: Indices | None, outcome: Outcome) -> None:
        """Later guesses are quicker to refute, so each batch tells of all that follow it."""
        work = max(1, outcome.work / max(outcome.settled, 0.5))
        later = self._work[0 if places is None else places[0] :]
        np.minimum(later, work, out=later)
        if places is not None:
            self._work[places] = work
