"""A game with every guess listed and numbered in code order, or just some of its codes."""

from collections import deque
from collections.abc import Iterable
from typing import Self
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from .._base.errors import TooLarge
from .._base.wording import size_text
from .._game.clues import Clue
from .._game.spaces import Code, Rows
from .._game.view import GameView
from .._native.core import Codes, NativeListing, StopToken
from .._runtime.kernels import kernel_in_use
from .._runtime.memory import require_memory

Numbers = NDArray[np.uint32]  # Codes, by their numbers in a listed game.

MOST_LISTED = 1 << 28  # The entropy of more candidates would overflow its fixed point.
_WAY_OUT = "use a smaller game, or play one secret at a time with Solver or hint"
_KEPT_BYTES = 1 << 25
_PIECE = 1 << 14  # Secrets numbered at a time.


def listed_bytes(game: GameView) -> int:
    """About the most memory that listing the game takes."""
    pegs, symbols = game.pegs, len(game.symbols)
    slots = symbols * (min(pegs, 3) if game.guesses.words else pegs)
    packed = 8 * (2 + pegs * symbols.bit_length() // 64 + slots // 64)
    grouped = symbols <= 16 and game.rule.states("in_classes") and not game.guesses.words
    lanes = pegs + 8 if grouped else (pegs * symbols + slots) // 8
    return game.guesses.size * (6 * pegs + packed + lanes) + 16 * game.secrets.size


def require_listable(game: GameView, work: str, further_bytes: int = 0) -> None:
    size, guesses = listed_bytes(game) + further_bytes, game.guesses.size
    work = f"{work} over {guesses:,} codes"
    require_memory(size, work, _WAY_OUT)
    if guesses > MOST_LISTED:
        raise TooLarge(
            f"{work} would need about {size_text(size)} of memory, and no more than "
            f"{MOST_LISTED:,} codes can be listed; {_WAY_OUT}"
        )


class Listing(NativeListing):
    """Numbered codes of a game, some of them secrets, ready for the kernel.

    It never changes, but for its known moves, so solvers and threads share it.
    """

    def __init__(
        self,
        game: GameView,
        codes: Codes,
        secrets: Numbers,
        token: StopToken,
        *,
        whole: bool,
        symmetry: bool,
    ) -> None:
        """Unless the codes are the `whole` of the guesses, they serve for part sizes alone. With no
        `symmetry`, a board is taken for a list of words."""
        guesses, board = game.guesses, None
        if symmetry and not guesses.words:
            board = guesses.repeats, -1 if guesses.zero is None else guesses.zero
        super().__init__(codes, secrets, board, token, whole)
        self.game, self.symmetry = game, symmetry
        self.known_moves: dict[tuple[object, ...], object] = {}

    @classmethod
    def of_game(cls, game: GameView, token: StopToken, symmetry: bool) -> Self:
        codes = game.scorer.pack(game.guesses.rows(token), token)
        if game.secrets is game.guesses:
            secrets = np.arange(codes.count, dtype=np.uint32)
        else:
            secrets = _secret_numbers(game, token)
        return cls(game, codes, secrets, token, whole=True, symmetry=symmetry)

    @classmethod
    def of_rows(cls, game: GameView, rows: Rows, secrets: int, token: StopToken) -> Self:
        """Any codes, of which the first are the secrets."""
        codes, numbers = game.scorer.pack(rows, token), np.arange(secrets, dtype=np.uint32)
        return cls(game, codes, numbers, token, whole=False, symmetry=False)

    def fitting(self, secrets: Numbers, clues: Iterable[Clue]) -> Numbers:
        for clue in clues:
            secrets = secrets[self.fits(secrets, clue)]
        return secrets

    def fits(self, secrets: Numbers, clue: Clue) -> NDArray[np.bool_]:
        return np.equal(self.replies_to(secrets, clue.guess), self.game.reply_number(clue.feedback))

    def replies_to(self, secrets: Numbers, guess: Code) -> NDArray[np.uint16]:
        return self.codes.score(secrets, self.game.guesses.number(guess), StopToken())


def _secret_numbers(game: GameView, token: StopToken) -> Numbers:
    rows, pieces = game.secrets.rows(token), []
    for start in range(0, len(rows), _PIECE):
        token.check()
        pieces.append(game.guesses.numbers(rows[start : start + _PIECE]))
    return np.sort(np.concatenate(pieces), kind="stable")


_in_use: WeakValueDictionary[tuple[GameView, str, bool], Listing] = WeakValueDictionary()
_recent: deque[Listing] = deque(maxlen=8)  # Keeps small games alive between calls.


def listed(game: GameView, token: StopToken, symmetry: bool = True) -> Listing:
    key = game, kernel_in_use(), symmetry
    found = _in_use.get(key)
    if found is None:
        require_listable(game, "solving a game")
        found = _in_use[key] = Listing.of_game(game, token, symmetry)
        if listed_bytes(game) <= _KEPT_BYTES:
            _recent.append(found)
    return found


def forget() -> None:
    """Drop what is kept of every game, so that a benchmark times the listing too."""
    _recent.clear()
    _in_use.clear()
