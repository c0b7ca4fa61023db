"""The secrets that fit some clues; or, where none does, the ways to mend the clues."""

from collections.abc import Sequence

import numpy as np

from . import _scoring
from ._budget import Budget
from ._clues import Clue, require_unfinished
from ._errors import Contradiction, Repair
from ._feedback import Feedback, spell
from ._finder import find, find_all
from ._game import Game
from ._listed import Listed, Numbers
from ._native.watch import Watch
from ._spaces import Words, no_rows
from ._wording import count

_SHOWN = 4


def fitting_secrets(
    table: Listed, secrets: Numbers, earlier: Sequence[Clue], clues: Sequence[Clue]
) -> Numbers:
    """Those that fit these clues too, after the earlier ones. There must be some."""
    for clue in clues:
        secrets = _narrow(table, secrets, clue)
    if not len(secrets):
        raise _listed_contradiction(table, (*earlier, *clues))
    require_unfinished(table.game, (*earlier, *clues))
    return secrets


def _narrow(table: Listed, secrets: Numbers, clue: Clue) -> Numbers:
    return secrets[table.fits(secrets, table.number(clue.guess), clue.feedback)]


def _listed_contradiction(table: Listed, clues: Sequence[Clue]) -> Contradiction:
    # A secret mends a clue if that is the only one that it does not fit.
    secrets, missed = table.secrets, np.full(len(table.secrets), -1)
    for row, (guess, feedback) in enumerate(clues):
        fits = table.fits(secrets, table.number(guess), feedback)
        alive = fits | (missed < 0)
        secrets, missed = secrets[alive], np.where(fits, missed, row)[alive]
    repairs = []
    for row in np.unique(missed).tolist():
        numbers = table.codes.score(secrets[missed == row], table.number(clues[row].guess), Watch())
        sizes = enumerate(np.bincount(numbers).tolist())
        repairs += [Repair(row + 1, table.replies[number], size) for number, size in sizes if size]

    swapped = _swapped(table.game, clues)
    secrets = table.secrets
    for clue in swapped:
        secrets = _narrow(table, secrets, clue)
    return _explain(table.game, sorted(repairs), bool(swapped and len(secrets)), 0)


def found_contradiction(game: Game, clues: Sequence[Clue], budget: Budget) -> Contradiction:
    """A clue's repairs are known only if all the secrets that fit the others can be found."""
    swapped = _swapped(game, clues)
    quick = Budget(budget.seconds_left(0.2) if budget.seconds is not None else None)
    fit_swapped = bool(swapped) and len(find(game, swapped, no_rows(game.pegs), quick, 0).rows) > 0
    repairs, unchecked = [], 0
    for row, (guess, _) in enumerate(clues):
        shares = 1 / (len(clues) - row), 1 / len(clues)
        work = budget.work(shares[budget.seconds is None])
        rows = (
            find_all(game, [*clues[:row], *clues[row + 1 :]], budget.watch(*shares), work)
            if work
            else None
        )
        if rows is None:
            unchecked += 1
        else:
            parts = _scoring.partition(rows, guess, len(game.symbols), game._rule)
            repairs += [Repair(row + 1, *part) for part in parts.items()]
    return _explain(game, repairs, fit_swapped, unchecked)


def _swapped(game: Game, clues: Sequence[Clue]) -> list[Clue]:
    """The clues with their two counts exchanged; none if that gives a reply of no secret."""
    swapped = [Clue(guess, Feedback(cows, bulls)) for guess, (bulls, cows) in clues]
    return swapped if all(clue.feedback in game.replies for clue in swapped) else []


def _explain(game: Game, repairs: list[Repair], fit_swapped: bool, unchecked: int) -> Contradiction:
    notes = ["no secret fits these clues"]
    if fit_swapped:
        notes.append("they fit with the two counts swapped in each, and the order is bulls,cows")
    mending = ""
    if repairs:
        shown = [
            f"clue {row} as {spell(feedback)} ({count(remaining, 'secret')})"
            for row, feedback, remaining in repairs[:_SHOWN]
        ]
        more = [f"{len(repairs) - _SHOWN} more"] * (len(repairs) > _SHOWN)
        notes.append(mending := "one of these would mend them: " + ", ".join(shown + more))
    elif not unchecked and not fit_swapped:
        notes.append("no change to one reply mends them, so check the guesses and the game too")
    if unchecked:
        notes.append(f"there was no time or room to seek repairs to {count(unchecked, 'clue')}")
    if isinstance(game._secrets, Words):
        notes.append("the secret may also be missing from the word list")
    cause = "; ".join(note for note in notes if note != mending)
    return Contradiction("; ".join(notes), repairs, cause)
