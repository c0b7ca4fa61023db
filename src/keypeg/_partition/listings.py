"""Listing a game: whether it fits, and only once for all who use it."""

from collections import deque
from weakref import WeakValueDictionary

import numpy as np

from .._game.spaces import Rows
from .._game.view import GameView
from .._native.core import StopToken
from .._runtime.kernels import kernel_in_use
from .listing import Listing
from .packed import PackedListing
from .tabled import TabledListing

_KEPT_BYTES = 1 << 25


def _kind(game: GameView) -> type[PackedListing] | type[TabledListing]:
    return PackedListing if game.rule.packed and not game.has_uneven_weights else TabledListing


def listed_bytes(game: GameView) -> int:
    """About the most memory that listing the game takes."""
    return _kind(game).bytes_for(game)


def searcher_bytes(game: GameView) -> int:
    """What one thread of a search holds for every guess, with room to grow."""
    return _kind(game).searcher_bytes(game)


def most_listed(game: GameView) -> int:
    return _kind(game).most_codes


def require_listable(game: GameView, work: str, further_bytes: int = 0) -> None:
    size = listed_bytes(game) + further_bytes
    _kind(game).require_room(game.guesses.size, size, f"{work} over {game.guesses.size:,} codes")


def listing_of_rows(game: GameView, rows: Rows, secrets: int, token: StopToken) -> Listing:
    """Any codes, of which the first are the secrets. It serves for part sizes alone."""
    numbers = np.arange(secrets, dtype=np.uint32)
    game = game.without_weights if game.weights else game
    return _kind(game)(game, rows, numbers, token, whole=False, symmetry=False)


_in_use: WeakValueDictionary[tuple[GameView, str, bool], Listing] = WeakValueDictionary()
_recent: deque[Listing] = deque(maxlen=8)  # Keeps small games alive between calls.


def listed(game: GameView, token: StopToken, symmetry: bool = True) -> Listing:
    """Equal weights change no guess, so they are left out."""
    if game.weights and not game.weights.uneven:
        game = game.without_weights
    key = game, kernel_in_use(), symmetry
    found = _in_use.get(key)
    if found is None:
        require_listable(game, "solving a game")
        codes = game.guesses.rows(token), np.sort(game.secret_numbers(token), kind="stable")
        found = _in_use[key] = _kind(game)(game, *codes, token, whole=True, symmetry=symmetry)
        table = game.rule.table
        if listed_bytes(game) + (0 if table is None else table.nbytes) <= _KEPT_BYTES:
            _recent.append(found)
    return found


def forget() -> None:
    """Drop what is kept of every game, so that a benchmark times the listing too."""
    _recent.clear()
    _in_use.clear()
