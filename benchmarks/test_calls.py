"""The calls that a program makes many of, on 5x8."""

import random
import threading
import time
from collections import deque

import numpy as np
import pytest
from measure import alternate, timed

from keypeg import Game, build

GAME = Game(5, 8)
CALLS = 20_000


def each_of(call, count=1):
    """For `alternate`: the CPU seconds of each of the `count` things that a call does."""
    return lambda: timed(call)() / count


def plain_score(secret, guess):
    bulls = sum(map(str.__eq__, secret, guess))
    return bulls, sum(min(secret.count(each), guess.count(each)) for each in set(guess)) - bulls


def some_codes(game, count):
    return random.Random(0).choices(game.decode(game.codes()), k=count)


def game_of(kind):
    codes = sorted(set(some_codes(GAME, 3000)))
    return {
        "5x8": lambda: GAME,
        "5x8, marks": lambda: Game(5, 8, feedback="positions"),
        "a list, marks": lambda: Game.from_codes(codes, feedback="positions"),
        "own rule": lambda: Game.from_codes(codes[:500], feedback=plain_score),
    }[kind]()


each_game = pytest.mark.parametrize("kind", ["5x8", "5x8, marks", "a list, marks", "own rule"])


@each_game
def test_score(kind, report, one_core):
    codes = some_codes(game := game_of(kind), 2 * CALLS)
    own, plain = alternate(
        *(
            each_of(lambda score=score: [*map(score, codes[::2], codes[1::2])], CALLS)
            for score in (game.score, plain_score)
        ),
        rounds=5,
    )
    detail = f"bulls and cows in plain Python: {plain * 1e6:.2f} µs"
    report(
        f"`game.score`, {kind}", own * 1e6, " µs", most=1 if game is GAME else None, detail=detail
    )
    assert own < plain


def test_the_slower_ways_to_score_one_pair(report, one_core):
    codes = some_codes(GAME, CALLS)
    calls = {
        "`game.score` of two lists": (GAME.score, [*map(list, codes)]),
        "`score_pairs` of one pair": (GAME.score_pairs, GAME.encode(codes)[:, None]),
    }
    for what, (score, rows) in calls.items():
        [seconds] = alternate(each_of(lambda f=score, rows=rows: [*map(f, rows, rows)], CALLS))
        report(what, seconds * 1e6, " µs")


@each_game
def test_arrays(kind, report, one_core):
    game, rng = game_of(kind), np.random.default_rng(0)
    secrets, guesses = rng.choice(game.codes(), (2, 4_000_000))
    calls = {
        "`score_pairs`": (game.score_pairs, secrets, guesses, 100),
        "`score_pairs`, one guess": (game.score_pairs, secrets, guesses[0], 100),
        "`score_table`": (game.score_table, secrets[:4000], guesses[:32_768], 500),
    }
    for what, (score, *rows, least) in calls.items():
        run = each_of(lambda score=score, rows=rows: score(*rows), score(*rows).size)
        [seconds] = alternate(run, rounds=3)
        report(f"{what}, {kind}", round(1e-6 / seconds), " million pairs/s", least=least)


def test_the_gil_is_released(report):
    codes, ticks = GAME.codes(), [time.perf_counter()]
    worker = threading.Thread(target=GAME.score_table, args=(codes[:16_000], codes))
    worker.start()
    while worker.is_alive():
        time.sleep(0.001)
        ticks.append(time.perf_counter())
    wait, detail = np.diff(ticks).max(), f"of a call of {ticks[-1] - ticks[0]:.2f} s"
    report("Longest wait of a thread beside `score_table`", wait, " s", most=0.05, detail=detail)


def test_trees(report, one_core):
    tree, secrets = build(GAME), some_codes(GAME, CALLS)
    [seconds] = alternate(each_of(lambda: deque(map(tree.play, secrets), 0), CALLS), rounds=5)
    report("`tree.play`", seconds * 1e6, " µs", most=20)

    paths = [[reply for _, reply in tree.play(secret)[:-1]] for secret in secrets]
    root, last = tree.root, list(tree.root.children)[-1]

    def walk():
        for path in paths:
            node = root
            for reply in path:
                node = node.children[reply]

    def repeat():
        for _ in range(CALLS):
            root.children[last]

    first, again = alternate(each_of(walk, sum(map(len, paths))), each_of(repeat, CALLS), rounds=5)
    report("A step from a new node to a child", first * 1e6, " µs", most=2)
    report("A step from the root to its last child, repeated", again * 1e6, " µs", most=2)
    [seconds] = alternate(each_of(lambda: tree.draw("html")), rounds=3)
    report("Drawing the page of the 5x8 tree", seconds, " s")
