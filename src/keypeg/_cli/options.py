"""The options that commands share, apart from those of the game."""

import os
import re
import shlex
import sys
import warnings
from collections.abc import Callable, Mapping
from decimal import Decimal  # Unlike int, it reads any number of digits.
from pathlib import Path
from typing import Any, cast

import click

from .. import Contradiction, Game, KeypegError, KeypegWarning, Tree
from .._base.feedback import spell_clue
from .._base.wording import quote
from .._game.clues import Clues
from .._game.game import view_of
from .._partition.local_search import MOST_NUMBERED
from .._partition.strategies import NAMES
from .._planning.criterion import OBJECTIVES
from .._text.files import File
from .._text.hunspell import affix_file
from .._tree.files import names_its_game, require_same_game, require_savable
from .._tree.outputs import FileName, Kind, Output, require_apart

Command = Callable[..., None]

_STRATEGIES = (*NAMES, "optimal")
_STRATEGY = "the strategy itself"
FILE = click.Path(path_type=Path, readable=False)

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")
strategy_option = click.option(
    "--strategy",
    metavar="NAME|FILE",
    callback=lambda context, parameter, text: read_strategy(text),
    help=f"{', '.join(_STRATEGIES)}, or a saved one; by default knuth, and for Wordle or with "
    "weights low-average.",
)
max_guesses_option = click.option(
    "--max-guesses",
    type=int,
    metavar="N",
    help="For optimal: the tries of the whole game; 6 for wordle, 4 for fallout.",
)
first_option = click.option("--first", metavar="CODE", help="The opening; by default the best one.")
secrets_option = click.option(
    "--secrets", type=click.IntRange(1), metavar="N", help="Each guess goes to N secrets at once."
)
time_limit_option = click.option(
    "--time-limit", type=float, metavar="SECONDS", help="Take the best found by then."
)
save_option = click.option(
    "--save",
    metavar="FILE",
    help="Save the strategy as JSON; gzipped if FILE ends in .gz, and compact for .kpt.",
)
force_option = click.option(
    "--force", is_flag=True, help="Replace any file but an input or a checkpoint in use."
)
checkpoint_option = click.option(
    "--checkpoint", metavar="FILE", help="Keep the work here, and go on from it."
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address."
)
candidates_only_option = click.option(
    "--candidates-only", is_flag=True, help="Guess only codes that may be the secret."
)
threads_option = click.option(
    "--threads", type=int, metavar="N", help="By default, one for each core."
)


def objective_options(command: Command) -> Command:
    click.option(
        "--costs",
        type=whole_numbers,
        metavar="N,N,...",
        help="For cost: that of a secret found with 1, 2, ... guesses.",
    )(command)
    return click.option(
        "--objective",
        metavar="NAME",
        help=f"{', '.join(OBJECTIVES)}; by default total, and for fallout wins.",
    )(command)


def search_options(command: Command) -> Command:
    """The means of an exact search."""
    memory = click.option(
        "--memory", type=byte_size, metavar="BYTES", help="For the search's tables, as in 500MB."
    )
    no_symmetry = click.option(
        "--no-symmetry", is_flag=True, help="Relabel no pegs or symbols: slow, as a check."
    )
    for option in (scheduler_option, memory, threads_option, time_limit_option, no_symmetry):
        option(command)
    return command


def seed_option(help: str, default: str | None = None) -> Callable[[Command], Command]:
    return click.option("--seed", type=number_or_text, default=default, metavar="N", help=help)


def solver_options(command: Command) -> Command:
    """The arguments of a `Solver`."""
    seed = seed_option("For random, and for the samples of a huge board.", default="0")
    for option in (seed, time_limit_option, max_guesses_option, candidates_only_option):
        option(command)
    return strategy_option(command)


def options_given(values: Mapping[str, Any]) -> dict[str, Any]:
    """The options that were on the command line."""
    return {
        name: value
        for name, value in values.items()
        if value is not None and value is not False and value != ()
    }


def flag(name: str, value: object = None) -> str:
    """An argument of Python's as it is typed here."""
    if (name, value) == ("guesses", "any"):
        return "--any-guess"
    name = "default_weight" if name == "default" else name
    typed = ("--no-" if value is False else "--") + name.replace("_", "-")
    if value is None or isinstance(value, bool):
        return typed
    return f"{typed} {shlex.quote(str(value))}"


def warn_of_idle_limit(strategy: str | Tree) -> None:
    """A limit that was typed, and that this strategy pays no heed to."""
    if strategy != "optimal" and click.get_current_context().params["max_guesses"] is not None:
        message = "--max-guesses changes no guess of this strategy; add --strategy optimal"
        warnings.warn(message, KeypegWarning, stacklevel=2)


def output_file(path: str, kind: Kind, force: bool) -> Output:
    """A file that this command may write. Any other is refused now, before the work."""
    context = click.get_current_context()
    others = dict(_inputs())
    for name in ("checkpoint", "certificate"):
        if name != kind and context.params.get(name) is not None:
            others[context.params[name]] = f"the {name}"
    output = Output(path, kind, force, others)
    output.require_free()
    return output


def strategy_file(
    game: Game, clues: Clues, save: str | None, checkpoint: str | None, force: bool
) -> Output | None:
    """That of `--save`. A checkpoint guards itself, but does not know the command's inputs."""
    if checkpoint is not None:
        require_apart(checkpoint, "checkpoint", _inputs())
    if save is None:
        return None
    output = output_file(save, "strategy", force)
    if game.size <= MOST_NUMBERED:  # Else no tree is built at all.
        require_savable(save, view_of(game), 1 if clues else game.size)
    return output


def _inputs() -> dict[FileName | int, str]:
    """The files that this command has read, which no output may replace."""
    inputs: dict[FileName | int, str] = click.get_current_context().meta.setdefault("inputs", {})
    return inputs


def opened(path: Path) -> File:
    """A file, or standard input for -."""
    if str(path) != "-":
        _inputs()[path] = "a file that this command reads"
        if affixes := affix_file(path):
            _inputs()[affixes] = "the affix file of the dictionary"
        return path
    if not sys.stdin:
        raise KeypegError("standard input is closed, so - cannot be read; name a file")
    _inputs()[0] = "the file on standard input"
    return cast(File, getattr(sys.stdin, "buffer", sys.stdin))


def whole_numbers(text: str) -> list[int | str]:
    return [number_or_text(each) for each in text.strip("()[] ").replace(",", " ").split()]


def number_or_text(text: str) -> int | str:
    """For an option whose wrong values the library explains best."""
    return int(Decimal(text)) if re.fullmatch(r"\s*[-+]?[0-9]+\s*", text) else text


def own_tree(game: Game, clues: Clues, tree: Tree) -> Tree:
    """That of a command's file, unless the options describe another game or position."""
    if starting_clues(game, clues, tree) != tree.clues:
        raise KeypegError("the strategy starts from other clues; leave them out")
    return tree


def starting_clues(game: Game, clues: Clues, strategy: str | Tree) -> Clues:
    """Those that a saved strategy starts from, and then the others that were given."""
    if not isinstance(strategy, Tree):
        return clues
    require_same_game(strategy.game, game)
    own = dict(strategy.clues)
    for guess, reply in clues:
        if own.get(guess, reply) != reply:
            starts, told = spell_clue(guess, own[guess]), spell_clue(guess, reply)
            raise Contradiction(
                f"the strategy is for the secrets that fit {starts}, and none of them fits {told}; "
                f"mend that clue, or drop --strategy"
            )
    return [*strategy.clues, *((guess, reply) for guess, reply in clues if guess not in own)]


def byte_size(text: str) -> int:
    found = re.fullmatch(
        r"([0-9]{1,15}(?:\.[0-9]+)?(?:e[0-9]{1,2})?) ?(?:([kmgt])(i)?)?b?", text.lower()
    )
    if not found:
        raise click.BadParameter(f"{quote(text)} is not a size, such as 500MB or 2GiB.")
    unit = (1024 if found[3] else 1000) ** " kmgt".index(found[2] or " ")
    return int(float(found[1]) * unit)


def read_strategy(text: str | None) -> str | Tree | Path | None:
    if text is None or text in _STRATEGIES:
        return text
    if not os.path.exists(text):
        raise KeypegError(
            f"there is no strategy or file {quote(text)}; choose {', '.join(_STRATEGIES)}"
        )
    return strategy_in(text)


def strategy_in(path: str) -> Tree | Path:
    """Lines of games can be read only once the game is known, and a pipe may hold such."""
    _inputs()[path] = _STRATEGY
    is_pipe = os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))
    return Path(path) if is_pipe or not names_its_game(path) else Tree.load(path)


def strategy_path() -> str:
    return next(str(path) for path, what in _inputs().items() if what == _STRATEGY)


def strategy_argument(command: Command) -> Command:
    """A file, which `game_options` passes on as a tree."""
    return click.argument(
        "strategy", metavar="FILE", callback=lambda context, parameter, text: strategy_in(text)
    )(command)
