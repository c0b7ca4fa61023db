"""The search for one goal: the proof, beam searches for a strong tree, and steps of the bound."""

import math
from collections.abc import Callable, Iterator
from itertools import islice
from time import monotonic

from .._jobs.store import Store
from .._jobs.tasks import Goal, Outcome, Problem
from .._native.search import INFINITE
from .._runtime import tuning
from .._tree.nodes import Nodes
from .forecast import work_left
from .plan import Assignment, Dispatch, Plan, PositionNode
from .workers import Workers

_NOTE = "campaign"  # As checkpoints name the state of a scheduler.


def has_begun(store: Store) -> bool:
    """Has a `Scheduler` kept any work there?"""
    return any(key.startswith(_NOTE) for key in store.notes)


class Scheduler:
    """Seeks the least cost, if that is below `cutoff`. The beam doubles each time it is through.

    The steps have a plan of their own, which is not kept: a lower target would take the slack from
    the parts of the proof's.
    """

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
        self._in_time = cutoff == 1 and not (goal.count_guesses or goal.costs or goal.weighs_misses)
        self._proof = self._new_plan(problem, goal)
        self._steps: Plan | None = None
        self._step = 0  # The bound that they seek.
        self._note = f"{_NOTE} {goal.count_guesses:d} {goal.max_guesses}"
        if goal.costs:
            self._note += " costs"
        self._beam, self._beam_work, self._proof_work = store.notes.get(self._note, (1, 0, 0))
        self._presearched = store.notes.setdefault(f"presearched {self._note}", {})
        self._step_work = 0
        self._work_before, self._started = self.work, monotonic()  # Of earlier calls, and this one.
        self._beam_search = self._new_beam_search()
        self._cost_before = INFINITE  # When this beam search began.
        self._fruitless = 0  # The beams that gained nothing, since the last that did.
        self._forecast: tuple[float, float | None] = (
            -1,
            None,
        )  # When to renew it, and the work left.

    @property
    def lower(self) -> int:
        """No tree costs less."""
        return self._proof.root.lower

    @property
    def cost(self) -> int:
        return min(plan.root.cost for plan in self._plans)

    @property
    def work(self) -> int:
        return int(self._beam_work + self._proof_work + self._step_work)

    def tree(self) -> Nodes | None:
        return min(self._plans, key=lambda plan: plan.root.cost).root.tree()

    def offer(self, tree: Nodes) -> None:
        for plan in self._plans:
            plan.root.offer(tree)

    def seconds_left(self) -> float | None:
        """Of the proof, at the pace so far, if it keeps its share of the work."""
        spent, work = monotonic() - self._started, self.work - self._work_before
        if spent < tuning.FORECAST_AFTER or not work or (left := self._work_left()) is None:
            return None
        return left / (1 - sum(tuning.IN_REACH)) * spent / work

    def run_alone(self) -> bool:
        """The proof, for as long as it needs no company. Tells whether it has ended."""
        return self._run_while(self._is_alone)

    def run(self) -> None:
        self._run_while(lambda: True)

    def _run_while(self, goes_on: Callable[[], bool]) -> bool:
        """If it stops early, its tasks stay in flight."""
        self._sum_up()
        pool, self._cost_before = self._workers.pool, self.cost
        while self.lower < self._cutoff:
            if not goes_on():
                return False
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
        return True

    @property
    def _cutoff(self) -> int:
        return min(self.cost, self._given_cutoff)

    @property
    def _plans(self) -> list[Plan]:
        return [plan for plan in (self._proof, self._beam_search, self._steps) if plan]

    def _is_alone(self) -> bool:
        return self.work < self._anytime.after and self._monitor.share_spent < tuning.PATIENCE

    def _assignments(self, workers: int) -> Iterator[Assignment]:
        """Every task that could be done now, the most urgent first."""
        budget = self.work // (workers * tuning.TASKS_A_WORKER)
        budget = min(max(budget, tuning.LEAST_BUDGET), tuning.MOST_BUDGET)
        if self._is_alone():
            seconds = self._monitor.seconds_until(tuning.PATIENCE)
            budget = 4 * self._anytime.after if workers == 1 else budget
            for each in self._due(self._proof, self._cutoff, budget):
                yield each._replace(task=each.task._replace(seconds=seconds))
            return
        self._take_step()
        for plan in self._turns():
            if plan is self._proof:
                presearch = max(2, self._beam // 2) if plan.goal.count_guesses else 0
                yield from self._due(plan, self._cutoff, budget, presearch)
            else:
                target = min(self._step, self._cutoff) if plan is self._steps else self._cutoff
                yield from self._due(plan, target, budget)

    def _due(self, plan: Plan, target: int, budget: int, beam: int = 0) -> Iterator[Assignment]:
        """With a `beam`, the parts of an opening are searched with that first."""
        for eager in (False, True):
            yield from plan.root.assignments(
                target, Dispatch(budget, eager, beam, self._presearched)
            )

    def _take_step(self) -> None:
        """Once the bound has met the last step, set the next."""
        gap = self._cutoff - self.lower
        if self._anytime.steps and self._step <= self.lower and gap > 1 and self._cutoff < INFINITE:
            self._step = self.lower + math.ceil(tuning.STEP * gap)
            if self._steps is None:
                self._steps = self._new_plan(self._proof.problem, self._proof.goal, kept=False)
            if (tree := self.tree()) is not None:
                self.offer(tree)

    def _turns(self) -> list[Plan]:
        """Those that are behind their shares of the work go first."""
        in_reach = self._fruitless > 0 or self._proof_fits()  # With no gain, it is the only way on.
        beam_share, step_share = tuning.IN_REACH if in_reach else tuning.OUT_OF_REACH
        turns = [self._proof]
        if self._steps and self.lower < self._step:
            behind = self._step_work < step_share * (self.work - self._work_before)
            turns = [self._steps, *turns] if behind else turns
        if not self._beam_search:
            return turns
        if self._beam == 1 or self._beam_work < beam_share / 2**self._fruitless * self.work:
            return [self._beam_search, *turns]
        return turns if in_reach else [*turns, self._beam_search]

    def _proof_fits(self) -> bool:
        """In what is left of a limit. At first, it has the benefit of the doubt."""
        if not (spent := self._monitor.share_spent):
            return True
        room = (self.work - self._work_before) * (1 - spent) / spent
        doubt = tuning.FORECAST_ERROR if spent < tuning.PATIENCE else 1
        return (
            self._proof.problem.pairs < room + self.work and (self._work_left() or 0) < doubt * room
        )

    def _work_left(self) -> float | None:
        renewal, left = self._forecast
        if self._proof_work > renewal:
            left = work_left(self._proof.root, self._cutoff)
            self._forecast = 1.01 * self._proof_work, left
        return left

    def _completed(self, assignment: Assignment) -> Assignment:
        transcript = self._store.transcript
        received = None if transcript is None else transcript.received
        task = assignment.task._replace(in_time=self._in_time, received=received)
        return assignment._replace(task=task)

    def _accept(self, assignment: Assignment, outcome: Outcome) -> None:
        if outcome.excerpt and self._store.transcript:
            self._store.transcript.accept(outcome.excerpt)
        plan = assignment.node.plan
        plan.accept(assignment, outcome)
        if plan is self._steps:
            self._step_work += outcome.work
        elif plan is self._proof or plan.client:
            self._proof_work += outcome.work
        else:
            self._beam_work += outcome.work
        self._workers.stats.update(outcome.stats)
        self._sum_up()

    def _sum_up(self) -> None:
        """Where the root ranks guesses, what one plan learns may close guesses of another."""
        for plan in self._plans if self._new_root else ():
            plan.root.sum_up()
        if self._steps and self._steps.root.lower > self.lower:
            self._proof.root.lower = self._steps.root.lower
            self._proof.root.mark_changed()

    def _widen(self, finished: Plan) -> None:
        """The proof takes the tree of a finished beam search, and a wider one begins."""
        cost, tree = self.cost, self.tree()
        self._fruitless = self._fruitless + 1 if cost == self._cost_before and self._beam > 2 else 0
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

    def _new_plan(self, problem: Problem, goal: Goal, kept: bool = True) -> Plan:
        known, transcript = self._store.known(goal) if kept else {}, self._store.transcript
        plan = Plan(problem, goal, known, new_root=self._new_root, transcript=transcript)
        plan.root.sum_up()
        return plan

    def _save(self) -> None:
        self._store.notes[self._note] = self._beam, self._beam_work, self._proof_work
        if self._steps:
            self._steps.changed, self._steps.dropped = {}, []
        if any(plan.changed for plan in self._plans):
            self._store.save([plan.take_changes() for plan in self._plans])
