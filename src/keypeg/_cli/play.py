"""`keypeg play`."""

from typing import Any

import click

from .. import Game, KeypegError, Match, Solver, Undecided, review
from .._base.wording import count, plain
from . import options
from .advice import advice, secrets_left
from .board import BoardView
from .colors import bold
from .games import game_options
from .prompts import Keyword, Prompter
from .review import print_review
from .tables import say

_KEYWORDS = {
    Keyword.HINT: "suggest a guess",
    Keyword.LIST: "show the secrets that fit your clues",
    Keyword.GIVE_UP: "see the secret, and the review",
}


@click.command()
@game_options
@click.option(
    "--max-guesses",
    "--tries",
    type=int,
    metavar="N",
    help="Your tries; 6 for wordle, 4 for fallout.",
)
@options.seed_option("The same N hides the same secret.")
@click.option("--secret", metavar="CODE", help="Hide this secret.")
@options.strategy_option
@click.option(
    "--time-limit",
    default=2.0,
    metavar="SECONDS",
    help="For a hint, and for each move of the review; by default 2.",
)
def play(game: Game, seed: int | None, secret: str | None, **settings: Any) -> None:
    """Guess the computer's secret. The game ends with a review of your guesses.

    For Wordle, add --game wordle --words FILE.

    \b
    Examples:
      keypeg play
      keypeg play --game bulls-and-cows --tries 7
      keypeg play --symbols red,green,blue,yellow,white,black
    """
    hidden = game.random_secret(seed) if secret is None else secret
    match = Match(game, [hidden], max_guesses=settings["max_guesses"])
    solver, board = Solver(game, **settings), BoardView(game)
    prompter = Prompter(game, f"{board.rules()}\nType a guess, or:", _KEYWORDS)
    keywords = ", ".join(map(prompter.name, (Keyword.HINT, Keyword.GIVE_UP, Keyword.HELP)))
    say(f"{board.rules()}\nI have hidden one. Type a guess, or {keywords}.\n")

    while not match.over:
        number = len(match.clues()) + 1
        limit = f" of {match.max_guesses}" * bool(match.max_guesses)
        entry = prompter.ask(f"Guess {number}{limit}: ", match.guess)
        if entry is Keyword.QUIT:
            return
        if entry is Keyword.GIVE_UP:
            match.resign()
        elif isinstance(entry, Keyword):
            _help_out(solver, match, entry, settings)
        else:
            board.put(match.clues())

    clues = match.clues()
    if match.winner is None:
        why = "No tries are left. " * (len(clues) == match.max_guesses)
        click.echo(f"\n{why}The secret was {board.code(match.secret() or '')}")
    else:
        click.echo("\n" + bold(f"You found it in {count(len(clues), 'guess')}!"))
    if clues:
        click.echo()
        print_review(review(game, clues, secret=hidden, **settings))


def _help_out(solver: Solver, match: Match, keyword: Keyword, settings: dict[str, Any]) -> None:
    """The solver catches up only now, so that no guess waits for it."""
    try:
        for clue in match.clues()[len(solver.clues) :]:
            solver.observe(*clue)
        solver.suggest()
        if keyword is Keyword.HINT:
            say(*advice(solver, settings))
        else:
            click.echo(secrets_left(solver))
    except Undecided:
        click.echo("No secret that fits was found in time; ask again, or play on.")
    except KeypegError as error:
        say(plain(f"No help is at hand: {error}."))
