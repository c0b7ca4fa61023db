"""What a drawing shows of a tree: its first guesses, in order, each with what lies below it."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..._base.feedback import Reply, spell, spell_clue
from ..._base.wording import count, plain
from ..._game.clues import Clue, write_clues
from ..._game.view import GameView
from ..nodes import Nodes, total_guesses


class Step(NamedTuple):
    """A node, read as it is met. Its figures are those of the whole tree, however much is shown."""

    node: int
    reply: Reply  # To the guess before. The root's means nothing.
    depth: int  # The guesses played, this one included.
    wins: bool  # May this guess be the secret?
    secrets: int  # Those that fit the replies so far.
    worst: int  # The most guesses still to play, this one included.
    cut: bool  # Does the tree go on where the outline ends?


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
        self.game, self.clues, self.histogram, self._nodes = game, clues, nodes.histogram, nodes
        self.most_steps = most_steps
        within = np.bincount(nodes.depth)[1:].cumsum()
        self.depth = len(within[within <= (most_steps or len(nodes))][:depth])
        self._guesses, found = game.guesses.codes(nodes.guess), np.append(0, nodes.wins.cumsum())
        self._secrets = found[nodes.ends] - found[:-1]
        subtrees = np.column_stack([np.arange(len(nodes)), nodes.ends]).ravel()
        self._longest = np.maximum.reduceat(np.append(nodes.depth, 0), subtrees)[::2]
        self.root = self._step(0)

    def _step(self, node: int) -> Step:
        _, depth, number, wins = self._nodes.array.item(node)
        reply, worst = self.game.reply_of(number), self._longest.item(node) - depth + 1
        cut = worst > 1 and depth == self.depth
        return Step(node, reply, depth, bool(wins), self._secrets.item(node), worst, cut)

    def children(self, step: Step) -> list[Step]:
        shown = self._nodes.children(step.node) if step.worst > 1 and not step.cut else ()
        return [self._step(node) for node in sorted(shown, key=self._sort_key)]

    def _sort_key(self, node: int) -> Any:
        return self.game.rule.sort_key(self._nodes.reply.item(node), self.game.pegs)

    def __iter__(self) -> Iterator[Step]:
        """Depth first. A tree may be thousands deep, so nothing that walks one recurses."""
        waiting = [self.root]
        while waiting:
            yield (step := waiting.pop())
            waiting += reversed(self.children(step))

    def guess(self, step: Step) -> list[int]:
        return list(self._guesses[step.node].tolist())

    def code(self, step: Step) -> str:
        return plain(self.game.write(self.guess(step)))

    def reply(self, step: Step) -> str:
        return plain(spell(step.reply))

    @property
    def start(self) -> str:
        """The clues that the tree starts from, if any."""
        clues = [spell_clue(*clue) for clue in write_clues(self.game, self.clues)]
        return plain(f"After {', '.join(clues)}") if clues else ""

    @property
    def figures(self) -> str:
        total = total_guesses(self.histogram)
        return (
            f"{count(self.root.secrets, 'secret')} in {count(total, 'guess')}: "
            f"{total / self.root.secrets:.4f} on average, {self.root.worst:,} at worst"
        )
