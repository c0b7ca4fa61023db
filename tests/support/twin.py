"""The whole game in plain Python, short enough to be obviously right. Codes are strs."""

import math
import random
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import compress, product
from operator import eq, ne

from keypeg import Game

COSTS = {
    "knuth": max,
    "sorted-minimax": lambda sizes: sorted(sizes, reverse=True),
    "expected-size": lambda sizes: sum(n * n for n in sizes),
    "entropy": lambda sizes: math.prod(n**n for n in sizes),
    "most-parts": lambda sizes: -len(sizes),
    "simple": lambda sizes: 0,
}


def marks(secret, guess):
    """Greens first; then, from the left, a yellow for each copy not yet accounted for."""
    spare, told = [*compress(secret, map(ne, secret, guess))], ""
    for a, b in zip(secret, guess, strict=True):
        if a == b:
            told += "G"
        elif b in spare:
            told += "Y"
            spare.remove(b)
        else:
            told += "-"
    return told


def is_legal(clues, guess):
    """In hard mode: the greens stay, and each symbol is there as often as it was marked."""
    for earlier, told in clues:
        spare = [*guess]
        for a, b, mark in zip(earlier, guess, told, strict=True):
            if mark == "-":
                continue
            if a not in spare or (mark == "G" and a != b):
                return False
            spare.remove(a)
    return True


@lru_cache(1 << 14)
def copies(code):
    """Its symbols, each with the number of its copies so far."""
    return frozenset((symbol, code[:peg].count(symbol)) for peg, symbol in enumerate(code))


@dataclass
class Twin:
    game: Game
    secrets: list
    guesses: list
    rule: str

    @cached_property
    def win(self):
        return self.score(self.secrets[0], self.secrets[0])

    def score(self, secret, guess):
        if self.rule == "positions":
            return marks(secret, guess)
        bulls = sum(map(eq, secret, guess))
        if secret == guess or self.rule == "bulls":
            return bulls, 0
        common = len(copies(secret) & copies(guess))
        return (0, common) if self.rule == "total" else (bulls, common - bulls)

    def parts(self, candidates, guess):
        parts = defaultdict(list)
        for secret in candidates:
            parts[self.score(secret, guess)].append(secret)
        return parts

    def fitting(self, clues):
        left = [*self.secrets]
        for guess, reply in clues:
            left = [secret for secret in left if self.score(secret, guess) == reply]
        return left

    def rank(self, candidates, cost, candidates_only=False):
        keys = {}
        for guess in candidates if candidates_only else self.guesses:
            parts = self.parts(candidates, guess)
            if len(parts) > 1 or self.win in parts:
                keys[guess] = cost([len(part) for part in parts.values()]), self.win not in parts
        return sorted(keys, key=keys.get)

    def games(self, candidates, cost, candidates_only=False, first=None):
        """The guesses that are played against each candidate."""
        if first is None and len(candidates) == 1:
            return {candidates[0]: candidates}
        guess = first or self.rank(candidates, cost, candidates_only)[0]
        games = {}
        for reply, part in self.parts(candidates, guess).items():
            rest = {guess: []} if reply == self.win else self.games(part, cost, candidates_only)
            games |= {secret: [guess, *later] for secret, later in rest.items()}
        return games

    def least(self, candidates, guesses, step, candidates_only=False, first=None):
        """By exhaustion: the least total within `guesses` if `step`, else the fewest misses."""
        score = cache(self.score)

        def split(secrets, guess):
            parts = defaultdict(list)
            for secret in secrets:
                parts[score(secret, guess)].append(secret)
            return frozenset(tuple(part) for part in parts.values() if part != [guess])

        @cache
        def splits(secrets):
            allowed = secrets if candidates_only or len(secrets) == 1 else self.guesses
            return {split(secrets, guess) for guess in allowed} - {frozenset([secrets])}

        def after(secrets, parts, left):
            return step * len(secrets) + sum(cost(part, min(left - 1, len(part))) for part in parts)

        @cache
        def cost(secrets, left):
            if not left:
                return math.inf if step else len(secrets)
            return min(after(secrets, parts, left) for parts in splits(secrets))

        secrets = tuple(candidates)
        return after(secrets, split(secrets, first), guesses) if first else cost(secrets, guesses)

    def random_position(self, rng, most):
        """Clues that leave at most this many candidates."""
        secret, clues, left = rng.choice(self.secrets), [], self.secrets
        while len(left) > most:
            guess = rng.choice(
                [each for each in rng.choice([left, self.guesses]) if each != secret]
            )
            clues.append((guess, self.score(secret, guess)))
            left = self.parts(left, guess)[clues[-1][1]]
        return clues

    def random_clues(self, rng, count):
        secret = rng.choice(self.secrets)
        guesses = [guess for guess in rng.choices(self.guesses, k=count) if guess != secret]
        return [(guess, self.score(secret, guess)) for guess in guesses]


def histogram(games):
    lengths = Counter(map(len, games.values()))
    return tuple(lengths[length] for length in range(1, max(lengths) + 1))


def board(pegs, symbols, repeats=True, guess_repeats=None, leading_zero=True, rule="bulls-cows"):
    def codes(may_repeat):
        return [
            "".join(code)
            for code in product(symbols, repeat=pegs)
            if (may_repeat or len(set(code)) == pegs) and (leading_zero or code[0] != "0")
        ]

    game = Game(
        pegs=pegs,
        symbols=list(symbols),
        repeats=repeats,
        guess_repeats=guess_repeats,
        leading_zero=leading_zero,
        feedback=rule,
    )
    return Twin(game, codes(repeats), codes(repeats or guess_repeats), rule)


def random_game(seed, most):
    """A board or a word list with at most this many guesses, and the generator that made it."""
    rng = random.Random(seed)
    rule = rng.choice(["bulls-cows", "bulls-cows", "bulls", "total"])
    return (random_words if seed % 4 == 3 else random_board)(rng, most, rule), rng


def random_board(rng, most, rule):
    while True:
        pegs, colors = rng.randint(1, 10), rng.choice([2, 3, 3, 4, 4, 5, 6, 7, 9, 17, 20])
        repeats = pegs > colors or rng.random() < 0.6
        guess_repeats = repeats or rng.random() < 0.4
        size = colors**pegs if guess_repeats else math.perm(colors, pegs)
        if most // 8 <= size <= most:
            symbols = rng.sample("0123456789abcdefghij"[:colors], colors)
            return board(pegs, symbols, repeats, guess_repeats, rng.random() < 0.7, rule)


def random_words(rng, most, rule):
    letters = "абвгдежзийклмнопрстуфхцчшщэюя"[: rng.choice([2, 3, 5, 12, 29])]
    pegs = rng.choice([1, 2, 3, 4, 5, 5, 7, 9, 17, 32])

    def some():
        return {"".join(rng.choices(letters, k=pegs)) for _ in range(rng.randint(1, most // 2))}

    secrets, further = some(), rng.choice([None, some(), "any"])
    guesses = secrets
    if further == "any" and len(letters) ** pegs <= most:
        guesses = map("".join, product(set("".join(secrets)), repeat=pegs))
    elif further == "any":
        further = None
    elif further:
        guesses = secrets | further
    game = Game.from_words(secrets, guesses=further, feedback=rule)
    return Twin(game, sorted(secrets), sorted(guesses), rule)
