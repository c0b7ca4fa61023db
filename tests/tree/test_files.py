import copy
import gzip
import json
import os
import random
import re
from pathlib import Path

import pytest
import twin

from keypeg import Game, InvalidTree, KeypegError, Tree, build, optimize

DATA = Path(__file__).parents[1] / "data"


@pytest.fixture
def saved(tmp_path):
    build(Game(3, 3)).save(path := tmp_path / "tree.json")
    return path


@pytest.mark.parametrize("seed", range(40))
def test_a_saved_tree_loads_whole(seed, tmp_path):
    plain, rng = twin.random_game(seed, 200)
    clues = plain.random_clues(rng, seed % 3)
    tree = optimize(plain.game, clues=clues, time_limit=0).tree
    tree.save(path := tmp_path / rng.choice(["tree.json", "tree.json.gz"]))
    assert path.read_bytes().startswith(b"\x1f\x8b" if path.suffix == ".gz" else b"{")
    loaded = Tree.load(str(path))
    assert (loaded.game, loaded.clues, loaded.histogram) == (plain.game, clues, tree.histogram)
    assert all(loaded.play(secret) == tree.play(secret) for secret in plain.fitting(clues))
    assert os.listdir(tmp_path) == [path.name]


@pytest.mark.parametrize("game", [Game(1, 2000), Game(2, symbols=['"', "\\", "❤️", "red", "Red"])])
def test_deep_trees_and_odd_symbols(game, tmp_path):
    build(game).save(tmp_path / "tree")
    assert Tree.load(tmp_path / "tree").histogram == build(game).histogram


def test_the_same_tree_is_the_same_file(tmp_path):
    for threads in (1, 3):
        build(Game(5, 6), threads=threads).save(tmp_path / f"{threads}.gz")
    assert (tmp_path / "1.gz").read_bytes() == (tmp_path / "3.gz").read_bytes()


def test_files_of_version_1_still_load():
    tree = Tree.load(DATA / "strategy-v1.json")
    assert (tree.game, tree.clues, tree.total) == (Game(), [("1122", (0, 3))], 41)
    tree = Tree.load(DATA / "strategy-v1-words.json.gz")
    words = Game.from_words(
        ["толпа", "столб", "актёр"], guesses=["пилот"], keep_yo=True, feedback="total"
    )
    assert (tree.game, tree.total) == (words, 5)


def test_the_manuals_reader_follows_a_file(saved):
    page = (DATA.parent.parent / "docs/files.md").read_text("utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names := {})
    plain, tree = twin.board(3, "123"), Tree.load(saved)
    for secret in plain.secrets:
        guesses = names["play"](saved, lambda guess, secret=secret: plain.score(secret, guess))
        assert guesses == [guess for guess, _ in tree.play(secret)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_reformatted_loads(saved, encoding):
    text = json.dumps(json.loads(saved.read_text()), indent=2, sort_keys=True)
    saved.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert Tree.load(saved).total == build(Game(3, 3)).total


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda file: file.update(version=5), "upgrade"),
        (lambda file: file.update(version=True), "version"),
        (lambda file: file.pop("format"), "format"),
        (lambda file: file["game"].update(pegs=32), "too few"),
        (lambda file: file["game"].update(feedback="bulls"), "reply"),
        (lambda file: file["histogram"].reverse(), "histogram"),
        (lambda file: file["clues"].append(["111", [0, 0]]), "no secret leads"),
        (lambda file: file["nodes"][0].update(guess="333"), "never finds"),
        (lambda file: file["nodes"][0].update(guess="444"), "node 0"),
        (lambda file: file["nodes"][0]["next"].update({"0,0": 0}), "later node"),
        (lambda file: file["nodes"][0]["next"].update({"0,0": 2}), "later node"),
        (lambda file: file["nodes"][0]["next"].update({"3,0": 1}), "cannot go on"),
        (lambda file: file["nodes"].append({"guess": "111"}), "leads to"),
        (lambda file: file["nodes"].pop(), "later node|too few"),
    ],
)
def test_an_edited_file_is_refused(saved, edit, cause):
    edit(file := json.loads(saved.read_text()))
    saved.write_text(json.dumps(file))
    with pytest.raises(InvalidTree, match=cause):
        Tree.load(saved)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "cut short"),
        (b"\x80\x04\x95 a pickle", "not a JSON object"),
        (b'{"name": "another program"}', "format"),
        (b'{"a": ' * 100_000, "nested too deeply"),
        (b'{"format": 1, "format": 2}', "twice"),
        (gzip.compress(b"{" + b" " * 50_000_000, 1), "padding"),
        (gzip.compress(b"{}")[:-6], "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_foreign_file_is_refused(tmp_path, data, cause):
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(InvalidTree, match=cause):
        Tree.load(tmp_path / "file")


def test_no_damage_gets_past_unnoticed(saved):
    whole, rng, total = saved.read_bytes(), random.Random(0), Tree.load(saved).total
    for _ in range(600):
        at = rng.randrange(len(whole) - 2)
        rest = rng.choice([b"", bytes([rng.choice(b'0123,:"[]{}-.e ')]) + whole[at + 1 :]])
        saved.write_bytes(whole[:at] + rest)
        try:
            tree = Tree.load(saved)
        except InvalidTree:
            continue
        tree.verify()
        assert tree.total == total


def test_a_failed_save_leaves_the_old_file(saved, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    before = saved.read_bytes()
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(KeypegError, match="No space"):
        build(Game()).save(saved)
    assert (saved.read_bytes(), os.listdir(saved.parent)) == (before, [saved.name])


@pytest.mark.parametrize("path", [None, 3, "", "a\0b", ".", "missing/tree.json"])
def test_a_path_that_cannot_be_opened_is_not_an_invalid_tree(path):
    for call in (Tree.load, build(Game(2, 2)).save):
        with pytest.raises(KeypegError) as caught:
            call(path)
        assert type(caught.value) is KeypegError


def test_a_file_may_guess_among_more_codes_than_can_be_listed(tmp_path):
    words = ["abcdefghijklmnop", "ponmlkjihgfedcba"]
    game = {"pegs": 16, "feedback": "bulls", "words": words, "guesses": "any", "keep_yo": False}
    nodes = [{"guess": words[1], "next": {"0,0": 1}}, {"guess": words[0]}]
    head = {"format": "keypeg-strategy", "version": 1, "game": game, "clues": []}
    (path := tmp_path / "wide.json").write_text(
        json.dumps(head | {"histogram": [1, 1], "nodes": nodes})
    )
    tree = copy.deepcopy(Tree.load(path))
    assert tree.play(words[0]) == [(words[1], (0, 0)), (words[0], (16, 0))]
    assert words[0] in tree.draw()
    tree.save(path)
    assert json.loads(path.read_text())["nodes"] == nodes
