"""Playing a one-step strategy against every secret at once, on a pool of threads."""

import heapq
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._base.checks import flag
from .._base.errors import Undecided
from .._game.game import Game, view_of
from .._game.view import GameView
from .._native.core import Stopped, StopToken
from .._partition.listing import Builder, Chooser, Numbers, Played
from .._partition.listings import listed, require_listable
from .._partition.part_costs import BYTES_FOR_A_SIZE, PartCost
from .._partition.strategies import Strategy, StrategyLike, check_strategy, opening_number, ready
from .._runtime.monitor import Monitor, Progress, ProgressFunction
from .._runtime.pool import ThreadPool, WorkerPool
from .._text.codes import CodeLike
from .nodes import Nodes
from .tree import Tree

_JOBS_PER_THREAD = 64
_LEAST_SHARED = 2000  # Fewer secrets take less time than starting threads does.


def tree_bytes(game: GameView) -> int:
    """About the most memory that building a tree takes, beside the listed game."""
    return game.secrets.size * (64 + 3 * game.pegs)


class _Part(NamedTuple):
    """A range of the secrets that awaits its subtree."""

    start: int
    size: int
    depth: int
    reply: int
    played: Played


# A part's subtree, cut where those of its larger parts belong.
_Pieces = list[NDArray[np.void] | _Part]


class Building:
    """One tree, as it is built."""

    def __init__(self) -> None:
        self._builders: list[Builder] = []
        self._found = 0  # By builders that are gone.

    @property
    def found(self) -> int:
        """The secrets that have their place in the tree."""
        return self._found + sum(builder.found for builder in self._builders)

    def run(
        self,
        candidates: Numbers,
        played: Played,
        first: int | None,
        new_chooser: Callable[[StopToken], Chooser],
        monitor: Monitor,
    ) -> Nodes:
        secrets, root = candidates.copy(), _Part(0, len(candidates), 1, 0, played)
        threads = monitor.threads if len(secrets) >= _LEAST_SHARED else 1
        grain = len(secrets) // (threads * _JOBS_PER_THREAD if threads > 1 else 1)

        def new_worker(token: StopToken) -> Callable[[_Part], _Pieces]:
            self._builders.append(builder := new_chooser(token).builder())

            def work(part: _Part) -> _Pieces:
                guess = first if first is not None and part is root else -1
                # The other threads wait for the root's parts, so it keeps none for itself.
                most = 0 if threads > 1 and part is root else grain
                nodes, put_off = builder.build(secrets, *part, guess, most)
                pieces: _Pieces = []
                done = 0
                for place, later in put_off:
                    pieces += nodes[done:place], _Part(*later)
                    done = place
                return [*pieces, nodes[done:]]

            return work

        try:
            with closing(ThreadPool(threads, new_worker, monitor.token)) as pool:
                return Nodes.of_runs(_in_preorder(root, _build_parts(root, pool, monitor)))
        finally:  # A builder's token leads back here, through the progress function.
            self._found, self._builders = self.found, []


def _build_parts(
    root: _Part, pool: WorkerPool[_Part, _Pieces], monitor: Monitor
) -> dict[_Part, _Pieces]:
    built, waiting = {}, [(0, root)]  # The largest first.
    while True:
        # With one more in store for each, no thread waits for this one.
        room = min(len(waiting), 2 * pool.size - pool.busy)
        pool.submit([heapq.heappop(waiting)[1] for _ in range(room)])
        for part, pieces in pool.collect():
            built[part] = pieces
            for later in pieces:
                if isinstance(later, _Part):
                    heapq.heappush(waiting, (-later.size, later))
        if not waiting and not pool.busy:
            return built
        monitor.check()


def _in_preorder(root: _Part, built: Mapping[_Part, _Pieces]) -> Iterator[NDArray[np.void]]:
    waiting: _Pieces = [root]
    while waiting:
        if isinstance(piece := waiting.pop(), _Part):
            waiting += reversed(built[piece])
        else:
            yield piece


def build(
    game: Game,
    *,
    strategy: StrategyLike = "knuth",
    first: CodeLike | None = None,
    candidates_only: bool = False,
    threads: int | None = None,
    progress: ProgressFunction | None = None,
) -> Tree:
    """Play a `strategy` against every secret of the `game`, and return the tree of its guesses.

    A strategy is a name, a `part_cost`, or a function that gets an array of part sizes, a row for
    each guess, and returns a cost for each row. `first` fixes the opening. With `candidates_only`,
    every guess may be the secret. `threads` is by default the number of cores, and 1 for a
    function; the tree is the same on any number. `progress` is called a few times a second with a
    `Progress`; if it returns True, `build` raises `Undecided`.

    >>> from keypeg import Game, build
    >>> tree = build(Game(), strategy="knuth")
    >>> tree.first, tree.total, tree.worst
    ('1122', 5801, 5)
    """
    view = view_of(game)
    cost, only = check_strategy(strategy), flag("candidates_only", candidates_only)
    opening = None if first is None else view.read_guess(first)
    building = Building()
    if threads is None and callable(cost):  # It holds the GIL, and may not expect threads.
        threads = 1
    monitor = Monitor(threads, progress, lambda: Progress(building.found / game.size))
    table_bytes = BYTES_FOR_A_SIZE * game.size if isinstance(cost, PartCost) else 0
    require_listable(view, "building a tree", tree_bytes(view) + table_bytes)
    costs = ready(cost, game.size)
    try:
        monitor.check()
        listing = listed(view, monitor.token)
        number = opening_number(listing, opening, listing.secrets, only)
        nodes = building.run(
            listing.secrets, (), number, Strategy(listing, costs, only).chooser, monitor
        )
    except Stopped:
        raise Undecided(
            "the progress function stopped the build before its tree was whole"
        ) from None
    monitor.finish()
    return Tree(game, nodes)
