"""The colours of pegs, for the terminal and the page alike."""

from typing import NamedTuple

from .._text.symbols import is_picture
from .view import GameView


class Colors(NamedTuple):
    """A peg's colour, and that of the symbol written on it, each as #rrggbb."""

    fill: str
    ink: str


_LIGHT, _DARK = "#ffffff", "#000000"
_NAMED = {
    "red": Colors("#d70000", _LIGHT),
    "green": Colors("#008700", _LIGHT),
    "blue": Colors("#005fd7", _LIGHT),
    "yellow": Colors("#ffd700", _DARK),
    "orange": Colors("#ff8700", _DARK),
    "purple": Colors("#8700d7", _LIGHT),
    "white": Colors("#eeeeee", _DARK),
    "cyan": Colors("#00d7d7", _DARK),
    "pink": Colors("#ff87d7", _DARK),
    "brown": Colors("#875f00", _LIGHT),
    "lime": Colors("#afff5f", _DARK),
    "gray": Colors("#a8a8a8", _DARK),
    "magenta": Colors("#d700af", _LIGHT),
    "black": Colors("#303030", _LIGHT),
}
_ALIASES = {"grey": "gray", "violet": "purple", "k": "black"}
_ALIASES |= {name[0]: name for name in reversed(_NAMED)}  # The earlier name keeps the initial.


def peg_colors(game: GameView) -> list[Colors | None]:
    """For each symbol, the colour that it names, else the next unused one.

    The letters of words and emoji get none. Colours repeat on a large board, so they only ever
    back a symbol, and never stand for it.
    """
    if game.alphabet.words or game.has_marks:  # Then a colour must mean a mark.
        return [None] * len(game.symbols)
    names = [_ALIASES.get(symbol.lower(), symbol.lower()) for symbol in game.symbols]
    if not all(name in _NAMED for name in names):  # Then a lone letter is no colour's initial.
        names = ["" if len(text) == 1 else names[at] for at, text in enumerate(game.symbols)]
    spare = [name for name in _NAMED if name not in names] or list(_NAMED)
    return [
        None if is_picture(symbol) else _NAMED.get(name, _NAMED[spare[index % len(spare)]])
        for index, (symbol, name) in enumerate(zip(game.symbols, names, strict=True))
    ]
