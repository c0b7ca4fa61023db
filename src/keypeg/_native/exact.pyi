from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .core import NativeListing, StopToken
from .greedy import Chooser
from .prooflog import Logger

INFINITE: int
FITTED: dict[str, float]

class Bounds:
    top: int
    def __init__(
        self,
        replies: int,
        one_by_one: bool,
        count_guesses: bool,
        candidates_only: bool,
        costs: Sequence[int] = (),
    ) -> None: ...
    def least(
        self, size: int, left: int, cap: int | None = None, branching: int | None = None
    ) -> int: ...

class Memo:
    def __init__(self, memory: int) -> None: ...
    @property
    def size(self) -> int: ...

class Searcher:
    def __init__(
        self,
        listing: NativeListing,
        candidates: NDArray[np.uint32],
        bounds: Bounds,
        memo: Memo,
        beam: int,
        token: StopToken,
        logger: Logger | None = None,
    ) -> None: ...

class Subproblem:
    def __init__(self, searcher: Searcher, candidates: NDArray[np.uint32], left: int) -> None: ...
    @property
    def lower(self) -> int: ...
    @property
    def exact(self) -> bool: ...
    def branches(
        self, cutoff: int, incumbent: int
    ) -> tuple[NDArray[np.uint32], NDArray[np.int64], int]: ...
    def try_guesses(
        self,
        guesses: NDArray[np.uint32],
        lowers: NDArray[np.int64],
        cutoff: int,
        budget: int,
        quota: int,
    ) -> tuple[int, int, dict[int, tuple[int, bool]] | None]: ...

class OptimalChooser(Chooser):
    def __init__(self, searcher: Searcher, guesses: int, plain: Chooser) -> None: ...

def likely_total(size: int, split: float, first_guess: float) -> float: ...
def capped_total(size: float, cap: int, growth: float) -> float: ...
def likely_gap(size: float, cap: int, lower: int) -> float: ...
def proof_work(size: float, top: int, steep_from: float) -> float: ...
def share(parts: Sequence[tuple[int, float]], lacking: int, top: int) -> int: ...
