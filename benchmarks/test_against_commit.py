"""The installed keypeg beside that of an earlier commit: `--against COMMIT`, or its Python."""

import os
import statistics
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

import pytest
from measure import alternate, seconds
from test_trees import KNUTH

ROOT = Path(__file__).parents[1]
TREE_ROUNDS = {"5x8": 60, "6x8": 16, "7x7": 2, "6x9": 6, "7x6": 8}
# The names are imported before the clock starts, as a release may load its modules on demand.
PROGRAM = """
from pathlib import Path
from time import process_time
from keypeg import Game, build, optimize

started = process_time()
game = {game}
{work}
print(process_time() - started)
"""
TREE = "assert build(game, first={first!r}, threads=1).total == {total}"
PROOF = "result = optimize(game, threads=1); assert result.value == result.bound == {total}"


def git(*arguments):
    return subprocess.check_output(["git", *arguments], cwd=ROOT, text=True).strip()


def install(commit):
    """The Python of a virtual environment that has this commit. It is kept for the next run."""
    folder = ROOT / "build" / "against" / commit
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not (done := folder / "installed").exists():
        venv.create(folder, clear=True, with_pip=True, symlinks=os.name != "nt")
        pip(python, commit, "install")
        done.touch()
    return python


def pip(python, commit, *arguments):
    """Runs it on the sources of a commit, and returns its CPU time."""
    with tempfile.TemporaryDirectory() as scratch:
        git("archive", "--output", source := Path(scratch, "keypeg.tar.gz"), commit)
        before = os.times()
        subprocess.run([python, "-m", "pip", "-q", *arguments, source], check=True, cwd=scratch)
        after = os.times()
    user = after.children_user - before.children_user
    return user + after.children_system - before.children_system


@pytest.fixture(scope="module")
def earlier(request):
    """Its Python. Being of a wider scope than `one_core`, it is built on every core."""
    against = request.config.getoption("against")
    if against is None:
        pytest.skip("needs --against")
    if os.path.isfile(against):
        return os.path.abspath(against)  # To follow the link would leave its environment.
    return install(git("rev-parse", "--verify", f"{against}^{{commit}}"))


def in_python(python, program):
    # Isolated, so that neither PYTHONPATH nor the current folder can supply another keypeg.
    return lambda: float(subprocess.check_output([python, "-I", "-c", program]))


def pairs(ours, theirs, rounds):
    """Seconds of both, back to back. They take turns to go first, so that a drift favours none."""
    for turn in range(rounds):
        order = -1 if turn % 2 else 1
        yield alternate(*[ours, theirs][::order], rounds=1)[::order]


@pytest.mark.usefixtures("one_core")
@pytest.mark.parametrize(
    ("board", "first", "total", "rounds"),
    [
        *((board, *KNUTH[board], rounds) for board, rounds in TREE_ROUNDS.items()),
        ("4x9", None, 34666, 16),
        ("5x6", None, 36721, 6),
        ("bulls-and-cows", None, 26274, 30),
    ],
)
def test_no_slower(board, first, total, rounds, earlier, report):
    work = (TREE if first else PROOF).format(first=first, total=total)
    what = f"Knuth tree of {board} from {first}" if first else f"Proof of {board}"
    compare(what, f"Game.preset({board!r})", work, rounds, earlier, report)


@pytest.mark.usefixtures("one_core")
def test_wordle_is_no_slower(lists, earlier, report):
    game = "Game.from_words(Path({!r}), guesses=Path({!r}), feedback='positions')".format(*lists)
    work = "assert optimize(game, max_guesses=6, threads=1).bound == 7920"
    compare("Proof of Wordle", game, work, 2, earlier, report)


def test_the_build_takes_no_longer(request, report):
    if (against := request.config.getoption("against")) is None or os.path.isfile(against):
        pytest.skip("needs --against COMMIT")
    ours, theirs = (pip(sys.executable, each, "wheel", "--no-deps") for each in ("HEAD", against))
    what = "The build, CPU time over the earlier commit's"
    report(what, ours / theirs, most=1, detail=seconds(ours, theirs))


def compare(what, game, work, rounds, earlier, report):
    program = PROGRAM.format(game=game, work=work)
    times = list(pairs(in_python(sys.executable, program), in_python(earlier, program), rounds))
    # A slow spell of the machine hits both of a pair; the median drops the pairs that it splits.
    ratios = [ours / theirs for ours, theirs in times]
    medians = map(statistics.median, zip(*times, strict=True))
    detail = f"{seconds(*medians)}; {rounds} pairs, from {min(ratios):.2f} to {max(ratios):.2f}"
    ratio = statistics.median(ratios)
    report(f"{what}, CPU time over the earlier commit's", ratio, most=1.05, detail=detail)
