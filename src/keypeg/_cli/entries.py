"""What a piece of typed text is in a game."""

from collections.abc import Iterable

from .. import InvalidCode, InvalidFeedback
from .._game.clues import ClueLike, read_clues, require_legal
from .._game.view import GameView


def legal_guess(game: GameView, clues: Iterable[ClueLike], text: str) -> str:
    """As the game writes it, if it may follow these clues."""
    code = game.read_guess(text)
    require_legal(game, read_clues(game, clues), code)
    return game.write(code)


def is_guess(game: GameView, text: str) -> bool:
    try:
        game.read_guess(text)
    except InvalidCode:
        return False
    return True


def is_reply(game: GameView, text: str) -> bool:
    try:
        game.read_reply(text)
    except InvalidFeedback:
        return False
    return True
