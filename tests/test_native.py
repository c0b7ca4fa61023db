import math
import os
import signal
import subprocess
import sys
from itertools import pairwise

import numpy as np
import pytest

from keypeg import Game, KeypegError, Solver, _kernels
from keypeg._native.bounds import UNREACHABLE, Bounds
from keypeg._native.costs import Cost
from keypeg._native.grower import NODE, in_preorder, parents
from keypeg._native.memo import Memo
from keypeg._native.search import Searcher
from keypeg._native.trial import Trial
from keypeg._native.watch import Watch


def partitions(total, largest):
    if not total:
        yield []
    for size in range(min(total, largest), 0, -1):
        yield from ([size, *rest] for rest in partitions(total - size, size))


def product(sizes):
    return math.prod(n**n for n in sizes)


@pytest.mark.parametrize("total", range(1, 33))
def test_fixed_point_entropy_orders_every_small_partition_exactly(total):
    rows = sorted(partitions(total, total), key=product)
    sizes = np.array([row + [0] * (total - len(row)) for row in rows], np.uint32)
    numbers, tolerance = Cost("entropy", total).numbers(sizes, total)
    assert tolerance < 0
    steps = [product(a) < product(b) for a, b in pairwise(rows)]
    assert np.sign(np.diff(numbers)).tolist() == steps


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ([4, 1, 1, 1, 1, 100], [2, 2, 2, 2, 0, 100]),
        ([9999, 10001, 20000, 20000, 0, 0], [10000, 10000, 19999, 20001, 0, 0]),
        ([20000, 20000, 20002, 20000, 0, 0], [20001, 20001, 20001, 19999, 0, 0]),
    ],
)
def test_close_entropies_are_settled_exactly(a, b):
    cost, sizes = Cost("entropy", 6), np.array([a, b], np.uint32)
    numbers, tolerance = cost.numbers(sizes, sum(a))
    assert abs(numbers[0] - numbers[1]) <= tolerance
    sign = (product(a) > product(b)) - (product(a) < product(b))
    assert (cost.compare(*sizes, sum(a)), cost.compare(*sizes[::-1], sum(a))) == (sign, -sign)


def ideal_total(size, cap, replies):
    """The total if as many secrets were found at each depth as a cap on the scores allows."""
    total, found = max(2 * size - 1, 3 * size - cap), min(cap, replies)
    while (found := 1 + min(cap, replies - 1) * found) < size:
        total += size - found
    return total


@pytest.mark.parametrize("cap", range(3, 11))
def test_counting_bounds_are_those_of_the_ideal_tree(cap):
    bounds = Bounds(Solver(Game(3, 4))._state.table.codes, True, False)
    for size in [*range(1, 400), 5000]:
        assert bounds.least(size, 99, cap) == ideal_total(size, cap, 9)
    for size in range(3, 22):
        for wins in (0, 1):
            for parts in partitions(size - wins, size - 1):
                if (score := len(parts) + 2 * wins) <= cap:
                    total = size + sum(ideal_total(part, cap, 9) for part in parts)
                    assert bounds.least(size, 99, cap, score) <= total


@pytest.mark.parametrize("seed", range(20))
def test_a_tree_comes_back_from_preorder(seed):
    rng = np.random.default_rng(seed)
    nodes = np.zeros(200, NODE)
    nodes["guess"], nodes["parent"][0], nodes["depth"][0] = np.arange(200), -1, 1
    for node in range(1, 200):
        nodes["parent"][node] = parent = rng.integers(node)
        nodes["depth"][node] = nodes["depth"][parent] + 1
    ordered = in_preorder(nodes, Watch())
    assert sorted(ordered["guess"]) == list(range(200))
    assert (ordered["guess"][parents(ordered["depth"])[1:]] == ordered["parent"][1:]).all()


@pytest.mark.parametrize("board", [Game(4, 7), Game(4, 8, repeats=False)], ids=repr)
def test_a_position_lists_its_favourite_first_and_once(board):
    solver = Solver(board, clues=[("1234", (0, 2)), ("2156", (1, 1))])
    table, candidates = solver._state.table, solver._state.candidates
    bounds = Bounds(table.codes, True, False)
    searcher = Searcher(table.native, candidates, bounds, Memo(0), 0, Watch())
    trial = Trial(searcher, candidates, 99, Watch())
    plain = trial.options(UNREACHABLE, -1, Watch())[0]
    for favourite in candidates[::7].tolist():
        guesses = trial.options(UNREACHABLE, favourite, Watch())[0].tolist()
        assert (guesses[0], guesses.count(favourite), len(guesses)) == (favourite, 1, len(plain))


def test_the_kernel_can_be_forced(kernel, cli):
    assert cli("info --json").json["kernel"] == kernel


def test_a_kernel_that_cannot_run_is_refused(monkeypatch):
    monkeypatch.setenv("KEYPEG_KERNEL", "mmx")
    with pytest.raises(KeypegError, match="portable"):
        Solver(Game())


@pytest.mark.skipif(not os.path.exists("/proc/cpuinfo"), reason="needs Linux")
def test_every_kernel_that_the_system_reports_is_found():
    with open("/proc/cpuinfo") as file:
        flags = set(file.read().split())
    avx512 = {"avx512f", "avx512bw", "avx512vl"}
    needs = {
        "avx512popcnt": avx512 | {"avx512_bitalg"},
        "avx512": avx512,
        "avx2": {"avx2", "fma", "bmi1", "bmi2"},
        "neon": {"asimd"},
        "portable": set(),
    }
    assert list(_kernels.USABLE) == [name for name in needs if needs[name] <= flags]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(
    "call",
    [
        "build(Game(7, 9), threads=1)",
        "build(Game(7, 9), threads=2)",
        "optimize(Game(5, 8), threads=1)",
        "optimize(Game(5, 8), threads=3)",
        "Solver(Game(6, 11), clues=['012345=0,2', '116789=0,1']).rank(10**6)",
    ],
)
def test_ctrl_c_ends_work_that_would_take_long(call):
    program = f"""
import os, signal, threading
from keypeg import *
signal.signal(signal.SIGINT, signal.default_int_handler)
timer = threading.Timer(1.5, os.kill, (os.getpid(), {int(signal.SIGINT)}))
timer.start()
try:
    {call}
except KeyboardInterrupt:
    timer.join()
    print(threading.active_count(), build(Game()).total)
"""
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60)
    assert ran.stdout.split() == [b"1", b"5801"]


def test_importing_keypeg_loads_nothing_of_the_command_line():
    program = "import keypeg, sys; print(*{'click', 'rich', 'regex'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program]).strip() == b""
