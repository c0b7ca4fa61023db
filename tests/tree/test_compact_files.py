"""Strategy files of the kind .kpt."""

import json
import random
import struct
import zlib
from pathlib import Path

import internals
import pytest
from trees import TREES, grown

from keypeg import Game, InvalidTree, TooLarge, Tree, build

START = struct.Struct("<8sIIQQ")


def sealed(body):
    return body + struct.pack("<I", zlib.crc32(body))


def parts_of(data):
    magic, version, length, nodes, records = START.unpack_from(data)
    head = json.loads(data[START.size : START.size + length])
    return [magic, version, head, nodes, records, data[START.size + length : -4]]


def file_of(magic, version, head, nodes, records, body):
    text = json.dumps(head).encode()
    return sealed(START.pack(magic, version, len(text), nodes, records) + text + body)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "tree.kpt"


@pytest.mark.parametrize("name", TREES)
def test_every_kind_of_tree_comes_back(name, path):
    (tree := grown(name)).save(path)
    again = Tree.load(path)
    again.verify()
    assert (again.game, again.clues, again.draw()) == (tree.game, tree.clues, tree.draw())


@pytest.mark.parametrize(
    "game", [Game(6, 7), Game(6, 5, feedback="bulls"), Game(5, 6, feedback="total")], ids=repr
)
def test_it_takes_at_most_four_bytes_a_secret(game, path):
    build(game, strategy="simple").save(path)
    assert path.stat().st_size <= 4 * game.size


def test_a_deep_tree_and_a_wasted_guess_on_one_secret(path):
    lone = build(Game(), clues=["1122=2,2", "1212=0,4"], first="6666")
    for tree in build(Game(1, 600)), lone:
        tree.save(path)
        assert Tree.load(path).histogram == tree.histogram
    assert lone.histogram == (0, 1)


def test_the_manuals_format_is_enough_to_play_one(path):
    game = Game(3, 4)
    (tree := build(game, strategy="local-search")).save(path)
    *_, count, body = parts_of(path.read_bytes())
    records = iter(int.from_bytes(body[2 * i : 2 * i + 2], "little") for i in range(count))
    codes = game.decode(game.codes())

    def read(node, record):
        assert node.guess == codes[record // 4 // 9]
        inner, more = {}, record & 1
        for (bulls, cows), child in node.children.items():
            if child.children:
                inner[(bulls + cows) * (bulls + cows + 1) // 2 + bulls] = child
        while more:
            read(inner.pop((later := next(records)) // 4 % 9), later)
            more = later & 2
        assert not inner

    read(tree.root, next(records))
    assert next(records, None) is None


def test_the_stored_file_of_version_1():
    tree = Tree.load(Path(__file__).parents[1] / "data/strategy-v1.kpt")
    assert (tree.game, tree.total, tree.play("3632")[2][0]) == (Game(), 5801, "3526")


def test_any_cut_or_changed_byte_is_refused(path):
    build(Game(2, 3)).save(path)
    data = path.read_bytes()
    for place in range(len(data)):
        for damaged in data[:place], data[:place] + bytes([data[place] ^ 4]) + data[place + 1 :]:
            path.write_bytes(damaged)
            with pytest.raises(InvalidTree):
                Tree.load(path)


@pytest.mark.parametrize("name", ["no repeats", "words", "clues", "total"])
def test_a_hostile_file_is_refused_or_right(name, path):
    grown(name).save(path)
    data, rng, refused = path.read_bytes()[:-4], random.Random(0), 0
    head = START.size + START.unpack_from(data)[2]
    for _ in range(250):
        body = bytearray(data)
        for _ in range(rng.choice([1, 1, 2, 8])):
            place = rng.choice([rng.randrange(len(body)), rng.randrange(head, len(body))])
            body[place] = rng.choice([body[place] ^ 1 << rng.randrange(8), rng.randrange(256)])
        path.write_bytes(sealed(body))
        try:
            tree = Tree.load(path)
        except InvalidTree:
            refused += 1
        else:
            tree.verify()
    assert refused > 200


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda file: file.__setitem__(1, 2), "upgrade"),
        (lambda file: file.__setitem__(3, 2**63), "do not fit"),
        (lambda file: file.__setitem__(3, file[3] + 1), "fewer nodes"),
        (lambda file: file.__setitem__(3, file[3] - 1), "larger than it says"),
        (lambda file: file.__setitem__(4, 2**60), "length"),
        (lambda file: file[2]["histogram"].reverse(), "histogram"),
        (lambda file: file[2].update(histogram=[2**32]), "do not fit"),
        (lambda file: file[2].update(histogram=["1"]), "counts"),
        (lambda file: file[2]["game"].update(pegs=12), "length|do not fit"),
        (lambda file: file[2]["game"].update(pegs=32), "too many guesses"),
        (lambda file: file[2]["game"].update(repeats=False), "do not fit"),
    ],
)
def test_a_file_that_lies_is_refused_by_its_cause(change, cause, path):
    build(Game()).save(path)
    change(file := parts_of(path.read_bytes()))
    path.write_bytes(file_of(*file))
    with pytest.raises(InvalidTree, match=cause):
        Tree.load(path)


def test_json_that_could_not_be_loaded_is_refused_before_the_work(cli, tmp_path, monkeypatch):
    ran = cli("solve --game 8x10 --strategy local-search --save", tmp_path / "8x10.json.gz")
    assert (ran.status, ".kpt" in ran.err) == (2, True)
    tree = build(Game(4, 4, feedback="total"))
    tree.save(tmp_path / "tree.json")
    size = (tmp_path / "tree.json").stat().st_size
    (tmp_path / "tree.json").unlink()
    for most in 1000, size - 20:  # The second is above the estimate.
        internals.replace(monkeypatch, most_json_bytes=most)
        with pytest.raises(TooLarge, match=r"\.kpt"):
            tree.save(tmp_path / "tree.json")
    assert not [*tmp_path.iterdir()]


def test_every_command_that_reads_a_strategy_reads_one(cli, path):
    total = cli("solve --game 4x7 --strategy local-search --effort 3 --json --save", path).json[
        "total"
    ]
    assert cli("verify --json", path).json["total"] == total
    assert cli("hint --json --strategy", path).json["guess"] == Tree.load(path).first
    assert cli("show --depth 2", path).status == 0
