import random
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest
import twin
from internals import TaskLog, cut_finely

from keypeg import Game, Infeasible, KeypegError, TooLarge, Undecided, build, optimize

DATA = Path(__file__).parents[1] / "data"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "search.db"


@pytest.fixture
def tasks(monkeypatch):
    return TaskLog(monkeypatch)


@pytest.mark.parametrize("seed", range(30))
def test_a_search_in_many_sittings_proves_the_same(seed, path, tasks, monkeypatch):
    plain, rng = twin.random_game(4 * seed, 300)
    clues = plain.random_position(rng, 90 if plain.rule == "bulls-cows" else 14)
    options = {"clues": clues, "candidates_only": rng.random() < 0.2}
    options |= rng.choice([{}, {}, {"objective": "worst"}, {"objective": "wins", "max_guesses": 3}])
    expected, gaps = optimize(plain.game, **options).value, []
    cut_finely(monkeypatch, 30_000)
    while not gaps or gaps[-1]:
        tasks.left = rng.randint(1, 5 + 5 * len(gaps))
        result = optimize(plain.game, checkpoint=path, threads=rng.randint(1, 3), **options)
        result.tree.verify()
        assert min(result.value, result.bound) <= expected <= max(result.value, result.bound)
        gaps.append(abs(result.value - result.bound))
    assert gaps == sorted(gaps, reverse=True)


def test_no_finished_unit_is_done_again(path, tasks, monkeypatch, kernel):
    cut_finely(monkeypatch, 1_000_000)
    options = {"game": Game(4, 7), "threads": 1, "memory": 0}  # With no memo to lose.
    optimize(checkpoint=path.with_suffix(".whole"), **options)
    whole, tasks.done = len(tasks.done), []
    for _ in range(10):
        tasks.left = whole // 8
        result = optimize(checkpoint=path, **options)
    assert (result.value, result.proven) == (11228, True)
    assert len(tasks.done) < 1.2 * whole


def test_a_finished_search_returns_at_once(path):
    first = optimize(Game(), checkpoint=path)
    before = path.read_bytes()
    again = optimize(Game(), checkpoint=str(path), threads=3, time_limit=60)
    assert (again.value, again.proven, again.tree.histogram) == (5625, True, first.tree.histogram)
    assert again.stats["tasks"] == 0 < first.stats["tasks"]
    assert path.read_bytes() == before


def test_no_time_at_all_shows_all_that_the_file_holds(path, tasks, monkeypatch):
    cut_finely(monkeypatch, 1_000_000)
    tasks.left = 60
    held = optimize(Game(4, 7), checkpoint=path, threads=1)
    tasks.left = 0
    shown = optimize(Game(4, 7), checkpoint=path, threads=1, time_limit=0)
    assert (shown.bound, shown.value) == (held.bound, held.value)
    assert shown.value < build(Game(4, 7), strategy="entropy").total


def test_what_is_proved_impossible_is_kept_too(path, tasks):
    tasks.left = 0
    with pytest.raises(Undecided):
        optimize(Game(), max_guesses=5, first="1111", checkpoint=path)
    for tasks.left in (10**9, 0):
        with pytest.raises(Infeasible):
            optimize(Game(), max_guesses=5, first="1111", checkpoint=path)


def test_version_1_goes_on_where_it_stopped(path):
    shutil.copy(DATA / "checkpoint-v1.db", path)
    result = optimize(Game(4, 7), checkpoint=path, time_limit=0)
    assert (result.bound, result.value) == (10657, 11269)
    result = optimize(Game(4, 7), checkpoint=path)
    assert (result.bound, result.value) == (11228, 11228)
    result.tree.verify()


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        (Game(4, 6), {}, "another game"),
        (Game(4, 7), {"objective": "worst"}, "another objective"),
        (Game(4, 7), {"max_guesses": 6}, "another max_guesses"),
        (Game(4, 7), {"clues": ["1122=0,0"]}, "clues"),
        (Game(4, 7), {"first": "1122"}, "first"),
        (Game(4, 7), {"candidates_only": True}, "candidates_only"),
        (Game(4, 7), {"beat": 11000}, "value to beat"),
        (Game(4, 7), {"symmetry": False}, "symmetry"),
    ],
)
def test_the_file_of_another_search_is_left_alone(path, game, options, cause):
    shutil.copy(DATA / "checkpoint-v1.db", path)
    with pytest.raises(KeypegError, match=cause):
        optimize(game, checkpoint=path, **options)
    assert path.read_bytes() == (DATA / "checkpoint-v1.db").read_bytes()


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ("PRAGMA user_version = 6", "upgrade"),
        ("PRAGMA user_version = 2", "damaged"),
        ("PRAGMA application_id = 7", "not a keypeg checkpoint"),
        ("UPDATE positions SET low = low + 1", "damaged"),
        ("UPDATE notes SET value = '{}' WHERE key = 'progress'", "damaged"),
        ("DROP TABLE positions", "damaged"),
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: b"1122=0,3\n", "not a keypeg checkpoint"),
        (lambda data: b"x", "not a keypeg checkpoint"),
        (lambda data: (DATA / "strategy-v1.json").read_bytes(), "not a keypeg checkpoint"),
    ],
)
def test_a_foreign_or_damaged_file_is_left_alone(path, edit, cause):
    data = (DATA / "checkpoint-v1.db").read_bytes()
    path.write_bytes(edit(data) if callable(edit) else data)
    if not callable(edit):
        with closing(sqlite3.connect(path, isolation_level=None)) as db:
            db.execute(edit)
    before = path.read_bytes()
    with pytest.raises(KeypegError, match=cause):
        optimize(Game(4, 7), checkpoint=path)
    assert path.read_bytes() == before


@pytest.mark.parametrize(("name", "cause"), [(".", "folder"), ("missing/x.db", "another path")])
def test_a_path_that_cannot_serve_is_refused(tmp_path, name, cause):
    with pytest.raises(KeypegError, match=cause):
        optimize(Game(), checkpoint=tmp_path / name)


def command(path, *further):
    options = ["--game", "4x8", "--checkpoint", str(path), *further]
    return [sys.executable, "-m", "keypeg", "optimize", *options]


def test_a_file_in_use_is_refused(path):
    refusals = []

    def progress(status):
        if not refusals:
            refusals.append(subprocess.run(command(path), capture_output=True, text=True))
            with pytest.raises(KeypegError, match="another search is using it"):
                optimize(Game(4, 8), checkpoint=path)
        return True

    optimize(Game(4, 8), checkpoint=path, progress=progress)
    assert refusals[0].returncode == 2
    assert "another search is using it" in refusals[0].stderr


def test_kills_at_random_moments_lose_nothing(path):
    rng, gaps = random.Random(1), []
    for threads in [1, 2, 3] * 2:
        before = path.stat().st_mtime_ns if path.exists() else None
        with subprocess.Popen(command(path, "--threads", str(threads))) as process:
            while process.poll() is None and not (
                path.exists() and path.stat().st_mtime_ns != before
            ):
                time.sleep(0.002)
            time.sleep(rng.uniform(0, 0.1))
            process.kill()
        result = optimize(Game(4, 8), checkpoint=path, time_limit=0)
        assert result.bound <= 20471 <= result.value
        gaps.append(result.value - result.bound)
    assert gaps == sorted(gaps, reverse=True)
    assert gaps[-1] < gaps[0]
    result = optimize(Game(4, 8), checkpoint=path)
    assert (result.value, result.proven) == (20471, True)
    result.tree.verify()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file sizes")
@pytest.mark.parametrize("room", [0, 30_000, 55_000])
def test_a_full_disk_stops_the_search_and_damages_nothing(path, room):
    program = f"""
import resource, keypeg
resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))
try:
    keypeg.optimize(keypeg.Game(4, 7), checkpoint={str(path)!r})
except keypeg.KeypegError as error:
    print(error)
    if hasattr(error, "result"):
        error.result.tree.verify()
        print(error.result.bound < 11228 <= error.result.value == error.result.tree.total)
"""
    told, *kept = subprocess.check_output(
        [sys.executable, "-B", "-c", program], text=True
    ).splitlines()
    assert ("disk is full" in told, kept) == (True, ["True"] if room else [])
    assert optimize(Game(4, 7), checkpoint=path).bound == 11228


def test_a_tree_too_big_for_sqlite_is_named_and_not_lost(path, monkeypatch):
    def limited(*arguments, connect=sqlite3.connect, **options):
        db = connect(*arguments, **options)
        db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, 2000)
        return db

    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", limited)
        with pytest.raises(TooLarge, match=r"too big for SQLite.* 2 kB") as caught:
            optimize(Game(), checkpoint=path)
    assert caught.value.result.tree.total == caught.value.result.value > 5625
    assert optimize(Game(), checkpoint=path).bound == 5625
