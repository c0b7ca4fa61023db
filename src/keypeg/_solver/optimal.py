"""The move of `Solver(strategy="optimal")`."""

from collections.abc import Sequence
from typing import NamedTuple

from .._game.clues import Clue
from .._runtime.budget import Budget
from .._runtime.monitor import Monitor, Progress
from .._search.known import entries_for
from .._search.optimizer import ONE_STEP, Optimizer
from .._search.scheduler import Anytime
from .._search.tasks import UNLIMITED, Goal, Problem
from .._search.worker import DEFAULT_MEMORY, on_threads
from .._tree.nodes import Nodes

_BRIEF_WORK = 50_000_000  # To prove or better a strategy that took far longer to find.


class Outlook(NamedTuple):
    """The suggested play finds `wins` of the candidates within `guesses` more guesses."""

    wins: int
    guesses: int


class KnownTree(NamedTuple):
    """The rest of a shipped strategy. No total is less within `best_within` guesses."""

    tree: Nodes
    best_within: int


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
    work = budget.work(0.5) if budget.seconds is None else None
    if any(not each.best_within and each.tree.depth.max() <= limit for each in known):
        work = _BRIEF_WORK
    monitor = Monitor(1, None, Progress, budget.seconds_left(0.95), work)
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
