"""Strategies as others publish them: a line for each game, or Selby's layout. See docs/files.md."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from .._base.errors import InvalidTree, KeypegError
from .._base.feedback import Reply, spell
from .._base.wording import plain, quote
from .._game.view import GameView
from .players import Played

MOST_BYTES = 1 << 26

_TO_QUOTE = re.compile(r'[,;"\s]|^[#{]')
_FORMULA = ("=", "+", "-", "@")  # A spreadsheet would run a cell that starts with one.
_EXCEL_HINT = re.compile(r"\Asep=[,;\t](?=\n)")
_MARKS_AND_ROW = re.compile(r"(?i)([BYG]+)([0-9]{1,9})")
_REPLY_AND_ROW = re.compile(r"(.*)/([0-9]{1,9})")


def cell(text: str) -> str:
    text = plain(text)
    if _TO_QUOTE.search(text):
        return '"' + text.replace('"', '""') + '"'
    return text


def games_cell(text: str) -> str:
    """The reader skips a space before a cell, and a spreadsheet then takes the cell for text."""
    return f" {cell(text)}" if text.startswith(_FORMULA) else cell(text)


def selby_reply(game: GameView, reply: Reply, row: int) -> str:
    if game.has_marks:
        return f"{spell(reply).replace('-', 'B')}{row}"
    text = plain(f"{spell(reply)}/{row}")
    return text if game.has_counts else cell(text)


def looks_like_games(start: str) -> bool:
    """Whatever their game: Selby's first reply, or lines that all have one opening."""
    lines = [line for line in start.splitlines() if line.strip() and not line.startswith("#")]
    if lines and re.match(r"\S+ ([BYG]+|\S+/)1\b", lines[0]):
        return True
    rows = [line.split(",") for line in lines[:-1]]  # The last may be cut short.
    return len(rows) > 1 and len({row[0] for row in rows}) == 1 and max(map(len, rows)) > 1


def read_games(game: GameView, text: str) -> Iterator[Played]:
    text = _EXCEL_HINT.sub("", text if game.alphabet.exact else text.replace("\xa0", " "))
    numbered = enumerate(text.split("\n"), 1)
    lines = [(f"line {n}", line) for n, line in numbered if line.strip()[:1] not in ("", "#")]
    if lines and _is_selby(game, *lines[0]):
        return _selby_games(game, lines)
    unquoted = re.sub('"[^"]*"', "", " ".join(line for _, line in islice(lines, 2)))
    delimiter = next((each for each in ",;\t" if each in unquoted), " ")
    rows = ((name, _cells(name, line, delimiter)) for name, line in lines)
    return (Played(name, cells) for name, cells in rows if cells)


def _cells(name: str, line: str, delimiter: str) -> list[str]:
    line = line.replace("\t", " ") if delimiter == " " else line
    try:
        cells = next(csv.reader([line.strip()], delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise InvalidTree(f"{name}: {error}") from None
    while cells and not cells[-1].strip():  # A spreadsheet fills up its rows.
        cells.pop()
    return cells


def _is_selby(game: GameView, name: str, line: str) -> bool:
    cells = _cells(name, line, " ")
    pattern = _MARKS_AND_ROW if game.has_marks else _REPLY_AND_ROW
    found = len(cells) > 1 and pattern.fullmatch(cells[1])
    return bool(found and found[2] == "1" and not game.is_guess(cells[1]))


def _selby_games(game: GameView, lines: list[tuple[str, str]]) -> Iterator[Played]:
    """A line leaves out what it shares with the one above. Its first reply says how much."""
    guesses: list[str] = []
    replies: list[Reply] = []
    for name, line in lines:
        cells = _cells(name, line, " ")
        try:
            kept = _reply_and_row(game, cells[0])[1] if len(cells) % 2 else 0
            if not cells or kept > len(guesses) or (len(cells) % 2 and not kept):
                raise InvalidTree("it does not go on from the line above")
            guesses = guesses[:kept] + cells[len(cells) % 2 :: 2]
            replies = replies[: max(0, kept - 1)]
            for text in cells[1 - len(cells) % 2 :: 2]:
                reply, row = _reply_and_row(game, text)
                replies.append(reply)
                if row != len(replies):
                    raise InvalidTree(f"{quote(text)} stands in place {len(replies)}")
            if replies[-1] != game.win:
                raise InvalidTree("it does not end with a win")
        except KeypegError as error:
            raise InvalidTree(f"{name}: {error}") from None
        yield Played(name, guesses, replies)


def _reply_and_row(game: GameView, text: str) -> tuple[Reply, int]:
    if found := (_MARKS_AND_ROW if game.has_marks else _REPLY_AND_ROW).fullmatch(text):
        reply = found[1].upper().replace("B", "-") if game.has_marks else found[1]
        return game.read_reply(reply), int(found[2])
    example = selby_reply(game, game.win, 3)
    raise InvalidTree(f"{quote(text)} is not a reply and the number of its guess, as in {example}")
