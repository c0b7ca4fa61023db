"""Games whose secret is a word of a list."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

import numpy as np

from .._base.errors import InvalidCode, InvalidGame, TooLarge
from .._base.wording import quote
from .._text.codes import Alphabet
from .._text.graphemes import letters_of
from .._text.letters import WITHOUT_FINALS, Spelling, letter_index
from .._text.symbols import MOST_SYMBOLS
from .._text.word_files import text_of
from .._text.words import entries
from .code_games import without_codes
from .rules import Rule
from .spaces import Board, Code, Words
from .view import GameView
from .weights import Weights


def word_game(
    secrets: tuple[str, ...],
    further: Iterable[str] | None,
    pegs: int,
    spelling: Spelling,
    rule: Rule,
    hard: bool,
    used: Collection[str],
) -> GameView:
    """`further` are the other words that may be guessed; None allows any string.

    `used` are the letters of all those words.
    """
    allowed = tuple(sorted({*secrets, *further})) if further else secrets
    groups = spelling.same_letters
    counts_as = {letter: group[0] for group in groups for letter in group}
    letters = tuple(sorted({counts_as.get(each, each) for each in used}))
    if len(letters) > MOST_SYMBOLS:
        raise TooLarge(
            f"the words have {len(letters):,} letters, and the limit is {MOST_SYMBOLS:,}"
        )

    def space(words: Sequence[str]) -> Words:
        return Words(tuple(words), letters, pegs, same_letters=groups)

    if groups:  # Words that differ only in letters that count as one are one word.
        secrets = _distinct(space(secrets))
        allowed = tuple(sorted(_distinct(space(secrets + allowed))))
    hidden, guesses = space(secrets), Board(pegs, len(letters), True)
    listed = hidden if len(allowed) == len(secrets) else space(allowed)
    alphabet = Alphabet(letters, pegs, True, *spelling)
    return GameView(alphabet, hidden, guesses if further is None else listed, rule, hard)


def _distinct(words: Words) -> tuple[str, ...]:
    _, firsts = np.unique(words.keys, return_index=True)
    return tuple(words.words[at] for at in np.sort(firsts).tolist())


def further_words(game: GameView) -> list[str] | None:
    """The guesses that are no secret, or None if any string is a guess."""
    return sorted(set(game.guesses.words) - set(game.secrets.words)) if game.guesses.words else None


def with_guesses(game: GameView, guesses: Iterable[Code]) -> GameView:
    """Strategies and searches know a guess by its place in the list, so it must be there."""
    if not game.any_own_guess:
        return game
    if not (new := {game.write(code) for code in guesses if not game.guesses.holds(code)}):
        return game
    return replace(
        game, guesses=replace(game.guesses, words=(*sorted({*game.guesses.words, *new}),))
    )


def strike(game: GameView, words: Iterable[str], guessed: Iterable[str] = ()) -> GameView:
    """The word game without these. Those already `guessed` stay legal, for their clues."""
    named = words if game.alphabet.exact else entries(text_of(words))
    if not (struck := {_listed_word(game, word) for word in named}):
        return game
    rest = replace(_without_words(game, struck, guessed), any_own_guess=game.any_own_guess)
    if game.weights is None:
        return rest
    kept = np.array([word not in struck for word in game.secrets.words])
    return replace(rest, weights=Weights(game.weights.array[kept]))


def _without_words(game: GameView, struck: set[str], guessed: Iterable[str]) -> GameView:
    if not (left := tuple(word for word in game.secrets.words if word not in struck)):
        raise InvalidGame("every word is struck; one must be the secret")
    if game.alphabet.exact:
        return without_codes(game, struck, guessed)
    further = (set(game.guesses.words) - struck).union(guessed) if game.guesses.words else None
    spelling = game.alphabet.spelling
    known = letter_index(game.symbols, spelling.same_letters)
    used = known if game.any_own_guess else letters_of([*left, *(further or ())], known)
    return word_game(left, further, game.pegs, spelling, game.rule, game.hard, used)


def _listed_word(game: GameView, word: str) -> str:
    try:
        return game.write(game.read_guess(word) if game.guesses.words else game.read_secret(word))
    except InvalidCode:
        raise InvalidGame(f"{quote(word)} cannot be struck: it is not in the list") from None


def same_list(earlier: GameView, game: GameView) -> bool:
    """May keypeg 0.1.0 have made the `earlier` game of the lists that now give this one?"""

    def outline(each: GameView) -> object:
        texts = ("\n".join(space.words) for space in (each.secrets, each.guesses))
        blurred = (text.translate(WITHOUT_FINALS).replace("ı", "i") for text in texts)
        lists = [set(text.replace("i\u0307", "i").split()) for text in blurred]
        return lists, each.rule, each.hard, each.alphabet.keep_yo

    plain = earlier.alphabet.spelling == Spelling(earlier.alphabet.keep_yo)
    return plain and not game.alphabet.spelling.is_custom and outline(earlier) == outline(game)
