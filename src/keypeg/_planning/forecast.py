"""How much work a proof still needs, judged by the work that its plan has had.

It adds none of its own. Each level of the plan scales up what its first branches or parts took, as
in Knuth's estimate of a backtrack tree. It orders the work, and never prunes it.
"""

import numpy as np

from .._runtime import tuning
from .plan import GuessNode, PositionNode


def work_left(root: PositionNode, cutoff: int) -> float | None:
    """None until a guess has been refuted, or a part of one begun."""
    parts = (part for split in root.splits.values() for part in split.parts)
    if root.branches is None or not (root.branches.lowers[0] >= cutoff or any(map(_begun, parts))):
        return None
    done = root.all_work
    return max(_of_position(root, cutoff) - done, tuning.LEAST_LEFT * done)


def _of_position(node: PositionNode, cutoff: int) -> float:
    """In all. The likeliest guesses are the hardest to refute, and the others ever easier."""
    if node.branches is None or node.lower >= (cutoff := min(cutoff, node.cost)):
        return node.all_work
    work, incumbent = float(node.work), node.branches.incumbent
    for split in node.splits.values():
        work += _of_guess(split, cutoff, split.place != incumbent)
    is_waiting = node.branches.lowers < cutoff
    is_waiting[[split.place for split in node.splits.values() if split.work]] = False
    waiting = np.flatnonzero(is_waiting)
    begun = max(1, waiting[0]) if len(waiting) else 1
    count = begun + len(waiting)
    power = tuning.BRANCH_POWER * count / (count + tuning.FEW_BRANCHES)
    return float(work * (count / begun) ** power)


def _of_guess(split: GuessNode, cutoff: int, has_slack: bool) -> float:
    """In all. The parts that wait take after those that are begun, by their sizes."""
    begun = [part for part in split.parts if _begun(part)]
    if split.lower >= cutoff or not begun:
        return split.work
    waiting = [part for part in split.parts if not _begun(part) and part.lower < part.cost]
    largest = max(len(part.candidates) for part in begun)
    power = np.clip(split.parent.plan.bounds.top / tuning.BRANCHING_A_POWER, *tuning.SIZE_POWERS)

    def weight(parts: list[PositionNode]) -> float:
        scales = np.array([len(part.candidates) / largest for part in parts])
        if has_slack:  # Its larger parts get that.
            scales = np.minimum(scales, 1)
        steeper = np.clip(scales, *tuning.STEEPER) / tuning.STEEPER[0]
        return float((scales**power * steeper**2).sum())

    work = sum(_of_position(part, part.cutoff) for part in begun)
    return work * (1 + weight(waiting) / weight(begun))


def _begun(part: PositionNode) -> bool:
    return part.work > 0
