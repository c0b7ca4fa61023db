"""Threads that share a `Game` and a `Tree` get what one thread gets, with the GIL or without."""

import pickle
import subprocess
import sys
import sysconfig
import threading
from concurrent.futures import ThreadPoolExecutor

import internals
import pytest

from keypeg import Game, Solver, build, evaluate, optimize, part_cost

THREADS = 8
WORDS = ["forge", "float", "flame", "frame", "crane", "crate", "grate", "slate", "stale", "least"]
GAMES = {
    "bulls-cows": lambda: Game(4, 4),
    "bulls": lambda: Game(3, 4, feedback="bulls"),
    "total": lambda: Game(3, 4, feedback="total", repeats=False),
    "marks": lambda: Game(3, 4, feedback="positions"),
    "hard words": lambda: Game.from_words(WORDS, feedback="positions", hard=True),
    "own rule": lambda: Game.from_codes(WORDS, feedback=lambda a, b: len({*a} & {*b})),
}


@pytest.fixture(autouse=True)
def quick_turns():
    """Where there is a GIL, threads then change places in the middle of a call."""
    before = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(before)


def assert_threads_agree(make, work):
    """The threads start together on an object that has worked nothing out yet."""
    alone = make()
    expected = [work(alone, seed) for seed in range(THREADS)]
    internals.forget_listings()
    shared, start = make(), threading.Barrier(THREADS)
    with ThreadPoolExecutor(THREADS) as pool:
        results = pool.map(lambda seed: (start.wait(), work(shared, seed))[1], range(THREADS))
    assert list(results) == expected


def play(solver, secret):
    seen = []
    while guess := solver.suggest():
        seen.append((solver.rank(2), solver.partition(guess), solver.odds().tolist()))
        solver.observe(guess, solver.game.score(secret, guess))
    return seen, solver.to_dict()["clues"]


def scoring(game, seed):
    secret, codes = game.random_secret(seed), game.codes()
    return (
        [game.score(secret, guess) for guess in game.decode(codes)],
        game.score_table(codes, codes).tolist(),
        game.score_pairs(codes, codes[::-1]).tolist(),
        game.partition(secret),
        game.to_dict(),
    )


def solving(game, seed):
    strategy = ("knuth", "entropy", "optimal", part_cost(lambda n: n**1.5))[seed % 4]
    solver, secret = Solver(game, strategy=strategy), game.random_secret(seed)
    while guess := solver.suggest():
        solver.observe(guess, game.score(secret, guess))
    return solver.clues


def building(game, seed):
    strategy = ("knuth", "most-parts", lambda sizes: sizes.max(axis=1))[seed % 3]
    return build(game, strategy=strategy, threads=2).draw()


def searching(game, seed):
    limits = {"threads": 1 + seed % 2, "memory": 1 << 20}
    if seed % 4 < 2:
        return optimize(game, **limits).value
    return evaluate(game, top=2, **limits)


@pytest.mark.parametrize("work", [scoring, solving, building, searching])
@pytest.mark.parametrize("rule", GAMES)
def test_threads_share_a_game(rule, work):
    assert_threads_agree(GAMES[rule], work)


@pytest.mark.parametrize("rule", GAMES)
def test_threads_share_a_tree(rule):
    def walk(node):
        return node.guess, node.total, {key: walk(each) for key, each in node.children.items()}

    def work(tree, seed):
        secret = tree.game.random_secret(seed)
        followed = play(Solver(tree.game, strategy=tree), secret)[0]
        return tree.play(secret), walk(tree.root), followed, tree.histogram, tree.draw("dot")

    stored = pickle.dumps(build(GAMES[rule]()))
    assert_threads_agree(lambda: pickle.loads(stored), work)


@pytest.mark.parametrize("rule", GAMES)
def test_each_thread_plays_its_own_copy_of_one_solver(rule):
    def work(solver, seed):
        return play(solver.copy(), solver.game.random_secret(seed))

    assert_threads_agree(lambda: Solver(GAMES[rule]()), work)


def test_threads_share_a_board_too_large_to_list(monkeypatch):
    def work(game, seed):
        secret = game.random_secret(seed)
        guesses = [game.random_secret(100 + turn) for turn in range(12)]
        solver = Solver(game, clues=[(each, game.score(secret, each)) for each in guesses])
        return solver.remaining, sorted(solver.candidates())

    internals.replace(monkeypatch, move_work=500_000_000)
    assert_threads_agree(lambda: Game(6, 16), work)


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="it has the GIL")
def test_nothing_that_keypeg_imports_turns_the_gil_on():
    modules = [internals.COMMAND_MODULE, *internals.native_modules()]
    program = f"""
import sys, {", ".join(modules)}
import chardet, numpy.random, psutil, pyjson5, regex, sqlite3  # Those that wait until needed.
chardet.detect("толпа столб".encode("cp1251"))
print(sys._is_gil_enabled())
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"
