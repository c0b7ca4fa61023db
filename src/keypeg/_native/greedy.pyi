from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from .core import NativeListing, StopToken

NODE: np.dtype[np.void]
STRATEGIES: dict[str, int]

class SizeCosts:
    def __init__(self, costs: NDArray[np.int64] | NDArray[np.float64]) -> None: ...

class Cost:
    def __init__(self, strategy: str | SizeCosts, replies: int) -> None: ...
    def rough_costs(
        self, sizes: NDArray[np.uint32], candidates: int
    ) -> tuple[NDArray[np.int64], int]: ...
    def compare(self, a: NDArray[np.uint32], b: NDArray[np.uint32], candidates: int) -> int: ...

class Chooser:
    def guess_for(self, candidates: NDArray[np.uint32], played: tuple[int, ...]) -> int: ...
    def builder(self) -> Builder: ...

class PythonChooser(Chooser):
    def __init__(
        self,
        listing: NativeListing,
        function: Callable[[NDArray[np.uint32]], int],
        token: StopToken,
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

def cost_chooser(
    listing: NativeListing, cost: Cost, candidates_only: bool, token: StopToken
) -> Chooser: ...
def part_sizes(
    listing: NativeListing,
    guesses: NDArray[np.uint32],
    candidates: NDArray[np.uint32],
    token: StopToken,
) -> NDArray[np.uint32]: ...
def subtree_ends(depth: NDArray[np.uint32], token: StopToken) -> NDArray[np.uint32]: ...
