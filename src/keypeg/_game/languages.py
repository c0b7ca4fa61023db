"""The words of a language, and how likely each is to be chosen as a secret."""

import unicodedata
from functools import lru_cache

import numpy as np

from .._base.errors import InvalidGame
from .._base.wording import option, quote
from .._text.letters import Spelling

# People pick any familiar word about as often as another, so raw counts make poor weights. A word
# of this rank in its language has half the weight of the commonest, and later ones fall by a power.
_HALF_RANK, _POWER = 24_000, 3
_MOST_WEIGHT = 1000

# The word games of these languages take no heed of accents.
_ACCENTS = "aáàâãä,cç,eéèêë,iíìîï,oóòôõö,uúùûü"
SAME_LETTERS = dict.fromkeys(("es", "fr", "it", "nl", "pt"), _ACCENTS)


def language_weights(code: object, pegs: int, spelling: Spelling) -> dict[str, int]:
    """Of its words that have so many letters, as the game spells them."""
    from spellchecker import SpellChecker

    known = sorted(SpellChecker.languages())
    if not isinstance(code, str) or code.lower() not in known:
        raise InvalidGame(
            f"there are no words for {option('language', code)}; choose {', '.join(known)}"
            if isinstance(code, str)
            else f"a language is a code such as 'en', not {quote(code)}"
        )
    weights = _weights(code.lower(), pegs)
    if not weights:
        raise InvalidGame(f"the language {quote(code)} has no words of {pegs} letters")
    return {spelling.lower(word): weight for word, weight in weights}


@lru_cache(maxsize=4)
def _weights(code: str, pegs: int) -> list[tuple[str, int]]:
    """The rarest first, so that of two spellings of a word, the commoner gives its weight."""
    from spellchecker import SpellChecker

    counts = SpellChecker(language=code).word_frequency.dictionary
    words = sorted(
        (word for word in counts if len(word) == pegs and word.isalpha()), key=counts.__getitem__
    )
    every = np.sort(np.fromiter(counts.values(), np.int64))
    ranks = len(every) - every.searchsorted([counts[word] for word in words])  # The last of a tie.
    weights = np.ceil(_MOST_WEIGHT / (1 + (ranks / _HALF_RANK) ** _POWER))
    if code == "en":  # Its few accents are on loan words, which people type without them.
        words = [unicodedata.normalize("NFD", w).encode("ascii", "ignore").decode() for w in words]
    return list(zip(words, weights.astype(int).tolist(), strict=True))
