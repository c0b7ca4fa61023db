"""The exact search."""

import resource
import subprocess

import pytest
from measure import alternate, peak_megabytes, seconds, timed, wall, work_done

from keypeg import Game, optimize

TOTALS = {
    "4x7": 11228,
    "4x8": 20471,
    "4x9": 34666,
    "5x6": 36721,
    "6x4": 17281,
    "bulls-and-cows": 26274,
}


def proof(board, value=None, threads=1, **options):
    def work():
        result = optimize(Game.preset(board), threads=threads, **options)
        assert result.value == result.bound == (value or TOTALS[board])

    return work


@pytest.mark.parametrize("board", ["4x8", "4x9", "5x6", "6x4", "bulls-and-cows"])
def test_times(board, one_core, report):
    (ours,) = alternate(timed(proof(board)), rounds=1 if board == "5x6" else 5)
    report(f"Proof of {board}, CPU time", ours, " s", detail=work_done(proof(board)))


@pytest.mark.parametrize(("board", "rules"), [("4x7", "p4c7r"), ("bulls-and-cows", "bc")])
def test_beside_mmstrat(board, rules, peer, report):
    command = [peer("mmstrat"), "-r", rules, "-s", "optimal", "-S"]

    def mmstrat():
        before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
        assert str(TOTALS[board]) in subprocess.check_output(command, text=True)
        return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before

    ours, theirs = alternate(timed(proof(board)), mmstrat, rounds=1)
    report(
        f"Proof of {board}, times faster than mmstrat", theirs / ours, detail=seconds(ours, theirs)
    )


def test_two_threads(report):
    one, two = alternate(*(wall(proof("5x6", threads=threads)) for threads in (1, 2)), rounds=3)
    report("Proof of 5x6, two threads over one", one / two, least=1.6, detail=seconds(two, one))


@pytest.mark.parametrize(
    ("board", "what", "options", "value"),
    [
        ("4x8", "`worst`", {"objective": "worst"}, 6),
        ("bulls-and-cows", "`worst`", {"objective": "worst"}, 7),
        ("4x8", "`total` within six", {"max_guesses": 6}, 20473),
    ],
)
def test_other_objectives(board, what, options, value, report):
    other, total = alternate(timed(proof(board, value, **options)), timed(proof(board)), rounds=3)
    what = f"{what} on {board}, CPU time over plain `total`"
    report(what, other / total, most=10, detail=seconds(other, total))


def test_memory(report):
    program = "from keypeg import *; assert optimize(Game(5, 6)).bound == 36721"
    report("Proof of 5x6, peak memory of the process", peak_megabytes(program), " MB", most=500)


@pytest.mark.parametrize(
    ("name", "game", "worst"),
    [
        ("4x11", Game(4, 11), 7),
        ("4x12 without repeats", Game(4, 12, repeats=False), 8),
        ("4x14 without repeats", Game(4, 14, repeats=False), 8),
        ("7x7 without repeats", Game(7, 7, repeats=False), 8),
        ("5x8", Game(5, 8), 7),
    ],
)
def test_least_worst_cases(name, game, worst, one_core, report):
    result = optimize(game, objective="worst", threads=1)
    assert result.value == result.bound == worst
    report(f"`worst` on {name}, CPU time", result.cpu_seconds, " s", most=120)


def test_worst_needs_no_progress_function(one_core, report):
    runs = (proof("5x7", 6, objective="worst", progress=each) for each in (None, lambda _: None))
    without, told = alternate(*map(timed, runs), rounds=3)
    what = "`worst` on 5x7, CPU time with no `progress` over that with one"
    report(what, without / told, most=1.2, detail=seconds(without, told))
