from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .core import NativeRule, StopToken

class Constraints:
    def __init__(
        self,
        guesses: NDArray[np.uint16],
        replies: Sequence[tuple[int, int]],
        rule: NativeRule,
        symbols: int,
        repeats: bool,
        zero: int,
    ) -> None: ...

class Annealer:
    def __init__(self, clues: Constraints, seed: int) -> None: ...
    @property
    def rows(self) -> NDArray[np.uint16]: ...
    def run(self, wanted: int, token: StopToken) -> None: ...

class Enumerator:
    count: int
    def __init__(self, clues: Constraints, token: StopToken) -> None: ...
    @property
    def rows(self) -> NDArray[np.uint16]: ...
    def run(self, skip: int, keep: int, stop_when_full: bool, most_endings: int) -> bool: ...
