"""Weights in plain Python: the least cost by trying every guess, and the one-step strategies."""

import math
from fractions import Fraction
from functools import cache

import twin

WEIGHTINGS = {
    "small": lambda rng: rng.randint(1, 9),
    "two kinds": lambda rng: rng.choice([1, 2]),
    "zeros": lambda rng: rng.choice([0, 0, 1, 3]),
    "a million to one": lambda rng: rng.choice([1, 1, 10**6]),
    "large": lambda rng: rng.randint(10**7, 10**8),
    "steep": lambda rng: 10000 // rng.randint(1, 1000),
}


def random_weights(plain, rng, kind=None):
    """By secret. Those that go by a code's shape are kept by a board's symmetries."""
    draw = WEIGHTINGS[kind or rng.choice([*WEIGHTINGS])]
    name = rng.choice([str, str, lambda code: len(set(code)), lambda code: code[0]])
    weight = cache(lambda _: draw(rng))
    weights = {secret: weight(name(secret)) for secret in plain.secrets}
    return weights if any(weights.values()) else weights | {plain.secrets[0]: 1}


def legal_after(plain, legal, guess, reply):
    if not plain.game.hard:
        return legal
    return tuple(each for each in legal if twin.is_legal([(guess, reply)], each))


def least(plain, weights, clues, costs, late, candidates_only=False, first=None):
    """A secret costs its weight times `costs[d]` if it takes d + 1 guesses; past them, `late`."""
    score = cache(plain.score)

    @cache
    def cost(secrets, legal, played):
        if played == len(costs):
            return late if late == math.inf else late * sum(map(weights.get, secrets))
        if len(secrets) == 1:
            return weights[secrets[0]] * costs[played]
        options = {
            split(secrets, legal, guess) for guess in (secrets if candidates_only else legal)
        }
        useful = (each for each in options if each[0] or len(each[1]) > 1)
        return min(after(*each, played) for each in useful)

    def split(secrets, legal, guess):
        parts = {}
        for secret in secrets:
            parts.setdefault(score(secret, guess), []).append(secret)
        won = tuple(parts.pop(plain.win, ()))
        left = (
            (tuple(part), legal_after(plain, legal, guess, told)) for told, part in parts.items()
        )
        return won, frozenset(left)

    def after(won, parts, played):
        now = sum(weights[secret] * costs[played] for secret in won)
        return now + sum(cost(*part, played + 1) for part in parts)

    secrets, legal = tuple(plain.fitting(clues)), tuple(plain.guesses)
    for clue in clues:
        legal = legal_after(plain, legal, *clue)
    return after(*split(secrets, legal, first), 0) if first else cost(secrets, legal, 0)


def rank(plain, weights, candidates, strategy, legal=None):
    """The guesses that win or split, the best first."""
    alike = not any(map(weights.get, candidates))
    weight = {secret: 1 if alike else weights[secret] for secret in candidates}
    keys, whole = {}, sum(weight.values())
    for guess in legal or plain.guesses:
        parts = plain.parts(candidates, guess).values()
        shares = [Fraction(sum(map(weight.get, part)), whole) for part in parts]
        if strategy == "expected-size":
            cost = sum(share * len(part) for share, part in zip(shares, parts, strict=True))
        elif strategy == "entropy":
            cost = round(math.fsum(share * math.log2(share) for share in shares if share), 11)
        else:
            cost = twin.COSTS[strategy]([*map(len, parts)])
        if len(parts) > 1 or guess in weight:
            keys[guess] = cost, -weights[guess] if guess in weight else 1
    return sorted(keys, key=keys.get)
