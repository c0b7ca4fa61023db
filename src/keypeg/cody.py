"""The interface of MATLAB Cody problem 44239, Mastermind IV, by Richard Zapor.

Its arrays hold the values 1 to 6, as in the problem, and not indices.
"""

from functools import lru_cache as _lru_cache

import numpy as _np
from numpy.typing import ArrayLike as _ArrayLike
from numpy.typing import NDArray as _NDArray

from ._base import errors as _errors
from ._base import wording as _wording
from ._game.game import Game as _Game
from ._solver.solver import Solver as _Solver

__all__ = ["solve_mastermind", "tables"]

_Array = _NDArray[_np.int64]
_Rows = tuple[tuple[int, ...], ...]
_GAME = _Game.preset("mastermind")


def tables() -> tuple[_Array, _Array, _Array, _Array, _Array]:
    """The codes m; each pair's bulls mpc, cows mc and mpc5c = 5 * mpc + mc; v, 1111 to 6666.

    >>> from keypeg import cody
    >>> m, mpc, mc, mpc5c, v = cody.tables()
    >>> m[7].tolist(), mpc.shape
    ([1, 1, 2, 2], (1296, 1296))
    """
    codes = _GAME.codes()
    m = codes.astype(_np.int64) + 1
    mpc, mc = (counts.astype(_np.int64) for counts in _GAME.score_many(codes, codes))
    return m, mpc, mc, 5 * mpc + mc, m @ _np.array([1000, 100, 10, 1])


def solve_mastermind(
    mguess: _ArrayLike,
    mpegs: _ArrayLike,
    m: object = None,
    mpc: object = None,
    mc: object = None,
    mpc5c: object = None,
    v: object = None,
) -> _Array:
    """The next guess after the guesses `mguess` (k, 4) got the bulls and cows `mpegs` (k, 2).

    It plays `sorted-minimax`, and after a win repeats the winning guess. The tables `m`, `mpc`,
    `mc`, `mpc5c` and `v` are ignored.

    >>> from keypeg import cody
    >>> cody.solve_mastermind([[1, 2, 1, 2], [3, 3, 4, 5]], [[0, 0], [0, 0]]).tolist()
    [6, 6, 6, 6]
    """
    guesses = _read("mguess", mguess, 4, _errors.InvalidCode)
    replies = _read("mpegs", mpegs, 2, _errors.InvalidFeedback)
    if len(guesses) != len(replies):
        raise _errors.InvalidFeedback(
            f"mguess has {len(guesses)} rows, but mpegs {len(replies)}; give each guess its reply"
        )
    return _np.array(_next_guess(guesses, replies), _np.int64)


def _read(name: str, array: _ArrayLike, columns: int, error: type[_errors.KeypegError]) -> _Rows:
    wanted = f"{name} must be whole numbers in an array of shape (k, {columns})"
    try:
        rows = _np.atleast_2d(_np.asarray(array))
    except (ValueError, TypeError):
        raise error(f"{wanted}, not {_wording.quote(array)}") from None
    if not rows.size:
        return ()
    if rows.dtype.kind not in "iuf" or rows.shape[1:] != (columns,):
        raise error(f"{wanted}, not one of {rows.dtype} with shape {rows.shape}")
    values = rows.tolist()
    if not all(float(value).is_integer() for row in values for value in row):
        raise error(f"{wanted}, not {_wording.quote(values)}")
    return tuple(tuple(map(int, row)) for row in values)


@_lru_cache(maxsize=4096)
def _next_guess(guesses: _Rows, replies: _Rows) -> tuple[int, ...]:
    solver = _Solver(_GAME, strategy="sorted-minimax", clues=zip(guesses, replies, strict=True))
    return tuple(map(int, solver.suggest() or next(solver.candidates())))
