"""Whole trees."""

import pytest
from measure import (
    alternate,
    in_new_process,
    peak_megabytes,
    seconds,
    self_timed,
    timed,
    wall,
    work_done,
)

from keypeg import Game, build
from keypeg._native.greedy import STRATEGIES

KNUTH = {  # An opening, and the total of the tree from it.
    "4x10": ("0123", 58103),
    "5x7": ("11223", 87936),
    "5x8": ("11223", 183775),
    "6x6": ("111234", 248146),
    "6x7": ("112234", 672380),
    "6x8": ("112234", 1595582),
    "6x9": ("112233", 3417414),
    "7x5": ("1112223", 419933),
    "7x6": ("1112234", 1626210),
    "7x7": ("1122334", 5124234),
}


def knuth_tree(board, first, total, threads=1):
    def work():
        assert build(Game.preset(board), first=first, threads=threads).total == total

    return work


@pytest.mark.parametrize("board", KNUTH)
def test_times(board, one_core, report):
    first, total = KNUTH[board]
    work = knuth_tree(board, first, total)
    (ours,) = alternate(timed(work), rounds=max(1, 1_500_000 // Game.preset(board).size))
    report(f"Knuth tree of {board} from {first}, CPU time", ours, " s", detail=work_done(work))


@pytest.mark.parametrize("board", ["4x10", "5x7", "5x8", "6x6"])
def test_beside_mikemag(board, peer, report):
    first, total = KNUTH[board]
    from_one = "".join(str(symbol + 1) for symbol in Game.preset(board).encode([first])[0])
    ours, theirs = alternate(
        wall(knuth_tree(board, first, total)),
        self_timed([peer("mikemag", board)], r"Elapsed time (\S+)s", f"Initial guess: {from_one}"),
        rounds=3,
    )
    what = f"Knuth tree of {board}, times faster than mikemag/Mastermind"
    report(what, theirs / ours, detail=seconds(ours, theirs))


def test_two_threads(report):
    one, two = alternate(*(wall(knuth_tree("6x7", *KNUTH["6x7"], n)) for n in (1, 2)), rounds=15)
    report(
        "Knuth tree of 6x7, two threads over one", one / two, least=1.7, detail=seconds(two, one)
    )


@pytest.mark.parametrize("strategy", [*STRATEGIES][1:])
def test_other_strategies(strategy, report):
    other, knuth = alternate(
        timed(lambda: build(Game(5, 8), strategy=strategy, threads=1)),
        timed(lambda: build(Game(5, 8), threads=1)),
    )
    what = f"`{strategy}` tree of 5x8, CPU time over Knuth's"
    report(what, other / knuth, most=4, detail=seconds(other, knuth))


def test_memory(report):
    program = "from keypeg import *; assert build(Game(6, 9), first='112234').total == 3416564"
    report(
        "Knuth tree of 6x9, peak memory of the process", peak_megabytes(program), " MB", most=200
    )


@pytest.mark.slow
def test_ten_million_secrets(report):
    program = """
from time import process_time
from keypeg import *
tree = build(Game(7, 10), threads=1)
print(round(process_time()), f"from {tree.first}: total {tree.total}, worst {tree.worst}")"""
    out, megabytes = in_new_process(program)
    cpu, figures = out.strip().split(" ", 1)
    report("Knuth tree of 7x10, CPU time", int(cpu), " s", detail=f"{megabytes:.0f} MB; {figures}")
