"""The options that commands share, apart from those of the game."""

import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import click

from .. import KeypegError, Tree
from .._base.wording import quote
from .._game.clues import ClueLike
from .._partition.strategies import NAMES
from .._runtime.saving import require_writable

Command = Callable[..., None]

_STRATEGIES = (*NAMES, "optimal")
FILE = click.Path(path_type=Path, readable=False)

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")
strategy_option = click.option(
    "--strategy",
    metavar="NAME|FILE",
    callback=lambda context, parameter, text: _strategy(text),
    help=f"{', '.join(_STRATEGIES)}, or a saved one; by default knuth, and for fallout optimal.",
)
max_guesses_option = click.option(
    "--max-guesses",
    type=int,
    metavar="N",
    help="For optimal: the tries of the whole game; 4 for fallout.",
)
first_option = click.option("--first", metavar="CODE", help="The opening; by default the best one.")
time_limit_option = click.option(
    "--time-limit", type=float, metavar="SECONDS", help="Take the best found by then."
)
save_option = click.option(
    "--save",
    metavar="FILE",
    callback=lambda context, parameter, path: _writable(path),
    help="Save the strategy as JSON; gzipped if FILE ends in .gz.",
)
candidates_only_option = click.option(
    "--candidates-only", is_flag=True, help="Guess only codes that may be the secret."
)
threads_option = click.option(
    "--threads", type=int, metavar="N", help="By default, one for each core."
)


def solver_options(command: Command) -> Command:
    """The arguments of a `Solver`."""
    seed_option = click.option(
        "--seed", default=0, metavar="N", help="For the samples of a board too large to list."
    )
    for option in (seed_option, time_limit_option, max_guesses_option, candidates_only_option):
        option(command)
    return strategy_option(command)


def clue_arguments(command: Command) -> Command:
    """Clues as arguments, and from a file; `game_options` joins them as `clues`."""
    click.option(
        "--clues", "clue_file", type=FILE, metavar="FILE", help="Clues from a file, a line each."
    )(command)
    return click.argument("typed", metavar="[CLUE]...", nargs=-1)(command)


def options_given(values: Mapping[str, Any]) -> dict[str, Any]:
    """The options that were on the command line."""
    return {
        name: value
        for name, value in values.items()
        if value is not None and value is not False and value != ()
    }


def flag(name: str) -> str:
    """An option as it is typed."""
    return f"--{name.replace('_', '-')}"


def starting_clues(clues: list[ClueLike], strategy: str | Tree) -> list[ClueLike]:
    """Those that were given; failing that, those that a saved strategy starts from."""
    return list(strategy.clues) if isinstance(strategy, Tree) and not clues else clues


def byte_size(text: str) -> int:
    found = re.fullmatch(
        r"([0-9]{1,15}(?:\.[0-9]+)?(?:e[0-9]{1,2})?) ?(?:([kmgt])(i)?)?b?", text.lower()
    )
    if not found:
        raise click.BadParameter(f"{quote(text)} is not a size, such as 500MB or 2GiB.")
    unit = (1024 if found[3] else 1000) ** " kmgt".index(found[2] or " ")
    return int(float(found[1]) * unit)


def _strategy(text: str | None) -> str | Tree | None:
    if text is None or text in _STRATEGIES:
        return text
    if not os.path.exists(text):
        raise KeypegError(
            f"there is no strategy or file {quote(text)}; choose {', '.join(_STRATEGIES)}"
        )
    return Tree.load(text)


def _writable(path: str | None) -> str | None:
    if path is not None:
        require_writable(path)
    return path
