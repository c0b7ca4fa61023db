"""A reply, and how it is written."""

from typing import Any, NamedTuple, TypeAlias

from .wording import quote


class Feedback(NamedTuple):
    """The reply to a guess: right symbols in the right place, and in a wrong one."""

    bulls: int
    cows: int


class Marks(str):
    """A reply with a mark for each peg: `G` right place, `Y` elsewhere, `-` neither."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"Marks({super().__repr__()})"

    @property
    def bulls(self) -> int:
        return self.count("G")

    @property
    def cows(self) -> int:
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
