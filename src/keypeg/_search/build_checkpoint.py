"""The checkpoint of a build: its finished subtrees. See docs/files.md."""

import json
from os import PathLike
from time import monotonic
from typing import Any

from .._native.greedy import NODE
from .._native.local import NARROW_NODE
from .._tree.building import Built, Part
from .checkpoint import Checkpoint, pack, unpack

_GOAL = "build"
_SAVE_SECONDS = 0.5  # A save waits for the disk, so short tasks share one.


class BuildCheckpoint(Checkpoint):
    def __init__(self, path: str | PathLike[str], asked: dict[str, Any]) -> None:
        super().__init__(path, asked)
        self._unsaved: list[tuple[Part, Built]] = []
        self._due = monotonic() + _SAVE_SECONDS

    def recall(self, part: Part) -> Built | None:
        with self._guard():
            for _, _, size, blob, _, _, splits, _ in self._positions(_GOAL, part.path):
                kind = NARROW_NODE if size == NARROW_NODE.itemsize else NODE
                nodes, put_off = unpack(blob, kind.newbyteorder("<")), json.loads(splits)
                assert nodes is not None
                return Built(nodes, [(at, Part._make([*p[:4], tuple(p[4])])) for at, p in put_off])
        return None

    def keep(self, part: Part, built: Built) -> None:
        self._unsaved.append((part, built))
        if monotonic() >= self._due:
            self._save_parts()

    def close(self) -> None:
        try:
            self._save_parts()
        finally:
            super().close()

    def _save_parts(self) -> None:
        unsaved, self._unsaved = self._unsaved, []
        with self._transaction():
            for part, (nodes, put_off) in unsaved:
                blob = pack(nodes, nodes.dtype.newbyteorder("<"))
                row = nodes.itemsize, blob, None, None, json.dumps(put_off), 0.0
                self._put("positions", _GOAL, part.path, *row)
        self._due = monotonic() + _SAVE_SECONDS
