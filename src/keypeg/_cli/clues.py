"""Clues and codes as arguments of a command."""

import re
import warnings
from collections.abc import Sequence
from pathlib import Path

import click

from .. import KeypegError, KeypegWarning
from .._game.clues import ClueLike, Clues, load_clues, read_clues, write_clues
from .._game.view import GameView
from .._text.clue_files import MOST_BYTES
from .._text.files import read_text
from .._text.marks import looks_like_marks
from .board import repeated
from .help import GroupedHelp
from .options import FILE, Command, opened

# Marks, as --Y-G or -ra-K; a negative number; or a clue, as -a=b. No option looks like any of them.
_NO_OPTION = re.compile(r"(?s)(?i:-[-._bgwxy\d]+)|-[^-a-z].*|-[^=]*[-._A-Z]|--[A-Z].*|-[^-].*=.*")


class TakesCodes(GroupedHelp):
    """A command whose arguments may start with a dash, with no `--` before them."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        valued = (each for each in self.params if isinstance(each, click.Option))
        takes_value = {name for each in valued if not each.is_flag for name in each.opts}
        options: list[str] = []
        arguments: list[str] = []
        rest = iter(args)
        for each in rest:
            if each == "--":
                arguments += rest
            elif each == "-" or not each.startswith("-") or _NO_OPTION.fullmatch(each):
                arguments.append(each)
            elif each not in takes_value:
                options.append(each)
            elif (value := next(rest, None)) is not None:
                options += each, value
            else:
                return super().parse_args(ctx, [each])  # It says that the value is missing.
        return super().parse_args(ctx, [*options, "--", *arguments])


def clue_arguments(command: Command) -> Command:
    """Clues as arguments, and from a file; `game_options` joins them as `clues`."""
    click.option(
        "--clues", "clue_file", type=FILE, metavar="FILE", help="A file of clues; - is the input."
    )(command)
    return click.argument("typed", metavar="[CLUE]...", nargs=-1)(command)


def given_clues(
    game: GameView, path: Path | None, typed: Sequence[str], secret: str | None
) -> Clues:
    """Those of the file, then those that were typed. A known secret gives the replies."""
    read_secret = game.read_guess if game.any_own_guess else game.read_secret
    code = None if secret is None else read_secret(secret)
    given: list[ClueLike] = [*load_clues(game, opened(path), code)] if path else []
    given += typed if game.has_counts else _paired(game, typed, code is not None)
    clues = write_clues(game, read_clues(game, given, code))
    if len(set(clues)) < len(clues):  # With another reply, it is a contradiction, and said so.
        row = next(row for row, clue in enumerate(clues) if clue in clues[:row])
        warnings.warn(str(repeated(clues[: row + 1])), KeypegWarning, stacklevel=2)
    return clues


def clue_lines(path: Path | None, typed: Sequence[str]) -> list[str]:
    """For several secrets: the lines of the file, then the clues that were typed."""
    text = read_text(opened(path), MOST_BYTES, None, KeypegError) if path else ""
    lines = (line.strip() for line in text.split("\n"))
    return [*(line for line in lines if line and not line.startswith("#")), *typed]


def _paired(game: GameView, typed: Sequence[str], alone: bool) -> list[ClueLike]:
    """A guess and its reply may be two arguments. With `alone`, a guess needs no reply."""
    clues: list[ClueLike] = []
    for each in typed:
        last = clues[-1] if clues else None
        if isinstance(last, str) and game.alphabet.is_code(last):
            if _is_meant_as_reply(game, each, alone):
                clues[-1] = last, each
                continue
        elif isinstance(last, str) and looks_like_marks(last, game.pegs) and game.is_guess(each):
            clues[-1] = each, last
            continue
        clues.append(each)
    return clues


def _is_meant_as_reply(game: GameView, text: str, alone: bool) -> bool:
    """After a guess. It may be mistyped."""
    if game.is_guess(text):
        return game.is_reply(text) and not alone
    return game.is_reply(text) or "=" not in text
