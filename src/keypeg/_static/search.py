"""The search for a set of guesses: swaps find good ones, beside a proof that none is better."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import closing
from itertools import count

import numpy as np

from .._native.core import Stopped
from .._partition.listing import Played
from .._runtime import tuning
from .._runtime.monitor import Monitor, Progress
from .._runtime.pool import ThreadPool
from .proofs import Sets, branches_of
from .tasks import Complete, Found, Outcome, Shared, Swaps, Task, Worker, refined

# A proof of the fewest keeps all replies, and looks at each pair of secrets.
_MOST_CELLS, _MOST_SECRETS, _DEEPEST = 1 << 28, 1 << 13, 64


class StaticSearch(ABC):
    best: Found

    def __init__(self, shared: Shared, start: Played, seed: int, monitor: Monitor) -> None:
        self._shared, self._start, self._seed, self._monitor = shared, start, seed, monitor
        self._secrets = len(shared.listing.secrets)
        self._walks: list[Played] = []  # Where swaps go on from.
        self._proof: list[Iterator[Task]] = []  # The tasks that wait; the last come first.
        self._proving = 0  # Tasks in flight.
        self._last_gain = 0  # The work of the swaps, when the best set was found.

    @property
    @abstractmethod
    def proven(self) -> bool: ...

    @abstractmethod
    def status(self) -> Progress: ...

    @abstractmethod
    def _offer(self, found: Found) -> None: ...

    @abstractmethod
    def _new_walk(self) -> Played: ...

    @abstractmethod
    def _begin_proof(self, sets: Sets) -> None: ...

    @abstractmethod
    def _end_proof(self, sets: Sets) -> None:
        """All its tasks are done."""

    def _greedy(self, size: float, patient: Monitor) -> Found:
        """The best of a sample, one guess after another: so many, or until all are apart."""
        worker, chance = Worker(self._shared, patient.token), np.random.default_rng(self._seed)
        found = Found(float(self._secrets > 1), ())
        for guess in self._start:
            found = worker.best_after(found.guesses, np.array([guess], np.uint32)) or found
        while len(found.guesses) < size and (found.cost or size < math.inf):
            guesses = worker.some_guesses(chance, tuning.SWAP_PAIRS // 16)
            guesses = guesses[~np.isin(guesses, found.guesses)]
            cutoff = found.cost if found.guesses and size == math.inf else math.inf
            found = self.best = worker.best_after(found.guesses, guesses, cutoff) or found
            patient.check()
        return found

    def run(self) -> None:
        """Until it is proven, or the monitor stops it."""
        if self.proven:
            return
        monitor, seeds, work = self._monitor, count(), {True: 0, False: 0}  # By swaps or not.
        self._begin_proof(sets := Sets(self._shared.listing, self._start, monitor.token))
        with closing(ThreadPool(monitor.threads, self._shared.worker, monitor.token)) as pool:
            while not self.proven:
                tasks: list[Task] = []
                while pool.busy + len(tasks) < pool.size:
                    due = work[True] > self._swaps_due(work[False])
                    if not (task := due and self._next_of_proof()):
                        walk = self._walks.pop() if self._walks else self._new_walk()
                        task = Swaps(walk, len(self._start), (self._seed, next(seeds)))
                    tasks.append(task)
                pool.submit(tasks)
                monitor.check()
                for task, outcome in pool.collect():
                    work[isinstance(task, Swaps)] += outcome.work + 1
                    before = self.best
                    self._accept(task, outcome)
                    if self.best is not before:
                        self._last_gain = work[True]
                if not (self._proof or self._proving):
                    self._end_proof(sets)

    def _swaps_due(self, proof_work: int) -> float:
        """The work that swaps should have had by now. Once they gain no more, it is little."""
        fruitful = min(proof_work, tuning.SWAPS_PATIENCE * (self._last_gain + tuning.STATIC_TASK))
        return max(fruitful, tuning.SWAPS_SHARE * proof_work)

    def _next_of_proof(self) -> Task | None:
        while self._proof:
            if task := next(self._proof[-1], None):
                self._proving += 1
                return task
            self._proof.pop()
        return None

    def _accept(self, task: Task, outcome: Outcome) -> None:
        if outcome.found:
            self._offer(outcome.found)
        if isinstance(task, Swaps):
            self._walks.append(outcome.last)
            self._walks = [each for each in self._walks if len(each) == len(self._new_walk())]
            return
        self._proving -= 1
        if isinstance(task, Complete) and outcome.branches is not None:
            self._proof.append(branches_of(task, outcome.branches))


class Fewest(StaticSearch):
    """Of the sets that tell every secret apart, none is smaller than `bound`."""

    def __init__(
        self, shared: Shared, start: Played, seed: int, monitor: Monitor, patient: Monitor
    ) -> None:
        super().__init__(shared, start, seed, monitor)
        self.bound = max(len(self._start), int(self._secrets > 1))
        self.best, self._refuting = Found(math.inf, start), False
        try:
            self.best = self._greedy(math.inf, patient)
        except Stopped:
            if self._secrets > _MOST_SECRETS:
                raise
            self.best = self._completed(self.best.guesses)

    def _completed(self, played: Played) -> Found:
        """With no search: a secret tells itself from the others, so all but one of each part do."""
        listing, parts = self._shared.listing, np.zeros(self._secrets, np.int64)
        for guess in played:
            parts = refined(parts, listing.score(listing.secrets, guess))
        others = np.delete(listing.secrets, np.unique(parts, return_index=True)[1])
        return Found(0, (*played, *others.tolist()))

    @property
    def proven(self) -> bool:
        return len(self.best.guesses) <= self.bound

    def status(self) -> Progress:
        return Progress(None, len(self.best.guesses), self.bound)

    def _offer(self, found: Found) -> None:
        if not found.cost and len(found.guesses) < len(self.best.guesses):
            self.best = found

    def _new_walk(self) -> Played:
        return self.best.guesses[:-1]

    def _begin_proof(self, sets: Sets) -> None:
        """k guesses of at most c parts each leave c**k; and each takes only so many secrets out of
        the largest part. The start alone is known not to do."""
        listing, token, parts, peel = self._shared.listing, self._monitor.token, 2, 1
        for first in range(0, len(sets.firsts), 256):
            sizes = listing.part_sizes(sets.firsts[first : first + 256], listing.secrets, token)
            parts = max(parts, int(np.count_nonzero(sizes, axis=1).max()))
            peel = max(peel, self._secrets - int(sizes.max(axis=1).min()))
        counted = next(size for size in count() if parts**size >= self._secrets)
        self.bound = max(len(self._start) + 1, counted, math.ceil((self._secrets - 1) / peel))
        self._refute(sets)

    def _end_proof(self, sets: Sets) -> None:
        if self._refuting and not self.proven:
            self.bound += 1
            self._refute(sets)

    def _refute(self, sets: Sets) -> None:
        left, listing = self.bound - len(self._start), self._shared.listing
        cells = self._secrets * listing.count
        self._refuting = (
            cells <= _MOST_CELLS and self._secrets <= _MOST_SECRETS and left <= _DEEPEST
        )
        self._proof = [sets.completions(left)] if self._refuting else []


class Best(StaticSearch):
    """Of the sets of one size."""

    def __init__(
        self,
        shared: Shared,
        start: Played,
        seed: int,
        monitor: Monitor,
        patient: Monitor,
        size: int,
    ) -> None:
        super().__init__(shared, start, seed, monitor)
        self.best = self._greedy(size, patient)
        self._ended = size == len(self._start)

    @property
    def proven(self) -> bool:
        return self._ended or not self.best.cost

    def status(self) -> Progress:
        return Progress(1.0 if self.proven else None)

    def _offer(self, found: Found) -> None:
        if found.cost < self.best.cost:
            self.best = found

    def _new_walk(self) -> Played:
        return self.best.guesses

    def _begin_proof(self, sets: Sets) -> None:
        left = len(self.best.guesses) - len(self._start)
        self._proof = [sets.refinements(left, lambda: self.best.cost, self._needed_bits)]

    def _end_proof(self, sets: Sets) -> None:
        self._ended = True

    def _needed_bits(self) -> float:
        """What a set must tell to be better. Parts of no more than s secrets, even on average,
        leave at most log s bits untold."""
        listing, cost, secrets = self._shared.listing, self.best.cost, self._secrets
        if self._shared.measure == "entropy":
            return self._shared.all_bits - cost / self._shared.weight
        if listing.weights is not None or self._shared.measure == "most-parts":
            return 0
        size = 1 + (cost if self._shared.measure == "knuth" else cost / secrets)
        return math.log2(secrets / size)
