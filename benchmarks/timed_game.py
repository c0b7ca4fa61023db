"""Times the first moves of one game, in a process that has done nothing else.

    python benchmarks/timed_game.py GAME STRATEGY CLUES SECONDS

It prints the wall and CPU seconds of each move as JSON. The first includes the constructor, which
is given that many true clues.
"""

import json
import random
import sys
import time
from contextlib import suppress

from test_words import made_up_words

from keypeg import Game, Solver, Undecided
from keypeg._game.game import view_of

MOVES = 4
GAMES = {
    "4x6": lambda: Game(),
    "bulls-and-cows": lambda: Game.preset("bulls-and-cows"),
    "5x8": lambda: Game(5, 8),
    "6x8": lambda: Game(6, 8),
    "6x10": lambda: Game(6, 10),
    "6x10, any guess": lambda: Game(6, 10, repeats=False, guess_repeats=True),
    "6x10, bulls": lambda: Game(6, 10, feedback="bulls"),
    "5x10, total": lambda: Game(5, 10, feedback="total"),
    "2x400": lambda: Game(2, 400),
    "14x2": lambda: Game(14, 2),
    "18x2": lambda: Game(18, 2),
    "8x12": lambda: Game(8, 12),
    "16x10, bulls": lambda: Game(16, 10, feedback="bulls"),
    "32x128": lambda: Game(32, 128),
    "32x10000": lambda: Game(32, 10_000),
    "2,000 words of 13,000": lambda: Game.from_words(
        made_up_words(2000), guesses=made_up_words(13_000)
    ),
    "50,000 words": lambda: Game.from_words(made_up_words(50_000)),
    "50,000 words, any guess": lambda: Game.from_words(made_up_words(50_000), guesses="any"),
}
STRATEGIES = {
    "knuth": {"strategy": "knuth"},
    "entropy": {"strategy": "entropy"},
    "function": {"strategy": lambda sizes: sizes.max(axis=1)},
    "optimal": {"strategy": "optimal"},
    "optimal in 5": {"strategy": "optimal", "max_guesses": 5},
}


def random_code(game, rng):
    secrets = view_of(game).secrets
    if secrets.words:
        return rng.choice(secrets.words)
    draw = rng.choices if secrets.repeats else rng.sample
    return draw(game.symbols, k=game.pegs)


def moves(new_game, arguments, clues, seconds):
    game, host, rng = new_game(), new_game(), random.Random(0)  # The host must warm no cache.
    secret, *guesses = (random_code(host, rng) for _ in range(1 + clues))
    given = [(guess, host.score(secret, guess)) for guess in guesses]
    wall, cpu = time.perf_counter(), time.thread_time()
    solver = Solver(game, clues=given, time_limit=seconds, **arguments)
    for _ in range(MOVES):
        guess = None
        with suppress(Undecided):
            guess = solver.suggest()
        yield time.perf_counter() - wall, time.thread_time() - cpu
        if guess is None:
            return
        reply = host.score(secret, guess)
        wall, cpu = time.perf_counter(), time.thread_time()
        solver.observe(guess, reply)


if __name__ == "__main__":
    game, strategy, clues, seconds = sys.argv[1:]
    print(json.dumps([*moves(GAMES[game], STRATEGIES[strategy], int(clues), float(seconds))]))
