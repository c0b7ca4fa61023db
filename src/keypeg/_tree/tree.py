"""A strategy written out for every secret."""

from collections import Counter
from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Any, Self

from .._base.cached import cached_property
from .._base.checks import whole
from .._base.errors import InvalidCode, InvalidTree, KeypegError
from .._base.feedback import Reply, mention
from .._base.names import Format
from .._base.pickles import PICKLE_VERSION, pickled_fields
from .._base.wording import quote
from .._game.clues import Clue, ClueLike, plain_clues, read_clues, write_clues
from .._game.game import Game, view_of
from .._game.spaces import Code
from .._text.codes import CodeLike
from .files import load_tree, save_tree
from .nodes import Nodes, total_guesses
from .replay import play_all
from .walking import Node, Walk


class Tree:
    """The guess to play after every run of replies. `build`, `optimize` and `load` make one."""

    def __init__(self, game: Game, nodes: Nodes, clues: Sequence[Clue] = ()) -> None:
        self._game, self._nodes, self._clues = game, nodes, list(clues)
        self._view = view_of(game)

    def __getstate__(self) -> tuple[Any, ...]:
        return PICKLE_VERSION, self._game, self._nodes.columns, plain_clues(self._clues)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        game, columns, clues = pickled_fields(state)
        Tree.__init__(self, game, Nodes.of_columns(*columns), [Clue(*clue) for clue in clues])

    def __repr__(self) -> str:
        return f"<Tree of {self._game!r}: first {self.first!r}, total {self.total}>"

    def _repr_html_(self) -> str:
        from .drawing.notebook import cell

        return cell(self._view, self._nodes, self._clues)

    @property
    def game(self) -> Game:
        return self._game

    @property
    def clues(self) -> list[tuple[str, Reply]]:
        """The clues that it starts from. Only the secrets that fit them count."""
        return write_clues(self._view, self._clues)

    @property
    def first(self) -> str:
        """The opening."""
        return self._view.write(self._view.guesses.code(self._nodes.first))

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

    @cached_property
    def root(self) -> Node:
        """The node of the opening, from which the tree can be walked."""
        return Node(Walk(self._game, self._nodes), 0)

    def node(self, clues: Iterable[ClueLike] = ()) -> Node:
        """The node after these `clues`, which count from the root: leave out the tree's own.

        Raises `InvalidCode` where they leave the tree.

        >>> from keypeg import Game, build
        >>> build(Game()).node([("1122", (1, 0)), "1344=0,1"]).guess
        '3526'
        """
        node = self.root
        for row, (guess, reply) in enumerate(
            write_clues(self._view, read_clues(self._view, clues)), 1
        ):
            if guess != node.guess:
                own = "; leave out tree.clues, as it starts after them" * bool(self._clues)
                cause = f"it plays {quote(node.guess)} there, not {quote(guess)}{own * (row == 1)}"
            elif reply in node.children:
                node = node.children[reply]
                continue
            elif reply == self._view.win and node.possible:
                cause = "no guess follows a win"
            else:
                cause = f"no secret that is left gives {mention(reply)} to {quote(guess)}"
            raise InvalidCode(f"clue {row} leaves the tree: {cause}")
        return node

    def play(self, secret: CodeLike) -> list[tuple[str, Reply]]:
        """The guesses against one secret, each with its reply."""
        game, code = self._view, self._view.read_secret(secret)
        if any(game.score(code, guess) != feedback for guess, feedback in self._clues):
            raise InvalidCode(
                f"the secret {quote(secret)} does not fit the tree's clues; see tree.clues"
            )
        moves: list[tuple[str, Reply]] = []
        node: int | None = 0
        while node is not None:
            guess = game.guesses.code(self._nodes.guess.item(node))
            feedback = game.score(code, guess)
            moves.append((game.write(guess), feedback))
            if feedback == game.win:
                return moves
            node = self._nodes.child(node, game.reply_number(feedback))
        raise InvalidTree(f"the tree has no guess after {moves}; build it again")

    def verify(self) -> None:
        """Replay every secret with plain scoring. Raises `InvalidTree` unless all is as stated."""
        if (play_all(self._view, self._nodes, self._clues) != self._nodes.wins).any():
            raise InvalidTree("the tree miscounts its secrets")

    def draw(self, format: Format = "text", *, depth: int | None = None) -> str:
        """The tree as "text", in the notation of "knuth", as Graphviz "dot", or as an "html" page.

        With `depth`, only that many guesses of each game are drawn.
        """
        from .drawing import FORMATS, Outline

        if not isinstance(format, str) or format not in FORMATS:
            raise KeypegError(f"there is no format {quote(format)}; choose {', '.join(FORMATS)}")
        depth = None if depth is None else whole("depth", depth, 1)
        return FORMATS[format](Outline(self._view, self._nodes, self._clues, depth=depth))

    def save(self, path: str | PathLike[str]) -> None:
        """Write it as JSON, whole or not at all; gzipped where the name ends in .gz."""
        save_tree(path, self._view, self._nodes, self._clues)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """Read a saved tree, and verify it."""
        return cls(*load_tree(path))


def nodes_of(tree: Tree) -> tuple[Nodes, list[Clue]]:
    """Its nodes, and the clues that they start from."""
    return tree._nodes, tree._clues  # noqa: SLF001


def node_after(tree: Tree, clues: Sequence[Clue]) -> int | None:
    """Its node in a game with these clues, or None if that game has left it."""
    game, (nodes, start) = view_of(tree.game), nodes_of(tree)
    if Counter(clues[: len(start)]) != Counter(start):
        return None
    later = clues[len(start) :]
    return nodes.follow(
        (game.guesses.number(guess), game.reply_number(reply)) for guess, reply in later
    )


def guess_after(tree: Tree, clues: Sequence[Clue]) -> Code | None:
    if (node := node_after(tree, clues)) is None:
        return None
    return view_of(tree.game).guesses.code(nodes_of(tree)[0].guess.item(node))
