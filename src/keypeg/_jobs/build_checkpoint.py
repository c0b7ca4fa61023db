"""The checkpoint of a build: its finished subtrees."""

import json
from contextlib import closing
from os import PathLike
from time import monotonic
from typing import Any

from .._native.local import NARROW_NODE
from .._native.search import NODE
from .._tree.building import Built, Range
from .database import Database, pack, unpack

_SAVE_SECONDS = 0.5  # A save waits for the disk, so short tasks share one.


class BuildCheckpoint:
    def __init__(self, path: str | PathLike[str], asked: dict[str, Any]) -> None:
        self._database = Database(path, asked, False)
        self._unsaved: list[tuple[Range, Built]] = []
        self._due = monotonic() + _SAVE_SECONDS

    def recall(self, part: Range) -> Built | None:
        with self._database.guard():
            for _, width, blob, later in self._database.rows("subtrees", "secrets = ?", part.path):
                nodes = unpack(blob, NARROW_NODE if width == NARROW_NODE.itemsize else NODE)
                assert nodes is not None
                put_off = [(at, Range._make([*p[:4], tuple(p[4])])) for at, p in json.loads(later)]
                return Built(nodes, put_off)
        return None

    def keep(self, part: Range, built: Built) -> None:
        self._unsaved.append((part, built))
        if monotonic() >= self._due:
            self._save()

    def close(self) -> None:
        with closing(self._database):
            self._save()

    def _save(self) -> None:
        unsaved, self._unsaved = self._unsaved, []
        with self._database.transaction():
            for part, (nodes, put_off) in unsaved:
                row = nodes.itemsize, pack(nodes, nodes.dtype), json.dumps(put_off)
                self._database.put("subtrees", part.path, *row)
        self._due = monotonic() + _SAVE_SECONDS
