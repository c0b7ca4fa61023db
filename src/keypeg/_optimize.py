"""The best possible strategy, with proof."""

from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from os import PathLike

from ._checks import flag, seconds, whole
from ._clues import Clue, ClueLike, read_clues
from ._crew import Crew, Progress, ProgressFunction, usable_cores
from ._errors import Infeasible, KeypegError, Undecided
from ._game import Game, require_game
from ._growth import to_tree, tree_bytes
from ._listed import Listed, listed, require_listable
from ._memory import require_memory
from ._native.bounds import UNREACHABLE
from ._native.grower import parents
from ._native.watch import Stopped
from ._repairs import fitting_secrets
from ._result import Result
from ._search.campaign import Manner
from ._search.cluster import Cluster, check_executor
from ._search.optimizer import ONE_STEP, Optimizer
from ._search.staff import Staff, Threads
from ._search.store import Store
from ._search.units import UNLIMITED, Position
from ._search.workshop import DEFAULT_MEMORY, Workshop, searcher_bytes
from ._spaces import Code
from ._strategies import opening_number
from ._text.alphabet import CodeLike
from ._wording import count, quote

OBJECTIVES = ("total", "worst", "wins")


def optimize(
    game: Game,
    *,
    objective: str = "total",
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
    `beat`, it also stops once it has proved that no strategy does.
    """
    game, guesses = require_game(game), _check_goal(objective, max_guesses)
    read, only = read_clues(game, clues), flag("candidates_only", candidates_only)
    opening = None if first is None else game._read_guess(first)
    beat, symmetry = None if beat is None else whole("beat", beat, 0), flag("symmetry", symmetry)
    memory = DEFAULT_MEMORY if memory is None else whole("memory", memory, 0)
    executor = None if executor is None else check_executor(executor)
    optimizer: Optimizer | None = None
    crew = Crew(
        threads,
        progress,
        lambda: optimizer.status() if optimizer else Progress(),
        seconds("time_limit", time_limit),
    )
    size = None if threads is None else crew.threads
    if executor:
        crew.threads = min(crew.threads, usable_cores())
    require_listable(game, "searching", tree_bytes(game) + crew.threads * searcher_bytes(game))
    require_memory(memory, "the search's tables", "give them less memory")

    watched = progress is not None or time_limit is not None
    manner = Manner(watched or checkpoint is not None or executor is not None, watched)
    with ExitStack() as stack:
        # The first tree is quick, and gets a little grace, so that there is always an answer.
        patient = crew.with_grace()
        try:
            position = _position(listed(game, patient.watch, symmetry), read, opening, only)
            store = Store()
            if checkpoint is not None:
                from ._search.checkpoint import Checkpoint, question  # Most calls need no SQLite.

                store = Checkpoint(checkpoint, question(position, objective, guesses, read, beat))
                stack.callback(store.close)
            optimizer = Optimizer(position, objective, guesses, store, beat)
            optimizer.build("simple", patient)
        except Stopped:
            raise Undecided("stopped before any strategy was found; allow more time") from None
        staff: Staff = (
            Cluster(executor, position, memory, size)
            if executor
            else Threads(Workshop(position, memory), crew)
        )
        # Where nothing can stop it, a search for the least total needs only one good tree to beat.
        one_will_do = not watched and objective == "total" and max_guesses is None
        with closing(staff):
            optimizer.solve(ONE_STEP[:1] if one_will_do else ONE_STEP, manner, staff, crew)
    crew.finish()

    within = f"within {count(guesses, 'guess')}"
    if optimizer.low == UNREACHABLE:
        raise Infeasible(f"no strategy finds every secret {within}; allow more, or seek most wins")
    if (nodes := optimizer.tree) is None:
        raise Undecided(
            f"stopped before a strategy {within} was found or ruled out; allow more time"
        )
    nodes["parent"] = parents(nodes["depth"])
    value, bound = optimizer.figure(optimizer.cost), optimizer.figure(optimizer.low)
    return Result(to_tree(position.table, nodes, read), objective, value, bound)


def _position(table: Listed, clues: Sequence[Clue], opening: Code | None, only: bool) -> Position:
    candidates = fitting_secrets(table, table.secrets, (), clues)
    if clues and clues[-1].feedback == table.game._win:
        raise KeypegError("the last clue is a win, so there is nothing to search; drop it")
    return Position(table, candidates, opening_number(table, opening, candidates, only), only)


def _check_goal(objective: object, max_guesses: object) -> int:
    if not isinstance(objective, str) or objective not in OBJECTIVES:
        raise KeypegError(
            f"there is no objective {quote(objective)}; choose {', '.join(OBJECTIVES)}"
        )
    if max_guesses is not None:
        return min(whole("max_guesses", max_guesses, 1), UNLIMITED)
    if objective == "wins":
        raise KeypegError("the objective wins needs max_guesses (--max-guesses) to win within")
    return UNLIMITED
