"""A user's own rule, as a table of its replies. Nothing is assumed of it."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..._base.cached import cached_property
from ..._base.errors import InvalidFeedback
from ..._base.feedback import Reply
from ..._base.wording import quote
from ..._text.symbols import SURROGATE
from ..spaces import Space
from .rule import Rule

WIN = "win"

_SHOWN = 12


class OwnRule(Rule):
    """Its codes have one peg, whose symbol is the number of the code. The secrets come first."""

    name = "table"
    notation = "REPLY"
    legend = "The replies are those of this game's own rule."
    most_pegs = 1
    table: NDArray[np.uint16]

    def __init__(self, table: NDArray[np.uint16], replies: Sequence[Reply]) -> None:
        """The `replies` have different texts. The last is the win, and fills just the diagonal."""
        self.table, self.told = np.ascontiguousarray(table, np.uint16), tuple(replies)
        self.table.flags.writeable = False
        self._numbers = {str(reply): number for number, reply in enumerate(self.told)}

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, OwnRule)
            and self.told == other.told
            and self._numbers == other._numbers  # True equals 1, but is written otherwise.
            and np.array_equal(self.table, other.table)
        )

    def __hash__(self) -> int:
        return hash((self.table.shape, len(self.told), self.table[-1].tobytes()))

    def reply_count(self, pegs: int) -> int:
        return len(self.told)

    def reply_of(self, number: int, pegs: int) -> Reply:
        return self.told[number]

    def number(self, reply: Reply, pegs: int) -> int:
        return self._numbers[str(reply)]

    def replies(self, secrets: Space, guesses: Space) -> tuple[Reply, ...]:
        return self.told

    def read(self, given: object, secrets: Space, guesses: Space) -> Reply:
        if (reply := plain_reply(given, lists=True)) is not None:
            if (number := self._numbers.get(text := str(reply))) is not None:
                return self.told[number]
            if len(alike := self._alike.get(_loosely(text), [])) == 1:
                return alike[0]
        more = ", ..." if len(self.told) > _SHOWN else ""
        raise InvalidFeedback(
            f"no secret of this game gives the reply {quote(given)}; "
            f"its replies are {', '.join(map(quote, self.told[:_SHOWN]))}{more}"
        )

    @cached_property
    def _alike(self) -> dict[str, list[Reply]]:
        found = defaultdict(list)
        for reply in self.told:
            found[_loosely(str(reply))].append(reply)
        return dict(found)

    def describe(self, reply: Reply) -> str:
        return str(reply)


def _loosely(text: str) -> str:
    """So that `Higher` may be typed for "higher", and `1,hot` for (1, "hot")."""
    return "".join(text.casefold().replace("'", "").split()).removeprefix("(").removesuffix(")")


def plain_reply(value: object, lists: bool = False, depth: int = 8) -> Reply:
    """In the built-in types, which any file or process can hold; None if it is no reply.

    With `lists`, a list stands for a tuple, as in JSON.
    """
    if isinstance(value, str):
        return None if SURROGATE.search(value) else str.__str__(value)
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if isinstance(value, int | np.integer):
        return int(value) if int(value).bit_length() < 2000 else None  # Python prints no huge int.
    if depth and (isinstance(value, tuple) or (lists and isinstance(value, list))):
        items = tuple(plain_reply(item, lists, depth - 1) for item in value)
        return None if None in items else items
    return None
