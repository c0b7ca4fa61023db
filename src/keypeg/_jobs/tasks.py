"""The one kind of task, which serves threads, checkpoints and clusters alike."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from .._game.weights import WeightArray
from .._native.search import INFINITE, Bounds
from .._partition import tabled
from .._partition.listing import Listing, Numbers, Played
from .._partition.strategies import Strategy
from .._tree.nodes import Nodes

Route = tuple[tuple[int, int], ...]  # The guesses and replies after the root, by their numbers.
Lowers = NDArray[np.int64]

_bounds = lru_cache(maxsize=8)(Bounds)


@dataclass(frozen=True)
class Problem:
    """The root of a search: the candidates of a listed game, and what may be guessed from there."""

    listing: Listing
    candidates: Numbers
    first: int | None
    candidates_only: bool
    played: Played = ()
    weight_unit: int = 1  # The game's weights are so many times those of the listing.

    @property
    def pairs(self) -> int:
        """Of a candidate and a guess. A proof seldom takes less work."""
        return len(self.candidates) * self.listing.count

    def strategy(self, name: str) -> Strategy:
        return Strategy(self.listing, name, self.candidates_only)

    @property
    def lacks_table(self) -> bool:
        """A search with weights is of no use without the table of all its replies."""
        return self.listing.weights is not None and self.pairs > tabled.MOST_ROOT_CELLS

    def weights(self, goal: "Goal") -> WeightArray | None:
        """By code, if they count in this goal."""
        counted = goal.count_guesses or goal.costs or goal.weighs_misses
        return self.listing.weights if counted else None

    def weight(self, goal: "Goal", candidates: Numbers) -> int:
        weights = self.weights(goal)
        return len(candidates) if weights is None else int(weights[candidates].sum())

    def cost(self, goal: "Goal", tree: Nodes) -> int:
        """Of a subtree, less what was paid before it."""
        lengths, weights = tree.lengths, self.weights(goal)
        missed = lengths > goal.max_guesses
        if not (goal.count_guesses or goal.costs):
            each = missed.astype(np.int64)
        elif missed.any():
            return INFINITE
        else:
            each = np.array(goal.costs)[lengths - 1] if goal.costs else lengths.astype(np.int64)
            each -= goal.paid(int(tree.depth[0]) - 1)
        return int(each.sum() if weights is None else each @ weights[tree.guess[tree.wins]])

    def bounds(self, goal: "Goal") -> Bounds:
        game, parts = self.listing.game, self.listing.most_parts
        one_by_one = parts == 2 or (game.pegs == 1 and game.rule.states("symmetric"))
        arguments = parts, one_by_one, goal.count_guesses, self.candidates_only, goal.costs
        weights = self.weights(goal)
        return _bounds(*arguments) if weights is None else Bounds(*arguments, weights)

    def played_after(self, path: Route) -> Played:
        return (*self.played, *(guess for guess, _ in path))


class Goal(NamedTuple):
    """Within `max_guesses`: the least sum of guesses if `count_guesses`; else of the games'
    `costs`, if there is one for each length; else of misses.

    With a `beam`, only that many guesses are tried on each position, and no bound is a proof.
    """

    count_guesses: bool
    max_guesses: int
    beam: int = 0
    costs: tuple[int, ...] = ()
    weighs_misses: bool = False  # Guesses and costs go by any weights; misses only if so.

    def paid(self, played: int) -> int:
        """For a game of that length."""
        return (0, *self.costs)[played] if self.costs else self.count_guesses * played


class Task(NamedTuple):
    """Find the cost of a position if that is below the cutoff, else prove that it is not.

    It stops once its work passes `budget`, in the units of `StopToken`.
    """

    goal: Goal
    path: Route
    candidates: Numbers  # Those that the path leads to.
    cutoff: int
    budget: int
    seconds: float = math.inf  # Or past this time.
    guesses: Numbers | None = None  # Try only these.
    incumbent: int = -1  # Else start with this one.
    cutoffs: Lowers | None = None  # Then each of the guesses has its own, which no other lowers.
    in_time: bool = False  # Does its search ask only whether some tree misses nothing?
    received: Mapping[bytes, int] | None = None  # For a certificate: of each process's log.


class Job(Protocol):
    """A task, with whatever tells its owner where the outcome goes."""

    @property
    def task(self) -> Task: ...


class Excerpt(NamedTuple):
    """The log of one process, from some byte on."""

    source: bytes
    start: int
    facts: bytes


class Outcome(NamedTuple):
    lower: int  # A bound on the position.
    tree: Nodes | None  # The best one found below the cutoff.
    # The guesses that were given, each with a bound. If none were, and the work is not finished:
    # a guess for each way to split the candidates.
    guesses: Numbers | None = None
    lowers: Lowers | None = None
    settled: int = 0  # How many guesses were seen through.
    # If one guess alone was too much: that guess, and (lower, exact, likely total) by reply.
    overrun: tuple[int, dict[int, tuple[int, bool, float]]] | None = None
    stats: Mapping[str, int] = {}  # With the keys of `Result.stats`.
    seconds: float = 0  # Of CPU time.
    trees: tuple[Nodes, ...] = ()  # If each guess had its own cutoff: for each that is below it.
    excerpt: Excerpt | None = None

    @property
    def work(self) -> int:
        return self.stats["work"]


def cross_check(agree: bool) -> None:
    """Unlike `assert`, this stays under `python -O`: a crash is better than a wrong proof."""
    if not agree:
        raise AssertionError("the search and its tree disagree; this is a bug in keypeg")
