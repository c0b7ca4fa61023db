"""What a search, or the check of its certificate, ends with."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field

from .._base.names import Objective
from .tree import Tree


def _no_search() -> dict[str, int]:
    return dict.fromkeys(("positions", "guesses", "memo_hits", "work", "tasks"), 0)


@dataclass(frozen=True)
class Result:
    """What `optimize`, `check` and `best_known` return.

    On one thread with no time limit, the same call gives the same `stats` in every run. They depend
    on the kernel, the release and `progress`, and count only the work of this call.

    Attributes:
        tree: The best strategy that was found.
        objective: "total", "worst", "wins" or "cost".
        value: That of the tree.
        bound: It is proved that no strategy has a better value. Nothing is proved of the tree's
            other figures.
        cpu_seconds: What the call took, on all its threads and workers.
        max_guesses, first, candidates_only: The bound is for the strategies that keep to these.
        costs: Those of the objective "cost".
        stats: What the search did: the "positions" that it searched, the "guesses" that it tried
            on them, its "memo_hits", its "work" in units of about a nanosecond, and its "tasks".
    """

    tree: Tree
    objective: Objective
    value: int
    bound: int
    _: KW_ONLY
    cpu_seconds: float = field(default=0.0, repr=False, compare=False)
    max_guesses: int | None = field(default=None, repr=False, compare=False)
    first: str | None = field(default=None, repr=False, compare=False)
    candidates_only: bool = field(default=False, repr=False, compare=False)
    costs: tuple[int, ...] | None = field(default=None, repr=False, compare=False)
    stats: Mapping[str, int] = field(default_factory=_no_search, repr=False, compare=False)

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update({"stats": _no_search(), **state})  # An earlier release kept none.

    @property
    def proven(self) -> bool:
        """Is the value the bound, so that no strategy has a better value?"""
        return self.value == self.bound
