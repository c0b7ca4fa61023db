"""`build` with clues, a checkpoint and an executor."""

import random
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import internals
import pytest
import tabled
import twin

from keypeg import Game, KeypegError, Tree, Undecided, build, optimize, part_cost


def largest_part(sizes):
    return sizes.max(axis=1)


CASES = {
    "knuth": (Game(5, 6), "knuth"),
    "local search": (Game(6, 6), "local-search"),
    "part cost": (Game(4, 8), part_cost(lambda n: n**1.5)),
    "function": (Game(3, 6), largest_part),
    "hard mode": (Game(4, 7, feedback="positions", hard=True), "entropy"),
}


def same(tree, other):
    secrets = tree.game.decode(tree.game.codes()[:: 1 + tree.game.size // 300])
    games = ([*map(each.play, secrets)] for each in (tree, other))
    return tree.histogram == other.histogram and next(games) == next(games)


@pytest.mark.parametrize("seed", range(20))
def test_a_tree_after_clues_matches_the_twin(seed):
    plain, rng = (tabled if seed % 2 else twin).random_game(seed, 200)
    clues, strategy = plain.random_position(rng, 40), rng.choice([*twin.COSTS])
    later = plain.after(clues) if seed % 2 else plain
    expected = later.games(plain.fitting(clues), twin.COSTS[strategy])
    tree = build(plain.game, strategy=strategy, clues=clues)
    assert {secret: [guess for guess, _ in tree.play(secret)] for secret in expected} == expected
    tree.verify()


@pytest.mark.parametrize("name", CASES)
def test_a_stopped_build_goes_on_to_the_same_tree(name, tmp_path, monkeypatch):
    game, strategy = CASES[name]
    expected, tasks = build(game, strategy=strategy), internals.BuildLog(monkeypatch)
    options = {"strategy": strategy, "checkpoint": tmp_path / "build.db"}
    build(game, strategy=strategy, checkpoint=tmp_path / "whole.db", threads=1)
    whole, tasks.done = tasks.done, 0
    for share in 10, 3:
        tasks.left = whole // share
        with pytest.raises(Undecided):
            build(game, threads=1, **options)
    kept, tasks.left = tasks.done, 10**9
    tree = build(game, threads=3, **options)
    assert same(tree, expected)
    assert 0 < kept < tasks.done == whole
    tree.verify()
    assert same(build(game, **options), expected)
    assert tasks.done == whole


@pytest.mark.parametrize("name", CASES)
def test_an_executor_builds_the_same_tree(name, tmp_path, monkeypatch):
    game, strategy = CASES[name]
    internals.replace(monkeypatch, most_secrets_sent=game.size // 5)
    with ThreadPoolExecutor(2) as executor:
        for options in {}, {"checkpoint": tmp_path / "build.db"}:
            tree = build(game, strategy=strategy, executor=executor, **options)
            assert same(tree, build(game, strategy=strategy))
    tree.verify()


def test_a_function_that_cannot_be_sent_is_named():
    with ThreadPoolExecutor(1) as executor, pytest.raises(KeypegError, match="cannot be sent"):
        build(Game(), strategy=lambda sizes: sizes.max(axis=1), executor=executor)


def test_kills_lose_no_part_of_the_tree(tmp_path):
    path, saved, rng = tmp_path / "build.db", tmp_path / "tree.kpt", random.Random(0)
    command = [sys.executable, "-m", "keypeg", "solve", "--game", "7x7", "--threads", "1"]
    command += ["--strategy", "local-search", "--checkpoint", path, "--save", saved]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None and (not path.exists() or path.stat().st_size < 200_000):
            time.sleep(0.002)
        time.sleep(rng.uniform(0, 0.05))
        process.kill()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    assert same(Tree.load(saved), build(Game(7, 7), strategy="local-search"))


def test_a_checkpoint_is_for_one_build(tmp_path):
    path, options = tmp_path / "build.db", {"strategy": "local-search", "effort": 1}
    build(Game(), checkpoint=path, **options)
    changes = [{"effort": 2}, {"seed": 1}, {"first": "1111"}, {"clues": ["1122=0,0"]}]
    for change in *changes, {"candidates_only": True}, {"strategy": "knuth", "effort": None}:
        with pytest.raises(KeypegError, match="another"):
            build(Game(), checkpoint=path, **options | change)
    with pytest.raises(KeypegError, match="builds the tree of one strategy"):
        optimize(Game(), checkpoint=path)


def test_the_stored_checkpoint_of_a_build_goes_on(tmp_path, monkeypatch):
    path = shutil.copy(Path(__file__).parents[1] / "data/checkpoint-v3-build.db", tmp_path)
    tasks = internals.BuildLog(monkeypatch)
    build(Game(3, 5), checkpoint=tmp_path / "whole.db")
    whole, tasks.done = tasks.done, 0
    tree, done = build(Game(3, 5), checkpoint=path), tasks.done
    assert same(tree, build(Game(3, 5)))
    assert (tree.total, done) == (463, whole - 12)


def test_progress_tells_the_time_left():
    reports = []
    build(Game(6, 7), strategy="local-search", progress=reports.append)
    assert (reports[0].seconds_left, reports[-1].seconds_left, reports[-1].done) == (None, 0, 1)
