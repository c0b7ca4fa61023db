"""A tree as a Graphviz graph."""

from ..._base.feedback import spell
from ..._base.wording import count
from .outline import Outline

# In a label, Graphviz reads \N as the node's name and &amp; as an entity.
_ESCAPES = str.maketrans({"\\": r"\\", '"': r"\"", "&": "&amp;", "\n": r"\n"})


def dot(outline: Outline) -> str:
    title = f"{outline.start}\n{outline.figures}".lstrip()
    lines = [
        f"graph [rankdir=LR, nodesep=0.1, fontname=Helvetica, labelloc=t, label={_quoted(title)}]",
        "node [shape=box, style=rounded, height=0.3, fontname=Helvetica]",
        "edge [arrowsize=0.6, fontname=Helvetica, fontsize=11]",
    ]
    numbers = {step: number for number, step in enumerate(outline)}
    for step, number in numbers.items():
        label = outline.code(step)
        if step.worst > 1:
            label += f"\n{count(step.secrets, 'secret')}{' ...' * step.cut}"
        style = "" if step.wins else ', style="rounded,dashed"'
        lines.append(f"{number} [label={_quoted(label)}{style}]")
        for child in outline.children(step):
            lines.append(f'{number} -> {numbers[child]} [label="{spell(child.reply)}"]')
    return "digraph strategy {\n" + "".join(f"  {line}\n" for line in lines) + "}\n"


def _quoted(text: str) -> str:
    return f'"{text.translate(_ESCAPES)}"'
