"""What a Dask cluster needs beyond any other executor. It is imported only once Dask is."""

import asyncio
import warnings
from collections.abc import Mapping
from concurrent.futures import Future
from contextlib import suppress
from importlib import import_module
from time import monotonic
from typing import Any

from .._base.errors import KeypegError, KeypegWarning

distributed = import_module("distributed")

_RECOUNT = 2.0  # Seconds between counts of the workers, which may come and go.
_SILENCE = 10.0  # Seconds without an answer from the scheduler, before that is told.
_LONG_PAUSE = 2  # Counts in a row. A shorter pause is not worth the tasks in flight.
_VERSIONS_WAIT = 2.0  # Seconds. One stuck worker must not hold up the others.
# Of a worker's limit. By default Dask spills and warns from 0.7, and pauses the worker at 0.8.
_MEMORY_SHARE, _SHARE_OF_PAUSE = 0.6, 0.75


def require_same_dask(owner: str, versions: Mapping[str, Any]) -> None:
    """Dask's protocol changes between releases, and a mixed cluster fails or hangs."""
    if (theirs := versions["packages"]["distributed"]) != distributed.__version__:
        raise KeypegError(
            f"{owner} has Dask {theirs}, and this search has {distributed.__version__}; "
            "install the same on all"
        )


def fitted_memory(memory: int, thread_bytes: int) -> int:
    """In a Dask worker, as much of `memory` as it can take, beside its threads, and not pause."""
    try:
        worker = distributed.get_worker()
    except ValueError:
        return memory
    if not (limit := worker.memory_manager.memory_limit):
        return memory
    share = min(_MEMORY_SHARE, _SHARE_OF_PAUSE * (worker.memory_manager.memory_pause_fraction or 1))
    taken = worker.monitor.get_process_memory() + worker.state.nthreads * thread_bytes
    return max(0, min(memory, int(share * limit - taken)))


class Census:
    """Counts a cluster's threads, and warns when it can do no work.

    A client's own calls wait for the scheduler without end, so this asks on the client's event
    loop, and takes the answer whenever it has come.
    """

    def __init__(self, client: Any) -> None:
        self.threads: int | None = None  # Of the workers that run; None until the first answer.
        self._client = client
        self._answer: Future[tuple[dict[str, int], dict[str, int]]] | None = None
        self._asked = -_RECOUNT
        self._scheduler_checked = False
        self._checked: set[str] = set()  # The workers whose versions are known.
        self._pauses: dict[str, int] = {}  # For how many counts each worker has been paused.
        self._trouble = ""
        self.update()

    def update(self) -> bool:
        """Tells whether tasks may be stuck on a paused worker, while another could do them."""
        self.require_connection()
        if self._answer is None:
            if monotonic() >= self._asked + _RECOUNT:
                loop, self._asked = self._client.loop.asyncio_loop, monotonic()
                self._answer = asyncio.run_coroutine_threadsafe(self._ask(), loop)
        elif self._answer.done():
            answer, self._answer = self._answer, None
            with suppress(OSError):  # The client connects again, or closes.
                return self._take(*answer.result())
        elif monotonic() > self._asked + _SILENCE:
            self._tell("the Dask scheduler does not answer; waiting for it")
        return False

    def require_connection(self) -> None:
        if self._client.status in ("closing", "closed"):
            raise KeypegError(
                "the Dask client is closed, or has lost its scheduler; "
                "with a checkpoint, the same call goes on from here"
            )

    def close(self) -> None:
        if self._answer is not None:
            self._answer.cancel()

    async def _ask(self) -> tuple[dict[str, int], dict[str, int]]:
        """The threads of each worker, and of each that runs."""
        scheduler = self._client.scheduler
        if not self._scheduler_checked:
            require_same_dask("the scheduler", await scheduler.versions())
            self._scheduler_checked = True
        workers = await scheduler.ncores()
        if new := [*workers.keys() - self._checked]:
            with suppress(TimeoutError):
                asking = scheduler.broadcast(msg={"op": "versions"}, workers=new, on_error="ignore")
                for address, versions in (await asyncio.wait_for(asking, _VERSIONS_WAIT)).items():
                    require_same_dask("a worker", versions)
                    self._checked.add(address)
        return workers, await scheduler.ncores_running()

    def _take(self, workers: dict[str, int], running: dict[str, int]) -> bool:
        self.threads = sum(running.values())
        if running:
            self._tell("")
            self._pauses = {
                each: self._pauses.get(each, 0) + 1 for each in workers.keys() - running
            }
            return _LONG_PAUSE in self._pauses.values()
        self._pauses.clear()
        if workers:
            self._tell(
                "every Dask worker is paused, as Dask does to those short of memory; "
                "waiting for one to go on, or to join with a higher memory limit"
            )
        else:
            self._tell(
                f"the cluster has no workers; waiting for some with Dask {distributed.__version__}"
            )
        return False

    def _tell(self, trouble: str) -> None:
        before, self._trouble = self._trouble, trouble
        if trouble and trouble != before:
            warnings.warn(trouble, KeypegWarning, stacklevel=1)
