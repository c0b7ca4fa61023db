"""Finished work is saved, whatever happens to the output, the process or the checkpoint."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

from keypeg import Game, Tree, build

if sys.platform == "win32":
    pytest.skip("needs POSIX signals and files", allow_module_level=True)

SIGNALS = [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]
SIGNAL_IN_SAVE = """
import os, signal
sync = os.fsync
os.fsync = lambda file: (signal.raise_signal({}), sync(file))
"""


@pytest.fixture
def start(tmp_path):
    """Starts the real command in `tmp_path`, after some Python that sets the scene."""
    with ExitStack() as stack:

        def started(line, before="", **options):
            program = f"""
import resource, runpy, signal, keypeg
signal.signal(signal.SIGHUP, signal.SIG_DFL)
{before}
runpy.run_module("keypeg", run_name="__main__")
"""
            options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
            command = [sys.executable, "-B", "-c", program, *line.split()]
            process = stack.enter_context(subprocess.Popen(command, cwd=tmp_path, **options))
            stack.callback(process.kill)
            return process

        yield started


@pytest.fixture(params=["full", "unread", "closed"])
def broken(request):
    """The arguments of `start` that break a stream."""
    if request.param == "closed":
        yield lambda name: {"preexec_fn": lambda: os.close(1 if name == "stdout" else 2)}
        return
    if request.param == "unread":
        reader, file = os.pipe()
        os.close(reader)
    elif os.path.exists("/dev/full"):
        file = os.open("/dev/full", os.O_WRONLY)
    else:
        pytest.skip("needs /dev/full")
    yield lambda name: {name: file}
    os.close(file)


def wait_for_a_tree(process, checkpoint):
    deadline = time.monotonic() + 60
    while not checkpoint.exists() or checkpoint.stat().st_size < 40_000:
        assert process.poll() is None
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize("command", ["optimize", "solve --strategy entropy"])
def test_a_broken_output_loses_no_file(start, broken, command, tmp_path, request):
    process = start(f"{command} --game 3x3 --save best.json", **broken("stdout"))
    _, err = process.communicate(timeout=60)
    assert Tree.load(tmp_path / "best.json").total == 73
    assert (process.returncode, err) == {
        "full": (2, "keypeg: cannot write the output: No space left on device\n"),
        "unread": (141, ""),
        "closed": (0, ""),
    }[request.node.callspec.params["broken"]]


def test_a_broken_standard_error_changes_nothing(start, broken, tmp_path):
    (tmp_path / "words.txt").write_text("forge\nfloat\nfrog\n")  # The last one gets a warning.
    warned = start("optimize --words words.txt --pegs 5 --json --save x.json", **broken("stderr"))
    failed = start("hint 1122=0,0 1122=1,0 --json", **broken("stderr"))
    assert json.loads(warned.communicate(timeout=60)[0])["total"] == 3
    assert "no secret fits" in json.loads(failed.communicate(timeout=60)[0])["error"]
    assert (warned.returncode, failed.returncode) == (0, 1)
    assert Tree.load(tmp_path / "x.json").total == 3


@pytest.mark.parametrize("number", SIGNALS[1:])
def test_a_signal_saves_the_best_so_far(start, number, tmp_path):
    process = start("optimize --game 5x7 --json --save best.json --checkpoint 5x7.db")
    wait_for_a_tree(process, tmp_path / "5x7.db")
    process.send_signal(number)
    out, err = process.communicate(timeout=60)
    assert (process.returncode, err) == (128 + number, "")
    assert Tree.load(tmp_path / "best.json").total == json.loads(out)["value"]


def test_a_closed_terminal_saves_the_best_so_far(start, tmp_path):
    ours, theirs = os.openpty()
    process = start(
        "optimize --game 5x7 --save best.json --checkpoint 5x7.db",
        f"import os; os.login_tty({theirs}); os.environ['TERM'] = 'xterm'",
        pass_fds=[theirs],
        stdout=theirs,
        stderr=theirs,
    )
    os.close(theirs)
    shown = b""
    while b"best" not in shown:
        shown += os.read(ours, 4096)
    os.close(ours)
    assert process.wait(60) == 128 + signal.SIGHUP
    assert Tree.load(tmp_path / "best.json").game == Game(5, 7)


def test_under_nohup_a_hangup_is_ignored(start, tmp_path):
    nohup = "signal.signal(signal.SIGHUP, signal.SIG_IGN)"
    process = start("optimize --game 5x7 --checkpoint 5x7.db", nohup)
    wait_for_a_tree(process, tmp_path / "5x7.db")
    process.send_signal(signal.SIGHUP)  # If it were heeded, it would give the status.
    process.send_signal(signal.SIGTERM)
    assert process.wait(60) == 128 + signal.SIGTERM


@pytest.mark.parametrize(
    ("line", "number"),
    [
        *(("optimize --game 3x3 --save", number) for number in SIGNALS),
        ("solve --game 3x3 --save", signal.SIGINT),
        ("show old.json --output", signal.SIGTERM),
    ],
)
def test_a_signal_during_the_save_lets_it_finish(start, cli, line, number, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    build(Game(3, 3)).save("old.json")
    process = start(f"{line} signalled", SIGNAL_IN_SAVE.format(int(number)))
    assert cli(f"{line} plain").status == 0
    assert "Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode == 128 + number
    assert sorted(os.listdir()) == ["old.json", "plain", "signalled"]
    assert (tmp_path / "signalled").read_bytes() == (tmp_path / "plain").read_bytes()


def test_a_signal_before_there_is_a_tree_leaves_no_file(start, tmp_path):
    before = "keypeg.build = lambda *_, **__: signal.raise_signal(signal.SIGTERM)"
    process = start("solve --save best.json", before)
    assert process.communicate(timeout=60) == ("", "keypeg: interrupted\n")
    assert (process.returncode, os.listdir(tmp_path)) == (143, [])


def test_a_command_puts_the_handlers_back(cli, tmp_path):
    before = [*map(signal.getsignal, SIGNALS)]
    assert cli("optimize --game 3x3 --save", tmp_path / "best.json").status == 0
    assert [*map(signal.getsignal, SIGNALS)] == before


@pytest.mark.parametrize(("name", "saved"), [("best.json.gz", True), ("best.json", False)])
def test_a_full_disk_under_the_checkpoint_still_gives_the_best_so_far(start, name, saved, tmp_path):
    limit = "resource.setrlimit(resource.RLIMIT_FSIZE, (60_000, 60_000))"  # The plain file is more.
    process = start(f"optimize --game 4x8 --checkpoint 4x8.db --save {name}", limit)
    out, err = process.communicate(timeout=60)
    assert (process.returncode, err.count("\n")) == (2, 1)
    assert ("disk is full" in err, "cannot write" in err) == (True, not saved)
    assert ("Not proven" in out, (tmp_path / name).exists()) == (True, saved)
    if saved:
        assert f"This strategy has {Tree.load(tmp_path / name).total}." in out
