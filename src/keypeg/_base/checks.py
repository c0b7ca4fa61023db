"""Checks of plain arguments."""

import math
from collections.abc import Iterable
from numbers import Integral, Real
from typing import Any, TypeGuard

import numpy as np

from .errors import KeypegError
from .wording import option, quote


def is_whole(value: object) -> TypeGuard[Integral]:
    return isinstance(value, Integral) and not isinstance(value, bool)


def whole(
    name: str,
    value: object,
    least: int,
    most: int | None = None,
    error: type[KeypegError] = KeypegError,
) -> int:
    if is_whole(value):
        number = int(value)
        if least <= number and (most is None or number <= most):
            return number
    span = f"of at least {least}" if most is None else f"from {least} to {most:,}"
    raise error(f"{option(name)} must be a whole number {span}, not {quote(value)}")


def flag(name: str, value: object, error: type[KeypegError] = KeypegError) -> bool:
    if isinstance(value, Integral | np.bool_) and value in (0, 1):
        return bool(value)
    raise error(f"{option(name)} must be True or False, not {quote(value)}")


def read_seed(value: object) -> int:
    if not is_whole(value):
        raise KeypegError(f"{option('seed')} must be a whole number, not {quote(value)}")
    return int(value) % (1 << 62)


def is_list(value: object) -> TypeGuard[Iterable[Any]]:
    """Any iterable of items will do, but not a text, nor an array of no dimensions."""
    if isinstance(value, str | bytes) or (isinstance(value, np.ndarray) and not value.ndim):
        return False
    return isinstance(value, Iterable)


def seconds(name: str, value: object) -> float | None:
    if value is None:
        return None
    if isinstance(value, Real) and not isinstance(value, bool) and not value < 0 and value == value:
        return float(value) if value < 1e9 else math.inf
    raise KeypegError(f"{option(name)} must be a number of seconds, 0 or more, not {quote(value)}")
