"""`optimize` against exhaustion, on sets large enough for the shortcuts of the search to begin.

A good first tree hides a bound that is too high, so in most of these positions the optimum is
better than every one-step tree.
"""

import math
import random
from itertools import product

import pytest
import twin
from exhaustion import Exhaustion
from twin import board

from keypeg import Game, Infeasible, optimize

DIGITS = "0123456789"


def words(count, pegs, letters, further=0, rule="bulls-cows"):
    """Random secrets, and a number of further guesses, or "any"."""
    codes = ["".join(code) for code in product(letters, repeat=pegs)]
    random.Random(count).shuffle(codes)
    secrets, guesses = codes[:count], codes if further == "any" else codes[: count + further]
    game = Game.from_words(secrets, guesses=further if further == "any" else guesses, feedback=rule)
    return twin.Twin(game, sorted(secrets), sorted(guesses), rule)


def case(plain, line, size, objective="total", within=None, only=False):
    """The line holds the clues, as in "1122=1,0 1344=0,2"."""
    clues = [(clue[:-4], (int(clue[-3]), int(clue[-1]))) for clue in line.split()]
    name = f"{plain.game.pegs}x{len(plain.game.symbols)}-{plain.rule}-{size}-{objective}"
    return pytest.param(plain, clues, size, objective, within, only, id=name)


# The quickest to find a wrong bound come first.
CASES = [
    # Pools and their knees, with the relabellings of each rule.
    case(words(70, 5, "abcdefgh", 200, "total"), "", 70),
    case(board(4, "1234", rule="bulls"), "4344=0,0 4334=0,0", 54),
    case(board(4, "1234", rule="bulls"), "4344=0,0 4334=0,0", 54, "wins", 4),
    case(board(4, "1234", rule="bulls"), "1141=1,0 4121=1,0", 42, "total", 4),
    case(board(4, "0123", leading_zero=False, rule="bulls"), "1230=1,0 2122=1,0", 36, "total", 4),
    case(board(3, "1234", rule="total"), "", 64),
    case(board(3, "123456", rule="total"), "252=0,2", 40, "wins", 7),
    case(words(70, 8, "abc", 200, "bulls"), "", 70),
    case(words(500, 6, "abc", rule="bulls"), "ccacaa=0,0", 44, "wins", 4, only=True),
    case(words(500, 5, "abcde"), "abebe=1,1", 85, "total", 3),
    case(words(400, 5, "abcde"), "edeee=0,1", 84, "worst"),
    case(board(3, "01234", leading_zero=False), "", 100),
    case(board(3, "0123456", leading_zero=False), "633=1,0", 76, "total", 4),
    # Bounds on groups, which serve from 4 to 8 pegs.
    case(board(4, "12345"), "3233=1,0", 145),
    case(board(4, "1234"), "", 256, "wins", 3),
    case(board(4, "123456"), "6542=0,2 5615=0,1", 56),
    case(board(4, "012345", leading_zero=False), "2110=1,2", 60),
    case(board(4, "0123456", repeats=False, leading_zero=False), "3425=1,1", 120),
    case(board(4, "123456", repeats=False, guess_repeats=True), "4534=0,1", 48),
    case(board(6, "123"), "323113=2,2", 93),
    case(words(100, 4, "abcde", "any"), "", 100),
    # More than 512 multisets, where a set's own groups are capped first.
    case(board(4, DIGITS), "7789=0,0 4656=0,1 8279=0,1 9651=0,2", 50),
    case(board(4, DIGITS), "7789=0,0 1056=0,2 5999=0,0 6413=1,2", 35, "wins", 2),
    case(board(4, DIGITS, leading_zero=False), "6789=0,0 5825=0,1 6276=0,1 8763=0,1", 58),
    # Sets beyond the table of bounds, and beyond a byte.
    case(words(280, 6, "abcd"), "", 280),
    case(words(270, 6, "abcd"), "", 270, only=True),
    case(words(300, 5, "abcde"), "", 300, "wins", 3),
    case(board(3, "1234567"), "", 343, "wins", 3),
    # The slowest to exhaust.
    case(board(4, "1234", rule="total"), "2431=0,2", 84),
    case(board(4, "1234", rule="total"), "4324=0,2", 117, "wins", 4),
    case(board(4, "12345"), "3541=0,2", 126, "worst"),
    case(board(4, "123456"), "5563=1,0", 182, "total", 4, only=True),
    case(board(4, "123", rule="bulls"), "", 81),
    case(board(5, "1234"), "24223=1,1", 140),
    case(board(7, "123"), "2133211=2,4 2133111=1,4", 52),
    case(board(8, "12"), "21111221=4,2", 35),
    case(board(5, "12345678"), "67788=0,0 45252=0,3 32523=1,1", 54),
]


def best_value(reference, candidates, objective, max_guesses, first):
    """Infinite if no strategy is in time."""
    guesses = max_guesses or len(candidates) + 1
    if objective == "worst":
        depths = range(1, guesses + 1)
        return next((d for d in depths if not reference.least(candidates, d, first)), math.inf)
    cost = reference.least(candidates, guesses, first)
    return cost if objective == "total" else len(candidates) - cost


def questions(plain, clues, max_guesses, only):
    """The position, some of its openings, and the largest parts of each."""
    candidates, rng = plain.fitting(clues), random.Random(0)
    yield clues, candidates, max_guesses, None
    for first in [*rng.sample(candidates, 2), rng.choice(candidates if only else plain.guesses)]:
        yield clues, candidates, max_guesses, first
        parts = plain.parts(candidates, first)
        parts.pop(plain.win, None)
        for reply in sorted(parts, key=lambda reply: len(parts[reply]))[-3:]:
            yield [*clues, (first, reply)], parts[reply], max_guesses and max_guesses - 1, None


@pytest.mark.parametrize("seed", range(60))
def test_the_prunings_of_the_reference_change_no_cost(seed):
    plain, rng = twin.random_game(seed, 60)
    most = 14 if plain.rule == "bulls-cows" and plain.game.pegs > 2 else 7
    candidates = plain.fitting(plain.random_position(rng, most))
    for step, only in product([0, 1], [False, True]):
        reference = Exhaustion(plain, candidates, step, only)
        for guesses in rng.sample([1, 2, 3, 4, 5, len(candidates) + 1], 3):
            first = rng.choice([None, rng.choice(candidates if only else plain.guesses)])
            expected = plain.least(candidates, guesses, step, only, first)
            assert reference.least(candidates, guesses, first) == expected


@pytest.mark.parametrize(("plain", "given", "size", "objective", "within", "only"), CASES)
def test_large_optima_match_exhaustion(plain, given, size, objective, within, only, each_kernel):
    assert len(plain.fitting(given)) == size
    reference = Exhaustion(plain, plain.fitting(given), objective == "total", only)
    for clues, candidates, max_guesses, first in questions(plain, given, within, only):
        best = best_value(reference, candidates, objective, max_guesses, first)
        options = {"objective": objective, "max_guesses": max_guesses, "clues": clues}
        options |= {"first": first, "candidates_only": only, "threads": 1}
        if best == math.inf:
            for _ in each_kernel():
                with pytest.raises(Infeasible):
                    optimize(plain.game, **options)
            continue
        # With the next value to beat, no slack is left to hide a bound that is one too high.
        beat = best - 1 if objective == "wins" else best + 1
        for kernel in each_kernel():
            result = optimize(plain.game, **options, beat=beat)
            assert (result.value, result.bound) == (best, best), (kernel, options)
        result = optimize(plain.game, **options, memory=0)  # The memo is no part of a kernel.
        assert (result.value, result.bound) == (best, best), options
