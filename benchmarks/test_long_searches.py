"""Searches under a time limit, and on simulated clusters."""

import heapq
import itertools
from time import thread_time

import pytest
from internals import position
from measure import in_new_process, timed

from keypeg import Game, Progress, build, optimize
from keypeg._jobs.searchers import DEFAULT_MEMORY, Memos, Searchers
from keypeg._jobs.tasks import Problem
from keypeg._jobs.worker import Worker
from keypeg._native.core import StopToken
from keypeg._native.greedy import STRATEGIES
from keypeg._planning.workers import Anytime
from keypeg._runtime.monitor import Monitor
from keypeg._search.search import Search
from keypeg._tree.nodes import UNLIMITED


def test_a_minute_on_5x8(report):
    total = optimize(Game(5, 8), time_limit=60, threads=2).value
    report("5x8 after 60 s on two threads, total", total, most=179_000)


def test_a_minute_on_6x9(report):
    search = "optimize(Game(6, 9), time_limit=60, threads=2, memory=200_000_000)"
    total, megabytes = in_new_process(f"from keypeg import *; print({search}.value)")
    one_step = min(build(Game(6, 9), strategy=name).total for name in STRATEGIES)
    detail = f"best one-step tree {one_step}; {megabytes:.0f} MB in all, with `memory` 200 MB"
    report("6x9 after 60 s on two threads, total", int(total), most=one_step - 1, detail=detail)


class Simulated:
    """Does each task for real, records its CPU time, and hands it back when a worker would have.

    The scheduler's CPU time passes on the same clock. Messages take none, and there is one memo.
    """

    def __init__(self, size, worker):
        self.size, self.worker, self.running, self.numbers = size, worker, [], itertools.count()
        self.now, self.tasks, self.since = 0.0, [], thread_time()

    @property
    def busy(self):
        return len(self.running)

    def submit(self, jobs):
        self.now += thread_time() - self.since
        for job in jobs:
            outcome = self.worker(job)
            self.tasks.append(outcome.seconds)
            end = self.now + outcome.seconds
            heapq.heappush(self.running, (end, next(self.numbers), job, outcome))
        self.since = thread_time()

    def collect(self):
        self.now, landed = max(self.now, self.running[0][0]), []
        while self.running and self.running[0][0] <= self.now:
            landed.append(heapq.heappop(self.running)[2:])
        return landed

    def cancel(self):
        self.running.clear()


def simulate(game, workers):
    """The proved total, and the pool that proved it."""
    problem = Problem(*position(game), None, False)
    pool = Simulated(
        workers, Worker(Searchers(problem), Memos(problem, DEFAULT_MEMORY), StopToken())
    )
    search = Search(problem, Monitor(1, None, Progress), Anytime(0))
    search.pool = pool
    optimizer = search.optimizer("total", UNLIMITED)
    optimizer.solve(["entropy"])
    return optimizer.lower, pool


@pytest.fixture(scope="module")
def seconds_alone():
    return timed(lambda: optimize(Game(5, 7), threads=1))()


@pytest.mark.parametrize(("workers", "least"), [(16, 12), (256, 100)])
def test_simulated_clusters(workers, least, seconds_alone, report):
    total, pool = simulate(Game(5, 7), workers)
    assert total == 85645
    recorded = sum(pool.tasks)
    what = f"Simulated: the tasks of the 5x7 proof on {workers} workers, speed-up"
    detail = (
        f"{len(pool.tasks):,} tasks of {recorded:.0f} s in all take {pool.now:.3g} s, "
        f"which is {seconds_alone / pool.now:.3g} times faster than one thread's own proof"
    )
    report(what, recorded / pool.now, least=least, detail=detail)
