from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

MOST_PEGS: int

class Stopped(Exception): ...
class Overrun(Exception): ...

class StopToken:
    def __init__(
        self,
        callback: Callable[[], object] | None = None,
        seconds: float | None = None,
        work: int | None = None,
    ) -> None: ...
    @property
    def spent(self) -> int: ...
    def check(self) -> None: ...

class NativeRule:
    def __init__(self, name: str) -> None: ...
    @property
    def properties(self) -> frozenset[str]: ...
    def replies(self, pegs: int) -> int: ...
    def reply(self, pegs: int, bulls: int, common: int) -> int: ...

class Codes:
    count: int
    replies: int
    typical_split: float
    def __init__(
        self,
        rows: NDArray[np.uint16],
        symbols: int,
        rule: NativeRule,
        kernel_name: str,
        token: StopToken,
    ) -> None: ...
    def score(
        self, secrets: NDArray[np.uint32], guess: int, token: StopToken
    ) -> NDArray[np.uint16]: ...
    def score_pairs(
        self,
        told: NDArray[np.uint8],
        bulls: NDArray[np.uint8],
        cows: NDArray[np.uint8],
        token: StopToken,
    ) -> None: ...

class NativeListing:
    codes: Codes
    secrets: NDArray[np.uint32]
    def __init__(
        self,
        codes: Codes,
        secrets: NDArray[np.uint32],
        board: tuple[bool, int] | None,
        token: StopToken,
        laid_out: bool,
    ) -> None: ...

def list_board(
    out: NDArray[np.uint16], symbols: int, repeats: bool, barred_first: int, token: StopToken
) -> None: ...
