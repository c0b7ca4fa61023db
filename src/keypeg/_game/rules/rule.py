"""What every feedback rule offers."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from ..._base.feedback import Reply
from ..._native.core import NativeRule
from ..._text.replies import LoneCount
from ..spaces import Space


class Rule(ABC):
    """Scores, numbers, reads and words replies. Only the secret itself gets the win."""

    name: ClassVar[str]
    legend: ClassVar[str]  # What the key pegs {bull} and {cow} mean.
    notation: ClassVar[str]  # How a reply is written, in a message.
    lone_count: ClassVar[LoneCount] = None  # What a single number stands for, if one is told.
    most_pegs: ClassVar[int]
    packed: ClassVar[bool] = False  # Is it in ext/rules.h? Only then has it a `native`.
    native: NativeRule
    table: NDArray[np.uint16] | None = None  # Of a user's own: reply numbers, [secret][code].

    def states(self, name: str) -> bool:
        """Has it this one of the `Properties` of rules.h?"""
        return False

    @abstractmethod
    def reply_count(self, pegs: int) -> int:
        """Replies are numbered from 0, the win last. A number may be unused."""

    @abstractmethod
    def reply_of(self, number: int, pegs: int) -> Reply: ...

    @abstractmethod
    def number(self, reply: Reply, pegs: int) -> int: ...

    def sort_key(self, number: int, pegs: int) -> Any:
        """Puts reply numbers into the order of `replies`."""
        return number

    @abstractmethod
    def replies(self, secrets: Space, guesses: Space) -> tuple[Reply, ...]:
        """All that occur, the win last. They may be too many for any common path."""

    @abstractmethod
    def read(self, given: object, secrets: Space, guesses: Space) -> Reply:
        """A reply as a user gives it. Raises `InvalidFeedback` unless the game may give it."""

    def why_never(self, guess: Sequence[str], reply: Reply) -> str | None:
        """Why a guess of these symbols gets this reply from no code, if that is plain to see."""
        return None

    @abstractmethod
    def describe(self, reply: Reply) -> str:
        """A reply that is no win, in words."""

    def label(self, reply: Reply) -> str:
        """The same, on a button."""
        return self.describe(reply)

    def match_numbers(self, pegs: int) -> NDArray[np.uint32] | None:
        """The reply number of each match of ext/simd/kernel.h; None if that is the match."""
        return None
