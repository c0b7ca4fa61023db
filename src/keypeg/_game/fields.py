"""A game as JSON fields. Strategy files, checkpoints and the duel protocol all hold these."""

from typing import Any

from .._base.errors import KeypegError
from .game import Game
from .view import GameView


def game_fields(game: GameView) -> dict[str, object]:
    secrets, guesses = game.secrets, game.guesses
    own: dict[str, object]
    if secrets.words:
        further = sorted(set(guesses.words) - set(secrets.words)) if guesses.words else "any"
        own = {"words": secrets.words, "guesses": further, "keep_yo": game.alphabet.keep_yo}
    else:
        own = {
            "symbols": game.symbols,
            "repeats": secrets.repeats,
            "guess_repeats": guesses.repeats,
            "leading_zero": secrets.zero is None,
        }
    return {"pegs": game.pegs, "feedback": game.rule.name, **own}


def read_game(fields: dict[str, Any]) -> Game:
    shared = {"pegs": field(fields, "pegs", int), "feedback": field(fields, "feedback", str)}
    if "words" in fields:
        del shared["pegs"]  # Given a length, the reader would leave out words such as "it's".
        return Game.from_words(
            field(fields, "words", list),
            guesses=field(fields, "guesses", (list, str)),
            keep_yo=field(fields, "keep_yo", bool),
            **shared,
        )
    flags = {key: field(fields, key, bool) for key in ("repeats", "guess_repeats", "leading_zero")}
    return Game(symbols=field(fields, "symbols", list), **flags, **shared)


def field(fields: dict[str, Any], key: str, kind: type | tuple[type, ...]) -> Any:
    value = fields.get(key)
    if type(value) not in (kind if isinstance(kind, tuple) else (kind,)):
        raise KeypegError(f'its "{key}" is missing or of the wrong type')
    return value
