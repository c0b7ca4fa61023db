"""What a page is called, where its author gives no title."""

from ..._base.wording import count
from ..._game.view import GameView
from .instructions import listed

# By the lone count that a reply tells, if any.
_BOARD_GAMES = {
    None: "Mastermind",
    "bulls": "Mastermind with black pegs only",
    "cows": "Mastermind with white pegs only",
}
_LIST_GAMES = {None: "Bulls and Cows", "bulls": "Fallout's terminal", "cows": "Jotto"}
_DIGITS = frozenset("0123456789")


def default_title(game: GameView) -> str:
    mode = " in hard mode" if game.hard else ""
    return f"A strategy for {_name(game)}{mode}: {_size(game)}"


def _name(game: GameView) -> str:
    rule, secrets = game.rule, game.secrets
    if game.has_marks:
        if not secrets.words:
            return "Mastermind with Wordle's marks"
        return "Wordle" if game.pegs == 5 and not game.alphabet.exact else "a game like Wordle"
    if not game.has_counts:
        return "a guessing game"
    if secrets.words:
        return f"a game like {_LIST_GAMES[rule.lone_count]}"
    if not rule.lone_count and not secrets.repeats and set(game.symbols) == _DIGITS:
        return "Bulls and Cows"
    return _BOARD_GAMES[rule.lone_count]


def _size(game: GameView) -> str:
    if game.alphabet.exact:
        return listed(game)
    if game.secrets.words:
        return f"{listed(game)} of {count(game.pegs, 'letter')}"
    size = f"{count(game.pegs, 'peg')}, {count(len(game.symbols), 'symbol')}"
    return size if game.secrets.repeats else f"{size}, no repeats"
