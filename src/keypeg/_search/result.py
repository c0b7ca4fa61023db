"""What a search ends with."""

from dataclasses import dataclass

from .._base.names import Objective
from .._tree.tree import Tree


@dataclass(frozen=True)
class Result:
    """`tree` reaches `value`, and it is proved that no strategy does better than `bound`."""

    tree: Tree
    objective: Objective
    value: int
    bound: int

    @property
    def proven(self) -> bool:
        return self.value == self.bound
