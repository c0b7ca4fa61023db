import gc
import io
import json
import os
from typing import NamedTuple

import pytest
from internals import USABLE, run


def pytest_configure(config):
    # Else the idle threads of NumPy's BLAS spin in each process that a test starts.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    config.addinivalue_line("markers", "unsanitized(reason): .ci/sanitize cannot run it")


def pytest_collection_finish():
    """Else the collector walks all the tests again whenever a reference fills its tables."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(params=USABLE)
def kernel(request, monkeypatch):
    """Runs a test once on each kernel that this machine has."""
    monkeypatch.setenv("KEYPEG_KERNEL", request.param)
    return request.param


@pytest.fixture
def each_kernel(monkeypatch):
    """The same as a loop, for a test whose expected result is slow to find."""

    def kernels():
        for name in USABLE:
            monkeypatch.setenv("KEYPEG_KERNEL", name)
            yield name
        monkeypatch.delenv("KEYPEG_KERNEL")

    return kernels


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs a command. A str is split at spaces; further arguments are passed whole.

    `typed` are the lines of its standard input.
    """

    def command(line, *further, typed=()):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{entry}\n" for entry in typed)))
        status = run([*line.split(), *map(str, further)])
        return Ran(status, *capsys.readouterr())

    return command
