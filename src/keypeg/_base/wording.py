"""Options, values, numbers and sizes as they are written in messages."""

import math
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Naming = Callable[[str, object], str]

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def argument(name: str, value: object) -> str:
    return name if value is None else f"{name}={quote(value)}"


_NAMING: ContextVar[Naming] = ContextVar("naming", default=argument)


def option(name: str, value: object = None) -> str:
    """An option as the user would give it: an argument in Python, a flag on the command line."""
    return _NAMING.get()(name, value)


@contextmanager
def naming(style: Naming) -> Iterator[None]:
    token = _NAMING.set(style)
    try:
        yield
    finally:
        _NAMING.reset(token)


def quote(value: object) -> str:
    """A user's value for a message: short, and with control characters escaped."""
    try:
        text = repr(value)
    except ValueError:  # Python refuses to print an int of thousands of digits.
        return "a huge number"
    return text if len(text) <= 60 else f"{text[:27]}...{text[-30:]}"


def plain(text: str) -> str:
    """A user's text on one line, with all that would act on a terminal escaped."""
    return _CONTROL.sub(lambda found: repr(found[0])[1:-1], text)


def count(number: int, noun: str) -> str:
    plural = {"guess": "guesses", "reply": "replies", "try": "tries"}.get(noun, f"{noun}s")
    return f"{number:,} {noun if number == 1 else plural}"


def size_text(size: int) -> str:
    for power, unit in enumerate(("bytes", "kB", "MB", "GB", "TB", "PB", "EB")):
        if size < 999.5 * 1000**power:
            return f"{size / 1000**power:.3g} {unit}"
    return f"10^{round(math.log10(size))} bytes"
