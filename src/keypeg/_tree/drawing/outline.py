"""What a drawing shows of a tree: its first guesses, in order, each with what lies below it."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..._base.feedback import Feedback, spell_clue
from ..._base.wording import count
from ..._game.clues import Clue, write_clues
from ..._game.view import GameView
from ..nodes import Nodes, total_guesses


class Step(NamedTuple):
    """A node. Its figures are those of the whole tree, however much of that is shown."""

    outline: "Outline"
    node: int

    @property
    def guess(self) -> list[int]:
        return list(self.outline.guesses[self.node].tolist())

    @property
    def reply(self) -> Feedback:
        """To the guess before. The root's means nothing."""
        number: int = self.outline.nodes.reply.item(self.node) if self.node else 0
        return self.outline.game.numbered_replies[number]

    @property
    def depth(self) -> int:
        return self.outline.nodes.depth.item(self.node)

    @property
    def wins(self) -> bool:
        return self.outline.nodes.wins.item(self.node)

    @property
    def secrets(self) -> int:
        """Those that fit the replies so far."""
        return self.outline.secrets.item(self.node)

    @property
    def worst(self) -> int:
        """The most guesses still to play, this one included."""
        return self.outline.worst.item(self.node)

    @property
    def cut(self) -> bool:
        """Does the tree go on where the outline ends?"""
        return self.worst > 1 and self.depth == self.outline.depth

    @property
    def children(self) -> list["Step"]:
        if self.worst == 1 or self.cut:
            return []
        steps = (Step(self.outline, child) for child in self.outline.nodes.children(self.node))
        return sorted(steps, key=lambda step: step.reply)


class Outline:
    """As many whole levels as `depth` and `most_steps` allow. Siblings are sorted by reply."""

    def __init__(
        self,
        game: GameView,
        nodes: Nodes,
        clues: Sequence[Clue],
        *,
        depth: int | None = None,
        most_steps: int | None = None,
    ) -> None:
        self.game, self.nodes, self.clues, self.histogram = game, nodes, clues, nodes.histogram
        within = np.bincount(nodes.depth)[1:].cumsum()
        self.depth = len(within[within <= (most_steps or len(nodes))][:depth])
        self.guesses = game.guesses.codes(nodes.guess)
        found = np.append(0, nodes.wins.cumsum())
        self.secrets: NDArray[np.int64] = found[nodes.ends] - found[:-1]
        subtrees = np.column_stack([np.arange(len(nodes)), nodes.ends]).ravel()
        deepest = np.maximum.reduceat(np.append(nodes.depth, 0), subtrees)[::2]
        self.worst: NDArray[np.integer[Any]] = deepest - nodes.depth + 1

    @property
    def root(self) -> Step:
        return Step(self, 0)

    def __iter__(self) -> Iterator[Step]:
        """Depth first. A tree may be thousands deep, so nothing that walks one recurses."""
        waiting = [self.root]
        while waiting:
            yield (step := waiting.pop())
            waiting += reversed(step.children)

    def code(self, step: Step) -> str:
        return self.game.write(step.guess)

    @property
    def start(self) -> str:
        """The clues that the tree starts from, if any."""
        clues = [spell_clue(*clue) for clue in write_clues(self.game, self.clues)]
        return f"After {', '.join(clues)}" if clues else ""

    @property
    def figures(self) -> str:
        total = total_guesses(self.histogram)
        return (
            f"{count(self.root.secrets, 'secret')} in {count(total, 'guess')}: "
            f"{total / self.root.secrets:.4f} on average, {self.root.worst:,} at worst"
        )
