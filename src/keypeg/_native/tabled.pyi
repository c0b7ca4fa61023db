import numpy as np
from numpy.typing import NDArray

from .core import NativeListing, StopToken
from .greedy import Cost
from .search import Backend, Bounds, Chooser, Splitter

MOST_TABLE_CELLS: int
COST_TOLERANCE: float

class Pairs:
    @staticmethod
    def of_codes(
        rows: NDArray[np.uint16],
        symbols: int,
        counted: NDArray[np.uint32] | None,
        hard: bool,
        board: NativeListing | None,
        weights: NDArray[np.int64] | None,
        kernel_name: str,
        token: StopToken,
    ) -> Pairs: ...
    @staticmethod
    def of_table(
        table: NDArray[np.uint16], replies: int, weights: NDArray[np.int64] | None, kernel_name: str
    ) -> Pairs: ...
    def score(
        self, secrets: NDArray[np.uint32], guess: int, token: StopToken
    ) -> NDArray[np.uint32]: ...
    def legal(
        self, played: tuple[int, ...], candidates: NDArray[np.uint32]
    ) -> NDArray[np.uint32]: ...

class TabledSplitter(Splitter):
    def __init__(self, pairs: Pairs) -> None: ...

class CostChooser(Chooser):
    def __init__(
        self, pairs: Pairs, cost: Cost, candidates_only: bool, token: StopToken
    ) -> None: ...

class WeightedChooser(Chooser):
    def __init__(
        self,
        pairs: Pairs,
        by_entropy: bool,
        for_win: float,
        for_next: float,
        penalties: NDArray[np.float64] | None,
        candidates_only: bool,
        token: StopToken,
    ) -> None: ...
    def rate(
        self, guesses: NDArray[np.uint32], candidates: NDArray[np.uint32]
    ) -> NDArray[np.float64]: ...

class RootTable:
    def __init__(
        self,
        pairs: Pairs,
        candidates: NDArray[np.uint32],
        played: tuple[int, ...],
        candidates_only: bool,
        raw: bool,
        token: StopToken,
    ) -> None: ...

class TabledBackend(Backend):
    def __init__(
        self, pairs: Pairs, root: RootTable | None, bounds: Bounds, beam: int, token: StopToken
    ) -> None: ...

def part_sizes(
    pairs: Pairs,
    guesses: NDArray[np.uint32],
    candidates: NDArray[np.uint32],
    replies: NDArray[np.uint32] | None,
    token: StopToken,
) -> NDArray[np.uint32]: ...

MEASURES: tuple[str, ...]

class Refiner:
    def __init__(
        self, pairs: Pairs, secrets: NDArray[np.uint32], measure: str, token: StopToken
    ) -> None: ...
    def best(
        self, played: tuple[int, ...], guesses: NDArray[np.uint32], cutoff: float
    ) -> tuple[float, int] | None: ...

class HardPairs:
    def __init__(self, pairs: Pairs, secrets: NDArray[np.uint32], token: StopToken) -> None: ...

class Separation:
    def __init__(self, hard: HardPairs, token: StopToken) -> None: ...
    def complete(
        self, played: tuple[int, ...], allowed: NDArray[np.uint32], left: int, quota: int
    ) -> tuple[tuple[int, ...] | None, NDArray[np.uint32] | None]: ...
