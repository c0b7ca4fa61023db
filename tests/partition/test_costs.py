import math
from itertools import pairwise

import numpy as np
import pytest
from internals import Cost


def partitions(total, largest):
    if not total:
        yield []
    for size in range(min(total, largest), 0, -1):
        yield from ([size, *rest] for rest in partitions(total - size, size))


def product(sizes):
    return math.prod(n**n for n in sizes)


@pytest.mark.parametrize("total", range(1, 33))
def test_fixed_point_entropy_orders_every_small_partition_exactly(total):
    rows = sorted(partitions(total, total), key=product)
    sizes = np.array([row + [0] * (total - len(row)) for row in rows], np.uint32)
    rough, margin = Cost("entropy", total).rough_costs(sizes, total)
    assert margin < 0
    steps = [product(a) < product(b) for a, b in pairwise(rows)]
    assert np.sign(np.diff(rough)).tolist() == steps


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ([4, 1, 1, 1, 1, 100], [2, 2, 2, 2, 0, 100]),
        ([9999, 10001, 20000, 20000, 0, 0], [10000, 10000, 19999, 20001, 0, 0]),
        ([20000, 20000, 20002, 20000, 0, 0], [20001, 20001, 20001, 19999, 0, 0]),
    ],
)
def test_close_entropies_are_settled_exactly(a, b):
    cost, sizes = Cost("entropy", 6), np.array([a, b], np.uint32)
    rough, margin = cost.rough_costs(sizes, sum(a))
    assert abs(rough[0] - rough[1]) <= margin
    gap = product(a) - product(b)
    sign = (gap > 0) - (gap < 0)
    assert (cost.compare(*sizes, sum(a)), cost.compare(*sizes[::-1], sum(a))) == (sign, -sign)
