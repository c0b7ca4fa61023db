"""Opens the pickles of keypeg 0.1.0, which name the private modules and fields of that release.

Each of those names is given back: to its class of today, or to a stand-in that turns into one.
This module is imported only when such a pickle asks for a name.
"""

import sys
from itertools import pairwise
from types import SimpleNamespace
from typing import Any

from ._game.clues import Clue
from ._game.game import Game, game_of, view_of
from ._game.rules import rule_named
from ._game.spaces import Board, Words
from ._game.view import GameView
from ._playing.matches import Match
from ._solver.solver import Solver
from ._text.codes import Alphabet
from ._tree.nodes import Nodes
from ._tree.tree import Tree


class _Fields:
    """The attributes of an object, as they were stored."""

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(name)


class _Tuple(tuple[Any, ...]):
    """The same for a named tuple."""

    def __new__(cls, *fields: Any) -> "_Tuple":
        return super().__new__(cls, fields)


def _game(alphabet: _Fields, secrets: _Fields, guesses: _Fields, rule: str) -> Game:
    def space(old: _Fields) -> Board | Words:
        if hasattr(old, "words"):
            return Words(old.words, old.letters, old.pegs)
        return Board(old.pegs, old.symbols, old.repeats, old.zero)

    own = Alphabet(alphabet.symbols, alphabet.pegs, alphabet.words, alphabet.keep_yo)
    return game_of(GameView(own, space(secrets), space(guesses), rule_named(rule)), Game)


def _become(old: Any, kind: type, *fields: object) -> None:
    """Turn a stand-in into the object that these fields of pickle version 2 describe."""
    old.__class__ = kind
    old.__setstate__((2, *fields))


class _Tree:
    def __setstate__(self, state: dict[str, Any]) -> None:
        game, old = state["_game"], state["_nodes"]
        guesses = view_of(game).guesses.numbers(old.guess)
        new = Nodes.of_parents(old.parent.tolist(), guesses, old.depth, old.reply, old.wins)
        _become(self, Tree, game, (new.guess, new.depth, new.reply, new.wins), state["_clues"])


class _Match:
    def __setstate__(self, state: dict[str, Any]) -> None:
        names = "game", "secrets", "starter", "max_guesses", "clues", "resigned", "cheats"
        _become(self, Match, *(state[f"_{name}"] for name in names))


class _Solver:
    """Only that of a board too large to list could be pickled."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        cost, only, optimal, seed = state["_style"]
        arguments = {name: state[f"_{name}"] for name in ("max_guesses", "time_limit")}
        arguments |= {"strategy": state["_tree"] or ("optimal" if optimal else cost)}
        arguments |= {"candidates_only": only, "seed": seed}
        steps = [b.clues[len(a.clues) :] for a, b in pairwise(state["_states"])]
        _become(self, Solver, state["_game"], arguments, steps)


_STAND_INS: dict[str, object] = {
    **dict.fromkeys(("Alphabet", "Board", "Found", "FoundState", "Nodes", "Words"), _Fields),
    **dict.fromkeys(("Move", "Style"), _Tuple),
    "Clue": Clue,
    "Game": SimpleNamespace(_of=_game),
    "Match": _Match,
    "Solver": _Solver,
    "Tree": _Tree,
}


def class_named(name: str) -> object:
    """No two classes of that release shared a name, and the rest of them are public today."""
    return _STAND_INS.get(name) or getattr(sys.modules["keypeg"], name)
