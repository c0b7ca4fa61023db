"""How likely each secret is, in whole numbers."""

import math
import zlib
from collections.abc import Callable, Sequence
from decimal import Decimal
from numbers import Integral, Real

import numpy as np
from numpy.typing import NDArray

from .._base.cached import cached_property
from .._base.errors import InvalidGame, TooLarge
from .._base.wording import quote

WeightArray = NDArray[np.int64]

# A search keeps a weight in 40 bits and a number of secrets in 24.
MOST_WEIGHT, MOST_WEIGHTED = 10**12, (1 << 24) - 1
_SCALED_DIGITS = 10  # Of the sum of weights that were no whole numbers.


class Weights:
    """Those of a game's secrets, in code order. They never change."""

    def __init__(self, array: WeightArray) -> None:
        self.array = np.array(array, np.int64)
        self.array.flags.writeable = False
        self.total = int(self.array.sum())
        if not self.total:
            raise InvalidGame("every weight is 0; give at least one secret more")
        self.unit = int(np.gcd.reduce(self.array))  # Searches count in multiples of it.
        self.uneven = bool(self.array.min() < self.array.max())
        self._hash = zlib.crc32(self.array.data)

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Weights) and np.array_equal(self.array, other.array)
        )

    def __hash__(self) -> int:
        return self._hash

    def secret_at(self, place: int) -> int:
        """The number of the secret that holds this place, from 0, in the total."""
        return int(self._ends.searchsorted(place, "right"))

    @cached_property
    def _ends(self) -> WeightArray:
        return self.array.cumsum()


def require_weighable(secrets: int) -> None:
    if secrets > MOST_WEIGHTED:
        raise TooLarge(
            f"this game has {secrets:,} secrets, and at most {MOST_WEIGHTED:,} can have weights; "
            "use a smaller game"
        )


def whole_weights(given: Sequence[object], name_of: Callable[[int], str]) -> Weights:
    """From any numbers. `name_of` names the secret at a place, for a message."""
    if isinstance(given, np.ndarray) and given.dtype.kind in "biuf":
        sizes, all_whole = given.astype(float), given.dtype.kind != "f"
    else:
        sizes = np.array([*map(size_of, given)])
        all_whole = all(isinstance(each, Integral) for each in given)
    if len(bad := np.flatnonzero(~(np.isfinite(sizes) & (sizes >= 0)))):
        raise not_a_weight(f"the weight of {name_of(int(bad[0]))}", given[bad[0]])
    fits = sizes.max() <= MOST_WEIGHT and sizes.sum() <= MOST_WEIGHT
    if all_whole and not fits:
        heaviest = int(sizes.argmax())
        raise InvalidGame(
            f"the weights add up to more than {MOST_WEIGHT:,}, so a total could overflow; the "
            f"heaviest is that of {name_of(heaviest)}. Divide them all, or give them as fractions"
        )
    return Weights(sizes.astype(np.int64) if fits and not (sizes % 1).any() else _scaled(sizes))


def size_of(weight: object) -> float:
    """NaN if it is no number. Past the range of floats, it stays finite and above 0."""
    if isinstance(weight, Integral | np.bool_):
        return float(max(-1, min(int(weight), 2 * MOST_WEIGHT)))
    if not isinstance(weight, Real | Decimal):
        return math.nan
    try:
        size = float(weight)
        return size if size or not weight else math.copysign(math.ulp(0), size)
    except (OverflowError, ValueError):
        return math.nan


def not_a_weight(what: str, value: object) -> InvalidGame:
    plain = value.item() if isinstance(value, np.generic) else value
    shown = str(plain) if isinstance(plain, Decimal) else quote(plain)
    return InvalidGame(f"{what} must be a finite number from 0, not {shown}")


def _scaled(sizes: NDArray[np.float64]) -> WeightArray:
    """By a power of ten, so that decimals keep their very ratios; and then in lowest terms."""
    digits = math.log10(sizes.max()) + math.log10((sizes / sizes.max()).sum())
    power = _SCALED_DIGITS - 1 - math.floor(digits)
    scaled = sizes * 10.0 ** (power // 2) * 10.0 ** (power - power // 2)  # One could overflow.
    whole = np.maximum(np.rint(scaled), sizes > 0).astype(np.int64)
    return np.asarray(whole // np.gcd.reduce(whole))
