"""Where a search keeps what it learns. This one keeps nothing; a `Checkpoint` does."""

from collections.abc import Sequence
from typing import Any

from .._tree.nodes import Nodes
from .plan import Facts, Plan
from .tasks import Goal, Route
from .transcript import Transcript


class Store:
    def __init__(self, logged: bool = False) -> None:
        self.transcript = Transcript(bytearray()) if logged else None  # For a certificate.
        self.notes: dict[str, Any] = {}  # Small facts, fit for JSON.
        self.tree: Nodes | None = None  # The best so far.

    def facts(self, goal: Goal) -> dict[Route, Facts]:
        return {}

    def forget(self, goal: Goal) -> None:
        """Drop the facts of a goal at the next save."""

    def save(self, plans: Sequence[Plan] = ()) -> None:
        """Keep the notes, the tree, and what has changed in these plans: all or nothing."""
        for plan in plans:
            plan.changed.clear()
            plan.dropped.clear()

    def close(self) -> None:
        pass
