"""The half-done checkpoints of 3d8b24a go on from their work, and its certificates check."""

import gzip
import itertools
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from keypeg import Game, Infeasible, build, check, evaluate, optimize

FILES = Path(__file__).parent / "3d8b24a"
WORDS = ["".join(letters) for letters in itertools.product("abcdef", repeat=4)][::7]
BOARD, MARKS = Game(4, 5), Game(3, 6, feedback="positions")
HARD = Game.from_words(WORDS, feedback="positions", hard=True)


def divisors(size):
    numbers = np.arange(1, size + 1)
    return Game.from_codes(map(str, numbers), feedback=np.gcd.outer(numbers, numbers))


def scrambled(size):
    numbers = np.arange(size)
    table = (numbers[:, None] ** 2 * 7 + numbers) ** 3 % 101 % 4
    return Game.from_codes(map(str, numbers), feedback=table)


@pytest.fixture
def stored(tmp_path):
    def checkpoint(name):
        data = gzip.decompress((FILES / "checkpoints" / f"{name}.db.gz").read_bytes())
        (path := tmp_path / f"{name}.db").write_bytes(data)
        return path

    return checkpoint


# The stored bounds are above what counting gives, so with no time they can only come from the file.


@pytest.mark.parametrize(
    ("name", "game", "options", "bound", "best", "value"),
    [
        ("board", BOARD, {}, 2378, 2463, 2468),
        ("marks", MARKS, {}, 683, 693, 693),
        ("hard", HARD, {}, 499, 505, 505),
        ("table", scrambled(95), {}, 367, 376, 377),
        ("costs", BOARD, {"objective": "cost", "costs": (0, 0, 0, 1, 3, 9)}, 560, 667, 668),
    ],
)
def test_optimize_goes_on(stored, name, game, options, bound, best, value):
    path = stored(name)
    at_once = optimize(game, checkpoint=path, time_limit=0, **options)
    assert bound <= at_once.bound <= best <= at_once.value <= value
    at_once.tree.verify()
    result = optimize(game, checkpoint=path, **options)
    assert (result.bound, result.value) == (best, best)
    result.tree.verify()


@pytest.mark.parametrize("stop_first", [False, True])
@pytest.mark.parametrize(
    ("name", "game", "bound", "best"),
    [("logged-board", BOARD, 2378, 2463), ("logged-marks", MARKS, 683, 693)],
)
def test_a_log_goes_on_to_a_certificate(stored, tmp_path, name, game, bound, best, stop_first):
    path = stored(name)
    if stop_first:
        optimize(game, checkpoint=path, certificate=tmp_path / "half.proof", time_limit=0)
        assert bound <= check(tmp_path / "half.proof").bound <= best
    optimize(game, checkpoint=path, certificate=tmp_path / "whole.proof")
    checked = check(tmp_path / "whole.proof")
    assert (checked.tree.game, checked.bound, checked.value) == (game, best, best)


def test_evaluate_goes_on(stored):
    figures = {  # The stored bound, the true value, and the stored value.
        "1123": (2463, 2463, 2463),
        "1122": (2429, 2486, 2492),
        "1234": (2521, 2521, 2521),
        "1112": (2433, 2539, 2561),
        "1111": (2583, 2806, 2809),
    }
    path = stored("evaluate-board")
    at_once = {each.guess: each for each in evaluate(BOARD, checkpoint=path, time_limit=0)}
    for guess, (bound, best, value) in figures.items():
        assert bound <= at_once[guess].bound <= best <= at_once[guess].value <= value
    assert [(each.guess, each.value, each.proven) for each in evaluate(BOARD, checkpoint=path)] == [
        (guess, best, True) for guess, (_, best, _) in figures.items()
    ]


def test_evaluate_goes_on_to_the_top_guesses_in_hard_mode(stored):
    path = stored("evaluate-hard")
    at_once = evaluate(HARD, top=3, checkpoint=path, time_limit=0)
    assert [each.value for each in at_once] == [505] * 3
    assert all(499 <= each.bound <= 505 for each in at_once)
    ranked = evaluate(HARD, top=3, checkpoint=path)
    assert [each[:4] for each in ranked] == [
        (guess, 505, 505, True) for guess in ("abdc", "abed", "acdb")
    ]


class CountingExecutor(ThreadPoolExecutor):
    tasks = 0

    def submit(self, *arguments, **options):
        self.tasks += 1
        return super().submit(*arguments, **options)


@pytest.mark.parametrize(
    ("name", "game", "options", "first", "total"),
    [
        ("build-knuth", Game(4, 4), {}, "1123", 919),
        ("build-hard", HARD, {"strategy": "entropy"}, "abdc", 505),
        (
            "build-local",
            Game(5, 7),
            {"strategy": "local-search", "effort": 3, "seed": 5},
            *("11223", 86281),
        ),
    ],
)
def test_build_goes_on(stored, tmp_path, name, game, options, first, total):
    with CountingExecutor(1) as afresh, CountingExecutor(1) as resumed:
        build(game, checkpoint=tmp_path / "new.db", executor=afresh, **options)
        tree = build(game, checkpoint=stored(name), executor=resumed, **options)
    assert 0 < resumed.tasks < afresh.tasks
    assert (tree.first, tree.total) == (first, total)
    tree.verify()


@pytest.mark.parametrize(
    ("name", "game", "objective", "bound", "value"),
    [
        ("board", Game(3, 4), "total", 206, 206),
        ("limited", Game(), "total", 47, 47),
        ("worst", Game(3, 4), "worst", 4, 4),
        ("wins", Game(3, 4), "wins", 43, 43),
        ("words", Game.from_words(WORDS[:40], guesses=["face"]), "total", 112, 112),
        ("hard", Game(3, 4, feedback="positions", hard=True), "total", 170, 170),
        ("table", divisors(20), "total", 69, 69),
        ("unfinished", Game(3, 5), "total", 417, 571),
    ],
)
def test_a_certificate_proves_its_bound(name, game, objective, bound, value):
    result = check(FILES / "certificates" / f"{name}.proof")
    assert (result.tree.game, result.objective) == (game, objective)
    assert (result.bound, result.value, result.proven) == (bound, value, bound == value)


def test_a_certificate_keeps_its_question():
    result = check(FILES / "certificates" / "limited.proof")
    assert result.tree.clues == [("1122", (0, 3))]
    assert (result.max_guesses, result.first, result.candidates_only) == (4, "2213", True)


@pytest.mark.parametrize("name", ["board", "words", "table"])
def test_a_certificate_proves_an_impossibility(name):
    with pytest.raises(Infeasible, match="within 3 guesses"):
        check(FILES / "certificates" / f"impossible-{name}.proof")
