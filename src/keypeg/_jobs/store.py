"""Where a search keeps what it learns. This one keeps nothing; a `Checkpoint` does."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from .._partition.listing import Numbers
from .._tree.nodes import Nodes
from .tasks import Goal, Lowers, Route
from .transcript import Transcript


class Knowledge(NamedTuple):
    """What is known of one position, apart from what follows from its split guesses."""

    lower: int
    tree: Nodes | None
    guesses: Numbers | None  # Its branches...
    lowers: Lowers | None  # ...and a bound on each.
    splits: list[int]
    seconds: float


class Changes(NamedTuple):
    """To the positions of one goal. All below a guess that is `dropped` goes first."""

    goal: Goal
    dropped: Sequence[tuple[Route, int]]
    changed: Mapping[Route, Knowledge]


class Store:
    def __init__(self, logged: bool = False) -> None:
        self.transcript = Transcript(bytearray()) if logged else None  # For a certificate.
        self.notes: dict[str, Any] = {}  # Small facts, fit for JSON.
        self.tree: Nodes | None = None  # The best so far.

    def known(self, goal: Goal) -> dict[Route, Knowledge]:
        return {}

    def forget(self, goal: Goal) -> None:
        """Drop the positions of a goal at the next save."""

    def save(self, changes: Sequence[Changes] = ()) -> None:
        """Keep the notes, the tree, and these changes: all or nothing."""

    def close(self) -> None:
        pass
