"""The top of a search: what is known of each large set, and which units are worth doing next.

A position is first given out whole. If that is too much for one unit, its guesses come back, and
are given out in batches. If one guess is too much, it is split, and each part is a position again.
"""

from collections.abc import Iterator, Mapping

import numpy as np

from .._native.bounds import Bounds
from .node import Facts, Node, Task
from .units import Goal, Handout, Outcome, Position, Route


class Plan:
    """The search for one goal. It may be asked for any bound, and takes outcomes in any order."""

    def __init__(
        self,
        position: Position,
        goal: Goal,
        known: Mapping[Route, Facts],
        client: Node | None = None,
    ) -> None:
        """With a `client`, it is the narrow search of that node of another plan, for its tree."""
        self.position, self.goal, self._client = position, goal, client
        self.bounds = Bounds(position.table.codes, goal.count_guesses, position.candidates_only)
        self.changed: dict[Route, Node] = {}  # These two are for a checkpoint, which clears them.
        self.dropped: list[tuple[Route, int]] = []
        start = (client.path, client.candidates) if client else ((), position.candidates)
        self.root = Node(self, None, *start)
        if position.first is not None and not client:
            self.root.set_guesses(np.array([position.first], np.uint32), np.zeros(1, np.int64))
        self.root.restore(known)

    def scout(self, client: Node, width: int) -> "Plan":
        return Plan(self.position, self.goal._replace(width=width), {}, client)

    def tasks(self, target: int, handout: Handout) -> Iterator[Task]:
        """Units toward a low bound of `target` or the exact cost, the most urgent first.

        Each counts as given out once it is yielded.
        """
        return self.root.tasks(target, handout)

    def accept(self, task: Task, outcome: Outcome) -> None:
        if not task.node.is_alive():
            return
        task.node.accept(task, outcome)
        task.node.tell_ancestors()
        if client := self._client:
            if self.root.low == self.root.cost and (tree := self.root.tree()) is not None:
                client.offer(tree)
                client.plan.changed[client.path] = client
            client.tell_ancestors()
