from .codes import Codes

UNREACHABLE: int

class Bounds:
    top: int
    def __init__(self, codes: Codes, count_guesses: bool, candidates_only: bool) -> None: ...
    def least(
        self, size: int, left: int, cap: int | None = None, score: int | None = None
    ) -> int: ...
    def headroom(self, size: int, low: int) -> float: ...
