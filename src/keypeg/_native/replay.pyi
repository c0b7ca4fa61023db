from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from .core import StopToken

class Flaw(Exception): ...

class Referee:
    def __init__(
        self,
        pegs: int,
        symbols: int,
        codes: NDArray[np.uint16] | tuple[bool, int],
        table: NDArray[np.uint16] | None,
        counts: NDArray[np.uint16] | None,
        win: int,
        hard: bool,
    ) -> None: ...
    def secrets(
        self,
        among: NDArray[np.uint32] | None,
        distinct: bool,
        clues: Sequence[tuple[int, int]],
        most: int,
        token: StopToken,
    ) -> NDArray[np.uint32]: ...

class Replayer:
    def run(self) -> None: ...

class NodeReplayer(Replayer):
    def __init__(
        self,
        referee: Referee,
        secrets: NDArray[np.uint32],
        nodes: NDArray[np.void],
        mark: bool,
        token: StopToken,
    ) -> None: ...

class RecordReplayer(Replayer):
    count: int
    finished: bool
    def __init__(
        self,
        referee: Referee,
        secrets: NDArray[np.uint32],
        read: Callable[[], bytes],
        width: int,
        nodes: NDArray[np.void],
        deepest: int,
        token: StopToken,
    ) -> None: ...

def write_records(
    nodes: NDArray[np.void], replies: int, width: int, token: StopToken
) -> NDArray[np.uint8]: ...
