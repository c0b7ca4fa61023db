"""The choice among the replies that would mend some clues."""

import click

from .. import Game, KeypegError, Repair, Solver
from .._base.feedback import Reply, spell_clue
from .._base.wording import count, plain, quote
from .._game.clues import Clues, read_clue, write_clues
from .._game.game import view_of
from .._text.clues import looks_like_clue
from .board import reply_text
from .prompts import Keyword, Prompter

UNDO = {Keyword.UNDO: "take back the last clue"}

_SHOWN = 9  # Where a rule may have hundreds of replies. The likeliest repairs come first.


def choose_repair(game: Game, clues: Clues, repairs: list[Repair]) -> Clues | Keyword:
    """The clues as they are mended. A word that the list lacks may also be entered as a win."""
    view = view_of(game)
    shown = repairs if view.has_counts else repairs[:_SHOWN]
    choices = {str(number): repair for number, repair in enumerate(shown, 1)}
    menu = ["One of these would mend them:"]
    menu += [f"{number:>3}) {_line(clues, repair)}" for number, repair in choices.items()]
    if more := len(repairs) - len(shown):
        menu.append(f"     and {more:,} more; you may type the right clue as GUESS=REPLY.")
    if view.any_own_guess:
        menu.append("If the replies are right, type the word once you find it, as WORD=win.")
    click.echo("\n".join(menu))

    def mended(row: int, reply: Reply, _: int) -> Clues:
        return [*clues[: row - 1], (clues[row - 1][0], reply), *clues[row:]]

    def read(entry: str) -> Clues:
        if entry in choices:
            return mended(*choices[entry])
        if not looks_like_clue(entry, view.alphabet):
            raise KeypegError(f"{quote(entry)} is not a number from 1 to {len(choices)}")
        (clue,) = write_clues(view, [read_clue(view, entry)])
        for repair in repairs:
            if (clues[repair.row - 1][0], repair.feedback) == clue:
                return mended(*repair)
        if view.any_own_guess and clue[1] == view.win:
            return Solver(game, clues=[*clues, clue], strategy="simple", unlisted=True).clues
        raise KeypegError(f"no secret fits if one clue is changed to {spell_clue(*clue)}")

    prompter = Prompter(game, "\n".join(menu), UNDO)
    return prompter.ask(f"Its number, or {prompter.name(Keyword.UNDO)}: ", read)


def _line(clues: Clues, repair: Repair) -> str:
    guess, told = clues[repair.row - 1]
    return (
        f"clue {repair.row}, {plain(guess)}, got {reply_text(repair.feedback)} "
        f"and not {reply_text(told)}: {count(repair.remaining, 'secret')} left"
    )
