"""The notation of Knuth's "The computer as Master Mind". See docs/drawing.md."""

import json
import re

from ..._base.feedback import Feedback, Reply
from ..._game.rules import CountingRule
from ..._game.view import GameView
from .outline import Outline, Step
from .text import DEEPEST_INDENT

_IN_A_GUESS = re.compile(r'[()*:;."\\]')  # What would be read as part of the notation.
_IN_A_REPLY = re.compile(rf"{_IN_A_GUESS.pattern}|[,=\s]|^$")


def knuth(outline: Outline) -> str:
    """Where a rule has too many replies to give each a slot, a position names its reply."""
    slots, pieces = _slots(outline.game), []
    waiting: list[Step | str] = [outline.root]
    while waiting:
        step = waiting.pop()
        if isinstance(step, str):
            pieces.append(step)
            continue
        size = str(step.secrets)
        if step.depth > 1 and not slots:
            size = f"{_quoted(outline.reply(step), _IN_A_REPLY)}={size}"
        if _goes_without_saying(step) and step.depth > 1:
            pieces.append(f" {size}")
            continue
        guess = _quoted(outline.code(step), _IN_A_GUESS)
        if (mark := _short_mark(outline, step)) is not None:
            pieces.append(f" {size}({guess}{mark})")
            continue
        indent = "  " * min(step.depth - 1, DEEPEST_INDENT)
        pieces.append(f"\n{indent}{size}({guess}:")
        parts: dict[Reply, Step | str] = {c.reply: c for c in outline.children(step)}
        parts[outline.game.win] = f" {step.wins:d}"
        for reply, ending in reversed(slots or _own_slots(list(parts))):
            waiting += ending, parts.get(reply, " 0")
    return "\n".join([*outline.caption, "".join(pieces).lstrip()]) + "\n"


def _quoted(text: str, punctuation: re.Pattern[str]) -> str:
    return json.dumps(text, ensure_ascii=False) if punctuation.search(text) else text


def _own_slots(replies: list[Reply]) -> list[tuple[Reply, str]]:
    """Those of one position, the win last."""
    return list(zip(replies, "," * (len(replies) - 2) + ";)", strict=True))


def _slots(game: GameView) -> list[tuple[Feedback, str]]:
    """The replies of a long form, impossible ones too, each with the mark that follows it."""
    if not isinstance(game.rule, CountingRule):
        return []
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
