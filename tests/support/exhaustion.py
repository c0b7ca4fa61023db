"""Optima by trying every guess, with no symmetry. Its three prunings are numbered and proved."""

import math
from functools import cache

import numpy as np

NEVER = 10**6  # More than any total.


def numbered(plain, secrets, guess):
    numbers = {plain.win: 0}
    return tuple(numbers.setdefault(plain.score(s, guess), len(numbers)) for s in secrets)


def replies(plain, secrets, guesses):
    """For each guess, a number for its reply to each secret: 0 if it wins."""
    if plain.rule not in ("bulls", "total", "bulls-cows"):
        return [numbered(plain, secrets, guess) for guess in guesses]
    secrets = np.array([[*map(ord, code)] for code in secrets])
    guesses = np.array([[*map(ord, code)] for code in guesses])[:, None]
    pegs, bulls, symbols = secrets.shape[1], (secrets == guesses).sum(-1), set(secrets.flat)
    common = sum(np.minimum((secrets == s).sum(-1), (guesses == s).sum(-1)) for s in symbols)
    told = {"bulls": bulls, "total": common, "bulls-cows": bulls * (pegs + 1) + common}[plain.rule]
    return [*map(tuple, np.where(bulls == pegs, 0, 1 + told).tolist())]


@cache
def counting(largest, parts, left, step):
    """A bound for each size of set, if no guess leaves more than so many parts.

    1. Guess d + 1 is then played on parts**d sets at most, and finds one secret at most in each.
    """
    unfound, total = np.arange(largest + 1, dtype=np.int32), 0
    for d in range(left):
        total, unfound = total + unfound, np.maximum(0, unfound - min(parts**d, largest))
    return np.where(unfound, NEVER, total) if step else unfound


class Exhaustion:
    """`Twin.least` for subsets of some candidates. Inside, a set is a tuple of their numbers."""

    def __init__(self, plain, candidates, step, candidates_only=False):
        self.plain, self.candidates, self.step, self.only = plain, candidates, step, candidates_only
        # A guess is only its replies, so equal ones are kept once.
        told = replies(plain, candidates, candidates if candidates_only else plain.guesses)
        self.guesses = list(dict.fromkeys(told))
        table = np.array(self.guesses).T
        self.gives = np.stack([table == reply for reply in {1, *np.unique(table)} - {0}], 1)
        self.known = {}  # (secrets, left): (a lower bound, whether that is the cost)

    def least(self, candidates, guesses, first=None):
        secrets = tuple(map(self.candidates.index, candidates))
        if first:
            (guess,) = replies(self.plain, self.candidates, [first])
            cost = self.after(secrets, guess, guesses, NEVER, [0] * (len(secrets) + 1))
        else:
            cost = self.cost(secrets, guesses, NEVER)
        return cost if cost < NEVER else math.inf

    def options(self, secrets, left):
        """The sizes of each guess's parts, a bound on each guess, and one for each size of part."""
        sizes = self.gives[secrets,].view(np.uint8).sum(0, np.min_scalar_type(len(secrets)))
        sizes = sizes[:, secrets] if self.only else sizes
        parts = int((sizes > 0).sum(0, np.int16).max())  # No guess leaves more of a subset.
        floors = counting(len(secrets), parts, left - 1, self.step)
        return sizes, self.step * len(secrets) + floors.take(sizes).sum(0, np.int32), floors

    def bound(self, secrets, left):
        if not left:
            return NEVER if self.step else len(secrets), True
        if len(secrets) <= min(2, left):  # 2. One guess finds one at most, so take them in turn.
            return self.step * (2 * len(secrets) - 1), True
        if (secrets, left) not in self.known:
            self.known[secrets, left] = int(self.options(secrets, left)[1].min()), False
        return self.known[secrets, left]

    def cost(self, secrets, left, ceiling):
        """The cost or the ceiling, whichever is less."""
        low, exact = self.bound(secrets, left)
        if exact or low >= ceiling:
            return min(low, ceiling)
        best, (sizes, lows, floors) = ceiling, self.options(secrets, left)
        useful = np.flatnonzero((lows < ceiling) & (sizes.max(0) < len(secrets)))
        for i in useful[np.argsort(100 * lows[useful] + (sizes[:, useful] ** 1.5).sum(0))].tolist():
            if max(low, lows[i]) < best:
                guess = self.guesses[secrets[i] if self.only else i]
                best = self.after(secrets, guess, left, best, floors.tolist())
        self.known[secrets, left] = best, best < ceiling
        return best

    def after(self, secrets, guess, left, ceiling, floors):
        """The same for one guess. 3. It is a sum, so it is no less than the sum of its bounds."""
        parts = {}
        for secret in secrets:
            parts.setdefault(guess[secret], []).append(secret)
        parts.pop(0, None)
        lows = {tuple(part): floors[len(part)] for part in sorted(parts.values(), key=len)}
        total = self.step * len(secrets) + sum(lows.values())
        for part, low in reversed(lows.items()):
            if total < ceiling:
                lows[part] = self.bound(part, min(left - 1, len(part)))[0]
                total += lows[part] - low
        for part, low in lows.items():
            if total < ceiling:
                total += self.cost(part, min(left - 1, len(part)), ceiling - total + low) - low
        return min(total, ceiling)
