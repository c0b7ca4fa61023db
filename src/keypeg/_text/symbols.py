"""The symbols of a game."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Set
from itertools import islice
from string import ascii_uppercase, digits

from .._base.checks import is_list, is_whole, whole
from .._base.errors import InvalidGame
from .._base.wording import option, quote
from .graphemes import graphemes

MOST_SYMBOLS = 10_000
LONGEST_SYMBOL = 100

# Spaces and commas part symbols; controls and direction marks would act on a terminal.
FORBIDDEN = re.compile(r"[\s,\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
SURROGATE = re.compile(r"[\ud800-\udfff]")  # No file can hold one.


def default_symbols(colors: object) -> tuple[str, ...]:
    if is_list(colors) or (isinstance(colors, str) and not colors.lstrip("-").isdigit()):
        raise InvalidGame(
            f"{option('colors')} is how many there are; name them with {option('symbols', colors)}"
        )
    count = whole("colors", colors, 1, MOST_SYMBOLS, InvalidGame)
    if 10 <= count <= 36:
        return tuple((digits + ascii_uppercase)[:count])
    return tuple(map(str, range(1, count + 1)))


def read_symbols(given: object) -> tuple[str, ...]:
    """A list of symbols, or a str: a comma list, a range, else one symbol a character."""
    if isinstance(given, str):
        if len(given) > MOST_SYMBOLS * LONGEST_SYMBOL:
            raise InvalidGame(f"a game has at most {MOST_SYMBOLS:,} symbols")
        given = _split(unicodedata.normalize("NFC", given.strip()))
    if isinstance(given, Set) or not is_list(given):
        raise InvalidGame(f"symbols must be a list or a str, in their order, not {quote(given)}")
    symbols = tuple(map(_check, islice(given, MOST_SYMBOLS + 1)))
    if not 1 <= len(symbols) <= MOST_SYMBOLS:
        raise InvalidGame(f"a game needs from 1 to {MOST_SYMBOLS:,} symbols")
    symbol, times = Counter(symbols).most_common(1)[0]
    if times > 1:
        raise InvalidGame(
            f"the symbol {quote(symbol)} is given {times} times; "
            "give each once, and put commas between names, as in red,green,blue"
        )
    return symbols


def _split(text: str) -> Iterable[str]:
    if "," in text:
        names = [name.strip() for name in text.removesuffix(",").split(",")]
    elif len(names := text.split()) == 1:
        return _range(text) or graphemes(text)
    return (symbol for name in names for symbol in _range(name) or [name])


def _range(text: str) -> list[str] | None:
    if numbers := re.fullmatch(r"([0-9]{1,9})[-–]([0-9]{1,9})", text):
        low, high = int(numbers[1]), int(numbers[2])
        width = len(numbers[1]) if numbers[1].startswith("0") else 1
        names = (str(number).zfill(width) for number in range(low, high + 1))
    elif re.fullmatch(r"[^\W_][-–][^\W_]", text):
        low, high = ord(text[0]), ord(text[2])
        names = (chr(point) for point in range(low, high + 1))
        if unicodedata.category(text[0]) != unicodedata.category(text[2]):
            raise InvalidGame(
                f"the range {quote(text)} mixes kinds of symbol; split it, as in 0-9,A-F"
            )
    else:
        return None
    if low > high:
        raise InvalidGame(f"the range {quote(text)} runs backwards; put its lower end first")
    return list(islice(names, MOST_SYMBOLS + 1))


def is_picture(symbol: str) -> bool:
    return not symbol.isascii() and not symbol[0].isalnum()


def symbol_text(symbol: object) -> str | None:
    """A symbol given in a list, where a whole number stands for its digits."""
    if is_whole(symbol) and abs(int(symbol)) < 1 << 64:
        return str(symbol)
    return unicodedata.normalize("NFC", str(symbol)) if isinstance(symbol, str) else None


def _check(symbol: object) -> str:
    text = symbol_text(symbol)
    if not text or len(text) > LONGEST_SYMBOL or FORBIDDEN.search(text):
        raise InvalidGame(
            f"{quote(symbol)} cannot be a symbol: that is a text of 1 to {LONGEST_SYMBOL} "
            "characters, with no space, comma or control character"
        )
    return text
