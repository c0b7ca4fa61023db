"""The strategies that come with the package. benchmarks/regenerate.py makes each, and the index."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..._base.cached import cached_property
from ..._base.checks import whole
from ..._game.clues import Clue
from ..._game.game import Game, view_of
from ..._game.view import GameView
from ..._jobs.tasks import Problem
from ..._native.search import NODE
from ..._tree.nodes import UNLIMITED, Nodes
from ..._tree.result import Result
from ..._tree.tree import Tree, node_after, nodes_of

FOLDER = Path(__file__).parent


class KnownTree(NamedTuple):
    """A strategy for a position. No total is less within `best_within` guesses."""

    tree: Nodes
    best_within: int = 0


@dataclass(frozen=True)
class Entry:
    """It is proved that within `max_guesses`, no strategy has a total below `bound`."""

    name: str
    game: Game
    max_guesses: int
    bound: int

    @cached_property
    def tree(self) -> Tree:
        return Tree.load(FOLDER / f"{self.name}.kpt")


@cache
def _entries() -> list[Entry]:
    index = json.loads((FOLDER / "index.json").read_bytes())
    return [
        Entry(name, Game(**fields["game"]), fields["max_guesses"] or UNLIMITED, fields["bound"])
        for name, fields in index.items()
    ]


def known_trees(problem: Problem, clues: Sequence[Clue]) -> Iterator[KnownTree]:
    """What is left of each shipped tree that the game has kept to. A part of a best tree is best
    too, or a better part would make a better tree."""
    if problem.candidates_only:  # A shipped tree plays other guesses too.
        return
    for entry in entries_for(problem.listing.game):
        if (node := node_after(entry.tree, clues)) is not None:
            rest = Nodes(nodes_of(entry.tree)[0].subtree(node).array.astype(NODE))
            rest.depth[:] -= len(clues)
            proven = entry.bound == entry.tree.total
            yield KnownTree(rest, entry.max_guesses - len(clues) if proven else 0)


def entries_for(game: GameView) -> Iterator[Entry]:
    """The names of the symbols make no difference, and nor do equal weights."""
    for entry in () if game.has_uneven_weights else _entries():
        if replace(view_of(entry.game), alphabet=game.alphabet, weights=game.weights) == game:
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
    bound = max(entry.bound for entry in entries if entry.max_guesses >= guesses)
    tree = Tree(game, *nodes_of(best))
    return Result(tree, "total", tree.total, bound * view_of(game).weight_unit, max_guesses=limit)
