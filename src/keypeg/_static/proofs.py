"""Going through every set of so many guesses, as tasks."""

import math
from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from .._native.core import StopToken
from .._partition.listing import Listing, Numbers, Played
from .._partition.weighted import weighted_chooser
from .orbits import orbits
from .tasks import Complete, Refine

_RELABELLED = 2  # The first so many guesses are taken only up to a relabelling.
_ROUNDING = 1e-9  # Bits.


class Sets:
    """Those that hold the `start`.

    The guesses stand in order, the most telling first. Each set is met from its last guess, so the
    others come from those before it; or from its own orbit, where only one of that is tried.
    """

    def __init__(self, listing: Listing, start: Played, token: StopToken) -> None:
        self._listing, self._start, self._token = listing, start, token
        firsts, labels = np.unique(orbits(listing, (), token), return_inverse=True)
        chooser = weighted_chooser(listing, "entropy", False, token)
        self.firsts: Numbers = firsts
        self._bits: NDArray[np.float64] = np.maximum(0, -chooser.rate(firsts, listing.secrets))[
            labels
        ]
        self._all = np.setdiff1d(np.arange(listing.count), start).astype(np.uint32)

    def refinements(
        self, left: int, cutoff: Callable[[], float], needed_bits: Callable[[], float]
    ) -> Iterator[Refine]:
        """Of the sets with so many more guesses. Together those tell no more than the sum of what
        each does, so one that could not reach the bits of a better set is left out."""
        waiting = [iter([(self._start, self._in_order(self._all, self._all))])]
        while waiting:
            if (branch := next(waiting[-1], None)) is None:
                waiting.pop()
                continue
            self._token.check()
            played, allowed = branch
            later = len(self._start) + left - len(played) - 1
            if len(allowed) <= later:
                continue
            others = self._bits[list(played)].sum() + later * self._bits[allowed[0]]
            allowed = allowed[self._bits[allowed] >= needed_bits() - others - _ROUNDING]
            if later:
                waiting.append(self._branches(played, allowed))
            elif len(allowed):
                yield Refine(played, allowed, cutoff())

    def completions(self, left: int) -> Iterator[Complete]:
        return self._completions(self._start, self._all, left)

    def _completions(self, played: Played, allowed: Numbers, left: int) -> Iterator[Complete]:
        if left <= 2 or not self._is_relabelled(played):
            yield Complete(played, allowed, left)
            return
        for branch in self._branches(played, allowed):
            yield from self._completions(*branch, left - 1)

    def _is_relabelled(self, played: Played) -> bool:
        return len(played) - len(self._start) < _RELABELLED and len(self.firsts) < len(self._bits)

    def _branches(self, played: Played, allowed: Numbers) -> Iterator[tuple[Played, Numbers]]:
        labels = allowed
        if self._is_relabelled(played):
            firsts = orbits(self._listing, played, self._token)
            allowed = self._in_order(allowed, firsts[allowed])
            labels = firsts[allowed]
        for last in np.flatnonzero(np.diff(labels, append=math.inf)).tolist():
            yield (*played, int(allowed[last])), allowed[:last]

    def _in_order(self, guesses: Numbers, labels: Numbers) -> Numbers:
        return guesses[np.lexsort((labels, -self._bits[labels]))]


def branches_of(task: Complete, branches: Numbers) -> Iterator[Complete]:
    """The tasks that stand for one which was too much."""
    allowed = task.allowed
    for guess in branches.tolist():
        allowed = allowed[allowed != guess]
        yield Complete((*task.played, guess), allowed, task.left - 1)
