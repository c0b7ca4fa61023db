"""The strategies that come with the package. benchmarks/regenerate.py makes each, and the index."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from .._cached import cached_property
from .._checks import whole
from .._clues import Clue
from .._game import Game, require_game
from .._listed import Listed, listed
from .._native.watch import Watch
from .._result import Result
from .._search.units import UNLIMITED, Subtree, branches, subtree_of
from .._tree import Tree

FOLDER = Path(__file__).parent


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
    def _preorder(self) -> Subtree:
        return subtree_of(listed(self.game, Watch()), self.tree)

    def after(self, table: Listed, clues: Sequence[Clue]) -> Subtree | None:
        """What is left of the tree after these clues, if the game has kept to it."""
        tree = self._preorder
        for guess, feedback in clues:
            branch = branches(tree).get(table.replies.index(feedback))
            if branch is None or table.number(guess) != tree["guess"][0]:
                return None
            tree = branch
        tree = tree.copy()
        tree["depth"] -= len(clues)
        return tree


@cache
def _entries() -> list[Entry]:
    index = json.loads((FOLDER / "index.json").read_bytes())
    return [
        Entry(name, Game(**fields["game"]), fields["max_guesses"] or UNLIMITED, fields["bound"])
        for name, fields in index.items()
    ]


def entries_for(game: Game) -> Iterator[Entry]:
    """The names of the symbols make no difference."""
    for entry in _entries():
        if entry.game._key()[1:] == game._key()[1:]:
            yield entry


def best_known(game: Game, *, max_guesses: int | None = None) -> Result | None:
    """The least total among the strategies that come with keypeg, or None if none fits."""
    guesses = UNLIMITED if max_guesses is None else whole("max_guesses", max_guesses, 1)
    entries = list(entries_for(require_game(game)))
    trees = [entry.tree for entry in entries if entry.tree.worst <= guesses]
    if not trees:
        return None
    best = min(trees, key=lambda tree: tree.total)
    bound = max(entry.bound for entry in entries if entry.guesses >= min(guesses, UNLIMITED))
    return Result(Tree(game, best._nodes), "total", best.total, bound)
