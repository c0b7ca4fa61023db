"""Which vector kernel runs."""

import os

from ._errors import KeypegError
from ._native import kernels
from ._wording import quote

USABLE = kernels.names()


def in_use() -> str:
    """The fastest kernel that this CPU can run, unless KEYPEG_KERNEL names another."""
    name = os.environ.get("KEYPEG_KERNEL", "").strip().lower() or USABLE[0]
    if name not in USABLE:
        raise KeypegError(
            f"KEYPEG_KERNEL is {quote(name)}, which this CPU cannot run; "
            f"unset it, or choose {', '.join(USABLE)}"
        )
    return name
