"""Games whose secret is any code of some pegs and symbols."""

import dataclasses

from .._base.checks import flag, whole
from .._base.errors import InvalidGame
from .._base.wording import option
from .._native.core import MOST_PEGS
from .._text.codes import Alphabet
from .._text.symbols import default_symbols, read_symbols
from .rules import rule_named
from .spaces import Board
from .view import GameView


def board_game(
    pegs: int,
    colors: int | None,
    symbols: object,
    repeats: bool,
    guess_repeats: bool | None,
    leading_zero: bool,
    feedback: str,
    hard: bool,
) -> GameView:
    """Of the arguments of `Game`, as a user gives them."""
    pegs = whole("pegs", pegs, 1, MOST_PEGS, InvalidGame)
    if symbols is None:
        names = default_symbols(6 if colors is None else colors)
    else:
        names = read_symbols(symbols)
        if colors is not None and whole("colors", colors, 1, None, InvalidGame) != len(names):
            raise InvalidGame(
                f"{option('colors')} is {colors}, but {len(names)} symbols are given; drop one"
            )

    repeats = flag("repeats", repeats, InvalidGame)
    if guess_repeats is None:
        guess_repeats = repeats
    guess_repeats = flag("guess_repeats", guess_repeats, InvalidGame)
    if pegs == 1:
        repeats = guess_repeats = True
    if repeats and not guess_repeats:
        raise InvalidGame(
            "a secret that repeats a symbol could never be guessed; "
            f"add {option('repeats', False)}, or leave {option('guess_repeats')} out"
        )
    if not repeats and pegs > len(names):
        raise InvalidGame(
            f"{pegs} pegs with no repeats need at least {pegs} symbols, not {len(names)}; "
            "add symbols or allow repeats"
        )
    barred = not flag("leading_zero", leading_zero, InvalidGame) and "0" in names
    if barred and len(names) == 1:
        raise InvalidGame("with 0 as the only symbol, every code has a leading zero; allow it")
    zero = names.index("0") if barred else None
    secrets, rule = Board(pegs, len(names), repeats, zero), rule_named(feedback)
    guesses = dataclasses.replace(secrets, repeats=guess_repeats)
    hard = flag("hard", hard, InvalidGame)
    return GameView(Alphabet(names, pegs), secrets, guesses, rule, hard)
