"""`keypeg play`."""

from typing import Any

import click

from .. import Game, KeypegError, Match, Solver, Undecided, review
from .._base.wording import count, plain
from .._playing.reviews import against_hardest_replies
from . import options
from .advice import advice, likeliest_line, secrets_left
from .board import BoardView
from .colors import bold
from .games import game_options
from .help import GroupedHelp
from .many import play_many
from .prompts import Keyword, Prompter
from .review import print_review
from .tables import say

_KEYWORDS = {
    Keyword.HINT: "suggest a guess",
    Keyword.LIST: "show the secrets that fit your clues",
    Keyword.GIVE_UP: "see the secret, and the review",
}


@click.command(cls=GroupedHelp)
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
@click.option(
    "--evil", is_flag=True, help="Hide no secret, and give the reply that leaves the most."
)
@options.strategy_option
@options.secrets_option
@click.option(
    "--time-limit",
    default=2.0,
    metavar="SECONDS",
    help="For a hint, an evil reply, and each move of the review; by default 2.",
)
def play(
    game: Game, seed: int | None, secret: str | None, evil: bool, secrets: int, **settings: Any
) -> None:
    """Guess the computer's secret. The game ends with a review of your guesses.

    \b
    Examples:
      keypeg play
      keypeg play --game wordle
      keypeg play --game quordle
      keypeg play --evil
      keypeg play --game bulls-and-cows --tries 7
      keypeg play --symbols red,green,blue,yellow,white,black
    """
    if secrets > 1:
        play_many(game, secrets, seed, secret, settings)
        return
    if evil and secret is not None:
        raise KeypegError("--evil hides no secret; drop --secret, or --evil")
    hidden = game.random_secret(seed) if secret is None and not evil else secret
    match = Match(game, [hidden], max_guesses=settings["max_guesses"])
    solver, board = Solver(game, seed=(seed or 0) if evil else 0, **settings), BoardView(game)
    prompter = Prompter(game, f"{board.rules()}\nType a guess, or:", _KEYWORDS)
    keywords = ", ".join(map(prompter.name, (Keyword.HINT, Keyword.GIVE_UP, Keyword.HELP)))
    host = "I have hidden one."
    if evil:
        sampled = "" if solver.in_hand == solver.remaining else " of a sample"
        host = f"I hide none, and give the reply that leaves the most{sampled}."
    say(f"{board.rules()}\n{host} Type a guess, or {keywords}.\n")

    def answer(guess: str) -> None:
        match.guess(guess, _caught_up(solver, match).hardest_reply(guess) if evil else None)

    while not match.over:
        number = len(match.clues()) + 1
        limit = f" of {match.max_guesses}" if match.max_guesses else ""
        entry = prompter.ask(f"Guess {number}{limit}: ", answer)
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
        why = "No tries are left. " if len(clues) == match.max_guesses else ""
        click.echo(f"\n{why}{_disclosure(solver, match, board)}")
    else:
        click.echo("\n" + bold(f"You found it in {count(len(clues), 'guess')}!"))
    if clues:
        moves = review(game, clues, secret=hidden, **settings)
        if evil:
            moves = [*map(against_hardest_replies, moves)]
        click.echo()
        print_review(moves, game, settings)


def _caught_up(solver: Solver, match: Match) -> Solver:
    """The solver learns the clues only when it is needed, so that no other guess waits for it."""
    for clue in match.clues()[len(solver.clues) :]:
        solver.observe(*clue)
    return solver


def _disclosure(solver: Solver, match: Match, board: BoardView) -> str:
    if (secret := match.secret()) is not None:
        return f"The secret was {board.code(secret)}"
    remaining, one = _caught_up(solver, match).remaining, board.code(next(solver.candidates()))
    if remaining == 1:
        return f"Only one secret was left: {one}"
    if remaining is None:
        return f"The secret could have been {one}"
    return f"{remaining:,} secrets were left, such as {one}"


def _help_out(solver: Solver, match: Match, keyword: Keyword, settings: dict[str, Any]) -> None:
    try:
        _caught_up(solver, match).suggest()
        if keyword is Keyword.HINT:
            say(*advice(solver, settings), *likeliest_line(solver))
        else:
            click.echo(secrets_left(solver))
    except Undecided:
        click.echo("No secret that fits was found in time; ask again, or play on.")
    except KeypegError as error:
        say(plain(f"No help is at hand: {error}."))
