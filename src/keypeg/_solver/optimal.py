"""The move of `Solver(strategy="optimal")`."""

from collections.abc import Sequence
from contextlib import closing
from typing import NamedTuple

from .._game.view import GameView
from .._jobs.tasks import Problem
from .._planning.one_step import strategies_for
from .._planning.optimizer import Optimizer
from .._planning.workers import Anytime
from .._runtime.budget import Budget
from .._runtime.monitor import Monitor, Progress
from .._search.known import KnownTree
from .._search.search import Search
from .._tree.nodes import UNLIMITED

_BRIEF_WORK = 50_000_000  # To prove or better a strategy that took far longer to find.
_SEARCH_SHARE = 0.2  # Of a move's work: two seconds, at a nanosecond a unit.


class Outlook(NamedTuple):
    """The suggested play finds `wins` of the candidates within `guesses` more guesses.

    In a game with weights, `wins` is the weight of those.

    >>> from keypeg import Game, Solver
    >>> Solver(Game(), strategy="optimal", clues=["1122=1,1", "1344=0,1"], max_guesses=4).outlook
    Outlook(wins=14, guesses=2)
    """

    wins: int
    guesses: int


def _nanoseconds(game: GameView) -> float:
    """About what a unit of work takes in the search of this game, beams included."""
    if not game.has_counts or game.has_uneven_weights:
        return 0.9
    if game.guesses.words or (game.pegs <= 4 and game.rule.states("in_classes")):
        return 1.6
    return 3.3


def optimal_move(
    game: GameView,
    problem: Problem,
    known: Sequence[KnownTree],
    guesses: int | None,
    budget: Budget,
) -> tuple[int | None, bool, Outlook | None]:
    """The guess, if a tree was found in time; whether it is proved best; and what it leads to.

    Best is the least total; or within `guesses`, the most wins, and then the fewest guesses. It
    takes one thread, so that the same position always gives the same guess.
    """
    limit = min(guesses or UNLIMITED, UNLIMITED)
    share = _SEARCH_SHARE / _nanoseconds(game)
    brief = any(not each.best_within and each.tree.depth.max() <= limit for each in known)
    work = _BRIEF_WORK if brief else budget.work(share) if budget.seconds is None else None
    search = Search(
        problem, Monitor(1, None, Progress, budget.seconds_left(0.95), work), Anytime(0)
    )

    def seek(objective: str, within: int, *trees: KnownTree) -> Optimizer:
        optimizer = search.optimizer(objective, within, known=[*known, *trees])
        optimizer.solve(strategies_for(problem, "total") if optimizer.tree is None else ())
        return optimizer

    with closing(search):
        best = seek("total" if guesses is None else "wins", limit)
        # While a secret is missed, one more guess would find it. Only a sure win can come sooner.
        sure = guesses is not None and best.tree is not None and best.tree.depth.max() <= limit
        for objective in ("worst", "total") if sure else ():
            if best.tree is not None and best.cost == best.lower:
                best = seek(objective, int(best.tree.depth.max()), KnownTree(best.tree))
    if best.tree is None:
        return None, False, None
    found = best.tree.weight_histogram(game)
    outlook = Outlook(sum(found[:limit]), min(limit, len(found)))
    return best.tree.first, best.cost == best.lower, outlook
