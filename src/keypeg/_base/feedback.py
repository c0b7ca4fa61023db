"""A reply, and how it is written."""

from typing import NamedTuple


class Feedback(NamedTuple):
    """The reply to a guess: right symbols in the right place, and in a wrong one."""

    bulls: int
    cows: int


def spell(feedback: tuple[int, int]) -> str:
    return f"{feedback[0]},{feedback[1]}"


def spell_clue(guess: str, feedback: tuple[int, int]) -> str:
    return f"{guess}={spell(feedback)}"
