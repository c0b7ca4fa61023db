"""Which vector kernel runs."""

import os

from .._base.errors import KeypegError
from .._base.wording import quote
from .._native.simd import kernel_names

USABLE = kernel_names()


def kernel_in_use() -> str:
    """The fastest kernel that this CPU can run, unless KEYPEG_KERNEL names another."""
    name = os.environ.get("KEYPEG_KERNEL", "").strip().lower() or USABLE[0]
    if name not in USABLE:
        raise KeypegError(
            f"KEYPEG_KERNEL is {quote(name)}, which this CPU cannot run; "
            f"unset it, or choose {', '.join(USABLE)}"
        )
    return name
