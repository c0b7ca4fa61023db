"""One move at a time, and how soon a command answers or stops."""

import json
import os
import signal
import statistics
import subprocess
import sys
import sysconfig
import threading
import time
from pathlib import Path

import numpy as np
import pytest
import timed_game
from measure import alternate, seconds, wall

from keypeg import Game, Solver, build, cody, optimize


@pytest.mark.parametrize(("board", "most"), [("4x6", 1), ("bulls-and-cows", 1), ("5x8", 20)])
def test_solver_move(board, most, benchmark, report):
    game = Game.preset(board)
    secrets = game.decode(game.codes())

    def play_every_secret():
        moves = 0
        for secret in secrets:
            solver = Solver(game)
            while (guess := solver.suggest()) is not None:
                solver.observe(guess, game.score(secret, guess))
                moves += 1
        return moves

    moves = benchmark.pedantic(play_every_secret)
    assert moves == build(game).total
    report(
        f"`Solver` move on {board}, mean", benchmark.stats["mean"] / moves * 1e3, " ms", most=most
    )


# A strategy, and the clues that the constructor is given.
TIMED = [("knuth", 1), ("entropy", 0), ("function", 3), ("optimal", 1), ("optimal in 5", 0)]


@pytest.mark.parametrize("game", timed_game.GAMES)
def test_time_limit(game, report):
    """A move may overrun by 20 ms or a fifth of its limit. A hiccup of the machine is no overrun,
    so a game that seems to overrun is played twice more, and the median counts."""

    def play(strategy, clues, limit):
        command = [sys.executable, timed_game.__file__, game, strategy, str(clues), str(limit)]
        by_wall, by_cpu = map(max, zip(*json.loads(subprocess.check_output(command)), strict=True))
        case = f"{strategy}, clues: {clues}, limit {limit} s: {by_wall:.3f} s, CPU {by_cpu:.3f} s"
        return 100 * (by_wall - limit) / max(0.02, limit / 5), case

    overruns = []
    for strategy, clues in TIMED:
        for limit in (0.001, 0.02, 0.1, 0.5):
            plays = [play(strategy, clues, limit)]
            if plays[0][0] > 100:
                plays += [play(strategy, clues, limit) for _ in range(2)]
            overruns.append(statistics.median_low(plays))
    share, case = max(overruns)
    report(f"Longest overrun on {game}, of that allowed", round(share), "%", most=100, detail=case)


def test_cody(benchmark, report):
    def play_every_secret():
        tables = _, mpc, mc, _, v = cody.tables()
        total = 0
        for secret in range(1296):
            mguess, mpegs = [], []
            while not mpegs or mpegs[-1][0] != 4:
                mguess.append(cody.solve_mastermind(np.array(mguess), np.array(mpegs), *tables))
                column = np.searchsorted(v, mguess[-1] @ [1000, 100, 10, 1])
                mpegs.append([mpc[secret, column], mc[secret, column]])
            total += len(mguess)
        return total

    assert benchmark.pedantic(play_every_secret, setup=cody._next_guess.cache_clear) == 5778
    report("The 1,296 Cody games", benchmark.stats["mean"], " s", most=2)


def test_start_up(report):
    def command(*words):
        return wall(lambda: subprocess.run(words, check=True, capture_output=True))

    hint, numpy = alternate(
        command(Path(sysconfig.get_path("scripts"), "keypeg"), "hint", "1122=1,0"),
        command(sys.executable, "-c", "import numpy"),
        rounds=21,
    )
    what = "`keypeg hint 1122=1,0` over `import numpy`"
    report(what, hint / numpy, most=2, detail=seconds(hint, numpy))


def test_ctrl_c(report):
    many = Game(32, 8).encode(["12345678" * 4] * 20_000)
    calls = [
        lambda: build(Game(7, 10), threads=1),
        lambda: build(Game(7, 9), threads=2),
        lambda: build(Game(6, 10, feedback="bulls"), threads=2),
        lambda: build(Game(5, 8), strategy=lambda sizes: sizes.max(axis=1)),
        lambda: Solver(Game(6, 11), clues=["012345=0,2", "116789=0,1"]).rank(10**6),
        lambda: optimize(Game(5, 8), threads=1),
        lambda: optimize(Game(5, 7), threads=2),
        lambda: Game(32, 8).score_many(many, many),
        lambda: Game(32, 8).score_table(many, many),
    ]
    delays = []
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
    for call in calls:
        for after in (0.05, 0.4, 1.5):
            threading.Timer(after, os.kill, (os.getpid(), signal.SIGINT)).start()
            started = time.perf_counter()
            with pytest.raises(KeyboardInterrupt):
                call()
            delays.append(time.perf_counter() - started - after)
    report("Ctrl-C, longest wait", max(delays), " s", most=0.5, detail=f"{len(delays)} interrupts")
