"""A tree with a line for each game: whole, or in Selby's layout, which leaves out what repeats."""

from collections.abc import Iterator

from ..._base.feedback import Reply
from ..game_lines import cell, games_cell, selby_reply
from .outline import Outline, Step
from .text import DEEPEST_INDENT

Moves = list[tuple[str, Reply | None]]  # The last reply is the win, or None where a game is cut.


def games(outline: Outline) -> str:
    lines = [f"# {line}" for line in outline.caption]
    for moves, _ in _games(outline):
        cells = [games_cell(guess) for guess, _ in moves]
        lines.append(",".join(cells) + (",..." if moves[-1][1] is None else ""))
    return "\n".join(lines) + "\n"


def selby(outline: Outline) -> str:
    lines = [f"# {line}" for line in outline.caption]
    columns: list[int] = []  # Where each reply of the last game starts.
    for moves, kept in _games(outline):
        line = " " * columns[min(kept, DEEPEST_INDENT) - 1] if kept else ""
        del columns[max(0, kept - 1) :]
        for row, (guess, reply) in enumerate(moves[len(columns) :], len(columns) + 1):
            line += f"{cell(guess)} " if row > kept else ""
            columns.append(len(line))
            line += "... " if reply is None else f"{selby_reply(outline.game, reply, row)} "
        lines.append(line[:-1])
    return "\n".join(lines) + "\n"


def _games(outline: Outline) -> Iterator[tuple[Moves, int]]:
    """Each with the number of guesses that it shares with the one before. Marks are sorted as
    Selby's are, grey before green before yellow."""
    game, start, kept = outline.game, len(outline.clues), 0
    moves: Moves = [*outline.clues]
    waiting: list[tuple[Step, Reply | None, Step | None]] = []

    def add_branches(step: Step) -> None:
        branches: list[tuple[Reply | None, Step | None]] = []
        branches += [(child.reply, child) for child in outline.children(step)]
        branches += [(game.win, None)] if step.wins else []
        if game.has_marks:
            branches.sort(key=lambda branch: str(branch[0]))
        branches += [(None, None)] if step.cut else []
        waiting.extend((step, *branch) for branch in reversed(branches))

    add_branches(outline.root)
    while waiting:
        step, reply, child = waiting.pop()
        moves[start + step.depth - 1 :] = [(step.node.guess, reply)]
        kept = min(kept, len(moves))
        if child:
            add_branches(child)
        else:
            yield moves, kept
            kept = len(moves)
