"""The game as solver.js reads it, so that the page can play on where the tree does not."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._base.feedback import Reply
from ..._base.wording import plain
from ..._game.clues import read_clues
from ..._game.spaces import Code, as_codes
from ..._game.tiles import tile_texts
from ..._game.view import GameView
from ..._native.core import StopToken
from .outline import Outline, Step

# The symbols of all codes, or the cells of a table. A notebook stores its output for good.
_MOST_SYMBOLS, _MOST_IN_NOTEBOOK = 1 << 23, 1 << 17


def can_play_on(outline: Outline) -> bool:
    game = outline.game
    size = game.secrets.size * game.pegs  # A board is listed by the page itself.
    if game.secrets.words:
        size = len(game.guesses.words or game.secrets.words) * game.pegs
        size *= 1 if game.rule.table is None else game.secrets.size
    limited = outline.most_steps and (game.secrets.words or game.has_uneven_weights)
    return size <= (_MOST_IN_NOTEBOOK if limited else _MOST_SYMBOLS)


def numbered_replies(game: GameView) -> list[Reply]:
    """All that solver.js cannot spell itself, by their numbers."""
    count = 0 if game.has_marks else game.rule.reply_count(game.pegs)
    return [game.reply_of(number) for number in range(count)]


def shown(game: GameView, code: Code) -> Sequence[int | str]:
    """A guess as page.js draws it. A word is not always spelled as its symbols are."""
    if not game.secrets.words:
        return code
    return tile_texts(game, code) if game.has_marks else [plain(game.write(code))]


def game_data(
    outline: Outline, steps: Sequence[Step], places: Mapping[Reply, int]
) -> dict[str, object]:
    """`places` are those of the replies in the page's list."""
    game = outline.game
    clues, matches = read_clues(game, outline.clues), game.rule.match_numbers(game.pegs)
    data: dict[str, object] = {
        "hard": game.hard,
        "names": [*map(plain, game.symbols)],
        "secrets": game.secrets.size,
        "weights": game.weights.array.tolist() if game.weights and game.weights.uneven else None,
        "clues": [[guess, game.reply_number(reply)] for guess, reply in clues],
        "places": [places[reply] for reply in numbered_replies(game)],
        "matches": None if matches is None else matches.tolist(),
        "table": None if game.rule.table is None else _packed(game.rule.table),
    }
    if game.secrets.words:
        return data | _list_data(game, [*map(outline.guess, steps)])
    limits = {"repeats": game.secrets.repeats, "guessRepeats": game.guesses.repeats}
    return data | {"board": {**limits, "zero": game.secrets.zero}}


def _list_data(game: GameView, played: Sequence[Code]) -> dict[str, object]:
    """The rows are the secrets, and then the further guesses."""
    rows = game.secrets.rows(StopToken())
    if game.guesses.words:
        guesses = game.guesses.rows(StopToken())
        rows = np.concatenate([rows, guesses[~game.secrets.holds_each(guesses)]])
    tiles = [
        shown(game, (symbol,) * game.pegs)[0]
        for symbol in range(len(game.symbols) * game.has_marks)
    ]
    names = tiles or game.symbols
    spelt = {code: shown(game, code) for code in as_codes(rows) if game.alphabet.same_letters}
    return {
        "rows": _packed(rows),
        "played": _packed(np.array(played, np.uint16)),
        "anyGuess": game.any_own_guess or not game.guesses.words,
        "exact": game.alphabet.exact,
        "letters": [(plain(name), symbol) for name, symbol in game.alphabet.index.items()],
        "tiles": tiles,
        "spelt": {
            ",".join(map(str, code)): texts
            for code, texts in spelt.items()
            if "".join(map(str, texts)) != "".join(str(names[symbol]) for symbol in code)
        },
    }


def _packed(array: NDArray[Any]) -> tuple[int, str]:
    """The bytes of a number, and all the numbers in base 64, the low byte first."""
    width = 1 if array.max() < 256 else 2
    return width, b64encode(array.astype(f"<u{width}").tobytes()).decode()
