"""The one unit of work, which serves threads, checkpoints and clusters alike."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._listed import Listed, Numbers
from .._native.bounds import UNREACHABLE
from .._native.grower import NODE, in_preorder
from .._native.watch import Watch
from .._strategies import Strategy
from .._tree import Tree

UNLIMITED = 1 << 29  # More guesses than any listed game needs.

Route = tuple[tuple[int, int], ...]  # The guesses and replies after the root, by their numbers.
Lows = NDArray[np.int64]
# Native nodes in preorder, so that a subtree is a slice. Depths count from the root of the search.
Subtree = NDArray[Any]


def game_lengths(tree: Subtree) -> NDArray[np.uint32]:
    """The guesses that each secret takes."""
    return np.asarray(tree["depth"][tree["wins"] != 0])


def branches(tree: Subtree) -> dict[int, Subtree]:
    """The subtree after each reply to its first guess."""
    starts = np.flatnonzero(tree["depth"] == tree["depth"][0] + 1)
    return {int(branch["reply"][0]): branch for branch in np.split(tree, starts)[1:]}


def subtree_of(table: Listed, tree: Tree) -> Subtree:
    nodes, watch = tree._nodes, Watch()
    native = np.zeros(len(nodes.guess), NODE)
    native["guess"] = table.codes.numbers(nodes.guess, watch)
    for name in ("parent", "depth", "reply", "wins"):
        native[name] = getattr(nodes, name)
    return in_preorder(native, watch)


@dataclass(frozen=True)
class Position:
    """The root of a search: the candidates of a listed game, and what may be guessed from there."""

    table: Listed
    candidates: Numbers
    first: int | None
    candidates_only: bool

    def strategy(self, name: str) -> Strategy:
        return Strategy(self.table, name, self.candidates_only)


class Goal(NamedTuple):
    """The least sum of guesses if `count_guesses`, else of misses, within so many `guesses`.

    With a `width`, only that many guesses are tried on each set, and no bound is a proof.
    """

    count_guesses: bool
    guesses: int
    width: int = 0

    def cost(self, tree: Subtree) -> int:
        lengths = game_lengths(tree)
        missed = int((lengths > self.guesses).sum())
        if not self.count_guesses:
            return missed
        played = int(tree["depth"][0]) - 1
        return UNREACHABLE if missed else int(lengths.sum(dtype=np.int64)) - played * len(lengths)


class Handout(NamedTuple):
    """How units are given out."""

    budget: int
    # A position's likeliest guess goes first and alone, since its cost bounds the others; unless
    # `eager`, which keeps idle workers busy.
    eager: bool
    scouting: int  # The width with which the parts of an opening are sized up; 0 for none.


class Unit(NamedTuple):
    """Find the cost of a position if that is below `bound`, else prove that it is not.

    It stops once its work passes `budget`, in the units of `Watch`.
    """

    goal: Goal
    path: Route
    candidates: Numbers  # Those that the path leads to.
    bound: int
    budget: int
    guesses: Numbers | None = None  # Try only these.
    favourite: int = -1  # Else start with this one.


class Outcome(NamedTuple):
    low: int  # A bound on the position.
    tree: Subtree | None  # The best one found below the bound.
    # The guesses that were given, each with a bound. If none were, and the work is not finished:
    # a guess for each way to split the candidates.
    guesses: Numbers | None = None
    lows: Lows | None = None
    settled: int = 0  # How many guesses were seen through.
    # If one guess alone was too much: that guess, and (low, exact) for some replies.
    stuck: tuple[int, dict[int, tuple[int, bool]]] | None = None
    work: int = 0
    seconds: float = 0  # Of CPU time.


def cross_check(agree: bool) -> None:
    """Unlike `assert`, this stays under `python -O`: a crash is better than a wrong proof."""
    if not agree:
        raise AssertionError("the search and its tree disagree; this is a bug in keypeg")
