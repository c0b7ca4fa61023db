"""Entries from a terminal or a pipe, one a line."""

import getpass
import os
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from enum import Enum
from typing import TypeVar

import click

from .. import Game, KeypegError
from .._base.wording import plain, quote
from .._game.game import view_of
from .._text.clues import LONGEST_LINE
from .tables import say

T = TypeVar("T")


class Keyword(Enum):
    """An entry that is no move. Each command takes some of them."""

    HELP = "help"
    QUIT = "quit"
    UNDO = "undo"
    LIST = "list"
    ODDS = "odds"
    HINT = "hint"
    DUD = "dud"
    SKIP = "skip"
    GIVE_UP = "give up"


_KEYWORDS = {keyword.value: keyword for keyword in Keyword} | {
    "?": Keyword.HELP,
    "exit": Keyword.QUIT,
}


class Prompter:
    """Asks until an entry can be read. It answers `help` itself; the end of input is `quit`."""

    def __init__(self, game: Game, manual: str, keywords: Mapping[Keyword, str]) -> None:
        self._game, self._manual = view_of(game), manual
        self._keywords = {**keywords, Keyword.HELP: "show this", Keyword.QUIT: "leave"}
        if _on_terminal():
            with suppress(ImportError):
                import readline  # noqa: F401  With it, `input` has line editing and a history.

    def name(self, keyword: Keyword) -> str:
        """How to type it in this game."""
        return f"/{keyword.value}" if self._is_move(keyword.value) else keyword.value

    def ask(self, prompt: str, read: Callable[[str], T], *, unseen: bool = False) -> T | Keyword:
        """What `read` makes of an entry, or a keyword. A `KeypegError` from `read` asks again."""
        while True:
            try:
                entry = _read_line(prompt, unseen)
                if entry is None:
                    return Keyword.QUIT
                if (keyword := self._keyword(entry)) is Keyword.HELP:
                    self._help()
                elif keyword or entry:
                    return keyword or read(entry)
            except KeypegError as error:
                cause = "that is no secret of this game" if unseen else str(error)
                say(plain(f"{cause[0].upper()}{cause[1:]}."))

    def _keyword(self, entry: str) -> Keyword | None:
        if self._is_move(entry):
            return None
        keyword = _KEYWORDS.get(" ".join(entry.removeprefix("/").lower().replace("-", " ").split()))
        if keyword in self._keywords:
            return keyword
        if keyword or (entry.startswith("/") and entry[1:].isalpha()):
            names = ", ".join(map(self.name, self._keywords))
            raise KeypegError(f"there is no {quote(entry)} here; there are {names}")
        return None

    def _is_move(self, text: str) -> bool:
        own_rule = self._game.rule.table is not None  # Its replies may be any words.
        return self._game.is_guess(text) or (own_rule and self._game.is_reply(text))

    def _help(self) -> None:
        say(self._manual)
        for keyword, job in self._keywords.items():
            click.echo(f"  {self.name(keyword):9} {job}")


def turn_to_terminal() -> None:
    """Take entries from the keyboard, now that standard input has brought a file."""
    if _on_terminal():
        return
    try:
        os.dup2(os.open("CONIN$" if sys.platform == "win32" else "/dev/tty", os.O_RDONLY), 0)
    except OSError:
        raise KeypegError(
            "standard input brought a file, and there is no terminal for your entries; "
            "name the file in place of -"
        ) from None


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
