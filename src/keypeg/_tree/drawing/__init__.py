"""A strategy drawn: a module for each format, all working from one outline."""

from collections.abc import Callable

from .dot import dot
from .games import games, selby
from .knuth import knuth
from .outline import Outline
from .page import page
from .text import text

__all__ = ["FORMATS", "Outline"]

FORMATS: dict[str, Callable[[Outline], str]] = {
    "text": text,
    "knuth": knuth,
    "dot": dot,
    "html": page,
    "games": games,
    "selby": selby,
}
