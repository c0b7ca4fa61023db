"""`keypeg hint`."""

from typing import Any

import click

from .. import Game, Rating, Solver, TooLarge, Tree
from .._base.wording import count, plain
from .._game.clues import Clues
from .._game.game import view_of
from . import options, output, tables
from .advice import advice, candidates_in_hand, saved_guess, secrets_left
from .board import BoardView
from .clues import TakesCodes, clue_arguments
from .colors import wants_color
from .games import game_options
from .odds import odds_lines, settled, unplaced

_CANDIDATES_SHOWN = 20


@click.command(cls=TakesCodes)
@clue_arguments
@game_options
@options.solver_options
@click.option("--top", type=click.IntRange(1), metavar="N", help="Show the N best guesses.")
@click.option("--list", "list_all", is_flag=True, help="List every secret that is left.")
@click.option("--odds", is_flag=True, help="Show the chance of each symbol at each peg.")
@options.json_option
def hint(
    game: Game,
    clues: Clues,
    top: int | None,
    list_all: bool,
    odds: bool,
    as_json: bool,
    **settings: Any,
) -> None:
    """Suggest the next guess, and say why, and what is left.

    A clue is one argument, GUESS=BULLS,COWS: bulls are right symbols in the right place, and cows
    are right symbols in a wrong one.

    With --game wordle --words FILE it is GUESS=MARKS, as in crane=--Y-G: G is green, Y yellow
    and - grey.

    \b
    Examples:
      keypeg hint 1122=1,0 1344=0,1
      keypeg hint 1122=0,3 2213=2,2 --odds
      keypeg hint --strategy optimal 1123=0,1
      keypeg hint --game bulls-and-cows 0123=1A1B --top 5
    """
    options.warn_of_idle_limit(settings["strategy"])
    clues = options.starting_clues(game, clues, settings["strategy"])
    solver = Solver(game, clues=clues, **settings)
    guess = solver.suggest()
    if list_all and solver.in_hand != solver.remaining:
        raise TooLarge("too many secrets may be left to list; add clues, or drop --list")
    candidates = candidates_in_hand(solver, None if list_all else _CANDIDATES_SHOWN)
    ranking = solver.rank(top or 0)
    strategy, sampled = settings["strategy"], solver.in_hand != solver.remaining
    if as_json:
        fields: dict[str, object] = {
            "guess": guess,
            "possible": guess and solver.rate(guess).possible,
            "exact": solver.exact,
            "remaining": solver.remaining,
            "candidates": candidates,
        }
        if isinstance(strategy, Tree) and guess is not None:
            fields["on_strategy"] = saved_guess(strategy, solver.clues) == guess
        if solver.outlook:
            fields["outlook"] = solver.outlook._asdict()
        if top:
            fields |= {"top": [each._asdict() for each in ranking], "sampled": sampled}
        if odds:
            fields |= _odds_fields(solver)
        output.print_json(**fields)
        return
    if clues and view_of(game).has_marks and wants_color():  # To hold against the real game.
        click.echo(BoardView(game).rows(solver.clues) + "\n")
    if guess is None:
        click.echo(f"Solved: the secret is {plain(candidates[0])}.")
        return

    tables.say(*advice(solver, settings))
    if 1 < len(candidates) == solver.remaining:
        click.echo(secrets_left(solver, None))
    if odds:
        tables.say("", *odds_lines(solver))
    if ranking:
        click.echo()
        tables.print_table(
            [("Guess", "Possible", "Worst", "Expected", "Entropy", "Parts"), *map(_row, ranking)]
        )
        if sampled:
            tables.say(f"These figures are estimated from {count(solver.in_hand, 'secret')}.")
        if len(ranking) > 1 and (strategy == "optimal" or isinstance(strategy, Tree)):
            order = "entropy" if strategy == "optimal" else "knuth"
            tables.say(
                f"Only the first is the strategy's choice; the others are ranked by {order}."
            )


def _odds_fields(solver: Solver) -> dict[str, object]:
    return {
        "odds": solver.odds().tolist(),
        "symbols": solver.game.symbols,
        "settled": settled(solver),
        "unplaced": unplaced(solver),
        "in_hand": solver.in_hand,
    }


def _row(rating: Rating) -> tuple[str, ...]:
    figures = (
        f"{rating.worst:,}",
        f"{rating.expected:,.2f}",
        f"{rating.entropy:.3f}",
        str(rating.parts),
    )
    return plain(rating.guess), "yes" if rating.possible else "no", *figures
