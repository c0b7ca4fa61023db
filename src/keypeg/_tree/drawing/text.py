"""A tree as lines of text: a reply, the guess to play after it, and what is left."""

import re
from collections.abc import Callable

from ..._base.wording import count
from .outline import Outline, Step

DEEPEST_INDENT = 20  # Past it, indents would grow a chain's text with the square of its length.

_BRANCHES = re.compile(r"^[│ ]*[├└]─ ", re.MULTILINE)
_MARKS = re.compile(rf"({_BRANCHES.pattern}(?:\[\d+\] )?)([-YG]+)", re.MULTILINE)
_ASCII = str.maketrans("│├└─", "||`-")


def text(outline: Outline) -> str:
    lines = outline.heading
    lasts: list[Step] = []  # The last child of each step on the way down.
    trunks: list[str] = []
    for step in outline:
        line = outline.code(step)
        if step.worst > 1:
            line += f"  {count(step.secrets, 'secret')}{'' if step.wins else ', not this one'}"
        if step.depth > 1:
            del lasts[step.depth - 1 :], trunks[step.depth - 2 :]
            branch, trunk = ("└─ ", "   ") if step == lasts[-1] else ("├─ ", "│  ")
            if len(trunks) > DEEPEST_INDENT:
                branch += f"[{step.depth}] "
            line = f"{''.join(trunks[:DEEPEST_INDENT])}{branch}{outline.reply(step)}  {line}"
            trunks.append(trunk)
        lasts += outline.children(step)[-1:]
        lines.append(f"{line} ..." if step.cut else line)
    return "\n".join(lines) + "\n"


def with_painted_marks(drawing: str, paint: Callable[[str], str]) -> str:
    return _MARKS.sub(lambda found: found[1] + paint(found[2]), drawing)


def with_ascii_branches(drawing: str) -> str:
    return _BRANCHES.sub(lambda found: found[0].translate(_ASCII), drawing)
