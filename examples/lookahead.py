"""A search with lookahead: try the best few guesses on copies of a solver, and play each out.

A one-step strategy judges a guess by its parts alone. This judges it by the guesses that all the
candidates then take. Run it as `python lookahead.py [CLUE ...]`, with clues such as 1122=1,0.
"""

import sys

from keypeg import Game, KeypegError, Solver


def total_after(solver: Solver, guess: str) -> int:
    """The guesses for all candidates, if this is played now and the solver's own from then on."""
    parts = solver.partition(guess)
    total = sum(parts.values())
    for reply in parts:
        ahead = solver.copy()  # The solver that was given stays where it is.
        ahead.observe(guess, reply)
        if next_guess := ahead.suggest():
            total += total_after(ahead, next_guess)
    return total


def look_ahead(solver: Solver, width: int = 30) -> dict[str, int]:
    """The total of each guess that the solver's strategy ranks among its best."""
    return {rating.guess: total_after(solver, rating.guess) for rating in solver.rank(width)}


if __name__ == "__main__":
    try:
        solver = Solver(Game.preset("mastermind"), clues=sys.argv[1:] or ["1122=1,1"])
    except KeypegError as error:
        sys.exit(str(error))
    totals = look_ahead(solver)
    if not totals:
        sys.exit("The game is won.")
    own, best = next(iter(totals)), min(totals, key=totals.__getitem__)
    print(f"Knuth's strategy plays {own}: {totals[own]} guesses for {solver.remaining} secrets.")
    print(f"With lookahead it plays {best}: {totals[best]}.")
