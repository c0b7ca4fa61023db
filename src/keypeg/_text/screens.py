"""The screen of a Fallout terminal, as a word list.

Words wrap, the left column comes first, and lines with no address are ignored.
"""

import html
import re
from collections import Counter

_CELL = re.compile(r"(?<!\w)0x[0-9a-f]{2,8}[^\S\n]+(\S+)", re.IGNORECASE)
_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)


def screen_words(text: str) -> list[str] | None:
    """The words, or None if no line has an address.

    The columns read as one run, the left one first, so a word may wrap to the next line or column.
    """
    if "0x" not in text and "0X" not in text:
        return None
    if _BREAK.search(text):  # Copied from the source of a web page.
        text = html.unescape(_BREAK.sub("\n", text))
    lines = [cells for line in text.splitlines() if (cells := _CELL.findall(line))]
    if not lines:
        return None
    # The terminal's log, whose lines start with >, may touch the last column.
    width = Counter(len(cell) for cells in lines for cell in cells).most_common(1)[0][0]
    lines = [[cell[:width] + cell[width:].partition(">")[0] for cell in cells] for cells in lines]
    columns = range(max(map(len, lines)))
    run = "".join(cells[column] for column in columns for cells in lines if column < len(cells))
    return re.findall(r"[^\W\d_]+", run)
