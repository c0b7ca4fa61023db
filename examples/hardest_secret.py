"""The hardest way to hide a secret: python examples/hardest_secret.py 4x6 [--no-leading-zero]

The codebreaker proves the best strategy for the codemaker's weights, which bounds the game's value
from below. The codemaker finds the weights that do best against all strategies so far, which bounds
it from above. Secrets of one shape, such as 1123 and 4546, share a weight, since the codebreaker
may relabel any strategy at random.
"""

import math
import sys
from collections import Counter
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linprog

from keypeg import Game, optimize


def shape(game: Game, secret: str) -> tuple[int, ...]:
    """How often its symbols come; and with no leading zero, how often the first and the 0 do."""
    times = Counter(secret)
    apart = () if game.leading_zero else (times[secret[0]], times["0"])
    return *apart, *sorted(times.values())


def hardest(averages: NDArray[np.float64]) -> tuple[NDArray[np.float64], float]:
    """The chance of each shape that slows the best of these strategies most, and its average."""
    found = linprog(np.ones(averages.shape[1]), A_ub=-averages, b_ub=-np.ones(len(averages)))
    return found.x / found.fun, 1 / found.fun


def solve(game: Game) -> None:
    secrets = game.decode(game.codes())
    firsts = {shape(game, secret): secret for secret in reversed(secrets)}
    like = [firsts[shape(game, secret)] for secret in secrets]
    names, shapes, sizes = np.unique(like, return_inverse=True, return_counts=True)
    weights, averages, lower, upper = np.ones(len(secrets)), [], 0.0, np.inf
    while upper - lower > 1e-7:
        hidden = game.with_weights(weights)
        best = optimize(hidden).tree
        averages.append(np.bincount(shapes, [len(best.play(each)) for each in secrets]) / sizes)
        (chances, upper), lower = hardest(np.array(averages)), best.average
        ratios = [Fraction(n).limit_denominator() for n in chances / sizes / max(chances / sizes)]
        scale = min(math.lcm(*(ratio.denominator for ratio in ratios)), 10**7)
        weights = np.array([round(ratio * scale) for ratio in ratios])[shapes]
        print(f"Round {len(averages)}: from {lower:.6f} to {upper:.6f}", flush=True)
    assert hidden.weights is not None
    for name in names:
        print(f"Each secret like {name} has the weight {hidden.weights[secrets.index(name)]}.")
    print(f"The value is {best.total}/{hidden.weights.sum()}, or {lower:.6f} guesses.")


if __name__ == "__main__":
    board = Game.preset(sys.argv[1] if sys.argv[1:] else "4x6")
    leading_zero = "--no-leading-zero" not in sys.argv
    solve(Game(board.pegs, board.colors, repeats=board.repeats, leading_zero=leading_zero))
