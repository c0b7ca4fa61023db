"""Games in which guesses cut a set unevenly, so that peels and hard subsets bound the search."""

import math
import random

import numpy as np
import pytest
import tabled
import twin
from certificates import certified, opened
from exhaustion import Exhaustion
from internals import cut_finely, start_weakly

from keypeg import Game, Infeasible, evaluate, optimize

RULES = "marks", "hard", "table", "bulls-cows", "bulls", "total"
STEMS = "ills", "acks", "ests", "ight", "ares"


def deep_game(seed, secrets, further):
    """Families of words under one of the rules, and the least cost by plain exhaustion."""
    rng, rule = random.Random(seed), RULES[seed % len(RULES)]
    plain = tabled.near_twins(rng, secrets, further, 3, "abcdefghijklmnop", rule == "hard")
    if rule == "hard":
        return plain, lambda step, left: tabled.HardExhaustion(plain, step).least([], left)
    others = sorted({*plain.guesses} - {*plain.secrets})
    if rule == "table":
        table = {(s, g): plain.score(s, g) for s in plain.secrets for g in plain.guesses}
        game = Game.from_codes(plain.secrets, guesses=others, feedback=lambda *pair: table[pair])
        plain = tabled.Own(game, plain.secrets, plain.guesses, "own", table)
    elif rule != "marks":
        game = Game.from_words(plain.secrets, guesses=others or None, feedback=rule)
        plain = twin.Twin(game, plain.secrets, plain.guesses, rule)
    return plain, lambda step, left: Exhaustion(plain, plain.secrets, step).least(
        plain.secrets, left
    )


def value(game, **options):
    try:
        return optimize(game, threads=1, **options).value
    except Infeasible:
        return math.inf


@pytest.mark.parametrize("seed", range(72))
def test_every_objective_matches_exhaustion_at_the_tightest_limits(seed, monkeypatch):
    plain, least = deep_game(seed, 14, 12)
    start_weakly(monkeypatch)
    if seed % 4 == 0:
        cut_finely(monkeypatch, 20_000)
    worst, size = value(plain.game, objective="worst"), len(plain.secrets)
    assert least(0, worst) == 0 < least(0, worst - 1)
    assert value(plain.game, objective="wins", max_guesses=worst - 1) == size - least(0, worst - 1)
    assert value(plain.game, max_guesses=worst) == least(1, worst)
    assert value(plain.game, max_guesses=worst - 1) == math.inf
    last_is_dear = [0] * (worst - 1) + [1]
    cost = value(plain.game, objective="cost", costs=last_is_dear)
    assert least(0, worst - 1) <= cost < math.inf


@pytest.mark.parametrize("seed", range(48))
def test_larger_games_are_certified(seed, tmp_path, monkeypatch):
    """The checker finds each cap, peel and subset again, so it refuses a bound that is too high."""
    plain, _ = deep_game(seed, 30, 60)
    path, small = tmp_path / "it.proof", seed < 12
    start_weakly(monkeypatch)
    if seed % 5 == 0:
        cut_finely(monkeypatch, 100_000)
    worst = certified(plain.game, path, small, objective="worst", threads=1).value
    certified(plain.game, path, objective="wins", max_guesses=worst - 1, beat=29, threads=1)
    if plain.rule in ("positions", "own"):
        assert certified(plain.game, path, max_guesses=worst, threads=1).proven


@pytest.mark.parametrize("seed", range(20))
def test_only_a_part_with_a_miss_refutes_other_guesses(seed, tmp_path, monkeypatch):
    """Some guesses fail by a smaller part, while their largest can be finished in time."""
    plain = tabled.near_twins(random.Random(seed), 50, 400, 4, "abcdefghijklmnopqrstuvwxyz")
    start_weakly(monkeypatch)
    assert certified(plain.game, tmp_path / "it.proof", objective="worst", threads=1).proven


@pytest.mark.parametrize("seed", range(12))
def test_each_opening_is_ranked_as_if_it_were_searched_alone(seed):
    plain, _ = deep_game(seed, 14, 12)
    for each in evaluate(plain.game, plain.guesses[:8], objective="worst", threads=1):
        assert each.value == value(plain.game, objective="worst", first=each.guess)


def long_list():
    """Some 500 words, among which five families of twelve are hard."""
    rng, letters = random.Random(0), "bcdfghjklmnprstvwz"
    words = {"".join(rng.choices(letters + "aeiou" * 2, k=5)) for _ in range(440)}
    return sorted(words | {first + stem for stem in STEMS for first in rng.sample(letters, 12)})


@pytest.mark.parametrize("rule", ["marks", "hard", "table"])
def test_a_few_families_refute_a_limit_for_a_whole_list(rule, tmp_path):
    game = Game.from_words(long_list(), feedback="positions", hard=rule == "hard")
    if rule == "table":
        codes = game.codes()
        game = Game.from_codes(game.decode(codes), feedback=game.score_table(codes, codes))
    result = certified(game, tmp_path / "it.proof", objective="worst", threads=1)
    _, claims = opened(tmp_path / "it.proof")
    assert result.proven
    assert claims[0].subsets
    assert {len(claim.members) for claim in claims[1:]} <= {*range(3, 65)}


def test_a_peel_settles_a_game_in_which_each_guess_tests_three_numbers():
    numbers = np.arange(100)
    ahead = (numbers[:, None] - numbers) % 100
    game = Game.from_codes(map(str, numbers), feedback=np.minimum(ahead, 3))
    result = optimize(game, objective="worst", threads=1)
    assert (result.value, result.proven) == (34, True)


def test_a_subset_does_not_bound_a_set_on_which_only_candidates_are_guessed():
    words = ["bills", "dills", "fills", "gills", "hills", "bdfgz"]
    game = Game.from_words(words, feedback="positions")
    assert optimize(game, candidates_only=True, max_guesses=3).value == 11
