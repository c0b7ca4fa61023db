"""The state in a pickle of a public class: a version, then plain values and public objects."""

from typing import Any

from .errors import KeypegError
from .wording import quote

PICKLE_VERSION = 2  # _first_pickles.py reads those that have none.
NEWEST_PICKLE = 3  # That of a game with marks, or made from codes.


def pickled_fields(state: tuple[Any, ...]) -> tuple[Any, ...]:
    if state[0] not in (PICKLE_VERSION, NEWEST_PICKLE):
        raise KeypegError(
            f"this pickle has version {quote(state[0])}, and this keypeg reads up to "
            f"{NEWEST_PICKLE}; upgrade keypeg"
        )
    return state[1:]
