"""Games whose codes are taken as they stand, in the order given."""

from collections import Counter
from collections.abc import Collection, Iterable
from itertools import islice

import numpy as np

from .._base.checks import is_list
from .._base.errors import InvalidGame, TooLarge
from .._base.wording import count, quote
from .._text.exact import ExactAlphabet
from .._text.graphemes import letters_of, splitter
from .._text.symbols import MOST_SYMBOLS, SURROGATE
from .._text.word_files import MOST_WORDS
from .rules import OwnRule, Rule
from .spaces import Names, Words
from .tables import sorted_rule
from .view import GameView


def read_codes(secrets: object, guesses: object) -> tuple[tuple[str, ...], int]:
    """Every code, and how many of them are secrets."""
    hidden = _texts("secrets", secrets)
    codes = hidden + _texts("guesses", guesses)
    if not hidden:
        raise InvalidGame("there are no secrets; give at least one")
    if len(set(codes)) < len(codes):
        ((code, times),) = Counter(codes).most_common(1)
        both = ", as every secret is a guess already" if hidden.count(code) == 1 else ""
        raise InvalidGame(f"the code {quote(code)} is given {times} times; give each once{both}")
    return codes, len(hidden)


def _texts(name: str, given: object) -> tuple[str, ...]:
    if not is_list(given):
        raise InvalidGame(f"{name} must be a list of codes, not {quote(given)}")
    codes = list(islice(given, MOST_WORDS + 1))
    if len(codes) > MOST_WORDS:
        raise TooLarge(f"{name} has more than {MOST_WORDS:,} codes; use fewer")
    for place, code in enumerate(codes, 1):
        if not isinstance(code, str):
            raise InvalidGame(f"a code must be a str, not {quote(code)}; use map(str, {name})")
        if not code:
            raise InvalidGame(f"code {place:,} of the {name} is empty; leave it out")
        if SURROGATE.search(code):
            raise InvalidGame(f"the code {quote(code)} is not valid Unicode")
    # The order of a set changes from run to run.
    return tuple(map(str.__str__, sorted(codes) if isinstance(given, set | frozenset) else codes))


def code_game(
    codes: tuple[str, ...],
    secrets: int,
    rule: Rule,
    hard: bool,
    known: Collection[str] | None = None,
) -> GameView:
    """The first codes are the `secrets`. A named rule splits them into the `known` letters."""
    if isinstance(rule, OwnRule):
        spaces = Names(codes[:secrets], codes, 1), Names(codes, codes, 1)
        return GameView(ExactAlphabet(codes, 1, True), *spaces, rule, hard)
    letters = tuple(sorted(letters_of(codes, known)))
    if len(letters) > MOST_SYMBOLS:
        raise TooLarge(
            f"the codes have {len(letters):,} symbols, and the limit is {MOST_SYMBOLS:,}"
        )
    split = splitter(letters)
    pegs = len(split(codes[0]))
    for code in codes:
        if len(own := split(code)) != pegs:
            raise InvalidGame(
                f"{quote(codes[0])} has {count(pegs, 'symbol')} and {quote(code)} has "
                f"{len(own):,}, but with {rule.name} feedback the codes have one length"
            )
    hidden, every = Words(codes[:secrets], letters, pegs), Words(codes, letters, pegs)
    return GameView(ExactAlphabet(letters, pegs, True), hidden, every, rule, hard)


def without_codes(game: GameView, struck: Collection[str], guessed: Iterable[str]) -> GameView:
    """Those already `guessed` stay legal, for their clues."""
    secrets = tuple(code for code in game.secrets.words if code not in struck)
    gone = {*struck}.difference(guessed).union(secrets)
    codes, rule = (*secrets, *(code for code in game.guesses.words if code not in gone)), game.rule
    if isinstance(rule, OwnRule):
        kept = [game.alphabet.index[code] for code in codes]
        rule = sorted_rule(rule.table[np.ix_(kept[: len(secrets)], kept)], rule.told)
    return code_game(codes, len(secrets), rule, game.hard, game.symbols)
