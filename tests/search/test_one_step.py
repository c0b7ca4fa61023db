"""A search that can be stopped does as well as the one-step strategies, under any rule."""

import numpy as np
import pytest

from keypeg import Game, build, evaluate, optimize

STRATEGIES = ["knuth", "sorted-minimax", "expected-size", "entropy", "most-parts"]


def higher_or_lower(size):
    numbers = np.arange(size)
    return Game.from_codes(map(str, numbers), feedback=np.greater.outer(numbers, numbers) * 1)


@pytest.mark.parametrize("options", [{}, {"time_limit": 60}, {"progress": lambda _: None}])
def test_a_first_tree_as_deep_as_the_game_is_large_is_soon_replaced(options):
    """`simple` and `most-parts` try the numbers in turn, and no search goes that deep."""
    result = optimize(higher_or_lower(2047), threads=2, **options)
    assert (result.value, result.proven) == (10 * 2048 + 1, True)


def test_so_it_is_for_the_worst_case_and_in_evaluate():
    game = higher_or_lower(2047)
    assert optimize(game, objective="worst", time_limit=60).value == 11
    (best,) = evaluate(game, top=1, progress=lambda status: status.value is not None)
    assert (best.guess, best.value) == ("1023", 10 * 2048 + 1)


@pytest.mark.parametrize("objective", ["total", "worst"])
@pytest.mark.parametrize("feedback", ["bulls-cows", "positions"])
def test_the_search_starts_from_the_best_of_them(feedback, objective):
    game = Game(4, 7, feedback=feedback)
    least = min(getattr(build(game, strategy=each), objective) for each in STRATEGIES)
    options = {"objective": objective, "time_limit": 60}
    assert optimize(game, beat=0, **options).value <= least
    seen = []
    evaluate(game, top=1, progress=lambda status: seen.append(status.value) or any(seen), **options)
    assert next(filter(None, seen)) <= least
