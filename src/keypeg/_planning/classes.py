"""The guesses that `evaluate` tells apart, and the order in which it tries them."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from .._jobs.tasks import Problem
from .._native.core import Stopped, StopToken
from .._partition.listing import Numbers, Sizes
from .._partition.weighted import weighted_chooser
from .._runtime.memory import require_memory

_BATCH = 1 << 18  # Replies or part sizes at a time.
_BYTES_A_GUESS = 600  # Its keys here, and its standing and its result later.


def guess_classes(problem: Problem, token: StopToken) -> dict[int, int]:
    """The first legal guess of each class, and the size of the class. Its guesses cost the same."""
    listing, candidates, played = problem.listing, problem.candidates, problem.played
    legal = np.sort(candidates) if problem.candidates_only else listing.legal(candidates, played)
    equivalents = listing.first_equivalents(candidates, played, token)[legal]
    _, starts, labels = np.unique(equivalents, return_index=True, return_inverse=True)
    firsts, counts = legal[starts], np.bincount(labels)
    require_memory(
        _BYTES_A_GUESS * len(firsts), f"evaluating {len(firsts):,} guesses", "name those you want"
    )
    if listing.game.hard:  # Guesses with the same parts may leave other guesses.
        return dict(zip(firsts.tolist(), counts.tolist(), strict=True))

    # Equivalents have each other's partitions, relabelled. So the least key stands for them all.
    keys: dict[int, bytes] = {}
    with suppress(Stopped):  # Then some classes of one value stay apart.
        compared = _share_sizes(problem, firsts, token)[labels]
        partitions = _partition_keys(problem, legal[compared], token)
        for first, key in zip(firsts[labels[compared]].tolist(), partitions, strict=True):
            keys[first] = min(keys.get(first, key), key)
    merged: dict[bytes | int, int] = {}
    classes: Counter[int] = Counter()
    for first, count in sorted(zip(firsts.tolist(), counts.tolist(), strict=True)):
        classes[merged.setdefault(keys.get(first, first), first)] += count
    return classes


def likeliest_first(problem: Problem, guesses: Numbers, token: StopToken) -> Numbers:
    """By entropy, and then those that may win. It orders the work, and never prunes it."""
    if problem.listing.weights is not None:
        chooser = weighted_chooser(problem.listing, "entropy", False, token)
        return guesses[np.argsort(chooser.rate(guesses, problem.candidates), kind="stable")]
    ratings = [
        (sizes * np.log2(np.maximum(sizes, 1))).sum(axis=1) - sizes[:, -1]
        for sizes in _part_sizes(problem, guesses, token)
    ]
    return guesses[np.argsort(np.concatenate(ratings), kind="stable")]


def _part_sizes(problem: Problem, guesses: Numbers, token: StopToken) -> Iterator[Sizes]:
    step = max(1, _BATCH // problem.listing.most_parts)
    for start in range(0, len(guesses), step):
        token.check()
        yield problem.listing.part_sizes(guesses[start : start + step], problem.candidates, token)


def _share_sizes(problem: Problem, guesses: Numbers, token: StopToken) -> NDArray[np.bool_]:
    """Which have parts of the same sizes as another? On a large set, few do."""
    keys = [
        _digest(row) for sizes in _part_sizes(problem, guesses, token) for row in np.sort(sizes)
    ]
    times = Counter(keys)
    return np.array([times[key] > 1 for key in keys])


def _partition_keys(problem: Problem, guesses: Numbers, token: StopToken) -> Iterator[bytes]:
    """128 bits for the parts of each guess, whatever their replies; and the weight that it wins."""
    listing, candidates = problem.listing, problem.candidates
    step, places = max(1, _BATCH // len(candidates)), np.arange(len(candidates))
    for start in range(0, len(guesses), step):
        token.check()
        batch = guesses[start : start + step].tolist()
        replies = np.array([listing.score(candidates, guess) for guess in batch])
        order = np.argsort(replies, kind="stable")
        ordered = np.take_along_axis(replies, order, 1)
        begins = np.diff(ordered, prepend=ordered[:, :1]) != 0
        # A part is named for its first candidate.
        names = np.take_along_axis(order, np.maximum.accumulate(begins * places, axis=1), 1)
        parts = np.empty((len(batch), len(candidates) + 1), np.uint32)
        np.put_along_axis(parts, order, names, 1)
        parts[:, -1] = ordered[:, -1] == listing.replies - 1
        won = parts[:, -1] * (1 if listing.weights is None else listing.weights[batch])
        yield from (_digest(row) + each.tobytes() for row, each in zip(parts, won, strict=True))


def _digest(row: NDArray[np.uint32]) -> bytes:
    return hashlib.blake2b(row.tobytes(), digest_size=16).digest()
