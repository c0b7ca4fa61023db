"""A strategy written out for every secret."""

from collections import Counter
from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Any, Self

from .._base.cached import cached_property
from .._base.checks import whole
from .._base.errors import InvalidCode, KeypegError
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
from .players import Player, ask_player, join_games, numbered_games
from .replay import play_all
from .walking import Node, Walk


class Tree:
    """The guess to play after every run of replies. `build`, `optimize` and `load` make one.

    It never changes, so threads may share it. `root` is where a walk of it starts.

    >>> from keypeg import Game, build
    >>> tree = build(Game())
    >>> tree.first, tree.total, tree.worst
    ('1122', 5801, 5)
    """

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

        return cell(self)

    @property
    def game(self) -> Game:
        """The game that it plays."""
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
        """The sum of guesses over all secrets, the winning ones too; each times its weight."""
        return total_guesses(self._weight_histogram)

    @property
    def average(self) -> float:
        """The guesses that a secret takes, on average. If all weigh nothing, they count alike."""
        found = self._weight_histogram if self.total else self.histogram
        return total_guesses(found) / sum(found)

    @cached_property
    def _weight_histogram(self) -> tuple[int, ...]:
        return self._nodes.weight_histogram(self._view) if self._view.weights else self.histogram

    @property
    def worst(self) -> int:
        """The longest game."""
        return len(self.histogram)

    @property
    def root(self) -> Node:
        """The node of the opening, from which the tree can be walked."""
        return Node(self._walk, 0)

    @cached_property
    def _walk(self) -> Walk:
        return Walk(self._game, self._nodes)

    def node(self, clues: Iterable[ClueLike] = ()) -> Node:
        """The node after these `clues`, which count from the root: leave out the tree's own.

        Raises `InvalidCode` where they leave the tree.

        >>> from keypeg import Game, build
        >>> build(Game()).node([("1122", (1, 0)), "1344=0,1"]).guess
        '3526'
        """
        node = self.root
        moves = write_clues(self._view, read_clues(self._view, clues))
        for row, (guess, reply) in enumerate(moves, 1):
            if guess != node.guess:
                cause = f"it plays {quote(node.guess)} there, not {quote(guess)}"
                if row == 1 and self._clues:
                    cause += "; leave out tree.clues, as it starts after them"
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
        """The guesses against one `secret`, each with its reply.

        >>> from keypeg import Game, build
        >>> build(Game()).play("1344")
        [('1122', Feedback(bulls=1, cows=0)), ('1344', Feedback(bulls=4, cows=0))]
        """
        game, code = self._view, self._view.read_secret(secret)
        if any(game.score(code, guess) != feedback for guess, feedback in self._clues):
            raise InvalidCode(
                f"the secret {quote(secret)} does not fit the tree's clues; see tree.clues"
            )
        return self._walk.play(code)

    def verify(self) -> None:
        """Replay every secret with plain scoring. Raises `InvalidTree` unless all is as stated."""
        play_all(self._view, self._nodes, self._clues)

    def draw(
        self,
        format: Format = "text",
        *,
        depth: int | None = None,
        title: str | None = None,
        legend: str | None = None,
    ) -> str:
        """The tree in a `format`: "text", the notation of "knuth", Graphviz "dot", "html", a
        line for each of its "games", or the layout of "selby". `load` reads the last two.

        With `depth`, only that many guesses of each game are drawn. A `title` heads the drawing,
        and a `legend` says what the replies mean. Both are plain text.

        >>> from keypeg import Game, build
        >>> print(build(Game(1, 2)).draw(), end="")
        1  2 secrets
        └─ 0,0  2
        """
        from .drawing import FORMATS, Outline

        if not isinstance(format, str) or format not in FORMATS:
            raise KeypegError(f"there is no format {quote(format)}; choose {', '.join(FORMATS)}")
        depth = None if depth is None else whole("depth", depth, 1)
        for name, text in [("title", title), ("legend", legend)]:
            if not isinstance(text, str | None):
                raise KeypegError(f"{name} must be a str or None, not {quote(text)}")
        return FORMATS[format](Outline(self, depth=depth, title=title or "", legend=legend or ""))

    def save(self, path: str | PathLike[str]) -> None:
        """Write it to `path`, whole or not at all: as JSON, gzipped where the name ends in .gz; or
        where it ends in .kpt, as a compact file, which a large tree needs.

        >>> from tempfile import TemporaryDirectory
        >>> from keypeg import Game, Tree, build
        >>> with TemporaryDirectory() as folder:
        ...     build(Game()).save(f"{folder}/knuth.json.gz")
        ...     Tree.load(f"{folder}/knuth.json.gz").total
        5801
        """
        save_tree(path, self._view, self._nodes, self._clues)

    @classmethod
    def load(
        cls, path: str | PathLike[str], *, game: Game | None = None, clues: Iterable[ClueLike] = ()
    ) -> Self:
        """Read what `save` wrote to `path`, and verify it. A wrong one is an `InvalidTree`.

        Given its `game`, and any `clues` that all its games start with, it also reads the formats
        "games" and "selby" of `draw`. A saved strategy for another game or position is refused.

        >>> from keypeg import Game, Tree, build
        >>> build(Game(3, 4)).save("knuth.json")
        >>> Tree.load("knuth.json").game
        Game(pegs=3, colors=4)
        """
        if game is None and clues != ():
            raise KeypegError("clues need their game; pass game= too")
        return cls(*load_tree(path, game, read_clues(view_of(game), clues) if game else []))

    @classmethod
    def from_player(cls, game: Game, player: Player) -> Self:
        """Ask `player(candidates, clues)` for its guess, once in each position of the `game`.

        It gets a list of the secrets that fit, and a tuple of `(guess, reply)`. If it raises,
        guesses illegally, or rules out nothing 100 times in a row, that is an `InvalidTree`.

        >>> from keypeg import Game, Tree
        >>> Tree.from_player(Game(), lambda candidates, clues: candidates[0]).total
        7471
        """
        return cls(*ask_player(game, player))

    @classmethod
    def from_games(cls, game: Game, games: Iterable[Iterable[CodeLike]]) -> Self:
        """Join the `games` of a strategy for the `game`: each is its guesses, the secret last.

        If they miss a secret, or play differently after the same replies, that is an `InvalidTree`.

        >>> from keypeg import Game, Tree
        >>> Tree.from_games(Game(1, 3), [["2"], ["2", "3"], ["2", "3", "1"]]).histogram
        (1, 1, 1)
        """
        return cls(*join_games(game, numbered_games(games), ()))


def nodes_of(tree: Tree) -> tuple[Nodes, list[Clue]]:
    """Its nodes, and the clues that they start from."""
    return tree._nodes, tree._clues  # noqa: SLF001


def node_after(tree: Tree, clues: Sequence[Clue]) -> int | None:
    """Its node in a game with these clues, or None if that game has left it."""
    game, (nodes, start) = view_of(tree.game), nodes_of(tree)
    if Counter(clues[: len(start)]) != Counter(start):
        return None
    later = clues[len(start) :]
    if not all(game.guesses.holds(clue.guess) for clue in later):
        return None
    return nodes.follow(
        (game.guesses.number(guess), game.reply_number(reply)) for guess, reply in later
    )


def guess_after(tree: Tree, clues: Sequence[Clue]) -> Code | None:
    if (node := node_after(tree, clues)) is None:
        return None
    return view_of(tree.game).guesses.code(nodes_of(tree)[0].guess.item(node))
