"""The strategies that come with the package. benchmarks/regenerate.py makes each, and the index.

A strategy file takes longer to read and replay than a move may. So each has a copy beside it, as
the bytes of its `Nodes`, which the tests hold to the file.
"""

import gzip
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from ..._base.cached import cached_property
from ..._base.checks import whole
from ..._game.clues import Clue
from ..._game.game import Game, view_of
from ..._game.view import GameView
from ..._native.greedy import NODE
from ..._tree.nodes import UNLIMITED, Nodes
from ..._tree.result import Result
from ..._tree.tree import Tree, node_after, nodes_of

FOLDER = Path(__file__).parent
_STORED = NODE.newbyteorder("<")


@dataclass(frozen=True)
class Entry:
    """It is proved that within `guesses`, no strategy has a total below `bound`."""

    name: str
    game: Game
    guesses: int
    bound: int

    @cached_property
    def tree(self) -> Tree:
        return Tree.load(FOLDER / f"{self.name}.json.gz")

    @cached_property
    def copy(self) -> Tree:
        """The same tree, read at once."""
        stored = gzip.decompress((FOLDER / f"{self.name}.nodes.gz").read_bytes())
        return Tree(self.game, Nodes(np.frombuffer(stored, _STORED).astype(NODE, copy=False)))

    def after(self, clues: Sequence[Clue]) -> Nodes | None:
        """What is left of the tree after these clues, if the game has kept to it."""
        if (node := node_after(self.copy, clues)) is None:
            return None
        rest = Nodes.of_runs([nodes_of(self.copy)[0].subtree(node).array])
        rest.depth[:] -= len(clues)
        return rest


@cache
def _entries() -> list[Entry]:
    index = json.loads((FOLDER / "index.json").read_bytes())
    return [
        Entry(name, Game(**fields["game"]), fields["max_guesses"] or UNLIMITED, fields["bound"])
        for name, fields in index.items()
    ]


def write_copies() -> None:
    """Not compressed, which would take time to undo; gzip is there for its checksum."""
    for entry in _entries():
        stored = nodes_of(entry.tree)[0].array.astype(_STORED).tobytes()
        (FOLDER / f"{entry.name}.nodes.gz").write_bytes(gzip.compress(stored, 0, mtime=0))


def entries_for(game: GameView) -> Iterator[Entry]:
    """The names of the symbols make no difference."""
    for entry in _entries():
        if replace(view_of(entry.game), alphabet=game.alphabet) == game:
            yield entry


def best_known(game: Game, *, max_guesses: int | None = None) -> Result | None:
    """The least total among the strategies that come with keypeg, or None if none fits.

    Args:
        game: Its symbols may have any names.
        max_guesses: Take only a strategy that finds every secret within so many.

    >>> from keypeg import Game, best_known
    >>> best_known(Game()).value, best_known(Game(), max_guesses=5).value, best_known(Game(3, 3))
    (5625, 5626, None)
    """
    limit = None if max_guesses is None else whole("max_guesses", max_guesses, 1)
    guesses = min(limit or UNLIMITED, UNLIMITED)
    entries = list(entries_for(view_of(game)))
    trees = [entry.tree for entry in entries if entry.tree.worst <= guesses]
    if not trees:
        return None
    best = min(trees, key=lambda tree: tree.total)
    bound = max(entry.bound for entry in entries if entry.guesses >= guesses)
    return Result(Tree(game, *nodes_of(best)), "total", best.total, bound, max_guesses=limit)
