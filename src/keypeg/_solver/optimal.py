"""The move of `Solver(strategy="optimal")`."""

from collections.abc import Sequence
from typing import NamedTuple

from .._game.clues import Clue
from .._game.view import GameView
from .._runtime.budget import Budget
from .._runtime.monitor import Monitor, Progress
from .._search.known import entries_for
from .._search.one_step import ONE_STEP
from .._search.optimizer import Optimizer
from .._search.scheduler import Anytime
from .._search.tasks import Goal, Problem
from .._search.worker import DEFAULT_MEMORY, on_threads
from .._tree.nodes import UNLIMITED, Nodes

_BRIEF_WORK = 50_000_000  # To prove or better a strategy that took far longer to find.
_SEARCH_SHARE = 0.2  # Of a move's work: two seconds, at a nanosecond a unit.
_PLANNED_SHARE = 0.5


class Outlook(NamedTuple):
    """The suggested play finds `wins` of the candidates within `guesses` more guesses.

    >>> from keypeg import Game, Solver
    >>> Solver(Game(), strategy="optimal", clues=["1122=1,1", "1344=0,1"], max_guesses=4).outlook
    Outlook(wins=14, guesses=2)
    """

    wins: int
    guesses: int


class KnownTree(NamedTuple):
    """The rest of a shipped strategy. No total is less within `best_within` guesses."""

    tree: Nodes
    best_within: int


class _MoveMonitor(Monitor):
    """With no time limit, it has the search plan for more work than it gets.

    A search gives up on a proof that may take over fifty times its first steps. In a move, to
    try and fail costs only a wider beam, which seldom changes the first guess.
    """

    def __init__(self, budget: Budget, share: float, brief: bool) -> None:
        work = _BRIEF_WORK if brief else budget.work(share) if budget.seconds is None else None
        super().__init__(1, None, Progress, budget.seconds_left(0.95), work)
        self._scale = share / _PLANNED_SHARE if budget.seconds is None and not brief else 1

    @property
    def share_spent(self) -> float:
        return self._scale * super().share_spent


def _nanoseconds(game: GameView) -> float:
    """About what a unit of work takes in the search of this game, beams included."""
    if not game.rule.packed:
        return 0.9
    if game.guesses.words or (game.pegs <= 4 and game.rule.states("in_classes")):
        return 1.6
    return 3.3


def known_trees(problem: Problem, clues: Sequence[Clue]) -> list[KnownTree]:
    """A part of a best tree is best too, or a better part would make a better tree."""
    return [
        KnownTree(tree, entry.guesses - len(clues) if entry.bound == entry.copy.total else 0)
        for entry in (() if problem.candidates_only else entries_for(problem.listing.game))
        if (tree := entry.after(clues)) is not None
    ]


def optimal_move(
    problem: Problem, known: Sequence[KnownTree], guesses: int | None, budget: Budget
) -> tuple[int | None, bool, Outlook | None]:
    """The guess, if a tree was found in time; whether it is proved best; and what it leads to.

    Best is the least total; or within `guesses`, the most wins, and then the fewest guesses. It
    takes one thread, so that the same position always gives the same guess.
    """
    limit = min(guesses or UNLIMITED, UNLIMITED)
    share = _SEARCH_SHARE / _nanoseconds(problem.listing.game)
    brief = any(not each.best_within and each.tree.depth.max() <= limit for each in known)
    monitor = _MoveMonitor(budget, share, brief)
    pool = on_threads(problem, DEFAULT_MEMORY, monitor)

    def seek(objective: str, within: int, tree: Nodes | None) -> Optimizer:
        optimizer = Optimizer(problem, objective, within)
        for offered in [each.tree for each in known] + ([] if tree is None else [tree]):
            optimizer.offer(offered)
        for each in known if objective == "total" else ():
            if min(within, len(problem.candidates)) <= each.best_within:
                optimizer.raise_lower(Goal(True, UNLIMITED).cost(each.tree))
        strategies = ONE_STEP if optimizer.tree is None else ()
        optimizer.solve(strategies, Anytime(beams=True, steps=True), pool, monitor)
        return optimizer

    best = seek("total" if guesses is None else "wins", limit, None)
    # While a secret is missed, one more guess would find it. So only a sure win can come sooner.
    if guesses is not None and best.cost == 0:
        for objective in ("worst", "total"):
            if best.tree is not None and best.cost == best.lower:
                best = seek(objective, int(best.tree.depth.max()), best.tree)
    if best.tree is None:
        return None, False, None
    lengths = best.tree.lengths
    outlook = Outlook(int((lengths <= limit).sum()), min(limit, int(lengths.max())))
    return best.tree.first, best.cost == best.lower, outlook
