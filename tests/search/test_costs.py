"""The objective `cost`, and the length of the games that an objective leaves open."""

import math
from functools import cache
from itertools import accumulate

import pytest
import tabled
import twin
from internals import TaskLog, cut_finely, start_weakly

from keypeg import Game, Infeasible, KeypegError, TooLarge, evaluate, optimize

BULLS_AND_COWS = Game.preset("bulls-and-cows")


def exhaustion(plain, clues, costs, only=False, first=None):
    """The least sum."""
    score, hard = cache(plain.score), getattr(plain, "hard", False)

    @cache
    def allowed(guess, reply):
        return frozenset(g for g in plain.guesses if twin.is_legal([(guess, reply)], g))

    def split(secrets, legal, guess):
        """Whether it may win, and the positions that it leaves."""
        parts = {}
        for secret in secrets:
            if secret != guess:
                parts.setdefault(score(secret, guess), []).append(secret)
        return guess in secrets, frozenset(
            (tuple(part), legal & allowed(guess, reply) if hard and len(part) > 2 else legal)
            for reply, part in parts.items()
        )

    def splits(secrets, legal):
        guesses = secrets if only else legal
        every = {split(secrets, legal, guess) for guess in guesses}
        return [(wins, parts) for wins, parts in every if wins or len(parts) > 1]

    @cache
    def floor(size, played, most_parts):
        """A guess finds one secret at most, so the next but d finds most_parts**d at most."""
        total = 0
        for d, cost in enumerate(costs[played:]):
            found = min(size, most_parts**d)
            total, size = total + cost * found, size - found
        return math.inf if size else total

    def after(wins, parts, played):
        return costs[played] * wins + sum(least(*part, played + 1) for part in parts)

    @cache
    def least(secrets, legal, played):
        if len(secrets) <= 2 or played == len(costs):
            return floor(len(secrets), played, 1)
        ways, best = splits(secrets, legal), math.inf
        most = max(len(parts) for _, parts in ways)  # No guess leaves more of a subset.
        lows = [
            costs[played] * wins + sum(floor(len(part), played + 1, most) for part, _ in parts)
            for wins, parts in ways
        ]
        for low, way in sorted(zip(lows, ways, strict=True), key=lambda each: each[0]):
            if low < best:
                best = min(best, after(*way, played))
        return best

    root = tuple(plain.fitting(clues)), frozenset((plain.after(clues) if hard else plain).guesses)
    return after(*split(*root, first), 0) if first else least(*root, 0)


def value(game, **options):
    try:
        result = optimize(game, objective="cost", **options)
    except Infeasible:
        return math.inf
    result.tree.verify()
    histogram = result.tree.histogram
    assert sum(map(math.prod, zip(histogram, options["costs"], strict=False))) == result.value
    assert result.proven
    assert len(histogram) <= len(options["costs"])
    return result.value


@pytest.mark.parametrize("seed", range(240))
def test_costs_match_exhaustion(seed, monkeypatch):
    plain, rng = (twin, tabled)[seed % 3 == 2].random_game(seed // 2, 50 if seed % 3 == 2 else 90)
    clues = plain.random_position(rng, 12 if seed % 3 == 2 else 17)
    rises = rng.choice([[0, 1], [0, 0, 1, 7], [1, 2, 3], [0, 1, 10**6]])
    costs = [*accumulate(rng.choices(rises, k=rng.randint(2, 7)))]
    only, first = rng.random() < 0.2, rng.choice([None, None, rng.choice(plain.fitting(clues))])
    start_weakly(monkeypatch)
    if seed % 4 == 0:
        cut_finely(monkeypatch, 2_000)
    found = value(plain.game, costs=costs, clues=clues, candidates_only=only, first=first)
    assert found == exhaustion(plain, clues, costs, only, first)


@pytest.mark.parametrize("costs", [(0, 0, 0, 1, 1, 4), (0, 3, 4, 9, 9), (1, 4, 9, 16, 25, 36)])
def test_a_board_costs_the_same_as_its_table(costs, each_kernel):
    """The two searches share their counting bounds, but no filter."""
    plain = twin.board(4, "1234")
    table = Game.from_codes(plain.secrets, feedback=plain.score)
    for _ in each_kernel():
        assert value(plain.game, costs=costs) == value(table, costs=costs)


def test_the_published_figure_of_mastermind(kernel):
    """This and the next are Alexey Slovesnov's."""
    assert value(Game(), costs=(0, 0, 0, 0, 1)) == 539


def test_the_published_figure_of_bulls_and_cows():
    assert value(BULLS_AND_COWS, costs=(0, 0, 0, 0, 0, 0, 1)) == 50


def test_costs_are_those_of_the_other_objectives_in_any_units():
    assert value(Game(), costs=(7, 10, 13, 16, 19)) == 3 * 5626 + 4 * 1296
    assert value(Game(), costs=(5, 5, 5, 5, 7, 7, 7)) == 5 * 1296 + 2 * (1296 - 768)
    assert value(Game(), costs=(3,) * 5) == 3 * 1296
    assert value(Game(), costs=(0,) * 4) == math.inf
    assert value(Game(), costs=(0, 0, 0, 0, 2, 2), max_guesses=5) == 2 * 539


def test_a_value_to_beat_is_in_the_users_units():
    costs = {"objective": "cost", "costs": (1, 1, 1, 1, 4)}
    assert optimize(Game(), **costs, beat=1296 + 3 * 539 + 1).value == 1296 + 3 * 539
    assert optimize(Game(), **costs, beat=1296 + 3 * 500 + 1).bound > 1296 + 3 * 500


def test_each_guess_is_evaluated_by_the_costs():
    costs = {"objective": "cost", "costs": (0, 0, 1, 5, 6)}
    for each in evaluate(Game(3, 4), **costs):
        assert each.value == optimize(Game(3, 4), first=each.guess, **costs).value


def test_a_checkpoint_is_for_its_costs(tmp_path, monkeypatch):
    options = {"objective": "cost", "costs": (0, 0, 0, 0, 1), "checkpoint": tmp_path / "it.db"}
    cut_finely(monkeypatch, 1_000_000)
    (log := TaskLog(monkeypatch)).left = 20
    assert not optimize(Game(), **options).proven
    log.left = 10**9
    assert optimize(Game(), **options).bound == 539
    with pytest.raises(KeypegError, match="another list of costs"):
        optimize(Game(), **options | {"costs": (0, 0, 0, 1, 1)})


@pytest.mark.parametrize(
    ("costs", "cause"),
    [
        (None, "needs costs"),
        ((), "needs costs"),
        ("123", "needs costs"),
        ((1, 2, 1), "may not fall"),
        ((-1, 0), "whole number from 0"),
        ((0.5, 1), "whole number from 0"),
        (range(10**12), "at most 500"),
    ],
)
def test_wrong_costs_are_refused(costs, cause):
    with pytest.raises(KeypegError, match=cause):
        optimize(Game(), objective="cost", costs=costs)


def test_costs_need_their_objective_and_a_sum_that_fits():
    with pytest.raises(KeypegError, match="objective='cost'"):
        optimize(Game(), costs=(1, 2))
    with pytest.raises(TooLarge, match="a cost must be below"):
        optimize(Game(6, 10), objective="cost", costs=(0, 10**9))


def test_the_most_wins_of_bulls_and_cows_need_no_eighth_guess():
    result = optimize(BULLS_AND_COWS, objective="wins", max_guesses=6)
    assert (result.value, result.tree.worst) == (4990, 7)


@pytest.mark.parametrize("seed", range(60))
def test_no_tree_with_the_most_wins_has_a_shorter_longest_game(seed, monkeypatch):
    plain, rng = (twin, tabled)[seed % 3 == 2].random_game(seed, 50)
    clues, within = plain.random_position(rng, 13), rng.randint(1, 3)
    start_weakly(monkeypatch)
    result = optimize(plain.game, objective="wins", max_guesses=within, clues=clues)
    result.tree.verify()
    misses, longest = sum(result.tree.histogram) - result.value, result.tree.worst
    if longest > within:
        assert exhaustion(plain, clues, [0] * within + [1] * (longest - 1 - within)) > misses


@pytest.mark.parametrize(
    "game", [Game(3, 4), Game(3, 6), Game(4, 4, feedback="positions")], ids=repr
)
def test_on_a_small_game_the_least_worst_case_comes_with_its_least_total(game):
    result = optimize(game, objective="worst")
    assert result.tree.total == optimize(game, max_guesses=result.value).value


def test_a_game_of_one_peg_has_no_ties_to_break():
    assert optimize(Game(1, 2000), objective="worst").value == 2000
