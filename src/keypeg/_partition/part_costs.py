"""A strategy whose cost is a sum over the parts. Its function is tabulated for the kernel."""

import hashlib
import math
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._base.cached import cached_property
from .._base.errors import KeypegError, KeypegWarning
from .._base.wording import quote
from .._native.greedy import SizeCosts

SizeFunction = Callable[[Any], ArrayLike]

BYTES_FOR_A_SIZE = 40  # The table in its forms, and what NumPy needs on the way.
_MOST_WHOLE = 2.0**61  # The kernel adds whole numbers, and subtracts their sums, in 64 bits.


class PartCost:
    """A strategy that `part_cost` made of its `function`."""

    def __init__(self, function: SizeFunction) -> None:
        if not callable(function):
            raise KeypegError(
                f"part_cost needs a function of part sizes, such as lambda n: n**1.5, "
                f"not {quote(function)}"
            )
        self.function = function

    def __repr__(self) -> str:
        return f"part_cost({self.function!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return part_cost, (self.function,)


def part_cost(function: SizeFunction) -> PartCost:
    """The strategy that plays the guess with the least sum of `function` over its parts' sizes.

    The sum is over the parts that are not empty, the win included. `function` is called once for
    each build or solver, with an int64 array of the sizes from 1 on, and returns a cost for each.
    The rest runs on the kernel: `part_cost(lambda n: n * n)` is `"expected-size"`.

    A function that does not map an array, such as `math.log`, gets one int at a time. On a board
    too large to list, the sizes go up to 2,000. Whole numbers are summed exactly, as long as the
    number of secrets times each f(n)/n is below 2⁶¹; other sums are rounded to 41 bits before they
    are compared. A part that costs `inf` is avoided. NaN, `-inf`, a wrong shape and an exception
    are a `KeypegError`. The strategy pickles if its function does.

    >>> from keypeg import Game, build, part_cost
    >>> build(Game(), strategy=part_cost(lambda n: n**1.5)).total
    5681
    """
    return PartCost(function)


@dataclass(eq=False)
class Tabulated:
    """A part cost for one game."""

    source: PartCost
    costs: NDArray[np.int64] | NDArray[np.float64]
    native: SizeCosts

    @cached_property
    def digest(self) -> tuple[str, bytes]:
        """What the costs are known by. A function may change them from one call to the next."""
        return self.costs.dtype.kind, hashlib.sha256(self.costs.data).digest()


def tabulate(cost: PartCost, largest: int) -> Tabulated:
    """The costs of the sizes up to `largest`."""
    with np.errstate(all="ignore"):
        costs = _for_the_kernel(_ask(cost.function, max(largest, 2)))  # One size passes for an int.
    return Tabulated(cost, costs, SizeCosts(costs))


def _ask(function: SizeFunction, largest: int) -> NDArray[Any]:
    """A function that does not map an array, as `math.log` does not, gets one int at a time."""
    try:
        answer = np.asarray(function(np.arange(1, largest + 1, dtype=np.int64)))
    except Exception as error:
        return _ask_each(function, largest, f"it raises {quote(error)}")
    if not answer.ndim:
        return _ask_each(function, largest, f"it returns {quote(answer.item())}")
    if answer.shape != (largest,):
        raise KeypegError(f"{_wanted(largest)}, not shape {answer.shape}")
    if answer.dtype.kind in "biuf":
        return answer
    return np.array([_number(cost, size) for size, cost in enumerate(answer.tolist(), 1)])


def _ask_each(function: SizeFunction, largest: int, for_all: str) -> NDArray[Any]:
    costs = []
    for size in range(1, largest + 1):
        try:
            cost = function(size)
        except Exception as error:
            raise KeypegError(
                f"{_wanted(largest)}; for an array of them {for_all}, and for size {size:,} alone "
                f"it raises {quote(error)}"
            ) from error
        costs.append(_number(cost, size))
    return np.array(costs)


def _wanted(sizes: int) -> str:
    return f"the function of part_cost must return one number for each of its {sizes:,} sizes"


def _number(cost: Any, size: int) -> int | float:
    if type(cost) is float:
        return cost
    if isinstance(cost, np.generic | np.ndarray) and not cost.ndim:
        cost = cost.item()
    if not isinstance(cost, Real):
        raise KeypegError(
            f"the function of part_cost must return numbers, not {quote(cost)} for size {size:,}"
        )
    if isinstance(cost, Integral) and abs(int(cost)) < _MOST_WHOLE:
        return int(cost)
    try:
        return float(cost)
    except OverflowError:
        return -math.inf if cost < 0 else math.inf


def _for_the_kernel(costs: NDArray[Any]) -> NDArray[np.int64] | NDArray[np.float64]:
    """Whole numbers where they are such and every sum fits, and else floats."""
    floats = costs.astype(np.float64)
    least = floats.min()
    if not least > -math.inf:
        size = int(np.argmin(floats > -math.inf)) + 1
        raise KeypegError(
            f"the function of part_cost returns {floats[size - 1]} for size {size:,}; "
            "a cost must be a number, or +inf"
        )
    if costs.dtype.kind == "i" and min(-least, floats.max()) >= 2.0 ** (8 * costs.itemsize - 2):
        warnings.warn(
            f"the function of part_cost seems to overflow {costs.dtype}; let it work in floats, "
            "as n**10.0 does",
            KeypegWarning,
            stacklevel=5,
        )
    whole = costs.dtype.kind != "f" or all(
        (some == np.rint(some)).all() for some in (floats[:8], floats)
    )
    if whole and (abs(floats) / np.arange(1, len(costs) + 1)).max() * len(costs) < _MOST_WHOLE:
        return costs.astype(np.int64)
    return floats
