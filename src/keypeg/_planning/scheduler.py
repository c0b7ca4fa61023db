"""The search for one goal: beam searches for a strong tree, beside the proof."""

import math
from collections.abc import Callable, Iterator
from itertools import islice

from .._jobs.store import Store
from .._jobs.tasks import Goal, Outcome, Problem
from .._native.search import INFINITE
from .._runtime import tuning
from .._tree.nodes import Nodes
from .plan import Assignment, Dispatch, Plan, PositionNode
from .workers import Workers

_NOTE = "campaign"  # As checkpoints name the state of a scheduler.


def has_begun(store: Store) -> bool:
    """Has a `Scheduler` kept any work there?"""
    return any(key.startswith(_NOTE) for key in store.notes)


def _due(plan: Plan, target: int, budget: int, presearch: int) -> Iterator[Assignment]:
    for eager in (False, True):
        yield from plan.root.assignments(target, Dispatch(budget, eager, presearch))


class Scheduler:
    """Seeks the least cost, if that is below `cutoff`. The beam doubles each time it is through."""

    def __init__(
        self,
        workers: Workers,
        problem: Problem,
        goal: Goal,
        cutoff: int,
        store: Store,
        new_root: Callable[[Plan], PositionNode] | None = None,
    ) -> None:
        self._workers, self._anytime, self._monitor = workers, workers.anytime, workers.monitor
        self._given_cutoff, self._store, self._new_root = cutoff, store, new_root
        self._in_time = cutoff == 1 and not (goal.count_guesses or goal.costs)
        self._proof = self._new_plan(problem, goal)
        self._counting_bound = self._proof.bounds.least(len(problem.candidates), goal.max_guesses)
        self._note = f"{_NOTE} {goal.count_guesses:d} {goal.max_guesses}"
        if goal.costs:
            self._note += " costs"
        self._beam, self._beam_work, self._proof_work = store.notes.get(self._note, (1, 0, 0))
        self._beam_search = self._new_beam_search()
        self._cost_before = INFINITE  # When this beam search began.
        self._fruitless = 0  # The beams that gained nothing, since the last that did.
        self._in_reach = False  # May the proof end in time?

    @property
    def lower(self) -> int:
        """No tree costs less."""
        return self._proof.root.lower

    @property
    def cost(self) -> int:
        return min(plan.root.cost for plan in self._plans)

    def tree(self) -> Nodes | None:
        return min(self._plans, key=lambda plan: plan.root.cost).root.tree()

    def offer(self, tree: Nodes) -> None:
        for plan in self._plans:
            plan.root.offer(tree)

    def run(self) -> None:
        self._sum_up()
        pool, self._cost_before = self._workers.pool, self.cost
        while self.lower < self._cutoff:
            if self._beam_search and self._beam_search.root.lower >= self._cutoff:
                self._widen(self._beam_search)
            due = islice(self._assignments(pool.size), max(0, pool.size - pool.busy))
            pool.submit([*map(self._completed, due)])
            self._save()  # Only now, so that no worker waits for the disk.
            self._monitor.check()
            for assignment, outcome in pool.collect():
                self._accept(assignment, outcome)
        pool.cancel()
        self._save()

    @property
    def _cutoff(self) -> int:
        return min(self.cost, self._given_cutoff)

    @property
    def _plans(self) -> list[Plan]:
        return [self._proof, self._beam_search] if self._beam_search else [self._proof]

    @property
    def work(self) -> int:
        return int(self._beam_work + self._proof_work)

    def _assignments(self, workers: int) -> Iterator[Assignment]:
        """Every task that could be done now, the most urgent first."""
        if self.work < self._anytime.after:
            budget = 4 * self._anytime.after if workers == 1 else tuning.LEAST_BUDGET
            yield from _due(self._proof, self._cutoff, budget, 0)
            return
        beams = self._anytime.beams or self._proof_work > tuning.SHORT_PROOF
        budget = self.work // (workers * tuning.TASKS_A_WORKER)
        budget = min(max(budget, tuning.LEAST_BUDGET), tuning.MOST_BUDGET)
        if workers == 1 and not beams:
            budget = 4 * tuning.SHORT_PROOF
        step = self._next_step()
        self._in_reach = self._in_reach or self._proof_fits(step)
        for plan in self._turns() if beams else [self._proof]:
            target, presearch = self._cutoff, 0
            if plan is self._proof and step:
                target = step
            elif plan is self._proof and beams and plan.goal.count_guesses:
                presearch = max(2, self._beam // 2)
            yield from _due(plan, target, budget, presearch)

    def _next_step(self) -> int | None:
        """The bound to prove next, unless that is the cutoff."""
        if not self._anytime.steps or self._cutoff == INFINITE:
            return None
        shares = tuning.STEPS if self._monitor.share_spent else tuning.STEPS[:-1]
        gap = self._cutoff - self._counting_bound
        steps = (self._counting_bound + math.ceil(share * gap) for share in shares)
        return next((step for step in steps if step > self.lower), None)

    def _proof_fits(self, step: int | None) -> bool:
        """It does if there is no limit, or if its steps took little enough of that."""
        spent = self._monitor.share_spent
        fits = tuning.PROOF_OVER_STEPS * self._proof_work * spent < self.work * (1 - spent)
        return not spent or (step is None and fits)

    def _turns(self) -> list[Plan]:
        """The beam search goes first while it has had less than its share of the work."""
        if not self._beam_search:
            return [self._proof]
        lesser = tuning.LESSER_SHARE
        share = lesser / 2**self._fruitless if self._in_reach else 1 - lesser
        if self._beam == 1 or self._beam_work < share * self.work:
            return [self._beam_search, self._proof]
        return [self._proof] if self._in_reach else [self._proof, self._beam_search]

    def _completed(self, assignment: Assignment) -> Assignment:
        transcript = self._store.transcript
        received = None if transcript is None else transcript.received
        task = assignment.task._replace(in_time=self._in_time, received=received)
        return assignment._replace(task=task)

    def _accept(self, assignment: Assignment, outcome: Outcome) -> None:
        if outcome.excerpt and self._store.transcript:
            self._store.transcript.accept(outcome.excerpt)
        assignment.node.plan.accept(assignment, outcome)
        if assignment.task.goal.beam:
            self._beam_work += outcome.work
        else:
            self._proof_work += outcome.work
        self._workers.stats.update(outcome.stats)
        self._sum_up()

    def _sum_up(self) -> None:
        """Where the root ranks guesses, what one plan learns may close guesses of the other."""
        for plan in self._plans if self._new_root else ():
            plan.root.sum_up()

    def _widen(self, finished: Plan) -> None:
        """The proof takes the tree of a finished beam search, and a wider one begins."""
        cost, tree = self.cost, self.tree()
        self._fruitless = self._fruitless + 1 if cost == self._cost_before and self._beam > 2 else 0
        self._in_reach |= self._fruitless > 0  # Then the proof is the only way on.
        self._cost_before = cost
        self._beam *= 2
        self._beam_search = self._new_beam_search()
        if tree is not None:
            self.offer(tree)
            self._proof.root.mark_changed()
        self._store.forget(finished.goal)

    def _new_beam_search(self) -> Plan | None:
        if self._beam > tuning.WIDEST_BEAM:
            return None
        return self._new_plan(self._proof.problem, self._proof.goal._replace(beam=self._beam))

    def _new_plan(self, problem: Problem, goal: Goal) -> Plan:
        known, transcript = self._store.known(goal), self._store.transcript
        plan = Plan(problem, goal, known, new_root=self._new_root, transcript=transcript)
        plan.root.sum_up()
        return plan

    def _save(self) -> None:
        self._store.notes[self._note] = self._beam, self._beam_work, self._proof_work
        if any(plan.changed for plan in self._plans):
            self._store.save([plan.take_changes() for plan in self._plans])
