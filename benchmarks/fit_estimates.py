"""Fits the constants at the end of ext/core/tuning.pxd, and each rule's `typical_split`.

    python benchmarks/fit_estimates.py [POSITIONS A GAME]

It solves seeded random positions, and prints each fit beside the constant in use. The constants
only order the work, so adopt a new one only if benchmarks/test_against_commit.py shows no loss.
"""

import math
import random
import sys
from typing import NamedTuple

import numpy as np

from keypeg import Game
from keypeg._game.game import view_of
from keypeg._jobs.tasks import Goal, Problem
from keypeg._native import search as native
from keypeg._native.core import StopToken
from keypeg._partition.listings import listed

# Each game, and the size of its largest positions.
BULLS_AND_COWS = [("3x8", 300), ("4x7", 500), ("4x9", 500), ("5x6", 900), ("6x4", 900)]
GAMES = [(Game.preset(name), most) for name, most in BULLS_AND_COWS]
OTHER_RULES = [(Game(4, 5, feedback="bulls"), 150), (Game(4, 4, feedback="total"), 60)]
LEAST = 20
SLACKS = (0, 0.01, 0.02, 0.04)  # For each candidate.
ENDLESS = 1 << 60


class Sample(NamedTuple):
    size: int
    top: int
    cap: int
    split: float  # The one in use.
    total: int
    work: list[int]  # To prove the total less each slack.


def search(listing, candidates, cutoff):
    """The least total or the cutoff, and the work that it took from nothing."""
    token, bounds = StopToken(), Problem(listing, candidates, None, False).bounds(Goal(True, 0))
    backend = listing.backends(candidates, (), False, False)(bounds, 0, token)
    searcher = native.Searcher(backend, native.Memo(1 << 26))
    started, problem = token.spent, native.Subproblem(searcher, candidates, (), 99)
    if problem.exact or problem.lower >= cutoff:
        return min(problem.lower, cutoff), token.spent - started
    guesses, lowers, _ = problem.branches(cutoff, -1)
    problem.try_guesses(guesses, lowers, cutoff, ENDLESS, ENDLESS)
    return max(problem.lower, int(lowers.min(initial=cutoff))), token.spent - started


def samples(game, most, count):
    listing, rng = listed(view_of(game), StopToken()), random.Random(0)
    codes = listing.codes
    while count:
        candidates, wanted = listing.secrets, LEAST * (most / LEAST) ** rng.random()
        while len(candidates) > wanted:
            replies = codes.score(candidates, rng.randrange(codes.count), StopToken())
            candidates = candidates[replies == rng.choice(replies)]
        if (size := len(candidates)) >= LEAST:
            every_guess = np.arange(codes.count, dtype=np.uint32)
            sizes = listing.part_sizes(every_guess, candidates, StopToken())
            cap = int(((sizes > 0).sum(axis=1) + sizes[:, -1]).max())
            total, _ = search(listing, candidates, native.INFINITE)
            work = [search(listing, candidates, total - round(s * size))[1] for s in SLACKS]
            yield Sample(size, codes.replies + 1, cap, codes.typical_split, total, work)
            count -= 1


def best(low, high, errors):
    """The constant in that range with the least squares of `errors(constant)`."""
    return min(np.linspace(low, high, 401), key=lambda each: np.square(errors(each)).sum())


def fit_split(some):
    first = native.FITTED["FIRST_GUESS"]
    return best(
        1.1, 21.1, lambda x: [native.likely_total(s.size, x, first) / s.total - 1 for s in some]
    )


def fit_constants(some):
    def work_errors(steep_from):
        logs = [math.log(s.work[0] / native.proof_work(s.size, s.top, steep_from)) for s in some]
        return logs - np.mean(logs)

    eased = [
        (round(slack * s.size) / s.size, math.log(s.work[0] / work))
        for s in some
        for slack, work in zip(SLACKS, s.work, strict=True)
    ]
    return {
        "FIRST_GUESS": best(
            0, 2, lambda x: [native.likely_total(s.size, s.split, x) / s.total - 1 for s in some]
        ),
        "GROWTH": best(
            0.2, 1, lambda x: [native.capped_total(s.size, s.cap, x) / s.total - 1 for s in some]
        ),
        "EASE": best(0.002, 0.202, lambda x: [slack / x - gain for slack, gain in eased]),
        "STEEP_FROM": best(0.1, 2.1, work_errors),
    }


def main(count="60"):
    print("| Constant | Fitted | In use |\n|---|---|---|")
    pooled = []
    for game, most in GAMES + OTHER_RULES:
        some = list(samples(game, most, int(count)))
        pooled += some * ((game, most) in GAMES)
        print(f"| `typical_split` of `{game!r}` | {fit_split(some):.3g} | {some[0].split:.3g} |")
    for name, fitted in fit_constants(pooled).items():
        print(f"| `{name}` | {fitted:.3g} | {native.FITTED[name]:.3g} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
