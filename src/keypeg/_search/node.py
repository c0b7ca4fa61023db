"""One position of a plan: what is known of it, and which of its guesses to give out next."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._listed import Numbers
from .._native.bounds import UNREACHABLE
from .split import Split
from .units import Handout, Lows, Outcome, Route, Subtree, Unit, cross_check

if TYPE_CHECKING:
    from .plan import Plan


class Facts(NamedTuple):
    """What is known of one position, apart from what follows from its split guesses."""

    low: int
    tree: Subtree | None
    guesses: Numbers | None  # One for each way to split the candidates...
    lows: Lows | None  # ...and a bound on each.
    splits: list[int]
    seconds: float


class Task(NamedTuple):
    unit: Unit
    node: "Node"
    places: NDArray[np.intp] | None  # Of the unit's guesses among the node's.


class Node:
    """A position. Its cost is at least `low`, and a tree of `cost` is known."""

    def __init__(
        self, plan: "Plan", parent: Split | None, path: Route, candidates: Numbers
    ) -> None:
        self.plan, self.parent, self.path, self.candidates = plan, parent, path, candidates
        self.low = min(UNREACHABLE, plan.bounds.least(len(candidates), self._left))
        self.cost, self.seconds = UNREACHABLE, 0.0
        self.target = 0  # The low bound that its parent asks of it in this round.
        self.exact = len(candidates) <= 2  # A hint that `low` is the cost, before any tree.
        self._tree: Subtree | None = None  # Unless a split guess has a better one.
        self._guesses: Numbers | None = None  # `set_guesses` adds the arrays that go with them.
        self.splits: dict[int, Split] = {}
        self.drained: set[tuple[int, bool]] = set()  # Asked so, it has nothing new to give.
        self._lead = 0  # The place of the likeliest guess.
        self._busy, self._bound = False, UNREACHABLE

    @property
    def _left(self) -> int:
        return self.plan.goal.guesses - len(self.path)

    def part(self, split: Split, reply: int, candidates: Numbers) -> "Node":
        return Node(self.plan, split, (*self.path, (split.guess, reply)), candidates)

    def tree(self) -> Subtree | None:
        for split in self.splits.values():
            if split.cost == self.cost < UNREACHABLE:
                return split.tree()
        return self._tree

    def offer(self, tree: Subtree) -> None:
        cost, guess = self.plan.goal.cost(tree), int(tree["guess"][0])
        if cost < self.cost:
            self._tree, self.cost = tree, cost
            self.drained.clear()
            self._lead = next(self._places(guess), self._lead)
            if split := self.splits.get(guess):
                split.offer(tree)
                self._learn(split)

    def set_guesses(self, guesses: Numbers, lows: Lows) -> None:
        self._guesses, self._lows = guesses, lows.copy()
        self._taken = np.zeros(len(lows), bool)  # In flight, or split.
        self._work = np.full(len(lows), np.inf, np.float32)  # What each is expected to take.

    def tasks(self, target: int, handout: Handout) -> Iterator[Task]:
        self._bound = bound = min(target, self.cost)
        if self.low < bound and (bound, handout.eager) not in self.drained:
            yield from self._tasks(bound, handout)
            self.drained.add((bound, handout.eager))

    def _tasks(self, bound: int, handout: Handout) -> Iterator[Task]:
        unit = Unit(self.plan.goal, self.path, self.candidates, bound, handout.budget)
        if self._guesses is None:
            if not self._busy:
                self._busy = True
                favourite = -1 if self._tree is None else int(self._tree["guess"][0])
                yield Task(unit._replace(favourite=favourite), self, None)
            return
        alone = not handout.eager and self._lows[self._lead] < bound
        for split in sorted(self.splits.values(), key=lambda split: split.place):
            if split.place == self._lead or not alone:
                yield from split.tasks(bound, handout)
        waiting = np.flatnonzero((self._lows < bound) & ~self._taken)
        if alone:
            waiting = waiting[waiting == self._lead]
        while len(waiting):
            work = self._work[waiting[0]]
            size = max(1, waiting[0] // 8 if work == np.inf else int(handout.budget / work))
            places, waiting = waiting[:size], waiting[size:]
            self._taken[places] = True
            yield Task(unit._replace(guesses=self._guesses[places]), self, places)

    def accept(self, task: Task, outcome: Outcome) -> None:
        self.plan.changed[self.path] = self
        self._busy = self.exact = False
        self.seconds += outcome.seconds
        self.low = max(self.low, outcome.low)
        if outcome.tree is not None:
            self.offer(outcome.tree)
        if task.places is not None:
            self._taken[task.places] = False
        if outcome.guesses is not None and outcome.lows is not None:
            if task.places is None:
                self.set_guesses(outcome.guesses, outcome.lows)
            else:
                self._lows[task.places] = np.maximum(self._lows[task.places], outcome.lows)
            self._pace(task.places, outcome)
        if self.plan.goal.width:  # Its tree may cost more than it found; it must not try again.
            if task.places is not None:
                settled = task.places[: outcome.settled]
                self._lows[settled] = np.maximum(self._lows[settled], task.unit.bound)
            elif outcome.guesses is None:
                self.low = max(self.low, task.unit.bound)
        if outcome.stuck and (split := self._split(outcome.stuck[0])):
            split.start_from(outcome.stuck[1])
            self._learn(split)
        self._sum_up()

    def _pace(self, places: NDArray[np.intp] | None, outcome: Outcome) -> None:
        """Later guesses are quicker to refute, so each batch tells of all that follow it."""
        work = max(1, outcome.work / max(outcome.settled, 0.5))
        later = self._work[0 if places is None else places[0] :]
        np.minimum(later, work, out=later)
        if places is not None:
            self._work[places] = work

    def is_alive(self) -> bool:
        node = self
        while split := node.parent:
            node = split.node
            if node.splits.get(split.guess) is not split:
                return False
        return True

    def tell_ancestors(self) -> None:
        node = self
        self.drained.clear()
        while split := node.parent:
            node = split.node
            node.drained.clear()
            node._learn(split)
            # The root keeps its parts, whose bounds take the longest to prove.
            if node.parent and split.low >= min(node._bound, node.cost):
                node._drop(split)
            node._sum_up()

    def facts(self) -> Facts:
        listed = self._guesses is not None and (self.low < self.cost or not self.parent)
        guesses, lows = (self._guesses, self._lows) if listed else (None, None)
        return Facts(self.low, self._tree, guesses, lows, [*self.splits], self.seconds)

    def restore(self, known: Mapping[Route, Facts]) -> None:
        if (facts := known.get(self.path)) is None:
            return
        self.low, self.seconds = max(self.low, facts.low), facts.seconds
        if facts.guesses is not None and facts.lows is not None:
            self.set_guesses(facts.guesses, facts.lows)
        if facts.tree is not None:  # Only now, so that its guess leads.
            self.offer(facts.tree)
        for split in filter(None, map(self._split, facts.splits)):
            for part in split.parts:
                part.restore(known)
            self._learn(split)
        self._sum_up()

    def _places(self, guess: int) -> Iterator[int]:
        """Its place in the list, if it has one."""
        return iter(np.flatnonzero(self._guesses == guess).tolist())

    def _split(self, guess: int) -> Split | None:
        for place in self._places(guess):
            split = self.splits[guess] = Split(self, guess, place)
            self._taken[place] = True
            if self._tree is not None and self._tree["guess"][0] == guess:
                split.offer(self._tree)
            return split
        return None

    def _learn(self, split: Split) -> None:
        split.sum_up()
        self._lows[split.place] = max(self._lows[split.place], split.low)
        self.cost = min(self.cost, split.cost)

    def _drop(self, split: Split) -> None:
        if split.cost == self.cost < UNREACHABLE:
            self._tree = split.tree()
        self._taken[split.place] = False
        self.seconds += self.splits.pop(split.guess).seconds
        self.plan.changed[self.path] = self
        self.plan.dropped.append((self.path, split.guess))

    def _sum_up(self) -> None:
        """Every guess costs as much as one of those listed, or more."""
        if self._guesses is not None:
            self.low = max(self.low, int(self._lows.min(initial=UNREACHABLE)))
        if self.plan.goal.width:
            self.low = min(self.low, self.cost)
        cross_check(self.low <= self.cost)
        if self.low == self.cost and self.parent:
            for split in [*self.splits.values()]:
                self._drop(split)

    @property
    def all_seconds(self) -> float:
        return self.seconds + sum(split.seconds for split in self.splits.values())
