"""Marks as tiles, for the terminal and the drawings alike."""

from collections.abc import Sequence

from .._base.wording import plain
from .._text.graphemes import graphemes
from .palette import Colors
from .view import GameView

# They differ in brightness too, for those who cannot tell green from yellow.
MARK_COLORS = {
    "-": Colors("#4e4e4e", "#ffffff"),
    "Y": Colors("#ffd700", "#000000"),
    "G": Colors("#008700", "#ffffff"),
}


def tile_texts(game: GameView, code: Sequence[int]) -> list[str]:
    """What stands on the tiles of a code. A word is not always spelled as its symbols are."""
    letters = graphemes(game.write(code)) if game.alphabet.words else []
    if len(letters) != game.pegs:
        letters = [game.symbols[symbol] for symbol in code]
    return list(map(plain, letters))
