"""A strategy written out for every secret."""

from collections.abc import Sequence
from os import PathLike
from typing import Self

import numpy as np

from . import _tree_file
from ._cached import cached_property
from ._checks import whole
from ._clues import Clue, write_clues
from ._errors import InvalidCode, InvalidTree, KeypegError
from ._feedback import Feedback
from ._game import Game
from ._nodes import Nodes, total_guesses
from ._replay import play_all
from ._scoring import numbered_replies
from ._spaces import Code
from ._text.alphabet import CodeLike
from ._wording import quote


class Tree:
    """The guess to play after every run of replies. `build`, `optimize` and `load` make one."""

    def __init__(self, game: Game, nodes: Nodes, clues: Sequence[Clue] = ()) -> None:
        self._game, self._nodes, self._clues = game, nodes, list(clues)

    def __repr__(self) -> str:
        return f"<Tree of {self._game!r}: first {self.first!r}, total {self.total}>"

    def _repr_html_(self) -> str:
        from ._drawing.notebook import cell

        return cell(self._game, self._nodes, self._clues)

    @property
    def game(self) -> Game:
        return self._game

    @property
    def clues(self) -> list[tuple[str, Feedback]]:
        """The clues that it starts from. Only the secrets that fit them count."""
        return write_clues(self._game, self._clues)

    @property
    def first(self) -> str:
        """The opening."""
        return self._game._alphabet.write(self._nodes.guess[0].tolist())

    @cached_property
    def histogram(self) -> tuple[int, ...]:
        """The secrets found with 1, 2, ... guesses."""
        return self._nodes.histogram

    @property
    def total(self) -> int:
        """The sum of guesses over all secrets, the winning ones too."""
        return total_guesses(self.histogram)

    @property
    def average(self) -> float:
        return self.total / sum(self.histogram)

    @property
    def worst(self) -> int:
        """The longest game."""
        return len(self.histogram)

    def play(self, secret: CodeLike) -> list[tuple[str, Feedback]]:
        """The guesses against one secret, each with its reply."""
        game, code = self._game, self._game._read_secret(secret)
        if any(game._score(code, guess) != feedback for guess, feedback in self._clues):
            raise InvalidCode(
                f"the secret {quote(secret)} does not fit the tree's clues; see tree.clues"
            )
        moves, node = [], 0
        while node >= 0:
            guess = self._nodes.guess[node].tolist()
            feedback = game._score(code, guess)
            moves.append((game._alphabet.write(guess), feedback))
            if feedback == game._win:
                return moves
            node = self._child(node, feedback)
        raise InvalidTree(f"the tree has no guess after {moves}; build it again")

    def verify(self) -> None:
        """Replay every secret with plain scoring. Raises `InvalidTree` unless all is as stated."""
        if (play_all(self._game, self._nodes, self._clues) != self._nodes.wins).any():
            raise InvalidTree("the tree miscounts its secrets")

    def draw(self, format: str = "text", *, depth: int | None = None) -> str:
        """The tree as "text", in the notation of "knuth", as Graphviz "dot", or as an "html" page.

        With `depth`, only that many guesses of each game are drawn.
        """
        from ._drawing import FORMATS, Outline

        if not isinstance(format, str) or format not in FORMATS:
            raise KeypegError(f"there is no format {quote(format)}; choose {', '.join(FORMATS)}")
        depth = None if depth is None else whole("depth", depth, 1)
        return FORMATS[format](Outline(self._game, self._nodes, self._clues, depth=depth))

    def save(self, path: str | PathLike[str]) -> None:
        """Write it as JSON, whole or not at all; gzipped where the name ends in .gz."""
        _tree_file.save(path, self._game, self._nodes, self._clues)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """Read a saved tree, and verify it."""
        return cls(*_tree_file.load(path))

    def _guess_after(self, clues: Sequence[Clue]) -> Code | None:
        """Its guess in a game with these clues, or None if that game has left it."""
        start, node = len(self._clues), 0
        if sorted(clues[:start]) != sorted(self._clues):
            return None
        for guess, feedback in clues[start:]:
            if guess != tuple(self._nodes.guess[node].tolist()):
                return None
            if (node := self._child(node, feedback)) < 0:
                return None
        return tuple(self._nodes.guess[node].tolist())

    def _child(self, node: int, feedback: Feedback) -> int:
        reply = numbered_replies(self._game._rule, self._game.pegs).index(feedback)
        return int(self._nodes.children(np.array([node]), np.array([reply]))[0])
