"""Joining a Dask cluster, for `--scheduler`."""

import logging
import warnings
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from typing import Any

from .. import KeypegError, KeypegWarning
from .._base.wording import quote

_CONNECT_SECONDS, _CLOSE_SECONDS = 10, 1


@contextmanager
def dask_executor(address: str | None) -> Iterator[Executor | None]:
    if address is None:
        yield None
        return
    logging.disable()  # Dask, Tornado and asyncio log tracebacks, up to the process's last moment.
    with warnings.catch_warnings(action="ignore"):
        warnings.simplefilter("always", KeypegWarning)
        client = _connect(address)
        try:
            client.subscribe_topic("print", lambda _: None)  # What others' tasks print.
            yield client.get_executor(pure=False)
        finally:
            with suppress(OSError):  # The scheduler may have stopped answering.
                client.close(timeout=_CLOSE_SECONDS)


def _connect(address: str) -> Any:
    import asyncio

    try:
        from .._jobs.dask import distributed, require_same_dask
    except ImportError:
        raise KeypegError("--scheduler needs Dask; install keypeg[dask]") from None

    class Client(distributed.Client):  # type: ignore[misc, name-defined]
        def __del__(self) -> None:
            """Dask's would close it again at exit, and wait for a thread that has ended."""

    async def versions() -> Any:
        """A client cannot even connect to a scheduler of some other versions, but this can."""
        security = distributed.Security().get_connection_args("client")
        async with distributed.rpc(address, connection_args=security) as scheduler:
            return await asyncio.wait_for(scheduler.versions(), _CONNECT_SECONDS)

    try:
        if not address.strip():  # Dask would start a cluster of its own.
            raise ValueError("it is empty")
        require_same_dask("the scheduler", asyncio.run(versions()))
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except KeypegError:
        raise
    except Exception as error:
        cause = str(error) or f"no answer in {_CONNECT_SECONDS} seconds"
        raise KeypegError(
            f"cannot reach a Dask scheduler at {quote(address)} ({cause}); "
            "give the address that it prints, as in tcp://127.0.0.1:8786"
        ) from None
