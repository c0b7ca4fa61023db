"""A tree as users walk it: each node is a place in the flat array, and nothing is copied."""

from collections.abc import Iterator, Mapping
from typing import Any, Self

import numpy as np

from .._base.feedback import Reply
from .._base.pickles import PICKLE_VERSION, pickled_fields
from .._base.wording import count
from .._game.game import Game, view_of
from .nodes import Nodes


class Walk:
    """What the nodes of one tree share."""

    def __init__(self, game: Game, nodes: Nodes) -> None:
        self.game, self.view, self.nodes = game, view_of(game), nodes
        rule, used = self.view.rule, np.unique(nodes.reply[1:]).tolist()
        used.sort(key=lambda number: rule.sort_key(number, game.pegs))
        self.replies = [self.view.reply_of(number) for number in used]  # Those that occur.
        self.numbers = dict(zip(self.replies, used, strict=True))
        self.places = {number: place for place, number in enumerate(used)}


class Node:
    """A position of a tree, with the guess to play there. `tree.root` and `tree.node` give one.

    >>> from keypeg import Game, build
    >>> node = build(Game()).root.children[1, 0]
    >>> node
    <Node '1344': 256 secrets, total 923, worst 4>
    >>> node.children[0, 1].guess
    '3526'
    """

    __slots__ = ("_at", "_walk")

    def __init__(self, walk: Walk, at: int) -> None:
        self._walk, self._at = walk, at

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Node):
            return NotImplemented
        return self._walk.nodes is other._walk.nodes and self._at == other._at

    def __hash__(self) -> int:
        return hash((self._walk.nodes, self._at))

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __getstate__(self) -> tuple[Any, ...]:
        return PICKLE_VERSION, self._walk.game, self._walk.nodes.subtree(self._at).columns

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        game, columns = pickled_fields(state)
        self._walk, self._at = Walk(game, Nodes.of_columns(*columns)), 0

    def __repr__(self) -> str:
        figures = f"{count(self.size, 'secret')}, total {self.total}, worst {self.worst}"
        return f"<Node {self.guess!r}: {figures}>"

    @property
    def guess(self) -> str:
        """The guess to play here."""
        view = self._walk.view
        return view.write(view.guesses.code(self._walk.nodes.guess.item(self._at)))

    @property
    def possible(self) -> bool:
        """May the guess win?"""
        return bool(self._walk.nodes.wins.item(self._at))

    @property
    def size(self) -> int:
        """The secrets that fit the replies so far."""
        return self._walk.nodes.size(self._at)

    @property
    def total(self) -> int:
        """The sum of their guesses from here on, this one included."""
        return self._walk.nodes.total(self._at)

    @property
    def worst(self) -> int:
        """The most guesses from here on, this one included."""
        return self._walk.nodes.worst(self._at)

    @property
    def children(self) -> Mapping[Reply, "Node"]:
        """The node after each reply, in the order of `game.replies`. The win has no entry."""
        return Children(self._walk, self._at)


class Children(Mapping[Reply, Node]):
    """It makes a node only when asked for it, so that a step does not pay for the others."""

    __slots__ = ("_at", "_walk")

    def __init__(self, walk: Walk, at: int) -> None:
        self._walk, self._at = walk, at

    def __getitem__(self, reply: Reply) -> Node:
        walk = self._walk
        if (child := walk.nodes.child(self._at, walk.numbers[reply])) is None:
            raise KeyError(reply)
        return Node(walk, child)

    def __iter__(self) -> Iterator[Reply]:
        walk, number_of = self._walk, self._walk.nodes.reply.item
        places = sorted([walk.places[number_of(each)] for each in walk.nodes.children(self._at)])
        return iter([walk.replies[place] for place in places])

    def __len__(self) -> int:
        return len([*self._walk.nodes.children(self._at)])

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)

    def __repr__(self) -> str:
        return repr(dict(self))
