"""What a solver does to keep to its time. benchmarks/test_moves.py has the clock."""

import subprocess
import sys

import numpy as np
import pytest

from keypeg import Contradiction, Game, Solver
from keypeg._game.game import view_of
from keypeg._native.core import Stopped, StopToken
from keypeg._partition import listings
from keypeg._runtime import budget
from keypeg._solver import states
from keypeg._solver.generators import PlainGenerator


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
    late, given, listed, move = [0], [], states.listed, states.ListedState.move
    clock = budget.monotonic
    monkeypatch.setattr(budget, "monotonic", lambda: clock() + late[0])

    def slowly(*arguments):
        late[0] += 700
        return listed(*arguments)

    def noted(state, settings, left, allowed):
        given.append(allowed.seconds)
        late[0] = 0
        return move(state, settings, left, allowed)

    monkeypatch.setattr(states, "listed", slowly)
    monkeypatch.setattr(states.ListedState, "move", noted)
    solver = Solver(Game(), clues=clues, time_limit=1000)
    solver.observe(solver.suggest(), (0, 1))
    solver.suggest()
    assert given == pytest.approx([300, 1000], abs=50)


def test_a_board_is_listed_only_if_there_is_time():
    game, clues = Game(6, 8), ["112345=1,2", "667788=0,1"]
    hasty, calm = (Solver(game, clues=clues, time_limit=seconds) for seconds in (0, 1000))
    assert isinstance(hasty._current(), states.UnlistedState)
    assert (calm.suggest(), calm.exact) == (Solver(game, clues=clues).suggest(), True)


def test_a_listing_that_runs_out_of_time_is_given_up(monkeypatch):
    listings.forget()
    monkeypatch.setattr(states, "_LISTED_IN_A_SECOND", 1e18)
    monkeypatch.setattr(states, "StopToken", lambda seconds: StopToken(seconds=0))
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
    view = view_of(Game(5, 10, repeats=False, guess_repeats=True))
    board, numbered = type(view.guesses), []
    whole, numbers = listings.listed(view, StopToken(), False).secrets, board.numbers
    assert np.array_equal(whole, np.sort(view.guesses.numbers(view.secret_rows())))
    monkeypatch.setattr(board, "numbers", lambda *a: numbered.append(a) or numbers(*a))
    with pytest.raises(Stopped):
        listings._secret_numbers(view, StopToken(seconds=0))
    assert not numbered


def test_the_plain_generator_draws_evenly_and_without_repeats():
    rng = PlainGenerator(0)
    drawn = rng.integers(2, 7, (100, 100), np.uint16)
    assert (drawn.shape, drawn.dtype) == ((100, 100), np.uint16)
    assert np.bincount(drawn.ravel()) == pytest.approx([0, 0, *[2000] * 5], rel=0.1)
    samples = [rng.choice(10, 7, replace=False, shuffle=False) for _ in range(1000)]
    assert {len(set(sample)) for sample in samples} == {7}
    assert np.bincount(np.concatenate(samples)) == pytest.approx([700] * 10, rel=0.1)
