"""The options that describe a game."""

import functools
import warnings
from typing import Any

import click

from .. import Feedback, Game, InvalidGame, KeypegError, KeypegWarning, Tree
from .._game.clues import load_clues, read_clues, write_clues
from .._game.game import game_of, view_of
from .._game.presets import PRESETS, preset_arguments
from .._game.rules import RULES
from .._game.word_games import strike
from .._text.files import File
from .board import repeated
from .options import FILE, Command, flag, number_or_text, opened, options_given
from .prompts import turn_to_terminal

_FALLOUT_TRIES = 4
_GAME_OPTIONS = [
    click.option(
        "--game",
        metavar="PRESET",
        help=f"{', '.join(PRESETS)}, fallout, or pegs x colors, as in 6x9.",
    ),
    click.option("--pegs", type=int, metavar="N", help="The length of a code."),
    click.option(
        "--colors", "--colours", type=number_or_text, metavar="N", help="The number of symbols."
    ),
    click.option("--symbols", help="The symbols: RGBY, red,green,blue or 0-9."),
    click.option("--no-repeats", is_flag=True, help="No symbol comes twice in a code."),
    click.option("--guess-repeats", is_flag=True, help="A guess may repeat one all the same."),
    click.option("--no-leading-zero", is_flag=True, help="No code starts with 0."),
    click.option("--feedback", metavar="RULE", help=f"What a guess is told: {', '.join(RULES)}."),
    click.option("--words", type=FILE, metavar="FILE", help="The secret is a word of this list."),
    click.option("--guess-words", type=FILE, metavar="FILE", help="Further words to guess."),
    click.option("--any-guess", is_flag=True, help="Any string of the list's letters is a guess."),
    click.option(
        "--without", multiple=True, metavar="WORD", help="Strike a word, as a removed dud."
    ),
    click.option("--encoding", metavar="NAME", help="The encoding of the word lists."),
    click.option("--keep-yo", is_flag=True, help="Keep the letter yo apart from ye."),
    click.option("--same-letters", metavar="GROUPS", help="Letters that count as one: aá,eé."),
    click.option("--no-names", is_flag=True, help="Leave out the capitalised words of a list."),
    click.option("--column", metavar="TITLE|N", help="Where a table has the words."),
    click.option("--guess-column", metavar="TITLE|N", help="Where one has the further words."),
]
_BOARD_ONLY = ("game", "colors", "symbols", "no_repeats", "guess_repeats", "no_leading_zero")
_WORDS_ONLY = (
    *("guess_words", "any_guess", "without", "encoding", "keep_yo"),
    *("same_letters", "no_names", "column", "guess_column"),
)
_ASKING = ("assist", "play", "duel")  # The commands that read entries.


def game_options(command: Command) -> Command:
    """Give a command these options, and pass it the game, and its clues if it takes any."""

    @functools.wraps(command)
    def with_game(**options: Any) -> None:
        names = (*_BOARD_ONLY, *_WORDS_ONLY, "pegs", "feedback", "words")
        given = options_given({name: options.pop(name) for name in names})
        piped = _piped(given | options)
        fallout = given.get("game", "").strip().lower() == "fallout"
        if fallout:
            if "words" not in given:
                raise InvalidGame("fallout needs the terminal's words; add --words FILE")
            del given["game"]
            given.setdefault("feedback", "bulls")
        struck = given.pop("without", ()) if "words" in given else ()
        if not given and isinstance(options.get("strategy"), Tree):
            game = options["strategy"].game
        else:
            game = _word_game(given) if "words" in given else _board_game(given)

        clues = []
        if "typed" in options:
            clues = options["clues"] = _read_clues(game, options)
        if struck:
            game = game_of(strike(view_of(game), struck, (guess for guess, _ in clues)), Game)
        if piped and command.__name__ in _ASKING:
            turn_to_terminal()
        _fill_defaults(options, fallout, len(clues))
        command(game, **options)

    for option in reversed(_GAME_OPTIONS):
        option(with_game)
    return with_game


def _piped(given: dict[str, Any]) -> bool:
    """Does a file come on standard input?"""
    files = sum(str(given.get(name)) == "-" for name in ("words", "guess_words", "clue_file"))
    if files > 1:
        raise KeypegError("only one file can be -, the standard input; name the others")
    return files == 1


def _read_clues(game: Game, options: dict[str, Any]) -> list[tuple[str, Feedback]]:
    """Those of the file, then those that were typed. A known secret gives the replies."""
    view, path, secret = view_of(game), options.pop("clue_file"), options.get("secret")
    secret = None if secret is None else view.read_secret(secret)
    given = [*(load_clues(view, opened(path), secret) if path else []), *options.pop("typed")]
    clues = write_clues(view, read_clues(view, given, secret))
    if len(set(clues)) < len(clues):  # With another reply, it is a contradiction, and said so.
        row = next(row for row, clue in enumerate(clues) if clue in clues[:row])
        warnings.warn(str(repeated(clues[: row + 1])), KeypegWarning, stacklevel=2)
    return clues


def _fill_defaults(options: dict[str, Any], fallout: bool, played: int) -> None:
    defaults: dict[str, object] = {"strategy": "knuth", "objective": "total"}
    if fallout:
        # A search counts the guesses after the clues, where a solver counts the whole game.
        tries = max(1, _FALLOUT_TRIES - played) if "objective" in options else _FALLOUT_TRIES
        defaults = {"strategy": "optimal", "objective": "wins", "max_guesses": tries}
    for name, value in defaults.items():
        if options.get(name, value) is None:
            options[name] = value


def _refuse(given: dict[str, Any], names: tuple[str, ...], why: str) -> None:
    for name in names:
        if name in given:
            raise InvalidGame(f"{flag(name)} {why}")


def _board_game(given: dict[str, Any]) -> Game:
    _refuse(given, _WORDS_ONLY, "is for word games; add --words FILE")
    arguments = preset_arguments(given.pop("game", "mastermind"))
    if "symbols" in given:
        del arguments["colors"]
    if given.pop("no_repeats", False):
        arguments["repeats"] = False
    if given.pop("no_leading_zero", False):
        arguments["leading_zero"] = False
    return Game(**arguments | given)


def _word_game(given: dict[str, Any]) -> Game:
    _refuse(given, _BOARD_ONLY, "does not go with --words; drop one of them")
    guesses: File | str | None = (
        opened(given.pop("guess_words")) if "guess_words" in given else None
    )
    if guesses is None:
        _refuse(given, ("guess_column",), "needs --guess-words FILE")
    given["names"] = not given.pop("no_names", False)
    if given.pop("any_guess", False):
        if guesses is not None:
            raise InvalidGame("--any-guess does not go with --guess-words; drop one of them")
        guesses = "any"
    return Game.from_words(opened(given.pop("words")), guesses=guesses, **given)
