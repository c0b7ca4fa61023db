"""Refusing work that would take more memory than there is."""

import sys

from .._base.errors import TooLarge
from .._base.wording import size_text
from .cgroups import memory_limits

_ALWAYS_THERE = 1 << 26


def machine_memory() -> int:
    """The bytes that this process may use."""
    import psutil  # Here, as it is slow to import.

    limits: list[int] = [psutil.virtual_memory().total, *memory_limits()]
    if sys.platform != "win32":
        import resource

        limits.append(resource.getrlimit(resource.RLIMIT_AS)[0])
    return min(limit for limit in limits if limit > 0)


def require_memory(size: int, work: str, way_out: str) -> None:
    if size > _ALWAYS_THERE and size > (available := machine_memory()):
        raise TooLarge(
            f"{work} would need about {size_text(size)} of memory, "
            f"and this process may use {size_text(available)}; {way_out}"
        )
