"""A reply, and how it is written."""

from typing import Any, NamedTuple, TypeAlias

from .wording import quote


class Feedback(NamedTuple):
    """The reply to a guess: `bulls` are right symbols in the right place, `cows` in a wrong one.

    >>> from keypeg import Game
    >>> reply = Game().score("3632", "1236")
    >>> reply, reply == (1, 2)
    (Feedback(bulls=1, cows=2), True)
    """

    bulls: int
    cows: int


class Marks(str):
    """A reply with a mark for each peg: `G` right place, `Y` elsewhere, `-` neither.

    >>> from keypeg import Game
    >>> marks = Game(feedback="positions").score("3632", "1236")
    >>> marks, marks.bulls, marks.cows
    (Marks('-YGY'), 1, 2)
    """

    __slots__ = ()

    def __repr__(self) -> str:
        return f"Marks({super().__repr__()})"

    @property
    def bulls(self) -> int:
        """How many symbols are in the right place."""
        return self.count("G")

    @property
    def cows(self) -> int:
        """How many belong elsewhere."""
        return self.count("Y")


# A `Feedback`, `Marks`, or what a user's own rule gives. The game decides which, and a type checker
# cannot see that: a union would make it reject every `game.score(...).bulls`.
Reply: TypeAlias = Any


def spell(reply: Reply) -> str:
    return f"{reply.bulls},{reply.cows}" if isinstance(reply, Feedback) else str(reply)


def spell_clue(guess: str, reply: Reply) -> str:
    return f"{guess}={spell(reply)}"


def mention(reply: Reply) -> str:
    """For a message, where the text of a user's own reply is quoted."""
    return spell(reply) if isinstance(reply, Feedback | Marks) else quote(reply)
