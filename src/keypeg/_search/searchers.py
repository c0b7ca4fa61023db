"""The native search of each kind of listing, on one thread, behind one face."""

import threading

from .._game.view import GameView
from .._native import exact, tabled
from .._native.core import StopToken
from .._native.greedy import Cost
from .._native.prooflog import Logger
from .._partition.listing import Chooser, Numbers, Played
from .._partition.packed import PackedListing
from .._partition.tabled import TabledListing
from .._runtime.memory import require_memory
from .tasks import Goal, Problem

Subproblem = exact.Subproblem | tabled.Subproblem

_MOST_ROOT_CELLS = 1 << 28
_PLAIN = "expected-size"  # What `OptimalChooser` plays where no search is needed.


def searcher_bytes(game: GameView) -> int:
    """What one thread holds for every guess, with room to grow."""
    guesses = game.guesses.size
    if game.rule.packed:  # Blocks, and the guess lists below them.
        return 2 * guesses * (16 + game.pegs * len(game.symbols) // 2)
    return 128 * guesses + 3 * min(guesses * game.secrets.size, tabled.MOST_TABLE_CELLS)


class PackedSearcher:
    def __init__(
        self,
        problem: Problem,
        listing: PackedListing,
        goal: Goal,
        memo: exact.Memo,
        token: StopToken,
        logger: Logger | None,
    ) -> None:
        root = listing.native, problem.candidates, problem.bounds(goal.count_guesses, goal.costs)
        self._native = exact.Searcher(*root, memo, goal.beam, token, logger)
        self._listing, self._only, self._token = listing, problem.candidates_only, token

    def subproblem(self, candidates: Numbers, played: Played, left: int) -> Subproblem:
        return exact.Subproblem(self._native, candidates, left)

    def chooser(self, guesses: int) -> Chooser:
        cost = Cost(_PLAIN, self._listing.most_parts)
        plain = self._listing.cost_chooser(cost, self._only, self._token)
        return exact.OptimalChooser(self._native, guesses, plain)


class SharedRoot:
    """The table of a search's first position, made once for all threads of a process."""

    def __init__(self) -> None:
        self._table: tabled.RootTable | None = None
        self._lock = threading.Lock()

    def table(
        self, problem: Problem, listing: TabledListing, token: StopToken
    ) -> tabled.RootTable | None:
        if (cells := len(problem.candidates) * listing.count) > _MOST_ROOT_CELLS:
            return None
        with self._lock:
            if self._table is None:
                require_memory(2 * cells, "the search's table of replies", "use fewer codes")
                start = problem.candidates, problem.played, problem.candidates_only
                raw = problem.first is not None  # Then it is scanned for the parts of one guess.
                self._table = tabled.RootTable(listing.pairs, *start, raw, token)
            return self._table


class TabledSearcher:
    def __init__(
        self,
        problem: Problem,
        listing: TabledListing,
        goal: Goal,
        memo: exact.Memo,
        root: SharedRoot,
        token: StopToken,
        logger: Logger | None,
    ) -> None:
        table, bounds = (
            root.table(problem, listing, token),
            problem.bounds(goal.count_guesses, goal.costs),
        )
        self._native = tabled.Searcher(listing.pairs, table, bounds, memo, goal.beam, token, logger)
        cost = Cost(_PLAIN, listing.most_parts)
        self._plain = listing.cost_chooser(cost, problem.candidates_only, token)

    def subproblem(self, candidates: Numbers, played: Played, left: int) -> Subproblem:
        return tabled.Subproblem(self._native, candidates, played, left)

    def chooser(self, guesses: int) -> Chooser:
        return tabled.OptimalChooser(self._native, guesses, self._plain)


Searcher = PackedSearcher | TabledSearcher


def new_searcher(
    problem: Problem,
    goal: Goal,
    memo: exact.Memo,
    root: SharedRoot,
    token: StopToken,
    logger: Logger | None,
) -> Searcher:
    if isinstance(listing := problem.listing, TabledListing):
        return TabledSearcher(problem, listing, goal, memo, root, token, logger)
    assert isinstance(listing, PackedListing)
    return PackedSearcher(problem, listing, goal, memo, token, logger)
