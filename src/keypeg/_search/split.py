"""One guess of a plan, whose parts are searched apart."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

import numpy as np

from .._native.bounds import UNREACHABLE
from .._native.grower import NODE
from .._native.shares import share
from .._native.watch import Watch
from .units import Handout, Subtree, branches

if TYPE_CHECKING:
    from .node import Node, Task
    from .plan import Plan

_DOUBT = 0.03  # For each candidate, how far a search of width 1 is thought to be from the best.


class Split:
    """One guess at a position. Its cost is a sum over its parts, which are asked in rounds."""

    def __init__(self, node: "Node", guess: int, place: int) -> None:
        self.node, self.guess, self.place = node, guess, place
        plan, candidates = node.plan, node.candidates
        replies = plan.position.table.codes.score(candidates, guess, Watch())
        sizes = np.bincount(replies, minlength=len(plan.position.table.replies)).tolist()
        self._wins = sizes.pop()
        self._base = plan.goal.count_guesses * len(candidates)
        # As in the native search: the smallest first, but misses are likeliest in the largest.
        order = sorted(range(len(sizes)), key=sizes.__getitem__, reverse=not self._base)
        self.parts = [
            node.part(self, reply, candidates[replies == reply]) for reply in order if sizes[reply]
        ]
        self._asked = 0  # The parts that have their target for this round.
        self._bound = 0  # The last that it was asked for.
        self._scouts: list[Plan] | None = None
        self._scouted = 1  # The width of the searches that found its parts' trees.
        self.sum_up()

    @property
    def seconds(self) -> float:
        return sum(part.all_seconds for part in self.parts)

    def sum_up(self) -> None:
        self.low = min(UNREACHABLE, self._base + sum(part.low for part in self.parts))
        self.cost = min(UNREACHABLE, self._base + sum(part.cost for part in self.parts))

    def start_from(self, known: Mapping[int, tuple[int, bool]]) -> None:
        for part in self.parts:
            if told := known.get(part.path[-1][1]):
                part.low, part.exact = min(part.cost, max(part.low, told[0])), told[1]
            self.node.plan.changed[part.path] = part

    def offer(self, tree: Subtree) -> None:
        below = branches(tree)
        for part in self.parts:
            part.offer(below[part.path[-1][1]])

    def tree(self) -> Subtree:
        pieces = [np.array([(self.guess, -1, len(self.node.path) + 1, 0, self._wins)], NODE)]
        for part in self.parts:
            subtree = part.tree()
            assert subtree is not None
            pieces.append(subtree)
        tree = np.concatenate([piece.view(np.uint8) for piece in pieces]).view(NODE)
        starts = np.cumsum([len(piece) for piece in pieces[:-1]], dtype=np.intp)
        tree["reply"][starts] = [part.path[-1][1] for part in self.parts]
        return tree

    def tasks(self, bound: int, handout: Handout) -> Iterator["Task"]:
        if bound > self._bound:  # The targets of another bound could leave a part too little slack.
            self._asked = 0
        self._bound = bound
        if self.low >= bound:
            return
        if handout.scouting and not self.node.parent:
            if self._scouts is None:
                self._scouts, self._scouted = self._send_scouts(handout.scouting), handout.scouting
            self._scouts = [scout for scout in self._scouts if scout.root.low < scout.root.cost]
            for scout in self._scouts:
                yield from scout.tasks(UNREACHABLE, handout._replace(scouting=0))
            if self._scouts:
                return
        for _ in range(2):  # If a round has ended, the next begins.
            for index, part in enumerate(self.parts):
                if index == self._asked:
                    part.target = part.low + self._share(bound)
                    self._asked += 1
                if part.low < part.target:
                    yield from part.tasks(min(part.target, part.low + bound - self.low), handout)
            if any(map(_owed, self.parts)):
                return
            self._asked = 0

    def _send_scouts(self, width: int) -> list["Plan"]:
        """With a strong tree for each part, the slack of the sum can go where it saves the most."""
        unknown = (part for part in self.parts if part.low < part.cost and not part.exact)
        return [self.node.plan.scout(part, width) for part in unknown]

    def _share(self, bound: int) -> int:
        """How much of what the sum lacks to ask of the next part."""
        earlier, later = self.parts[: self._asked], self.parts[self._asked :]
        if bound == UNREACHABLE or not self._base:
            return bound - self.low
        if all(part.exact or part.low == part.cost for part in self.parts):
            return 1  # Every cost is known, and only trees are missing.
        if later[0].exact:
            return 0
        prospects = [(len(part.candidates), self._gap(part)) for part in later]
        expected = round(sum(min(_owed(part), self._gap(part)) for part in earlier))
        return max(0, share(prospects, bound - self.low - expected, self.node.plan.bounds.top))

    def _gap(self, part: "Node") -> float:
        size = len(part.candidates)
        if part.exact:
            return 0
        if part.cost == UNREACHABLE:
            return part.plan.bounds.headroom(size, part.low)
        return max(0, part.cost - part.low - _DOUBT * size / self._scouted)


def _owed(part: "Node") -> int:
    return max(0, min(part.target, part.cost) - part.low)
