"""The sets of codes that secrets and guesses are drawn from: a whole board, or a list of words.

Here a code is a tuple of indices into the game's symbols. Its number is its place in code order.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._base.cached import cached_property
from .._base.wording import option, quote
from .._native.core import PlainReader, StopToken, list_board
from .._text.codes import refusal
from .._text.graphemes import index_words
from .._text.letters import Groups, letter_index

Code = tuple[int, ...]
Rows = NDArray[np.uint16]  # A code in each row.
Unsigned = NDArray[np.unsignedinteger[Any]]
Role = Literal["secret", "guess"]

MOST_LISTED = 1 << 28  # The entropy of more candidates would overflow its fixed point.
_PIECE = 1 << 16  # Rows at a time.


class Objection(NamedTuple):
    """To a code: the `reason` of the error, the cause in a player's words, and the way out."""

    reason: str
    cause: str
    advice: str = ""


def no_rows(pegs: int) -> Rows:
    return np.empty((0, pegs), np.uint16)


def as_codes(rows: Rows) -> list[Code]:
    return list(map(tuple, rows.tolist()))


def in_pieces(rows: Unsigned) -> Iterator[Unsigned]:
    return (rows[start : start + _PIECE] for start in range(0, len(rows), _PIECE))


def in_code_order(rows: Rows) -> Rows:
    """Sorted, and without repeats."""
    if len(rows) < 2:
        return rows
    bits = max(1, int(rows.max()).bit_length())
    keys = []
    for start in range(0, rows.shape[1], 64 // bits):
        key = np.zeros(len(rows), np.uint64)
        for column in rows[:, start : start + 64 // bits].T:
            key = key << np.uint64(bits) | column
        keys.append(key)
    order = np.argsort(keys[0]) if len(keys) == 1 else np.lexsort(keys[::-1])
    differs = np.any([np.diff(key[order]) != 0 for key in keys], axis=0)
    return np.asarray(rows[order[np.concatenate([[True], differs])]])


def board_of(guesses: "Space") -> tuple[bool, int] | None:
    """A board as native code takes it: may symbols repeat, and which may not lead, or -1."""
    return (guesses.repeats, guesses.barred_first) if isinstance(guesses, Board) else None


def limits_of(board: "Space") -> str:
    """In words."""
    repeats = "repeats allowed" if board.repeats else "no repeats"
    return repeats if board.zero is None else f"{repeats}, no leading zero"


@dataclass(frozen=True)
class Board:
    """Every code that `repeats` and `zero` allow. `Words` has the same fields and methods."""

    pegs: int
    symbols: int
    repeats: bool  # May a code repeat a symbol?
    zero: int | None = None  # The symbol that may not lead.
    words: tuple[str, ...] = ()  # It has no list.

    @property
    def size(self) -> int:
        leading = self.symbols - (self.zero is not None)
        return leading * self._endings[0]

    @cached_property
    def _endings(self) -> Sequence[int]:
        """For each peg, the codes that start with given symbols up to it."""
        free = [*reversed(range(self.pegs))]
        if self.repeats:
            return [self.symbols**pegs for pegs in free]
        return [math.perm(self.symbols - self.pegs + pegs, pegs) for pegs in free]

    def rows(self, token: StopToken) -> Rows:
        """Every code."""
        return self._list(0, self.size, token)

    def pieces(self) -> Iterator[Unsigned]:
        """The same, a few at a time."""
        for start in range(0, self.size, _PIECE):
            yield self._list(start, min(_PIECE, self.size - start), StopToken())

    def _list(self, start: int, count: int, token: StopToken) -> Rows:
        rows = np.empty((count, self.pegs), np.uint16)
        rows[0] = self.code(start)
        list_board(rows, self.symbols, self.repeats, self.barred_first, token)
        return rows

    def reader(self, index: dict[str, int], spaced: bool) -> PlainReader:
        """Of its codes, where they are written with these symbols."""
        unlisted = no_rows(self.pegs), np.empty(0, np.intp)
        return PlainReader(index, self.pegs, spaced, self.repeats, self.barred_first, *unlisted)

    @property
    def barred_first(self) -> int:
        return -1 if self.zero is None else self.zero

    def holds(self, code: Code) -> bool:
        return code[0] != self.zero and (self.repeats or len(set(code)) == self.pegs)

    def holds_each(self, rows: Rows) -> NDArray[np.bool_]:
        legal: NDArray[np.bool_] = rows[:, 0] != (self.symbols if self.zero is None else self.zero)
        if not self.repeats:
            legal &= np.diff(np.sort(rows, axis=1), axis=1).all(axis=1)
        return legal

    def why_not(self, code: Code, role: Role) -> Objection:
        """What is wrong with a code that it does not hold."""
        if code[0] == self.zero:
            forbids = f"{option('leading_zero', False)} forbids that"
            return Objection(
                "leading-zero", "starts with 0, which no code of this game does", forbids
            )
        if role == "secret":
            return Objection("repeat", "repeats a symbol, which no secret of this game does")
        allows = f"{option('guess_repeats', True)} allows that"
        return Objection("repeat", "repeats a symbol, which this game forbids", allows)

    def number(self, code: Code) -> int:
        number = 0
        for peg, symbol in enumerate(code):
            barred = (self.zero,) if peg == 0 else () if self.repeats else code[:peg]
            earlier = symbol - sum(other is not None and other < symbol for other in barred)
            number += earlier * self._endings[peg]
        return number

    def numbers(self, rows: Rows) -> NDArray[Any]:
        """As uint32; or as Python ints, in a space too large for that."""
        numbers = np.zeros(len(rows), np.uint32 if self.size <= 1 << 32 else object)
        for peg, symbol in enumerate(rows.T):
            barred = self._barred(rows, peg)
            earlier = symbol - (barred < symbol[:, None]).sum(axis=1, dtype=np.uint16)
            numbers += earlier.astype(numbers.dtype) * self._endings[peg]
        return numbers

    def codes(self, numbers: NDArray[Any]) -> Rows:
        rows = np.empty((len(numbers), self.pegs), np.uint16)
        for peg in range(self.pegs):
            endings = self._endings[peg]
            rows[:, peg], numbers = numbers // endings, numbers % endings
            for barred in np.sort(self._barred(rows, peg), axis=1).T:
                rows[:, peg] += barred <= rows[:, peg]
        return rows

    def _barred(self, rows: Rows, peg: int) -> Rows:
        """In each row, the symbols that may not come at this peg."""
        if peg == 0 and self.zero is not None:
            return np.full((len(rows), 1), self.zero, np.uint16)
        return rows[:, : 0 if self.repeats else peg]

    def code(self, number: int) -> Code:
        if self.repeats and self.zero is None:
            symbols = self.symbols
            return tuple([number // endings % symbols for endings in self._endings])
        code: list[int] = []
        barred = [] if self.zero is None else [self.zero]
        for endings in self._endings:
            symbol, number = divmod(number, endings)
            for other in barred:
                symbol += other <= symbol
            code.append(symbol)
            barred = [] if self.repeats else sorted(code)
        return tuple(code)

    def allows(self, guesses: "Space", bulls: int, cows: int) -> bool:
        """May one of its secrets and one of the guesses have these bulls and cows?"""
        missed = self.pegs - bulls - cows
        if bulls == self.pegs or self.symbols == 1:
            return bulls == self.pegs
        if self.symbols == 2 and (cows % 2 or (self.zero is not None and not bulls)):
            return False  # Two symbols can only swap, and with no leading zero both lead with 1.
        if not guesses.repeats:
            return missed <= self.symbols - self.pegs
        # A secret that has every symbol shares one with any guess: a bull, if that is the only one.
        return self.repeats or self.symbols > self.pegs or bulls > 0 or cows > 1


@dataclass(frozen=True)
class Words:
    words: tuple[str, ...]  # In code order, and each of `pegs` letters.
    letters: tuple[str, ...]
    pegs: int
    repeats: bool = True
    zero: int | None = None
    same_letters: Groups = ()

    def __post_init__(self) -> None:
        _ = self._order  # Indexed now, so that no move's time goes on it.

    def __hash__(self) -> int:
        return hash((len(self.words), self.words[:: len(self.words) // 64 + 1]))

    @property
    def size(self) -> int:
        return len(self.words)

    def rows(self, token: StopToken) -> Rows:
        return self._rows

    def pieces(self) -> Iterator[Unsigned]:
        return in_pieces(self._rows)

    def reader(self, index: dict[str, int], spaced: bool) -> PlainReader:
        return PlainReader(index, self.pegs, spaced, True, -1, self._rows, self._order)

    @cached_property
    def _rows(self) -> Rows:
        index = letter_index(self.letters, self.same_letters)
        return index_words(self.words, index).reshape(-1, self.pegs)

    @cached_property
    def keys(self) -> NDArray[np.bytes_]:
        """For each word, a value that stands for its code."""
        return _keys(self._rows)

    @cached_property
    def _order(self) -> NDArray[np.intp]:
        # Where letters count as one, or take several code points, this is not the order of words.
        return np.argsort(self.keys, kind="stable")

    def holds(self, code: Code) -> bool:
        return self.code(self._nearest(code)) == code

    def holds_each(self, rows: Rows) -> NDArray[np.bool_]:
        return np.asarray((self.codes(self.numbers(rows)) == rows).all(axis=1))

    def code(self, number: int) -> Code:
        return tuple(self._rows[number].tolist())

    def number(self, code: Code) -> int:
        if self.code(number := self._nearest(code)) != code:
            word = quote("".join(self.letters[letter] for letter in code))
            raise refusal("unknown-word", f"{word} is not in the word list")
        return number

    def _nearest(self, code: Code) -> int:
        return int(self.numbers(np.array([code], np.uint16))[0])

    def why_not(self, code: Code, role: Role) -> Objection:
        further = (
            f", or allow any string with {option('guesses', 'any')}" if role == "guess" else ""
        )
        return Objection("unknown-word", "is not in the word list", f"add it{further}")

    def numbers(self, rows: Rows) -> NDArray[Any]:
        places = self.keys.searchsorted(_keys(rows), sorter=self._order)
        return np.asarray(self._order.take(places, mode="clip"), np.uint32)

    def codes(self, numbers: NDArray[Any]) -> Rows:
        return np.asarray(self._rows[numbers])

    def allows(self, guesses: "Space", bulls: int, cows: int) -> bool:
        return True


class Names(Words):
    """Words of one letter each, however long: the first of the `letters`, in their order."""

    @cached_property
    def _rows(self) -> Rows:
        return np.arange(self.size, dtype=np.uint16)[:, None]


Space = Board | Words


def _keys(rows: Rows) -> NDArray[np.bytes_]:
    return np.ascontiguousarray(rows, ">u2").view(f"S{2 * rows.shape[1]}")[:, 0]
