"""A tree in a notebook's output cell."""

from html import escape

from .outline import Drawn, Outline
from .page import page
from .text import text

_MOST_STEPS = 6_000  # Enough for Bulls and Cows. A notebook stores its output for good.


def cell(tree: Drawn) -> str:
    """The page in a frame, which keeps it apart from the notebook and from other trees.

    A notebook that is not trusted drops the frame, and keeps the text before it.
    It is all one line, since in Markdown a blank line ends a block of HTML.
    """
    outline = Outline(tree, most_steps=_MOST_STEPS)
    opening = text(Outline(tree, depth=2))
    return (
        f"<div><details><summary>{outline.figures}</summary><pre>{escape(opening)}</pre></details>"
        f'<iframe title="Strategy" sandbox="allow-scripts" srcdoc="{escape(page(outline))}" '
        'style="width: 100%; height: 640px; border: 0; resize: vertical"></iframe></div>'
    ).replace("\n", "&#10;")
