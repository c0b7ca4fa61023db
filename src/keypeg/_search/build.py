"""The tree of a strategy, with a checkpoint or an executor as a search has them."""

import pickle
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from functools import partial
from os import PathLike
from time import monotonic
from typing import Any, NamedTuple

from .._base.checks import flag, read_seed
from .._base.errors import KeypegError, TooLarge, Undecided
from .._base.wording import option, quote
from .._game.clues import Clue, ClueLike, read_clues, require_unfinished
from .._game.fields import game_fields
from .._game.game import Game, holding_guesses, view_of
from .._game.spaces import Code
from .._jobs.cluster import Cluster, check_executor
from .._native.core import Stopped, StopToken
from .._partition import local_search
from .._partition.listing import Numbers, Played
from .._partition.listings import listed, require_listable
from .._partition.local_search import MOST_NUMBERED, LocalSearch, can_search, read_effort
from .._partition.part_costs import BYTES_FOR_A_SIZE, PartCost, Tabulated
from .._partition.repairs import contradiction, fitting_secrets
from .._partition.strategies import (
    RANDOM,
    ReadyCost,
    Strategy,
    StrategyLike,
    check_strategy,
    opening_number,
    ready,
)
from .._partition.weighted import default_strategy
from .._runtime import tuning
from .._runtime.memory import require_memory
from .._runtime.monitor import Monitor, Progress, ProgressFunction
from .._runtime.pool import PerThread
from .._text.codes import CodeLike
from .._tree.building import Building, BuildTask, Built, NewChooser, tree_bytes
from .._tree.nodes import Nodes
from .._tree.tree import Tree

SEARCHED_BYTES = 14  # For each secret, at the peak of a local search.


class Recipe(NamedTuple):
    """All that decides the guesses of a tree, after its opening."""

    game: Game
    strategy: StrategyLike
    candidates_only: bool
    effort: int
    seed: int

    @property
    def search(self) -> LocalSearch | None:
        named = isinstance(self.strategy, str) and self.strategy == local_search.NAME
        if not named or not can_search(view := view_of(self.game)):
            return None
        return LocalSearch(view, self.candidates_only, self.effort, self.seed)

    def require_room(self, clues: Sequence[Clue]) -> None:
        view, size = view_of(self.game), self.game.size
        if self.search is None:
            tabulated = isinstance(self.strategy, PartCost)
            further = tree_bytes(view) + BYTES_FOR_A_SIZE * size * tabulated
            try:
                require_listable(view, "building a tree", further)
            except TooLarge as error:
                if not can_search(view) or view.guesses.size > MOST_NUMBERED:
                    raise
                raise TooLarge(f"{error}; or try {option('strategy', local_search.NAME)}") from None
        elif view.guesses.size > MOST_NUMBERED:
            raise TooLarge(
                f"this game has {view.guesses.size:,} codes, and a tree can have no more than "
                f"{MOST_NUMBERED:,}; use a smaller game, or play one secret at a time with Solver "
                "or hint"
            )
        elif not clues:
            _require_room_for(size)

    def choosers(self, cost: ReadyCost | None, token: StopToken) -> NewChooser:
        if search := self.search:
            return search.chooser
        cost = ready(self.strategy, self.game.size) if cost is None else cost
        listing = listed(view_of(self.game), token)
        return Strategy(listing, cost, self.candidates_only, self.seed).chooser

    def start(
        self, clues: Sequence[Clue], opening: Code | None, token: StopToken
    ) -> tuple[Numbers, Played, int | None]:
        """The candidates, which may be overwritten; the guesses played; and the opening."""
        view = view_of(self.game)
        played: Played = ()
        if search := self.search:
            if not len(secrets := search.secrets(clues, token)):
                raise contradiction(view, clues, [], False, len(clues))
            require_unfinished(view, clues)
            _require_room_for(len(secrets))
            opening = opening or (None if clues else search.opening(token))
        else:
            listing = listed(view, token)
            secrets = fitting_secrets(listing, listing.secrets, (), clues).copy()
            played = listing.played(clues)
        if clues and clues[-1].feedback == view.win:
            raise KeypegError("the last clue is a win, so there is nothing to build; drop it")
        return secrets, played, opening_number(view, clues, opening, secrets, self.candidates_only)


def _require_room_for(secrets: int) -> None:
    work = f"building a tree of {secrets:,} secrets"
    require_memory(SEARCHED_BYTES * secrets, work, "use a smaller game, or start from some clues")


def build(
    game: Game,
    *,
    strategy: StrategyLike | None = None,
    first: CodeLike | None = None,
    candidates_only: bool = False,
    clues: Iterable[ClueLike] = (),
    effort: int | None = None,
    seed: int = 0,
    threads: int | None = None,
    checkpoint: str | PathLike[str] | None = None,
    executor: Executor | None = None,
    progress: ProgressFunction | None = None,
) -> Tree:
    """Play a strategy against every secret, and return the tree of its guesses.

    The tree is the same on any threads, kernel or executor.

    Args:
        game: The game that is played.
        strategy: A name, a `part_cost`, or a function that gets an array of part sizes, a row for
            each guess, and returns a cost for each row. "local-search" serves the largest boards.
            By default it is "knuth"; or "low-average", where some secrets are likelier.
        first: The guess to open with.
        candidates_only: Guess only codes that may be the secret.
        clues: Those played so far. Only the secrets that fit them count.
        effort: For "local-search": from 1, about in proportion to the time; by default 2.
        seed: For "local-search" and "random": another gives another tree.
        threads: By default the number of cores, and 1 for a function.
        checkpoint: A file that keeps the work. The same call goes on from it.
        executor: A process pool or a Dask cluster to run on.
        progress: Called a few times a second with a `Progress`. If it returns True, `build` raises
            `Undecided`.

    >>> from keypeg import Game, build
    >>> tree = build(Game(), strategy="knuth")
    >>> tree.first, tree.total, tree.worst
    ('1122', 5801, 5)
    """
    view = view_of(game)
    strategy = check_strategy(default_strategy(view) if strategy is None else strategy)
    if effort is not None and not (isinstance(strategy, str) and strategy == local_search.NAME):
        needed = option("strategy", local_search.NAME)
        raise KeypegError(f"{option('effort')} is for {needed}; add that, or leave it out")
    only = flag("candidates_only", candidates_only)
    read, opening = read_clues(view, clues), None if first is None else view.read_guess(first)
    game = holding_guesses(game, filter(None, [opening, *(clue.guess for clue in read)]))
    recipe = Recipe(game, strategy, only, read_effort(effort), read_seed(seed))
    executor = None if executor is None else check_executor(executor)
    clock = _Clock()
    # A function holds the GIL, and may not expect threads.
    monitor = Monitor(
        1 if threads is None and callable(strategy) else threads, progress, clock.status
    )
    recipe.require_room(read)
    cost = None if recipe.search else ready(strategy, game.size)
    try:
        with ExitStack() as stack:
            monitor.check()
            cluster, store = None, None
            if executor is not None:
                size = None if threads is None else monitor.threads
                cluster = _cluster(executor, recipe, cost, size, monitor)
                stack.callback(cluster.close)
            if checkpoint is not None:
                from .._jobs.build_checkpoint import BuildCheckpoint  # It needs SQLite.

                asked = _question(recipe, cost, read, opening)
                store = stack.enter_context(closing(BuildCheckpoint(checkpoint, asked)))
            choosers = recipe.choosers(cost, monitor.token)  # First, as they keep the listing.
            secrets, played, number = recipe.start(read, opening, monitor.token)
            tasks = tuning.LOCAL_TASKS if recipe.search else 1
            if store or cluster:
                tasks = tuning.KEPT_TASKS
            building = clock.start(Building(tasks, store), len(secrets))
            nodes = building.run(secrets, played, number, choosers, monitor, cluster)
    except Stopped:
        raise Undecided(
            "the progress function stopped the build before its tree was whole"
        ) from None
    monitor.finish()
    return Tree(game, nodes, read)


def searched_tree(
    recipe: Recipe, clues: Sequence[Clue], opening: Code | None, monitor: Monitor
) -> Nodes:
    """That of a local search, for a caller with a monitor of its own."""
    start, choosers = (
        recipe.start(clues, opening, monitor.token),
        recipe.choosers(None, monitor.token),
    )
    return Building(tuning.LOCAL_TASKS).run(*start, choosers, monitor)


class _Clock:
    """Tells the time left from the pace of this call, whatever a checkpoint held."""

    def __init__(self) -> None:
        self._building: Building | None = None

    def start(self, building: Building, secrets: int) -> Building:
        self._building, self._secrets, self._started = building, secrets, monotonic()
        return building

    def status(self) -> Progress:
        if self._building is None:
            return Progress(0.0)
        found, spent = self._building.found, monotonic() - self._started
        own, left = found - self._building.recalled, self._secrets - found
        known = not left or own > left / 200
        return Progress(
            found / self._secrets, seconds_left=spent * left / max(own, 1) if known else None
        )


def _question(
    recipe: Recipe, cost: ReadyCost | None, clues: Sequence[Clue], opening: Code | None
) -> dict[str, Any]:
    """A function is known only by its name."""
    strategy: object = recipe.strategy
    if isinstance(cost, Tabulated) and not isinstance(strategy, str):
        strategy = cost.digest[1].hex()
    elif callable(strategy):
        strategy = getattr(strategy, "__qualname__", type(strategy).__qualname__)
    return {
        "game": game_fields(view_of(recipe.game)),
        "strategy": strategy,
        "list of clues": sorted(clues),
        "first guess": opening,
        "choice of candidates_only": recipe.candidates_only,
        "effort or seed": [recipe.effort, recipe.seed]
        if recipe.search or strategy == RANDOM
        else None,
    }


def _cluster(
    executor: Executor, recipe: Recipe, cost: ReadyCost | None, size: int | None, monitor: Monitor
) -> Cluster[Built]:
    if isinstance(cost, Tabulated) and not isinstance(recipe.strategy, str):
        recipe = recipe._replace(strategy=PartCost(partial(_given_costs, cost.costs)))
    try:
        return Cluster(executor, partial(_serve, recipe), size, monitor)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise KeypegError(
            f"the strategy cannot be sent to an executor ({quote(error)}); use a function that "
            "its workers can import, or part_cost"
        ) from None


def _given_costs(costs: Any, sizes: Any) -> Any:
    return costs


def _serve(recipe: Recipe) -> PerThread[BuildTask, Built]:
    """In a worker's process."""
    choosers = recipe.choosers(None, StopToken())

    def new_worker() -> Any:
        return partial(BuildTask.do, builder=choosers(StopToken()).builder())

    return PerThread(new_worker)
