"""`keypeg hint`."""

from typing import Any

import click

from .. import Game, Rating, Solver, TooLarge, Tree
from .._base.wording import count, plain
from .._game.clues import Clues
from .._game.game import view_of
from .._solver.arguments import fallback
from .._solver.solver import is_past_the_list
from . import options, output, tables
from .advice import (
    CANDIDATES_SHOWN,
    advice,
    candidates_in_hand,
    likeliest_line,
    mending,
    mending_line,
    next_guess,
    saved_guess,
    secrets_left,
)
from .board import BoardView
from .clues import TakesCodes, clue_arguments
from .colors import wants_color
from .games import game_options
from .many import hint_for_many
from .odds import odds_lines, settled, unplaced


@click.command(cls=TakesCodes)
@clue_arguments
@game_options
@options.solver_options
@options.first_option
@options.secrets_option
@click.option("--top", type=click.IntRange(1), metavar="N", help="Show the N best guesses.")
@click.option("--list", "list_all", is_flag=True, help="List every secret that is left.")
@click.option("--odds", is_flag=True, help="Show the chance of each symbol at each peg.")
@options.json_option
def hint(
    game: Game,
    clues: Clues,
    first: str | None,
    secrets: int,
    top: int | None,
    list_all: bool,
    odds: bool,
    as_json: bool,
    **settings: Any,
) -> None:
    """Suggest the next guess, and say why, and what is left.

    A clue is one argument, GUESS=BULLS,COWS: bulls are right symbols in the right place, and cows
    are right symbols in a wrong one.

    With --game wordle it is GUESS=MARKS, as in crane=--Y-G: G is green, Y yellow and - grey. For
    several secrets, a / stands between their replies.

    \b
    Examples:
      keypeg hint 1122=1,0 1344=0,1
      keypeg hint --game wordle crane=--Y-G
      keypeg hint --game dordle crane=--Y-G/G----
      keypeg hint 1122=0,3 2213=2,2 --odds
      keypeg hint --strategy optimal 1123=0,1
      keypeg hint --game bulls-and-cows 0123=1A1B --top 5
    """
    if secrets > 1:
        hint_for_many(game, secrets, clues, first, list_all, as_json, settings)
        return
    settings["unlisted"] = True
    options.warn_of_idle_limit(settings["strategy"])
    clues = options.starting_clues(game, clues, settings["strategy"])
    solver = Solver(game, clues=clues, **settings)
    guess = next_guess(solver, first)
    if list_all and solver.in_hand != solver.remaining:
        raise TooLarge("too many secrets may be left to list; add clues, or drop --list")
    candidates = candidates_in_hand(solver, None if list_all else CANDIDATES_SHOWN)
    ranking = solver.rank(top or 0)
    strategy, sampled = settings["strategy"], solver.in_hand != solver.remaining
    if as_json:
        fields: dict[str, object] = {
            "guess": guess,
            "possible": guess and solver.rate(guess).possible,
            "exact": solver.exact,
            "remaining": solver.remaining,
            "candidates": candidates,
            "unlisted": solver.unlisted,
        }
        if likeliest_line(solver):
            fields["likeliest"] = solver.likeliest()
        if is_past_the_list(solver):
            fields["repairs"] = [repair._asdict() for repair in mending(solver)]
        if isinstance(strategy, Tree) and guess is not None:
            fields["on_strategy"] = saved_guess(strategy, solver.clues) == guess
        if strategy == "optimal" and guess == solver.suggest() and solver.outlook:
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

    tables.say(*advice(solver, settings, first), *likeliest_line(solver))
    if 1 < len(candidates) == solver.remaining:
        click.echo(secrets_left(solver, None))
    if lines := mending_line(solver):
        tables.say(*lines)
    if odds:
        tables.say("", *odds_lines(solver))
    if ranking:
        click.echo()
        tables.print_table(
            [("Guess", "Possible", "Worst", "Expected", "Entropy", "Parts"), *map(_row, ranking)]
        )
        if sampled:
            tables.say(f"These figures are estimated from {count(solver.in_hand, 'secret')}.")
        if len(ranking) > 1 and (strategy in ("optimal", "random") or isinstance(strategy, Tree)):
            order = fallback(view_of(game), strategy)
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
