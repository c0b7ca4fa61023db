"""The search for one goal: narrow searches for a strong tree, beside the proof."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from .._crew import Crew
from .._native.bounds import UNREACHABLE
from .node import Task
from .plan import Plan
from .staff import Staff
from .store import Store
from .units import Goal, Handout, Outcome, Position, Subtree

# The budget of a unit, in the work of `Watch`, grows with the search: each worker gets many.
LEAST_BUDGET, MOST_BUDGET, _UNITS_A_WORKER = 20_000_000, 1_000_000_000, 16
# Shares of the gap by which the bound is raised before the proof tries for all of it. The last is
# taken only under a limit, as it tells the size of the proof: 10 to 100 times theirs.
_STEPS, _PROOF_OVER_STEPS = (0.25, 0.5, 0.75), 50
# The share of the work for narrow searches if the proof is in reach, and else for the proof.
_LESSER_SHARE = 0.1
_WIDEST = 1024
_SHORT_PROOF = 1_000_000_000  # Past this work, narrow searches save the proof more than they cost.


class Manner(NamedTuple):
    """What a search does for the sake of an early answer. Each slows a short one down."""

    widen: bool = False  # Run narrow searches from the start.
    step: bool = False  # Raise the bound in steps.


class Campaign:
    """Seeks the least cost, if that is below `ceiling`."""

    def __init__(
        self, position: Position, goal: Goal, ceiling: int, manner: Manner, store: Store, crew: Crew
    ) -> None:
        self._position, self._ceiling, self._manner = position, ceiling, manner
        self._store, self._crew = store, crew
        self._proof = Plan(position, goal, store.facts(goal))
        self._floor = self._proof.bounds.least(len(position.candidates), goal.guesses)
        self._key = f"campaign {goal.count_guesses:d} {goal.guesses}"
        self._width, self._narrow_work, self._proof_work = store.notes.get(self._key, (1, 0, 0))
        self._narrow = self._narrow_plan()
        self._before = UNREACHABLE  # The cost when this narrow search began.
        self._in_reach = False
        self._fruitless = 0  # The widenings that gained nothing, since the last that did.

    @property
    def low(self) -> int:
        """No tree costs less."""
        return self._proof.root.low

    @property
    def cost(self) -> int:
        return min(plan.root.cost for plan in self._plans)

    @property
    def _top(self) -> int:
        """Only a cost below this matters."""
        return min(self.cost, self._ceiling)

    @property
    def _plans(self) -> list[Plan]:
        return [self._proof, self._narrow] if self._narrow else [self._proof]

    def tree(self) -> Subtree | None:
        return min(self._plans, key=lambda plan: plan.root.cost).root.tree()

    def offer(self, tree: Subtree) -> None:
        for plan in self._plans:
            plan.root.offer(tree)

    def run(self, staff: Staff) -> None:
        self._before = self.cost
        while self.low < self._top:
            self._next_width()
            staff.give([*islice(self._tasks(staff.size), max(0, staff.size - staff.busy))])
            self._save()  # Only now, so that no worker waits for the disk.
            self._crew.check()
            for task, outcome in staff.collect():
                self._accept(task, outcome)
        staff.recall()
        self._save()

    def _tasks(self, workers: int) -> Iterator[Task]:
        work = self._narrow_work + self._proof_work
        budget = min(max(work // (workers * _UNITS_A_WORKER), LEAST_BUDGET), MOST_BUDGET)
        widen = self._manner.widen or self._proof_work > _SHORT_PROOF
        if workers == 1 and not widen:
            budget = 4 * _SHORT_PROOF
        step = self._next_step()
        if not self._in_reach:
            spent = self._crew.share_spent
            fits = _PROOF_OVER_STEPS * self._proof_work * spent < work * (1 - spent)
            self._in_reach = not spent or (step is None and fits)
        turns = [(self._proof, step or self._top)]
        if widen and (narrow := self._narrow):
            share = _LESSER_SHARE / 2**self._fruitless if self._in_reach else 1 - _LESSER_SHARE
            if self._width == 1 or self._narrow_work < share * work:
                turns.insert(0, (narrow, self._top))
            elif not self._in_reach:
                turns.append((narrow, self._top))
        for plan, target in turns:
            last_step = plan is self._proof and not step and plan.goal.count_guesses
            scouting = max(2, self._width // 2) if last_step and widen else 0
            for eager in (False, True):
                yield from plan.tasks(target, Handout(budget, eager, scouting))

    def _next_step(self) -> int | None:
        if not self._manner.step or self._top == UNREACHABLE:
            return None
        shares = _STEPS if self._crew.share_spent else _STEPS[:-1]
        steps = (self._floor + math.ceil(share * (self._top - self._floor)) for share in shares)
        return next((step for step in steps if step > self.low), None)

    def _accept(self, task: Task, outcome: Outcome) -> None:
        task.node.plan.accept(task, outcome)
        if task.unit.goal.width:
            self._narrow_work += outcome.work
        else:
            self._proof_work += outcome.work

    def _next_width(self) -> None:
        """Once a narrow search is through, the proof takes its tree, and a wider one begins."""
        narrow, cost = self._narrow, self.cost
        if narrow and narrow.root.low >= self._top:
            tree = self.tree()
            # Where widening gains no more, the proof is the only way on.
            self._fruitless = self._fruitless + 1 if cost == self._before and self._width > 2 else 0
            self._in_reach |= self._fruitless > 0
            self._before = cost
            self._width *= 2
            self._narrow = self._narrow_plan()
            if tree is not None:
                self.offer(tree)
                self._proof.changed[()] = self._proof.root
            self._store.forget(narrow.goal)

    def _narrow_plan(self) -> Plan | None:
        if self._width > _WIDEST:
            return None
        goal = self._proof.goal._replace(width=self._width)
        return Plan(self._position, goal, self._store.facts(goal))

    def _save(self) -> None:
        self._store.notes[self._key] = self._width, self._narrow_work, self._proof_work
        self._store.save(self._plans)
