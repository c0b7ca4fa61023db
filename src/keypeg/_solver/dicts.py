"""A solver as data: its game, its arguments and its clues. See docs/files.md."""

from collections.abc import Sequence
from itertools import islice
from types import NoneType
from typing import Any

from .._base.errors import KeypegError, TooLarge
from .._game.clue_data import clue_data, max_guesses_data, read_clue_data, read_max_guesses
from .._game.clues import Clue, require_legal, require_unfinished
from .._game.dicts import as_dict, game_data, require_known
from .._game.fields import field
from .._game.game import Game, stored_game, view_of
from .._game.view import GameView
from .._tree.files import node_fields, read_node_fields
from .._tree.tree import Tree, nodes_of
from .arguments import Arguments

_ENDLESS = 1e9  # A time limit from here on is infinite, for which JSON has no number.
_MOST_REPLAYED = 1 << 25  # Secrets times pegs times clues: about a second.


def solver_dict(
    game: Game, arguments: Arguments, clues: Sequence[Clue], with_game: bool
) -> dict[str, Any]:
    strategy, limit = arguments.strategy, arguments.time_limit
    if not isinstance(strategy, str | Tree):
        raise KeypegError(
            "a strategy that is a function or a part_cost cannot be data; pickle the solver, or "
            "keep its clues and make it again with Solver(game, strategy=..., clues=clues)"
        )
    fields = {
        "game": game_data(view_of(game), with_game),
        **arguments._asdict(),
        "max_guesses": max_guesses_data(arguments.max_guesses),
        "strategy": _tree_fields(strategy) if isinstance(strategy, Tree) else strategy,
        "time_limit": None if limit is None else min(limit, _ENDLESS),
        "clues": clue_data(view_of(game), clues),
    }
    return as_dict("solver", fields)


def read_solver_fields(
    fields: dict[str, Any], game: Game | None
) -> tuple[Game, Arguments, list[Clue]]:
    """It does not check that a secret fits the clues."""
    require_known(fields, {"game", "clues", *Arguments._fields})
    view = view_of(game := stored_game(fields, game))
    clues = _read_clues(view, fields)
    strategy = field(fields, "strategy", (str, dict))
    arguments = Arguments(
        field(fields, "candidates_only", bool),
        field(fields, "seed", int),
        read_max_guesses(fields),
        _read_tree(game, strategy) if isinstance(strategy, dict) else strategy,
        field(fields, "time_limit", (int, float, NoneType)),
        "unlisted" in fields and field(fields, "unlisted", bool),
    )
    return game, arguments, clues


def _read_clues(game: GameView, fields: dict[str, Any]) -> list[Clue]:
    clues = read_clue_data(game, field(fields, "clues", list))
    require_unfinished(game, clues)
    for row, clue in enumerate(clues):
        require_legal(game, islice(clues, row), clue.guess)
    return clues


def _tree_fields(tree: Tree) -> dict[str, object]:
    view, (nodes, clues) = view_of(tree.game), nodes_of(tree)
    _require_quick_replay(view, clues)
    return {"clues": clue_data(view, clues), **node_fields(view, nodes)}


def _read_tree(game: Game, fields: dict[str, Any]) -> Tree:
    require_known(fields, {"clues", "histogram", "nodes"})
    clues = _read_clues(view := view_of(game), fields)
    _require_quick_replay(view, clues)
    return Tree(game, read_node_fields(view, fields, clues), clues)


def _require_quick_replay(game: GameView, clues: Sequence[Clue]) -> None:
    """A tree with no clues has a node for each secret, so its data is as long as its replay."""
    if game.secrets.size * game.pegs * len(clues) > _MOST_REPLAYED:
        raise TooLarge(
            "a strategy that starts from clues on so large a board takes too long to check, so it "
            "cannot be data; keep it with Tree.save, and the solver's clues apart"
        )
