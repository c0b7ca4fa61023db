"""Listing a game: whether it fits, and only once for all who use it."""

from collections import deque
from weakref import WeakValueDictionary

import numpy as np

from .._base.errors import TooLarge
from .._base.wording import size_text
from .._game.spaces import MOST_LISTED, Rows
from .._game.view import GameView
from .._native.core import StopToken
from .._runtime.kernels import kernel_in_use
from .._runtime.memory import require_memory
from .listing import Listing, Numbers
from .packed import PackedListing
from .tabled import TabledListing

MOST_TABLED = 1 << 24  # Each guess is scored against each candidate.
_WAY_OUT = "use a smaller game, or play one secret at a time with Solver or hint"
_KEPT_BYTES = 1 << 25
_PIECE = 1 << 14  # Secrets numbered at a time.


def _kind(game: GameView) -> type[PackedListing] | type[TabledListing]:
    return PackedListing if game.rule.packed else TabledListing


def listed_bytes(game: GameView) -> int:
    """About the most memory that listing the game takes."""
    return _kind(game).bytes_for(game)


def searcher_bytes(game: GameView) -> int:
    """What one thread of a search holds for every guess, with room to grow."""
    return _kind(game).searcher_bytes(game)


def require_listable(game: GameView, work: str, further_bytes: int = 0) -> None:
    size, guesses = listed_bytes(game) + further_bytes, game.guesses.size
    work = f"{work} over {guesses:,} codes"
    if not game.rule.packed and guesses > MOST_TABLED:
        raise TooLarge(
            f"{work} is not possible with marks for each place: they need every code listed, "
            f"and no more than {MOST_TABLED:,} can be; use fewer pegs or colors, or a word list"
        )
    require_memory(size, work, _WAY_OUT if game.rule.packed else "use a smaller game")
    if guesses > MOST_LISTED:
        raise TooLarge(
            f"{work} would need about {size_text(size)} of memory, and no more than "
            f"{MOST_LISTED:,} codes can be listed; {_WAY_OUT}"
        )


def listing_of_rows(game: GameView, rows: Rows, secrets: int, token: StopToken) -> Listing:
    """Any codes, of which the first are the secrets. It serves for part sizes alone."""
    numbers = np.arange(secrets, dtype=np.uint32)
    return _kind(game)(game, rows, numbers, token, whole=False, symmetry=False)


def _secret_numbers(game: GameView, token: StopToken) -> Numbers:
    if game.secrets is game.guesses:
        return np.arange(game.secrets.size, dtype=np.uint32)
    rows, pieces = game.secrets.rows(token), []
    for start in range(0, len(rows), _PIECE):
        token.check()
        pieces.append(game.guesses.numbers(rows[start : start + _PIECE]))
    return np.sort(np.concatenate(pieces), kind="stable").astype(np.uint32, copy=False)


_in_use: WeakValueDictionary[tuple[GameView, str, bool], Listing] = WeakValueDictionary()
_recent: deque[Listing] = deque(maxlen=8)  # Keeps small games alive between calls.


def listed(game: GameView, token: StopToken, symmetry: bool = True) -> Listing:
    key = game, kernel_in_use(), symmetry
    found = _in_use.get(key)
    if found is None:
        require_listable(game, "solving a game")
        codes = game.guesses.rows(token), _secret_numbers(game, token)
        found = _in_use[key] = _kind(game)(game, *codes, token, whole=True, symmetry=symmetry)
        table = game.rule.table
        if listed_bytes(game) + (0 if table is None else table.nbytes) <= _KEPT_BYTES:
            _recent.append(found)
    return found


def forget() -> None:
    """Drop what is kept of every game, so that a benchmark times the listing too."""
    _recent.clear()
    _in_use.clear()
