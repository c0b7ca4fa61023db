"""The rule of Wordle: a mark for each peg."""

from collections.abc import Sequence
from functools import partial
from itertools import product

import numpy as np

from ..._base.errors import InvalidFeedback, with_reason
from ..._base.feedback import Marks
from ..._base.wording import quote
from ..._native.core import Matcher, StopToken
from ..._runtime.kernels import kernel_in_use
from ..._runtime.memory import require_memory
from ..._text.marks import read_marks
from ..spaces import Board, Space
from .rule import Rule

_MARKS = "-YG"  # The digits of a reply's number, the first peg the most significant.
_DIGITS = str.maketrans(_MARKS, "012")
_LONG_WORD = 9  # From here on, a list may be quicker to score than all marks are to list.
_MARKS_BYTES = 120


class Positions(Rule):
    name = "positions"
    legend = "{bull} is a right symbol in the right place, {cow} one that belongs elsewhere."
    notation = "MARKS"
    most_pegs = 20  # So that a reply's number has 32 bits.

    def states(self, name: str) -> bool:
        return name == "symmetric"

    def reply_count(self, pegs: int) -> int:
        return int(3**pegs)

    def reply_of(self, number: int, pegs: int) -> Marks:
        return Marks("".join([_MARKS[number // 3**power % 3] for power in reversed(range(pegs))]))

    def number(self, reply: Marks, pegs: int) -> int:
        return int(reply.translate(_DIGITS), 3)

    def replies(self, secrets: Space, guesses: Space) -> tuple[Marks, ...]:
        pegs, count = secrets.pegs, self.reply_count(secrets.pegs)
        if guesses.words and pegs >= _LONG_WORD and secrets.size * guesses.size < count:
            return tuple(self.reply_of(number, pegs) for number in self._given(secrets, guesses))
        require_memory(count * _MARKS_BYTES, f"listing {count:,} replies", "use fewer pegs")
        every = map(Marks, map("".join, product(_MARKS, repeat=pegs)))
        return tuple(filter(partial(_may_occur, secrets, guesses), every))

    def read(self, given: object, secrets: Space, guesses: Space) -> Marks:
        marks = read_marks(given, secrets.pegs)
        if _may_occur(secrets, guesses, marks):
            return marks
        cause = (
            "with every other peg right, the last one cannot be out of place"
            if marks.bulls == len(marks) - 1 and marks.cows
            else "it has too few symbols for that"
        )
        message = f"no secret of this game gives the reply {marks}: {cause}; check it"
        raise with_reason(InvalidFeedback(message), "impossible")

    def why_never(self, guess: Sequence[str], reply: Marks) -> str | None:
        unsettled = [pair for pair in zip(guess, reply, strict=True) if pair[1] != "G"]
        for symbol in dict.fromkeys(guess):
            own = "".join(mark for each, mark in unsettled if each == symbol)
            if "-Y" in own:
                return f"a yellow {quote(symbol)} follows a grey one, and yellows go from the left"
            if own.count("Y") > len(unsettled) - len(own):
                return f"there is no other place for the yellow {quote(symbol)}"
        return None

    def describe(self, reply: Marks) -> str:
        return f"{reply.bulls} in place, {reply.cows} elsewhere"

    def _given(self, secrets: Space, guesses: Space) -> list[int]:
        """The numbers of the replies that some secret gives to some guess, in order."""
        matcher, token = Matcher(None, True, self.reply_of), StopToken()
        rows, numbers = secrets.rows(token), np.empty((secrets.size, 1), np.uint32)
        given: set[int] = set()
        for guess in guesses.rows(token):
            matcher.fill(numbers, rows, guess[None], None, kernel_in_use(), token)
            given.update(numbers.ravel().tolist())
        return sorted(given)


def _may_occur(secrets: Space, guesses: Space, marks: Marks) -> bool:
    """Exact on a board. Of a list it asks only what the length of its words allows."""
    bulls, cows = marks.bulls, marks.cows
    if (bulls, cows) == (len(marks) - 1, 1) or not secrets.allows(guesses, bulls, cows):
        return False
    if not isinstance(secrets, Board):
        return True
    if secrets.symbols == 2:
        # Half of the yellows are of the symbol that is also grey, and they come before its greys.
        leads = secrets.zero is None or marks[0] == "G"
        return leads and 2 * marks.partition("-")[0].count("Y") >= cows
    # Where the secret has every symbol, only a copy of a marked one is grey.
    return secrets.repeats or secrets.symbols > secrets.pegs or bulls > 0 or marks[0] == "Y"
