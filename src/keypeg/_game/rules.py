"""The feedback rules: all that Python knows of each. ext/rules.h has the rest, by the same names.

Outside a rule, a reply is a `Feedback` that is only passed on, or its number.
"""

from abc import ABC, abstractmethod
from functools import cache
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from .._base.errors import InvalidGame
from .._base.feedback import Feedback
from .._base.wording import count, quote
from .._native.core import NativeRule
from .._text.replies import LoneCount, read_reply
from .spaces import Rows, Space


class Rule(ABC):
    """What a guess is told of its bulls and cows. Only the secret itself gets (pegs, 0)."""

    name: ClassVar[str]
    lone_count: ClassVar[LoneCount] = None  # What a single number stands for, if one is told.
    legend: ClassVar[str]  # What the key pegs {bull} and {cow} mean.

    def __init__(self) -> None:
        self.native = NativeRule(self.name)

    @abstractmethod
    def tell(self, pegs: int, bulls: int, cows: int) -> Feedback:
        """The reply to a guess with these counts."""

    @abstractmethod
    def describe(self, reply: Feedback) -> str:
        """A reply that is no win, in words."""

    def label(self, reply: Feedback) -> str:
        """The same, on a button."""
        return self.describe(reply)

    def why_never(self, reply: Feedback, pegs: int) -> str | None:
        """Why no two codes give this reply, if that can be said briefly."""
        if sum(reply) > pegs:
            return f"it counts {sum(reply)} pegs, and a code has {pegs}"
        return None

    def states(self, name: str) -> bool:
        """Has it this one of the `Properties` of rules.h?"""
        return name in self.native.properties

    def read(self, given: object, pegs: int) -> Feedback:
        return read_reply(given, pegs, self.lone_count)

    def replies(self, secrets: Space, guesses: Space) -> tuple[Feedback, ...]:
        """Those that occur, sorted, the win last."""
        pairs = (pair for pair in _pairs(secrets.pegs) if secrets.allows(guesses, *pair))
        return tuple(sorted({self.tell(secrets.pegs, *pair) for pair in pairs}))

    def numbered(self, pegs: int) -> tuple[Feedback, ...]:
        """The reply that each number stands for."""
        return _numbered(self, pegs)

    def score_plainly(self, secrets: Rows, guesses: Rows) -> NDArray[np.intp]:
        """The reply number of each secret to the guess in the same row, with no kernel."""
        secret, guess = np.ascontiguousarray(secrets.T), np.ascontiguousarray(guesses.T)
        bulls = (secret == guess).sum(axis=0)
        common = np.zeros_like(bulls)
        for peg, symbol in enumerate(guess):
            # The j-th copy of a symbol in the guess is credited if the secret has j copies or more.
            common += (guess[: peg + 1] == symbol).sum(axis=0) <= (secret == symbol).sum(axis=0)
        return np.asarray(_number_table(self, len(guess))[bulls, common - bulls])


class BullsCows(Rule):
    name = "bulls-cows"
    legend = (
        "{bull} is a right symbol in the right place (a bull), {cow} one in a wrong place (a cow)."
    )

    def tell(self, pegs: int, bulls: int, cows: int) -> Feedback:
        return Feedback(bulls, cows)

    def describe(self, reply: Feedback) -> str:
        return f"{count(reply.bulls, 'bull')}, {count(reply.cows, 'cow')}"

    def why_never(self, reply: Feedback, pegs: int) -> str | None:
        if reply == (pegs - 1, 1):
            return "with every other peg right, the last one cannot be out of place"
        return super().why_never(reply, pegs)


class Bulls(Rule):
    name = "bulls"
    lone_count = "bulls"
    legend = "{bull} is a right symbol in the right place; nothing else is told."

    def tell(self, pegs: int, bulls: int, cows: int) -> Feedback:
        return Feedback(bulls, 0)

    def describe(self, reply: Feedback) -> str:
        return count(reply.bulls, "bull")

    def label(self, reply: Feedback) -> str:
        return f"{reply.bulls} in place"


class Total(Rule):
    name = "total"
    lone_count = "cows"
    legend = "{cow} is a symbol that the secret has too, in any place."

    def tell(self, pegs: int, bulls: int, cows: int) -> Feedback:
        return Feedback(pegs, 0) if bulls == pegs else Feedback(0, bulls + cows)

    def describe(self, reply: Feedback) -> str:
        return f"{reply.cows} in common"

    def label(self, reply: Feedback) -> str:
        return f"{reply.cows} shared"


RULES = {rule.name: rule for rule in (BullsCows(), Bulls(), Total())}
BULLS_COWS = RULES[BullsCows.name]  # The default, and the way to get both counts of two codes.


def rule_named(name: object) -> Rule:
    if not isinstance(name, str) or name not in RULES:
        raise InvalidGame(f"there is no feedback rule {quote(name)}; choose {', '.join(RULES)}")
    return RULES[name]


def _pairs(pegs: int) -> list[tuple[int, int]]:
    """The bulls and cows that two codes can have, given enough symbols."""
    pairs = [(bulls, cows) for bulls in range(pegs + 1) for cows in range(pegs + 1 - bulls)]
    return [pair for pair in pairs if pair != (pegs - 1, 1)]


@cache
def _numbered(rule: Rule, pegs: int) -> tuple[Feedback, ...]:
    told = {rule.native.reply(pegs, b, b + c): rule.tell(pegs, b, c) for b, c in _pairs(pegs)}
    # A number may be unused, as that of an anagram is on one peg. It gets a reply of no two codes.
    return tuple(told.get(each, Feedback(0, pegs)) for each in range(rule.native.replies(pegs)))


@cache
def _number_table(rule: Rule, pegs: int) -> NDArray[np.intp]:
    table = np.zeros((pegs + 1, pegs + 1), np.intp)
    for pair in _pairs(pegs):
        table[pair] = rule.numbered(pegs).index(rule.tell(pegs, *pair))
    return table
