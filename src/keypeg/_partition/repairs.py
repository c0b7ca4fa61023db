"""The secrets that fit some clues; or, where none does, the ways to mend the clues."""

from collections.abc import Sequence
from operator import ne

import numpy as np

from .._base.errors import Contradiction, Repair
from .._base.feedback import Feedback, Marks, mention
from .._base.wording import count
from .._game.clues import Clue, legal_rows, require_unfinished
from .._game.patterns import pattern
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
    game, repairs = listing.game, []
    for row in np.unique(missed).tolist():
        replies = listing.replies_to(secrets[missed == row], clues[row].guess)
        numbers, sizes = np.unique(replies, return_counts=True)
        parts = zip(map(game.reply_of, numbers.tolist()), sizes.tolist(), strict=True)
        repairs += [Repair(row + 1, reply, size) for reply, size in parts]
    swapped = swapped_clues(game, clues)
    fit_swapped = bool(swapped and len(listing.fitting(listing.secrets, swapped)))
    return contradiction(game, clues, repairs, fit_swapped, 0)


def swapped_clues(game: GameView, clues: Sequence[Clue]) -> list[Clue]:
    """The clues with their two counts exchanged; none if that gives a reply of no secret."""
    if not game.has_counts:
        return []
    swapped = [Clue(guess, Feedback(cows, bulls)) for guess, (bulls, cows) in clues]
    return swapped if all(clue.feedback in game.replies for clue in swapped) else []


def _can_apply(game: GameView, clues: Sequence[Clue], repair: Repair) -> bool:
    """It may leave no win before the last clue, and in hard mode no later guess illegal."""
    mended = Clue(clues[repair.row - 1].guess, repair.feedback)
    before, after = clues[: repair.row - 1], clues[repair.row :]
    if any(clue.feedback == game.win for clue in [*before, mended, *after][:-1]):
        return False
    later = np.array([guess for guess, _ in after], np.uint16).reshape(-1, game.pegs)
    return bool(legal_rows(game, later, [mended]).all())


def mending_words(repairs: Sequence[Repair]) -> str:
    shown = [
        f"clue {row} as {mention(feedback)} ({count(remaining, 'secret')})"
        for row, feedback, remaining in repairs[:_SHOWN]
    ]
    if len(repairs) > _SHOWN:
        shown.append(f"{len(repairs) - _SHOWN} more")
    return "one of these would mend them: " + ", ".join(shown)


def contradiction(
    game: GameView, clues: Sequence[Clue], repairs: list[Repair], fit_swapped: bool, unchecked: int
) -> Contradiction:
    def order(repair: Repair) -> tuple[int, int, object]:
        """Marks have dozens of repairs, so those that change the fewest come first."""
        row, reply, _ = repair
        changed = sum(map(ne, reply, clues[row - 1].feedback)) if isinstance(reply, Marks) else 0
        return changed, row, game.rule.sort_key(game.reply_number(reply), game.pegs)

    repairs = sorted((each for each in repairs if _can_apply(game, clues, each)), key=order)
    notes = ["no secret fits these clues"]
    for row, (guess, reply) in enumerate(clues, 1):
        if flaw := game.rule.why_never([game.symbols[symbol] for symbol in guess], reply):
            notes.append(f"in clue {row}, {flaw}")
            break
    if fit_swapped:
        notes.append("they fit with the two counts swapped in each, and the order is bulls,cows")
    mending = ""
    if repairs:
        notes.append(mending := mending_words(repairs))
    elif not unchecked and not fit_swapped:
        notes.append("no change to one reply mends them, so check the guesses and the game too")
    if unchecked:
        notes.append(f"there was no time or room to seek repairs to {count(unchecked, 'clue')}")
    shape = pattern(game, clues) if game.secrets.words and game.has_marks else None
    if game.secrets.words:
        listed = "list" if game.alphabet.exact else "word list"
        missing = f"the secret may also be missing from the {listed}"
        if shape:
            notes.insert(1, f"{missing}, and is then {shape}")
        else:
            notes.append(missing)
    cause = "; ".join(note for note in notes if note != mending)
    return Contradiction("; ".join(notes), repairs, cause, shape)
