"""The state in a pickle of a public class: a version, then plain values and public objects."""

from typing import Any

from .errors import KeypegError
from .wording import quote

PICKLE_VERSION = 4  # _first_pickles.py reads those that have none.


def pickled_fields(state: tuple[Any, ...]) -> tuple[Any, ...]:
    if state[0] not in range(2, PICKLE_VERSION + 1):
        raise KeypegError(
            f"this pickle has version {quote(state[0])}, and this keypeg reads up to "
            f"{PICKLE_VERSION}; upgrade keypeg"
        )
    return state[1:]
