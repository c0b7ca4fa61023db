"""Making a user's own rule, from a function or an array."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._base.errors import InvalidGame, TooLarge
from .._base.feedback import Reply
from .._base.wording import quote, size_text
from .._runtime.memory import require_memory
from .rules import RULES
from .rules.own import WIN, OwnRule, plain_reply

MOST_CODES = MOST_REPLIES = 65_535
MOST_PAIRS = 400_000_000  # Their table fits in a strategy file, with however many replies.

_PAIR_BYTES = 6  # The table, and the forms of it that a search reads.
_ITSELF = object()  # In place of whatever a secret says to itself.


def require_room(secrets: int, codes: int) -> None:
    pairs = secrets * codes
    work = f"a table of the replies to {pairs:,} pairs of a secret and a guess"
    require_memory(_PAIR_BYTES * pairs, work, "use fewer codes")
    if pairs > MOST_PAIRS:
        raise TooLarge(
            f"{work} would need about {size_text(_PAIR_BYTES * pairs)} of memory, and the limit "
            f"is {MOST_PAIRS:,} pairs; use fewer codes"
        )
    if codes > MOST_CODES:
        raise TooLarge(
            f"a game with its own rule has at most {MOST_CODES:,} codes, not {codes:,}; use fewer"
        )


def own_rule(feedback: Any, secrets: int, codes: Sequence[str]) -> OwnRule:
    require_room(secrets, len(codes))
    if callable(feedback):
        rows = (_ask(feedback, secret, codes) for secret in codes[:secrets])
        return _tabulate(rows, secrets, codes)
    array = _array(feedback, secrets, len(codes))
    values = range(int(array.min()), int(array.max()) + 1)
    if values.stop - values.start >= MOST_REPLIES:
        return _tabulate((row.tolist() for row in array), secrets, codes)
    # Both sides wrap to 16 bits, and their difference fits.
    table = np.subtract(array, array.min(), dtype=np.uint16, casting="unsafe", order="C")
    return sorted_rule(table, values)


def sorted_rule(table: NDArray[np.uint16], replies: Sequence[Reply]) -> OwnRule:
    """Of a table of indices into `replies`, which it takes over. Its diagonal is not read."""
    used = np.zeros(len(replies), bool)
    for secret, row in enumerate(table):
        used[row[:secret]] = used[row[secret + 1 :]] = True
    order = sorted(np.flatnonzero(used).tolist(), key=lambda at: _sort_key(replies[at]))
    numbers = np.zeros(len(replies), np.uint16)
    numbers[order] = np.arange(len(order))
    for secret, row in enumerate(table):
        row[:] = numbers.take(row)
        row[secret] = len(order)
    return OwnRule(table, [*(replies[at] for at in order), WIN])


def _sort_key(reply: Reply) -> tuple[int, Any]:
    """Numbers, then texts, then tuples."""
    if isinstance(reply, tuple):
        return 2, tuple(map(_sort_key, reply))
    return isinstance(reply, str), reply


def _ask(feedback: Callable[[str, str], object], secret: str, codes: Sequence[str]) -> list[object]:
    row = []
    try:
        for guess in codes:
            row.append(feedback(secret, guess))
    except Exception as error:
        raise InvalidGame(
            f"the feedback function raised {quote(error)} for {_pair(secret, guess)}"
        ) from error
    return row


def _array(feedback: Any, secrets: int, codes: int) -> NDArray[np.integer[Any]]:
    wanted = (
        f"feedback must be the name of a rule ({', '.join(RULES)}), a function of secret and "
        f"guess, or an integer array of shape {secrets, codes}, with a row for each secret and "
        "a column for each code"
    )
    try:
        array = np.asarray(feedback)
    except (ValueError, TypeError):
        raise InvalidGame(f"{wanted}, not {quote(feedback)}") from None
    if array.dtype.kind not in "iu" or array.shape != (secrets, codes):
        given = f"one of {array.dtype} with shape {array.shape}" if array.ndim else quote(feedback)
        raise InvalidGame(f"{wanted}, not {given}")
    return array


def _pair(secret: str, guess: str) -> str:
    return f"the secret {quote(secret)} and the guess {quote(guess)}"


def _tabulate(rows: Iterable[list[Any]], secrets: int, codes: Sequence[str]) -> OwnRule:
    """From each secret's replies to every code."""
    table, met = np.empty((secrets, len(codes)), np.uint16), _Replies()
    for secret, row in enumerate(rows):
        row[secret] = _ITSELF
        table[secret] = met.number_each(row, codes[secret], codes)
    return sorted_rule(table, list(met.numbers))


class _Replies:
    """Those met so far, each checked once and numbered as it came."""

    def __init__(self) -> None:
        self.numbers: dict[Reply, int] = {_ITSELF: 0}
        self._by_text: dict[str, Reply] = {}
        self._types: set[type] = set()  # Since 1.0 is found where 1 is known.

    def number_each(self, row: list[object], secret: str, codes: Sequence[str]) -> list[int]:
        if (types := set(map(type, row))) <= self._types:
            with suppress(KeyError, TypeError):
                return list(map(self.numbers.__getitem__, row))
        self._types |= types
        return [self._number(each, secret, guess) for each, guess in zip(row, codes, strict=True)]

    def _number(self, given: object, secret: str, guess: str) -> int:
        def refuse(cause: str) -> InvalidGame:
            return InvalidGame(f"the reply {quote(given)} for {_pair(secret, guess)} {cause}")

        if (reply := given if given is _ITSELF else plain_reply(given)) is None:
            raise refuse("is not a str, an int or a tuple of these; return one of those")
        if reply in self.numbers:
            return self.numbers[reply]
        if (text := str(reply)) == WIN:
            raise refuse("is kept for a guess that is the secret; give it another name")
        if (earlier := self._by_text.setdefault(text, reply)) is not reply:
            raise refuse(f"is written like the reply {quote(earlier)}; make them differ as text")
        if len(self.numbers) == MOST_REPLIES:
            raise TooLarge(
                f"a rule has at most {MOST_REPLIES:,} different replies, and the one for "
                f"{_pair(secret, guess)} is one more; tell less"
            )
        return self.numbers.setdefault(reply, len(self.numbers))
