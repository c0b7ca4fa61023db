"""Proving lines again, from nothing and through the public API alone."""

import random
from collections.abc import Iterator

from lines import Flaw, Ledger, Line

import keypeg

_LIKELY = 1000  # The second guesses of best entropy: if any beats a line, one of these should.


def prove(ledger: Ledger, line: Line, symmetry: bool, second: str | None = None) -> None:
    """The whole line; or with a `second` guess, only that it does not beat the line."""
    exact = line.exact and second is None
    result = keypeg.optimize(
        ledger.game,
        clues=[line.clue],
        first=second,
        candidates_only=ledger.candidates_only,
        beat=line.low + exact,
        symmetry=symmetry,
    )
    if result.bound < line.low:
        raise Flaw(f"a strategy from {result.tree.first} takes {result.value}, against '{line}'")
    if exact and result.value > line.low:
        raise Flaw(f"no strategy takes under {result.bound}, against '{line}'")


def sample(
    ledger: Ledger, seed: int, size: int, seconds: float, guesses: int
) -> Iterator[tuple[Line, list[str] | None]]:
    """Lines at random. One that took more than `seconds` comes with some likely second guesses."""
    rng, lines = random.Random(seed), sorted(ledger.lines.values())
    for line in rng.sample(lines, min(size, len(lines))):
        if line.seconds <= seconds:
            yield line, None
            continue
        only = ledger.candidates_only
        solver = keypeg.Solver(
            ledger.game, strategy="entropy", clues=[line.clue], candidates_only=only
        )
        likely = [rating.guess for rating in solver.rank(_LIKELY)]
        yield line, rng.sample(likely, min(guesses, len(likely)))
