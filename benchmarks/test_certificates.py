"""What it costs to write a certificate, and to check one. Each ratio is over the plain search."""

import pytest
from certify import question
from measure import alternate, seconds, timed

from keypeg import Game, check, optimize

OTHERS = {
    "3x12": (Game(3, 12), {}),
    "5x6 with candidates only": (Game(5, 6), {"candidates_only": True}),
    "4x7 with marks, in hard mode": (Game(4, 7, feedback="positions", hard=True), {}),
}
RECORDS = ["4x6", "4x6-bulls", "bulls-and-cows", "6x4", "4x9", "5x6", "4x10-worst", "5x7-worst"]


def measure(name, game, options, rounds, path, report):
    plain, writing, checking = alternate(
        timed(lambda: optimize(game, threads=1, **options)),
        timed(lambda: optimize(game, threads=1, certificate=path, **options)),
        timed(lambda: check(path, threads=1)),
        rounds=rounds,
    )
    size = f"{path.stat().st_size / 1e3:,.0f} kB"
    report(f"{name}, with a certificate", writing / plain, most=2, detail=seconds(writing, plain))
    report(f"{name}, its check", checking / plain, most=30, detail=f"{checking:.3g} s; {size}")
    return checking


@pytest.mark.parametrize("name", [*RECORDS, *OTHERS])
def test_boards(name, one_core, tmp_path, report):
    game, options = OTHERS.get(name) or question(name)
    measure(name, game, options, 1 if name == "5x6" else 3, tmp_path / "it.proof", report)


@pytest.mark.slow
def test_wordle(peer, tmp_path, report):
    game, options = question("wordle", peer("wordle-lists"))
    checking = measure("Wordle", game, options, 1, tmp_path / "it.proof", report)
    report("Wordle, CPU time of its check", checking, " s", most=720)
