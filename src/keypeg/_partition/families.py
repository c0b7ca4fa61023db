"""Families: small sets of secrets that guesses hardly tell apart, such as the words in -ills.

The search asks them before a whole set. Any sets would be sound, so these may be found roughly.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._game.spaces import Rows, board_of
from .._native.core import StopToken
from .._native.search import MOST_IN_FAMILY, Families
from .._runtime import tuning
from .listing import Listing, Numbers

_LEAST_IN_FAMILY = 3
_BATCH = 1 << 21  # Replies at a time.

_Indices = NDArray[np.intp]


def has_families(listing: Listing) -> bool:
    """On a whole board, all codes have neighbours alike, and to ask them only takes time."""
    return board_of(listing.game.secrets) is None


def find_families(listing: Listing, candidates: Numbers, token: StopToken) -> Families:
    codes, table = np.sort(candidates).astype(np.intp), listing.game.rule.table
    found = (
        _one_peg_apart(listing.game.guesses.codes(codes))
        if table is None
        else _with_the_nearest_reply(table, codes)
    )
    members, numbers, count = [codes[:0]], [codes[:0]], 0
    for places, labels in found:
        token.check()
        _, labels, sizes = np.unique(labels, return_inverse=True, return_counts=True)
        kept = (sizes >= _LEAST_IN_FAMILY) & (sizes <= MOST_IN_FAMILY)
        members.append(codes[places[kept[labels]]])
        numbers.append(count + np.cumsum(kept)[labels[kept[labels]]] - 1)
        count += int(kept.sum())
    return Families(np.concatenate(members), np.concatenate(numbers), listing.count)


def _one_peg_apart(rows: Rows) -> Iterator[tuple[_Indices, NDArray[Any]]]:
    """For each peg: the places of the codes, and a label that their other pegs give them."""
    for peg in range(rows.shape[1]):
        others = rows.copy()
        others[:, peg] = 0
        yield np.arange(len(rows)), _as_items(others)


def _with_the_nearest_reply(
    table: NDArray[np.uint16], codes: _Indices
) -> Iterator[tuple[_Indices, _Indices]]:
    """A secret, with all that answer it as its nearest does. Yields places, and their labels."""
    nearest, step = _nearest(table, codes), max(1, _BATCH // len(codes))
    met: set[bytes] = set()
    for start in range(0, len(codes), step):
        guesses = codes[start : start + step]
        replies = table[:, guesses[0] : guesses[-1] + 1][codes].T[guesses - guesses[0]]
        own = np.arange(len(guesses))
        alike = replies == replies[own, nearest[start : start + step], None]
        alike[own, start + own] = True
        families = [np.flatnonzero(row) for row in alike]
        new = {each.tobytes(): each for each in families if len(each) <= MOST_IN_FAMILY}
        families = [each for name, each in new.items() if name not in met]
        met.update(new)
        labels = np.repeat(np.arange(len(families)), [len(each) for each in families])
        yield np.concatenate([codes[:0], *families]), labels


def _nearest(table: NDArray[np.uint16], codes: _Indices) -> _Indices:
    """For each secret, the place of one that few guesses tell from it, or else its own.

    Such secrets often come together when they are sorted by their replies to any guesses.
    """
    guesses = np.linspace(0, table.shape[1] - 1, tuning.SAMPLED_GUESSES).astype(np.intp)
    replies = table[np.ix_(codes, guesses)]
    nearest, distance = np.arange(len(codes)), np.full(len(codes), len(guesses) // 2)
    for first in range(0, len(guesses), 4):
        order = np.argsort(_as_items(np.roll(replies, -first, axis=1)), kind="stable")
        apart = (replies[order[1:]] != replies[order[:-1]]).sum(axis=1)
        for own, other in (order[1:], order[:-1]), (order[:-1], order[1:]):
            nearer = apart < distance[own]
            nearest[own[nearer]], distance[own[nearer]] = other[nearer], apart[nearer]
    return nearest


def _as_items(rows: NDArray[Any]) -> NDArray[np.void]:
    """Each row as one item, which NumPy sorts far sooner."""
    return np.ascontiguousarray(rows).view(f"V{rows.itemsize * rows.shape[1]}")[:, 0]
