"""Giving a game weights: from a mapping, a sequence, a file, or a column beside its words."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np

from .._base.checks import is_list
from .._base.errors import InvalidCode, InvalidGame, located
from .._base.wording import count, option, quote
from .._text.files import is_file
from .._text.weight_files import Entry, weight_entries
from .view import GameView
from .weights import not_a_weight, require_weighable, size_of, whole_weights


def weighted(
    game: GameView, weights: Any, default: object, encoding: str | None = None
) -> GameView:
    if weights is None:
        return game.without_weights
    require_weighable(size := game.secrets.size)
    given: Any
    if is_file(weights):
        entries = weight_entries(weights, game.alphabet.is_code, encoding)
        given = _by_secret(game, entries, default)
    elif hasattr(weights, "items"):
        given = _by_secret(game, (("", code, n) for code, n in weights.items()), default)
    elif is_list(weights) and not isinstance(weights, set | frozenset):
        given = weights if isinstance(weights, np.ndarray) else [*islice(weights, size + 1)]
        if getattr(given, "ndim", 1) != 1 or len(given) != size:
            raise InvalidGame(
                f"a sequence of weights needs one for each of the {count(size, 'secret')}, in code "
                f"order, and this has {_length(given, size)}"
            )
    else:
        raise InvalidGame(
            "weights must be a mapping from codes to numbers, a sequence of numbers or a "
            f"pathlib.Path, not {quote(weights)}"
        )
    return _with(game, given)


def weighted_by_column(game: GameView, entries: Iterable[Entry]) -> GameView:
    """Rows of words that the game has left out are passed over, and those of one word add up."""
    given: list[Any] = [0] * game.secrets.size
    for where, word, weight in entries:
        with suppress(InvalidCode):
            number = game.secrets.number(game.read_secret(word))
            _require_weight(f"{where}the weight of {quote(word)}", weight)
            given[number] += weight
    return _with(game, given)


def _with(game: GameView, given: Sequence[object]) -> GameView:
    return replace(game, weights=whole_weights(given, lambda number: _name(game, number)))


def _by_secret(game: GameView, entries: Iterable[Entry], default: object) -> list[object]:
    if default is not None:
        _require_weight("the default weight", default)
    given, named = [default] * game.secrets.size, {}
    for where, code, weight in entries:
        try:
            secret = game.read_secret(code)
        except InvalidCode as error:
            raise located(error, where or "in the weights, ") from None
        if secret in named:
            raise InvalidGame(f"{where}{quote(code)} has a weight already; give it once")
        _require_weight(f"{where}the weight of {quote(code)}", weight)
        named[secret] = weight
    rows = np.array([*named], np.uint16).reshape(-1, game.pegs)
    for number, weight in zip(game.secrets.numbers(rows).tolist(), named.values(), strict=True):
        given[number] = weight
    if default is None and (missing := len(given) - len(named)):
        first = next(number for number, weight in enumerate(given) if weight is None)
        others = f" and {count(missing - 1, 'other secret')}" if missing > 1 else ""
        raise InvalidGame(
            f"there is no weight for {_name(game, first)}{others}; name each secret, or give the "
            f"rest a weight with {option('default', 1)}"
        )
    return given


def _require_weight(what: str, weight: object) -> None:
    if not 0 <= size_of(weight) < np.inf:
        raise not_a_weight(what, weight)


def _name(game: GameView, number: int) -> str:
    return quote(game.write(game.secrets.code(number)))


def _length(given: Any, size: int) -> str:
    if isinstance(given, np.ndarray):
        return f"the shape {given.shape}"
    return "more" if len(given) > size else f"{len(given):,}"
