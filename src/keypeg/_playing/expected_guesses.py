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
from .._search.one_step import ONE_STEP
from .._search.ranker import Ranker
from .._search.scheduler import Anytime
from .._search.standings import Standings
from .._search.store import Store
from .._search.tasks import Problem
from .._search.worker import DEFAULT_MEMORY, SearchPool, on_threads
from .._solver.optimal import known_trees
from .._tree.nodes import UNLIMITED

_MOST_BYTES = 300_000_000  # Of a listing. A solver lists no larger board either.
_WORK_SHARE = 0.2  # Of a move's, with no time limit.


def expected_guesses(
    game: GameView,
    clues: Sequence[Clue],
    guess: Code,
    best: Code | None,
    only: bool,
    seconds: float | None,
) -> tuple[float | None, float | None]:
    """The least average after this guess, and after the best. Each is proved, or else None."""
    if game.rule.packed and not game.guesses.words and listed_bytes(game) > _MOST_BYTES:
        return None, None
    work = Budget(None).work(_WORK_SHARE) if seconds is None else None
    monitor, number = Monitor(1, None, Progress, seconds, work), game.guesses.number(guess)
    own = after_best = None
    with suppress(Stopped):
        listing = listed(game, monitor.token)
        candidates, played = listing.fitting(listing.secrets, clues), listing.played(clues)
        problem = Problem(listing, candidates, None, only, played)
        criterion = Criterion(problem, "total", UNLIMITED)
        with closing(on_threads(problem, DEFAULT_MEMORY, monitor)) as pool:
            if best is not None:
                rival = game.guesses.number(best)
                after_best = _average_after(criterion, clues, rival, pool, monitor)
                if _equivalent(problem, rival, number, monitor):
                    return after_best, after_best
            if not only or number in candidates:
                own = _average_after(criterion, clues, number, pool, monitor)
    return own, after_best


def _equivalent(problem: Problem, guess: int, other: int, monitor: Monitor) -> bool:
    """It saves the proof for a shipped opening under other labels, which is out of reach."""
    if guess == other or problem.played or len(problem.candidates) < len(problem.listing.secrets):
        return guess == other
    firsts = problem.listing.equivalence_classes(problem.candidates, (), monitor.token)
    return bool(firsts[guess] == firsts[other])


def _average_after(
    criterion: Criterion, clues: Sequence[Clue], guess: int, pool: SearchPool, monitor: Monitor
) -> float | None:
    size = len(criterion.problem.candidates)
    for tree, best_within in known_trees(criterion.problem, clues):
        if tree.first == guess and best_within >= size:  # No best tree is deeper than that.
            return criterion.cost(tree) / size
    guesses, store = np.array([guess], np.uint32), Store()
    standings = Standings(criterion, guesses, 1, criterion.cutoff(None), store)
    Ranker(standings, store).solve(ONE_STEP[:1], Anytime(), pool, monitor)
    proven = standings.cost == standings.lower
    return standings.cost / size if proven else None
