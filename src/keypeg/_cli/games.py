"""The options that describe a game."""

import functools
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from .. import Game, InvalidGame, InvalidTree, KeypegError, Tree
from .._base.wording import plain
from .._game.clues import Clues
from .._game.game import game_of, view_of
from .._game.presets import PRESETS, preset_arguments
from .._game.rules import RULES
from .._game.weighted_games import weighted
from .._game.word_games import strike
from .._solver.multi import read_pair
from .._text.files import File
from .clues import clue_lines, given_clues
from .named_games import NAMED_GAMES, NamedGame, fill_defaults
from .options import FILE, Command, flag, number_or_text, opened, options_given
from .prompts import turn_to_terminal

RULE_OPTIONS = [
    click.option("--no-repeats", is_flag=True, help="No symbol comes twice in a code."),
    click.option("--guess-repeats", is_flag=True, help="A guess may repeat one all the same."),
    click.option("--no-leading-zero", is_flag=True, help="No code starts with 0."),
    click.option("--feedback", metavar="RULE", help=f"What a guess is told: {', '.join(RULES)}."),
    click.option("--hard", is_flag=True, help="With marks: a guess must use what they showed."),
]
_GAME_OPTIONS = [
    click.option(
        "--game",
        metavar="PRESET",
        help=f"{', '.join(PRESETS | NAMED_GAMES)}, or pegs x colors, as in 6x9.",
    ),
    click.option("--pegs", type=int, metavar="N", help="The length of a code."),
    click.option(
        "--colors", "--colours", type=number_or_text, metavar="N", help="The number of symbols."
    ),
    click.option("--symbols", help="The symbols: RGBY, red,green,blue or 0-9."),
    *RULE_OPTIONS,
    click.option("--words", type=FILE, metavar="FILE", help="The secret is a word of this list."),
    click.option("--language", metavar="CODE", help="Or a word of this language, as in en or de."),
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
    click.option("--weights", type=FILE, metavar="FILE", help="How likely each secret is."),
    click.option(
        "--default-weight", type=float, metavar="W", help="For the secrets it leaves out."
    ),
    click.option("--weight-column", metavar="TITLE|N", help="Where the words' table has weights."),
]
_BOARD_ONLY = ("game", "colors", "symbols", "no_repeats", "guess_repeats", "no_leading_zero")
_WORDS_ONLY = (
    *("guess_words", "any_guess", "without", "encoding", "keep_yo"),
    *("same_letters", "no_names", "column", "guess_column", "weight_column"),
)
_WEIGHTS = ("weights", "default_weight")
_NAMES = (*_BOARD_ONLY, *_WORDS_ONLY, *_WEIGHTS, "pegs", "feedback", "hard", "words", "language")
_FILES_ONLY = ("encoding", "no_names", "column", "weight_column")
_FOR_ONE_SECRET = ("strategy", "candidates_only", "top", "odds", "evil")
_ASKING = ("assist", "play", "duel")  # The commands that read entries.


def game_options(command: Command) -> Command:
    """Give a command these options, and pass it the game, and its clues if it takes any."""

    @functools.wraps(command)
    def with_game(**options: Any) -> None:
        given = options_given({name: options.pop(name) for name in _NAMES})
        piped = _piped(given | options)
        if named := NAMED_GAMES.get(given.get("game", "").strip().lower()):
            del given["game"]
        _count_secrets(options, named, command.__name__)
        names_no_codes = given.keys() <= {"hard", *_WEIGHTS}
        saved = _saved_strategy(options, names_no_codes and not named)
        if saved:
            _refuse(
                given, ("without",), "does not go with a saved strategy, which has its own list"
            )
        if named and named.language and "words" not in given and not (saved and names_no_codes):
            given.setdefault("language", named.language)
        struck = given.pop("without", ()) if given.keys() & {"words", "language"} else ()
        game = _weighted_game(given, named, saved)
        game = _with_clues(options, game, struck, command.__name__)
        if isinstance(path := options.get("strategy"), Path):
            saved = options["strategy"] = _load_lines(path, game, options.get("clues", []))
        if saved and _adds_only_guesses(saved.game, game):
            game = saved.game
        if piped and command.__name__ in _ASKING:
            turn_to_terminal()
        fill_defaults(options, view_of(game), named, command.__name__)
        command(game, **options)

    for option in reversed(_GAME_OPTIONS):
        option(with_game)
    return with_game


def _saved_strategy(options: dict[str, Any], no_game_given: bool) -> Tree | None:
    """One that names its game. A pipe can be read only once, so the options must say if it does."""
    path = options.get("strategy")
    if isinstance(path, Path) and not path.is_file() and no_game_given:
        options["strategy"] = Tree.load(path)
    strategies = [options.get("strategy"), *dict(options.get("strategies", ())).values()]
    return next((each for each in strategies if isinstance(each, Tree)), None)


def _weighted_game(given: dict[str, Any], named: NamedGame | None, saved: Tree | None) -> Game:
    weights, default = (given.pop(name, None) for name in _WEIGHTS)
    game = _game(dict(given), named, saved)
    if weights is None:
        if default is not None:
            raise InvalidGame("--default-weight needs --weights FILE")
        return game
    _refuse(given, ("weight_column",), "does not go with --weights; drop one of them")
    return game_of(weighted(view_of(game), opened(weights), default, given.get("encoding")), Game)


def _with_clues(options: dict[str, Any], game: Game, struck: Sequence[str], command: str) -> Game:
    """Put the clues among the options. Returns the game without the words that are struck."""
    view = view_of(game)
    guessed: list[str] = []
    if "typed" in options:
        file, typed = options.pop("clue_file"), options.pop("typed")
        if options.get("secrets", 1) > 1:
            options["clues"] = clue_lines(file, typed)
            guessed = [read_pair(view, line)[0] for line in options["clues"] if struck]
        else:
            reader = view.with_further_secrets if command == "review" else view
            options["clues"] = given_clues(reader, file, typed, options.get("secret"))
            guessed = [guess for guess, _ in options["clues"]]
    return game_of(strike(view, struck, guessed), Game) if struck else game


def _adds_only_guesses(own: Game, game: Game) -> bool:
    """A strategy for a language may play words that its list lacks."""
    view = view_of(game)
    return view.any_own_guess and replace(view, guesses=view_of(own).guesses) == view_of(own)


def _load_lines(path: Path, game: Game, clues: Clues) -> Tree:
    """Its games may all start with some of the clues."""
    errors = []
    for shared in range(len(clues) + 1):
        try:
            return Tree.load(path, game=game, clues=clues[:shared])
        except InvalidTree as error:
            errors.append(error)
    raise errors[0]


def _count_secrets(options: dict[str, Any], named: NamedGame | None, command: str) -> None:
    if "secrets" in options:
        options["secrets"] = options["secrets"] or (named.secrets if named else 1)
        if options["secrets"] > 1:
            typed = options_given({name: options.get(name) for name in _FOR_ONE_SECRET})
            _refuse(typed, _FOR_ONE_SECRET, "is for one secret at a time; leave it out")
    elif named and named.secrets > 1:
        raise InvalidGame(
            f"{named.name} has {named.secrets} secrets, which only hint, assist and play take; "
            f"for {command}, use --game wordle"
        )


def _piped(given: dict[str, Any]) -> bool:
    """Does a file come on standard input?"""
    files = sum(
        str(given.get(name)) == "-" for name in ("words", "guess_words", "weights", "clue_file")
    )
    if files > 1:
        raise KeypegError("only one file can be -, the standard input; name the others")
    return files == 1


def _game(given: dict[str, Any], named: NamedGame | None, strategy: object) -> Game:
    if "words" in given or "language" in given:
        return _word_game((named.arguments if named else {}) | given)
    if isinstance(strategy, Tree) and given.keys() <= {"hard"}:  # It brings its own words.
        view = view_of(strategy.game)
        other_rule = named and named.arguments["feedback"] != view.rule.name
        if other_rule or ("hard" in given and not view.hard):
            raise InvalidGame(f"the strategy is for {strategy.game!r}; drop the game's options")
        return strategy.game
    if named:
        raise InvalidGame(f"{named.name} needs the terminal's words; add --words FILE")
    return board_game(given)


def _refuse(given: dict[str, Any], names: tuple[str, ...], why: str) -> None:
    for name in names:
        if name in given:
            raise InvalidGame(f"{flag(name)} {why}")


def board_game(given: dict[str, Any]) -> Game:
    _refuse(given, _WORDS_ONLY, "is for word games; add --words FILE or --language CODE")
    arguments = preset_arguments(given.pop("game", "mastermind"))
    if "symbols" in given:
        del arguments["colors"]
    if given.pop("no_repeats", False):
        arguments["repeats"] = False
    if given.pop("no_leading_zero", False):
        arguments["leading_zero"] = False
    return Game(**arguments | given)


def _word_game(given: dict[str, Any]) -> Game:
    source = "--words" if "words" in given else "--language"
    if "game" in given:
        raise InvalidGame(
            f"--game {plain(given['game'])} is a board, and does not go with {source}; drop it, as "
            "a word game tells bulls and cows by default"
        )
    _refuse(given, _BOARD_ONLY, f"does not go with {source}; drop one of them")
    guesses: File | str | None = (
        opened(given.pop("guess_words")) if "guess_words" in given else None
    )
    if guesses is None:
        _refuse(given, ("guess_column",), "needs --guess-words FILE")
    if given.pop("any_guess", False):
        if guesses is not None:
            raise InvalidGame("--any-guess does not go with --guess-words; drop one of them")
        guesses = "any"
    if "words" not in given:
        _refuse(given, (*_FILES_ONLY, "guess_column"), "is for a file of words; add --words FILE")
        return Game.from_language(given.pop("language"), guesses=guesses, **given)
    _refuse(given, ("language",), "does not go with --words; drop one of them")
    given["names"] = not given.pop("no_names", False)
    return Game.from_words(opened(given.pop("words")), guesses=guesses, **given)
