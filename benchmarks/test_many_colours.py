"""Whole trees of boards with few pegs and many colours."""

import pytest
from measure import alternate, seconds, timed, work_done

from keypeg import Game, build
from keypeg._native.greedy import STRATEGIES

# Pegs, colours, the total of Knuth's tree, and the most seconds.
BOARDS = [
    (2, 200, 2_755_805, 0.16),
    (2, 500, 42_227_005, 3),
    (1, 10_000, 50_005_000, 1),
    (3, 50, 2_013_724, 1),
    (3, 100, 28_706_472, 5),
]
OPTIONS = [
    {"repeats": False},
    {"leading_zero": False},
    {"feedback": "bulls"},
    {"feedback": "total"},
]


@pytest.mark.parametrize(("pegs", "colors", "total", "most"), BOARDS)
def test_times(pegs, colors, total, most, one_core, report):
    def work():
        assert build(Game(pegs, colors), threads=1).total == total

    (ours,) = alternate(timed(work), rounds=5 if most <= 1 else 1)
    what = f"Knuth tree of {pegs}x{colors}, CPU time"
    report(what, ours, " s", most=most, detail=work_done(work))


@pytest.mark.parametrize(
    ("strategy", "options"),
    [(name, {}) for name in [*STRATEGIES][1:]] + [("knuth", options) for options in OPTIONS],
    ids=str,
)
def test_no_cliff_beside_them(strategy, options, report):
    other, plain = alternate(
        timed(lambda: build(Game(2, 200, **options), strategy=strategy, threads=1)),
        timed(lambda: build(Game(2, 200), threads=1)),
        rounds=3,
    )
    shown = "".join(f", `{name}={value!r}`" for name, value in options.items())
    what = f"`{strategy}` tree of 2x200{shown}, CPU time over the plain Knuth tree's"
    report(what, other / plain, most=3, detail=seconds(other, plain))
