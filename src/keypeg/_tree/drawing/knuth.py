"""The notation of Knuth's "The computer as Master Mind". See docs/drawing.md."""

import json
import re

from ..._base.feedback import Feedback
from ..._game.rules import CountingRule
from ..._game.view import GameView
from .outline import Outline, Step
from .text import DEEPEST_INDENT

_PUNCTUATION = re.compile(r'[()*:;."\\]')


def knuth(outline: Outline) -> str:
    slots, pieces = _slots(outline.game), []
    waiting: list[Step | str] = [outline.root]
    while waiting:
        step = waiting.pop()
        if isinstance(step, str):
            pieces.append(step)
        elif _goes_without_saying(step) and step.depth > 1:
            pieces.append(f" {step.secrets}")
        else:
            guess = outline.code(step)
            if _PUNCTUATION.search(guess):
                guess = json.dumps(guess, ensure_ascii=False)
            if (mark := _short_mark(outline, step)) is not None:
                pieces.append(f" {step.secrets}({guess}{mark})")
                continue
            indent = "  " * min(step.depth - 1, DEEPEST_INDENT)
            pieces.append(f"\n{indent}{step.secrets}({guess}:")
            parts: dict[Feedback, Step | str] = {c.reply: c for c in outline.children(step)}
            parts[outline.game.win] = f" {step.wins:d}"
            for reply, ending in reversed(slots):
                waiting += ending, parts.get(reply, " 0")
    return "".join(pieces).lstrip() + "\n"


def _slots(game: GameView) -> list[tuple[Feedback, str]]:
    """The replies of a long form, impossible ones too, each with the mark that follows it."""
    assert isinstance(game.rule, CountingRule)
    pegs, tell = game.pegs, game.rule.tell
    told = {
        tell(pegs, bulls, cows) for bulls in range(pegs + 1) for cows in range(pegs + 1 - bulls)
    }
    replies = sorted(told, key=lambda reply: (reply.bulls, -reply.cows))
    return [
        (reply, ")" if reply.bulls == pegs else "," if reply.cows else ";") for reply in replies
    ]


def _goes_without_saying(step: Step) -> bool:
    """One or two secrets, guessed in turn."""
    return step.wins and step.worst == step.secrets <= 2


def _short_mark(outline: Outline, step: Step) -> str | None:
    if step.worst <= 2:
        return ""
    if step.cut:
        return "..."
    return "*" if all(map(_goes_without_saying, outline.children(step))) else None
