"""A game with every guess listed and numbered in code order, or just some of its codes."""

from collections import deque
from collections.abc import Sequence
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from . import _kernels
from ._errors import TooLarge
from ._feedback import Feedback
from ._game import Game
from ._memory import require_memory
from ._native.codes import Codes
from ._native.listing import Listing
from ._native.watch import Watch
from ._scoring import numbered_replies, pack
from ._spaces import Board, Rows, Words
from ._wording import size_text

Numbers = NDArray[np.uint32]  # Codes, by their numbers in a listed game.

MOST_LISTED = 1 << 28  # The entropy of more candidates would overflow its fixed point.
_WAY_OUT = "use a smaller game, or play one secret at a time with Solver or hint"
_KEPT_BYTES = 1 << 25


def listed_bytes(game: Game) -> int:
    """About the most memory that listing the game takes."""
    pegs, symbols = game.pegs, len(game.symbols)
    slots = symbols * (min(pegs, 3) if isinstance(game._guesses, Words) else pegs)
    packed = 8 * (2 + pegs * symbols.bit_length() // 64 + slots // 64)
    grouped = symbols <= 16 and game._rule == "bulls-cows" and isinstance(game._guesses, Board)
    lanes = pegs + 8 if grouped else (pegs * symbols + slots) // 8
    return game._guesses.size * (6 * pegs + packed + lanes) + 16 * game.size


def require_listable(game: Game, work: str, further_bytes: int = 0) -> None:
    size, guesses = listed_bytes(game) + further_bytes, game._guesses.size
    work = f"{work} over {guesses:,} codes"
    require_memory(size, work, _WAY_OUT)
    if guesses > MOST_LISTED:
        raise TooLarge(
            f"{work} would need about {size_text(size)} of memory, and no more than "
            f"{MOST_LISTED:,} codes can be listed; {_WAY_OUT}"
        )


class Table:
    """Numbered codes of a game, some of them secrets, ready for the kernel."""

    def __init__(self, game: Game, codes: Codes, native: Listing) -> None:
        self.game, self.codes, self.native = game, codes, native
        self.secrets: Numbers = native.secrets
        self.replies = numbered_replies(game._rule, game.pegs)

    @staticmethod
    def of_rows(game: Game, rows: Rows, secrets: int, watch: Watch) -> "Table":
        """Any codes, of which the first are the secrets. It serves for part sizes alone."""
        codes = pack(rows, len(game.symbols), game._rule, watch)
        numbers = np.arange(secrets, dtype=np.uint32)
        return Table(game, codes, Listing(codes, numbers, None, watch, False))


class Listed(Table):
    """Every guess. It never changes, but for its known moves, so solvers and threads share it."""

    def __init__(self, game: Game, watch: Watch, symmetry: bool = True) -> None:
        """With no `symmetry`, the native code takes a board for a list of words."""
        self.symmetry = symmetry
        secrets, guesses = game._secrets, game._guesses
        codes = pack(guesses.rows(watch), len(game.symbols), game._rule, watch)
        if secrets is guesses:
            numbers = np.arange(game.size, dtype=np.uint32)
        elif isinstance(guesses, Words) and isinstance(secrets, Words):
            wanted = set(secrets.words)
            numbers = np.flatnonzero([word in wanted for word in guesses.words]).astype(np.uint32)
        else:
            numbers = np.sort(codes.numbers(secrets.rows(watch), watch), kind="stable")
        board = None
        if symmetry and isinstance(guesses, Board):
            board = guesses.repeats, -1 if guesses.zero is None else guesses.zero
        super().__init__(game, codes, Listing(codes, numbers, board, watch))
        self.known_moves: dict[tuple[object, ...], object] = {}

    def number(self, code: Sequence[int]) -> int:
        return self.game._guesses.number(tuple(code))

    def fits(self, secrets: Numbers, guess: int, reply: Feedback) -> NDArray[np.bool_]:
        return np.equal(self.codes.score(secrets, guess, Watch()), self.replies.index(reply))


_in_use: WeakValueDictionary[tuple[Game, str, bool], Listed] = WeakValueDictionary()
_recent: deque[Listed] = deque(maxlen=8)  # Keeps small games alive between calls.


def listed(game: Game, watch: Watch, symmetry: bool = True) -> Listed:
    key = game, _kernels.in_use(), symmetry
    found = _in_use.get(key)
    if found is None:
        require_listable(game, "solving a game")
        found = _in_use[key] = Listed(game, watch, symmetry)
        if listed_bytes(game) <= _KEPT_BYTES:
            _recent.append(found)
    return found


def forget() -> None:
    """Drop what is kept of every game, so that a benchmark times the listing too."""
    _recent.clear()
    _in_use.clear()
