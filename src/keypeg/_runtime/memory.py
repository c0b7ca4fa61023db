"""Refusing work that would take more memory than there is."""

import os
import sys
from pathlib import Path

from .._base.errors import TooLarge
from .._base.wording import size_text

_CGROUP_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")
_ALWAYS_THERE = 1 << 26
_ASSUMED_MEMORY = 1 << 34  # Where the system does not tell.


def machine_memory() -> int:
    """The bytes that this process may use."""
    if sys.platform == "win32":
        return _ASSUMED_MEMORY
    import resource

    limits = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")]
    limits.append(resource.getrlimit(resource.RLIMIT_AS)[0])
    for path in map(Path, _CGROUP_LIMITS):
        if os.access(path, os.R_OK) and (text := path.read_text().strip()).isdigit():
            limits.append(int(text))
    return min(limit for limit in limits if limit > 0)


def require_memory(size: int, work: str, way_out: str) -> None:
    if size > _ALWAYS_THERE and size > (available := machine_memory()):
        raise TooLarge(
            f"{work} would need about {size_text(size)} of memory, "
            f"and this machine has {size_text(available)}; {way_out}"
        )
