"""The best possible strategy, with proof."""

from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from os import PathLike

from .._base.errors import Undecided
from .._base.names import Objective
from .._game.clues import ClueLike
from .._game.game import Game
from .._native.core import Stopped
from .._native.exact import INFINITE, Bounds
from .._partition.local_search import can_search
from .._runtime.monitor import Progress, ProgressFunction
from .._text.codes import CodeLike
from .._tree.result import Result
from .call import Call, result_on_error
from .one_step import QUICKEST, strategies_for
from .optimizer import Optimizer, until_stopped
from .tasks import Problem

_SEARCHED = 10_000  # On fewer candidates, a beam search is as quick as a local search, and better.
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

    Args:
        game: Any game that can be listed; with a `time_limit`, a larger board too.
        objective: The least "total" of guesses, "worst" game or "cost"; or the most "wins".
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
    optimizer: Optimizer | None = None
    found: list[Result] = []  # Where there is no optimizer.
    call = Call(
        game,
        lambda: optimizer.status() if optimizer else _status(found),
        objective=objective,
        max_guesses=max_guesses,
        costs=costs,
        clues=clues,
        first=first,
        candidates_only=candidates_only,
        beat=beat,
        symmetry=symmetry,
        time_limit=time_limit,
        threads=threads,
        memory=memory,
        checkpoint=checkpoint,
        executor=executor,
        progress=progress,
        certificate=certificate,
        force=force,
    )

    if call.out_of_reach:
        return _best_searched(call, found)

    def best() -> Result | None:
        if optimizer is None or optimizer.tree is None:
            return None
        return call.result(optimizer.tree, optimizer.criterion.figure(optimizer.lower))

    with result_on_error(best), ExitStack() as stack:
        # The first tree is quick, and gets a little grace, so that there is always an answer.
        patient = call.monitor.with_grace()
        try:
            problem = call.problem(patient.token)
            store = stack.enter_context(closing(call.store(problem)))
            optimizer = Optimizer(problem, objective, call.guesses, store, call.beat, call.costs)
            optimizer.build(QUICKEST, patient)
        except Stopped:
            raise Undecided("stopped before any strategy was found; allow more time") from None
        strategies = _strategies(call, optimizer)
        with closing(call.pool(problem)) as pool:
            if call.stoppable and can_search(call.view) and len(problem.candidates) >= _SEARCHED:
                optimizer.offer_new(call.searched_trees(_share(problem), call.monitor))
            optimizer.solve(strategies, call.anytime, pool, call.monitor)
        optimizer.break_ties(call.memory, call.monitor)
        if optimizer.tree is not None or optimizer.lower == INFINITE:
            call.certify(problem, store, optimizer.criterion.known_figure(optimizer.lower))
        call.monitor.finish()

    if (result := best()) is None:
        raise call.no_strategy(optimizer.lower)
    return result


def _strategies(call: Call, optimizer: Optimizer) -> Sequence[str]:
    """The one-step trees to build. A search that may be stopped must do as well as any of them;
    one for the least total that is sure to end needs only a good tree to beat."""
    every = strategies_for(call.objective)
    if call.objective != "total" or (call.stoppable and not call.anytime.after):
        return every
    if call.view.rule.packed:
        return every if call.question.max_guesses else every[:1]
    # A tabled search finds one sooner than a strategy does, unless the first tree is far off.
    far_off = optimizer.tree is not None and optimizer.tree_cost > 2 * optimizer.lower
    return every[:1] if far_off or call.stoppable or call.beat is not None else ()


def _share(problem: Problem) -> float:
    """Of the time, for local searches. The larger the board, the less a beam search can do."""
    return min(0.5, len(problem.candidates) / 1e6)


def _best_searched(call: Call, found: list[Result]) -> Result:
    """The best of some local searches, beside the bound that counting gives. `found` holds it."""
    bounds = Bounds(call.view.rule.reply_count(call.view.pegs), False, True, False)
    lower = bounds.least(min(call.game.size, _MOST_COUNTED), call.guesses)
    with result_on_error(lambda: found and found[0]), until_stopped():
        for nodes in call.searched_trees(1, call.monitor.with_grace()):
            result = call.result(nodes, lower)
            if result.tree.worst <= call.guesses and (not found or result.value < found[0].value):
                found[:] = [result]
            del result, nodes
    call.monitor.finish()
    if not found:
        raise call.no_strategy(lower)
    return found[0]


def _status(found: Sequence[Result]) -> Progress:
    return Progress(None, found[0].value, found[0].bound) if found else Progress()
