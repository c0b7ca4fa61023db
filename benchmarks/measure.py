"""Ways to time and weigh a piece of work."""

import re
import statistics
import subprocess
import sys
import time
from unittest import mock

from keypeg._partition import listings
from keypeg._runtime import monitor


def alternate(*runs, rounds=7):
    """Call each run in turn, `rounds` times over. Each returns its seconds; this, their medians."""
    times = [[run() for run in runs] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def timed(work, clock=time.process_time):
    """A run that starts from nothing: listing the game is part of the time."""

    def run():
        listings.forget()
        started = clock()
        work()
        return clock() - started

    return run


def wall(work):
    return timed(work, time.perf_counter)


def work_done(work):
    """What a call on one thread reports to its tokens. Only the code and the kernel move it."""
    tokens, make = [], monitor.StopToken
    with mock.patch.object(monitor, "StopToken", lambda *a: tokens.append(make(*a)) or tokens[-1]):
        timed(work)()
    return f"work {sum(token.spent for token in tokens):,}"


def self_timed(command, pattern, expected):
    """A run of a peer, whose output must hold `expected`, and its own seconds at `pattern`."""

    def run():
        out = subprocess.check_output(command, text=True, cwd=command[0].parent)
        assert expected in out
        return float(re.search(pattern, out)[1])

    return run


def in_new_process(program):
    """What a Python program prints, and its peak resident memory in MB. Needs Linux."""
    program += "\nprint(open('/proc/self/status').read())"
    out = subprocess.check_output([sys.executable, "-c", program], text=True)
    return out.partition("Name:")[0], int(re.search(r"VmHWM:\s*(\d+) kB", out)[1]) * 1024 / 1e6


def peak_megabytes(program):
    return in_new_process(program)[1]


def seconds(ours, theirs):
    return f"{ours:.3g} s against {theirs:.3g} s"
