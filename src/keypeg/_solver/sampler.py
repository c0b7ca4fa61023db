"""Good guesses where not all can be rated: sampled guesses, on sampled candidates."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from .._game.clues import Clue, legal_rows
from .._game.spaces import Code, Rows, as_codes, in_code_order
from .._game.view import GameView
from .._native.core import Stopped, StopToken
from .._partition.listing import Listing
from .._partition.listings import listing_of_rows
from .._partition.strategies import Strategy
from .._partition.weighted import LOW_AVERAGE
from .._runtime.budget import Budget
from .arguments import Settings
from .finder import SAMPLE
from .generators import Generator, generator

_ROUNDS = 24
_GUESSES = 768  # In a round.
_BRED = 8  # The best so far, whose neighbours the next round tries.


class Sampled(NamedTuple):
    guesses: list[Code]  # The best that were met, best first.
    rated_all: bool  # Every candidate was rated as a guess, on all of them.
    unbeatable: bool  # The one guess asked for is the first candidate that tells all apart.


def sampled_guesses(
    game: GameView,
    clues: Sequence[Clue],
    settings: Settings,
    candidates: Rows,
    count: int,
    budget: Budget,
) -> Sampled:
    """`candidates` are in code order, and ties fall as they would if every guess were rated."""
    rng, token = generator(settings.seed, budget), budget.token(0.9, 0.3)
    cost, candidates_only = settings.cost, settings.candidates_only
    if isinstance(cost, str) and cost == LOW_AVERAGE:  # On so many, a win adds little to that.
        cost = "entropy"
    sample = _some(rng, candidates, SAMPLE)
    best, rated_all, unbeatable = sample[:count], False, False
    with suppress(Stopped):
        for number in range(_ROUNDS):
            token.check()
            if number == 0 and len(sample) == len(candidates):
                fresh = sample
            else:
                fresh = _some(rng, candidates, _GUESSES // (1 if candidates_only else 3))
                if not candidates_only:
                    parents = np.concatenate([fresh, *[best[:_BRED]] * 32])
                    others = _others(rng, game, parents, _GUESSES // 8)
                    fresh = np.concatenate([fresh, others[legal_rows(game, others, clues)]])
            guesses = in_code_order(np.concatenate([best, fresh]))
            listing = listing_of_rows(game, np.concatenate([sample, guesses]), len(sample), token)
            numbers = np.arange(len(sample), len(sample) + len(guesses), dtype=np.uint32)
            strategy = Strategy(listing, cost, candidates_only)
            chosen = strategy.best(numbers, listing.secrets, max(count, _BRED), token)
            best = guesses[chosen - len(sample)]
            rated_all = rated_all or fresh is sample
            if rated_all and count == 1 and isinstance(cost, str):
                unbeatable = _separates(listing, chosen[0])
            if unbeatable or (rated_all and candidates_only):
                break
    return Sampled(as_codes(best[:count]), rated_all, unbeatable)


def _separates(listing: Listing, guess: int) -> bool:
    """May it win, and does it tell all the other secrets apart? No named cost is lower."""
    replies = listing.score(listing.secrets, guess)
    return len(set(replies.tolist())) == len(replies) and listing.replies - 1 in replies


def _some(rng: Generator, rows: Rows, count: int) -> Rows:
    if len(rows) <= count:
        return rows
    return rows[np.sort(rng.choice(len(rows), count, replace=False, shuffle=False))]


def _others(rng: Generator, game: GameView, parents: Rows, strangers: int) -> Rows:
    """Legal guesses that need not be candidates: neighbours of these codes, and a few at random."""
    space, symbols = game.guesses, len(game.symbols)
    if space.words:
        return _some(rng, space.rows(StopToken()), len(parents) + strangers)
    wild = rng.integers(0, symbols, (strangers, game.pegs), np.uint16)
    rows = np.concatenate([parents, wild])
    each = np.arange(len(rows))
    for _ in range(2):
        peg, other = rng.integers(0, game.pegs, (2, len(rows)))
        kind, old = rng.integers(0, 4, len(rows)), rows[each, peg]
        anew = rng.integers(0, symbols, len(rows), np.uint16)
        # Swap two pegs, copy one onto another, draw one anew, or leave the code be.
        rows[each, peg] = np.choose(kind, [rows[each, other], rows[each, other], anew, old])
        rows[each[kind == 0], other[kind == 0]] = old[kind == 0]
    return rows[space.holds_each(rows)]
