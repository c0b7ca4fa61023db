"""Entries from a terminal or a pipe, one a line."""

import getpass
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from enum import Enum
from typing import TypeVar

import click

from .. import Game, InvalidCode, KeypegError
from .._text.clues import LONGEST_LINE
from .._wording import quote
from .output import plain

T = TypeVar("T")


class Order(Enum):
    """An entry that is no move. Each command takes some of them."""

    HELP = "help"
    QUIT = "quit"
    UNDO = "undo"
    LIST = "list"
    HINT = "hint"
    GIVE_UP = "give up"


_ORDERS = {order.value: order for order in Order} | {"?": Order.HELP, "exit": Order.QUIT}


class Prompter:
    """Asks until an entry can be read. It answers `help` itself; the end of input is `quit`."""

    def __init__(self, game: Game, manual: str, orders: Mapping[Order, str]) -> None:
        self._game, self._manual = game, manual
        self._orders = {**orders, Order.HELP: "show this", Order.QUIT: "leave"}
        if _on_terminal():
            with suppress(ImportError):
                import readline  # noqa: F401  With it, `input` has line editing and a history.

    def name(self, order: Order) -> str:
        """How to type it in this game."""
        return "/" * self._is_guess(order.value) + order.value

    def ask(self, prompt: str, read: Callable[[str], T], *, unseen: bool = False) -> T | Order:
        """What `read` makes of an entry, or an order. A `KeypegError` from `read` asks again."""
        while True:
            try:
                entry = _read_line(prompt, unseen)
                if entry is None:
                    return Order.QUIT
                if (order := self._order(entry)) is Order.HELP:
                    self._help()
                elif order or entry:
                    return order or read(entry)
            except KeypegError as error:
                cause = "that is no secret of this game" if unseen else str(error)
                click.echo(plain(f"{cause[0].upper()}{cause[1:]}."))

    def _order(self, entry: str) -> Order | None:
        if self._is_guess(entry):
            return None
        order = _ORDERS.get(" ".join(entry.removeprefix("/").lower().replace("-", " ").split()))
        if order in self._orders:
            return order
        if order or (entry.startswith("/") and entry[1:].isalpha()):
            names = ", ".join(map(self.name, self._orders))
            raise KeypegError(f"there is no {quote(entry)} here; there are {names}")
        return None

    def _is_guess(self, text: str) -> bool:
        try:
            self._game._read_guess(text)
        except InvalidCode:
            return False
        return True

    def _help(self) -> None:
        click.echo(self._manual)
        for order, job in self._orders.items():
            click.echo(f"  {self.name(order):9} {job}")


def _on_terminal() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty()


def _read_line(prompt: str, unseen: bool) -> str | None:
    """None at the end of input."""
    prompt = plain(prompt)
    if not _on_terminal():
        return _read_piped(prompt, unseen)
    try:
        return (getpass.getpass if unseen else input)(prompt).strip()
    except UnicodeDecodeError:
        raise KeypegError("that is not text in this terminal's encoding") from None
    except EOFError:
        click.echo()
        return None
    except KeyboardInterrupt:
        click.echo()
        raise


def _read_piped(prompt: str, unseen: bool) -> str | None:
    """The entry is echoed, as a terminal would, so that the output reads as a game."""
    click.echo(prompt, nl=False)
    line = sys.stdin.readline(LONGEST_LINE + 1) if sys.stdin else ""
    entry = line.removeprefix("\ufeff").strip()
    too_long = len(line) > LONGEST_LINE and not line.endswith("\n")
    click.echo("" if unseen or too_long else plain(entry))
    if too_long:  # Asking again would never end on endless input.
        raise click.UsageError(f"An entry has at most {LONGEST_LINE:,} characters.")
    return entry if line else None
