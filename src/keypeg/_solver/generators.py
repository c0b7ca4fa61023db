"""Random numbers for a move. NumPy's take 20 ms to import, which a short move cannot spare."""

import random
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .._runtime.budget import Budget

_SHORT_SECONDS = 0.5


class PlainGenerator:
    """What the sampler asks of NumPy's generator, from the standard library's."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)

    def integers(
        self, low: int, high: int, size: int | tuple[int, ...], dtype: DTypeLike = np.int64
    ) -> NDArray[Any]:
        return (low + self._draw(int(np.prod(size))) % (high - low)).astype(dtype).reshape(size)

    def choice(
        self, count: int, size: int, *, replace: Literal[False], shuffle: Literal[False]
    ) -> NDArray[np.int64]:
        """One from each of `size` equal strata, which start anywhere and wrap around."""
        edges = np.arange(size + 1, dtype=np.int64) * count // size + self._random.randrange(count)
        return (edges[:-1] + self._draw(size) % np.diff(edges)) % count

    def _draw(self, size: int) -> NDArray[np.int64]:
        return np.frombuffer(self._random.randbytes(4 * size), "<u4").astype(np.int64)


Generator: TypeAlias = "np.random.Generator | PlainGenerator"


def generator(seed: int, budget: Budget) -> Generator:
    if budget.seconds is not None and budget.seconds < _SHORT_SECONDS:
        return PlainGenerator(seed)
    return np.random.default_rng(seed)
