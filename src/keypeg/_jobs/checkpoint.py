"""The checkpoint of a search: what it has learned."""

import json
import os
import warnings
import zlib
from collections.abc import Sequence
from contextlib import closing
from os import PathLike
from typing import Any

import numpy as np

from .._base.errors import KeypegWarning
from .._game.fields import game_fields
from .._game.game import Game, read_game, view_of
from .._game.word_games import same_list
from .._native.search import NODE
from .._runtime.files import checked_path
from .._tree.nodes import UNLIMITED, Nodes
from .._tree.question import Question
from .database import Database, pack, unpack
from .store import Changes, Knowledge, Store
from .tasks import Goal, Problem, Route
from .transcript import Transcript

_BRANCHES: tuple[np.dtype[Any], ...] = np.dtype("u4"), np.dtype("i8")
_LOG, _LOG_PIECE = "log ", 1 << 24  # A note with a piece of the log is named for its first byte.


def checkpoint_question(problem: Problem, question: Question, beat: int | None) -> dict[str, Any]:
    """All that a search's facts depend on. A key that an older file lacks reads as None."""
    return {
        "game": game_fields(view_of(question.game)),
        "objective": question.objective,
        "max_guesses": None if question.max_guesses == UNLIMITED else question.max_guesses,
        "list of clues": sorted(question.clues),
        "first guess": problem.first,
        "choice of candidates_only": problem.candidates_only,
        "value to beat": beat,
        "choice of symmetry": None if problem.listing.symmetry else False,
        "list of costs": question.costs or None,
    }


def with_stored_letters(game: Game, path: str | PathLike[str]) -> Game:
    """The game; or, for a checkpoint of the same words by keypeg 0.1.0, the game that it has."""
    view = view_of(game)
    plain = not (view.alphabet.turkish or view.alphabet.same_letters)
    if plain or not os.path.isfile(checked_path(path)) or not os.path.getsize(path):
        return game
    with closing(Database(path, {}, False)) as database:
        fields = database.question.get("game", {})
    if "words" not in fields or not same_list(view_of(earlier := read_game(fields)), view):
        return game
    warnings.warn(
        "the checkpoint is of an older keypeg, and its search goes on with the letters that it "
        "had: finals apart, and no Turkish case; name another file for today's",
        KeypegWarning,
        stacklevel=3,
    )
    return earlier


class Checkpoint(Store):
    def __init__(self, path: str | PathLike[str], asked: dict[str, Any], logged: bool) -> None:
        """Once it is `logged`, it stays so, whether or not a later call wants a certificate."""
        super().__init__()
        self._database = Database(path, asked, logged)
        self._forgotten: list[Goal] = []
        try:
            with self._database.guard():
                self._read(dict(self._database.rows("notes")))
        except BaseException:
            self.close()
            raise
        self._saved_tree = self.tree
        self._saved_facts = len(self.transcript.facts) if self.transcript else 0

    def close(self) -> None:
        self._database.close()

    def known(self, goal: Goal) -> dict[Route, Knowledge]:
        known = {}
        with self._database.guard():
            for row in self._database.rows("positions", "goal = ?", _name(goal)):
                _, path, lower, tree, *blobs, splits, seconds = row
                guesses, lowers = map(unpack, blobs, _BRANCHES)
                arrays = _unpack_tree(tree), guesses, lowers
                known[_read_path(path)] = Knowledge(lower, *arrays, json.loads(splits), seconds)
        return known

    def forget(self, goal: Goal) -> None:
        self._forgotten.append(goal)

    def save(self, changes: Sequence[Changes] = ()) -> None:
        database = self._database
        with database.transaction():
            database.put("notes", "progress", json.dumps(self.notes))
            if self.tree is not self._saved_tree:
                database.put("notes", "tree", _pack_tree(self.tree))
            facts = self.transcript.facts if self.transcript else b""
            for start in range(self._saved_facts, len(facts), _LOG_PIECE):
                piece = zlib.compress(facts[start : start + _LOG_PIECE], 1)
                database.put("notes", f"{_LOG}{start}", piece)
            for goal in self._forgotten:
                database.delete("positions", "goal = ?", _name(goal))
            for each in changes:
                self._apply(each)
        self._saved_tree, self._saved_facts, self._forgotten = self.tree, len(facts), []

    def _read(self, notes: dict[str, Any]) -> None:
        self.notes = json.loads(notes.get("progress", "{}"))
        self.tree = _unpack_tree(notes.get("tree"))
        if "logged" not in notes:
            return
        self.transcript = Transcript(facts := bytearray())
        while piece := notes.pop(f"{_LOG}{len(facts)}", None):
            facts += zlib.decompress(piece)
        if any(key.startswith(_LOG) for key in notes):
            raise self._database.damage()

    def _apply(self, changes: Changes) -> None:
        goal = _name(changes.goal)
        for path, guess in changes.dropped:
            below = f"{_write_path(path)}{guess}="
            where = "goal = ? AND path > ? AND path < ?"
            self._database.delete("positions", where, goal, below, f"{below}~")
        for path, (lower, tree, guesses, lowers, splits, seconds) in changes.changed.items():
            blobs = _pack_tree(tree), *map(pack, (guesses, lowers), _BRANCHES)
            row = lower, *blobs, json.dumps(splits), seconds
            self._database.put("positions", goal, _write_path(path), *row)


def _pack_tree(tree: Nodes | None) -> bytes | None:
    return None if tree is None else pack(tree.array, NODE)


def _unpack_tree(blob: bytes | None) -> Nodes | None:
    array = unpack(blob, NODE)
    return None if array is None else Nodes(array)


def _name(goal: Goal) -> str:
    kind = "guesses" if goal.count_guesses else "costs" if goal.costs else "misses"
    return f"{kind} {goal.max_guesses} {goal.beam}"


def _write_path(path: Route) -> str:
    return "".join(f"{guess}={reply} " for guess, reply in path)


def _read_path(text: str) -> Route:
    steps = (step.split("=") for step in text.split())
    return tuple((int(guess), int(reply)) for guess, reply in steps)
