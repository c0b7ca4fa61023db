"""The options that describe a game."""

import functools
from typing import Any

import click

from .. import Game, InvalidGame, Tree
from .._game.clues import ClueLike, load_clues, read_clues, write_clues
from .._game.game import game_of, view_of
from .._game.presets import PRESETS, preset_arguments
from .._game.rules import RULES
from .._game.word_games import strike
from .options import FILE, Command, flag, options_given

_FALLOUT_TRIES = 4
_GAME_OPTIONS = [
    click.option(
        "--game",
        metavar="PRESET",
        help=f"{', '.join(PRESETS)}, fallout, or pegs x colors, as in 6x9.",
    ),
    click.option("--pegs", type=int, metavar="N", help="The length of a code."),
    click.option("--colors", "--colours", type=int, metavar="N", help="The number of symbols."),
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
]
_BOARD_ONLY = ("game", "colors", "symbols", "no_repeats", "guess_repeats", "no_leading_zero")
_WORDS_ONLY = ("guess_words", "any_guess", "without", "encoding", "keep_yo")


def game_options(command: Command) -> Command:
    """Give a command these options, and pass it the game, and its clues if it takes any."""

    @functools.wraps(command)
    def with_game(**options: Any) -> None:
        names = (*_BOARD_ONLY, *_WORDS_ONLY, "pegs", "feedback", "words")
        given = options_given({name: options.pop(name) for name in names})
        fallout = "words" in given and given.get("game", "").lower() == "fallout"
        if fallout:
            del given["game"]
            given.setdefault("feedback", "bulls")
        struck = given.pop("without", ()) if "words" in given else ()
        if not given and isinstance(options.get("strategy"), Tree):
            game = options["strategy"].game
        else:
            game = _word_game(given) if "words" in given else _board_game(given)

        clues: list[ClueLike] = []
        if "typed" in options:
            path = options.pop("clue_file")
            clues = options["clues"] = [
                *(load_clues(view_of(game), path) if path else []),
                *options.pop("typed"),
            ]
        if struck:
            view = view_of(game)
            guessed = (guess for guess, _ in write_clues(view, read_clues(view, clues)))
            game = game_of(strike(view, struck, guessed), Game)
        _fill_defaults(options, fallout, len(clues))
        command(game, **options)

    for option in reversed(_GAME_OPTIONS):
        option(with_game)
    return with_game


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
    guesses = given.pop("guess_words", None)
    if given.pop("any_guess", False):
        if guesses is not None:
            raise InvalidGame("--any-guess does not go with --guess-words; drop one of them")
        guesses = "any"
    return Game.from_words(guesses=guesses, **given)
