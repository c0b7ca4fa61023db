import math
import pickle
import random
import threading
from functools import partial

import numpy as np
import pytest
import twin

from keypeg import Game, KeypegError, KeypegWarning, Solver, build, part_cost, review

NOISE = np.random.default_rng(0).random(50_001)
WHOLE = {
    "squares": lambda n: n * n,
    "squares and a charge": lambda n: n * n + 9,
    "negative squares": lambda n: -n * n,
    "crowds": lambda n: n > 1,
    "parts": np.ones_like,
    "nothing": np.zeros_like,
    "remainders": lambda n: n % 3,
    "pairs are free": lambda n: (n - 1) * (n - 2),
    "capped": lambda n: np.minimum(n, 6) * n,
    "noise": lambda n: (NOISE[n] * 100 - 50).astype(int),
    "noisy squares": lambda n: n * n + (NOISE[n] * 8 * n).astype(int),
    "past a float's digits": lambda n: 2**44 * n + n % 5,
}
FUNCTIONS = WHOLE | {
    "powers": lambda n: n**1.5,
    "roots": np.sqrt,
    "sines": np.sin,
    "tenths": lambda n: n / 10,
    "float noise": lambda n: NOISE[n],
    "huge": lambda n: 1e300 * np.cos(n),
    "tiny": lambda n: -1e-300 * n**1.5,
    "steep": lambda n: 1.9**n,
    "no large parts": lambda n: np.where(n > 9, np.inf, np.sqrt(n)),
}


def plain_cost(function):
    costs = [0, *function(np.arange(1, 400)).tolist()]
    if isinstance(costs[1], int):
        return lambda sizes: sum(costs[n] for n in sizes)

    def cost(sizes):
        mantissa, power = math.frexp(math.fsum(costs[n] for n in sizes))
        return math.ldexp(np.rint(mantissa * 2**41), power - 41)

    return cost


def by_rows(function, game):
    """The same strategy as a function of rows, which takes no shortcut but symmetry."""
    costs = np.r_[0, function(np.arange(1, game.size + 1))]
    return lambda sizes: costs[sizes].sum(axis=1)


def same(tree, other):
    return pickle.dumps(tree) == pickle.dumps(other)


def words(seed, count, letters, pegs):
    rng = random.Random(seed)
    return sorted({"".join(rng.choices(letters, k=pegs)) for _ in range(count)})


def marked_twin(seed):
    secrets, more = words(seed, 60, "abcde", 2 + seed % 5), words(-seed, 40, "abcdef", 2 + seed % 5)
    game = Game.from_words(secrets, guesses=more, feedback="positions")
    return twin.Twin(game, secrets, sorted({*secrets, *more}), "positions"), random.Random(seed)


@pytest.mark.parametrize("seed", range(4 * len(FUNCTIONS)))
def test_trees_match_the_twin(seed, each_kernel):
    function = list(FUNCTIONS.values())[seed % len(FUNCTIONS)]
    plain, rng = marked_twin(seed) if seed % 4 == 0 else twin.random_game(seed, 100)
    only = rng.random() < 0.2
    games = plain.games(plain.secrets, plain_cost(function), only)
    for _ in each_kernel():
        tree = build(plain.game, strategy=part_cost(function), candidates_only=only)
        assert {secret: [guess for guess, _ in tree.play(secret)] for secret in games} == games


LARGER = {
    "groups": lambda: Game(4, 5),
    "words": lambda: Game.from_words(words(1, 330, "abcdefghij", 4)),
    "marks": lambda: Game.from_words(words(2, 330, "abcdefghij", 4), feedback="positions"),
    "hard": lambda: Game(3, 5, feedback="positions", hard=True),
    "table": lambda: Game.from_codes(
        map(str, range(90)), feedback=np.random.default_rng(3).integers(0, 5, (90, 90))
    ),
}


@pytest.mark.parametrize("name", WHOLE)
@pytest.mark.parametrize("kind", LARGER)
def test_larger_trees_match_a_function_of_rows(kind, name, each_kernel):
    game = LARGER[kind]()
    expected = build(game, strategy=by_rows(WHOLE[name], game))
    for _ in each_kernel():
        assert same(build(game, strategy=part_cost(WHOLE[name])), expected)


@pytest.mark.parametrize("name", FUNCTIONS)
@pytest.mark.parametrize(
    "game", [Game(5, 5), Game(4, 6, feedback="bulls"), Game(4, 6, feedback="positions")], ids=repr
)
def test_a_suggestion_is_the_first_of_the_ranking(game, name):
    """To rank two or more is to rate every guess, with no bound."""
    rng, solver = random.Random(name), Solver(game, strategy=part_cost(FUNCTIONS[name]))
    codes = list(solver.candidates())
    for _ in range(6):
        secret, guesses = rng.choice(codes), rng.sample(codes, 2)
        for guess in guesses:
            solver.observe(guess, game.score(secret, guess))
            assert solver.suggest() == solver.rank(2)[0].guess
        for _ in guesses:
            solver.undo()


@pytest.mark.parametrize("name", ["powers", "roots", "sines", "noisy squares"])
def test_a_set_too_large_for_the_table_of_classes(name):
    solver = Solver(Game(6, 6), strategy=part_cost(FUNCTIONS[name]))
    assert solver.suggest() == solver.rank(2)[0].guess


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("expected-size", lambda n: n * n),
        ("expected-size", lambda n: n * n / 7 - n / 3),
        ("expected-size", lambda n: [10**30 * size**2 for size in n.tolist()]),
        ("entropy", lambda n: n * np.log(n)),
        ("entropy", lambda n: n * math.log2(n)),
        ("most-parts", lambda n: -1),
        ("most-parts", lambda n: -0.1 if n else 0),
    ],
)
@pytest.mark.parametrize("game", [Game(5, 5), Game(4, 5, feedback="positions")], ids=repr)
def test_it_can_play_a_named_strategy(game, name, function):
    assert same(build(game, strategy=part_cost(function)), build(game, strategy=name))


@pytest.mark.parametrize("name", ["powers", "roots", "sines", "noise"])
def test_every_kernel_and_thread_count_gives_the_same_tree(name, each_kernel):
    tree = partial(build, Game(5, 5), strategy=part_cost(FUNCTIONS[name]))
    expected = tree(threads=1)
    expected.verify()
    assert all(same(tree(threads=n), expected) for n, _ in enumerate(each_kernel(), 2))


def test_the_function_is_called_once_on_the_callers_thread():
    calls = []

    def record(sizes):
        calls.append((threading.current_thread(), sizes.dtype, sizes.tolist()))
        return sizes**1.5

    build(Game(5, 5), strategy=part_cost(record), threads=2)
    solver = Solver(Game(5, 5), strategy=part_cost(record))
    solver.observe(solver.suggest(), (1, 1))
    assert solver.suggest() == solver.rank(3)[0].guess
    assert calls == [(threading.current_thread(), np.int64, list(range(1, 3126)))] * 2


def test_a_solver_and_a_review_follow_the_tree():
    game, strategy = Game(), part_cost(np.sin)
    clues = build(game, strategy=strategy).play("3632")
    assert [move.best for move in review(game, clues, strategy=strategy)] == [g for g, _ in clues]


def test_an_opening_is_not_kept_for_costs_that_have_changed():
    signs = [1]
    strategy = part_cost(lambda n: signs[-1] * n * n)
    assert Solver(Game(), strategy=strategy).suggest() == "1123"
    signs.append(-1)
    assert Solver(Game(), strategy=strategy).suggest() == "1111"


def test_a_board_too_large_to_list_needs_only_the_sizes_of_a_sample():
    game, sizes = Game(12, 12), []
    solver = Solver(game, strategy=part_cost(lambda n: sizes.append(len(n)) or n * n))
    assert solver.suggest() == Solver(game, strategy="expected-size").suggest()
    assert sizes == [2000]


def test_it_pickles_alone_and_in_a_solver():
    strategy = pickle.loads(pickle.dumps(part_cost(np.square)))
    solver = Solver(Game(), strategy=strategy, clues=[("1122", (1, 0))])
    expected = Solver(Game(), strategy="expected-size", clues=solver.clues).rank(5)
    assert pickle.loads(pickle.dumps(solver)).rank(5) == expected
    assert b"keypeg._" not in pickle.dumps(strategy)


@pytest.mark.parametrize("size", [1, 2, 3])
def test_the_smallest_games(size):
    assert build(Game(1, size), strategy=part_cost(math.sqrt)).histogram == (1,) * size


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (lambda n: 1 / 0, "size 1 .* ZeroDivisionError"),
        (lambda n: {1: 0, 2: 1}[n], "size 3 .* KeyError"),
        (lambda: 1, "TypeError"),
        (lambda n: n.sum(), "one number for each of its 1,296 sizes"),
        (lambda n: n[1:], r"1,296 sizes, not shape \(1295,\)"),
        (lambda n: n[:, None], r"not shape \(1296, 1\)"),
        (lambda n: None, "not None for size 1"),
        (lambda n: n.astype(str), "not '1' for size 1"),
        (lambda n: n * 1j, "not 1j for size 1"),
        (lambda n: np.sqrt(6 - n), "nan for size 7"),
        (lambda n: np.log(n - 1), "-inf for size 1"),
    ],
)
@pytest.mark.parametrize("use", [build, Solver])
def test_a_bad_function_is_refused_at_once(use, function, cause):
    with pytest.raises(KeypegError, match=cause):
        use(Game(), strategy=part_cost(function))


def test_what_is_no_function_is_refused():
    with pytest.raises(KeypegError, match="needs a function"):
        part_cost([1, 4, 9])


def test_whole_numbers_that_overflow_get_a_warning():
    with pytest.warns(KeypegWarning, match="overflow int64"):
        build(Game(), strategy=part_cost(lambda n: n**10))
