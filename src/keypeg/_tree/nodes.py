"""The one form of a tree, from the native builder to a checkpoint or a drawing."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._base.cached import cached_property
from .._game.view import GameView
from .._native.core import Links, StopToken
from .._native.local import NARROW_NODE
from .._native.search import NODE, subtree_ends

Indices = NDArray[np.intp]

UNLIMITED = 1 << 29  # More guesses than any listed game needs.
_PIECE = 1 << 18  # Nodes counted at a time.


def total_guesses(histogram: Sequence[int]) -> int:
    return sum(guesses * secrets for guesses, secrets in enumerate(histogram, 1))


@dataclass(frozen=True, eq=False)
class Nodes:
    """A flat array in preorder, so a subtree is a slice. A node takes 13 bytes; or 7, as a
    `NARROW_NODE`, where its depth and its reply each fit one."""

    array: NDArray[np.void]

    @classmethod
    def of_columns(cls, guess: NDArray[Any], *others: ArrayLike) -> Self:
        """Python ints hold the guesses of a game that has over 2³², as a file may bring."""
        wide = [("guess", object), *NODE.descr[1:]]
        narrow = all(np.asarray(column).dtype.itemsize == 1 for column in others)
        kind = wide if guess.dtype == object else NARROW_NODE if narrow else NODE
        array = np.empty(len(guess), kind)
        for name, column in zip(NODE.names or (), (guess, *others), strict=True):
            array[name] = column
        return cls(array)

    @classmethod
    def of_parents(cls, parents: Sequence[int], guess: NDArray[Any], *others: ArrayLike) -> Self:
        """From columns in any order that has each node after its parent."""
        sizes, places, used = [1] * len(parents), [0] * len(parents), [1] * len(parents)
        for node in reversed(range(1, len(parents))):
            sizes[parents[node]] += sizes[node]
        for node, parent in enumerate(parents[1:], 1):
            places[node] = places[parent] + used[parent]
            used[parent] += sizes[node]
        return cls(cls.of_columns(guess, *others).array[np.argsort(places)])

    @classmethod
    def of_runs(cls, runs: deque[NDArray[np.void]]) -> Self:
        """It lets go of each run once that is copied, so that no tree is held twice. They are
        copied as plain bytes, which NumPy does many times faster than records."""
        array, filled = np.empty(sum(map(len, runs)), runs[0].dtype), 0
        while runs:
            run = runs.popleft()
            array[filled : (filled := filled + len(run))].view(np.uint8)[:] = run.view(np.uint8)
        return cls(array)

    @classmethod
    def joined(cls, guess: int, depth: int, wins: bool, subtrees: Mapping[int, Self]) -> Self:
        """A guess, with the subtree after each reply."""
        runs = [np.array([(guess, depth, 0, wins)], NODE), *(t.array for t in subtrees.values())]
        tree = cls.of_runs(deque(runs))
        tree.reply[np.cumsum([len(run) for run in runs[:-1]], dtype=np.intp)] = [*subtrees]
        return tree

    def __reduce__(self) -> tuple[Any, ...]:
        """Without what is cached, some of which is native."""
        return Nodes, (self.array,)

    def __len__(self) -> int:
        return len(self.array)

    @property
    def guess(self) -> NDArray[np.uint32]:
        """Its number among the game's guesses."""
        return self.array["guess"]

    @property
    def depth(self) -> NDArray[np.uint32]:
        """The guesses played, this one included. A subtree keeps the depths of its tree."""
        return self.array["depth"]

    @property
    def reply(self) -> NDArray[np.uint32]:
        """The number of the reply to the parent's guess that leads here."""
        return self.array["reply"]

    @property
    def wins(self) -> NDArray[np.bool_]:
        """Does a secret end here?"""
        return self.array["wins"]

    @property
    def columns(self) -> tuple[NDArray[Any], ...]:
        return self.guess, self.depth, self.reply, self.wins

    @cached_property
    def ends(self) -> NDArray[np.uint32]:
        """The first node past each one's subtree. Only a walk needs these."""
        return subtree_ends(self.depth.astype(np.uint32), StopToken())

    @cached_property
    def links(self) -> Links:
        return Links(self.ends, self.reply[:, None].view(np.uint8))

    @property
    def first(self) -> int:
        return int(self.guess[0])

    @property
    def lengths(self) -> NDArray[np.uint32]:
        """The guesses that each secret takes."""
        return self.depth[self.wins]

    @property
    def histogram(self) -> tuple[int, ...]:
        found = np.zeros(int(self.depth.max()) + 1, np.int64)
        for start in range(0, len(self), _PIECE):
            lengths = type(self)(self.array[start : start + _PIECE]).lengths
            found += np.bincount(lengths, minlength=len(found))
        return tuple(np.trim_zeros(found[1:], "b").tolist())

    def weight_histogram(self, game: GameView) -> tuple[int, ...]:
        """The weight that is found with 1, 2, ... guesses."""
        if game.weights is None:
            return self.histogram
        found = np.zeros(int(self.lengths.max()), np.int64)
        np.add.at(found, self.lengths - 1, game.weights_of(self.guess[self.wins]))
        return tuple(found.tolist())

    def children(self, node: int) -> Iterable[int]:
        return self.links.children(node).values()

    def follow(self, moves: Iterable[tuple[int, int]]) -> int | None:
        """The node after these guesses and replies, or None if they leave the tree."""
        node: int | None = 0
        for guess, reply in moves:
            if node is None or self.guess[node] != guess:
                return None
            node = self.links.child(node, reply)
        return node

    def subtree(self, node: int) -> Self:
        return type(self)(self.array[node : self.ends[node]])
