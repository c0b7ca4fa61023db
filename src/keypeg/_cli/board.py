"""A board of pegs, as lines of text."""

import sys
from collections.abc import Sequence

import click

from .. import Game, Marks
from .._base.feedback import Reply, spell
from .._base.wording import plain
from .._game.game import view_of
from .._game.palette import Colors, peg_colors
from .._game.spaces import limits_of
from .._game.tiles import tile_texts
from .colors import bold, paint, painted_marks, tiles, wants_color
from .output import can_print
from .tables import width

_HARD_MODE = "Hard mode: a guess keeps each G in its place, and uses each Y."


class BoardView:
    """Draws the codes and replies of one game, each code as wide as any other."""

    def __init__(self, game: Game) -> None:
        self._game = view = view_of(game)
        symbols = [plain(symbol) for symbol in game.symbols]
        self._widest = max(map(width, symbols))
        self._pegs = list(map(self._padded, symbols))
        self._gap = "" if view.alphabet.words else " "
        if wants_color() and not view.has_marks:  # Tiles are painted whole.
            self._pegs = list(map(_peg, self._pegs, peg_colors(view)))
        self._keys = tuple("●○·" if can_print("●○·") else "*o.")

    def _padded(self, text: str) -> str:
        return text + " " * (self._widest - width(text))

    def code(self, code: str) -> str:
        return self._gap.join(self._pegs[symbol] for symbol in self._game.alphabet.read(code))

    def guess(self, guess: str, reply: Reply) -> str:
        """As tiles, where the reply is marks and there is colour."""
        if not (isinstance(reply, Marks) and wants_color()):
            return self.code(guess)
        texts = tile_texts(self._game, self._game.alphabet.read(guess))
        return tiles((f" {self._padded(text)} " for text in texts), reply)

    def reply(self, reply: Reply) -> str:
        """Its text; after key pegs, where it counts them."""
        if not self._game.has_counts:
            return plain(spell(reply))
        bull, cow, hole = self._keys
        keys = bull * reply.bulls + cow * reply.cows
        return f"{keys.ljust(self._game.pegs, hole)}  {spell(reply)}"

    def row(self, number: int, guess: str, reply: Reply) -> str:
        return f"{number:3}  {self.guess(guess, reply)}  {self.reply(reply)}"

    def rows(self, clues: Sequence[tuple[str, Reply]]) -> str:
        return "\n".join(self.row(number, *clue) for number, clue in enumerate(clues, 1))

    def last_row(self, clues: Sequence[tuple[str, Reply]]) -> str:
        row, repeat = self.row(len(clues), *clues[-1]), repeated(clues)
        return f"{row}\nCareful: {plain(repeat)}." if repeat else row

    def put(self, clues: Sequence[tuple[str, Reply]]) -> None:
        """Print the last row; on a terminal, over the line that was just typed."""
        over = "\x1b[A\x1b[2K" if wants_color() and sys.stdin and sys.stdin.isatty() else ""
        click.echo(over + self.last_row(clues))

    def rules(self) -> str:
        """What a secret is, and what a reply tells."""
        bull, cow, _ = map(painted_marks, "GY-") if self._game.has_marks else self._keys
        lines = [
            f"A secret is {self._secret()}.",
            self._game.rule.legend.format(bull=bull, cow=cow),
        ]
        if self._game.hard:
            lines.append(_HARD_MODE)
        if numbers := self._game.alphabet.numbers:
            pairs = [f"{name}={self._pegs[at].rstrip()}" for name, at in numbers.items()]
            lines.insert(1, f"You may type their numbers: {' '.join(_some(pairs))}")
        return "\n".join(lines)

    def _secret(self) -> str:
        game = self._game
        if game.alphabet.exact:
            return f"one of {game.secrets.size:,} codes"
        if game.alphabet.words:
            return f"one of {game.secrets.size:,} words of {game.pegs} letters"
        pegs = " ".join(peg.rstrip() for peg in _some(self._pegs))
        return f"{game.pegs} of {pegs} ({limits_of(game.secrets)})"


def reply_text(reply: Reply) -> str:
    """For a table or a sentence."""
    return painted_marks(reply) if isinstance(reply, Marks) else plain(spell(reply))


def repeated(clues: Sequence[tuple[str, Reply]]) -> str | None:
    """A remark on the last guess, if it was played before."""
    *earlier, guess = (guess for guess, _ in clues)
    if guess not in earlier:
        return None
    return f"{guess} was guess {earlier.index(guess) + 1} already, so it tells nothing new"


def _some(items: list[str]) -> list[str]:
    return items if len(items) <= 20 else [*items[:18], "...", items[-1]]


def _peg(symbol: str, colors: Colors | None) -> str:
    return bold(symbol) if colors is None else paint(f" {symbol} ", colors)
