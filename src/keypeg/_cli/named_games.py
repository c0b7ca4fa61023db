"""The word games that `--game` names, and the defaults that each brings."""

from typing import Any, NamedTuple

from .._game.view import GameView
from .._partition.weighted import LOW_AVERAGE, default_strategy


class NamedGame(NamedTuple):
    name: str
    arguments: dict[str, object]  # Of `Game.from_words`.
    max_guesses: int
    language: str | None = "en"  # Its words, unless the user brings some.
    secrets: int = 1
    strategy: str | None = None
    objective: str = "total"


_WORDLE: dict[str, object] = {"feedback": "positions", "pegs": 5}
NAMED_GAMES = {
    game.name: game
    for game in (
        NamedGame("wordle", _WORDLE, 6),
        NamedGame("dordle", _WORDLE, 7, secrets=2),
        NamedGame("quordle", _WORDLE, 9, secrets=4),
        NamedGame("octordle", _WORDLE, 13, secrets=8),
        NamedGame("fallout", {"feedback": "bulls"}, 4, None, strategy="optimal", objective="wins"),
    )
}


def is_like_wordle(game: GameView) -> bool:
    return game.has_letters and game.has_marks


def fill_defaults(
    options: dict[str, Any], game: GameView, named: NamedGame | None, command: str
) -> None:
    """Give a value to those of a command's options that were left out."""
    strategy = LOW_AVERAGE if is_like_wordle(game) else default_strategy(game)
    defaults: dict[str, object] = {"strategy": strategy, "objective": "total"}
    if named:
        defaults = {"strategy": named.strategy or strategy, "objective": named.objective}
        if command == "optimize":  # It counts the guesses after the clues, the others all.
            defaults["max_guesses"] = max(1, named.max_guesses - len(options["clues"]))
        elif command == "solve":  # With a limit it seeks the most wins, not the least total.
            defaults["max_guesses"] = named.max_guesses if named.objective == "wins" else None
        elif not options.get("join"):  # Who joins a duel takes the host's tries.
            defaults["max_guesses"] = named.max_guesses + options.get("secrets", 1) - named.secrets
    for name, value in defaults.items():
        if options.get(name, value) is None:
            options[name] = value
