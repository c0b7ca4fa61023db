"""What a program that embeds keypeg can rely on; see docs/embedding.md."""

import ctypes
import gc
import shutil
import subprocess
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import internals
import pytest
from embedded import CALLS, growth, run

from keypeg import Game, TooLarge, build, optimize

needs_fork = pytest.mark.skipif(sys.platform != "linux", reason="needs a safe fork")
needs_glibc = pytest.mark.skipif(
    sys.platform != "linux" or not hasattr(ctypes.CDLL(None), "mallinfo2"),
    reason="needs glibc 2.33",
)


def test_importing_starts_no_thread_prints_nothing_and_handles_no_signal():
    program = """
import pathlib, signal, threading
import numpy  # Its BLAS may start threads.

def state():
    status = pathlib.Path("/proc/self/status")  # Linux also tells of what native code does.
    lines = status.read_text().splitlines() if status.exists() else []
    native = [line for line in lines if line.startswith(("Threads", "SigCgt", "SigIgn", "SigBlk"))]
    return native, threading.enumerate(), list(map(signal.getsignal, signal.valid_signals()))

before = state()
import keypeg, keypeg.cody
assert state() == before
"""
    ran = subprocess.run([sys.executable, "-W", "error", "-c", program], capture_output=True)
    assert (ran.returncode, ran.stdout, ran.stderr) == (0, b"", b"")


def test_calls_work_from_many_threads_at_once_and_print_nothing(capfd):
    internals.forget_listings()
    calls, expected = zip(*[*CALLS.values()] * 2, strict=True)
    start = threading.Barrier(len(calls))
    with ThreadPoolExecutor(len(calls)) as pool:
        results = tuple(pool.map(lambda call: (start.wait(), call())[1], calls))
    assert results == expected
    assert capfd.readouterr() == ("", "")


@pytest.mark.unsanitized(reason="the checks make stack frames larger")
def test_calls_work_on_a_small_stack():
    assert run("on_small_stacks") == "done\n"


@pytest.mark.skipif((3, 12) <= sys.version_info < (3, 12, 3), reason="it starts no thread then")
def test_calls_work_after_the_main_thread_has_ended():
    assert run("after_the_main_thread") == "done\n"


@needs_fork
@pytest.mark.unsanitized(reason="a sanitizer's own locks do not survive a fork beside threads")
@pytest.mark.parametrize("place", ["loading", "listing", "searching", "working"])
def test_calls_work_after_a_fork_during_another_threads_call(place):
    assert run("fork_during_a_call", place) == "0\n"


@needs_fork
def test_calls_work_after_a_fork_between_calls():
    assert run("fork_between_calls", OPENBLAS_NUM_THREADS="1") == "0\n"


@pytest.mark.parametrize("room", [0, 1])
@pytest.mark.parametrize("call", [build, optimize])
def test_a_thread_that_cannot_start_ends_the_call_and_the_other_threads(call, room, monkeypatch):
    start, started = threading.Thread.start, []

    def scarce(thread):
        if len(started) == room:
            raise RuntimeError("can't start new thread")
        started.append(thread)
        start(thread)

    monkeypatch.setattr(threading.Thread, "start", scarce)
    with pytest.raises(TooLarge, match="threads=1"):
        call(Game(4, 8), threads=3)
    assert [thread.is_alive() for thread in started] == [False] * room


@needs_glibc
@pytest.mark.skipif(not shutil.which("c++"), reason="needs a C++ compiler")
@pytest.mark.unsanitized(reason="a sanitizer has its own operator new")
def test_every_native_allocation_may_fail(tmp_path):
    source, library = (
        Path(__file__).parents[1] / "support/scarce_memory.cpp",
        tmp_path / "scarce.so",
    )
    subprocess.run(["c++", "-std=c++17", "-shared", "-fPIC", source, "-o", library], check=True)
    assert int(run("with_failing_new", library, LD_PRELOAD=str(library))) > 100


@needs_glibc
@pytest.mark.unsanitized(reason="a sanitizer cannot run under a limit on address space")
@pytest.mark.parametrize("steps", [8, pytest.param(200, marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    "call", ["build", "build on threads", "optimize on threads", "checkpoint", "huge board"]
)
def test_a_full_address_space_is_an_error_to_recover_from(call, steps):
    assert set(run("in_little_space", call, 400 << 20, steps).split()) == {"0", "2"}


@needs_glibc
@pytest.mark.unsanitized(reason="it reads the counters of glibc's allocator")
def test_games_leak_nothing():
    objects, blocks, heap = growth(1000)
    assert objects < 10
    assert blocks < 100
    assert heap < 16 * 1000  # Half the least that malloc takes, once a game.


@pytest.fixture
def no_collector():
    gc.disable()
    yield
    gc.enable()


def test_a_stopped_search_frees_its_tables_at_once(no_collector, monkeypatch):
    at_work = internals.work_endlessly_on_threads(monkeypatch)
    internals.replace(monkeypatch, short_proof=0)
    optimize(Game(), threads=3, progress=lambda _: bool(at_work))
    assert at_work[0]() is None


def test_an_error_on_a_thread_keeps_nothing_alive(no_collector):
    def strategy(sizes):
        raise MemoryError

    alive = weakref.ref(strategy)
    with suppress(MemoryError):
        build(Game(4, 7), strategy=strategy, threads=2)
    del strategy
    assert alive() is None


def test_importing_keypeg_loads_nothing_of_the_command_line():
    program = "import keypeg, sys; print(*{'click', 'rich', 'regex'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program]).strip() == b""
