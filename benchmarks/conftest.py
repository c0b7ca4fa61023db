"""Speed and memory targets. A benchmark fails when it misses its target."""

import os
from pathlib import Path

import pytest

from keypeg._runtime.kernels import kernel_in_use

PEERS = {
    "mmstrat": "mmstrat of widmaN/mastermind-strategy",
    "mikemag": "mikemag/Mastermind's CPU solver",
    "selby": "the program of alex1770/wordle",
}
_rows = []


def pytest_addoption(parser):
    parser.addoption("--against", metavar="COMMIT", help="or a Python that has another keypeg")
    parser.addoption("--wordle-lists", metavar="FOLDER", help="with secrets.txt and guesses.txt")
    for name, what in PEERS.items():
        parser.addoption(
            f"--{name}", metavar="PATH", help=f"{what}; {{board}} stands for the board"
        )


@pytest.fixture
def one_core():
    """Keeps this thread and its children on one core: a virtual machine's cores differ in speed."""
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    yield
    os.sched_setaffinity(0, cores)


@pytest.fixture
def peer(request, one_core):
    """The path of another program, built for one board. Without it the benchmark is skipped."""

    def find(name, board=""):
        template = request.config.getoption(name.replace("-", "_"))
        if template is None:
            pytest.skip(f"needs --{name}")
        return Path(template.format(board=board)).resolve(strict=True)

    return find


@pytest.fixture
def lists(request):
    if (folder := request.config.getoption("wordle_lists")) is None:
        pytest.skip("needs --wordle-lists")
    return [
        str(Path(folder).resolve(strict=True) / name) for name in ("secrets.txt", "guesses.txt")
    ]


@pytest.fixture
def report():
    """Adds a figure to the closing table, and holds it to its target."""

    def add(what, figure, unit="", *, most=None, least=None, detail=""):
        target = f"<= {most}" if most is not None else f">= {least}" if least is not None else ""
        shown = figure if isinstance(figure, int) else f"{figure:.3g}"
        _rows.append(f"| {what} | {shown}{unit} | {target and target + unit} | {detail} |")
        assert most is None or figure <= most
        assert least is None or figure >= least

    return add


def pytest_terminal_summary(terminalreporter):
    terminalreporter.section(f"figures on the {kernel_in_use()} kernel")
    for row in ["| What | Measured | Target | Detail |", "|---|---|---|---|", *_rows]:
        terminalreporter.line(row)
