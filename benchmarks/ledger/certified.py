"""Certifying lines, through the public API alone, and the record of those that were."""

import json
from pathlib import Path
from typing import NamedTuple

from lines import Flaw, Ledger, Line

import keypeg

_LONG = 600  # Seconds. The search of such a line keeps a checkpoint, and so does its check.


class Certified(NamedTuple):
    bound: int
    search_seconds: float
    check_seconds: float
    bytes: int


def certify(ledger: Ledger, line: Line, folder: Path, threads: int | None) -> Certified:
    """Write the certificate of a line, unless the folder has it, and check that."""
    name = f"{ledger.board}{'-candidates-only' * ledger.candidates_only}-{line.clue}"
    path, searched = folder / f"{name}.proof", 0.0
    if not path.exists():
        searched = keypeg.optimize(
            ledger.game,
            clues=[line.clue],
            candidates_only=ledger.candidates_only,
            beat=line.low,
            threads=threads,
            checkpoint=folder / f"{name}.db" if line.seconds > _LONG else None,
            certificate=path,
        ).cpu_seconds
    kept = folder / f"{name}.check.db" if line.seconds > _LONG else None
    result = keypeg.check(path, threads=threads, checkpoint=kept)
    about = result.tree.game, result.tree.clues, result.objective
    limits = result.max_guesses, result.first, result.candidates_only
    if about != (ledger.game, [(line.opening, line.reply)], "total") or (
        limits != (None, None, ledger.candidates_only)
    ):
        raise Flaw(f"{path} is the certificate of another question; delete it")
    if result.bound < line.low:
        raise Flaw(f"a strategy from {result.tree.first} takes {result.value}, against '{line}'")
    seconds = round(searched, 2), round(result.cpu_seconds, 2)
    return Certified(result.bound, *seconds, path.stat().st_size)


def load(ledger_path: Path) -> dict[str, Certified]:
    """By clue. It is a record of checks that were made, and no proof."""
    path = _record_path(ledger_path)
    record = json.loads(path.read_bytes()) if path.exists() else {}
    return {clue: Certified(**fields) for clue, fields in record.items()}


def note(ledger_path: Path, clue: str, certified: Certified) -> None:
    record = sorted((load(ledger_path) | {clue: certified}).items())
    rows = (f"{json.dumps(each)}: {json.dumps(fields._asdict())}" for each, fields in record)
    _record_path(ledger_path).write_text("{\n" + ",\n".join(rows) + "\n}\n")


def uncertified(ledger: Ledger, ledger_path: Path) -> list[Line]:
    """The cheapest first."""
    bounds = {clue: each.bound for clue, each in load(ledger_path).items()}
    lines = (line for line in ledger.lines.values() if bounds.get(line.clue, -1) < line.low)
    return sorted(lines, key=lambda line: line.seconds)


def _record_path(ledger_path: Path) -> Path:
    return ledger_path.with_suffix(".certified.json")
