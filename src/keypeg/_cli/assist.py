"""`keypeg assist`."""

from typing import Any

import click

from .. import Contradiction, Game, InvalidFeedback, KeypegError, Solver, Undecided
from .._clues import ClueLike, read_clue, read_clues, write_clues
from .._errors import Repair
from .._feedback import Feedback, spell, spell_clue
from .._text.clues import looks_like_clue
from .._wording import count, quote
from . import options
from .advice import advice, secrets_left
from .board import BoardView, bold
from .games import game_options
from .prompts import Order, Prompter

Clues = list[tuple[str, Feedback]]

_ORDERS = {Order.UNDO: "take back the last clue", Order.LIST: "show the secrets that are left"}


@click.command()
@options.clue_arguments
@game_options
@options.solver_options
def assist(game: Game, clues: list[ClueLike], **style: Any) -> None:
    """Suggest each guess of a real game, and ask for its reply.

    Clues that you have already may be given as for hint.

    \b
    Examples:
      keypeg assist
      keypeg assist --game bulls-and-cows 0123=1,1
    """
    clues = options.starting_clues(clues, style["strategy"])
    _Assistant(game, style).run(write_clues(game, read_clues(game, clues)))


class _Assistant:
    def __init__(self, game: Game, style: dict[str, Any]) -> None:
        self.game, self.style = game, style
        self.solver, self.board = Solver(game, **style), BoardView(game)
        self.guess: str | None = None  # The one whose reply is asked for.
        self.prompter = Prompter(game, f"{self.board.rules()}\n{self.usage()} Or:", _ORDERS)

    def usage(self) -> str:
        reply = "bulls,cows" if self.game._rule == "bulls-cows" else "its count"
        return f"Type the reply as {reply}, or your own guess as GUESS=REPLY."

    def run(self, clues: Clues) -> None:
        click.echo(f"{self.usage()} Stuck? Type {self.prompter.name(Order.HELP)}.")
        going = self.restart(clues)
        while going and not self.solver.solved:
            self.suggest()
            going = self.take_entry()
        if going:
            click.echo("\n" + bold(f"Solved in {count(len(self.solver.clues), 'guess')}."))

    def suggest(self) -> None:
        try:
            self.guess = self.solver.suggest()
            click.echo("\n" + "\n".join(advice(self.solver, self.style)))
        except Undecided:
            self.guess = None
            click.echo("\nNo secret that fits was found in time; play a guess of your own.")

    def take_entry(self) -> bool:
        """Ask until the clues change. False if the user leaves."""
        while True:
            prompt = f"Reply to {self.guess}: " if self.guess else "Guess and reply: "
            entry = self.prompter.ask(prompt, self.read)
            if entry is Order.QUIT:
                return False
            if isinstance(entry, tuple):
                return self.observe(*entry)
            if isinstance(entry, str):
                self.guess = entry
            elif entry is Order.LIST:
                click.echo(secrets_left(self.solver))
            elif self.solver.clues:
                clue = self.solver.clues[-1]
                self.solver.undo()
                click.echo(f"Took back {spell_clue(*clue)}.")
                return True
            else:
                click.echo("There is no clue to undo.")

    def read(self, entry: str) -> tuple[str, Feedback] | str:
        """A clue; or a guess alone, whose reply is then asked for."""
        game = self.game
        is_code = game._alphabet.is_code(entry)
        try:
            # On a small board 1,0 is a code too, and is still the reply; but 0000 is not.
            if self.guess and not (is_code and entry.isdigit() and len(entry) > 1):
                return self.guess, game._read_reply(entry)
        except InvalidFeedback:
            if not (is_code or looks_like_clue(entry, game._alphabet)):
                raise
        if is_code:
            return game._alphabet.write(game._read_guess(entry))
        return write_clues(game, [read_clue(game, entry)])[0]

    def observe(self, guess: str, feedback: Feedback) -> bool:
        self.board.put(len(self.solver.clues) + 1, guess, feedback)
        try:
            self.solver.observe(guess, feedback)
        except Contradiction as error:
            return self.mend([*self.solver.clues, (guess, feedback)], error)
        return True

    def restart(self, clues: Clues) -> bool:
        try:
            self.solver = Solver(self.game, clues=clues, **self.style)
        except Contradiction as error:
            return self.mend(clues, error)
        if clues:
            click.echo(self.board.rows(clues))
        return True

    def mend(self, clues: Clues, error: Contradiction) -> bool:
        """Go on with the repair that the user chooses, or without the last clue."""
        click.echo(f"\nSomething is wrong: {error._cause}.")
        chosen = self.choose(clues, error.repairs) if error.repairs else Order.UNDO
        if chosen is Order.QUIT:
            return False
        if not isinstance(chosen, Repair):
            click.echo(f"Took back {spell_clue(*clues[-1])}.")
            return self.restart(clues[:-1])
        row, feedback, _ = chosen
        later = [] if feedback == self.game._win else clues[row:]
        return self.restart([*clues[: row - 1], (clues[row - 1][0], feedback), *later])

    def choose(self, clues: Clues, repairs: list[Repair]) -> Repair | Order:
        choices = {str(number): repair for number, repair in enumerate(repairs, 1)}
        menu = ["One of these would mend them:"]
        for number, (row, feedback, remaining) in choices.items():
            guess, told = clues[row - 1]
            menu.append(
                f"{number:>3}) clue {row}, {guess}, got {spell(feedback)} and not {spell(told)}: "
                f"{count(remaining, 'secret')} left"
            )
        click.echo("\n".join(menu))
        prompter = Prompter(self.game, "\n".join(menu), {Order.UNDO: _ORDERS[Order.UNDO]})

        def read(entry: str) -> Repair:
            if entry not in choices:
                raise KeypegError(f"{quote(entry)} is not a number from 1 to {len(choices)}")
            return choices[entry]

        return prompter.ask(f"Its number, or {prompter.name(Order.UNDO)}: ", read)
