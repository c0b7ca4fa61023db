"""Scoring arrays of codes on the kernel."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._base.errors import TooLarge
from .._base.feedback import Feedback
from .._native.core import Codes, StopToken
from .._runtime.kernels import kernel_in_use
from .._runtime.memory import require_memory
from .rules import Rule
from .spaces import Rows

_PIECE = 1 << 16  # Codes packed at a time.


class Scorer(NamedTuple):
    rule: Rule
    symbols: int

    def pack(self, rows: Rows, token: StopToken) -> Codes:
        try:
            return Codes(rows, self.symbols, self.rule.native, kernel_in_use(), token)
        except OverflowError as error:
            raise TooLarge(f"these codes hold {error}; use fewer codes at a time") from None

    def score(self, secret: Sequence[int], guess: Sequence[int]) -> Feedback:
        token = StopToken()
        codes = self.pack(np.array([secret, guess], np.uint16), token)
        return self.rule.numbered(len(guess))[int(codes.score(np.zeros(1, np.uint32), 1, token)[0])]

    def score_many(
        self, secrets: Rows, guesses: Rows
    ) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
        shape = len(secrets), len(guesses)
        require_memory(
            2 * shape[0] * shape[1],
            f"scoring {shape[0]:,} secrets against {shape[1]:,} guesses",
            "score fewer at a time",
        )
        bulls, cows = np.empty(shape, np.uint8), np.empty(shape, np.uint8)
        told, token = np.array(self.rule.numbered(secrets.shape[1]), np.uint8), StopToken()
        for row in range(0, shape[0], _PIECE):
            for column in range(0, shape[1], _PIECE):
                down, across = slice(row, row + _PIECE), slice(column, column + _PIECE)
                codes = self.pack(np.concatenate([secrets[down], guesses[across]]), token)
                codes.score_pairs(told, bulls[down, across], cows[down, across], token)
        return bulls, cows

    def partition(self, secrets: Rows, guess: Sequence[int]) -> dict[Feedback, int]:
        replies = self.rule.numbered(len(guess))
        sizes, token = np.zeros(len(replies), np.int64), StopToken()
        for start in range(0, len(secrets), _PIECE):
            rows = np.concatenate([np.array([guess], np.uint16), secrets[start : start + _PIECE]])
            others = np.arange(1, len(rows), dtype=np.uint32)
            sizes += np.bincount(
                self.pack(rows, token).score(others, 0, token), minlength=len(sizes)
            )
        parts = sorted(zip(replies, sizes.tolist(), strict=True))
        return {reply: size for reply, size in parts if size}
