"""What a program that embeds a solver asks of it, on 5x8."""

import json
import random
import statistics
import time
import timeit

import pytest

from keypeg import Game, Match, Solver

GAME = Game(5, 8)


def microseconds(call):
    return min(timeit.repeat(call, number=20, repeat=15)) / 20 * 1e6


def positions(**arguments):
    """Twenty solvers from random games, each with 90 to 110 candidates."""
    rng, found = random.Random(0), []
    while len(found) < 20:
        solver, secret = Solver(GAME, **arguments), GAME.random_secret(rng.getrandbits(32))
        while solver.remaining > 110:
            guess = GAME.random_secret(rng.getrandbits(32))
            solver.observe(guess, GAME.score(secret, guess))
        found += [solver] * (solver.remaining >= 90)
    return found


CALLS = {
    "`solver.copy()`": (Solver.copy, 20),
    "`partition`": (lambda solver: solver.partition("12345"), 100),
    "`rank(1)`": (lambda solver: solver.rank(1), 100),
    "`hardest_reply`": (lambda solver: solver.hardest_reply("12345"), None),
    "`candidate_array`": (Solver.candidate_array, None),
    "`odds`": (Solver.odds, None),
}


def over_positions(report, what, call, most, **arguments):
    times = [microseconds(lambda each=each: call(each)) for each in positions(**arguments)]
    detail = f"from {min(times):.3g} to {max(times):.3g}"
    median = statistics.median(times)
    report(f"{what} on 100 candidates, median", median, " µs", most=most, detail=detail)


@pytest.mark.parametrize("what", CALLS)
def test_call(what, report):
    over_positions(report, what, *CALLS[what])


def test_rank_by_entropy(report):
    rank, _ = CALLS["`rank(1)`"]
    over_positions(report, "`rank(1)` by entropy", rank, None, strategy="entropy")


@pytest.mark.parametrize("thing", [Solver(GAME), Match(GAME, ["31415"])], ids=["Solver", "Match"])
def test_through_json(thing, report):
    for guess in ("11223", "45566", "17738"):
        (thing.observe if isinstance(thing, Solver) else thing.guess)(
            guess, GAME.score("31415", guess)
        )
    trip = microseconds(lambda: type(thing).from_dict(json.loads(json.dumps(thing.to_dict()))))
    report(f"A `{type(thing).__name__}` with three clues, to JSON and back", round(trip), " µs")


def test_optimal_off_its_book(report):
    """The largest parts of each kind of opening, and some that are just too large to prove."""
    clues = ["11111=0,0", "11112=0,0", "11122=0,1", "11123=0,1", "11223=0,1", "11234=0,2"]
    clues += ["12345=0,2", "12345=1,2", "12345=2,1", "11111=3,0"]

    def seconds(clue):
        started = time.process_time()
        Solver(GAME, strategy="optimal", clues=[clue]).suggest()
        return time.process_time() - started

    longest, clue = max((seconds(clue), clue) for clue in clues)
    report("`optimal` after one clue, longest", longest, " s", most=5, detail=clue)


def test_optimal_proves_what_fits_in_a_move(report):
    """This proof takes half of a move's work, and a cautious plan would give it up."""
    solver, started = Solver(GAME, strategy="optimal", clues=["12345=0,4"]), time.process_time()
    solver.suggest()
    report("`optimal` proves 12345=0,4", time.process_time() - started, " s", most=5)
    assert solver.exact
