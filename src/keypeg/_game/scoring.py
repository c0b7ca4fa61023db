"""Scoring codes: one pair, or arrays of them. ext/simd/kernel.h says what a pair's match is."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._base.errors import TooLarge
from .._base.feedback import Reply
from .._native.core import Codes, Matcher, StopToken
from .._runtime.kernels import kernel_in_use
from .._runtime.memory import require_memory
from .rules import POSITIONS, Rule
from .spaces import Rows, Unsigned

_MOST_BINS = 1 << 12


class Scorer:
    def __init__(self, rule: Rule, symbols: int) -> None:
        self.rule, self.symbols = rule, symbols
        self.matcher = Matcher(rule.table, rule is POSITIONS, partial(_reply_of_match, rule))

    def pack(self, rows: Rows, token: StopToken) -> Codes:
        try:
            return Codes(rows, self.symbols, self.rule.native, kernel_in_use(), token)
        except OverflowError as error:
            raise TooLarge(f"these codes hold {error}; use fewer codes at a time") from None

    def fill(
        self, out: Unsigned, secrets: Unsigned, guesses: Unsigned, values: NDArray[np.uint32] | None
    ) -> None:
        """With the value of each match: row by row, or of every two rows if `out` is a table."""
        secrets = np.require(secrets, requirements=("C", "A"))
        guesses = np.require(guesses, secrets.dtype, ("C", "A"))
        self.matcher.fill(out, secrets, guesses, values, kernel_in_use(), StopToken())

    def score_many(
        self, secrets: Unsigned, guesses: Unsigned
    ) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
        """The bulls and the cows that a rule of counts tells."""
        shape = len(secrets), len(guesses)
        require_table(shape, 2)
        bulls, cows = np.empty(shape, np.uint8), np.empty(shape, np.uint8)
        for out, values in zip((bulls, cows), _told(self.rule, secrets.shape[1]), strict=True):
            self.fill(out, secrets, guesses, values)
        return bulls, cows

    def replies(self, secrets: Unsigned, guesses: Unsigned) -> NDArray[np.uint32]:
        """The reply numbers, [secret][guess]."""
        require_table(shape := (len(secrets), len(guesses)), 5)
        numbers = np.empty(shape, np.uint32)
        self.fill(numbers, secrets, guesses, self.rule.match_numbers(guesses.shape[1]))
        return numbers

    def partition(self, pieces: Iterable[Unsigned], guess: Sequence[int]) -> dict[Reply, int]:
        """Of some secrets, which come a few at a time."""
        row = np.array([guess], np.uint16)
        return self.count_replies((self.replies(each, row).ravel() for each in pieces), len(guess))

    def count_replies(self, numbers: Iterable[Unsigned], pegs: int) -> dict[Reply, int]:
        """How often each comes, in the order of the game's replies."""
        rule, sizes = self.rule, Counter[int]()
        for piece in numbers:
            sizes.update(_tally(piece, rule.reply_count(pegs)))
        order = sorted(sizes, key=lambda number: rule.sort_key(number, pegs))
        return {rule.reply_of(number, pegs): sizes[number] for number in order}


def require_table(shape: tuple[int, int], pair_bytes: int) -> None:
    require_memory(
        pair_bytes * shape[0] * shape[1],
        f"scoring {shape[0]:,} secrets against {shape[1]:,} guesses",
        "score fewer at a time",
    )


def _reply_of_match(rule: Rule, match: int, pegs: int) -> Reply:
    numbers = rule.match_numbers(pegs)
    return rule.reply_of(match if numbers is None else numbers.item(match), pegs)


@cache
def _told(rule: Rule, pegs: int) -> NDArray[np.uint32]:
    """For each match, the bulls that are told; and the cows."""
    replies = [_reply_of_match(rule, match, pegs) for match in range((pegs + 1) ** 2)]
    return np.array(replies, np.uint32).T.copy()


def _tally(numbers: Unsigned, possible: int) -> dict[int, int]:
    found: NDArray[Any]
    if possible <= _MOST_BINS:
        found = (counts := np.bincount(numbers)).nonzero()[0]
        counts = counts[found]
    else:
        found, counts = np.unique(numbers, return_counts=True)
    return dict(zip(found.tolist(), counts.tolist(), strict=True))
