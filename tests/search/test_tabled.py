"""`optimize` with marks, in hard mode and with rules of one's own, against exhaustion."""

import math
import random
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import product
from pathlib import Path

import internals
import numpy as np
import pytest
import tabled
from exhaustion import Exhaustion
from tabled import HardExhaustion, marked_board, near_twins, own

from keypeg import Game, Infeasible, InvalidCode, KeypegError, TooLarge, optimize


def best_value(plain, clues, objective="total", within=None, only=False, first=None):
    """Infinite if no strategy is in time."""
    candidates, step = plain.fitting(clues), objective == "total"
    if getattr(plain, "hard", False):
        reference, start = HardExhaustion(plain, step, only), clues
    else:
        reference, start = Exhaustion(plain, candidates, step, only), candidates
    guesses = within or len(candidates) + 1
    if objective == "worst":
        depths = range(1, guesses + 1)
        return next((d for d in depths if not reference.least(start, d, first)), math.inf)
    cost = reference.least(start, guesses, first)
    return cost if step else len(candidates) - cost


def check(plain, clues, objective, within, only, first, manners=({},)):
    best = best_value(plain, clues, objective, within, only, first)
    options = {"objective": objective, "max_guesses": within, "clues": clues, "first": first}
    options |= {"candidates_only": only, "threads": 1}
    if best == math.inf:
        with pytest.raises(Infeasible):
            optimize(plain.game, **options)
        return
    # With the next value to beat, no slack is left to hide a bound that is one too high.
    for manner in {"beat": best - 1 if objective == "wins" else best + 1}, *manners:
        result = optimize(plain.game, **options | manner)
        assert (result.value, result.bound) == (best, best), (options, manner)
    result.tree.verify()


def question(plain, rng, most):
    clues = plain.random_position(rng, most)
    objective = rng.choice(["total", "total", "worst", "wins"])
    within = rng.choice([2, 3, 3, 4, 5] + [None] * 4 * (objective != "wins"))
    only = rng.random() < 0.2
    firsts = plain.fitting(clues) if only else plain.after(clues).guesses
    return clues, objective, within, only, rng.choice([None, None, rng.choice(firsts)])


@pytest.mark.parametrize("seed", range(20))
def test_the_reference_of_hard_mode_agrees_with_the_twin_in_easy_mode(seed):
    rng = random.Random(seed)
    plain = near_twins(rng, 9, 8, hard=False)
    for step, left in (1, 3), (1, 9), (0, 2), (0, 3):
        assert HardExhaustion(plain, step).least([], left) == plain.least(plain.secrets, left, step)


@pytest.mark.parametrize("seed", range(150))
def test_small_optima_match_exhaustion(seed, monkeypatch):
    internals.start_weakly(monkeypatch)
    plain, rng = tabled.random_game(seed, 70)
    few_replies = len(plain.game.replies) < 6 if plain.rule == "own" else plain.game.pegs < 3
    for _ in range(3):
        check(plain, *question(plain, rng, 9 if few_replies else 20), [{"memory": 0}])


@pytest.mark.parametrize("seed", range(150, 240))
def test_optima_with_no_table_at_the_root_match_exhaustion(seed, monkeypatch):
    internals.start_weakly(monkeypatch)
    internals.replace(monkeypatch, most_root_cells=0)
    plain, rng = tabled.random_game(seed, 70)
    few_replies = len(plain.game.replies) < 6 if plain.rule == "own" else plain.game.pegs < 3
    for _ in range(3):
        check(plain, *question(plain, rng, 9 if few_replies else 20))


@pytest.mark.parametrize("pegs", [5, 8, 12])
@pytest.mark.parametrize("hard", [False, True])
def test_each_opening_has_its_cost_with_no_table_at_the_root(pegs, hard, kernel, monkeypatch):
    """Marks take one, two and three bytes, and the guesses fill several blocks."""
    internals.start_weakly(monkeypatch)
    internals.replace(monkeypatch, most_root_cells=0)
    plain = near_twins(random.Random(pegs), 36, 120, pegs, hard=hard)
    for first in plain.guesses[::26]:
        check(plain, [], "total", None, False, first)


@pytest.mark.parametrize("pegs", [5, 8, 12])
def test_with_no_table_the_last_of_many_guesses_may_branch_most(pegs, monkeypatch):
    internals.start_weakly(monkeypatch)
    internals.replace(monkeypatch, most_root_cells=0)
    secrets = [letter.rjust(pegs, "a") for letter in "bcdefg"]
    useless = ["".join(letters).rjust(pegs, "m") for letters in product("mnopq", repeat=3)]
    plain = tabled.marked(secrets, [*useless, "cdef".rjust(pegs, "z")])
    check(plain, [], "total", None, False, secrets[0])


@pytest.mark.parametrize("seed", range(10))
def test_hard_mode_on_near_twins_matches_exhaustion(seed, monkeypatch):
    internals.start_weakly(monkeypatch)
    rng = random.Random(seed)
    plain = near_twins(rng, 30, 36, rng.choice([3, 4, 6]))
    for objective, within in ("total", None), ("total", 5), ("wins", 4), ("worst", None):
        check(plain, [], objective, within, False, None)


@pytest.mark.parametrize("seed", [7, 734, 830])
def test_a_set_that_recurs_in_hard_mode_gets_a_guess_that_is_legal_there(seed, monkeypatch):
    internals.start_weakly(monkeypatch)
    rng = random.Random(seed)
    sizes = rng.randint(15, 50), rng.randint(10, 50), rng.choice([3, 4])
    game = near_twins(rng, *sizes, "abcdefghijkl"[: rng.randint(6, 12)]).game
    optimize(game, threads=1).tree.verify()


@pytest.mark.parametrize("seed", range(5))
def test_the_guesses_that_are_no_branches_cost_no_less_than_their_bound(seed):
    """Of guesses whose parts differ only in sets of one or two, one is a branch for all."""
    plain = own(random.Random(seed), 16, 30, 14)
    costs = [optimize(plain.game, first=guess).value for guess in plain.guesses]
    shapes = [sorted(map(len, plain.parts(plain.secrets, each).values())) for each in plain.guesses]
    search, _ = internals.searcher(plain.game)
    position = internals.subproblem(search, internals.position(plain.game)[1])
    for cutoff in range(min(costs) + 1, max(costs)):
        branches, _, rest = position.branches(cutoff, -1)
        tried = [shapes[guess] for guess in branches]
        assert all(c >= rest or shape in tried for c, shape in zip(costs, shapes, strict=True))


def test_guesses_with_the_same_parts_differ_in_hard_mode():
    """After "dbe" a guess must hold a b, and after "fcg" a c. "dxe" and "fxg" demand nothing."""
    plain = tabled.marked([f"{x}bc" for x in "defghi"], ["dbe", "dxe", "fcg", "fxg"], hard=True)
    check(plain, [], "total", None, False, None)
    assert optimize(plain.game).value == 17


def test_guesses_that_only_halve_may_be_the_best(monkeypatch):
    internals.start_weakly(monkeypatch)
    table = np.array([[0] * 16 + [n >> bit & 1 for bit in range(4)] for n in range(16)])
    game = Game.from_codes(map(str, range(16)), guesses=[*"abcd"], feedback=table)
    assert optimize(game).bound == 16 * 4 + 8


@pytest.mark.parametrize("seed", [6, 19, 23, 37])
def test_many_guesses_on_a_small_table_match_exhaustion(seed, monkeypatch):
    internals.start_weakly(monkeypatch)
    rng = random.Random(seed)
    plain = own(rng, rng.randint(20, 45), rng.randint(20, 200), rng.choice([6, 9, 14, 30]))
    check(plain, [], "total", None, False, None, [{"beat": None}])


def test_hard_mode_costs_more_on_near_twins():
    lists = [near_twins(random.Random(seed), 36, 40) for seed in range(6)]
    easy = [tabled.marked(each.secrets, each.guesses) for each in lists]
    more = [
        optimize(a.game).value - optimize(b.game).value for a, b in zip(lists, easy, strict=True)
    ]
    assert min(more) >= 0 < sum(more)


LARGE = {
    "words": lambda rng: near_twins(rng, 110, 150, 4, hard=False),
    "long words": lambda rng: near_twins(rng, 90, 80, 7, hard=False),
    "hard words": lambda rng: near_twins(rng, 70, 70, 4, "abcdefg"),
    "board": lambda rng: marked_board(3, "01234", leading_zero=False),
    "no repeats": lambda rng: marked_board(3, "123456", repeats=False),
    "hard board": lambda rng: marked_board(3, "1234", hard=True),
    "few replies": lambda rng: own(rng, 45, 60, 4),
    "skewed replies": lambda rng: own(rng, 90, 110, 40, 9),
    "replies past a byte": lambda rng: own(rng, 330, 0, 2000, 1.6),
}


@pytest.mark.parametrize("name", LARGE)
def test_large_optima_match_exhaustion(name, each_kernel, monkeypatch):
    internals.start_weakly(monkeypatch)
    plain = LARGE[name](random.Random(1))
    for objective, within in ("total", None), ("wins", 3):
        best = best_value(plain, [], objective, within)
        beat = best - 1 if objective == "wins" else best + 1
        options = {"objective": objective, "max_guesses": within, "threads": 1}
        results = [optimize(plain.game, **options, beat=beat) for _ in each_kernel()]
        results += [optimize(plain.game, **options, symmetry=False, time_limit=1000)]
        with monkeypatch.context() as patch:
            internals.replace(patch, most_root_cells=0)
            results += [optimize(plain.game, **options)]
        assert {(result.value, result.bound) for result in results} == {(best, best)}
        results[0].tree.verify()


@pytest.mark.parametrize("name", ["words", "hard words", "hard board", "skewed replies"])
def test_small_tasks_on_threads_or_an_executor_prove_the_same(name, monkeypatch):
    plain = LARGE[name](random.Random(2))
    clues = plain.random_position(random.Random(0), len(plain.secrets) - 1)
    expected = [optimize(plain.game, clues=each, threads=1).value for each in ([], clues)]
    internals.start_weakly(monkeypatch)
    internals.cut_finely(monkeypatch, 40_000)
    with ThreadPoolExecutor(2) as executor:
        for options in {"threads": 3}, {"executor": executor}:
            results = [optimize(plain.game, clues=each, **options) for each in ([], clues)]
            assert [result.bound for result in results] == expected
            for result in results:
                result.tree.verify()


@pytest.mark.parametrize("name", ["hard words", "long words", "skewed replies"])
def test_a_search_goes_on_from_its_checkpoint(name, tmp_path, monkeypatch):
    game, path = LARGE[name](random.Random(3)).game, tmp_path / "search.db"
    expected = optimize(game, threads=1).value
    internals.cut_finely(monkeypatch, 20_000)
    log, runs = internals.TaskLog(monkeypatch), 0
    while not runs or not result.proven:  # noqa: F821
        log.left, runs = 3 + runs, runs + 1
        result = optimize(game, checkpoint=path, threads=1)
    assert runs > 1
    assert result.value == expected
    result.tree.verify()
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (5,)


def test_a_stored_checkpoint_of_version_2_goes_on(tmp_path):
    path = shutil.copy(Path(__file__).parents[1] / "data/checkpoint-v2.db", tmp_path)
    game = Game(4, 5, feedback="positions", hard=True)
    stored = optimize(game, checkpoint=path, progress=lambda progress: True)
    assert (stored.value, stored.bound) == (2297, 1793)
    result = optimize(game, checkpoint=path)
    assert result.value == result.bound == optimize(game).bound
    result.tree.verify()


def test_a_checkpoint_keeps_marks_of_many_pegs(tmp_path):
    game = near_twins(random.Random(0), 40, 0, 20).game
    first, again = (optimize(game, checkpoint=tmp_path / "search.db") for _ in range(2))
    again.tree.verify()
    assert again.value == first.value


def test_a_checkpoint_is_for_one_mode_and_one_table(tmp_path):
    hard, rng = near_twins(random.Random(0), 12, 5), random.Random
    pairs = (
        (hard, tabled.marked(hard.secrets, hard.guesses)),
        (own(rng(0), 9, 0, 3), own(rng(0), 9, 0, 4)),
    )
    for number, (one, other) in enumerate(pairs):
        optimize(one.game, checkpoint=tmp_path / f"{number}.db")
        with pytest.raises(KeypegError, match="another game"):
            optimize(other.game, checkpoint=tmp_path / f"{number}.db")


def test_mini_nerdle_has_its_published_total(kernel):
    equations = tabled.mini_nerdle()
    result = optimize(Game.from_codes(equations, feedback="positions"))
    assert (len(equations), result.value, result.proven) == (206, 544, True)


def test_higher_or_lower_is_a_binary_search():
    game = Game.from_codes(map(str, range(1, 101)), feedback=lambda s, g: int(s) > int(g))
    assert optimize(game).value == optimize(game).bound == 580
    assert optimize(game, objective="worst").bound == 7


def test_a_rule_that_tells_nothing_takes_the_codes_in_turn():
    result = optimize(Game.from_codes(map(str, range(200)), feedback=lambda s, g: "no"))
    assert result.value == result.bound == 200 * 201 // 2


def test_a_named_rule_and_its_table_have_one_optimum():
    board = Game(3, 4)
    game = Game.from_codes(board.decode(board.codes()), feedback=board.score)
    assert optimize(game).bound == optimize(board).bound == 206


def test_an_opening_must_keep_to_hard_mode():
    game = Game(3, 4, feedback="positions", hard=True)
    with pytest.raises(InvalidCode, match="123"):
        optimize(game, clues=[("123", "G--")], first="444")


def test_a_board_with_marks_that_is_too_large_is_refused():
    with pytest.raises(TooLarge, match="marks"):
        optimize(Game(12, 6, feedback="positions"))
