"""A tree as a Graphviz graph."""

from ..._base.wording import count
from ..._game.tiles import MARK_COLORS
from .outline import Outline

# In a label, Graphviz reads \N as the node's name and &amp; as an entity.
_ESCAPES = str.maketrans({"\\": r"\\", '"': r"\"", "&": "&amp;", "\n": r"\n"})


def dot(outline: Outline) -> str:
    title = "\n".join([*outline.heading, outline.figures])
    lines = [
        f"graph [rankdir=LR, nodesep=0.1, fontname=Helvetica, labelloc=t, {_label(title)}]",
        "node [shape=box, style=rounded, height=0.3, fontname=Helvetica]",
        "edge [arrowsize=0.6, fontname=Helvetica, fontsize=11]",
    ]
    arrow = _tiles if outline.game.has_marks else _label
    numbers = {step: number for number, step in enumerate(outline)}
    for step, number in numbers.items():
        label = outline.code(step)
        if step.worst > 1:
            label += f"\n{count(step.secrets, 'secret')}{' ...' if step.cut else ''}"
        style = "" if step.wins else ', style="rounded,dashed"'
        lines.append(f"{number} [{_label(label)}{style}]")
        for child in outline.children(step):
            lines.append(f"{number} -> {numbers[child]} [{arrow(outline.reply(child))}]")
    return "digraph strategy {\n" + "".join(f"  {line}\n" for line in lines) + "}\n"


def _label(text: str) -> str:
    return f'label="{text.translate(_ESCAPES)}"'


def _tiles(marks: str) -> str:
    cells = ""
    for mark in marks:
        fill, ink = MARK_COLORS[mark]
        cells += f'<td width="18" bgcolor="{fill}"><font color="{ink}">{mark}</font></td>'
    return f'tooltip="{marks}", label=<<table border="0"><tr>{cells}</tr></table>>'
