"""A check goes on from a checkpoint, and runs on an executor."""

import shutil
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import internals
import pytest
from certificates import opened, written

from keypeg import Game, InvalidProof, KeypegError, Undecided, check, optimize

DATA = Path(__file__).parents[1] / "data"


@pytest.fixture
def path(tmp_path):
    optimize(Game(4, 7), certificate=(path := tmp_path / "it.proof"), threads=1)
    return path


@pytest.fixture
def forged(path):
    """Only its last claim is false."""
    statement, claims = opened(path)
    claims[-1].lower += 100
    (forged := path.with_name("forged.proof")).write_bytes(written(statement, claims))
    return forged


def test_a_stopped_check_goes_on_where_it_was(path, monkeypatch):
    batches, checkpoint = internals.watch(monkeypatch, "add_batch"), path.with_suffix(".db")
    internals.replace(monkeypatch, report_interval=0)
    with pytest.raises(Undecided):
        check(path, threads=2, checkpoint=checkpoint, progress=lambda status: status.done > 0.5)
    batches.clear()
    assert check(path, threads=1, checkpoint=checkpoint).bound == 11228
    checked = [number for call in batches for number in call.arguments[1]]
    claims = len(opened(path)[1])
    assert checked == [*range(checked[0], claims)]
    assert claims / 2 < checked[0] < claims
    batches.clear()
    assert (check(path, checkpoint=checkpoint).proven, batches) == (True, [])


@pytest.mark.parametrize("threads", [1, 3])
def test_a_checkpoint_never_passes_a_flaw(forged, threads):
    for _ in range(2):
        with pytest.raises(InvalidProof, match="claim"):
            check(forged, threads=threads, checkpoint=forged.with_suffix(".db"))


def test_the_checkpoint_of_anything_else_is_refused_and_kept(path, forged):
    check(path, checkpoint=(of_check := path.with_name("check.db")))
    optimize(Game(3, 3), checkpoint=(of_search := path.with_name("search.db")))
    before = [each.read_bytes() for each in (of_check, of_search, path)]
    with pytest.raises(KeypegError, match="another certificate"):
        check(forged, checkpoint=of_check)
    with pytest.raises(KeypegError, match="seeks only the best strategy"):
        check(path, checkpoint=of_search)
    with pytest.raises(KeypegError, match="checks a certificate"):
        optimize(Game(4, 7), checkpoint=of_check)
    with pytest.raises(KeypegError, match="not a keypeg checkpoint"):
        check(path, checkpoint=path)
    assert [each.read_bytes() for each in (of_check, of_search, path)] == before


def test_a_stored_checkpoint_is_read(tmp_path, monkeypatch):
    batches = internals.watch(monkeypatch, "add_batch")
    checkpoint = shutil.copy(DATA / "checkpoint-v5-check.db", tmp_path)
    assert check(DATA / "certificate-v2.proof", checkpoint=checkpoint).proven
    assert batches[0].arguments[1].start > 0


def test_processes_need_no_shared_disk(path, forged):
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert check(path, executor=pool, checkpoint=path.with_suffix(".db")).bound == 11228
        with pytest.raises(InvalidProof, match=f"claim {len(opened(path)[1]) - 1}: "):
            check(forged, executor=pool)


def test_a_large_certificate_goes_to_a_worker_only_once(path):
    sizes = []
    optimize(Game(feedback="bulls"), certificate=path)

    class Counting(ThreadPoolExecutor):
        def submit(self, function, *arguments):
            sizes.append(sum(len(each) for each in arguments if isinstance(each, bytes)))
            return super().submit(function, *arguments)

    with Counting(1) as pool:
        assert check(path, executor=pool).proven
    assert len(sizes) > 20
    assert 1 <= sum(size > 10_000 for size in sizes) <= 2


def test_what_is_no_executor_is_refused(path):
    with pytest.raises(KeypegError, match="executor must be"):
        check(path, executor=4)


def test_the_command_keeps_a_checkpoint(path, cli):
    for _ in range(2):
        assert cli("check --json", path, "--checkpoint", path.with_suffix(".db")).json["proven"]
    assert path.with_suffix(".db").exists()
