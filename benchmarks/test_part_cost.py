"""A sum over the parts, beside `entropy`."""

from functools import partial
from pathlib import Path

import numpy as np
import pytest
from measure import alternate, seconds, timed

from keypeg import Game, build, part_cost

FUNCTIONS = {
    "n**1.5": lambda n: n**1.5,
    "n**2 + 5": lambda n: n**2 + 5,
    "sin(n)": np.sin,
    "a random table": lambda n: np.random.default_rng(1).random(len(n)),
    "1": np.ones_like,
    "n > 1": lambda n: n > 1,
    "sqrt(n)": np.sqrt,
    "-n**2": lambda n: -(n**2),
}


def beside_entropy(what, game, name, report, most=None):
    tree, strategy = partial(build, game, threads=1), part_cost(FUNCTIONS[name])
    ours, entropy = alternate(
        timed(lambda: tree(strategy=strategy)), timed(lambda: tree(strategy="entropy"))
    )
    longer = tree(strategy=strategy).total / tree(strategy="entropy").total
    detail = f"{seconds(ours, entropy)}; {longer:.1f} times the total"
    report(
        f"`part_cost` {name} on {what}, over `entropy`", ours / entropy, most=most, detail=detail
    )


@pytest.mark.parametrize("name", FUNCTIONS)
@pytest.mark.parametrize("board", ["4x6", "5x6", "5x8", "bulls-and-cows"])
def test_boards(board, name, one_core, report):
    beside_entropy(board, Game.preset(board), name, report, most=3)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_wordle(name, request, one_core, report):
    if (folder := request.config.getoption("wordle_lists")) is None:
        pytest.skip("needs --wordle-lists")
    secrets, guesses = Path(folder, "secrets.txt"), Path(folder, "guesses.txt")
    game = Game.from_words(secrets, guesses=guesses, feedback="positions")
    beside_entropy("Wordle", game, name, report, most=3)
