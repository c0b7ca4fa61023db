"""What `optimize` and `evaluate` share: their arguments, and what a search is given to run on."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from time import monotonic
from typing import Any

from .._base.checks import flag, seconds, whole
from .._base.errors import KeypegError, KeypegWarning, TooLarge, Undecided
from .._base.wording import option
from .._check.statement import OBJECTIVES as CERTIFIED
from .._check.statement import Statement, require_checkable
from .._game.clues import read_clues
from .._game.game import holding_guesses, view_of
from .._game.spaces import Code
from .._jobs.cluster import check_executor
from .._jobs.searchers import DEFAULT_MEMORY
from .._jobs.store import Store
from .._jobs.tasks import Goal, Problem
from .._native.core import StopToken
from .._native.search import INFINITE
from .._partition.listings import listed, require_listable, searcher_bytes
from .._partition.local_search import DEFAULT_EFFORT, MOST_EFFORT, NAME, can_search
from .._partition.repairs import fitting_secrets
from .._partition.strategies import opening_number
from .._partition.tabled import MOST_ROOT_CELLS
from .._partition.weighted import LOW_AVERAGE
from .._planning.criterion import check_costs, check_goal
from .._planning.workers import Anytime
from .._runtime import tuning
from .._runtime.cores import usable_cores
from .._runtime.memory import require_memory
from .._runtime.monitor import Monitor, Progress
from .._tree.building import tree_bytes
from .._tree.nodes import UNLIMITED, Nodes
from .._tree.outputs import Others, Output
from .._tree.question import Question
from .._tree.result import Result
from .build import Recipe, searched_tree
from .saving import save_proof
from .search import Search


class Call:
    """The checked arguments."""

    def __init__(self, given: Mapping[str, Any], guesses: Sequence[Code] = ()) -> None:
        """`given` has those of `optimize` or `evaluate` by name; that rates the `guesses`."""
        game, objective, self._checkpoint = given["game"], given["objective"], given["checkpoint"]
        if self._checkpoint is not None:
            from .._jobs.checkpoint import with_stored_letters  # It needs SQLite.

            game = with_stored_letters(game, self._checkpoint)
        limit = check_goal(objective, given["max_guesses"])
        costs = check_costs(objective, given["costs"])[:limit]
        self.max_guesses = len(costs) or limit
        self._certificate = _certificate(given)
        clues = read_clues(view_of(game), given["clues"])
        first = None if given["first"] is None else view_of(game).read_guess(given["first"])
        game = holding_guesses(game, filter(None, [first, *guesses, *(c.guess for c in clues)]))
        self.view = view_of(game)
        self.question = Question(
            game,
            clues,
            objective,
            None if self.max_guesses == UNLIMITED and objective != "wins" else self.max_guesses,
            first,
            flag("candidates_only", given["candidates_only"]),
            costs=costs,
        )
        self.beat = None if given["beat"] is None else whole("beat", given["beat"], 0)
        self._symmetry = flag("symmetry", given["symmetry"])
        memory, executor, threads = given["memory"], given["executor"], given["threads"]
        self._memory = DEFAULT_MEMORY if memory is None else whole("memory", memory, 0)
        self._executor = None if executor is None else check_executor(executor)
        progress, self._time_limit = given["progress"], seconds("time_limit", given["time_limit"])
        self.monitor = Monitor(threads, progress, Progress, self._time_limit)
        self._size = None if threads is None else self.monitor.threads
        if executor:
            self.monitor.threads = min(self.monitor.threads, usable_cores())
        self.stoppable = progress is not None or self._time_limit is not None
        self.stats: Counter[str] = Counter()

    @property
    def out_of_reach(self) -> bool:
        """Is it limited in time, on a board where only a local search would get anywhere?"""
        limited = self.monitor.seconds_left() < math.inf and self.question.objective == "total"
        plain = not (self._checkpoint or self._executor or self._certificate or self.question.clues)
        large = self.view.secrets.size > tuning.MOST_IN_REACH and not self.view.has_uneven_weights
        return limited and plain and large and can_search(self.view)

    def searched_trees(self, seconds: float, monitor: Monitor) -> Iterator[Nodes]:
        """Those of local searches, of ever more effort, in so much time. `monitor` is for the
        first."""
        question = self.question
        recipe = Recipe(question.game, NAME, question.candidates_only, 1, 0)
        recipe.require_room(question.clues)
        end = monotonic() + seconds
        while True:
            started = monotonic()
            yield searched_tree(recipe, question.clues, question.first, monitor)
            left, monitor = end - monotonic(), self.monitor
            pace = (monotonic() - started + 1e-3) / recipe.effort
            fits = 0.8 * left / pace if left < math.inf else DEFAULT_EFFORT
            if (effort := int(min(4 * recipe.effort, fits, MOST_EFFORT))) <= recipe.effort:
                return
            recipe = recipe._replace(effort=effort)

    def search(self, token: StopToken) -> Search:
        problem = self._problem(token)
        anytime = Anytime(self._work_alone(problem), self.stoppable)
        where = self._memory, self._executor, self._size
        return Search(problem, self.monitor, anytime, *where, self.stats)

    def _work_alone(self, problem: Problem) -> int:
        """What the proof gets before anything is done for an early answer."""
        if problem.pairs > min(tuning.SHORT_PROOF, 1e9 * self.monitor.seconds_left()):
            return 0  # It would not end.
        # A beam search finds a tree that is in time far sooner than a proof stumbles on one.
        kept = self._checkpoint is not None or self._executor is not None
        if kept or self.question.objective == "worst":
            quick = problem.first is not None and problem.listing.soon_finds_a_tree
            return tuning.QUICK_PROOF if quick else 0
        return tuning.SHORT_PROOF

    def _problem(self, token: StopToken) -> Problem:
        view, question = self.view, self.question
        clues, only = question.clues, question.candidates_only
        if question.objective == "worst" and view.weights:  # It counts each secret alike.
            view = view.without_weights
        if self._certificate is not None:
            require_checkable(view, 0 if clues else view.secrets.size)
        searchers = self.monitor.threads * searcher_bytes(view)
        require_listable(view, "searching", tree_bytes(view) + searchers)
        if not self._executor:  # Else each worker checks it.
            require_memory(self._memory, "the search's tables", "give them less memory")
        listing = listed(view, token, self._symmetry)
        candidates = fitting_secrets(listing, listing.secrets, (), clues)
        if clues and clues[-1].feedback == view.win:
            raise KeypegError("the last clue is a win, so there is nothing to search; drop it")
        if self._certificate is not None:
            require_checkable(view, len(candidates))
        first = opening_number(view, clues, question.first, candidates, only)
        problem = Problem(listing, candidates, first, only, listing.played(clues), view.weight_unit)
        self._require_searchable(problem)
        return problem

    def _require_searchable(self, problem: Problem) -> None:
        size, costs = len(problem.candidates), self.question.costs
        if problem.lacks_table:
            raise TooLarge(
                f"a search with weights needs a table of replies, and {size:,} secrets by "
                f"{problem.listing.count:,} guesses are more than its {MOST_ROOT_CELLS:,} cells; "
                f"start from some clues, or build the tree of {option('strategy', LOW_AVERAGE)}"
            )
        dearest = INFINITE // 2 // max(1, problem.weight(Goal(True, 0), problem.candidates))
        if costs and max(costs) >= dearest:
            heavy = "so many secrets" if problem.listing.weights is None else "such weights"
            raise TooLarge(f"on {heavy}, a cost must be below {dearest:,}")
        if problem.listing.weights is not None and min(size, self.max_guesses) >= dearest:
            raise TooLarge(
                f"with such weights, a total could overflow; divide them all, or set "
                f"{option('max_guesses')} below {dearest:,}"
            )

    def store(self, problem: Problem, ranking: Mapping[str, object] | None = None) -> Store:
        """`ranking` is what `evaluate` adds to the question."""
        logged = self._certificate is not None
        if self._checkpoint is None:
            return Store(logged)
        from .._jobs.checkpoint import Checkpoint, checkpoint_question

        asked = checkpoint_question(problem, self.question, self.beat)
        if ranking:
            asked["ranking"] = ranking
        return Checkpoint(self._checkpoint, asked, logged)

    def result(self, tree: Nodes, bound: int) -> Result:
        result = self.question.result(tree, bound, self.monitor.cpu_seconds)
        return replace(result, stats={**result.stats, **self.stats})

    def certify(self, problem: Problem, store: Store, bound: int | None) -> None:
        """Write the certificate, if one is wanted. With no bound, no strategy is in time."""
        if self._certificate is None or store.transcript is None:
            return
        statement = Statement(**vars(self.question), bound=bound, tree=store.tree)
        count_guesses, left, lower = statement.first_claim(problem.candidates)
        claims = store.transcript.claims(problem, Goal(count_guesses, left), lower, StopToken())
        try:
            save_proof(self._certificate, statement, claims)
        except KeypegError as error:
            if bound is not None:
                raise
            raise KeypegError(f"{statement.infeasibility()}; but {error}") from None

    def no_strategy(self, lower: int) -> KeypegError:
        """Why a search ended with no tree, and this bound."""
        question = self.question
        if lower == INFINITE:
            return question.infeasible(f"{question.infeasibility()}; allow more, or seek most wins")
        return Undecided(
            f"stopped before a strategy{question.scope()} was found or ruled out; allow more time"
        )


@contextmanager
def result_on_error(best: Callable[[], object]) -> Iterator[None]:
    """Other errors are left out: after a failed cross-check, the bound is not to be trusted."""
    try:
        yield
    except (KeypegError, KeypegWarning, MemoryError, KeyboardInterrupt) as error:
        if result := best():
            vars(error)["result"] = result
            error.add_note("The best so far is in this exception's `result`.")
        raise


def _certificate(given: Mapping[str, Any]) -> Output | None:
    if given.get("certificate") is None:
        return None
    if given["objective"] not in CERTIFIED:
        raise KeypegError(
            f"there is no certificate for the objective {given['objective']}, only for "
            f"{', '.join(CERTIFIED)}; drop {option('certificate')}"
        )
    others: Others = {} if given["checkpoint"] is None else {given["checkpoint"]: "the checkpoint"}
    output = Output(given["certificate"], "certificate", flag("force", given["force"]), others)
    output.require_free()
    return output
