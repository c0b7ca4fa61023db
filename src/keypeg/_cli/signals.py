"""The signals that ask a command to end. Only the command line handles any; the library never."""

import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import NoReturn

from .statuses import SIGNALLED


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, or a signal that acts as it does."""

    def __init__(self, number: int) -> None:
        self.status = SIGNALLED + number


def raised() -> AbstractContextManager[None]:
    """SIGTERM and SIGHUP unwind the command, as Ctrl-C does."""

    def interrupt(number: int) -> NoReturn:
        raise Interrupted(number)

    return _handled(_terminations(), interrupt)


@contextmanager
def noted() -> Iterator[list[int]]:
    """Ctrl-C, SIGTERM and SIGHUP are only added to the list."""
    received: list[int] = []
    with _handled([signal.SIGINT, *_terminations()], received.append):
        yield received


@contextmanager
def deferred() -> Iterator[None]:
    """They interrupt once the block is through."""
    with noted() as received:
        yield
    if received:
        raise Interrupted(received[0])


def _terminations() -> list[int]:
    """Windows has no SIGHUP, and under `nohup` it must stay ignored."""
    numbers = (each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP"))
    return [number for number in numbers if signal.getsignal(number) != signal.SIG_IGN]


@contextmanager
def _handled(numbers: Iterable[int], handle: Callable[[int], object]) -> Iterator[None]:
    with ExitStack() as stack:
        for number in numbers:
            before = signal.signal(number, lambda number, _: handle(number))
            stack.callback(signal.signal, number, before)
        yield
