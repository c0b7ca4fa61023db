"""The word games that `--game` names, and the defaults that each brings."""

from typing import Any, NamedTuple

from .._game.view import GameView
from .._partition.weighted import default_strategy


class NamedGame(NamedTuple):
    name: str
    arguments: dict[str, object]  # Of `Game.from_words`.
    needs: str  # The words that the user must bring.
    max_guesses: int
    strategy: str | None = None
    objective: str = "total"


_WORDLE = NamedGame(
    "wordle", {"feedback": "positions", "pegs": 5}, "a list of its words, and keypeg ships none", 6
)
_FALLOUT = NamedGame("fallout", {"feedback": "bulls"}, "the terminal's words", 4, "optimal", "wins")
NAMED_GAMES = {game.name: game for game in (_WORDLE, _FALLOUT)}


def fill_defaults(options: dict[str, Any], game: GameView, named: NamedGame | None, command: str) -> None:
    """Give a value to those of a command's options that were left out."""
    defaults: dict[str, object] = {"strategy": default_strategy(game), "objective": "total"}
    if named:
        defaults = {"strategy": named.strategy or defaults["strategy"], "objective": named.objective}
        if command == "optimize":  # It counts the guesses after the clues, the others all.
            defaults["max_guesses"] = max(1, named.max_guesses - len(options["clues"]))
        elif command == "solve":  # With a limit it seeks the most wins, not the least total.
            defaults["max_guesses"] = named.max_guesses if named.objective == "wins" else None
        elif not options.get("join"):  # Who joins a duel takes the host's tries.
            defaults["max_guesses"] = named.max_guesses
    for name, value in defaults.items():
        if options.get(name, value) is None:
            options[name] = value
