"""Scoring arrays of codes: on the kernel, if the rule is packed."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._base.errors import TooLarge
from .._base.feedback import Reply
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

    def score(self, secret: Sequence[int], guess: Sequence[int]) -> Reply:
        if not self.rule.packed:
            return self.rule.score(secret, guess)
        token = StopToken()
        codes = self.pack(np.array([secret, guess], np.uint16), token)
        return self.rule.reply_of(codes.score(np.zeros(1, np.uint32), 1, token).item(), len(guess))

    def score_many(
        self, secrets: Rows, guesses: Rows
    ) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
        """The bulls and the cows that a packed rule tells."""
        shape = len(secrets), len(guesses)
        require_memory(
            2 * shape[0] * shape[1],
            f"scoring {shape[0]:,} secrets against {shape[1]:,} guesses",
            "score fewer at a time",
        )
        bulls, cows = np.empty(shape, np.uint8), np.empty(shape, np.uint8)
        pegs, token = secrets.shape[1], StopToken()
        numbers = range(self.rule.reply_count(pegs))
        told = np.array([self.rule.reply_of(number, pegs) for number in numbers], np.uint8)
        for row in range(0, shape[0], _PIECE):
            for column in range(0, shape[1], _PIECE):
                down, across = slice(row, row + _PIECE), slice(column, column + _PIECE)
                codes = self.pack(np.concatenate([secrets[down], guesses[across]]), token)
                codes.score_pairs(told, bulls[down, across], cows[down, across], token)
        return bulls, cows

    def replies_to(self, secrets: Rows, guess: Sequence[int]) -> NDArray[np.integer[Any]]:
        """The reply number of each secret."""
        row, token = np.array([guess], np.uint16), StopToken()

        def score(piece: Rows) -> NDArray[np.integer[Any]]:
            if not self.rule.packed:
                return self.rule.score_plainly(piece, row)
            others = np.arange(1, len(piece) + 1, dtype=np.uint32)
            return self.pack(np.concatenate([row, piece]), token).score(others, 0, token)

        starts = range(0, len(secrets) or 1, _PIECE)
        return np.concatenate([score(secrets[start : start + _PIECE]) for start in starts])

    def partition(self, secrets: Rows, guess: Sequence[int]) -> dict[Reply, int]:
        rule, pegs, sizes = self.rule, len(guess), Counter[int]()
        for start in range(0, len(secrets), _PIECE):
            replies = self.replies_to(secrets[start : start + _PIECE], guess)
            numbers, counts = np.unique(replies, return_counts=True)
            sizes.update(dict(zip(numbers.tolist(), counts.tolist(), strict=True)))
        order = sorted(sizes, key=lambda number: rule.sort_key(number, pegs))
        return {rule.reply_of(number, pegs): sizes[number] for number in order}
