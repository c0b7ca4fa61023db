"""What a search, or the check of its certificate, ends with."""

from dataclasses import KW_ONLY, dataclass, field

from .._base.names import Objective
from .tree import Tree


@dataclass(frozen=True)
class Result:
    """What `optimize`, `check` and `best_known` return.

    Attributes:
        tree: The best strategy that was found.
        objective: "total", "worst", "wins" or "cost".
        value: That of the tree.
        bound: It is proved that no strategy has a better value. Nothing is proved of the tree's
            other figures.
        cpu_seconds: What the call took, on all its threads and workers.
        max_guesses, first, candidates_only: The bound is for the strategies that keep to these.
        costs: Those of the objective "cost".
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

    @property
    def proven(self) -> bool:
        """Is the value the bound, so that no strategy has a better value?"""
        return self.value == self.bound
