"""A pickle of today names only public things, so that no later layout can break it."""

import copy
import io
import pickle

import pytest

import keypeg
from keypeg import Contradiction, Game, KeypegError, Match, Solver, build, optimize, review


class PublicOnly(pickle.Unpickler):
    def find_class(self, module, name):
        assert not module.startswith("keypeg") or (module == "keypeg" and name in keypeg.__all__)
        return super().find_class(module, name)


def again(thing, protocol=pickle.DEFAULT_PROTOCOL):
    return PublicOnly(io.BytesIO(pickle.dumps(thing, protocol))).load()


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
@pytest.mark.parametrize(
    "game", [Game(3, 4), Game.from_words(["ab", "ca"], guesses="any")], ids=repr
)
def test_games_trees_and_results(game, protocol):
    result = optimize(game, clues=[(game.random_secret(0), (0, 1))])
    back = again(result, protocol)
    assert (back.value, back.tree.game, back.tree.clues) == (result.value, game, result.tree.clues)
    assert back.tree.draw() == result.tree.draw()
    back.tree.verify()


def test_a_match_plays_on_apart_from_its_copy():
    match = Match(Game(), ["1234", None], starter=0, max_guesses=3)
    match.guess("1122")
    for other in (again(match), copy.copy(match), copy.deepcopy(match)):
        other.guess("5555", (1, 0))
        assert (other.guess("1234"), other.last_chance, other.max_guesses) == ((4, 0), True, 3)
    assert (match.turn, match.clues(0), match.clues(1)) == (1, [("1122", (1, 1))], [])


@pytest.mark.parametrize("strategy", ["entropy", "optimal", build(Game())], ids=type)
def test_a_solver_keeps_its_settings_and_clues(strategy):
    solver = Solver(Game(), strategy=strategy, clues=["1122=1,0"], candidates_only=True)
    solver.observe("1344", (0, 1))
    back = again(solver)
    assert (back.clues, back.remaining, back.suggest()) == (solver.clues, 44, solver.suggest())
    back.undo()
    assert back.remaining == 256


def test_figures_and_errors():
    seen, match = [], Match(Game(), [None])
    build(Game(2, 2), progress=seen.append)
    match.guess("1122", (0, 0))
    outlook = Solver(Game(2, 2), strategy="optimal").outlook
    figures = [seen, Solver(Game()).rank(2), outlook, review(Game(), ["1122=4,0"])]
    assert again(every := [*figures, match.reveal(0, "1111")]) == every
    with pytest.raises(Contradiction) as raised:
        Solver(Game(2, 2), clues=["11=0,0", "22=0,0"])
    assert again(raised.value).repairs == raised.value.repairs != []


def test_a_later_version_is_refused(monkeypatch):
    state = Game().__getstate__()
    monkeypatch.setattr(Game, "__getstate__", lambda game: (5, *state[1:]))
    with pytest.raises(KeypegError, match="version 5"):
        again(Game())
