"""Joining a Dask cluster, for `--scheduler`."""

import logging
import warnings
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from importlib import import_module

from .. import KeypegError
from .._base.wording import quote
from .output import warn

_CONNECT_SECONDS = 10


@contextmanager
def dask_executor(address: str | None) -> Iterator[Executor | None]:
    if address is None:
        yield None
        return
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise KeypegError("--scheduler needs Dask; install keypeg[dask]") from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL + 1)  # It logs tracebacks.
    try:
        if not address.strip():  # Dask would start a cluster of its own.
            raise ValueError("it is empty")
        with warnings.catch_warnings(action="ignore"):
            client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError, TypeError) as error:
        raise KeypegError(
            f"cannot reach a Dask scheduler at {quote(address)} ({error}); "
            "give the address that it prints, as in tcp://127.0.0.1:8786"
        ) from None
    with client:
        if not client.nthreads():
            warn("the cluster has no workers yet; waiting for some")
        yield client.get_executor(pure=False)
