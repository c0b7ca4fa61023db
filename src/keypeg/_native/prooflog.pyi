from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from .core import NativeListing, StopToken
from .search import Observer

class ProofLog:
    def since(self, received: int) -> tuple[int, bytes]: ...

class Logger(Observer):
    paused: bool
    def __init__(self, log: ProofLog, board: NativeListing | None) -> None: ...
    def place(self, goal: int, guesses: Iterable[int]) -> None: ...
    def step(
        self,
        parent: int,
        guess: int,
        sum: int,
        parts: Iterable[tuple[NDArray[np.uint32], int, int]],
    ) -> None: ...

class Trimmer:
    def __init__(self, log: bytearray, board: NativeListing | None, token: StopToken) -> None: ...
    def claims(self, goal: int, witness: int, lower: int) -> bytes: ...
