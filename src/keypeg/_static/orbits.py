"""The guesses of a board that are alike, once some others are chosen."""

from collections.abc import Iterator
from itertools import combinations, pairwise, permutations

import numpy as np
from numpy.typing import NDArray

from .._game.spaces import Rows
from .._native.core import StopToken
from .._partition.listing import Listing, Numbers, Played

_MOST_ORDERED = 6  # Pegs. Of more, only two at a time are exchanged.
_MOST_MOVED = 1 << 25  # Symbols, over all the relabellings.


def orbits(listing: Listing, chosen: Played, token: StopToken) -> Numbers:
    """For each guess, the first that some relabellings lead to, which keep the chosen guesses.

    They map the secrets onto themselves and keep every reply, as the rule is `symmetric`. So they
    map each set that has the chosen onto one that does as well. To miss one only costs time.
    """
    game, firsts = listing.game, np.arange(listing.count, dtype=np.uint32)
    if game.secrets.words or listing.weights is not None:
        return firsts
    rows, images = game.guesses.rows(token), []
    for order, names in _relabellings(rows[list(chosen)], len(game.symbols), game.guesses.zero):
        token.check()
        images.append(game.guesses.numbers(names[rows[:, order]]))
        if len(images) * rows.size > _MOST_MOVED:
            break
    while True:
        before = firsts
        for image in images:
            firsts = np.minimum(firsts, firsts[image])
        if np.array_equal(firsts := firsts[firsts], before):
            return firsts


def _relabellings(
    chosen: Rows, symbols: int, zero: int | None
) -> Iterator[tuple[list[int], NDArray[np.uint16]]]:
    """Enough to generate the others: each an order of the pegs, and a name for each symbol."""
    pegs, unchanged = [*range(chosen.shape[1])], np.arange(symbols, dtype=np.uint16)
    free = [each for each in range(symbols) if each != zero and each not in chosen]
    for cycle in (free[:2], free) if len(free) > 1 else ():
        names = unchanged.copy()
        names[cycle] = np.roll(cycle, 1)
        yield pegs, names
    if not len(chosen):
        orders = [_exchanged(pegs, a, b) for a, b in pairwise(pegs)]
    elif len(pegs) > _MOST_ORDERED:
        orders = [_exchanged(pegs, a, b) for a, b in combinations(pegs, 2)]
    else:
        orders = [*map(list, permutations(pegs))][1:]
    for order in orders:
        names = unchanged.copy()
        names[chosen[:, order]] = chosen
        leads = zero is None or (order[0] == 0 and names[zero] == zero)
        if leads and (names[chosen[:, order]] == chosen).all():
            yield order, names


def _exchanged(pegs: list[int], a: int, b: int) -> list[int]:
    return [b if peg == a else a if peg == b else peg for peg in pegs]
