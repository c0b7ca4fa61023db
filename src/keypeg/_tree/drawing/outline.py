"""What a drawing shows of a tree: its first guesses, in order, each with what lies below it."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from ..._base.feedback import Reply, spell, spell_clue
from ..._base.wording import count, plain
from ..._game.game import Game, view_of
from ..._game.spaces import Code
from ..walking import Node


class Drawn(Protocol):
    """All that a drawing asks of a `Tree`, as any program may."""

    @property
    def game(self) -> Game: ...

    @property
    def clues(self) -> list[tuple[str, Reply]]: ...

    @property
    def histogram(self) -> tuple[int, ...]: ...

    @property
    def average(self) -> float: ...

    @property
    def root(self) -> Node: ...


class Step(NamedTuple):
    """A node, read as it is met. Its figures are those of the whole tree, however much is shown."""

    node: Node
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
        tree: Drawn,
        *,
        depth: int | None = None,
        most_steps: int | None = None,
        title: str = "",
        legend: str = "",
    ) -> None:
        self.title = plain(title.strip())
        self.legend = [plain(line) for line in legend.strip().splitlines()]
        self.game, self.clues, self.histogram = view_of(tree.game), tree.clues, tree.histogram
        self.average, self.most_steps, root = tree.average, most_steps, tree.root
        levels = _levels_within(root, most_steps) if most_steps else root.worst
        self.depth = min(levels, depth or levels)
        self.root = self._step(root, self.game.reply_of(0), 1)

    def _step(self, node: Node, reply: Reply, depth: int) -> Step:
        cut = (worst := node.worst) > 1 and depth == self.depth
        return Step(node, reply, depth, node.possible, node.size, worst, cut)

    def children(self, step: Step) -> list[Step]:
        shown = step.node.children.items() if step.worst > 1 and not step.cut else ()
        return [self._step(node, reply, step.depth + 1) for reply, node in shown]

    def __iter__(self) -> Iterator[Step]:
        """Depth first. A tree may be thousands deep, so nothing that walks one recurses."""
        waiting = [self.root]
        while waiting:
            yield (step := waiting.pop())
            waiting += reversed(self.children(step))

    def guess(self, step: Step) -> Code:
        return self.game.read_guess(step.node.guess)

    def code(self, step: Step) -> str:
        return plain(step.node.guess)

    def reply(self, step: Step) -> str:
        return plain(spell(step.reply))

    @property
    def caption(self) -> list[str]:
        """The lines that the author has added."""
        return [self.title, *self.legend] if self.title else [*self.legend]

    @property
    def heading(self) -> list[str]:
        """The caption, and a line for the clues that the tree starts from."""
        clues = ", ".join(spell_clue(*clue) for clue in self.clues)
        return [*self.caption, plain(f"After {clues}")] if clues else self.caption

    @property
    def figures(self) -> str:
        total = self.root.node.total
        taken = f"a weighted total of {total:,}" if self.game.weights else count(total, "guess")
        return (
            f"{count(self.root.secrets, 'secret')} in {taken}: "
            f"{self.average:.4f} on average, {self.root.worst:,} at worst"
        )


def _levels_within(root: Node, most_nodes: int) -> int:
    levels, nodes, level = 0, 1, [root]
    while level and nodes <= most_nodes:
        level = [child for node in level for child in node.children.values()]
        levels, nodes = levels + 1, nodes + len(level)
    return levels
