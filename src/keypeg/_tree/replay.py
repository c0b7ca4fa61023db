"""Checking a tree by playing every secret through it, with the plain scoring of ext/replay."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np

from .._base.errors import InvalidTree, TooLarge
from .._base.wording import quote
from .._game.clues import Clue, legal_rows
from .._game.rules import CountingRule
from .._game.spaces import Code, Rows, board_of
from .._game.view import GameView
from .._native.core import StopToken
from .._native.replay import Flaw, NodeReplayer, Referee
from .._partition.listing import Numbers
from .._partition.local_search import MOST_NUMBERED
from .._runtime.memory import require_memory
from .nodes import Nodes

_BYTES_FOR_A_SECRET = 5


class Replay:
    """A referee for some `rows` of a game, the secrets first; by default, for all its guesses."""

    def __init__(self, game: GameView, clues: Sequence[Clue], rows: Rows | None = None) -> None:
        self._game, self._clues, self._rows = game, clues, rows
        guesses, rule = game.guesses, game.rule
        codes = rows if rows is not None else board_of(guesses) or guesses.rows(StopToken())
        counts, win = None, game.reply_number(game.win)
        if isinstance(rule, CountingRule):
            counts = rule.match_numbers(game.pegs).reshape(game.pegs + 1, -1).astype(np.uint16)
            win = int(counts[game.pegs, 0])  # So any numbers will do that tell the replies apart.
        self.referee = Referee(
            game.pegs, len(game.symbols), codes, rule.table, counts, win, game.hard
        )

    def secrets(self, most: int) -> Numbers:
        """Those that fit the clues; or if they are more than `most`, one more than that."""
        game, secrets, clues = self._game, self._game.secrets, self._clues
        if secrets.size > MOST_NUMBERED:
            raise TooLarge(f"no more than {MOST_NUMBERED:,} secrets can be replayed")
        work = f"replaying {most:,} secrets"
        require_memory(_BYTES_FOR_A_SECRET * most, work, "use a machine with more")
        among, played = None, [game.guesses.number(clue.guess) for clue in clues]
        if self._rows is not None:  # The guesses of the clues come after the secrets.
            among = np.arange(secrets.size, dtype=np.uint32)
            played = [*range(secrets.size, secrets.size + len(clues))]
        elif secrets.words and secrets is not game.guesses:
            among = game.guesses.numbers(secrets.rows(StopToken())).astype(np.uint32)
        distinct = among is None and not secrets.words and secrets.repeats != game.guesses.repeats
        told = [*zip(played, (game.reply_number(clue.feedback) for clue in clues), strict=True)]
        return self.referee.secrets(among, distinct, told, most, StopToken())

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except Flaw as flaw:
            text, *numbers = flaw.args
            names = (quote(self._game.write(self._code(number))) for number in numbers)
            raise InvalidTree(f"the tree {text.format(*names)}") from None

    def _code(self, number: int) -> Code:
        rows = self._rows
        return self._game.guesses.code(number) if rows is None else tuple(rows[number].tolist())


def require_legal_opening(game: GameView, nodes: Nodes, clues: Sequence[Clue]) -> None:
    """The replay holds each later guess to the one before it."""
    first = game.guesses.code(nodes.first)
    for clue in clues:
        if not legal_rows(game, np.array([first], np.uint16), [clue]).all():
            later, earlier = quote(game.write(first)), quote(game.write(clue.guess))
            raise InvalidTree(f"the tree breaks hard mode: it plays {later} after {earlier}")


def play_all(game: GameView, nodes: Nodes, clues: Sequence[Clue], mark: bool = False) -> None:
    """Play every secret that fits the clues. Check where they end; or `mark` that in the nodes."""
    if nodes.guess.max() >= game.guesses.size:
        raise InvalidTree("the tree plays a code which is no guess of its game")
    rows, played = None, nodes
    if game.guesses.size > MOST_NUMBERED:
        rows, played = _renumbered(game, nodes, clues)
    replay = Replay(game, clues, rows)
    with replay.explained():
        secrets = replay.secrets(min(len(nodes), game.secrets.size))
        NodeReplayer(replay.referee, secrets, played.array, mark, StopToken()).run()
    require_legal_opening(game, nodes, clues)
    if mark and played is not nodes:
        nodes.wins[:] = played.wins


def _renumbered(game: GameView, nodes: Nodes, clues: Sequence[Clue]) -> tuple[Rows, Nodes]:
    """Where the guesses are too many for 32 bits: the codes that occur, and the tree by those."""
    secrets = game.secret_rows()
    earlier = np.array([clue.guess for clue in clues], np.uint16).reshape(-1, game.pegs)
    rows = np.concatenate([secrets, earlier, game.guesses.codes(nodes.guess)])
    _, firsts, places = np.unique(rows, axis=0, return_index=True, return_inverse=True)
    guess = firsts[places.ravel()[-len(nodes) :]]
    return rows, Nodes.of_columns(guess, *nodes.columns[1:])
