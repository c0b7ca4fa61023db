"""Colour on a terminal. It only ever backs a symbol, so none is needed."""

import os
import sys
from collections.abc import Iterable
from functools import cache

import click

from .._game.palette import Colors
from .._game.tiles import MARK_COLORS


def wants_color() -> bool:
    on_terminal = bool(sys.stdout) and sys.stdout.isatty()
    return on_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def bold(text: str) -> str:
    return click.style(text, bold=True) if wants_color() else text


def paint(text: str, colors: Colors) -> str:
    return click.style(text, fg=_nearest(colors.ink), bg=_nearest(colors.fill), bold=True)


def tiles(texts: Iterable[str], marks: str) -> str:
    """Each text on the colour of its mark."""
    return "".join(paint(text, MARK_COLORS[mark]) for text, mark in zip(texts, marks, strict=True))


def painted_marks(marks: str) -> str:
    return tiles(marks, marks) if wants_color() else marks


@cache
def _nearest(color: str) -> int:
    """Its number among the 256 colours, which more terminals have than all of them."""
    from rich.color import Color, ColorSystem

    return Color.parse(color).downgrade(ColorSystem.EIGHT_BIT).number or 0
