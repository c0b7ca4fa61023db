"""How many threads can run at once."""

import os
import sys

from .cgroups import core_limits


def usable_cores() -> int:
    """Those that this process may run on, and has the CPU time for."""
    if sys.platform == "win32":
        import psutil  # Here, as it is slow to import.

        cores = len(psutil.Process().cpu_affinity())
    elif hasattr(os, "sched_getaffinity"):
        cores = len(os.sched_getaffinity(0))
    else:
        cores = os.cpu_count() or 1
    return min([cores, *core_limits()])
