"""A board of pegs, as lines of text. Colour only ever backs a symbol, so none is needed."""

import os
import sys
from collections.abc import Sequence

import click

from .. import Feedback, Game
from .._base.feedback import spell
from .._base.wording import plain
from .._game.game import view_of
from .._game.palette import Colors, peg_colors
from .output import can_print


def wants_color() -> bool:
    on_terminal = bool(sys.stdout) and sys.stdout.isatty()
    return on_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def bold(text: str) -> str:
    return click.style(text, bold=True) if wants_color() else text


class BoardView:
    """Draws the codes and replies of one game, each code as wide as any other."""

    def __init__(self, game: Game) -> None:
        from rich.cells import cell_len

        self._game = view = view_of(game)
        symbols = [plain(symbol) for symbol in game.symbols]
        widths = [cell_len(symbol) for symbol in symbols]
        widest = max(widths)
        self._pegs = [text + " " * (widest - n) for text, n in zip(symbols, widths, strict=True)]
        self._gap = "" if view.alphabet.words else " "
        if wants_color():
            self._pegs = list(map(_paint, self._pegs, peg_colors(view)))
        self._keys = tuple("●○·" if can_print("●○·") else "*o.")

    def code(self, code: str) -> str:
        return self._gap.join(self._pegs[symbol] for symbol in self._game.alphabet.read(code))

    def reply(self, feedback: Feedback) -> str:
        """Key pegs, and the counts."""
        bull, cow, hole = self._keys
        keys = bull * feedback.bulls + cow * feedback.cows
        return f"{keys.ljust(self._game.pegs, hole)}  {spell(feedback)}"

    def row(self, number: int, guess: str, feedback: Feedback) -> str:
        return f"{number:3}  {self.code(guess)}  {self.reply(feedback)}"

    def rows(self, clues: Sequence[tuple[str, Feedback]]) -> str:
        return "\n".join(self.row(number, *clue) for number, clue in enumerate(clues, 1))

    def last_row(self, clues: Sequence[tuple[str, Feedback]]) -> str:
        row, repeat = self.row(len(clues), *clues[-1]), repeated(clues)
        return f"{row}\nCareful: {plain(repeat)}." if repeat else row

    def put(self, clues: Sequence[tuple[str, Feedback]]) -> None:
        """Print the last row; on a terminal, over the line that was just typed."""
        over = "\x1b[A\x1b[2K" if wants_color() and sys.stdin and sys.stdin.isatty() else ""
        click.echo(over + self.last_row(clues))

    def rules(self) -> str:
        """What a secret is, and what a reply tells."""
        bull, cow, _ = self._keys
        lines = [
            f"A secret is {self._secret()}.",
            self._game.rule.legend.format(bull=bull, cow=cow),
        ]
        if numbers := self._game.alphabet.numbers:
            pairs = [f"{name}={self._pegs[at].rstrip()}" for name, at in numbers.items()]
            lines.insert(1, f"You may type their numbers: {' '.join(_some(pairs))}")
        return "\n".join(lines)

    def _secret(self) -> str:
        game = self._game
        if game.alphabet.words:
            return f"one of {game.secrets.size:,} words of {game.pegs} letters"
        pegs = _some(self._pegs)
        limits = [
            "repeats allowed" if game.secrets.repeats else "no repeats",
            *["no leading zero"] * (game.secrets.zero is not None),
        ]
        return f"{game.pegs} of {' '.join(peg.rstrip() for peg in pegs)} ({', '.join(limits)})"


def repeated(clues: Sequence[tuple[str, Feedback]]) -> str | None:
    """A remark on the last guess, if it was played before."""
    *earlier, guess = (guess for guess, _ in clues)
    if guess not in earlier:
        return None
    return f"{guess} was guess {earlier.index(guess) + 1} already, so it tells nothing new"


def _some(items: list[str]) -> list[str]:
    return items if len(items) <= 20 else [*items[:18], "...", items[-1]]


def _paint(symbol: str, colors: Colors | None) -> str:
    if colors is None:
        return click.style(symbol, bold=True)
    return click.style(f" {symbol} ", fg=_nearest(colors.ink), bg=_nearest(colors.fill), bold=True)


def _nearest(color: str) -> int:
    """Its number among the 256 colours, which more terminals have than all of them."""
    from rich.color import Color, ColorSystem

    return Color.parse(color).downgrade(ColorSystem.EIGHT_BIT).number or 0
