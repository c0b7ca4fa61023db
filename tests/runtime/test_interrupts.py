import signal
import subprocess
import sys

import pytest

from keypeg import Game, optimize


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(
    ("call", "seconds"),
    [
        ("build(Game(7, 9), threads=1)", 1.5),  # Sooner, it is still listing the board.
        ("build(Game(7, 9), threads=2)", 1.5),
        ("optimize(Game(5, 8), threads=1)", 0.6),
        ("optimize(Game(5, 8), threads=3)", 0.6),
        ("Solver(Game(6, 11), clues=['012345=0,2', '116789=0,1']).rank(10**6)", 1.5),
        ("Game(32, 300).score_table(*[[range(32)] * 25_000] * 2)", 0.6),
    ],
)
def test_ctrl_c_ends_work_that_would_take_long(call, seconds):
    program = f"""
import os, signal, threading
from keypeg import *
signal.signal(signal.SIGINT, signal.default_int_handler)
timer = threading.Timer({seconds}, os.kill, (os.getpid(), {int(signal.SIGINT)}))
timer.start()
try:
    {call}
except KeyboardInterrupt:
    timer.join()
    print(threading.active_count(), build(Game()).total)
"""
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60)
    assert ran.stdout.split() == [b"1", b"5801"]


@pytest.mark.parametrize("kind", [KeyboardInterrupt, MemoryError, AssertionError])
def test_what_ends_a_search_carries_the_best_so_far_unless_it_is_a_bug(kind):
    def progress(status):
        if status.done:
            seen.append(status)
            raise kind

    seen = []
    with pytest.raises(kind) as caught:
        optimize(Game(4, 9), progress=progress)
    if kind is AssertionError:
        assert not hasattr(caught.value, "result")
    else:
        result = caught.value.result
        result.tree.verify()
        assert (result.tree.total, result.bound) == (seen[0].value, seen[0].bound)
        assert result.value == result.tree.total
