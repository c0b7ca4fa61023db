"""A tree as users walk it: each node is a place in the flat array, and nothing is copied."""

from collections.abc import ItemsView, Iterator, Mapping, ValuesView
from functools import lru_cache, partial
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from .._base.cached import cached_property
from .._base.errors import InvalidTree
from .._base.feedback import Reply
from .._base.pickles import PICKLE_VERSION, pickled_fields
from .._base.wording import count
from .._game.game import Game, view_of
from .._game.spaces import Code
from .._game.view import GameView
from .._native.core import StopToken
from .nodes import Nodes

_KEPT_GUESSES = 1 << 11  # Most games pass the same few nodes near the root.


def _guess_at(game: GameView, guesses: NDArray[Any], node: int) -> tuple[Code, str]:
    code = game.guesses.code(guesses.item(node))
    return code, game.write(code)


class Walk:
    """What the nodes of one tree share."""

    def __init__(self, game: Game, nodes: Nodes) -> None:
        self.game, self.view, self.nodes, self.links = game, view_of(game), nodes, nodes.links
        self.wins = nodes.wins
        self.guess_at = lru_cache(_KEPT_GUESSES)(partial(_guess_at, self.view, nodes.guess))
        rule, used = self.view.rule, np.unique(nodes.reply[1:]).tolist()
        used.sort(key=lambda number: rule.sort_key(number, game.pegs))
        self.replies = {number: self.view.reply_of(number) for number in used}  # Those that occur.
        self.numbers = {reply: number for number, reply in self.replies.items()}
        self.places = {number: place for place, number in enumerate(used)}

    @cached_property
    def figures(self) -> tuple[NDArray[Any], ...]:
        """The size, the total and the worst of every node."""
        size, total, worst = self.links.figures(self.wins.view(np.uint8), StopToken())
        return size, self._weighted_totals() if self.view.weights else total, worst

    def _weighted_totals(self) -> NDArray[np.uint64]:
        """A subtree is a run of nodes, so its sums are differences of running ones."""
        nodes, weights = self.nodes, np.zeros(len(self.nodes) + 1, np.uint64)
        weights[1:][self.wins] = self.view.weights_of(nodes.guess[self.wins])
        depth = np.insert(nodes.depth, 0, 0).astype(np.uint64)
        weight, guesses = (
            each[nodes.ends] - each[:-1] for each in np.cumsum([weights, weights * depth], 1)
        )
        return np.asarray(guesses + weight - depth[1:] * weight)

    def play(self, secret: Code) -> list[tuple[str, Reply]]:
        score, moves = self.view.scorer.matcher.score, []
        node: int | None = 0
        while node is not None:
            guess, text = self.guess_at(node)
            moves.append((text, reply := score(secret, guess)))
            if guess == secret:
                return moves
            node = self.links.child(node, self.numbers[reply]) if reply in self.numbers else None
        raise InvalidTree(f"the tree has no guess after {moves}; build it again")


class Node:
    """A position of a tree, with the guess to play there. `tree.root` and `tree.node` give one.

    It holds no copy of its tree. Two are equal if they are the same place of the same `Tree`.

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
        return self._walk.guess_at(self._at)[1]

    @property
    def possible(self) -> bool:
        """May the guess win?"""
        return bool(self._walk.wins.item(self._at))

    @property
    def size(self) -> int:
        """The secrets that fit the replies so far."""
        return int(self._walk.figures[0].item(self._at))

    @property
    def total(self) -> int:
        """The sum of their guesses from here on, this one included; each times its weight."""
        return int(self._walk.figures[1].item(self._at))

    @property
    def worst(self) -> int:
        """The most guesses from here on, this one included."""
        return int(self._walk.figures[2].item(self._at))

    @property
    def children(self) -> Mapping[Reply, "Node"]:
        """The node after each reply, in the order of `game.replies`. The win has no entry."""
        return Children(self._walk, self._at)


class Children(Mapping[Reply, Node]):
    """A step makes just one node. The others are made once something goes through them all."""

    __slots__ = ("_all", "_at", "_walk")

    def __init__(self, walk: Walk, at: int) -> None:
        self._walk, self._at = walk, at
        self._all: dict[Reply, Node] | None = None

    def __getitem__(self, reply: Reply) -> Node:
        if self._all is not None:
            return self._all[reply]
        walk = self._walk
        if (child := walk.links.child(self._at, walk.numbers[reply])) is None:
            raise KeyError(reply)
        return Node(walk, child)

    def _dict(self) -> dict[Reply, Node]:
        if self._all is None:
            walk, found = self._walk, self._walk.links.children(self._at)
            numbers = sorted(found, key=walk.places.__getitem__)
            self._all = {walk.replies[number]: Node(walk, found[number]) for number in numbers}
        return self._all

    def __iter__(self) -> Iterator[Reply]:
        return iter(self._dict())

    def __reversed__(self) -> Iterator[Reply]:
        return reversed(self._dict())

    def __len__(self) -> int:
        return len(self._dict())

    def items(self) -> ItemsView[Reply, Node]:
        return self._dict().items()

    def values(self) -> ValuesView[Node]:
        return self._dict().values()

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (self._dict(),)

    def __repr__(self) -> str:
        return repr(self._dict())
