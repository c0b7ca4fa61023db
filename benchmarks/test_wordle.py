"""Wordle, on its original lists: 2,315 secrets and 12,972 guesses."""

import os
import re
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest
from certify import wordle_game
from measure import alternate, in_new_process, timed

from keypeg import build, evaluate, optimize

# Alex Selby's proved totals (alex1770/wordle), by hard mode and the most guesses.
PUBLISHED = {
    (False, 6): "salet 7920 reast 7923 crate 7926 trace 7926 slate 7928 crane 7930 carle 7937 "
    "roast 7965 raise 8014",
    (True, 6): "salet 8122 least 8127 reast 8134 crate 8143 trape 8144 slane 8149 prate 8151 "
    "crane 8155",
    (True, 5): "palet 8206",
}
RACED = [
    ("salet", False, 7920),
    ("raise", False, 8014),
    ("crane", False, 7930),
    ("salet", True, 8122),
]
KEYPEG = [sys.executable, "-m", "keypeg"]


def wordle(lists, hard=False):
    return wordle_game(Path(lists[0]).parent, hard)


def flags(lists):
    return ["--game", "wordle", "--words", lists[0], "--guess-words", lists[1]]


def processes(commands):
    """A run of some commands, each with what its output must hold: their CPU time in all."""

    def run():
        before = sum(os.times()[2:4])
        for command, expected in commands:
            assert re.search(expected, subprocess.check_output(command, text=True))
        return sum(os.times()[2:4]) - before

    return run


@pytest.mark.parametrize(("hard", "guesses"), PUBLISHED)
def test_each_opening_has_its_published_total(lists, hard, guesses):
    game, words = wordle(lists, hard), PUBLISHED[hard, guesses].split()
    for first, total in zip(words[::2], map(int, words[1::2]), strict=True):
        result = optimize(game, first=first, max_guesses=guesses)
        assert (result.value, result.bound) == (total, total)
        result.tree.verify()


def test_four_openings_beside_the_peer(lists, peer, report):
    program = [peer("selby"), "-h", lists[0], "-a", lists[1]]
    theirs = [([*program, *["-H"] * hard, "-w", first], str(total)) for first, hard, total in RACED]
    command = [*KEYPEG, "optimize", *flags(lists), "--threads", "1", "--json"]
    ours = [
        ([*command, *["--hard"] * hard, "--first", first], f'"bound": {total}')
        for first, hard, total in RACED
    ]

    def prove(first, hard, total):
        assert optimize(wordle(lists, hard), first=first, max_guesses=6, threads=1).bound == total

    def calls():
        return sum(timed(partial(prove, *opening))() for opening in RACED)

    other, whole, own = alternate(processes(theirs), processes(ours), calls, rounds=3)
    for what, seconds in ("`optimize`", own), ("`keypeg optimize`", whole):
        detail = f"{seconds:.3g} s against {other:.3g} s"
        report(
            f"Four openings by {what}, times faster than alex1770/wordle",
            other / seconds,
            least=10,
            detail=detail,
        )


@pytest.mark.parametrize(("hard", "total", "most"), [(False, 7920, 200), (True, 8122, None)])
def test_the_whole_game(lists, hard, total, most, one_core, report):
    out, megabytes = in_new_process(f"""
from pathlib import Path
from time import process_time
from keypeg import Game, optimize
secrets, guesses = map(Path, {lists})
game = Game.from_words(secrets, guesses=guesses, feedback="positions", hard={hard})
result = optimize(game, max_guesses=6, threads=1)
print(result.value, result.bound, process_time())
""")
    value, bound, seconds = out.split()
    assert int(value) == int(bound) == total
    what = f"Proof of the whole {'hard ' * hard}game, {total}"
    report(f"{what}, CPU time", float(seconds), " s", most=most)
    report(f"{what}, peak memory of the process", megabytes, " MB", most=2000)


@pytest.mark.parametrize(("hard", "most"), [(False, 2), (True, None)])
def test_the_five_best_openings(lists, hard, most, one_core, report):
    game, words = wordle(lists, hard), PUBLISHED[hard, 6].split()[:10]

    def rank():
        found = evaluate(game, top=5, max_guesses=6, threads=1)
        assert [str(field) for each in found if each.proven for field in each[:2]] == words

    top, proof = timed(rank)(), timed(partial(optimize, game, max_guesses=6, threads=1))()
    what = f"`evaluate`, the five best of {'hard ' * hard}Wordle over its proof"
    report(what, top / proof, most=most, detail=f"{top:.3g} s against {proof:.3g} s")


def test_the_entropy_tree(lists, one_core, report):
    game = wordle(lists)
    (seconds,) = alternate(timed(lambda: build(game, strategy="entropy", threads=1)))
    report("The `entropy` tree, CPU time", seconds, " s", most=0.1)


@pytest.mark.parametrize("clues", [[], ["salet=--Y--"]], ids=["no clue", "one clue"])
def test_a_hint(lists, clues, one_core, report, request):
    def run():
        started = time.perf_counter()
        subprocess.run([*KEYPEG, "hint", *flags(lists), *clues], check=True, capture_output=True)
        return time.perf_counter() - started

    what = f"`keypeg hint` with {request.node.callspec.id}, start to end"
    report(what, *alternate(run), " s", most=0.5)
