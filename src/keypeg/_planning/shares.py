"""What to ask of each part of a split guess. ext/search/shares.pxi has the reasoning."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from .._native.search import INFINITE, likely_gap, share
from .._partition.listing import Numbers
from .._runtime import tuning


class Bounded(Protocol):
    candidates: Numbers
    weight: int
    lower: int
    cost: int
    exact: bool
    likely: float | None


class Shares:
    """Sets the parts their targets, in rounds. A round ends when all have met theirs."""

    def __init__(self, parts: Sequence[Bounded], count_guesses: bool, top: int) -> None:
        self.beam = 1  # That of the searches that found the parts' trees.
        self._parts, self._count_guesses, self._top = parts, count_guesses, top
        self._targets: list[int] = []  # Of the first parts, in this round.
        self._cutoff = 0

    def targets(self, cutoff: int, lower: int) -> Iterator[tuple[int, int]]:
        """The place of each part that is behind, and its target. `lower` is the guess's bound."""
        if cutoff > self._cutoff:  # A lower one's targets could leave a part too little slack.
            self._targets = []
        self._cutoff, lacking = cutoff, cutoff - lower
        for _ in range(2):  # If a round has ended, the next begins.
            for place, part in enumerate(self._parts):
                if place == len(self._targets):
                    self._targets.append(part.lower + self._next_share(lacking))
                if part.lower < self._targets[place]:
                    yield place, min(self._targets[place], part.lower + lacking)
            if any(self._owed()):
                return
            self._targets = []

    def _owed(self) -> Iterator[int]:
        for part, target in zip(self._parts, self._targets, strict=False):
            yield max(0, min(target, part.cost) - part.lower)

    def _next_share(self, lacking: int) -> int:
        later = self._parts[len(self._targets) :]
        if self._cutoff == INFINITE or not self._count_guesses:
            return lacking
        if all(part.exact or part.lower == part.cost for part in self._parts):
            return 1  # Every cost is known, and only trees are missing.
        if later[0].exact:
            return 0
        expected = round(sum(map(min, self._owed(), map(self._gap, self._parts))))
        # Prices are known for candidates that weigh 1 each, so weights are brought down to that.
        unit = max(1, sum(p.weight for p in later) // sum(len(p.candidates) for p in later))
        gaps = [(len(part.candidates), self._gap(part) / unit) for part in later]
        wanted = lacking - expected
        return max(0, min(wanted, unit * share(gaps, -(-wanted // unit), self._top)))

    def _gap(self, part: Bounded) -> float:
        size = len(part.candidates)
        if part.exact:
            return 0
        if part.cost == INFINITE and part.likely is not None:
            return max(part.likely - part.lower, 0.005 * part.weight)
        if part.cost == INFINITE:
            each = max(1, part.weight) / size
            return each * likely_gap(size, self._top, round(part.lower / each))
        return max(0, part.cost - part.lower - tuning.BEAM_ERROR * part.weight / self.beam)
