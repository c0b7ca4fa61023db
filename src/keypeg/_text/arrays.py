"""Word lists in brackets: JSON, and the arrays of source code."""

import io
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

from .._base.errors import InvalidGame
from .columns import HEAD, SAMPLE, WORD_TITLE, Column, Table
from .tables import row_table

_FEW_KEYS = 8  # More are no names of fields, but the words themselves.
_CODE = (  # The signs of source code.
    r"(?m)\A\s*({|\[[^\]\n]*[,\n])"  # A bracket at the start.
    r"""|^[^\n\t,;|"']{0,100}[\[({]\s{0,100}(["'`#{]|/[/*])"""  # One before a string.
    r"""|([^\W\d]|\]) ?(= ?["'`]|=[\w %.<>]{0,40}[\[({])"""  # A name given a string or a bracket.
    r"|\A\w+: ?\["  # The same in YAML.
)
_START = r"""[\[{](?=\s*(["'/\[{]|\w+\s*:|\d+\s*,))"""  # Of an array or an object.
_STRING = r"""(?<!\w)["']([^"']+)["']"""
_ASSIGNED_NAME = r"\b(\w+)(?:\[\w*\])*\s*(?::[^=\n]*)?="  # A size or a type may follow it.
_TO_JSON5 = {  # The comments, strings, tuples and sets of other languages.
    r"#(?<!\S#)": "//",
    r"(?m)^[ \t]*//.*": "",
    "`": '"',
    r"""\((?=\s*["'(/])|{(?=[^{}:]*+})""": "[",  # The start of a tuple or a set.
    r"\)(?![^\s,;.)\]}])": "]",  # The end of a tuple.
    r"(\[[^\[\]{}:]*+)}": r"\1]",  # The end of a set.
}


def array_table(text: str, chosen: str, name: str) -> Table | None:
    """None if the text is neither JSON nor source code."""
    if re.match(r"\s*[\[{]", text):
        with suppress(ValueError, RecursionError):
            columns = list(_columns(json.loads(text), "", chosen))
            return Table(columns or [Column("1", [])])
    return _code_table(text, chosen, name) if re.search(_CODE, text[:HEAD]) else None


def _code_table(text: str, chosen: str, name: str) -> Table:
    values, rest = _values(text)
    if len(values) > 1 and not rest.replace(",", "").strip():  # JSON Lines.
        values = [("", [value for _, value in values])]
    columns = [each for title, value in values for each in _columns(value, title, chosen)]
    doubt = "its strings are outside any array, or in one that is malformed or cut short"
    if not columns:
        raise InvalidGame(f"{name} looks like JSON or code, but {doubt}; save one word a line")
    words_outside = " ".join(re.findall(_STRING, rest)).split()
    has_most_words = any(len(each.cells) > len(words_outside) for each in columns)
    has_title = any(WORD_TITLE.fullmatch(title) for title, _ in values)
    return Table(columns, "" if has_title or has_most_words else doubt)


def _values(text: str) -> tuple[list[tuple[str, Any]], str]:
    """Each array or object, with the name that it is given, and the text that is in none."""
    import pyjson5  # Most lists do not need it.

    for theirs, ours in _TO_JSON5.items():
        text = re.sub(theirs, ours, text)
    stream, starts = io.StringIO(text), re.compile(_START)
    values, rest, end = [], [], 0
    while found := starts.search(text, end):
        rest.append(before := text[end : found.start()])
        stream.seek(found.start())
        try:
            value = pyjson5.decode_io(stream, some=True)
        except pyjson5.Json5DecoderException:
            value = None
        end = stream.tell()
        if _is_data(value):
            names = re.findall(_ASSIGNED_NAME, before[-100:])
            values.append((names[-1] if names else "", value))
        else:
            rest.append(text[found.start() : end])
    return values, "".join([*rest, text[end:]])


def _is_data(value: object) -> bool:
    """A lone string is the argument of a call."""
    if isinstance(value, list) and value:
        return len(value) > 1 or not isinstance(value[0], str)
    return isinstance(value, dict)


def _columns(value: Any, title: str, chosen: str) -> Iterator[Column]:
    if isinstance(value, dict):
        yield from _object_columns(value, title, chosen)
    elif value and all(isinstance(item, dict) for item in value):  # Records.
        for key in list(value[0])[:SAMPLE]:
            yield Column(key, [_cell(item.get(key)) for item in value])
    elif value and all(isinstance(item, list) for item in value):  # Rows.
        yield from row_table((list(map(_cell, row)) for row in value if row), chosen).columns
    else:
        yield Column(title or "1", list(map(_cell, value)))


def _object_columns(value: dict[str, Any], title: str, chosen: str) -> Iterator[Column]:
    if len(value) <= _FEW_KEYS and _has_fields(value):
        for key, item in value.items():
            if isinstance(item, list | dict):
                yield from _columns(item, key, chosen)
            elif WORD_TITLE.fullmatch(key):
                yield Column(key, [_cell(item)])
    else:
        yield Column("keys", list(value))
        lists = (item if isinstance(item, list) else [item] for item in value.values())
        yield from _columns(list(chain.from_iterable(lists)), title or "values", chosen)


def _has_fields(value: dict[str, Any]) -> bool:
    """Keys that are the words are several, and each holds the same: figures, or a meaning."""
    types = {int if isinstance(item, float) else type(item) for item in value.values()}
    in_lists = [each for item in value.values() if isinstance(item, list) for each in item]
    lists_hold_figures = all(isinstance(each, int | float) for each in in_lists)
    has_title = types != {int} and any(map(WORD_TITLE.fullmatch, value))
    return len(value) == 1 or len(types) > 1 or has_title or not lists_hold_figures


def _cell(value: object) -> str:
    return str(value) if type(value) in (str, int, float) else ""
