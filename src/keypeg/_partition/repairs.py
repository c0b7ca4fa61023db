"""The secrets that fit some clues; or, where none does, the ways to mend the clues."""

from collections.abc import Sequence

import numpy as np

from .._base.errors import Contradiction, Repair
from .._base.feedback import Feedback, spell
from .._base.wording import count
from .._game.clues import Clue, require_unfinished
from .._game.view import GameView
from .listing import Listing, Numbers

_SHOWN = 4


def fitting_secrets(
    listing: Listing, secrets: Numbers, earlier: Sequence[Clue], clues: Sequence[Clue]
) -> Numbers:
    """Those that fit these clues too, after the earlier ones. There must be some."""
    if not len(secrets := listing.fitting(secrets, clues)):
        raise _listed_contradiction(listing, (*earlier, *clues))
    require_unfinished(listing.game, (*earlier, *clues))
    return secrets


def _listed_contradiction(listing: Listing, clues: Sequence[Clue]) -> Contradiction:
    # A secret mends a clue if that is the only one that it does not fit.
    secrets, missed = listing.secrets, np.full(len(listing.secrets), -1)
    for row, clue in enumerate(clues):
        fits = listing.fits(secrets, clue)
        alive = fits | (missed < 0)
        secrets, missed = secrets[alive], np.where(fits, missed, row)[alive]
    repairs, replies = [], listing.game.numbered_replies
    for row in np.unique(missed).tolist():
        sizes = np.bincount(listing.replies_to(secrets[missed == row], clues[row].guess)).tolist()
        repairs += [Repair(row + 1, replies[at], size) for at, size in enumerate(sizes) if size]
    swapped = swapped_clues(listing.game, clues)
    fit_swapped = bool(swapped and len(listing.fitting(listing.secrets, swapped)))
    return contradiction(listing.game, clues, sorted(repairs), fit_swapped, 0)


def swapped_clues(game: GameView, clues: Sequence[Clue]) -> list[Clue]:
    """The clues with their two counts exchanged; none if that gives a reply of no secret."""
    swapped = [Clue(guess, Feedback(cows, bulls)) for guess, (bulls, cows) in clues]
    return swapped if all(clue.feedback in game.replies for clue in swapped) else []


def contradiction(
    game: GameView, clues: Sequence[Clue], repairs: list[Repair], fit_swapped: bool, unchecked: int
) -> Contradiction:
    # A game ends with its win, so a repair may leave none before the last clue.
    wins = {row for row, clue in enumerate(clues[:-1], 1) if clue.feedback == game.win}
    repairs = [
        repair
        for repair in repairs
        if wins <= {repair.row} and (repair.feedback != game.win or repair.row == len(clues))
    ]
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
    if game.secrets.words:
        notes.append("the secret may also be missing from the word list")
    cause = "; ".join(note for note in notes if note != mending)
    return Contradiction("; ".join(notes), repairs, cause)
