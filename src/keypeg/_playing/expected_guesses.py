"""What a move cost: the guesses still to play under the best play, after it and after the best."""

from collections.abc import Sequence
from contextlib import closing, suppress

from .._game.clues import Clue
from .._game.spaces import Code
from .._game.view import GameView
from .._game.word_games import with_guesses
from .._jobs.tasks import Goal, Problem
from .._native.core import Stopped
from .._partition.listings import listed
from .._planning.one_step import strategies_for
from .._planning.workers import Anytime
from .._runtime import tuning
from .._runtime.budget import Budget
from .._runtime.monitor import Monitor, Progress
from .._search.known import KnownTree, known_trees
from .._search.search import Search
from .._solver.states import is_listed
from .._tree.nodes import UNLIMITED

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
    if not is_listed(game):
        return None, None
    game = with_guesses(game, [guess, *(clue.guess for clue in clues)])
    work = Budget(None).work(_WORK_SHARE) if seconds is None else None
    monitor, number = Monitor(1, None, Progress, seconds, work), game.guesses.number(guess)
    own = after_best = None
    with suppress(Stopped):
        listing = listed(game, monitor.token)
        candidates, played = listing.fitting(listing.secrets, clues), listing.played(clues)
        if not game.weights_of(candidates).any():  # They then count alike.
            listing = listed(game.without_weights, monitor.token)
            candidates = listing.fitting(listing.secrets, clues)
        problem = Problem(listing, candidates, None, only, played)
        if problem.lacks_table:
            return None, None
        known = [*known_trees(problem, clues)]
        with closing(Search(problem, monitor, Anytime(tuning.SHORT_PROOF))) as search:
            if best is not None:
                rival = game.guesses.number(best)
                after_best = _average_after(search, known, rival)
                if _equivalent(problem, rival, number, monitor):
                    return after_best, after_best
            if not only or number in candidates:
                own = _average_after(search, known, number)
    return own, after_best


def _equivalent(problem: Problem, guess: int, other: int, monitor: Monitor) -> bool:
    """It saves the proof for a shipped opening under other labels, which is out of reach."""
    if guess == other or problem.played or len(problem.candidates) < len(problem.listing.secrets):
        return guess == other
    firsts = problem.listing.first_equivalents(problem.candidates, (), monitor.token)
    return bool(firsts[guess] == firsts[other])


def _average_after(search: Search, known: Sequence[KnownTree], guess: int) -> float | None:
    optimizer = search.optimizer("total", UNLIMITED, first=guess, known=known)
    optimizer.solve(strategies_for(search.problem, "total")[:1])
    weight = search.problem.weight(Goal(True, UNLIMITED), search.problem.candidates)
    return optimizer.cost / weight if optimizer.cost == optimizer.lower else None
