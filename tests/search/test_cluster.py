"""Searches on executors, and on a real Dask cluster on loopback."""

import concurrent.futures
import json
import multiprocessing
import os
import subprocess
import sys
import time
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import count

import internals
import pytest
import twin

from keypeg import Game, KeypegError, TooLarge, build, optimize

SPAWN = multiprocessing.get_context("spawn")
ANOTHER_VERSION = "import keypeg; keypeg.__version__ = '0.0.1'"


class AtOnce(Executor):
    """The least that an executor can be. It loses the tasks whose numbers are in `lost`."""

    def __init__(self, lost=()):
        self.lost, self.tasks = lost, 0

    def submit(self, function, *arguments):
        future, self.tasks = Future(), self.tasks + 1
        if self.tasks in self.lost:
            future.set_exception(OSError("the worker is gone"))
        else:
            future.set_result(function(*arguments))
        return future


def test_a_process_pool_serves_one_search_after_another():
    words = Game.from_words(Game(3, 5).decode(Game(3, 5).codes()))
    with ProcessPoolExecutor(2, SPAWN) as pool:
        for game, options, value in [
            (Game(4, 7), {}, 11228),
            (Game(), {"max_guesses": 5, "first": "1234"}, 5676),
            (Game(4, 7), {"objective": "worst", "threads": 5}, 6),
            (words, {"candidates_only": True}, 455),
        ]:
            result = optimize(game, executor=pool, **options)
            assert (result.value, result.proven) == (value, True)
            result.tree.verify()


def test_the_cpu_time_of_workers_is_counted_once(monkeypatch):
    """Each task takes 1000 seconds here."""
    internals.replace(monkeypatch, clock_of_workers=count(step=1000).__next__)
    assert optimize(Game(), executor=AtOnce()).cpu_seconds < 1000

    class Elsewhere(AtOnce):
        def submit(self, function, *arguments):
            internals.as_in_another_process()
            return super().submit(function, *arguments)

    executor = Elsewhere()
    assert optimize(Game(), executor=executor).cpu_seconds // 1000 == executor.tasks > 0


def test_a_search_on_an_executor_stops_and_goes_on_without_it(tmp_path):
    class Slow(ThreadPoolExecutor):
        def submit(self, *task):
            time.sleep(0.05)  # So that progress is told before the end.
            return super().submit(*task)

    options = {"game": Game(4, 7), "checkpoint": tmp_path / "search.db"}
    with Slow(2) as pool:
        stopped = optimize(executor=pool, progress=lambda status: bool(status.done), **options)
    assert stopped.bound < 11228 <= stopped.value
    assert optimize(**options).bound == 11228


@pytest.mark.parametrize("seed", range(60))
def test_outcomes_may_come_in_any_order(seed, monkeypatch):
    """Many workers do tasks that few would not, and some come back when nobody needs them."""
    plain, rng = twin.random_game(seed, 300)
    clues = plain.random_position(rng, 60 if plain.rule == "bulls-cows" else 12)
    options = {"clues": clues, "candidates_only": rng.random() < 0.2}
    options |= rng.choice([{}, {}, {"objective": "worst"}, {"objective": "wins", "max_guesses": 3}])
    expected = optimize(plain.game, threads=1, **options).value
    internals.cut_finely(monkeypatch, rng.choice([3000, 30_000]))
    internals.shuffle_outcomes(monkeypatch, rng)
    result = optimize(plain.game, executor=AtOnce(), threads=40, **options)
    assert (result.value, result.proven) == (expected, True)
    result.tree.verify()


def test_a_lost_unit_is_given_out_again():
    executor = AtOnce(lost={1, 5})
    assert optimize(Game(4, 7), executor=executor).bound == 11228
    assert executor.tasks > 5
    with pytest.raises(KeypegError, match="the worker is gone") as caught:
        optimize(Game(4, 7), executor=AtOnce(lost=range(100)))
    assert caught.value.result.bound < 11228 < caught.value.result.tree.total


def test_a_worker_of_another_version_is_refused():
    with (
        ProcessPoolExecutor(1, SPAWN, exec, [ANOTHER_VERSION]) as pool,
        pytest.raises(KeypegError, match=r"a worker has keypeg 0\.0\.1"),
    ):
        optimize(Game(), executor=pool)


def test_an_executor_that_cannot_work_is_named():
    with ProcessPoolExecutor(1, SPAWN, os._exit, [1]) as pool:
        for _ in ("as it breaks", "once it is broken"):
            with pytest.raises(KeypegError, match="BrokenProcessPool"):
                optimize(Game(), executor=pool)
    with pytest.raises(KeypegError, match="get_executor"):
        optimize(Game(), executor=4)


@pytest.mark.skipif(sys.version_info < (3, 14), reason="needs subinterpreters")
def test_a_pool_of_interpreters_is_refused():
    with (
        concurrent.futures.InterpreterPoolExecutor(1) as pool,
        pytest.raises(KeypegError, match="NumPy does not load in a subinterpreter"),
    ):
        optimize(Game(), executor=pool)


def test_memory_is_the_workers_and_not_the_callers(monkeypatch):
    internals.replace(monkeypatch, machine_memory=lambda: 10**8)
    with pytest.raises(TooLarge):
        optimize(Game(3, 5), memory=2 * 10**8)
    with ProcessPoolExecutor(1, SPAWN) as pool:
        assert optimize(Game(3, 5), executor=pool, memory=2 * 10**8).bound == 451
        with pytest.raises(TooLarge, match=r"on a worker.* 9 PB"):
            optimize(Game(3, 5), executor=pool, memory=9 * 10**15)


@pytest.fixture
def dask_cluster(tmp_path):
    """The address of a `dask scheduler` that two `dask worker` processes serve."""
    pytest.importorskip("distributed")
    file = tmp_path / "scheduler.json"
    with ExitStack() as stack:

        def start(*arguments):
            local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            command = [sys.executable, "-m", "dask", *arguments, *local, "--scheduler-file", file]
            process = stack.enter_context(subprocess.Popen(command, cwd=tmp_path))
            stack.callback(process.kill)

        start("scheduler", "--port", "0")
        worker = ["worker", "--nthreads", "1", "--no-nanny", "--local-directory", tmp_path]
        start(*worker)
        start(*worker)
        deadline = time.monotonic() + 60
        while not (file.exists() and file.read_text().endswith("}")):
            assert time.monotonic() < deadline
            time.sleep(0.05)
        yield json.loads(file.read_text())["address"]


def test_a_dask_cluster_survives_the_death_of_a_worker(dask_cluster, cli, tmp_path):
    from distributed import Client

    def die_once(call, *arguments):
        with suppress(FileExistsError):
            (tmp_path / "died").touch(exist_ok=False)
            os._exit(1)
        return call(*arguments)

    with Client(dask_cluster, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=60)
        executor, tasks = client.get_executor(), count()
        submit = executor.submit
        executor.submit = lambda *job: submit(die_once, *job) if next(tasks) == 5 else submit(*job)

        result = optimize(Game(4, 7), executor=executor)
        assert len(client.nthreads()) == 1
        assert (result.value, result.proven) == (11228, True)
        result.tree.verify()
        assert cli(f"optimize --json --scheduler {dask_cluster}").json["bound"] == 5625

        for strategy in "local-search", "knuth":
            tree = build(Game(4, 3), strategy=strategy, executor=executor)
            assert tree.draw() == build(Game(4, 3), strategy=strategy).draw()
        assert cli(f"solve --game 3x3 --json --scheduler {dask_cluster}").json["total"] == 74

        client.run(exec, ANOTHER_VERSION)
        ran = cli(f"optimize --scheduler {dask_cluster}")
        assert (ran.status, "a worker has keypeg 0.0.1" in ran.err) == (2, True)


def test_a_scheduler_address_that_is_none_is_refused(cli):
    pytest.importorskip("distributed")
    for address in ("", "nonsense://127.0.0.1:1"):
        ran = cli("optimize --scheduler", address)
        assert (ran.status, ran.err.count("\n")) == (2, 1)
        assert "cannot reach" in ran.err
