import signal
import subprocess
import sys

import pytest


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
