"""The tasks of a static search, and what a thread needs to do them."""

import math
import threading
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._base.cached import cached_property
from .._native.core import StopToken
from .._native.tabled import HardPairs, Refiner, Separation
from .._partition.listing import Listing, Numbers, Played
from .._runtime import tuning


class Found(NamedTuple):
    cost: float  # 0 if the guesses tell every secret apart.
    guesses: Played


class Outcome(NamedTuple):
    found: Found | None = None
    last: Played = ()  # Where swaps ended.
    branches: Numbers | None = None  # Of a task that was too much.
    work: int = 0


class Swaps(NamedTuple):
    """A local search: one guess after another gives way to the best other."""

    guesses: Played
    kept: int  # The first so many stay.
    seed: tuple[int, int]


class Refine(NamedTuple):
    """The best last guess, if that costs less than the cutoff."""

    played: Played
    allowed: Numbers
    cutoff: float


class Complete(NamedTuple):
    """So many more guesses, which tell every secret apart."""

    played: Played
    allowed: Numbers
    left: int


Task = Swaps | Refine | Complete


def entropy(weights: NDArray[np.float64]) -> float:
    shares = weights[weights > 0] / weights.sum()
    return float(shares @ np.log2(1 / shares))


def refined(parts: NDArray[np.int64], replies: NDArray[Any]) -> NDArray[np.int64]:
    """The number of each secret's part, once these replies are heard too."""
    return np.unique(parts << 32 | replies.astype(np.int64), return_inverse=True)[1]


class Shared:
    """What the threads of one search have in common."""

    def __init__(self, listing: Listing, measure: str) -> None:
        self.listing, self.measure = listing, measure
        secrets, weights = listing.secrets, listing.weights
        self.weights = np.ones(len(secrets)) if weights is None else weights[secrets].astype(float)
        self.weight = float(self.weights.sum())
        self.all_bits = entropy(self.weights)  # What it takes to tell every secret apart.
        self._lock = threading.Lock()
        self._hard: HardPairs | None = None

    def hard_pairs(self, token: StopToken) -> HardPairs:
        with self._lock:
            self._hard = self._hard or HardPairs(self.listing.pairs, self.listing.secrets, token)
            return self._hard

    def worker(self, token: StopToken) -> Callable[[Task], Outcome]:
        return Worker(self, token)


class Worker:
    def __init__(self, shared: Shared, token: StopToken) -> None:
        listing, self._shared, self._token = shared.listing, shared, token
        self._refiner = Refiner(listing.pairs, listing.secrets, shared.measure, token)
        self._count, self._secrets = listing.count, len(listing.secrets)

    def __call__(self, task: Task) -> Outcome:
        before = self._token.spent
        if isinstance(task, Swaps):
            outcome = self._swap(task)
        elif isinstance(task, Refine):
            outcome = Outcome(self.best_after(*task))
        else:
            guesses, branches = self._separation.complete(*task, tuning.STATIC_TASK)
            outcome = Outcome(Found(0, guesses) if guesses else None, branches=branches)
        return outcome._replace(work=self._token.spent - before)

    def best_after(
        self, played: Played, allowed: Numbers, cutoff: float = math.inf
    ) -> Found | None:
        best = self._refiner.best(played, allowed, cutoff)
        return best and Found(best[0], (*played, best[1]))

    def some_guesses(self, chance: "np.random.Generator", pairs: int) -> Numbers:
        """In a random order, so that ties fall at random: as many as make so many pairs."""
        most = min(self._count, max(64, pairs // self._secrets))
        return chance.choice(self._count, most, replace=False).astype(np.uint32)

    @cached_property
    def _separation(self) -> Separation:
        return Separation(self._shared.hard_pairs(self._token), self._token)

    def _swap(self, task: Swaps) -> Outcome:
        chance, end = np.random.default_rng(task.seed), self._token.spent + tuning.STATIC_TASK
        order, guesses = self.some_guesses(chance, tuning.SWAP_PAIRS), task.guesses
        best, barred = None, deque[int](maxlen=min(tuning.BARRED_SWAPS, len(order) // 4))
        for swaps in range(1, self._count * len(guesses) + 1):
            place = chance.integers(task.kept, max(task.kept + 1, len(guesses) - 1))
            allowed = np.roll(order, chance.integers(len(order)))
            allowed = allowed[~np.isin(allowed, [*guesses, *barred], kind="table")]
            if chance.random() < tuning.KICK_CHANCE:
                allowed = allowed[:1]
            barred.append(guesses[place])
            if found := self.best_after(guesses[:place] + guesses[place + 1 :], allowed):
                guesses, best = found.guesses, min(found, best or found)
            if self._token.spent + 100_000 * swaps > end or (best and not best.cost):
                break
        return Outcome(best, guesses)
