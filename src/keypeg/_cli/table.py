"""`keypeg table`."""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from itertools import product
from operator import mul
from time import monotonic, process_time
from typing import Any

import click

from .. import Game, Infeasible, InvalidGame, TooLarge, Undecided, build, optimize
from .._base.checks import seconds
from .._base.wording import count, quote
from .._game.presets import PRESETS
from .._partition.strategies import NAMES
from .._planning.criterion import check_costs, check_goal
from .._runtime.monitor import ProgressFunction
from . import options, output, signals
from .dask import dask_executor
from .games import RULE_OPTIONS, board_game
from .grids import FORMATS, Row, print_grid
from .help import GroupedHelp
from .statuses import SIGNALLED
from .verdicts import BEST

_MOST_NUMBERS = 100
_FIGURES = {"total": "total", "worst": "worst case", "wins": "number of wins", "cost": "cost"}
_RULES = ("game", "no_repeats", "guess_repeats", "no_leading_zero", "feedback", "hard")


def _numbers(text: str) -> list[int]:
    numbers: set[int] = set()
    for piece in text.split(","):
        found = re.fullmatch(r" *([0-9]{1,6})(?: *(?:-|\.\.) *([0-9]{1,6}))? *", piece)
        if not found or int(found[2] or found[1]) < int(found[1]):
            raise click.BadParameter(f"{quote(text)} is not a rising range, such as 2-8 or 2,4-6.")
        numbers.update(range(int(found[1]), int(found[2] or found[1]) + 1))
        if len(numbers) > _MOST_NUMBERS:
            raise click.BadParameter(f"{quote(text)} has more than {_MOST_NUMBERS} numbers.")
    return sorted(numbers)


def _rule_options(command: options.Command) -> options.Command:
    for option in reversed(RULE_OPTIONS):
        option(command)
    return command


@click.command(cls=GroupedHelp)
@click.option(
    "--pegs", "all_pegs", type=_numbers, default="2-4", metavar="N-N", help="By default 2-4."
)
@click.option(
    "--colors",
    "--colours",
    "all_colors",
    type=_numbers,
    default="2-8",
    metavar="N-N",
    help="By default 2-8.",
)
@click.option("--game", type=click.Choice(PRESETS), help="Take the rules of this board.")
@_rule_options
@options.objective_options
@click.option("--max-guesses", type=int, metavar="N", help="The guesses allowed.")
@click.option(
    "--strategy",
    type=click.Choice([*NAMES, "optimal"]),
    default="optimal",
    metavar="NAME",
    help=f"In place of the optimum: {', '.join(NAMES)}.",
)
@options.candidates_only_option
@options.search_options
@click.option(
    "--format", "form", type=click.Choice(FORMATS, case_sensitive=False), default=FORMATS[0]
)
@options.json_option
def table(
    all_pegs: list[int],
    all_colors: list[int],
    form: str,
    scheduler: str | None,
    as_json: bool,
    **given: Any,
) -> None:
    """Solve a range of boards, smallest first, and print their table.

    --time-limit is for each board. On Ctrl-C it prints what is done.

    \b
    Examples:
      keypeg table --pegs 2-4 --colors 2-6
      keypeg table --pegs 2-3 --objective worst --format latex
      keypeg table --no-repeats --strategy knuth --format csv
    """
    rules = options.options_given({name: given.pop(name) for name in _RULES})
    given["objective"] = given["objective"] or "total"
    check_costs(given["objective"], given["costs"])
    check_goal(given["objective"], given["max_guesses"])
    seconds("time_limit", given["time_limit"])
    games, rows = _boards(all_pegs, all_colors, rules), []
    with dask_executor(scheduler) as given["executor"], signals.noted() as received:
        for number, game in enumerate(games, 1):
            label = f"{game.pegs}x{game.colors} ({number} of {len(games)})"
            with output.progress_bar(label) as show:
                wanted = not received
                rows.append(_row(game, wanted, progress=output.until(received, show), **given))
    if as_json:
        output.print_json(rows=[row._asdict() for row in sorted(rows)])
    else:
        print_grid(form, all_pegs, all_colors, rows, _title(**given))
    if received:
        raise click.exceptions.Exit(SIGNALLED + received[0])


def _boards(all_pegs: list[int], all_colors: list[int], rules: dict[str, Any]) -> list[Game]:
    games, refusal = [], None
    for pegs, colors in product(all_pegs, all_colors):
        board: dict[str, Any] = {"pegs": pegs, "colors": colors}
        if "no_leading_zero" in rules and colors < 10:  # Its symbols would start at 1.
            board["symbols"] = [*map(str, range(colors))]
        try:
            games.append(board_game(rules | board))
        except InvalidGame as error:
            refusal = error
    if refusal and not games:
        raise refusal
    return sorted(games, key=lambda game: game.size)


def _row(game: Game, wanted: bool, strategy: str, **given: Any) -> Row:
    started, figures = process_time(), (None, None, False)
    solve: Callable[..., Any] = _optimum if strategy == "optimal" else _of_strategy
    if wanted:
        with suppress(TooLarge, Undecided):
            figures = solve(game, strategy, **given)
    return Row(game.pegs, game.colors, game.size, *figures, round(process_time() - started, 3))


def _optimum(
    game: Game, _: str, no_symmetry: bool, **given: Any
) -> tuple[int | None, int | None, bool]:
    try:
        result = optimize(game, symmetry=not no_symmetry, **given)
    except Infeasible:
        return None, None, True
    return result.value, result.bound, result.proven


def _of_strategy(
    game: Game,
    strategy: Any,
    objective: str,
    costs: list[int] | None,
    max_guesses: int | None,
    time_limit: float | None,
    progress: ProgressFunction,
    **given: Any,
) -> tuple[int | None, None, bool]:
    """With no value, it is certain that the strategy does not find every secret in time."""
    end = monotonic() + (math.inf if time_limit is None else time_limit)
    del given["memory"], given["no_symmetry"]
    tree = build(
        game, strategy=strategy, progress=lambda now: progress(now) or monotonic() > end, **given
    )
    found = tree.histogram[:max_guesses][: len(costs) if costs else None]
    if objective == "wins":
        return sum(found), None, False
    if found != tree.histogram:
        return None, None, True
    if costs:
        return sum(map(mul, found, costs)), None, False
    return getattr(tree, objective), None, False


def _title(strategy: str, objective: str, max_guesses: int | None, **given: Any) -> str:
    figure = BEST[objective] if strategy == "optimal" else f"{_FIGURES[objective]} of {strategy}"
    within = f" within {count(max_guesses, 'guess')}" if max_guesses else ""
    return f"The {figure}{within}{', guessing only candidates' if given['candidates_only'] else ''}"
