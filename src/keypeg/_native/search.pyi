from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from .core import StopToken

NODE: np.dtype[np.void]
INFINITE: int
MOST_IN_FAMILY: int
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
        weights: NDArray[np.int64] | None = None,
    ) -> None: ...
    def least(
        self,
        size: int,
        left: int,
        cap: int | None = None,
        branching: int | None = None,
        peel: int | None = None,
        candidates: NDArray[np.uint32] | None = None,
    ) -> int: ...

class Memo:
    def __init__(self, memory: int, wide: bool = False) -> None: ...
    @property
    def size(self) -> int: ...

class Splitter: ...
class Backend: ...
class Observer: ...

class Chooser:
    def guess_for(self, candidates: NDArray[np.uint32], played: tuple[int, ...]) -> int: ...
    def builder(self) -> Builder: ...

class PythonChooser(Chooser):
    def __init__(
        self,
        splitter: Splitter,
        function: Callable[[NDArray[np.uint32], tuple[int, ...]], int],
        token: StopToken,
    ) -> None: ...

class Builder:
    found: int
    def build(
        self,
        secrets: NDArray[np.uint32],
        depth: int,
        reply: int,
        played: tuple[int, ...],
        first: int,
        grain: int,
    ) -> tuple[NDArray[np.void], list[tuple[int, tuple[int, int, int, int, tuple[int, ...]]]]]: ...

class Families:
    largest: int
    def __init__(
        self, codes: NDArray[np.intp], numbers: NDArray[np.intp], guesses: int
    ) -> None: ...

class SubsetBounds:
    def __init__(self, families: Families, new_searcher: Callable[[], Searcher]) -> None: ...

class Searcher:
    counts: dict[str, int]
    def __init__(
        self,
        backend: Backend,
        memo: Memo,
        observer: Observer | None = None,
        subsets: SubsetBounds | None = None,
    ) -> None: ...

class Subproblem:
    def __init__(
        self, searcher: Searcher, candidates: NDArray[np.uint32], played: tuple[int, ...], left: int
    ) -> None: ...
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
    ) -> tuple[int, int, dict[int, tuple[int, bool, float]] | None]: ...

class OptimalChooser(Chooser):
    def __init__(self, searcher: Searcher, guesses: int, plain: Chooser) -> None: ...

def subtree_ends(depth: NDArray[np.uint32], token: StopToken) -> NDArray[np.uint32]: ...
def likely_total(size: int, split: float, first_guess: float) -> float: ...
def capped_total(size: float, cap: int, growth: float) -> float: ...
def likely_gap(size: float, cap: int, lower: int) -> float: ...
def proof_work(size: float, top: int, steep_from: float) -> float: ...
def share(parts: Sequence[tuple[int, float]], lacking: int, top: int) -> int: ...
