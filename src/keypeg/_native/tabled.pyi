from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from .core import NativeListing, StopToken
from .exact import Bounds, Memo
from .greedy import Cost
from .prooflog import Logger

MOST_TABLE_CELLS: int

class Pairs:
    @staticmethod
    def of_marks(
        rows: NDArray[np.uint16],
        symbols: int,
        hard: bool,
        board: NativeListing | None,
        kernel_name: str,
        token: StopToken,
    ) -> Pairs: ...
    @staticmethod
    def of_table(table: NDArray[np.uint16], replies: int, kernel_name: str) -> Pairs: ...
    def score(
        self, secrets: NDArray[np.uint32], guess: int, token: StopToken
    ) -> NDArray[np.uint32]: ...
    def legal(
        self, played: tuple[int, ...], candidates: NDArray[np.uint32]
    ) -> NDArray[np.uint32]: ...

class Chooser:
    def guess_for(self, candidates: NDArray[np.uint32], played: tuple[int, ...]) -> int: ...
    def builder(self) -> Builder: ...

class PythonChooser(Chooser):
    def __init__(
        self,
        pairs: Pairs,
        function: Callable[[NDArray[np.uint32], tuple[int, ...]], int],
        token: StopToken,
    ) -> None: ...

class CostChooser(Chooser):
    def __init__(
        self, pairs: Pairs, cost: Cost, candidates_only: bool, token: StopToken
    ) -> None: ...

class Builder:
    found: int
    def __init__(self, chooser: Chooser) -> None: ...
    def build(
        self,
        secrets: NDArray[np.uint32],
        start: int,
        size: int,
        depth: int,
        reply: int,
        played: tuple[int, ...],
        first: int,
        grain: int,
    ) -> tuple[NDArray[np.void], list[tuple[int, tuple[int, int, int, int, tuple[int, ...]]]]]: ...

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

class Searcher:
    def __init__(
        self,
        pairs: Pairs,
        root: RootTable | None,
        bounds: Bounds,
        memo: Memo,
        beam: int,
        token: StopToken,
        logger: Logger | None = None,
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
    ) -> tuple[int, int, dict[int, tuple[int, bool]] | None]: ...

class OptimalChooser(Chooser):
    def __init__(self, searcher: Searcher, guesses: int, plain: Chooser) -> None: ...

def part_sizes(
    pairs: Pairs,
    guesses: NDArray[np.uint32],
    candidates: NDArray[np.uint32],
    replies: NDArray[np.uint32] | None,
    token: StopToken,
) -> NDArray[np.uint32]: ...
