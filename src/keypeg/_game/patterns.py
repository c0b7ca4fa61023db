"""What marks say of a secret, whether or not any list has it."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from .._base.wording import plain
from .clues import Clue
from .view import GameView


def pattern(game: GameView, clues: Sequence[Clue]) -> str | None:
    """As "?ra??, with e (not in place 5), and without c n". None if the marks are at odds."""
    greens: dict[int, int] = {}
    barred: defaultdict[int, set[int]] = defaultdict(set)  # The pegs at which a symbol is not.
    least: Counter[int] = Counter()
    most: dict[int, int] = {}
    for guess, marks in clues:
        if game.rule.why_never([game.symbols[symbol] for symbol in guess], marks):
            return None
        marked = Counter(symbol for symbol, mark in zip(guess, marks, strict=True) if mark != "-")
        least |= marked
        for peg, (symbol, mark) in enumerate(zip(guess, marks, strict=True)):
            if mark == "-":
                most[symbol] = min(marked[symbol], most.get(symbol, game.pegs))
            if mark != "G":
                barred[symbol].add(peg)
            elif greens.setdefault(peg, symbol) != symbol:
                return None
    placed, free = Counter(greens.values()), set(range(game.pegs)) - greens.keys()
    unplaced = least - placed
    at_odds = (
        any(peg in barred[symbol] for peg, symbol in greens.items())
        or any((least | placed)[symbol] > times for symbol, times in most.items())
        or any(times > len(free - barred[symbol]) for symbol, times in unplaced.items())
        or unplaced.total() > len(free)
    )
    if at_odds:
        return None
    names = game.symbols
    told = ["".join(names[greens[peg]] if peg in greens else "?" for peg in range(game.pegs))]
    if unplaced:
        held = (_somewhere(names[s], n, barred[s] & free) for s, n in sorted(unplaced.items()))
        told.append(f"with {', '.join(held)}")
    if absent := [names[symbol] for symbol, times in sorted(most.items()) if not times]:
        told.append(f"without {' '.join(absent)}")
    if free and (used := [names[symbol] for symbol, times in sorted(most.items()) if times]):
        told.append(f"with no other {' or '.join(used)}")
    return plain(", ".join(told))


def _somewhere(name: str, times: int, barred: set[int]) -> str:
    places = " or ".join(str(peg + 1) for peg in sorted(barred))
    return " ".join([name] * times) + (f" (not in place {places})" if barred else "")
