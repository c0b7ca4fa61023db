"""What goes wrong on Dask clusters, on real ones on loopback."""

import json
import logging
import signal
import subprocess
import sys
import time
import warnings
from contextlib import ExitStack

import internals
import pytest

from keypeg import Game, KeypegError, KeypegWarning, TooLarge, Tree, evaluate, optimize

distributed = pytest.importorskip("distributed")

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
PATIENCE = 60  # Seconds, after which a test that would hang fails.


@pytest.fixture(autouse=True)
def _quick_counts(monkeypatch):
    internals.replace(monkeypatch, dask_recount=0.05)
    yield
    logging.disable(logging.NOTSET)  # The command turns logging off for good.


@pytest.fixture
def local():
    """A cluster of two workers in this process, where a test can reach them."""
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        processes=False,
        protocol="tcp",
        host="127.0.0.1",
        memory_limit=0,
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    ) as started:
        yield started


@pytest.fixture
def client(local):
    with distributed.Client(local, set_as_default=False) as connected:
        yield connected


@pytest.fixture
def scheduler(tmp_path):
    """A `dask scheduler` process with no workers, and its address."""
    file = tmp_path / "scheduler.json"
    options = ["--host", "127.0.0.1", "--port", "0", "--dashboard-address", "127.0.0.1:0"]
    command = [sys.executable, "-m", "dask", "scheduler", *options, "--no-dashboard"]
    with subprocess.Popen([*command, "--scheduler-file", file], cwd=tmp_path) as process:
        try:
            deadline = time.monotonic() + PATIENCE
            while not (file.exists() and file.read_text().endswith("}")):
                assert time.monotonic() < deadline
                time.sleep(0.05)
            yield process, json.loads(file.read_text())["address"]
        finally:
            process.kill()


def set_status(worker, name):
    """As Dask's memory monitor does."""
    worker.loop.add_callback(setattr, worker, "status", distributed.Status[name])


def claim_version(server, version):
    server.handlers["versions"] = lambda **_: {"packages": {"distributed": version}}


@posix_only
def test_a_scheduler_that_stops_answering_holds_nothing_up(scheduler, tmp_path, monkeypatch):
    process, address = scheduler
    internals.replace(monkeypatch, dask_silence=0.3)
    options = ["--scheduler", address, "--json", "--save", tmp_path / "best.json"]
    with ExitStack() as stack:
        command = stack.enter_context(
            subprocess.Popen(
                [sys.executable, "-m", "keypeg", "optimize", *options],
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                text=True,
            )
        )
        stack.callback(command.kill)
        client = stack.enter_context(distributed.Client(address, timeout=2, set_as_default=False))
        assert "has no workers" in command.stderr.readline()
        process.send_signal(signal.SIGSTOP)
        stack.callback(process.kill)

        command.send_signal(signal.SIGINT)
        out, err = command.communicate(timeout=PATIENCE)
        assert (command.returncode, err) == (130, "")
        assert Tree.load(tmp_path / "best.json").total == json.loads(out)["value"]

        with pytest.warns(KeypegWarning, match="scheduler does not answer"):
            result = optimize(Game(), executor=client.get_executor(), time_limit=1.5)
        assert result.bound < 5625 < result.value == result.tree.total

        process.kill()
        with (
            warnings.catch_warnings(action="ignore", category=KeypegWarning),
            pytest.raises(KeypegError, match="lost its scheduler") as caught,
        ):
            optimize(Game(), executor=client.get_executor(), time_limit=PATIENCE)
        caught.value.result.tree.verify()


@pytest.mark.parametrize("trouble", ["paused", "no workers"])
def test_it_says_once_that_no_worker_runs_and_goes_on_when_one_does(local, client, trouble):
    def progress(status):
        if told and not mended:
            mended.append(True)
            local.scale(1) if trouble == "no workers" else set_status(local.workers[0], "running")

    if trouble == "paused":
        for worker in local.workers.values():
            set_status(worker, "paused")
    else:
        local.scale(0)
    while local.scheduler.running:
        time.sleep(0.01)
    mended = []
    with pytest.warns(KeypegWarning, match=trouble) as told:
        result = optimize(
            Game(), executor=client.get_executor(), progress=progress, time_limit=PATIENCE
        )
    assert (result.value, result.proven, len(told)) == (5625, True, 1)


def test_the_task_of_a_paused_worker_goes_to_another(local, client):
    """The worker pauses just as its task arrives."""
    for worker in local.workers.values():

        def compute(worker=worker, plain=worker.stream_handlers["compute-task"], **task):
            if not paused:
                paused.append(worker)
                worker.status = distributed.Status.paused
            plain(**task)

        worker.stream_handlers["compute-task"] = compute
    paused = []
    result = optimize(Game(), executor=client.get_executor(), time_limit=PATIENCE)
    assert (result.value, result.proven) == (5625, True)
    assert paused[0].status.name == "paused"


def test_the_memo_fits_below_the_workers_pause(local, client, monkeypatch):
    made = internals.watch(monkeypatch, "new_memos")
    for worker in local.workers.values():
        worker.memory_manager.memory_limit = 10**9
        monkeypatch.setattr(worker.monitor, "get_process_memory", lambda: 500 * 10**6)
    for asked in (None, 10**16, 10**6):
        assert optimize(Game(3, 5), executor=client.get_executor(), memory=asked).bound == 451
    sizes = [call.arguments[-1] for call in made]
    assert 80 * 10**6 < sizes[0] == sizes[1] < 90 * 10**6  # Up to 60%, less a thread's own.
    assert sizes[2] == 10**6


def test_a_worker_with_no_limit_refuses_more_memory_than_it_has(client):
    with pytest.raises(TooLarge, match="on a worker"):
        optimize(Game(), executor=client.get_executor(), memory=2 * internals.machine_memory())


@pytest.mark.parametrize("owner", ["the scheduler", "a worker"])
def test_another_version_of_dask_is_named(local, client, cli, owner):
    claim_version(local.workers[1] if owner == "a worker" else local.scheduler, "2023.1.0")
    cause = f"{owner} has Dask 2023.1.0, and this search has {distributed.__version__}"
    with pytest.raises(KeypegError, match=cause):
        optimize(Game(), executor=client.get_executor())
    ran = cli("optimize --scheduler", local.scheduler_address)
    assert (ran.status, ran.err) == (2, f"keypeg: {cause}; install the same on all\n")


def test_the_command_prints_nothing_of_dasks(local):
    """The scheduler sends a warning, a line to print, and a message that the client logs."""

    def chatter(plain=local.scheduler.handlers["ncores"]):
        local.scheduler.log_event("warn", {"message": "a warning"})
        local.scheduler.log_event("print", {"args": ["a line"]})
        local.scheduler.report({"op": "unheard-of"})
        return plain()

    local.scheduler.handlers["ncores"] = chatter
    options = ["--json", "--scheduler", local.scheduler_address]
    command = [sys.executable, "-m", "keypeg", "optimize", *options]
    ran = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert (ran.returncode, ran.stderr, json.loads(ran.stdout)["bound"]) == (0, "", 5625)


def test_guesses_are_evaluated_on_a_cluster(client):
    found = evaluate(Game(), top=3, executor=client.get_executor())
    assert [(each.value, each.proven) for each in found] == [(v, True) for v in (5625, 5673, 5702)]
