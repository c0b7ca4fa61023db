"""Setting up native searches, and what those of one process share."""

import os
import threading
from functools import partial

from .._native.core import StopToken
from .._native.prooflog import Logger, ProofLog
from .._native.search import Families, Memo, Searcher, SubsetBounds
from .._partition.families import find_families, has_families
from .._runtime import tuning
from .._tree.nodes import UNLIMITED
from .tasks import Goal, Problem

DEFAULT_MEMORY = 320 << 20


class Searchers:
    """Makes those of one problem. They share its table of replies, and its families."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        root = problem.candidates, problem.played, problem.candidates_only
        self._new_backend = problem.listing.backends(*root, problem.first is not None)
        self._families: Families | None = None

    def new(
        self, goal: Goal, memo: Memo, logger: Logger | None, token: StopToken, for_subsets: Memo
    ) -> Searcher:
        subsets, problem = None, self.problem
        if (
            goal.max_guesses < UNLIMITED
            and not (problem.candidates_only or goal.weighs_misses)
            and (has_families(problem.listing))
        ):
            self._families = self._families or find_families(
                problem.listing, problem.candidates, token
            )
            of_misses = partial(self._plain, Goal(False, 0), for_subsets, logger, token, None)
            subsets = SubsetBounds(self._families, of_misses)
        return self._plain(goal, memo, logger, token, subsets)

    def _plain(
        self,
        goal: Goal,
        memo: Memo,
        logger: Logger | None,
        token: StopToken,
        subsets: SubsetBounds | None,
    ) -> Searcher:
        bounds = self.problem.bounds(goal)
        return Searcher(self._new_backend(bounds, goal.beam, token), memo, logger, subsets)


class Memos:
    """Those that the threads of one process share: the proof's, and two beams'."""

    def __init__(self, problem: Problem, memory: int) -> None:
        self._wide = problem.listing.weights is not None
        self._beam_memory = int(memory * tuning.BEAM_MEMORY)
        self._proof = Memo(memory - self._beam_memory, self._wide)
        self._beams: dict[int, Memo] = {}  # The last used last.
        self._lock = threading.Lock()
        self.log, self.source = ProofLog(), os.urandom(16)  # The reasons for the proof's memo.

    def __contains__(self, memo: Memo) -> bool:
        return memo is self._proof or memo in self._beams.copy().values()

    def for_beam(self, beam: int) -> Memo:
        """A thread may still hold a third beam's, so each gets a third."""
        if not beam:
            return self._proof
        with self._lock:
            memos = self._beams
            size = self._beam_memory // 3
            memos[beam] = memos.pop(beam) if beam in memos else Memo(size, self._wide)
            if len(memos) > 2:
                del memos[next(iter(memos))]
            return memos[beam]
