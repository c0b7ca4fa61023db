"""What the searches of one position share."""

from collections import Counter
from concurrent.futures import Executor
from dataclasses import dataclass, field
from typing import NamedTuple

from .._base.cached import cached_property
from .._jobs.searchers import DEFAULT_MEMORY, Searchers
from .._jobs.tasks import Outcome, Problem
from .._jobs.worker import new_pool
from .._runtime.monitor import Monitor
from .._runtime.pool import WorkerPool
from .plan import Assignment


class Anytime(NamedTuple):
    """What a search does for the sake of an early answer. It would slow a short one down."""

    after: int  # Beam searches start once the proof alone has had this much work.
    steps: bool = False  # From then on, the bound is also raised in steps.


@dataclass
class Workers:
    """Threads, or so many workers of an executor, with their memos; and what they have done."""

    problem: Problem
    monitor: Monitor
    anytime: Anytime
    memory: int = DEFAULT_MEMORY
    executor: Executor | None = None
    size: int | None = None
    stats: Counter[str] = field(default_factory=Counter)

    @cached_property
    def searchers(self) -> Searchers:
        return Searchers(self.problem)

    @cached_property
    def pool(self) -> WorkerPool[Assignment, Outcome]:
        return new_pool(self.searchers, self.memory, self.monitor, self.executor, self.size)

    def close_pool(self) -> None:
        """It frees the memos."""
        if pool := vars(self).pop("pool", None):
            pool.close()

    def close(self) -> None:
        self.close_pool()
        vars(self).pop("searchers", None)
