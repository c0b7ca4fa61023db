"""A ledger: what is proved of each reply to each opening. docs/files.md has the format."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import keypeg
from keypeg._text.files import read_text

_MOST_BYTES = 1 << 20
_HEAD = re.compile(r"keypeg ledger 1\ngame (\d+x\d+)\nguesses (any|candidates)\nbound (\d+)")
_LINE = re.compile(r"(\w+)=(\d+),(\d+) (>=|=) (\d+) (\d+(?:\.\d+)?)")


class Flaw(Exception):
    """A ledger cannot be read, or does not show what it claims."""


class Line(NamedTuple):
    opening: str
    reply: tuple[int, int]
    low: int
    exact: bool
    seconds: float

    @property
    def clue(self) -> str:
        return "{}={},{}".format(self.opening, *self.reply)

    def __str__(self) -> str:
        return f"{self.clue} {'=' if self.exact else '>=':>2} {self.low:>6} {self.seconds:>8.2f}"


@dataclass
class Ledger:
    board: str
    candidates_only: bool
    bound: int = 0  # What it claims of the whole game.
    lines: dict[str, Line] = field(default_factory=dict)  # By clue.

    @property
    def game(self) -> keypeg.Game:
        return keypeg.Game.preset(self.board)

    def openings(self) -> dict[str, list[Line]]:
        found: dict[str, list[Line]] = {}
        for line in sorted(self.lines.values()):
            found.setdefault(line.opening, []).append(line)
        return found

    @staticmethod
    def load(path: Path) -> "Ledger":
        text = read_text(path, _MOST_BYTES, None, keypeg.KeypegError)
        cut = (" ".join(row.partition("#")[0].split()) for row in text.splitlines())
        rows = [(number, row) for number, row in enumerate(cut, 1) if row]
        if not (head := _HEAD.fullmatch("\n".join(row for _, row in rows[:4]))):
            raise Flaw(f"{path} does not begin as a ledger of version 1 does")
        ledger = Ledger(head[1], head[2] == "candidates", int(head[3]))
        for number, row in rows[4:]:
            if not (found := _LINE.fullmatch(row)):
                raise Flaw(f"line {number} is not like '11223=0,1 >= 33000 1.5': {row[:60]!r}")
            opening, bulls, cows, relation, low, seconds = found.groups()
            line = Line(opening, (int(bulls), int(cows)), int(low), relation == "=", float(seconds))
            if ledger.lines.setdefault(line.clue, line) is not line:
                raise Flaw(f"line {number} is a second one for {line.clue}")
        return ledger


def tree_path(ledger_path: Path) -> Path:
    """The best strategy so far lies beside its ledger."""
    return ledger_path.with_suffix(".json.gz")
