"""What `optimize` and `evaluate` share: their arguments, and what a search is given to run on."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import contextmanager
from os import PathLike
from time import monotonic

from .._base.checks import flag, seconds, whole
from .._base.errors import KeypegError, KeypegWarning, TooLarge, Undecided
from .._base.names import Objective
from .._base.wording import option
from .._check.statement import OBJECTIVES as CERTIFIED
from .._check.statement import Statement, require_checkable
from .._game.clues import ClueLike, read_clues
from .._game.game import Game, view_of
from .._native.core import StopToken
from .._native.exact import INFINITE
from .._partition.listings import listed, require_listable
from .._partition.local_search import DEFAULT_EFFORT, MOST_EFFORT, NAME, can_search
from .._partition.repairs import fitting_secrets
from .._partition.strategies import opening_number
from .._runtime.cores import usable_cores
from .._runtime.memory import require_memory
from .._runtime.monitor import Monitor, Progress, ProgressFunction
from .._text.codes import CodeLike
from .._tree.building import tree_bytes
from .._tree.nodes import UNLIMITED, Nodes
from .._tree.outputs import Others, Output
from .._tree.question import Question
from .._tree.result import Result
from .build import Recipe, searched_tree
from .cluster import check_executor
from .criterion import check_costs, check_goal
from .saving import save_proof
from .scheduler import Anytime
from .searchers import searcher_bytes
from .store import Store
from .tasks import Goal, Problem
from .worker import DEFAULT_MEMORY, SearchPool, on_cluster, on_threads

_MOST_IN_REACH = 1 << 20  # Secrets. On more, one beam search takes hours.
_QUICK_PROOF = 100_000_000  # Work, of a fifth of a second or so.


class Call:
    """The checked arguments. `status` tells the progress function how far the search is."""

    def __init__(
        self,
        game: Game,
        status: Callable[[], Progress],
        *,
        objective: Objective,
        max_guesses: int | None,
        costs: Iterable[int] | None,
        clues: Iterable[ClueLike],
        first: CodeLike | None,
        candidates_only: bool,
        beat: int | None,
        symmetry: bool,
        time_limit: float | None,
        threads: int | None,
        memory: int | None,
        checkpoint: str | PathLike[str] | None,
        executor: Executor | None,
        progress: ProgressFunction | None,
        certificate: str | PathLike[str] | None = None,
        force: bool = False,
    ) -> None:
        if checkpoint is not None:
            from .checkpoint import with_stored_letters  # It needs SQLite.

            game = with_stored_letters(game, checkpoint)
        self.game, self.objective, self._checkpoint = game, objective, checkpoint
        self.view = view = view_of(game)
        self.guesses = check_goal(objective, max_guesses)
        self.costs = check_costs(objective, costs)[: self.guesses]
        self.guesses = len(self.costs) or self.guesses
        self._certificate: Output | None = None
        if certificate is not None:
            _require_certifiable(objective)
            others: Others = {} if checkpoint is None else {checkpoint: "the checkpoint"}
            self._certificate = Output(certificate, "certificate", flag("force", force), others)
            self._certificate.require_free()
        self.clues, self._only = read_clues(view, clues), flag("candidates_only", candidates_only)
        self._opening = None if first is None else view.read_guess(first)
        limit = None if self.guesses == UNLIMITED and objective != "wins" else self.guesses
        self.question = Question(
            game, self.clues, objective, limit, self._opening, self._only, costs=self.costs
        )
        self.beat = None if beat is None else whole("beat", beat, 0)
        self._symmetry = flag("symmetry", symmetry)
        self.memory = DEFAULT_MEMORY if memory is None else whole("memory", memory, 0)
        self._executor = None if executor is None else check_executor(executor)
        self.monitor = Monitor(threads, progress, status, seconds("time_limit", time_limit))
        self._size = None if threads is None else self.monitor.threads
        if executor:
            self.monitor.threads = min(self.monitor.threads, usable_cores())
        self.stoppable = progress is not None or time_limit is not None
        kept = checkpoint is not None or executor is not None
        # With marks, most searches from a given opening end sooner than their beams would.
        quick = first is not None and not view.rule.packed and time_limit is None
        # A beam search finds a tree that is in time far sooner than a proof stumbles on one.
        beams = self.stoppable or kept or objective == "worst"
        self.anytime = Anytime(beams, self.stoppable, _QUICK_PROOF * quick)

    @property
    def out_of_reach(self) -> bool:
        """Is it limited in time, on a board where only a local search would get anywhere?"""
        limited = self.monitor.seconds_left() < math.inf and self.objective == "total"
        plain = not (self._checkpoint or self._executor or self._certificate or self.clues)
        return limited and plain and can_search(self.view) and self.game.size > _MOST_IN_REACH

    def searched_trees(self, share: float, monitor: Monitor) -> Iterator[Nodes]:
        """Those of local searches, of ever more effort, in that share of the time left. `monitor`
        is for the first."""
        recipe = Recipe(self.game, NAME, self._only, 1, 0)
        recipe.require_room(self.clues)
        end = monotonic() + share * self.monitor.seconds_left()
        while True:
            started = monotonic()
            yield searched_tree(recipe, self.clues, self._opening, monitor)
            left, monitor = end - monotonic(), self.monitor
            pace = (monotonic() - started + 1e-3) / recipe.effort
            fits = 0.8 * left / pace if left < math.inf else DEFAULT_EFFORT
            if (effort := int(min(4 * recipe.effort, fits, MOST_EFFORT))) <= recipe.effort:
                return
            recipe = recipe._replace(effort=effort)

    def problem(self, token: StopToken) -> Problem:
        if self._certificate is not None:
            require_checkable(self.view, 0 if self.clues else self.game.size)
        searchers = self.monitor.threads * searcher_bytes(self.view)
        require_listable(self.view, "searching", tree_bytes(self.view) + searchers)
        if not self._executor:  # Else each worker checks it.
            require_memory(self.memory, "the search's tables", "give them less memory")
        listing, clues = listed(self.view, token, self._symmetry), self.clues
        candidates = fitting_secrets(listing, listing.secrets, (), clues)
        if clues and clues[-1].feedback == listing.game.win:
            raise KeypegError("the last clue is a win, so there is nothing to search; drop it")
        if self._certificate is not None:
            require_checkable(self.view, len(candidates))
        if max(self.costs, default=0) * len(candidates) >= INFINITE // 2:
            raise TooLarge(
                f"on so many secrets, a cost must be below {INFINITE // 2 // len(candidates):,}"
            )
        first = opening_number(listing.game, clues, self._opening, candidates, self._only)
        return Problem(listing, candidates, first, self._only, listing.played(clues))

    def store(self, problem: Problem, ranking: Mapping[str, object] | None = None) -> Store:
        """`ranking` is what `evaluate` adds to the question."""
        logged = self._certificate is not None
        if self._checkpoint is None:
            return Store(logged)
        from .checkpoint import Checkpoint, question

        asked = question(problem, self.objective, self.guesses, self.clues, self.beat)
        asked["list of costs"] = self.costs or None
        if ranking:
            asked["ranking"] = ranking
        return Checkpoint(self._checkpoint, asked, self.view.rule.packed, logged)

    def pool(self, problem: Problem) -> SearchPool:
        if self._executor:
            return on_cluster(self._executor, problem, self.memory, self._size, self.monitor)
        return on_threads(problem, self.memory, self.monitor)

    def result(self, tree: Nodes, bound: int) -> Result:
        return self.question.result(tree, bound, self.monitor.cpu_seconds)

    def certify(self, problem: Problem, store: Store, bound: int | None) -> None:
        """Write the certificate, if one is wanted. With no bound, no strategy is in time."""
        if self._certificate is None or store.transcript is None:
            return
        statement = Statement(**vars(self.question), bound=bound, tree=store.tree)
        count_guesses, left, lower = statement.first_claim(len(problem.candidates))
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


def _require_certifiable(objective: str) -> None:
    if objective not in CERTIFIED:
        raise KeypegError(
            f"there is no certificate for the objective {objective}, only for "
            f"{', '.join(CERTIFIED)}; drop {option('certificate')}"
        )
