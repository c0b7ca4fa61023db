import numpy as np
from numpy.typing import NDArray

from .core import StopToken

class Flaw(Exception): ...

class Claims:
    def __init__(
        self,
        data: memoryview | bytes,
        *,
        version: int,
        rule: str,
        pegs: int,
        symbols: int,
        codes: NDArray[np.uint16] | tuple[bool, int],
        table: NDArray[np.uint16] | None,
        hard: bool,
        weights: NDArray[np.int64] | None,
        candidates: NDArray[np.uint32],
        played: list[int],
        first: int,
        candidates_only: bool,
        count_guesses: bool,
        left: int,
        lower: int,
    ) -> None: ...
    def __len__(self) -> int: ...

class Checker:
    def __init__(self, claims: Claims, token: StopToken) -> None: ...
    def __call__(self, claims: range) -> tuple[int, str] | None: ...
