"""`keypeg solve`."""

from functools import partial
from typing import Any

import click

from .. import Game, InvalidCode, KeypegError, Solver, Tree, best_known, build, optimize
from .._base.wording import plain, quote
from .._game.clues import Clues
from .._game.game import view_of
from .._playing.reviews import require_fitting
from .._solver.arguments import fallback
from . import options, output, signals, tables
from .advice import first_departure
from .board import reply_text
from .clues import TakesCodes, clue_arguments
from .dask import dask_executor
from .games import game_options


@click.command(cls=TakesCodes)
@clue_arguments
@game_options
@options.strategy_option
@options.first_option
@options.candidates_only_option
@options.max_guesses_option
@click.option("--secret", metavar="CODE", help="Play this secret alone, and show each move.")
@click.option("--effort", type=int, metavar="N", help="For local-search; by default 2.")
@options.seed_option("For local-search and random: another N gives another tree.", default="0")
@options.threads_option
@options.checkpoint_option
@options.scheduler_option
@options.save_option
@options.force_option
@options.json_option
def solve(
    game: Game,
    clues: Clues,
    strategy: Any,  # A name or a Tree.
    first: str | None,
    candidates_only: bool,
    max_guesses: int | None,
    secret: str | None,
    effort: int | None,
    seed: int,
    threads: int | None,
    checkpoint: str | None,
    scheduler: str | None,
    save: str | None,
    force: bool,
    as_json: bool,
) -> None:
    """Play a strategy against every secret that fits the clues, or against one.

    \b
    Examples:
      keypeg solve --game 5x8
      keypeg solve --game bulls-and-cows --strategy entropy
      keypeg solve --game 6x8 --strategy local-search --save 6x8.kpt
      keypeg solve --secret 3632
    """
    options.warn_of_idle_limit(strategy)
    clues = options.starting_clues(game, clues, strategy)
    whole = {"save": save, "effort": effort, "checkpoint": checkpoint, "scheduler": scheduler}
    if secret is not None:
        if given := list(options.options_given(whole)):
            raise KeypegError(f"--{given[0]} needs the strategy for every secret; drop --secret")
        require_fitting(game, secret, clues)
        settings: dict[str, Any] = {"candidates_only": candidates_only, "max_guesses": max_guesses}
        solver = Solver(game, strategy=strategy, clues=clues, seed=seed, **settings)
        if first is not None and candidates_only and not solver.rate(first).possible:
            raise InvalidCode(
                f"--first {quote(first)} cannot be the secret; drop it or --candidates-only"
            )
        _play(solver, secret, first, as_json)
        if isinstance(strategy, Tree) and (row := first_departure(strategy, solver.clues)):
            other = fallback(view_of(game), strategy)
            output.warn(f"the game left the saved strategy at guess {row}, and went on by {other}")
        return
    saved = options.strategy_file(game, clues, save, checkpoint, force)
    if isinstance(strategy, Tree):
        further = first, candidates_only or None, effort, checkpoint, scheduler
        if clues != strategy.clues or any(each is not None for each in further):
            raise KeypegError(
                "a saved strategy has its own game and guesses; drop the other options"
            )
        tree = strategy
    else:
        make = partial(build, strategy=strategy, effort=effort, seed=seed)
        if strategy == "optimal":
            make = partial(optimal_tree, max_guesses=max_guesses)
        with dask_executor(scheduler) as executor, output.progress_bar("Solving") as progress:
            tree = make(
                game,
                clues=clues,
                checkpoint=checkpoint,
                executor=executor,
                first=first,
                candidates_only=candidates_only,
                threads=threads,
                progress=progress,
            )
    failure = None
    try:
        if saved:
            with signals.deferred():
                saved.require_free()
                tree.save(saved.path)
    except (KeypegError, MemoryError) as error:
        failure = error
    try:
        if as_json:
            output.print_figures(output.tree_figures(tree), failure)
        else:
            output.print_tree(tree)
    finally:  # The failure gives the status, even if the output is gone too.
        if failure:
            raise failure


def optimal_tree(game: Game, max_guesses: int | None, **options: Any) -> Tree:
    """The least total; or within `max_guesses`, the most wins."""
    if max_guesses is not None:
        return optimize(game, objective="wins", max_guesses=max_guesses, **options).tree
    limited = any(map(options.get, ("clues", "first", "candidates_only")))
    shipped = None if limited else best_known(game)
    return (shipped if shipped and shipped.proven else optimize(game, **options)).tree


def _play(solver: Solver, secret: str, first: str | None, as_json: bool) -> None:
    moves = []
    guess = solver.suggest() if first is None else first
    while guess is not None:
        solver.observe(guess, solver.game.score(secret, guess))
        moves.append((*solver.clues[-1], solver.remaining))
        guess = solver.suggest()
    if as_json:
        keys = ("guess", "feedback", "remaining")
        output.print_json(moves=[dict(zip(keys, move, strict=True)) for move in moves])
    else:
        rows = [
            (plain(code), reply_text(reply), output.figure(left)) for code, reply, left in moves
        ]
        tables.print_table([("Guess", "Reply", "Left"), *rows])
