"""What a drawing shows of a tree: its first guesses, in order, each with what lies below it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from .._clues import Clue, write_clues
from .._feedback import Feedback, spell_clue
from .._game import Game
from .._nodes import Nodes, total_guesses
from .._scoring import numbered_replies
from .._wording import count


@dataclass(slots=True, eq=False, repr=False)
class Step:
    """One node. Its figures are those of the whole tree, however much of that is shown."""

    guess: list[int]
    reply: Feedback  # To the guess before. The root's means nothing.
    depth: int  # The guesses played, this one included.
    wins: bool  # May this guess be the secret?
    secrets: int  # Those that fit the replies so far.
    worst: int  # The most guesses still to play, this one included.
    children: list["Step"] = field(default_factory=list)

    @property
    def cut(self) -> bool:
        """Does the tree go on where the outline ends?"""
        return self.worst > 1 and not self.children


class Outline:
    """As many whole levels as `depth` and `most_steps` allow. Siblings are sorted by reply."""

    def __init__(
        self,
        game: Game,
        nodes: Nodes,
        clues: Sequence[Clue],
        *,
        depth: int | None = None,
        most_steps: int | None = None,
    ) -> None:
        self.game, self.clues, self.histogram = game, clues, nodes.histogram
        ends = np.bincount(nodes.depth)[1:].cumsum()
        order = np.argsort(nodes.depth, kind="stable")
        secrets, worst = nodes.wins.astype(np.int32), np.ones(len(order), np.int32)
        for level in reversed(np.split(order, ends[:-1])[1:]):
            np.add.at(secrets, nodes.parent[level], secrets[level])
            np.maximum.at(worst, nodes.parent[level], worst[level] + 1)

        shown = order[: ends[ends <= (most_steps or len(order))][:depth][-1]]
        replies = numbered_replies(game._rule, game.pegs)
        columns = nodes.guess, nodes.reply, nodes.depth, nodes.wins, secrets, worst, nodes.parent
        steps: dict[int, Step] = {}
        for node, guess, reply, *figures, parent in zip(
            shown.tolist(), *(column[shown].tolist() for column in columns), strict=True
        ):
            steps[node] = Step(guess, replies[reply if node else 0], *figures)
            if node:
                steps[parent].children.append(steps[node])
        for step in steps.values():
            step.children.sort(key=lambda child: child.reply)
        self.root = steps[0]

    def __iter__(self) -> Iterator[Step]:
        """Depth first. A tree may be thousands deep, so nothing that walks one recurses."""
        waiting = [self.root]
        while waiting:
            yield (step := waiting.pop())
            waiting += reversed(step.children)

    def code(self, step: Step) -> str:
        return self.game._alphabet.write(step.guess)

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
