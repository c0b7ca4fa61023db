"""Word lists in brackets: JSON, and the arrays of source code."""

import io
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from .._base.errors import InvalidGame
from .columns import SAMPLE, WORD_TITLE, Column, Table
from .tables import row_table

_FEW_KEYS = 8  # More are no names of fields, but the words themselves.
# A bracket at the start, one before a string, or a name that is given a string or a bracket.
_CODE = (
    r"""(?m)\A\s*({|\[[^\]\n]*[,\n])|^[^\n\t,;|"']{0,100}[\[({]\s{0,100}(["'`#{]|/[/*])"""
    r"""|([^\W\d]|\]) ?(= ?["'`]|=[\w %.<>]{0,40}[\[({])|\A\w+: ?\["""
)
_START = r"""[\[{](?=\s*(["'/\[{]|\w+\s*:|\d+\s*,))"""
_TO_JSON5 = {  # The comments, strings, tuples and sets of other languages.
    r"#(?<!\S#)": "//",
    r"(?m)^[ \t]*//.*": "",
    "`": '"',
    r"""\((?=\s*["'(/])|{(?=[^{}:]*+})""": "[",
    r"\)(?![^\s,;.)\]}])": "]",
    r"(\[[^\[\]{}:]*+)}": r"\1]",
}


def array_table(text: str, chosen: str, name: str) -> Table | None:
    """None if the text is neither JSON nor source code."""
    with suppress(ValueError, RecursionError):
        if re.match(r"\s*[\[{]", text):
            return list(_columns(json.loads(text), "", chosen)) or [Column("1", [])], ""
    if not re.search(_CODE, text[: 1 << 16]):
        return None
    values, rest = _values(text)
    if values[1:] and not rest.replace(",", "").strip():
        values = [("", [value for _, value in values])]  # JSON Lines.
    columns = [each for title, value in values for each in _columns(value, title, chosen)]
    doubt = "its strings are outside any array, or in one that is malformed or cut short"
    if not columns:
        raise InvalidGame(f"{name} looks like JSON or code, but {doubt}; save one word a line")
    missed = " ".join(re.findall(r"""(?<!\w)["']([^"']+)["']""", rest)).split()
    named = any(WORD_TITLE.fullmatch(title) for title, _ in values)
    return columns, "" if named or any(each.cells[len(missed) :] for each in columns) else doubt


def _values(text: str) -> tuple[list[tuple[str, Any]], str]:
    """Each array or object, with the name that it is given, and the text that is in none."""
    import pyjson5  # Most lists do not need it.

    for theirs, ours in _TO_JSON5.items():
        text = re.sub(theirs, ours, text)
    stream, starts, values, rest, end = io.StringIO(text), re.compile(_START), [], [], 0
    while found := starts.search(text, end):
        rest.append(text[end : found.start()])
        stream.seek(found.start())
        value = None
        with suppress(pyjson5.Json5DecoderException):
            value = pyjson5.decode_io(stream, some=True)
        end = stream.tell()
        if isinstance(value, dict) or (value and (value[1:] or not isinstance(value[0], str))):
            names = re.findall(r"\b(\w+)(?:\[\w*\])*\s*(?::[^=\n]*)?=", rest[-1][-100:])
            values.append((names[-1] if names else "", value))
        else:  # A lone string is the argument of a call.
            rest.append(text[found.start() : end])
    return values, "".join([*rest, text[end:]])


def _columns(value: Any, title: str, chosen: str) -> Iterator[Column]:
    if isinstance(value, dict) and len(value) <= _FEW_KEYS and _has_fields(value):
        for key, item in value.items():
            if isinstance(item, list | dict) or WORD_TITLE.fullmatch(key):
                yield from _columns(item if isinstance(item, list | dict) else [item], key, chosen)
    elif isinstance(value, dict):
        yield Column("keys", list(value))
        lists = (item if isinstance(item, list) else [item] for item in value.values())
        yield from _columns([each for item in lists for each in item], title or "values", chosen)
    elif value and all(isinstance(item, dict) for item in value):
        for key in list(value[0])[:SAMPLE]:
            yield Column(key, [_cell(item.get(key)) for item in value])
    elif value and all(isinstance(item, list) for item in value):
        yield from row_table((list(map(_cell, row)) for row in value), chosen)[0]
    else:
        yield Column(title or "1", list(map(_cell, value)))


def _has_fields(value: dict[str, Any]) -> bool:
    """Keys that are the words are several, and each holds the same: figures, or a meaning."""
    types = {int if isinstance(item, float) else type(item) for item in value.values()}
    listed = [each for item in value.values() if isinstance(item, list) for each in item]
    figures = all(isinstance(each, int | float) for each in listed)
    titled = types != {int} and any(map(WORD_TITLE.fullmatch, value))
    return len(value) == 1 or len(types) > 1 or titled or not figures


def _cell(value: object) -> str:
    return str(value) if type(value) in (str, int, float) else ""
