"""The rules that tell counts. ext/rules.h has the rest of each, by the same name."""

from abc import abstractmethod
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ..._base.errors import InvalidFeedback, with_reason
from ..._base.feedback import Feedback, spell
from ..._base.wording import count
from ..._native.core import MOST_PEGS, NativeRule
from ..._text.replies import read_reply, without_rest
from ..spaces import Space
from .rule import Rule


class CountingRule(Rule):
    """What a guess is told of its bulls and cows. The win is (pegs, 0)."""

    notation = "BULLS,COWS"
    most_pegs = MOST_PEGS
    packed = True

    def __init__(self) -> None:
        self.native = NativeRule(self.name)

    @abstractmethod
    def tell(self, pegs: int, bulls: int, cows: int) -> Feedback:
        """The reply to a guess with these counts."""

    def states(self, name: str) -> bool:
        return name in self.native.properties

    def reply_count(self, pegs: int) -> int:
        return len(_numbered(self, pegs))

    def reply_of(self, number: int, pegs: int) -> Feedback:
        return _numbered(self, pegs)[number]

    def number(self, reply: Feedback, pegs: int) -> int:
        return _numbered(self, pegs).index(reply)

    def sort_key(self, number: int, pegs: int) -> Feedback:
        return self.reply_of(number, pegs)

    def replies(self, secrets: Space, guesses: Space) -> tuple[Feedback, ...]:
        pairs = (pair for pair in _pairs(secrets.pegs) if secrets.allows(guesses, *pair))
        return tuple(sorted({self.tell(secrets.pegs, *pair) for pair in pairs}))

    def read(self, given: object, secrets: Space, guesses: Space) -> Feedback:
        pegs = secrets.pegs
        if secrets.words and not self.lone_count and pegs > 3:  # On three pegs they may be marks.
            given = without_rest(given, pegs)
        reply = read_reply(given, pegs, self.lone_count)
        if any(secrets.allows(guesses, *pair) for pair in _behind(self, pegs).get(reply, ())):
            return reply
        listed = f"its replies are {' '.join(map(spell, self.replies(secrets, guesses)[:40]))}"
        error = InvalidFeedback(
            f"no secret of this game gives the reply {spell(reply)}: "
            f"{self._flaw(reply, pegs) or listed}; check it, and write it as bulls,cows"
        )
        raise with_reason(error, "impossible")

    def _flaw(self, reply: Feedback, pegs: int) -> str | None:
        """Why no two codes give this reply, if that can be said briefly."""
        if sum(reply) > pegs:
            return f"it counts {sum(reply)} pegs, and a code has {pegs}"
        return None

    def match_numbers(self, pegs: int) -> NDArray[np.uint32]:
        return _number_table(self, pegs).ravel()


class BullsCows(CountingRule):
    name = "bulls-cows"
    legend = (
        "{bull} is a right symbol in the right place (a bull), {cow} one in a wrong place (a cow)."
    )

    def tell(self, pegs: int, bulls: int, cows: int) -> Feedback:
        return Feedback(bulls, cows)

    def describe(self, reply: Feedback) -> str:
        return f"{count(reply.bulls, 'bull')}, {count(reply.cows, 'cow')}"

    def _flaw(self, reply: Feedback, pegs: int) -> str | None:
        if reply == (pegs - 1, 1):
            return "with every other peg right, the last one cannot be out of place"
        return super()._flaw(reply, pegs)


class Bulls(CountingRule):
    name = "bulls"
    lone_count = "bulls"
    legend = "{bull} is a right symbol in the right place; nothing else is told."

    def tell(self, pegs: int, bulls: int, cows: int) -> Feedback:
        return Feedback(bulls, 0)

    def describe(self, reply: Feedback) -> str:
        return count(reply.bulls, "bull")

    def label(self, reply: Feedback) -> str:
        return f"{reply.bulls} in place"


class Total(CountingRule):
    name = "total"
    lone_count = "cows"
    legend = "{cow} is a symbol that the secret has too, in any place."

    def tell(self, pegs: int, bulls: int, cows: int) -> Feedback:
        return Feedback(pegs, 0) if bulls == pegs else Feedback(0, bulls + cows)

    def describe(self, reply: Feedback) -> str:
        return f"{reply.cows} in common"

    def label(self, reply: Feedback) -> str:
        return f"{reply.cows} shared"


def _pairs(pegs: int) -> list[tuple[int, int]]:
    """The bulls and cows that two codes can have, given enough symbols."""
    pairs = [(bulls, cows) for bulls in range(pegs + 1) for cows in range(pegs + 1 - bulls)]
    return [pair for pair in pairs if pair != (pegs - 1, 1)]


@cache
def _numbered(rule: CountingRule, pegs: int) -> tuple[Feedback, ...]:
    told = {rule.native.reply(pegs, b, b + c): rule.tell(pegs, b, c) for b, c in _pairs(pegs)}
    # A number may be unused, as that of an anagram is on one peg. It gets a reply of no two codes.
    return tuple(told.get(each, Feedback(0, pegs)) for each in range(rule.native.replies(pegs)))


@cache
def _behind(rule: CountingRule, pegs: int) -> dict[Feedback, list[tuple[int, int]]]:
    """The bulls and cows that give each reply."""
    pairs: dict[Feedback, list[tuple[int, int]]] = {}
    for pair in _pairs(pegs):
        pairs.setdefault(rule.tell(pegs, *pair), []).append(pair)
    return pairs


@cache
def _number_table(rule: CountingRule, pegs: int) -> NDArray[np.uint32]:
    """By bulls and cows."""
    table = np.zeros((pegs + 1, pegs + 1), np.uint32)
    for pair in _pairs(pegs):
        table[pair] = rule.number(rule.tell(pegs, *pair), pegs)
    return table
