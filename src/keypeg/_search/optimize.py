"""The best possible strategy, with proof."""

import math
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from dataclasses import replace
from os import PathLike

from .._base.errors import Undecided
from .._base.names import Objective
from .._game.clues import ClueLike
from .._game.game import Game
from .._native.core import Stopped
from .._native.search import INFINITE, Bounds
from .._partition.local_search import can_search
from .._planning.one_step import QUICKEST, strategies_for
from .._planning.optimizer import NO_TREES, FurtherTrees, Optimizer, until_stopped
from .._runtime import tuning
from .._runtime.monitor import Progress, ProgressFunction
from .._text.codes import CodeLike
from .._tree.result import Result
from .call import Call, result_on_error
from .search import Search

_MOST_COUNTED = 1 << 30


def optimize(
    game: Game,
    *,
    objective: Objective = "total",
    max_guesses: int | None = None,
    costs: Iterable[int] | None = None,
    clues: Iterable[ClueLike] = (),
    first: CodeLike | None = None,
    candidates_only: bool = False,
    beat: int | None = None,
    symmetry: bool = True,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int | None = None,
    checkpoint: str | PathLike[str] | None = None,
    executor: Executor | None = None,
    progress: ProgressFunction | None = None,
    certificate: str | PathLike[str] | None = None,
    force: bool = False,
) -> Result:
    """The best possible strategy, with proof.

    If it is stopped, the result holds the best tree so far, and is not `proven`. If an error or
    Ctrl-C ends it once a tree is known, the exception has the best so far as its `result`.

    Once a value of "worst", "wins" or "cost" is proved, a limited share of the work goes into
    shorter games at the same value. A proven value is the same on any number of threads, but the
    tree may be another.

    Args:
        game: Any game that can be listed; with a `time_limit`, a larger board too.
        objective: The least "total" of guesses, "worst" game or "cost"; or the most "wins". All
            but "worst" go by the game's weights, if it has any.
        max_guesses: The guesses allowed after the clues. "wins" needs it.
        costs: For "cost": what a secret costs if found with 1, 2, ... guesses. None takes more.
        clues: Those played so far. Only the secrets that fit them count.
        first: The guess to open with.
        candidates_only: Guess only codes that may be the secret.
        beat: A value. The search ends once it has proved that no strategy beats it.
        symmetry: False relabels no pegs or symbols: slow, as a check.
        time_limit: In seconds.
        threads: By default, the cores that the process may use.
        memory: Bytes for the memos, 320 MiB by default.
        checkpoint: A file that keeps the work. The same call goes on from it.
        executor: A process pool or a Dask cluster to run on.
        progress: Called with a `Progress`. It stops the search by returning True.
        certificate: A file to write, from which `check` proves the result with no search.
            It replaces only a certificate; and if the search ends unproved, not a stronger one.
        force: Let the certificate replace any file but a checkpoint in use.

    Raises:
        Infeasible: No strategy finds every secret within `max_guesses`.
        Undecided: It was stopped before it had a strategy that does.

    >>> from keypeg import Game, optimize
    >>> result = optimize(Game())
    >>> result.value, result.proven, result.tree.first
    (5625, True, '1123')
    """
    call = Call(locals())
    return _best_searched(call) if call.out_of_reach else _best_proved(call)


def _best_proved(call: Call) -> Result:
    optimizer: Optimizer | None = None

    def best() -> Result | None:
        if optimizer is None or optimizer.tree is None:
            return None
        return call.result(optimizer.tree, optimizer.criterion.figure(optimizer.lower))

    with result_on_error(best), ExitStack() as stack:
        # The first tree is quick, and gets a little grace, so that there is always an answer.
        patient, question = call.monitor.with_grace(), call.question
        try:
            search = call.search(patient.token)
            store = stack.enter_context(closing(call.store(search.problem)))
            optimizer = search.optimizer(
                question.objective,
                call.max_guesses,
                costs=question.costs,
                beat=call.beat,
                store=store,
            )
            stack.enter_context(call.monitor.watching(optimizer.status))
            optimizer.build(QUICKEST, patient)
        except Stopped:
            raise Undecided("stopped before any strategy was found; allow more time") from None
        with closing(search):
            optimizer.solve(_strategies(call, search, optimizer), _further_trees(call, search))
            search.close_pool()
            optimizer.break_ties()
        if optimizer.tree is not None or optimizer.lower == INFINITE:
            call.certify(search.problem, store, optimizer.criterion.known_figure(optimizer.lower))
        call.monitor.finish()

    if (result := best()) is None:
        raise call.no_strategy(optimizer.lower)
    return result


def _strategies(call: Call, search: Search, optimizer: Optimizer) -> Sequence[str]:
    """The one-step trees to build first. A search for the least total needs only a good one."""
    objective, soon = call.question.objective, search.problem.listing.soon_finds_a_tree
    every = strategies_for(search.problem, objective)
    if objective in ("wins", "cost") or (not soon and objective == "worst"):
        return every
    if not soon:
        return every if call.question.max_guesses else every[:1]
    far_off = optimizer.tree is not None and optimizer.tree_cost > 2 * optimizer.lower
    return every[:1] if objective == "worst" or far_off or call.beat is not None else ()


def _further_trees(call: Call, search: Search) -> FurtherTrees:
    """A search that may be stopped must do as well as any one-step strategy or local search."""
    if not call.stoppable:
        return NO_TREES
    size = len(search.problem.candidates)
    strategies = strategies_for(search.problem, call.question.objective)
    if size < tuning.LOCAL_SEARCH_FROM or not can_search(call.view):
        return FurtherTrees(strategies)
    # The larger the board, the less a beam search can do, and the more time these get.
    seconds = call.monitor.seconds_left()
    if seconds < math.inf:
        seconds = min(0.5, size / 1e6) * min(seconds, search.problem.pairs / 3e6)
    return FurtherTrees(strategies, call.searched_trees(seconds, call.monitor))


def _best_searched(call: Call) -> Result:
    """The best of some local searches, beside the bound that counting gives."""
    bounds = Bounds(call.view.rule.reply_count(call.view.pegs), False, True, False)
    lower = bounds.least(min(call.view.secrets.size, _MOST_COUNTED), call.max_guesses)
    lower *= call.view.weight_unit
    best: Result | None = None
    with call.monitor.watching(lambda: Progress(None, best.value, lower) if best else Progress()):
        with result_on_error(lambda: best), until_stopped():
            for nodes in call.searched_trees(
                call.monitor.seconds_left(), call.monitor.with_grace()
            ):
                found = call.result(nodes, lower)
                if found.tree.worst <= call.max_guesses and (not best or found.value < best.value):
                    best = found
                del found, nodes  # Else a third tree would need room.
        call.monitor.finish()
    if best is None:
        raise call.no_strategy(lower)
    return replace(best, cpu_seconds=call.monitor.cpu_seconds)
