"""`keypeg compare`."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from .. import Game, KeypegError, TooLarge, Tree, Undecided, best_known, build, optimize
from .._base.errors import located
from .._base.wording import plain, quote
from .._game.clues import Clues
from .._runtime.monitor import ProgressFunction
from . import options, output, plots, tables
from .games import game_options
from .help import GroupedHelp
from .solve import optimal_tree

_USUAL = ("simple", "knuth", "expected-size", "entropy", "most-parts", "low-average")
_QUICK_SECRETS, _QUICK_SECONDS = 10_000, 2


@click.command(cls=GroupedHelp)
@click.argument(
    "strategies",
    metavar="[STRATEGY]...",
    nargs=-1,
    callback=lambda context, parameter, texts: [
        (text, options.read_strategy(text)) for text in texts or _USUAL
    ],
)
@game_options
@options.first_option
@options.candidates_only_option
@options.seed_option("For local-search and random.", default="0")
@options.threads_option
@click.option("--plot", metavar="FILE", help="Draw the histograms, as .png, .svg or .pdf.")
@options.force_option
@options.json_option
def compare(
    game: Game,
    strategies: Sequence[tuple[str, Any]],
    seed: int,
    plot: str | None,
    force: bool,
    as_json: bool,
    **given: Any,
) -> None:
    """Set strategies side by side: names, files, and optimal.

    With none it takes the usual ones. It adds the optimum if that comes with keypeg, or is proved
    within two seconds. --first and --candidates-only hold for all but the files.

    \b
    Examples:
      keypeg compare
      keypeg compare knuth entropy best.json.gz --plot histograms.svg
    """
    if plot is not None:
        plots.require_plottable(plot)
        drawn = options.output_file(plot, "drawing", force)
    given["clues"] = _common_clues(game, strategies)
    trees, optimum = [], None
    with output.progress_bar("Solving") as given["progress"]:
        for name, strategy in strategies:
            trees.append((name, _tree(game, strategy, seed, given)))
        if "optimal" not in dict(strategies):
            optimum = _quick_optimum(game, **given)
    shown = [*trees, ("optimal", optimum)] if optimum else trees
    if as_json:
        output.print_json(
            strategies=[_figures(*each) for each in trees],
            optimum=optimum and _figures("optimal", optimum),
        )
    else:
        _print_trees(shown)
    if plot is not None:
        drawn.require_free()
        plots.plot_histograms(shown, plot)


def _common_clues(game: Game, strategies: Sequence[tuple[str, object]]) -> Clues:
    """Those that the saved strategies start from."""
    starts = []
    for name, strategy in strategies:
        if isinstance(strategy, Tree):
            try:
                starts.append(options.starting_clues(game, [], strategy))
            except KeypegError as error:
                raise located(error, f"in {quote(name)}, ") from None
    if any(set(clues) != set(starts[0]) for clues in starts):
        raise KeypegError("the saved strategies start from different clues; compare those alike")
    return starts[0] if starts else []


def _tree(game: Game, strategy: Any, seed: int, given: dict[str, Any]) -> Tree:
    if isinstance(strategy, Tree):
        return strategy
    if isinstance(strategy, Path):
        return Tree.load(strategy, game=game, clues=given["clues"])
    if strategy == "optimal":
        return optimal_tree(game, None, **given)
    return build(game, strategy=strategy, seed=seed, **given)


def _quick_optimum(
    game: Game, threads: int | None, progress: ProgressFunction | None, **limits: Any
) -> Tree | None:
    result = None if any(limits.values()) else best_known(game)
    if result is None and game.size <= _QUICK_SECRETS:
        with suppress(TooLarge, Undecided):
            result = optimize(
                game, time_limit=_QUICK_SECONDS, threads=threads, progress=progress, **limits
            )
    return result.tree if result and result.proven else None


def _figures(name: str, tree: Tree) -> dict[str, object]:
    return {"name": name, **{key: getattr(tree, key) for key in output.OF_TREE}}


def _print_trees(trees: Sequence[tuple[str, Tree]]) -> None:
    total = "Total" if trees[0][1].game.weights is None else "Weighted total"
    rows = [["Strategy", "First", total, "Average", "Worst"]]
    for name, tree in trees:
        figures = str(tree.total), f"{tree.average:.4f}", str(tree.worst)
        rows.append([plain(name), plain(tree.first), *figures])
    tables.print_table(rows)
    click.echo()
    deepest = max(tree.worst for _, tree in trees)
    columns = [["Guesses", *map(str, range(1, deepest + 1))]]
    for name, tree in trees:
        counts = [f"{secrets:,}" for secrets in tree.histogram]
        columns.append([plain(name), *counts, *[""] * (deepest - tree.worst)])
    tables.print_table(columns if tables.fits(columns) else list(zip(*columns, strict=True)))
