"""Scoring arrays of codes on the native side, which knows replies by number."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from . import _kernels
from ._errors import TooLarge
from ._feedback import RULES, Feedback, outcomes
from ._memory import require_memory
from ._native import kernels
from ._native.codes import Codes
from ._native.watch import Watch
from ._spaces import Rows

_PIECE = 1 << 16  # Codes packed at a time.


@cache
def numbered_replies(rule: str, pegs: int) -> tuple[Feedback, ...]:
    """The feedback that each native reply number stands for."""
    told = {
        kernels.reply_number(kernels.RULES[rule], pegs, bulls, bulls + cows): RULES[rule](
            pegs, bulls, cows
        )
        for bulls, cows in outcomes(pegs)
    }
    # One peg has no anagram, so `total` leaves a number unused there.
    return tuple(told.get(number, Feedback(0, pegs)) for number in range(max(told) + 1))


def pack(rows: Rows, symbols: int, rule: str, watch: Watch) -> Codes:
    try:
        return Codes(rows, symbols, kernels.RULES[rule], _kernels.in_use(), watch)
    except OverflowError as error:
        raise TooLarge(f"these codes hold {error}; use fewer codes at a time") from None


def score(secret: Sequence[int], guess: Sequence[int], symbols: int, rule: str) -> Feedback:
    watch = Watch()
    codes = pack(np.array([secret, guess], np.uint16), symbols, rule, watch)
    return numbered_replies(rule, len(guess))[int(codes.score(np.zeros(1, np.uint32), 1, watch)[0])]


def score_pairs(
    secrets: Rows, guesses: Rows, symbols: int, rule: str
) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    shape = len(secrets), len(guesses)
    require_memory(
        2 * shape[0] * shape[1],
        f"scoring {shape[0]:,} secrets against {shape[1]:,} guesses",
        "score fewer at a time",
    )
    bulls, cows = np.empty(shape, np.uint8), np.empty(shape, np.uint8)
    told = np.array(numbered_replies(rule, secrets.shape[1]), np.uint8)
    watch = Watch()
    for row in range(0, shape[0], _PIECE):
        for column in range(0, shape[1], _PIECE):
            down, across = slice(row, row + _PIECE), slice(column, column + _PIECE)
            codes = pack(np.concatenate([secrets[down], guesses[across]]), symbols, rule, watch)
            codes.score_pairs(told, bulls[down, across], cows[down, across], watch)
    return bulls, cows


def partition(secrets: Rows, guess: Sequence[int], symbols: int, rule: str) -> dict[Feedback, int]:
    replies = numbered_replies(rule, len(guess))
    sizes, watch = np.zeros(len(replies), np.int64), Watch()
    for start in range(0, len(secrets), _PIECE):
        rows = np.concatenate([np.array([guess], np.uint16), secrets[start : start + _PIECE]])
        others = np.arange(1, len(rows), dtype=np.uint32)
        numbers = pack(rows, symbols, rule, watch).score(others, 0, watch)
        sizes += np.bincount(numbers, minlength=len(replies))
    return {
        reply: size for reply, size in sorted(zip(replies, sizes.tolist(), strict=True)) if size
    }
