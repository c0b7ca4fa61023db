"""The ways in which tests reach inside keypeg, where the public API cannot set a scene."""

import numpy as np

from keypeg._game.clues import read_clues
from keypeg._game.game import view_of
from keypeg._jobs.tasks import Problem
from keypeg._jobs.worker import Worker
from keypeg._native.core import Stopped, StopToken
from keypeg._native.search import Memo, OptimalChooser, Searcher
from keypeg._partition.listings import listed
from keypeg._partition.repairs import fitting_secrets
from keypeg._partition.strategies import Strategy
from keypeg._planning.one_step import QUICKEST, OneStepTrees
from keypeg._runtime import tuning


def cut_finely(monkeypatch, budget):
    """Tasks so small that even a small game is split over many."""
    monkeypatch.setattr(tuning, "LEAST_BUDGET", budget)
    monkeypatch.setattr(tuning, "MOST_BUDGET", budget)


def start_weakly(monkeypatch):
    """A good first tree would hide a bound that is too high, so build none."""
    tree = OneStepTrees.tree

    def only_the_quickest(trees, strategy, *others):
        return tree(trees, strategy, *others) if strategy == QUICKEST else None

    monkeypatch.setattr(OneStepTrees, "tree", only_the_quickest)


class TaskLog:
    """Notes each task with its outcome, and stops a search once `left` runs out."""

    def __init__(self, monkeypatch):
        self.done, self.left, do = [], 10**9, Worker.do

        def noted(worker, task):
            if self.left <= 0:
                raise Stopped
            self.left -= 1
            self.done.append((task, outcome := do(worker, task)))
            return outcome

        monkeypatch.setattr(Worker, "do", noted)


def position(game, clues=()):
    """The listing of a game, and the numbers of the candidates."""
    listing = listed(view_of(game), StopToken())
    return listing, fitting_secrets(listing, listing.secrets, (), read_clues(listing.game, clues))


def numbers(game, codes):
    return view_of(game).guesses.numbers(game.encode(codes).astype(np.uint16))


def searcher(game, clues=(), count_guesses=True, memo=None):
    """A native search of the candidates and their subsets, and its bounds."""
    listing, candidates = position(game, clues)
    bounds = Problem(listing, candidates, None, False).bounds(count_guesses)
    backend = listing.backends(candidates, (), False, False)(bounds, 0, StopToken())
    return Searcher(backend, memo or Memo(0)), bounds


def memorize(game, search, candidates, left):
    """Search a set whole, which leaves its cost in the memo."""
    plain = Strategy(position(game)[0], "expected-size", False).chooser(StopToken())
    OptimalChooser(search, left, plain).guess_for(candidates, ())
