"""How far a check has come, and its checkpoint."""

import json
from os import PathLike
from time import monotonic

from .._runtime.monitor import Progress

_SAVE_SECONDS = 2  # A save waits for the disk, so many batches share one.


class Tally:
    """The first `checked` of the `claims` hold."""

    def __init__(self, claims: int, checkpoint: str | PathLike[str] | None, digest: str) -> None:
        """The digest is the certificate's."""
        self.claims, self.checked = claims, 0
        self._ahead: dict[int, int] = {}  # The start and the stop of later batches that hold.
        self._database, self._due = None, monotonic() + _SAVE_SECONDS
        if checkpoint is None:
            return
        from .._jobs.database import Database  # It needs SQLite.

        self._database = database = Database(checkpoint, {"certificate": digest}, False)
        try:
            with database.guard():
                self.checked = json.loads(dict(database.rows("notes")).get("checked", "0"))
        except BaseException:
            database.close()
            raise

    def status(self) -> Progress:
        return Progress(self.checked / self.claims)

    def add(self, batch: range) -> None:
        self._ahead[batch.start] = batch.stop
        while self.checked in self._ahead:
            self.checked = self._ahead.pop(self.checked)
        if monotonic() >= self._due:
            self._save()

    def close(self) -> None:
        if self._database:
            try:
                self._save()
            finally:
                self._database.close()

    def _save(self) -> None:
        if self._database:
            with self._database.transaction():
                self._database.put("notes", "checked", json.dumps(self.checked))
        self._due = monotonic() + _SAVE_SECONDS
