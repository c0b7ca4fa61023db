"""What the candidates say of each peg, put in words."""

from collections.abc import Iterator, Sequence
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from .. import Solver
from .._base.wording import count, plain, quote
from .output import percent
from .tables import wrapped

_SYMBOLS_NAMED = 26
_FEW = 3  # Symbols that are named for one peg, in a line about all.


def settled(solver: Solver) -> list[str | None]:
    """For each peg, the symbol that every candidate has there. A sample settles nothing."""
    if solver.in_hand != solver.remaining:
        return [None] * solver.game.pegs
    symbols = solver.game.symbols
    return [symbols[peg.argmax()] if peg.sum() == 1 else None for peg in _occurring(solver)]


def _occurring(solver: Solver) -> NDArray[np.bool_]:
    """As `odds() > 0`; but a candidate that weighs nothing may be the secret too."""
    rows, symbols = solver.candidate_array(), solver.game.colors
    return np.array([np.bincount(peg, minlength=symbols) > 0 for peg in rows.T])


def unplaced(solver: Solver) -> list[str]:
    """The symbols that every candidate has at some peg that is not settled, each as often."""
    if solver.in_hand != solver.remaining:
        return []
    open_pegs = solver.candidate_array()[:, [known is None for known in settled(solver)]]
    found = []
    for symbol in sorted(set(open_pegs[0].tolist())):
        found += [solver.game.symbols[symbol]] * int((open_pegs == symbol).sum(axis=1).min())
    return found


def settled_line(solver: Solver) -> str:
    """What each peg may be, the symbols that are at some other, and those that are at none. All
    candidates are in hand."""
    names, occurs = [*map(_name, solver.game.symbols)], _occurring(solver)
    unknown = "[?]" if "?" in names else "?"
    anywhere = np.asarray(occurs.any(axis=0))

    def told(peg: NDArray[np.bool_]) -> str:
        here, elsewhere = [*compress(names, peg)], [*compress(names, anywhere & ~peg)]
        if len(here) <= _FEW:
            return here[0] if len(here) == 1 else f"[{' '.join(here)}]"
        return f"[not {' '.join(elsewhere)}]" if 0 < len(elsewhere) <= _FEW else unknown

    line, absent = f"Settled: {' '.join(map(told, occurs))}", [*compress(names, ~anywhere)]
    if somewhere := unplaced(solver):
        line += f"; somewhere: {' '.join(map(_name, somewhere))}"
    return f"{line}; ruled out: {' '.join(_some(absent))}" if absent else line


def odds_lines(solver: Solver) -> Iterator[str]:
    """For each peg, its symbols, the likeliest first."""
    odds, symbols = solver.odds(), solver.game.symbols
    if solver.in_hand != solver.remaining:
        yield f"These odds are those of {count(solver.in_hand, 'secret')} found, and prove nothing."
    for number, (peg, known) in enumerate(zip(odds, settled(solver), strict=True), 1):
        order = sorted(peg.nonzero()[0], key=peg.__getitem__, reverse=True)
        shares = [f"{_name(symbols[at])} ({percent(peg[at])})" for at in order]
        told = _some(shares) if known is None else [f"{_name(known)} (settled)"]
        yield wrapped([f"Peg {number}:", *(f"{each}," for each in told[:-1]), told[-1]])
    if somewhere := unplaced(solver):
        yield wrapped(
            ["In every secret left, at a peg that is not settled:", *map(_name, somewhere)]
        )


def _name(symbol: str) -> str:
    return quote(symbol) if " " in symbol else plain(symbol)


def _some(items: Sequence[str]) -> list[str]:
    more = len(items) - _SYMBOLS_NAMED
    return [*items[:_SYMBOLS_NAMED], f"and {more:,} more"] if more > 0 else list(items)
