"""A game as JSON fields. Strategy files, checkpoints and the duel protocol all hold these."""

import base64
import json
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from .._base.checks import whole
from .._base.errors import KeypegError
from .._base.wording import quote
from .._native.core import MOST_PEGS
from .._text.graphemes import code_points, letters_of, splitter
from .._text.letters import Spelling
from .._text.symbols import FORBIDDEN
from .board_games import board_game
from .code_games import code_game, read_codes
from .rules import OwnRule, rule_named
from .rules.own import WIN, plain_reply
from .tables import MOST_REPLIES, require_room, sorted_rule
from .view import GameView
from .weighted_games import weighted
from .word_games import further_words, word_game


def game_fields(game: GameView) -> dict[str, object]:
    """A key that few games need is left out of the others, whose digests depend on that."""
    secrets, guesses, alphabet = game.secrets, game.guesses, game.alphabet
    own: dict[str, object]
    if alphabet.exact:
        own = {"codes": secrets.words, "guesses": guesses.words[secrets.size :]}
        if isinstance(game.rule, OwnRule):
            own |= {"replies": game.replies, "table": _write_table(game.rule)}
        elif max(map(len, game.symbols)) > 1:
            own["letters"] = game.symbols
    elif secrets.words:
        further = further_words(game)
        own = {"words": secrets.words, "guesses": "any" if further is None else further}
        own["keep_yo"] = alphabet.keep_yo
        if max(map(len, alphabet.index)) > 1:
            own["letters"] = sorted(alphabet.index)
        if alphabet.turkish:
            own["turkish"] = True
        if game.any_own_guess:  # Its letters stay, whichever words are struck.
            own |= {"any_own_guess": True, "letters": sorted(alphabet.index)}
        if alphabet.same_letters:
            own["same_letters"] = alphabet.same_letters
    else:
        own = {
            "symbols": game.symbols,
            "repeats": secrets.repeats,
            "guess_repeats": guesses.repeats,
            "leading_zero": secrets.zero is None,
        }
    hard = {"hard": True} if game.hard else {}
    if game.weights:
        own["weights"] = game.weights.array.tolist()
    return {"pegs": game.pegs, "feedback": game.rule.name, **hard, **own}


@lru_cache(maxsize=16)
def game_digest(game: GameView) -> str:
    """It tells apart games that look alike, such as two with other words to guess."""
    import hashlib  # Here, as it is slow to import.

    text = json.dumps(game_fields(game), sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def known_keys(fields: dict[str, Any]) -> set[str]:
    """Those that `read_view` reads of this kind of game."""
    if "codes" in fields:
        tabled = field(fields, "feedback", str) == OwnRule.name
        own = {"codes", "guesses", *(("replies", "table") if tabled else ("letters",))}
    elif "words" in fields:
        own = {"words", "guesses", "keep_yo", "letters", "turkish", "same_letters", "any_own_guess"}
    else:
        own = {"symbols", "repeats", "guess_repeats", "leading_zero"}
    return {"pegs", "feedback", "hard", "weights", *own}


def read_view(fields: dict[str, Any]) -> GameView:
    game = _read_rules(fields)
    if "weights" not in fields:
        return game
    if set(map(type, weights := field(fields, "weights", list))) != {int}:
        raise KeypegError('its "weights" are not whole numbers')
    if "words" in fields and not game.alphabet.exact and fields["words"] != [*game.secrets.words]:
        raise KeypegError('its "words" are not in the order of its "weights"')
    return weighted(game, weights, None)


def _read_rules(fields: dict[str, Any]) -> GameView:
    pegs, feedback = field(fields, "pegs", int), field(fields, "feedback", str)
    hard = "hard" in fields and field(fields, "hard", bool)
    if "codes" in fields:
        return _read_code_game(fields, pegs, feedback, hard)
    if "words" in fields:
        pegs = whole("pegs", pegs, 1, MOST_PEGS)
        return _read_word_game(fields, pegs, feedback, hard)
    flags = {key: field(fields, key, bool) for key in ("repeats", "guess_repeats", "leading_zero")}
    symbols = field(fields, "symbols", list)
    return board_game(pegs, None, symbols, feedback=feedback, hard=hard, **flags)


def _read_code_game(fields: dict[str, Any], pegs: int, feedback: str, hard: bool) -> GameView:
    codes, secrets = read_codes(field(fields, "codes", list), field(fields, "guesses", list))
    if feedback == OwnRule.name:
        game = code_game(codes, secrets, _read_table(fields, secrets, len(codes)), hard)
    else:
        known = read_codes(field(fields, "letters", list), ())[0] if "letters" in fields else ()
        game = code_game(codes, secrets, rule_named(feedback), hard, known)
    if game.pegs != pegs:
        raise KeypegError('its codes are not of "pegs" symbols')
    return game


def _entry_type(replies: int) -> np.dtype[Any]:
    return np.dtype("u1" if replies <= 256 else "<u2")


def _write_table(rule: OwnRule) -> list[str]:
    kind = _entry_type(len(rule.told))
    return [base64.b64encode(row.astype(kind).data).decode() for row in rule.table]


def _read_table(fields: dict[str, Any], secrets: int, codes: int) -> OwnRule:
    require_room(secrets, codes)
    replies = [plain_reply(each, lists=True) for each in field(fields, "replies", list)]
    distinct = len(replies) == len(set(replies)) == len(set(map(str, replies))) <= MOST_REPLIES
    if None in replies or replies[-1:] != [WIN] or not distinct:
        raise KeypegError(f'its "replies" are not different replies with "{WIN}" last')
    rows, kind, win = field(fields, "table", list), _entry_type(len(replies)), len(replies) - 1
    try:
        entries = [np.frombuffer(base64.b64decode(row, validate=True), kind) for row in rows]
        table = np.array(entries, np.uint16)
    except (ValueError, TypeError):
        table = None
    if table is None or table.shape != (secrets, codes) or table.max() > win:
        raise KeypegError('its "table" is not one of its "replies" for each secret and code')
    if (table.diagonal() != win).any() or np.count_nonzero(table == win) > secrets:
        raise KeypegError('its "table" does not have the win just where a guess is the secret')
    return sorted_rule(table, replies)


def _read_word_game(fields: dict[str, Any], pegs: int, feedback: str, hard: bool) -> GameView:
    """The letters are those of the fields, whatever would be made of such a list today."""
    fields = {"turkish": False, "same_letters": [], "any_own_guess": False, **fields}
    groups = tuple(
        tuple(_texts("same_letters", each)) for each in field(fields, "same_letters", list)
    )
    grouped = [letter for group in groups for letter in group]
    if len(set(grouped)) < len(grouped) or not all(groups):
        raise KeypegError('its "same_letters" are not separate groups')
    spelling = Spelling(field(fields, "keep_yo", bool), field(fields, "turkish", bool), groups)

    def words(key: str) -> list[str]:
        return spelling.lower("\n".join(_texts(key, fields.get(key)))).split()

    secrets, further = words("words"), None if fields.get("guesses") == "any" else words("guesses")
    every = secrets + (further or [])
    if "letters" in fields:
        known = set(_texts("letters", fields["letters"]))
    else:
        known = code_points(every) if set(map(len, every)) == {pegs} else letters_of(every)
    split = splitter({*known, *grouped})
    for word in every:
        if len(letters := split(word)) != pegs or not known.issuperset(letters):
            raise KeypegError(f'its word {quote(word)} is not of "pegs" letters')
    if not secrets:
        raise KeypegError("it has no words")
    listed = tuple(sorted(set(secrets)))
    rule = rule_named(feedback)
    any_own = field(fields, "any_own_guess", bool) and further is not None
    used = known if any_own else letters_of(every, {*known, *grouped})
    game = word_game(listed, further, pegs, spelling, rule, hard, used)
    return replace(game, any_own_guess=True) if any_own else game


def _texts(key: str, value: object) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(each, str) and each for each in value):
        raise KeypegError(f'its "{key}" is missing or of the wrong type')
    if FORBIDDEN.search("".join(value)):
        raise KeypegError(f'its "{key}" holds a space, a comma or a control character')
    return value


def field(fields: dict[str, Any], key: str, kind: type | tuple[type, ...]) -> Any:
    value = fields.get(key)
    if key not in fields or type(value) not in (kind if isinstance(kind, tuple) else (kind,)):
        raise KeypegError(f'its "{key}" is missing or of the wrong type')
    return value
