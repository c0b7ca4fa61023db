"""The best possible strategy, with proof."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, closing, contextmanager
from os import PathLike
from typing import get_args

from .._base.checks import flag, seconds, whole
from .._base.errors import Infeasible, KeypegError, KeypegWarning, Undecided
from .._base.names import Objective
from .._base.wording import count, option, quote
from .._game.clues import Clue, ClueLike, read_clues, require_legal
from .._game.game import Game, view_of
from .._game.spaces import Code
from .._native.core import Stopped
from .._native.exact import INFINITE
from .._partition.listing import Listing
from .._partition.listings import listed, require_listable
from .._partition.repairs import fitting_secrets
from .._partition.strategies import opening_number
from .._runtime.cores import usable_cores
from .._runtime.memory import require_memory
from .._runtime.monitor import Monitor, Progress, ProgressFunction
from .._text.codes import CodeLike
from .._tree.building import tree_bytes
from .._tree.tree import Tree
from .cluster import Cluster, check_executor
from .optimizer import ONE_STEP, Optimizer
from .result import Result
from .scheduler import Anytime
from .searchers import searcher_bytes
from .store import Store
from .tasks import UNLIMITED, Problem
from .worker import DEFAULT_MEMORY, SearchPool, on_threads

OBJECTIVES = get_args(Objective)
_QUICK_PROOF = 100_000_000  # Work, of a fifth of a second or so.


def optimize(
    game: Game,
    *,
    objective: Objective = "total",
    max_guesses: int | None = None,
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
) -> Result:
    """The strategy with the least `total` of guesses, the least `worst` game, or the most `wins`.

    If it is stopped, the result holds the best tree so far, and is not `proven`. With a value to
    `beat`, it also stops once it has proved that no strategy does. If an error or Ctrl-C ends it
    once a tree is known, the exception has the best so far as its `result`.
    """
    if checkpoint is not None:
        from .checkpoint import Checkpoint, question, with_stored_letters  # It needs SQLite.

        game = with_stored_letters(game, checkpoint)
    view, guesses = view_of(game), _check_goal(objective, max_guesses)
    read, only = read_clues(view, clues), flag("candidates_only", candidates_only)
    opening = None if first is None else view.read_guess(first)
    beat, symmetry = None if beat is None else whole("beat", beat, 0), flag("symmetry", symmetry)
    memory = DEFAULT_MEMORY if memory is None else whole("memory", memory, 0)
    executor = None if executor is None else check_executor(executor)
    optimizer: Optimizer | None = None
    monitor = Monitor(
        threads,
        progress,
        lambda: optimizer.status() if optimizer else Progress(),
        seconds("time_limit", time_limit),
    )
    size = None if threads is None else monitor.threads
    if executor:
        monitor.threads = min(monitor.threads, usable_cores())
    require_listable(view, "searching", tree_bytes(view) + monitor.threads * searcher_bytes(view))
    if not executor:  # Else each worker checks it.
        require_memory(memory, "the search's tables", "give them less memory")

    def best() -> Result | None:
        if optimizer is None or optimizer.tree is None:
            return None
        value, bound = optimizer.figure(optimizer.tree_cost), optimizer.figure(optimizer.lower)
        return Result(Tree(game, optimizer.tree, read), objective, value, bound)

    stoppable = progress is not None or time_limit is not None
    # With marks, most searches from a given opening end sooner than their beams would.
    after = _QUICK_PROOF if first is not None and not view.rule.packed and time_limit is None else 0
    anytime = Anytime(stoppable or checkpoint is not None or executor is not None, stoppable, after)
    with _result_on_error(best), ExitStack() as stack:
        # The first tree is quick, and gets a little grace, so that there is always an answer.
        patient = monitor.with_grace()
        try:
            problem = _problem(listed(view, patient.token, symmetry), read, opening, only)
            store = Store()
            if checkpoint is not None:
                asked = question(problem, objective, guesses, read, beat)
                store = Checkpoint(checkpoint, asked, view.rule.packed)
                stack.callback(store.close)
            optimizer = Optimizer(problem, objective, guesses, store, beat)
            optimizer.build("simple", patient)
        except Stopped:
            raise Undecided("stopped before any strategy was found; allow more time") from None
        pool: SearchPool = (
            Cluster(executor, problem, memory, size)
            if executor
            else on_threads(problem, memory, monitor)
        )
        # Where nothing can stop it, a search for the least total needs only one good tree to beat.
        # A tabled search finds one sooner than a strategy does.
        strategies: Sequence[str] = ONE_STEP
        if objective == "total" and not view.rule.packed:
            strategies = () if time_limit is None and beat is None else ONE_STEP[:1]
        elif objective == "total" and not stoppable and max_guesses is None:
            strategies = ONE_STEP[:1]
        with closing(pool):
            optimizer.solve(strategies, anytime, pool, monitor)
        monitor.finish()

    within = f"within {count(guesses, 'guess')}"
    if optimizer.lower == INFINITE:
        raise Infeasible(f"no strategy finds every secret {within}; allow more, or seek most wins")
    if (result := best()) is None:
        raise Undecided(
            f"stopped before a strategy {within} was found or ruled out; allow more time"
        )
    return result


@contextmanager
def _result_on_error(best: Callable[[], Result | None]) -> Iterator[None]:
    """Other errors are left out: after a failed cross-check, the bound is not to be trusted."""
    try:
        yield
    except (KeypegError, KeypegWarning, MemoryError, KeyboardInterrupt) as error:
        if result := best():
            vars(error)["result"] = result
            error.add_note("The best strategy so far is in this exception's `result`.")
        raise


def _problem(listing: Listing, clues: Sequence[Clue], opening: Code | None, only: bool) -> Problem:
    candidates = fitting_secrets(listing, listing.secrets, (), clues)
    if clues and clues[-1].feedback == listing.game.win:
        raise KeypegError("the last clue is a win, so there is nothing to search; drop it")
    if opening is not None:
        require_legal(listing.game, clues, opening)
    first = opening_number(listing, opening, candidates, only)
    return Problem(listing, candidates, first, only, listing.played(clues))


def _check_goal(objective: object, max_guesses: object) -> int:
    if not isinstance(objective, str) or objective not in OBJECTIVES:
        raise KeypegError(
            f"there is no objective {quote(objective)}; choose {', '.join(OBJECTIVES)}"
        )
    if max_guesses is not None:
        return min(whole("max_guesses", max_guesses, 1), UNLIMITED)
    if objective == "wins":
        raise KeypegError(f"the objective wins needs {option('max_guesses')} to win within")
    return UNLIMITED
