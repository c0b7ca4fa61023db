"""Games whose secret is a word of a list."""

from collections.abc import Iterable

from .._base.errors import InvalidGame
from .._base.wording import quote
from .._text.codes import Alphabet
from .._text.words import WordReader, letters_of
from .rules import Rule
from .spaces import Board, Words
from .view import GameView


def word_game(
    secrets: tuple[str, ...], further: Iterable[str] | None, pegs: int, keep_yo: bool, rule: Rule
) -> GameView:
    """`further` are the other words that may be guessed; None allows any string."""
    allowed = tuple(sorted({*secrets, *further})) if further else secrets
    letters = letters_of(allowed)
    return GameView(
        Alphabet(letters, pegs, words=True, keep_yo=keep_yo),
        Words(secrets, letters, pegs),
        Board(pegs, len(letters), True) if further is None else Words(allowed, letters, pegs),
        rule,
    )


def strike(game: GameView, words: Iterable[str], guessed: Iterable[str] = ()) -> GameView:
    """The word game without these. Those already `guessed` stay legal, for their clues."""
    keep_yo, secrets, guesses = game.alphabet.keep_yo, game.secrets.words, game.guesses.words
    if not (struck := set(WordReader(None, keep_yo).entries(words))):
        return game
    allowed = set(guesses or secrets)
    if unknown := struck - allowed:
        raise InvalidGame(f"{quote(min(unknown))} cannot be struck: it is not in the list")
    if not (left := tuple(word for word in secrets if word not in struck)):
        raise InvalidGame("every word is struck; one must be the secret")
    further = (allowed - struck).union(guessed) if guesses else None
    return word_game(left, further, game.pegs, keep_yo, game.rule)
