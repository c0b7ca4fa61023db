import numpy as np
from numpy.typing import NDArray

from .core import Codes, NativeListing, StopToken
from .search import Chooser, Splitter

STRATEGIES: dict[str, int]

class SizeCosts:
    def __init__(self, costs: NDArray[np.int64] | NDArray[np.float64]) -> None: ...

class Cost:
    def __init__(self, strategy: str | SizeCosts, replies: int) -> None: ...
    def rough_costs(
        self, sizes: NDArray[np.uint32], candidates: int
    ) -> tuple[NDArray[np.int64], int]: ...
    def compare(self, a: NDArray[np.uint32], b: NDArray[np.uint32], candidates: int) -> int: ...

class PackedSplitter(Splitter):
    def __init__(self, codes: Codes, token: StopToken) -> None: ...

def cost_chooser(
    listing: NativeListing, cost: Cost, candidates_only: bool, token: StopToken
) -> Chooser: ...
def part_sizes(
    listing: NativeListing,
    guesses: NDArray[np.uint32],
    candidates: NDArray[np.uint32],
    token: StopToken,
) -> NDArray[np.uint32]: ...
