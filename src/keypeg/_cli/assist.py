"""`keypeg assist`."""

import re
from typing import Any

import click

from .. import (
    Contradiction,
    Game,
    InvalidFeedback,
    KeypegError,
    Marks,
    Solver,
    TooLarge,
    Tree,
    Undecided,
)
from .._base.feedback import Reply, spell_clue
from .._base.wording import count, plain, quote
from .._game.clues import Clues, legal_guess, read_clue
from .._game.game import game_of, view_of
from .._game.view import GameView
from .._game.word_games import strike
from .._text.clues import looks_like_clue
from . import options
from .advice import advice, likeliest_line, mending_line, next_guess, possible_replies, secrets_left
from .board import BoardView, reply_text
from .clues import TakesCodes, clue_arguments
from .colors import bold
from .games import game_options
from .many import ManyAssistant
from .named_games import is_like_wordle
from .odds import odds_lines, settled_line
from .prompts import Keyword, Prompter
from .repair_menu import UNDO, choose_repair
from .tables import say

_KEYWORDS = UNDO | {
    Keyword.LIST: "show the secrets that are left",
    Keyword.ODDS: "show the chance of each symbol at each peg",
}
_DUD = {
    Keyword.DUD: "strike a word from the list, as in dud WORD; undo puts it back",
    Keyword.SKIP: "the game refuses this word: strike it, and get another",
}
_ONLY_MARKS = re.compile("[gybwx012]+", re.IGNORECASE)


@click.command(cls=TakesCodes)
@clue_arguments
@game_options
@options.solver_options
@options.first_option
@options.secrets_option
def assist(game: Game, clues: Clues, first: str | None, secrets: int, **settings: Any) -> None:
    """Suggest each guess of a real game, and ask for its reply.

    Clues that you have already may be given as for hint. If a word game refuses a suggestion,
    type skip for another.

    \b
    Examples:
      keypeg assist
      keypeg assist --game wordle --first adieu
      keypeg assist --game bulls-and-cows 0123=1,1
    """
    if secrets > 1:
        ManyAssistant(game, secrets, clues, settings).run(first)
        return
    settings["unlisted"] = True
    options.warn_of_idle_limit(settings["strategy"])
    clues = options.starting_clues(game, clues, settings["strategy"])
    _Assistant(game, first, settings).run(clues)


class _Assistant:
    def __init__(self, game: Game, first: str | None, settings: dict[str, Any]) -> None:
        self.settings, self.solver, self.board = settings, Solver(game, **settings), BoardView(game)
        self.first = first and legal_guess(self.view, (), first)
        self.before_duds: list[Solver] = []  # The solver as it was before each word was struck.
        self.guess: str | None = None  # The one whose reply is asked for.
        keywords = _KEYWORDS | (_DUD if self.view.has_letters else {})
        self.prompter = Prompter(game, f"{self.board.rules()}\n{self.usage()} Or:", keywords)

    @property
    def game(self) -> Game:
        return self.solver.game

    @property
    def view(self) -> GameView:
        return view_of(self.game)

    def usage(self) -> str:
        if self.view.has_marks:
            example = reply_text(Marks(("--Y-G" * self.view.pegs)[-self.view.pegs :]))
            return (
                f"Type the reply as marks, as in {example}: G is green, Y yellow and - grey.\n"
                "Type your own guess as GUESS=MARKS."
            )
        if not self.view.has_counts:
            return "Type the reply, or your own guess as GUESS=REPLY."
        reply = "its count" if self.view.rule.lone_count else "bulls,cows"
        return f"Type the reply as {reply}, or your own guess as GUESS=REPLY."

    def run(self, clues: Clues) -> None:
        say(f"{self.usage()} Stuck? Type {self.prompter.name(Keyword.HELP)}.")
        if is_like_wordle(self.view):
            say(f"If the game refuses a word, type {self.prompter.name(Keyword.SKIP)}.")
        going = self.restart(clues)
        while going and not self.solver.solved:
            self.suggest()
            going = self.take_entry()
        if going:
            click.echo("\n" + bold(f"Solved in {count(len(self.solver.clues), 'guess')}."))

    def suggest(self) -> None:
        try:
            solver, first = self.solver, None if self.before_duds else self.first
            self.guess = next_guess(solver, first)
            say(
                "",
                *self.settled(),
                *advice(solver, self.settings, first),
                *likeliest_line(solver),
                *mending_line(solver),
            )
            if self.guess and self.view.rule.table is not None:
                say(possible_replies(self.solver, self.guess))
        except Undecided:
            self.guess = None
            click.echo("\nNo secret that fits was found in time; play a guess of your own.")

    def settled(self) -> list[str]:
        """Nothing before the first clue, from a sample, or where the advice names the secret."""
        solver = self.solver
        telling = solver.clues and self.game.pegs > 1 and 1 < solver.in_hand == solver.remaining
        return [settled_line(solver)] if telling else []

    def show_odds(self) -> None:
        try:
            say(*odds_lines(self.solver))
        except TooLarge:
            click.echo("No secret that fits is known yet.")

    def take_entry(self) -> bool:
        """Ask until the clues change. False if the user leaves."""
        while True:
            prompt = f"Reply to {self.guess}: " if self.guess else "Guess and reply: "
            entry = self.prompter.ask(prompt, self.read)
            if entry is Keyword.DUD:
                entry = Prompter(self.game, "Type the dud.", {}).ask("The dud: ", self.without)
            elif entry is Keyword.SKIP:
                entry = self.skipping() or entry
            if entry is Keyword.SKIP:
                continue
            if entry is Keyword.QUIT:
                return False
            if isinstance(entry, Solver):
                self.before_duds.append(self.solver)
                self.solver = entry
                click.echo(f"Struck; {count(entry.game.size, 'word')} still on the list.")
                return True
            if isinstance(entry, tuple):
                return self.observe(*entry)
            if isinstance(entry, str):
                self.guess = entry
            elif entry is Keyword.LIST:
                click.echo(secrets_left(self.solver))
            elif entry is Keyword.ODDS:
                self.show_odds()
            elif self.before_duds and self.before_duds[-1].clues == self.solver.clues:
                self.solver = self.before_duds.pop()
                click.echo("The dud is back on the list.")
                return True
            elif self.solver.clues:
                clue = self.solver.clues[-1]
                self.solver.undo()
                click.echo(plain(f"Took back {spell_clue(*clue)}."))
                return True
            else:
                click.echo("There is no clue to undo.")

    def read(self, entry: str) -> tuple[str, Reply] | str | Solver:
        """A clue; a guess alone, whose reply is then asked for; or the solver after a dud."""
        game, dud = self.view, re.fullmatch(r"/?dud\s+([^\d=]+)", entry, re.IGNORECASE)
        if dud and game.has_letters and (game.pegs != 3 or game.alphabet.is_code(dud[1])):
            return self.without(dud[1])
        is_code = game.alphabet.is_code(entry)
        try:
            # On a small board 1,0 is a code too, and is still the reply; but 0000 is no count.
            no_count = game.has_counts and is_code and entry.isdigit() and len(entry) > 1
            if self.guess and not no_count:
                guess = None if is_code else game.read_guess(self.guess)
                return self.guess, game.read_reply(entry, guess)
        except InvalidFeedback:
            if is_code and game.has_marks and _ONLY_MARKS.fullmatch(entry):
                is_code = game.is_guess(entry)  # ggggy is meant as marks, though it has letters.
            if not (is_code or looks_like_clue(entry, game.alphabet)):
                raise
        if is_code:
            return legal_guess(game, self.solver.clues, entry)
        guess, reply = read_clue(game, entry)
        return legal_guess(game, self.solver.clues, game.write(guess)), reply

    def skipping(self) -> Solver | None:
        """The solver without the word whose reply is asked for, unless that cannot be."""
        try:
            if self.guess and not self.view.guesses.holds(self.view.read_guess(self.guess)):
                return self.solver.copy()  # The player's own, which no list has.
            return self.without(self.guess or "")
        except KeypegError as error:
            say(plain(f"Nothing was struck: {error}."))
            return None

    def without(self, word: str) -> Solver:
        if isinstance(self.settings["strategy"], Tree):
            raise KeypegError("a saved strategy is for its whole list, so no word can be struck")
        clues = self.solver.clues
        game = game_of(strike(self.view, [word], (guess for guess, _ in clues)), Game)
        try:
            return Solver(game, clues=clues, **self.settings)
        except Contradiction:
            raise KeypegError(f"without {quote(word)}, no word would fit the clues") from None

    def observe(self, guess: str, feedback: Reply) -> bool:
        self.board.put([*self.solver.clues, (guess, feedback)])
        try:
            self.solver.observe(guess, feedback)
        except Contradiction as error:
            return self.mend([*self.solver.clues, (guess, feedback)], error)
        return True

    def restart(self, clues: Clues) -> bool:
        try:
            self.solver = Solver(self.game, clues=clues, **self.settings)
        except Contradiction as error:
            return self.mend(clues, error)
        if clues:
            click.echo(self.board.rows(clues))
        return True

    def mend(self, clues: Clues, error: Contradiction) -> bool:
        """Go on with the repair that the user chooses, or without the last clue."""
        say("", plain(f"Something is wrong: {error.cause}."))
        chosen = choose_repair(self.game, clues, error.repairs) if error.repairs else Keyword.UNDO
        if chosen is Keyword.QUIT:
            return False
        if isinstance(chosen, Keyword):
            click.echo(plain(f"Took back {spell_clue(*clues[-1])}."))
            return self.restart(clues[:-1])
        return self.restart(chosen)
