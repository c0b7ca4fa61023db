"""The fuzzers in fuzz/ still work, and what they have found stays mended."""

import runpy
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from unittest.mock import Mock

import internals
import pytest

from keypeg import Game, KeypegError, Solver, Tree, build, optimize

HERE = Path(__file__).parents[1]
FUZZ = HERE.parent / "fuzz" / "readers.py"
READERS = runpy.run_path(str(FUZZ))["READERS"] if FUZZ.exists() else {}  # An sdist has none.


@pytest.mark.parametrize("name", READERS)
def test_a_reader_takes_many_of_its_seeds_and_survives_their_halves(name, tmp_path):
    (read, make_seeds), path, taken = READERS[name], tmp_path / "input", 0
    seeds = list(make_seeds(path))
    for seed in seeds:
        with suppress(KeypegError):
            read(seed[: len(seed) // 2], path)
        with suppress(KeypegError):
            read(seed, path)
            taken += 1
    assert 3 * taken > len(seeds)


@pytest.mark.parametrize("column", ["path", "low", "splits"])
def test_a_checkpoint_whose_cells_changed_type_is_damaged(column, tmp_path):
    path = shutil.copy(HERE / "data" / "checkpoint-v1.db", tmp_path)
    with closing(sqlite3.connect(path, isolation_level=None)) as file:
        file.execute(f"UPDATE positions SET {column} = CAST({column} AS BLOB)")
    with pytest.raises(KeypegError, match="damaged"):
        optimize(Game(4, 7), checkpoint=path)


@pytest.mark.parametrize(("column", "value"), [(6, ")["), (3, b"not zlib")])
def test_a_checkpoint_row_that_cannot_be_read_is_damaged_whatever_its_digest(
    column, value, tmp_path
):
    path = shutil.copy(HERE / "data" / "checkpoint-v1.db", tmp_path)
    with closing(sqlite3.connect(path, isolation_level=None)) as file:
        for *row, _ in file.execute("SELECT * FROM positions").fetchall():
            row[column] = value
            digest = internals.get("row_digest")(row)
            file.execute(f"REPLACE INTO positions VALUES ({'?, ' * 8}?)", (*row, digest))
    with pytest.raises(KeypegError, match="damaged"):
        optimize(Game(4, 7), checkpoint=path)


def test_a_checkpoint_whose_cell_claims_gigabytes_is_damaged(tmp_path):
    path = shutil.copy(HERE / "data" / "checkpoint-vast-cell.db", tmp_path)
    with pytest.raises(KeypegError, match="damaged"):
        optimize(Game(3, 4), checkpoint=path)


def test_a_checkpoint_that_finds_no_memory_is_still_a_memory_error(tmp_path, monkeypatch):
    monkeypatch.setattr("zlib.compress", Mock(side_effect=MemoryError))
    with pytest.raises(MemoryError, match="memory ran out"):
        optimize(Game(3, 4), checkpoint=tmp_path / "search.db")


def test_a_greek_question_mark_parts_words_as_the_semicolon_that_it_becomes():
    assert Game.from_words(["ab\u037ecd"]) == Game.from_words(["ab", "cd"])


@pytest.mark.parametrize("marks", ["\u0300", "\u0301", "\u0308", "\u0323\u0308"], ids=ascii)
def test_a_word_with_marks_on_yo_comes_back_from_a_file(marks, tmp_path):
    game = Game.from_words([f"ё{marks}ж", "ёж"])
    build(game).save(tmp_path / "tree.json")
    assert Tree.load(tmp_path / "tree.json").game == game


def test_a_reply_of_many_counts_and_wide_gaps_is_refused_and_does_not_hang():
    with pytest.raises(KeypegError, match="cannot be read"):
        Solver(Game()).observe("1122", "1   " * 45 + "x?")


def test_a_file_of_weights_with_a_vast_gap_is_read_and_does_not_hang(tmp_path):
    (path := tmp_path / "weights.txt").write_text("11 3\n12" + " " * 3_000_000 + "2\n")
    assert list(Game(2, 2).with_weights(path, default=1).weights) == [3, 2, 1, 1]
