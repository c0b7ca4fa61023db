"""What a search ends with."""

from dataclasses import dataclass

from .._base.names import Objective
from .._tree.tree import Tree


@dataclass(frozen=True)
class Result:
    """What `optimize` and `best_known` return.

    Attributes:
        tree: The best strategy that was found.
        objective: "total", "worst" or "wins".
        value: That of the tree.
        bound: It is proved that no strategy does better.
    """

    tree: Tree
    objective: Objective
    value: int
    bound: int

    @property
    def proven(self) -> bool:
        """Is the value the bound, so that the tree is the best possible?"""
        return self.value == self.bound
