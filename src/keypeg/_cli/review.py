"""`keypeg review`."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

import click

from .. import Game, KeypegError, Reviewed, Solver, Tree
from .. import review as reviewed
from .._base.wording import count, plain
from .._game.clues import Clues
from .._game.game import view_of
from .._playing.reviews import holding_the_secret
from .._solver.arguments import fallback
from .._solver.solver import is_past_the_list
from . import options, output, tables
from .advice import saved_guess
from .board import reply_text
from .clues import TakesCodes, clue_arguments
from .games import game_options

_NOT_PROVED = "was not proved: it needs a longer --time-limit, or the board is too large."


@click.command(cls=TakesCodes)
@clue_arguments
@game_options
@click.option("--secret", metavar="CODE", help="The secret; the guesses then need no replies.")
@options.solver_options
@options.json_option
def review(game: Game, clues: Clues, as_json: bool, **settings: Any) -> None:
    """Show each guess of a finished game beside the best one.

    The best one is that of --strategy, after the clues that you had. With optimal, it also tells
    what each move cost in expected guesses.

    \b
    Examples:
      keypeg review 1234=1,1 5566=0,1 1111=0,0 3632=4,0
      keypeg review --strategy optimal --secret 3632 1122 1344
    """
    if not clues:
        raise KeypegError("there is nothing to review; give the game's clues, as in 1122=1,0")
    settings["unlisted"] = True
    options.warn_of_idle_limit(settings["strategy"])
    moves = reviewed(game, options.starting_clues(game, clues, settings["strategy"]), **settings)
    if as_json:
        rows = [move._asdict() for move in moves]
        if isinstance(tree := settings["strategy"], Tree):
            for row, on_strategy in zip(rows, _on_strategy(tree, moves), strict=True):
                row["on_strategy"] = on_strategy
        output.print_json(moves=rows)
    else:
        print_review(moves, game, settings)
        if past := _first_past_the_list(game, moves, settings["secret"]):
            tables.say(
                f"No listed secret fits once clue {past} is given, so from there on the figures "
                "are those of the further guess words that do."
            )
        if settings["strategy"] == "optimal" and not _has_costs(moves):
            tables.say(f"What the moves cost {_NOT_PROVED}")
        if (max_guesses := settings["max_guesses"]) is not None and len(moves) > max_guesses:
            allowed = count(max_guesses, "try")
            click.echo(f"The game had {allowed}, so guess {max_guesses + 1} came too late.")


def _first_past_the_list(game: Game, moves: Sequence[Reviewed], secret: str | None) -> int | None:
    if not view_of(game).guesses.words:
        return None
    game, clues = holding_the_secret(game, [(move.guess, move.feedback) for move in moves], secret)
    solver = Solver(game, strategy="simple", unlisted=True)
    for row, clue in enumerate(clues, 1):
        solver.observe(*clue)
        if is_past_the_list(solver):
            return row
    return None


def print_review(moves: Sequence[Reviewed], game: Game, settings: Mapping[str, Any]) -> None:
    """`settings` holds the arguments of the review."""
    figures = "Left", "Worst", "Expected"
    rows = [("Guess", "Reply", *figures, "Best", *figures), *map(_row, moves)]
    if not tables.fits(rows):  # Then the best guess goes under the one that was played.
        pairs = ((row[:5], (f"best: {row[5]}", "", *row[6:])) for row in rows[1:])
        rows = [rows[0][:5], *chain.from_iterable(pairs)]
    tables.print_table(rows)
    tables.say(_what_is_best(moves, game, settings), *_footnotes(moves))
    if _has_costs(moves):
        click.echo()
        _print_costs(moves, settings)


def _on_strategy(tree: Tree, moves: Sequence[Reviewed]) -> list[bool]:
    """For each move: is its best guess that of the saved strategy?"""
    clues = [(move.guess, move.feedback) for move in moves]
    return [saved_guess(tree, clues[:row]) == move.best for row, move in enumerate(moves)]


def _what_is_best(moves: Sequence[Reviewed], game: Game, settings: Mapping[str, Any]) -> str:
    strategy, max_guesses = settings["strategy"], settings["max_guesses"]
    among = ", among those that may be the secret" if settings.get("candidates_only") else ""
    if isinstance(strategy, Tree):
        off = [str(row) for row, on in enumerate(_on_strategy(strategy, moves), 1) if not on]
        other = fallback(view_of(game), strategy)
        left = f"; for move {', '.join(off)}, where the game is off it, {other}'s" if off else ""
        return f"Best is the saved strategy's guess{left}."
    if strategy != "optimal":
        return f"Best is the guess that {strategy} plays after the same clues{among}."
    if max_guesses is None:
        return f"Best is a guess with the fewest still to play on average{among}."
    allowed = count(max_guesses, "try")
    return f"Best is a guess with the surest win in {allowed}, then the soonest{among}."


def _footnotes(moves: Sequence[Reviewed]) -> Iterator[str]:
    for move in moves:
        lost = f"* {plain(move.guess)} could not win"
        if move.ruled_out_by:
            yield f"{lost}: clue {move.ruled_out_by} had ruled it out."
        elif not move.possible:
            yield f"{lost}: it is a legal guess, but never a secret."
    if any(move.best and not move.exact for move in moves):
        yield "? marks a guess that is the best that was found, and is not proved best."
    if any(move.sampled for move in moves):
        yield "~ marks a figure that is estimated from a sample."


def _has_costs(moves: Sequence[Reviewed]) -> bool:
    return any(move.expected_guesses or move.best_expected_guesses for move in moves)


def _print_costs(moves: Sequence[Reviewed], settings: Mapping[str, Any]) -> None:
    limited, only = settings["max_guesses"] is not None, settings.get("candidates_only")
    rows, lost = [("Guess", "To play", "At best", "Cost")], []
    for move in moves:
        own, best = move.expected_guesses, move.best_expected_guesses
        cost = "?"
        if own and best:
            lost.append(own - best)
            sign = "+" if own > best else ""
            cost = "best" if move.guess == move.best else f"{sign}{_average(own - best)}"
        rows.append((plain(move.guess), _average(own), _average(best), cost))
    tables.say("The guesses still to play on average, if the quickest play follows:")
    tables.print_table(rows)
    if min(lost, default=0) < 0:
        tables.say("A cost below 0 is a guess that is quicker on average than Best, but riskier.")
    if len(lost) < len(moves):
        barred = " With --candidates-only, a guess that cannot win has none." if only else ""
        tables.say(f"A ? {_NOT_PROVED}{barred}")
    elif any(lost) or (limited and any(move.guess != move.best for move in moves)):
        tables.say(f"In all, the moves cost {_average(sum(lost))} guesses.")
    else:
        tables.say("No move could have been better.")


def _average(guesses: float | None) -> str:
    """A cost of one guess in all of a large game does not round to nothing."""
    return "?" if guesses is None else f"{guesses:.{6 if 0 < abs(guesses) < 0.001 else 3}f}"


def _row(move: Reviewed) -> tuple[str, ...]:
    best = "same" if move.best == move.guess else plain(move.best or "")
    return (
        plain(move.guess) + ("" if move.possible else " *"),
        reply_text(move.feedback),
        output.figure(move.remaining),
        *(output.figure(each, move.sampled) for each in (move.worst, move.expected)),
        best if move.exact else f"{best} ?".lstrip(),
        output.figure(move.best_remaining),
        *(output.figure(each, move.sampled) for each in (move.best_worst, move.best_expected)),
    )
