from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .core import NativeRule, StopToken

MOST_PEGS: int
MOST_SYMBOLS: int
NARROW_NODE: np.dtype[np.void]

class Board:
    def __init__(
        self,
        pegs: int,
        symbols: int,
        repeats: bool,
        barred: int,
        rule: NativeRule,
        kernel_name: str,
    ) -> None: ...
    def secrets(
        self, repeats: bool, clues: Sequence[tuple[int, int]], token: StopToken
    ) -> NDArray[np.uint32]: ...

class Costs: ...

class Climber:
    def __init__(
        self,
        board: Board,
        costs: Costs,
        candidates_only: bool,
        rounds: int,
        seed: int,
        token: StopToken,
    ) -> None: ...

class Builder:
    found: int
    def __init__(self, climber: Climber, tries: tuple[int, int]) -> None: ...
    def builder(self) -> Builder: ...
    def guess_for(self, candidates: NDArray[np.uint32], played: tuple[int, ...]) -> int: ...
    def guess_for_rows(self, rows: NDArray[np.uint16], whole: bool) -> tuple[int, ...]: ...
    def build(
        self,
        secrets: NDArray[np.uint32],
        depth: int,
        reply: int,
        played: tuple[int, ...],
        first: int,
        grain: int,
    ) -> tuple[NDArray[np.void], list[tuple[int, tuple[int, int, int, int, tuple[int, ...]]]]]: ...

def part_losses(sizes: NDArray[np.float64]) -> NDArray[np.float64]: ...
