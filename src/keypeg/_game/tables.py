"""Making a user's own rule, from a function or an array."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._base.errors import InvalidGame, TooLarge
from .._base.feedback import Reply
from .._base.wording import quote
from .._runtime.memory import require_memory
from .._text.symbols import SURROGATE
from .rules import RULES
from .rules.own import WIN, OwnRule, plain_reply

MOST_CODES = MOST_REPLIES = 65_535

_PAIR_BYTES = 6  # The table, and the two forms of it that a search reads.


def require_room(secrets: int, codes: int) -> None:
    if codes > MOST_CODES:
        raise TooLarge(
            f"a game with its own rule has at most {MOST_CODES:,} codes, not {codes:,}; use fewer"
        )
    work = f"a table of replies for {secrets:,} secrets and {codes:,} codes"
    require_memory(_PAIR_BYTES * secrets * codes, work, "use fewer")


def own_rule(feedback: Any, secrets: int, codes: Sequence[str]) -> OwnRule:
    require_room(secrets, len(codes))
    if callable(feedback):
        rows = (_ask(feedback, secret, codes) for secret in codes[:secrets])
    else:
        rows = (row.tolist() for row in _array(feedback, secrets, len(codes)))
    return tabulate(rows, secrets, codes)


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


def tabulate(rows: Iterable[list[Any]], secrets: int, codes: Sequence[str]) -> OwnRule:
    """From each secret's replies to every code, whatever it says to itself."""
    table, met = np.empty((secrets, len(codes)), np.uint16), _Replies()
    for secret, row in enumerate(rows):
        row[secret] = _ITSELF
        try:
            table[secret] = list(map(met.numbers.__getitem__, row))
        except (KeyError, TypeError):
            table[secret] = [met.add(r, codes[secret], g) for r, g in zip(row, codes, strict=True)]
    order = [*sorted(range(1, len(met.replies)), key=lambda at: _sort_key(met.replies[at])), 0]
    places = np.argsort(order).astype(np.uint16)
    for numbers in table:
        numbers[:] = places[numbers]
    return OwnRule(table, [met.replies[at] for at in order])


_ITSELF = object()


class _Replies:
    """Those met so far, numbered as they came. The win is the first."""

    def __init__(self) -> None:
        self.replies: list[Reply] = [WIN]
        self.numbers: dict[object, int] = {_ITSELF: 0}
        self._by_text: dict[str, Reply] = {}

    def add(self, given: object, secret: str, guess: str) -> int:
        def refuse(cause: str) -> InvalidGame:
            return InvalidGame(f"the reply {quote(given)} for {_pair(secret, guess)} {cause}")

        if (reply := given if given is _ITSELF else plain_reply(given)) is None:
            raise refuse("is not a str, an int or a tuple of these; return one of those")
        if reply in self.numbers:
            return self.numbers[reply]
        if (text := str(reply)) == WIN:
            raise refuse("is kept for a guess that is the secret; give it another name")
        if SURROGATE.search(text):
            raise refuse("is not valid Unicode")
        if (earlier := self._by_text.setdefault(text, reply)) is not reply:
            raise refuse(f"is written like the reply {quote(earlier)}; make them differ as text")
        if len(self.replies) == MOST_REPLIES:
            raise TooLarge(
                f"a rule has at most {MOST_REPLIES:,} different replies, and the one for "
                f"{_pair(secret, guess)} is one more; tell less"
            )
        self.numbers[reply] = len(self.replies)
        self.replies.append(reply)
        return self.numbers[reply]


def _sort_key(reply: Reply) -> tuple[int, Any]:
    """Numbers, then texts, then tuples."""
    if isinstance(reply, tuple):
        return 2, tuple(map(_sort_key, reply))
    return isinstance(reply, str), reply
