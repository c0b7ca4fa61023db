"""The tree of a strategy that is not keypeg's: from its player, or from its games."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from .._base.checks import is_list
from .._base.errors import InvalidTree, KeypegError, TooLarge
from .._base.feedback import Reply, spell, spell_clue
from .._base.wording import count, plain, quote
from .._game.clues import Clue, fitting_rows, require_legal, write_clues
from .._game.game import Game, holding_guesses, view_of
from .._game.spaces import Code
from .._game.view import GameView
from .._runtime.memory import require_memory
from .._text.codes import CodeLike
from .nodes import Nodes

Player: TypeAlias = Callable[[list[str], tuple[tuple[str, Reply], ...]], CodeLike]

MOST_GUESSES = 1 << 24  # In all the games together.
_MOST_SECRETS = 1 << 22
_BYTES_A_SECRET = 700
_MOST_IDLE = 100  # Guesses in a row that rule out no secret.
_SHOWN_CLUES = 8


class Played(NamedTuple):
    """One game, the secret last."""

    name: str  # For a message: "line 7".
    guesses: Sequence[CodeLike]
    replies: Sequence[Reply] = ()  # If they are stated.


class _Growing:
    """Nodes, each added after its parent."""

    def __init__(self) -> None:
        self.guesses: list[Code] = []
        self.wins: list[bool] = []
        self._parents: list[int] = []
        self._depths: list[int] = []
        self._replies: list[Reply | None] = []

    def add(self, parent: int, reply: Reply | None, guess: Code) -> int:
        self._depths.append(1 if parent < 0 else self._depths[parent] + 1)
        self._parents.append(parent)
        self._replies.append(reply)
        self.guesses.append(guess)
        self.wins.append(False)
        return len(self.wins) - 1

    def finished(self, game: Game, clues: Sequence[Clue]) -> tuple[Game, Nodes]:
        game = holding_guesses(game, [*self.guesses, *(clue.guess for clue in clues)])
        view = view_of(game)
        guesses = view.guesses.numbers(np.array(self.guesses, np.uint16))
        replies = [0 if each is None else view.reply_number(each) for each in self._replies]
        return game, Nodes.of_parents(self._parents, guesses, self._depths, replies, self.wins)


def _secrets(game: GameView, clues: Sequence[Clue]) -> list[Code]:
    if (size := game.secrets.size) > _MOST_SECRETS:
        raise TooLarge(
            f"another's strategy may have at most {_MOST_SECRETS:,} secrets, not {size:,}; "
            "use a smaller game"
        )
    require_memory(size * _BYTES_A_SECRET, f"playing {size:,} secrets", "use a smaller game")
    if not len(rows := fitting_rows(game, game.secret_rows(), clues)):
        raise KeypegError("no secret fits the clues; mend them")
    return list(map(tuple, rows.tolist()))


def _after(game: GameView, clues: Sequence[Clue]) -> str:
    spelt = [spell_clue(*clue) for clue in write_clues(game, clues)]
    if len(spelt) > _SHOWN_CLUES:
        spelt[_SHOWN_CLUES - 2 : -1] = ["..."]
    return plain(f"after {' '.join(spelt)}") if spelt else "with no clues yet"


def ask_player(game: Game, player: Player) -> tuple[Game, Nodes]:
    """Depth first, and by reply."""
    if not callable(player):
        raise KeypegError(f"player must be a function of (candidates, clues), not {quote(player)}")
    view, tree = view_of(game), _Growing()
    texts = {code: view.write(code) for code in _secrets(view, ())}
    clues: list[Clue] = []
    told: list[tuple[str, Reply]] = []
    waiting: list[tuple[int, int, Reply | None, list[Code], int]] = [(-1, 0, None, [*texts], 0)]
    while waiting:
        parent, depth, reply, candidates, idle = waiting.pop()
        if reply is not None:
            clues[depth - 1 :] = [Clue(tree.guesses[parent], reply)]
            told[depth - 1 :] = write_clues(view, clues[-1:])
        if idle >= _MOST_IDLE:
            raise InvalidTree(
                f"the player never ends: {_after(view, clues)}, its last {idle} guesses have ruled "
                f"out no secret, with {len(candidates):,} left"
            )
        guess = _guess_of(view, player, [texts[code] for code in candidates], clues, tuple(told))
        node, parts = tree.add(parent, reply, guess), dict[Reply, list[Code]]()
        for code in candidates:
            parts.setdefault(view.score(code, guess), []).append(code)
        tree.wins[node] = parts.pop(view.win, None) is not None
        for reply in sorted(parts, key=view.reply_number, reverse=True):
            same = len(parts[reply]) == len(candidates)
            waiting.append((node, depth + 1, reply, parts[reply], idle + 1 if same else 0))
    return tree.finished(game, ())


def _guess_of(
    game: GameView,
    player: Player,
    candidates: list[str],
    clues: Sequence[Clue],
    told: tuple[tuple[str, Reply], ...],
) -> Code:
    try:
        answer = player(candidates, told)
    except Exception as error:
        raise InvalidTree(f"{_after(game, clues)}, the player raised {quote(error)}") from error
    try:
        require_legal(game, clues, guess := game.read_guess(answer))
    except KeypegError as error:
        cause = f"the player's guess is illegal: {error}"
        raise InvalidTree(f"{_after(game, clues)}, {cause}") from None
    return guess


def numbered_games(games: Iterable[Iterable[CodeLike]]) -> Iterable[Played]:
    if not is_list(games):
        raise KeypegError(f"games must be a list of lists of guesses, not {quote(games)}")
    for number, guesses in enumerate(games, 1):
        if not is_list(guesses) or not (listed := list(guesses)):
            raise InvalidTree(f"line {number}: {quote(guesses)} is not a list of guesses")
        yield Played(f"line {number}", listed)


def join_games(game: Game, games: Iterable[Played], start: Sequence[Clue]) -> tuple[Game, Nodes]:
    """Each game begins with the guesses of the clues that the tree is to `start` from."""
    view, tree, guesses = view_of(game), _Growing(), 0
    missing = dict.fromkeys(_secrets(view, start))
    nodes: dict[tuple[int, Reply | None], tuple[int, str]] = {}  # With the game that made each.
    name = ""
    for played in games:
        name, guesses = played.name, guesses + len(played.guesses)
        if guesses > MOST_GUESSES:
            raise TooLarge(f"the games may have at most {MOST_GUESSES:,} guesses in all")
        try:
            clues = _clues_of(view, played, start)
            node, reply = -1, None
            for row, clue in enumerate(clues[len(start) :], len(start)):
                if (node, reply) not in nodes:
                    require_legal(view, clues[:row] if view.hard else (), clue.guess)
                    nodes[node, reply] = tree.add(node, reply, clue.guess), name
                (node, other), reply = nodes[node, reply], clue.feedback
                if tree.guesses[node] != clue.guess:
                    own, others = (quote(view.write(c)) for c in (clue.guess, tree.guesses[node]))
                    raise InvalidTree(
                        f"{_after(view, clues[:row])} it plays {own}, but {other} plays {others}"
                    )
        except KeypegError as error:
            raise InvalidTree(f"{name}: {error}") from None
        tree.wins[node] = True
        missing.pop(clues[-1].guess, None)
    if not name:
        raise InvalidTree("there are no games")
    if missing:
        more = f", or for {count(len(missing) - 1, 'other')}" if len(missing) > 1 else ""
        secret = quote(view.write(next(iter(missing))))
        raise InvalidTree(f"the games end at {name}, with none for the secret {secret}{more}")
    return tree.finished(game, start)


def _clues_of(game: GameView, played: Played, start: Sequence[Clue]) -> list[Clue]:
    guesses = list(map(game.read_guess, played.guesses[:-1]))
    secret = game.read_secret(played.guesses[-1])
    if secret in guesses:
        raise InvalidTree(f"it goes on after finding {quote(game.write(secret))}")
    clues = [Clue(guess, game.score(secret, guess)) for guess in (*guesses, secret)]
    for (guess, reply), stated in zip(clues, played.replies, strict=False):
        if stated != reply:
            codes = quote(game.write(secret)), quote(game.write(guess))
            raise InvalidTree(
                plain(f"{codes[0]} answers {codes[1]} with {spell(reply)}, not {spell(stated)}")
            )
    if clues[:-1][: len(start)] != list(start):
        raise InvalidTree(f"it is no game that goes on {_after(game, start)}")
    return clues
