"""Agreeing on the game and on the limit of tries."""

import hashlib
import json
from typing import Any

from .._base.checks import whole
from .._base.errors import KeypegError
from .._base.wording import argument, naming, quote
from .._game.fields import game_fields
from .._game.game import Game, read_game, view_of
from .link import Link
from .messages import Broken

Terms = dict[str, Any]

_LONGEST_SYMBOLS = 4000  # Characters; so many fit in a line, however they are escaped.
_LISTS = {
    "words": "word lists",
    "guesses": "words to guess",
    "symbols": "symbols",
    "weights": "weights",
    "same_letters": "letters that count as one",
}


def describe(game: Game, max_guesses: int | None) -> Terms:
    """As in a strategy file, but with a digest in place of each list that may be long."""
    if view_of(game).alphabet.exact:
        raise KeypegError(
            "a game made with Game.from_codes cannot be played with another machine, "
            "since its codes and its rule are private; play it on one"
        )
    terms: Terms = game_fields(view_of(game)) | {"max_guesses": max_guesses}
    for key in ("keep_yo", "turkish", "letters"):  # They show in the words.
        terms.pop(key, None)
    if "same_letters" in terms:
        terms["same_letters"] = list(map("".join, terms["same_letters"]))
    for key in _LISTS.keys() & terms.keys():
        if terms[key] != "any":
            text = "\n".join(map(str, terms[key]))
            short = key == "symbols" and len(text) <= _LONGEST_SYMBOLS
            terms[key] = list(terms[key]) if short else hashlib.sha256(text.encode()).hexdigest()
    return terms


def adoptable(terms: Terms) -> bool:
    """Do they spell the game out?"""
    lists = {"words", "codes", "weights"}
    return terms.keys().isdisjoint(lists) and not isinstance(terms.get("symbols"), str)


def offer(link: Link, game: Game, max_guesses: int | None) -> None:
    """The host's part."""
    own = describe(game, max_guesses)
    link.send("game", json.dumps(own))
    _compare(own, _receive(link))


def accept(link: Link, game: Game | None, max_guesses: int | None) -> tuple[Game, int | None]:
    """The joiner's part. What it leaves as None, it takes from the host."""
    offered = _receive(link)
    if game is None and not adoptable(offered):
        needs = "--words FILE with the same list" if "words" in offered else "its game options"
        raise Broken(f"the host's game is not sent over the line; add {needs}", "game")
    try:
        with naming(argument):  # The keys of its game are no flags of this side.
            game = game or read_game(offered)
            if max_guesses is None and offered.get("max_guesses") is not None:
                max_guesses = whole("max_guesses", offered["max_guesses"], 1)
    except KeypegError as error:
        raise Broken(f"the host offers no right game: {error}") from None
    own = describe(game, max_guesses)
    link.send("game", json.dumps(own))
    _compare(own, offered)
    return game, max_guesses


def _receive(link: Link) -> Terms:
    (text,) = link.receive("game").fields
    try:
        return dict(json.loads(text))
    except (ValueError, RecursionError):
        raise Broken(f"the other side's game is not JSON: {quote(text)}") from None


def _compare(own: Terms, other: Terms) -> None:
    keys = [key for key in own | other if own.get(key) != other.get(key)]
    if not keys:
        return
    if ("words" in own) != ("words" in other):
        cause = "only one has a word list"
    elif keys[0] in _LISTS:
        cause = f"the {_LISTS[keys[0]]} are not the same"
    else:
        here, there = (quote(terms.get(keys[0])) for terms in (own, other))
        cause = f"{quote(keys[0])} is {here} here and {there} there"
    raise Broken(f"the two sides' games differ: {cause}; give both the same options", "game")
