"""What a search, or the check of its certificate, ends with."""

from dataclasses import KW_ONLY, dataclass, field

from .._base.names import Objective
from .._base.wording import count, plain
from .tree import Tree


@dataclass(frozen=True)
class Result:
    """What `optimize`, `check` and `best_known` return.

    Attributes:
        tree: The best strategy that was found.
        objective: "total", "worst", "wins" or "cost".
        value: That of the tree.
        bound: It is proved that no strategy does better.
        cpu_seconds: What the call took, on all its threads and workers.
        max_guesses, first, candidates_only: The bound is for the strategies that keep to these.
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

    @property
    def proven(self) -> bool:
        """Is the value the bound, so that the tree is the best possible?"""
        return self.value == self.bound


def scope(max_guesses: int | None, first: str | None, candidates_only: bool) -> str:
    """What a bound is limited to, as words that follow its subject."""
    limits = [
        "" if max_guesses is None else f" within {count(max_guesses, 'guess')}",
        "" if first is None else f" from {plain(first)}",
        ", guessing only candidates," * candidates_only,
    ]
    return "".join(limits)
