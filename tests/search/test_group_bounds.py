"""The bounds on many guesses at once: on groups, for four to eight pegs, and else on lists."""

import random
from functools import cache

import internals
import numpy as np
import pytest
import twin
from exhaustion import Exhaustion
from internals import INFINITE, start_weakly

from keypeg import Game, optimize

SMALL = [
    (4, "123"),
    (4, "0123", True, None, False),
    (4, "012345", False, None, False),
    (4, "12345", False, True),
    (5, "123"),
    (5, "12345", False),
    (6, "123"),
    (7, "12"),
    (8, "12"),
]
LARGE = [
    Game(4, 9),
    Game(4, 10, repeats=False),
    Game(4, 10, leading_zero=False),
    Game(4, 10, repeats=False, leading_zero=False),
    Game(5, 6),
    Game(5, 8),
    Game(5, 8, repeats=False),
    Game(6, 5),
    Game(7, 4),
    Game(8, 3),
]
BY_GUESS_LISTS = [Game(3, 14), Game(5, 5, feedback="bulls"), Game(9, 2)]
board = cache(twin.board)


@pytest.mark.parametrize("seed", range(36))
def test_optima_match_exhaustion(seed, each_kernel, monkeypatch):
    plain, rng = board(*SMALL[seed % len(SMALL)]), random.Random(seed)
    clues = plain.random_position(rng, 22)
    candidates = plain.fitting(clues)
    total = Exhaustion(plain, candidates, 1).least(candidates, 9)
    misses = Exhaustion(plain, candidates, 0).least(candidates, 2)
    start_weakly(monkeypatch)
    for _ in each_kernel():
        assert optimize(plain.game, clues=clues).bound == total
        wins = optimize(plain.game, clues=clues, objective="wins", max_guesses=2).bound
        assert wins == len(candidates) - misses


def position(game, rng, most):
    """Clues that leave from 3 to `most` candidates, and those as rows."""
    codes = game.codes()
    while True:
        secret, clues, left = codes[[rng.randrange(len(codes))]], [], codes
        while len(left) > most:
            guess = codes[[rng.randrange(len(codes))]]
            bulls, cows = game.score_many(np.concatenate([secret, left]), guess)
            left = left[(bulls[1:, 0] == bulls[0]) & (cows[1:, 0] == cows[0])]
            clues.append((game.decode(guess)[0], (int(bulls[0, 0]), int(cows[0, 0]))))
        if len(left) > 2:
            return clues, left


def part_sizes(game, candidates):
    """A row for each guess and a column for each reply, the win last."""
    bulls, cows = game.score_many(candidates, game.codes())
    return np.stack([((bulls == b) & (cows == c)).sum(0) for b, c in game.replies], axis=1)


def subproblem_of(game, clues):
    search, bounds = internals.searcher(game, clues)
    return internals.subproblem(search, internals.position(game, clues)[1]), bounds


@pytest.mark.parametrize("game", LARGE + BY_GUESS_LISTS, ids=repr)
def test_no_guess_is_lost_to_a_bound_on_many(game, each_kernel):
    rng = random.Random(0)
    for most in (6, 12, 20, 40, 90, 250):
        clues, candidates = position(game, rng, most)
        sizes, size = part_sizes(game, candidates), len(candidates)
        best = int(((sizes > 0).sum(1) + sizes[:, -1]).max())
        for _ in each_kernel():
            subproblem, bounds = subproblem_of(game, clues)
            assert subproblem.lower == bounds.least(size, 99, best)
            least = np.array([0, *(bounds.least(n, 98, best) for n in range(1, size + 1))])
            counted = size + least[sizes[:, :-1]].sum(1)
            splits = sizes[:, :-1].max(1) < size
            for cutoff in () if subproblem.exact else counted.min() + np.array([0, 1, 3]):
                guesses, lowers, rest = subproblem.branches(cutoff, -1)
                assert (lowers == counted[guesses]).all()
                assert cutoff <= rest <= counted[counted >= cutoff].min(initial=INFINITE)
                wanted = np.sort(sizes[splits & (counted < cutoff), :-1])
                assert {*map(bytes, wanted)} == {*map(bytes, np.sort(sizes[guesses, :-1]))}


def test_a_group_with_no_candidate_may_branch_above_the_cap_of_every_other():
    """That is rare. Here the candidates' own groups have a cap of 9."""
    game, clues = Game(4, 10), ["0904=0,1", "1673=0,2", "1481=0,1", "2493=0,1", "8935=0,1"]
    sizes = part_sizes(game, game.codes()[internals.position(game, clues)[1]])
    assert ((sizes > 0).sum(1) + sizes[:, -1]).max() == 10
    subproblem, bounds = subproblem_of(game, clues)
    assert subproblem.lower == bounds.least(12, 99, 10) < bounds.least(12, 99, 9)


@pytest.mark.parametrize("game", LARGE, ids=repr)
def test_parts_that_inherit_a_cap_cost_what_they_do_with_no_groups(game, each_kernel, monkeypatch):
    start_weakly(monkeypatch)
    rng = random.Random(1)
    for most in (15, 30, 30, 60, 60, 120):
        options = {"clues": position(game, rng, most)[0], "threads": 1}
        options |= rng.choice([{}, {}, {"objective": "wins", "max_guesses": 3}])
        expected = optimize(game, symmetry=False, **options).bound
        for _ in each_kernel():
            assert optimize(game, **options).bound == expected


def test_a_multiset_may_take_several_words():
    game, clues = Game(5, 13), ["01234=1,2", "789AB=0,1", "C0C15=1,1", "26C93=2,0"]
    assert optimize(game, clues=clues).bound == optimize(game, clues=clues, symmetry=False).bound
