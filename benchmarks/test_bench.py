"""A player's tree, a table of boards, and guesses that are made in advance."""

import subprocess
import sys
import time
from pathlib import Path

import pytest
from measure import alternate, timed, wall

from keypeg import Game, Tree, static


@pytest.fixture
def wordle(lists):
    return Game.from_words(Path(lists[0]), guesses=Path(lists[1]), feedback="positions")


def test_a_player(one_core, report):
    game = Game.preset("bulls-and-cows")
    run = timed(lambda: Tree.from_player(game, lambda candidates, clues: candidates[0]))
    report("`from_player` on Bulls and Cows", *alternate(run), " s", most=1)


def test_a_table(report):
    command = [sys.executable, "-m", "keypeg", "table", "--pegs", "2-4", "--colors", "2-8"]
    [spent] = alternate(wall(lambda: subprocess.check_output(command)), rounds=3)
    report("`keypeg table --pegs 2-4 --colors 2-8`", spent, " s", most=5)


def searched(game, **options):
    """On one thread, with progress, as the command has."""
    started = time.process_time()
    found = static(game, threads=1, progress=lambda status: False, **options)
    return found, time.process_time() - started


def test_the_fewest_for_mastermind(one_core, report):
    found, spent = searched(Game())
    assert len(found.guesses) == found.bound == 6
    report("`static` on 4x6, proved", spent, " s", most=60)


@pytest.mark.parametrize(
    ("strategy", "pair"),
    [("expected-size", ("carse", "doilt")), ("most-parts", ("clint", "soare"))],
)
def test_the_best_pair(wordle, strategy, pair, one_core, report):
    found, spent = searched(wordle, count=2, strategy=strategy)
    assert (found.guesses, found.proven) == (pair, True)
    report(f"Wordle's best pair by {strategy}, proved", spent, " s", most=27.9)


def test_a_good_triple(wordle, one_core, report):
    found, _ = searched(wordle, count=3, time_limit=10)
    what = "Wordle's triple after 10 s, the secrets that it leaves on average"
    report(what, found.expected, detail=" ".join(found.guesses))
