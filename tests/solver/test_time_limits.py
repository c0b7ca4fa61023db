"""What a solver does to keep to its time. benchmarks/test_moves.py has the clock."""

import subprocess
import sys
from time import monotonic

import internals
import numpy as np
import pytest

from keypeg import Contradiction, Game, Solver


def test_a_short_move_imports_nothing():
    program = """
import sys
from keypeg import Game, Solver
games = Game(5, 8), Game(5, 7), Game(6, 10), Game(8, 12)
loaded = set(sys.modules)
for game in games:
    for strategy in ("optimal", "entropy"):
        for seconds in (0, 0.05):
            Solver(game, strategy=strategy, time_limit=seconds).suggest()
solver = Solver(games[0], strategy="optimal", clues=["11234=1,1"], time_limit=0)
solver.suggest()
print(solver.exact, set(sys.modules) - loaded)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "True set()\n"


@pytest.mark.parametrize("clues", [[], ["1122=1,0"]])
def test_listing_is_part_of_the_first_move(clues, monkeypatch):
    late, given = [0], []
    listed, move = map(internals.get, ["list_for_a_move", "listed_move"])

    def clock():
        return monotonic() + late[0]

    def slowly(*arguments):
        late[0] += 700
        return listed(*arguments)

    def noted(*arguments):
        given.append(arguments[-1].seconds)
        late[0] = 0
        return move(*arguments)

    internals.replace(monkeypatch, clock_of_moves=clock, list_for_a_move=slowly, listed_move=noted)
    solver = Solver(Game(), clues=clues, time_limit=1000)
    solver.observe(solver.suggest(), (0, 1))
    solver.suggest()
    assert given == pytest.approx([300, 1000], abs=50)


def test_a_board_is_listed_only_if_there_is_time():
    game, clues = Game(6, 8), ["112345=1,2", "667788=0,1"]
    hasty, calm = (Solver(game, clues=clues, time_limit=seconds) for seconds in (0, 1000))
    assert not internals.is_listed(hasty)
    assert (calm.suggest(), calm.exact) == (Solver(game, clues=clues).suggest(), True)


def test_a_listing_that_runs_out_of_time_is_given_up(monkeypatch):
    internals.forget_listings()
    internals.replace(monkeypatch, listed_in_a_second=1e18)
    internals.replace(
        monkeypatch, token_of_a_listing=lambda seconds: internals.StopToken(seconds=0)
    )
    solver = Solver(Game(6, 8), time_limit=1000)
    assert (len(solver.suggest()), solver.exact, solver.remaining) == (6, False, 8**6)


@pytest.mark.parametrize("feedback", ["bulls-cows", "bulls", "total"])
def test_a_board_that_there_is_no_time_to_list_is_never_undecided(feedback):
    game, secret = Game(6, 10, feedback=feedback), "975310"
    solver = Solver(game, time_limit=0)
    for guess in game.decode(game.codes()[123::19_997]):
        solver = Solver(
            game, clues=[*solver.clues, (guess, game.score(secret, guess))], time_limit=0
        )
        assert solver.suggest()
        found = next(solver.candidates())
        assert all(game.score(found, guess) == reply for guess, reply in solver.clues)
    with pytest.raises(Contradiction):
        Solver(
            game, clues=[*solver.clues, ("999999", game.score("999000", "999999"))], time_limit=0
        )


def test_numbering_the_secrets_heeds_the_token(monkeypatch):
    game = Game(5, 10, repeats=False, guess_repeats=True)
    expected = np.sort(game.codes() @ 10 ** np.arange(5)[::-1])
    assert np.array_equal(internals.listed_secrets(game, symmetry=False), expected)
    assert internals.number_with_no_time(monkeypatch, game) == (True, 0)


def test_the_plain_generator_draws_evenly_and_without_repeats():
    rng = internals.PlainGenerator(0)
    drawn = rng.integers(2, 7, (100, 100), np.uint16)
    assert (drawn.shape, drawn.dtype) == ((100, 100), np.uint16)
    assert np.bincount(drawn.ravel()) == pytest.approx([0, 0, *[2000] * 5], rel=0.1)
    samples = [rng.choice(10, 7, replace=False, shuffle=False) for _ in range(1000)]
    assert {len(set(sample)) for sample in samples} == {7}
    assert np.bincount(np.concatenate(samples)) == pytest.approx([700] * 10, rel=0.1)
