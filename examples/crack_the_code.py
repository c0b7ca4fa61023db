"""Makes a "crack the code" puzzle with exactly one solution: python examples/crack_the_code.py 7"""

import random
import sys

from keypeg import Feedback, Game, Solver

Clue = tuple[str, Feedback]


def puzzle(game: Game, seed: int) -> tuple[list[Clue], str]:
    """Clues that leave one secret, of which none can be spared; and that secret."""
    chance = random.Random(seed)
    secret, solver = game.random_secret(chance.getrandbits(32)), Solver(game)
    while solver.remaining != 1:
        guess = game.random_secret(chance.getrandbits(32))
        if guess != secret:
            solver.observe(guess, game.score(secret, guess))
    clues = solver.clues
    for clue in solver.clues:
        fewer = clues.copy()
        fewer.remove(clue)
        if Solver(game, clues=fewer).remaining == 1:
            clues = fewer
    return clues, secret


def in_words(reply: Feedback) -> str:
    counts = {"right and well placed": reply.bulls, "right but wrongly placed": reply.cows}
    told = [f"{n} {'digit is' if n == 1 else 'digits are'} {how}" for how, n in counts.items() if n]
    return "; ".join(told) or "nothing is right"


if __name__ == "__main__":
    seed = int(sys.argv[1]) if sys.argv[1:] else random.randrange(1000)
    clues, secret = puzzle(Game(3, 10, repeats=False), seed)
    print("Crack the code! It has three different digits.")
    for guess, reply in clues:
        print(f"{guess}: {in_words(reply)}")
    print(f"The solution is {secret}.")
