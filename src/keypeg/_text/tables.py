"""Word lists with a structure: a table, JSON, or arrays in source code.

Each becomes named columns, of which one holds the words.
"""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, islice
from typing import Any

from .._base.errors import InvalidGame
from .._base.wording import option, quote

Columns = list[tuple[str, list[str]]]  # Each title with its cells.

_SAMPLE = 200  # The rows that tell a table's form.
_SHOWN = 8
_WIDEST_OF_WORDS = 4  # With no numbers and no known title, wider rows are a list's lines.
_NUMBER = re.compile(r"[\W_]*[0-9][\W_0-9]*(?:[eE][-+]?[0-9]+)?(?<!=)|[\W_]*")
_WORD_TITLE = re.compile(
    r"(?:word|guess|answer|solution|secret|term|lemma|token|code|mot|palabra)(?:s|es)?"
    r"|entry|wort|wörter|parola|слов[оа]",
    re.IGNORECASE,
)

_STRING = r"""(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|`[^`]*+`)"""
_COMMENT = r"(?://.*|#.*|/\*(?s:.*?)(?:\*/|\Z))"
_STARTS_ARRAY = re.compile(r"""[\[({]\s*+(?:["'`#]|/[/*])""")
_TOKEN = re.compile(rf"{_COMMENT}|({_STRING})(\s*:)?|(\w+)|([\[({{])|([\])}}])|([=:;\n])")


def read_columns(text: str, without_comments: str) -> Columns | None:
    """None if the text has no such structure."""
    return _json_columns(text) or _source_columns(text) or _table_columns(without_comments)


def word_column(columns: Columns, chosen: str | int | None, name: str, by: str) -> list[str]:
    """The cells of the column with this title or number, else of the one that holds words."""
    if chosen is not None:
        choices = {"all": [cell for _, cells in columns for cell in cells]}
        choices |= {str(number): cells for number, (_, cells) in enumerate(columns, 1)}
        choices |= {title.casefold(): cells for title, cells in columns}
        if (cells := choices.get(str(chosen).casefold())) is None:
            raise InvalidGame(f"{name} has no column {quote(chosen)}; it has {_listed(columns)}")
        return cells
    fit = [column for column in columns if _holds_words(column[1])] or columns
    titled = [column for column in fit if _WORD_TITLE.fullmatch(column[0])]
    if len(best := titled if len(titled) == 1 else fit) > 1:
        raise InvalidGame(
            f"several columns of {name} could be the words: {_listed(best)}; "
            f"choose one, as with {option(by, best[0][0])}, or take {option(by, 'all')}"
        )
    return best[0][1]


def _listed(columns: Columns) -> str:
    shown = [quote(title) for title, _ in columns[: _SHOWN + 1]]
    return ", ".join(shown[:_SHOWN] + ["..."] * (len(shown) > _SHOWN))


def _is_number(cell: str) -> bool:
    """Or a date, or nothing; but not an equation, which is a word of Nerdle."""
    return "=" not in cell and bool(_NUMBER.fullmatch(cell))


def _holds_words(cells: Sequence[str]) -> bool:
    """Not numbers, phrases, or a few labels that recur."""
    sample = cells[:_SAMPLE]
    words = {cell for cell in sample if len(cell.split()) == 1 and not _is_number(cell)}
    return 2 * len(words) > len(sample)


def _json_columns(text: str) -> Columns | None:
    if not re.match(r"\s*[\[{]", text):
        return None
    for document in (text, f"[{','.join(filter(str.strip, text.splitlines()))}]"):  # JSON Lines.
        try:
            return list(_value_columns(json.loads(document, parse_int=str, parse_float=str), ""))
        except (ValueError, RecursionError):
            continue
    return None


def _value_columns(value: Any, title: str) -> Iterator[tuple[str, list[str]]]:
    items = list(value.values()) if isinstance(value, dict) else value
    lists = [item for item in items if isinstance(item, list)]
    if isinstance(value, dict) and lists and len(value) <= _SHOWN and _holds_lists(lists):
        for key, item in value.items():
            if isinstance(item, list):
                yield from _value_columns(item, key)
    elif isinstance(value, dict):
        yield "keys", list(value)
        if all(isinstance(item, str) for item in items):
            yield "values", items
    elif items and all(isinstance(item, dict) for item in items):
        for key in islice(items[0], _SAMPLE):
            yield key, _texts(item.get(key) for item in items)
    elif items and len(lists) == len(items):
        for at in range(min(len(items[0]), _SAMPLE)):
            yield str(at + 1), _texts(item[at] for item in items if at < len(item))
    else:
        yield title or "1", _texts(items)


def _holds_lists(lists: list[list[Any]]) -> bool:
    """Lists of words or of records, and not the figures of a word that is their key."""
    return any(not isinstance(item, str) or not _is_number(item) for each in lists for item in each)


def _texts(values: Iterable[object]) -> list[str]:
    return [value for value in values if isinstance(value, str)]


def _source_columns(text: str) -> Columns | None:
    """The strings in each pair of brackets, under the name that is given them."""
    if not _STARTS_ARRAY.search(text):
        return None
    arrays: dict[str, list[str]] = {}
    opened: list[list[tuple[str, bool]]] = []
    name = title = ""
    typed = False  # In `words: list[str] = ...`, the name comes before the colon.
    for token in _TOKEN.finditer(text):
        string, is_key, word, opens, closes, mark = token.groups()
        if string and opened:
            opened[-1].append((_unquoted(string), bool(is_key)))
        elif word and not typed:
            name = word
        elif mark:
            title, typed = name if mark == "=" else title, mark == ":"
        elif opens:
            opened.append([])
        elif closes and opened and (strings := opened.pop()) and (strings[1:] or closes != ")"):
            keys = [each for each, is_key in strings if is_key]
            arrays.setdefault(title or "1", []).extend(keys or (each for each, _ in strings))
    if any(opened):
        raise InvalidGame("an array of the list has no closing bracket; is the file cut short?")
    return list(arrays.items())


def _unquoted(string: str) -> str:
    text = re.sub(r"\\(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2}))", _escaped, string[1:-1])
    return re.sub(r"\\(.)", r"\1", text)


def _escaped(found: re.Match[str]) -> str:
    return chr(int(found[1] or found[2], 16))


def _table_columns(text: str) -> Columns | None:
    head = "\n".join(text[: 1 << 16].split("\n")[:_SAMPLE])
    for delimiter in (each for each in "\t;,| " if each in head):
        try:
            sample = list(_rows(head, delimiter))
            if (form := _form(sample, delimiter)) is None:
                continue
            titles, start = form
            rows = [row for row in islice(_rows(text, delimiter), start, None) if row != titles]
        except csv.Error:  # A field is too long for a table.
            return None
        if rows[1:] and "Total" in rows[-1] and not any(map(str.istitle, rows[-2])):
            rows.pop()  # A spreadsheet's sum.
        return [
            (title or str(at + 1), [row[at] for row in rows if at < len(row)])
            for at, title in enumerate(titles)
        ]
    return None


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    for row in csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True):
        cells = [cell.strip() for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if "".join(cells).strip("-:"):  # Nor is the rule under a header a row.
            yield cells


def _form(rows: list[list[str]], delimiter: str) -> tuple[list[str], int] | None:
    """The titles of a table and the rows above its body; None for words with separators."""
    widths = Counter(len(row) for row in rows if row[1:])
    if not widths:
        return None
    ((width, agreeing),) = widths.most_common(1)
    start = next(at for at, row in enumerate(rows) if len(row) >= width)
    first, *body = rows[start:]
    if not body or 3 * agreeing <= 2 * len(rows[start:]) or start > _SHOWN:
        return None
    columns = [[row[at] for row in body if at < len(row)] for at in range(width)]
    numbers = [2 * sum(map(_is_number, cells)) > len(body) for cells in columns]
    if any(numbers):
        header = _heads(first, numbers)
        table = header or not all(numbers)
        if header and len(body[0]) == width and all(body[0]) and _heads(body[0], numbers):
            return body[0], start + 2  # The first row only groups the titles.
    else:
        header, table = _word_header(first, columns) if delimiter != " " else (False, False)
    if not table or (start and not header):
        return None
    return (first, start + 1) if header else ([""] * width, start)


def _heads(row: list[str], numbers: list[bool]) -> bool:
    """Has it titles where the columns have numbers?"""
    cells = compress(row, numbers)
    return not any(_is_number(cell) and cell not in ("", "#") for cell in cells)


def _word_header(first: list[str], columns: list[list[str]]) -> tuple[bool, bool]:
    """Among words alone: is the first row a header, and are the rows those of a table?"""
    titled = sum(bool(_WORD_TITLE.fullmatch(cell)) for cell in first)
    lengths = [set(map(len, cells)) for cells in columns]
    if len(set(map(len, first)).union(*lengths)) == 1:
        # Words of one length may stand in a grid, and `guess` or `words` may be one of them.
        return titled == len(first), titled == len(first)
    tall = len(columns[0]) > 1 and len(columns) <= _WIDEST_OF_WORDS
    unlike = any(
        len(own) == 1 and len(cell) not in own for cell, own in zip(first, lengths, strict=False)
    )
    return titled > 0 or (tall and unlike), titled > 0 or tall
