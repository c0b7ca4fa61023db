"""What a move cost: the guesses still to play under the best play, after it and after the best."""

from collections.abc import Sequence
from contextlib import closing, suppress

import numpy as np

from .._game.clues import Clue
from .._game.spaces import Code
from .._game.view import GameView
from .._native.core import Stopped
from .._partition.listings import listed, listed_bytes
from .._runtime.budget import Budget
from .._runtime.monitor import Monitor, Progress
from .._search.criterion import Criterion
from .._search.optimizer import ONE_STEP, Optimizer
from .._search.ranker import Ranker
from .._search.scheduler import Anytime
from .._search.standings import Standings
from .._search.store import Store
from .._search.tasks import Problem
from .._search.worker import DEFAULT_MEMORY, SearchPool, on_threads
from .._solver.optimal import known_trees
from .._tree.nodes import UNLIMITED, Nodes

_MOST_BYTES = 300_000_000  # Of a listing. A solver lists no larger board either.
_WORK_SHARE = 0.2  # Of a move's, with no time limit.


def expected_guesses(
    game: GameView,
    clues: Sequence[Clue],
    guess: Code,
    only: bool,
    seconds: float | None,
    seek_best: bool,
) -> tuple[float | None, float | None]:
    """The least average after this guess, and after any. Each is proved, or else None."""
    if game.rule.packed and not game.guesses.words and listed_bytes(game) > _MOST_BYTES:
        return None, None
    work = Budget(None).work(_WORK_SHARE) if seconds is None else None
    monitor, number = Monitor(1, None, Progress, seconds, work), game.guesses.number(guess)
    own = best = None
    with suppress(Stopped):
        listing = listed(game, monitor.token)
        candidates, played = listing.fitting(listing.secrets, clues), listing.played(clues)
        criterion = Criterion(Problem(listing, candidates, None, only, played), "total", UNLIMITED)
        with closing(on_threads(criterion.problem, DEFAULT_MEMORY, monitor)) as pool:
            if (tree := _best_tree(criterion, clues, seek_best, pool, monitor)) is not None:
                best = criterion.cost(tree) / len(candidates)
            if tree is not None and _equivalent(criterion.problem, tree.first, number, monitor):
                own = best
            elif not only or number in candidates:
                own = _average_after(criterion, number, pool, monitor)
    return own, best


def _equivalent(problem: Problem, guess: int, other: int, monitor: Monitor) -> bool:
    """It saves the proof for a shipped opening under other labels, which is out of reach."""
    if guess == other or problem.played or len(problem.candidates) < len(problem.listing.secrets):
        return guess == other
    firsts = problem.listing.equivalence_classes(problem.candidates, (), monitor.token)
    return bool(firsts[guess] == firsts[other])


def _best_tree(
    criterion: Criterion, clues: Sequence[Clue], seek: bool, pool: SearchPool, monitor: Monitor
) -> Nodes | None:
    problem = criterion.problem
    for known in known_trees(problem, clues):
        if known.best_within >= len(problem.candidates):  # No best tree is deeper than that.
            return known.tree
    if not seek:
        return None
    optimizer = Optimizer(problem, criterion.objective, criterion.guesses)
    optimizer.solve(ONE_STEP[:1], Anytime(), pool, monitor)
    return optimizer.tree if optimizer.tree_cost == optimizer.lower else None


def _average_after(
    criterion: Criterion, guess: int, pool: SearchPool, monitor: Monitor
) -> float | None:
    guesses, store = np.array([guess], np.uint32), Store()
    standings = Standings(criterion, guesses, 1, criterion.cutoff(None), store)
    Ranker(standings, store).solve(ONE_STEP[:1], Anytime(), pool, monitor)
    proven = standings.cost == standings.lower
    return standings.cost / len(criterion.problem.candidates) if proven else None
