"""Twins of games with marks or a rule of one's own, and plain play in hard mode."""

import math
import random
from dataclasses import dataclass, replace
from functools import cache
from itertools import product

import numpy as np
from exhaustion import NEVER, counting
from twin import Twin, is_legal

from keypeg import Game


@dataclass
class Marked(Twin):
    hard: bool = False

    def after(self, clues):
        """The same game, with only the guesses that may follow these clues."""
        legal = [guess for guess in self.guesses if not self.hard or is_legal(clues, guess)]
        return replace(self, guesses=legal)

    def games(self, candidates, cost, candidates_only=False, first=None):
        guess = first or self.rank(candidates, cost, candidates_only)[0]
        games = {}
        for reply, part in self.parts(candidates, guess).items():
            if len(part) == 1:
                rest = {part[0]: [] if reply == self.win else part}
            else:
                rest = self.after([(guess, reply)]).games(part, cost, candidates_only)
            games |= {secret: [guess, *later] for secret, later in rest.items()}
        return games

    def random_position(self, rng, most):
        secret, clues = rng.choice(self.secrets), []
        while len(self.fitting(clues)) > most:
            guess = rng.choice([each for each in self.after(clues).guesses if each != secret])
            clues.append((guess, self.score(secret, guess)))
        return clues


@dataclass
class Own(Twin):
    table: dict = None

    def score(self, secret, guess):
        return "win" if secret == guess else self.table[secret, guess]

    def after(self, clues):
        return self


class HardExhaustion:
    """`Twin.least` in hard mode. It prunes only by the bounds of `counting`."""

    def __init__(self, plain, step, candidates_only=False):
        self.plain, self.step, self.only, self.known = plain, step, candidates_only, {}
        self.told = {g: {s: plain.score(s, g) for s in plain.secrets} for g in plain.guesses}
        self.allowed = cache(lambda *clue: frozenset(plain.after([clue]).guesses))

    def least(self, clues, left, first=None):
        secrets = tuple(self.plain.fitting(clues))
        legal = frozenset(self.plain.after(clues).guesses)
        if first:
            return self.after(secrets, legal, first, left, math.inf, self.floors(secrets, left))
        return self.cost(secrets, legal, left, math.inf)

    def parts(self, secrets, guess):
        parts, told = {}, self.told[guess]
        for secret in secrets:
            if secret != guess:
                parts.setdefault(told[secret], []).append(secret)
        return parts

    def floors(self, secrets, left, most_parts=None):
        """A bound for each size of part that a guess may leave. It is the cost of one or two."""
        floors = counting(len(secrets), most_parts or len(secrets), left - 1, self.step)
        return [floor if floor < NEVER else math.inf for floor in floors.tolist()]

    def cost(self, secrets, legal, left, ceiling):
        """The cost or the ceiling, whichever is less."""
        low = self.floors(secrets, left + 1)[-1]
        if len(secrets) <= 2 or left < 2:
            return min(low, ceiling)
        low, exact = self.known.get(key := (secrets, legal, min(left, len(secrets))), (low, False))
        if exact or low >= ceiling:
            return min(low, ceiling)
        best, guesses = ceiling, secrets if self.only else sorted(legal)
        sizes = {guess: [*map(len, self.parts(secrets, guess).values())] for guess in guesses}
        floors = self.floors(secrets, left, max(map(len, sizes.values())))
        lows = {g: self.step * len(secrets) + sum(floors[n] for n in sizes[g]) for g in guesses}
        for guess in sorted(guesses, key=lambda g: (lows[g], max(sizes[g]))):
            if max(low, lows[guess]) < best and sizes[guess] != [len(secrets)]:
                best = self.after(secrets, legal, guess, left, best, floors)
        self.known[key] = max(best, min(lows.values())), best < ceiling
        return best

    def after(self, secrets, legal, guess, left, ceiling, floors):
        parts = self.parts(secrets, guess)
        total = self.step * len(secrets) + sum(floors[len(part)] for part in parts.values())
        for reply, part in parts.items():
            if total < ceiling and len(part) > 2:
                total -= floors[len(part)]
                later = legal & self.allowed(guess, reply)
                total += self.cost(tuple(part), later, left - 1, ceiling - total)
        return min(total, ceiling)


def marked(secrets, further=(), hard=False):
    game = Game.from_words(secrets, guesses=further or None, feedback="positions", hard=hard)
    return Marked(game, sorted({*secrets}), sorted({*secrets, *further}), "positions", hard)


def marked_board(pegs, symbols, repeats=True, leading_zero=True, hard=False):
    options = {"repeats": repeats, "leading_zero": leading_zero, "hard": hard}
    game = Game(pegs=pegs, symbols=list(symbols), feedback="positions", **options)
    codes = [
        "".join(code)
        for code in product(symbols, repeat=pegs)
        if (repeats or len(set(code)) == pegs) and (leading_zero or code[0] != "0")
    ]
    return Marked(game, codes, codes, "positions", hard)


def near_twins(rng, secrets, further, pegs=4, letters="abcdefghijkl", hard=True):
    """Families of words that differ in one place, as "?ight" do. Hard mode costs most on those."""
    words = [[*rng.choices(letters, k=pegs)]]
    while len({*map(tuple, words)}) < secrets:
        stem, peg = rng.choice(words), rng.randrange(pegs)
        for letter in rng.sample(letters, min(len(letters), rng.randint(2, 7))):
            words.append([*stem[:peg], letter, *stem[peg + 1 :]])
    others = ["".join(rng.choices(letters, k=pegs)) for _ in range(further)]
    for i in range(0, further, 2):  # These stay legal for longer.
        others[i] = "".join(map(rng.choice, zip(others[i], rng.choice(words), strict=True)))
    return marked([*dict.fromkeys(map("".join, words))][:secrets], others, hard)


def own(rng, secrets, further, replies, skew=1.0):
    """A random table. The greater the `skew`, the more often it gives its first replies."""
    codes = [f"c{number}" for number in rng.sample(range(secrets + further), secrets + further)]
    rows = [[int(replies * rng.random() ** skew) for _ in codes] for _ in range(secrets)]
    game = Game.from_codes(codes[:secrets], guesses=codes[secrets:], feedback=np.array(rows))
    table = {
        (secret, guess): reply
        for secret, row in zip(codes, rows, strict=False)
        for guess, reply in zip(codes, row, strict=True)
    }
    return Own(game, codes[:secrets], codes, "own", table)


def random_game(seed, most):
    """One with about this many guesses at most, and the generator that made it."""
    rng = random.Random(seed)
    secrets, hard = rng.randint(1, most // 2), rng.random() < 0.5
    further = rng.choice([0, rng.randint(1, most // 2)])
    if seed % 3 == 0:
        return own(rng, secrets, further, rng.choice([1, 2, 3, 9, 300]), rng.choice([1, 4])), rng
    if seed % 3 == 1:
        pegs, letters = (
            rng.choice([3, 4, 5, 5, 6, 11, 12, 20]),
            "абвгдежзиклм"[: rng.randint(6, 12)],
        )
        return near_twins(rng, min(secrets, 150), further, pegs, letters, hard), rng
    while True:
        pegs, colors = rng.randint(1, 9), rng.randint(2, 7)
        repeats = pegs > colors or rng.random() < 0.6
        if most // 8 <= (colors**pegs if repeats else math.perm(colors, pegs)) <= most:
            return marked_board(pegs, "0123456"[:colors], repeats, rng.random() < 0.7, hard), rng


def mini_nerdle():
    """The true equations of six characters."""
    equations = []
    for a, b in product(range(1, 100), repeat=2):
        results = {"+": a + b, "-": a - b, "*": a * b, "/": -1 if a % b else a // b}
        equations += [f"{a}{sign}{b}={c}" for sign, c in results.items() if c >= 0]
    return [equation for equation in equations if len(equation) == 6]
