from collections.abc import Callable, Sequence
from typing import Any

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
    def allow_steps(self, seconds: float) -> None: ...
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
        weights: NDArray[np.int64] | None = None,
    ) -> None: ...

class PlainReader:
    def __init__(
        self,
        index: dict[str, int],
        pegs: int,
        spaced: bool,
        repeats: bool,
        zero: int,
        rows: NDArray[np.uint16],
        order: NDArray[np.intp],
    ) -> None: ...
    def read(self, text: object) -> tuple[int, ...] | None: ...

class Matcher:
    def __init__(
        self, table: NDArray[np.uint16] | None, marks: bool, reply_of: Callable[[int, int], Any]
    ) -> None: ...
    def score(self, secret: Sequence[int], guess: Sequence[int]) -> Any: ...
    def score_texts(
        self, secrets: PlainReader, guesses: PlainReader, secret: object, guess: object
    ) -> Any: ...
    def fill(
        self,
        out: NDArray[np.unsignedinteger[Any]],
        secrets: NDArray[np.unsignedinteger[Any]],
        guesses: NDArray[np.unsignedinteger[Any]],
        values: NDArray[np.uint32] | None,
        kernel_name: str,
        token: StopToken,
    ) -> None: ...

class Links:
    def __init__(self, ends: NDArray[np.uint32], replies: NDArray[np.uint8]) -> None: ...
    def child(self, node: int, reply: int) -> int | None: ...
    def children(self, node: int) -> dict[int, int]: ...
    def figures(
        self, wins: NDArray[np.uint8], token: StopToken
    ) -> tuple[NDArray[np.uint32], NDArray[np.uint64], NDArray[np.uint32]]: ...

def list_board(
    out: NDArray[np.uint16], symbols: int, repeats: bool, barred_first: int, token: StopToken
) -> None: ...
