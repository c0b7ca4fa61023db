"""The ledgers in benchmarks/records, and the commands that check them."""

import io
import re
import runpy
import shutil
import sys
from contextlib import redirect_stdout
from pathlib import Path
from unittest import mock

import pytest

from keypeg import Game, best_known, build, optimize

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"


def run_ledger(line, *further):
    """Returns what it printed, and its error or None."""
    with (
        mock.patch.object(sys, "argv", ["ledger", *line.split(), *map(str, further)]),
        redirect_stdout(io.StringIO()) as out,
        pytest.raises(SystemExit) as ended,
    ):
        runpy.run_path(str(BENCHMARKS / "ledger"), run_name="__main__")
    return out.getvalue(), ended.value.code or None


@pytest.fixture
def ledger(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    return run_ledger


@pytest.fixture(scope="module")
def finished_search(tmp_path_factory):
    folder, game = tmp_path_factory.mktemp("proved"), Game()
    lines = ["keypeg ledger 1", "game 4x6", "guesses any", "bound 5625"]
    for opening in ("1111", "1112", "1122", "1123", "1234"):
        tree = optimize(game, first=opening).tree
        for (bulls, cows), node in tree.root.children.items():
            lines.append(f"{opening}={bulls},{cows} = {node.total} 0")
    (folder / "4x6.txt").write_text("\n".join(lines) + "\n")
    best_known(game).tree.save(folder / "4x6.json.gz")
    return folder


@pytest.fixture
def proved(finished_search, ledger):
    shutil.copytree(finished_search, ".", dirs_exist_ok=True)
    return Path("4x6.txt")


def edit(path, pattern, new):
    text, edits = re.subn(pattern, new, path.read_text(), count=1, flags=re.MULTILINE)
    assert edits
    path.write_text(text)


def test_a_finished_search_adds_up_and_each_line_holds(ledger, proved):
    out, error = ledger("check 4x6.txt")
    assert not error
    assert out.endswith("below 5625.\n4x6.json.gz has 5625, and is the best.\n")
    clues = re.findall(r"^\d+=\S+", proved.read_text(), re.MULTILINE)
    assert len(clues) == 4 + 10 + 12 + 13 + 13
    assert "0 lines are recorded as certified." in out
    assert ledger("certify 4x6.txt", *clues[1:])[0].count("certified in") == len(clues) - 1
    assert f"certified, all but {clues[0]}." in ledger("check 4x6.txt")[0]
    assert ledger("certify 4x6.txt")[0].startswith(clues[0])
    assert f"{len(clues)} lines are recorded as certified." in ledger("check 4x6.txt")[0]


@pytest.mark.parametrize(
    ("pattern", "new", "cause"),
    [
        (r"^1234=0,2 .*\n", "", "1234=0,2 has no line"),
        (r"^(1111=.*\n)+", "", "no line opens like 1111"),
        (r"^1111=0,0", "1111=0,1 >= 1 0\n1111=0,0", "1111=0,1 leaves nothing"),
        (r"^1111=0,0", "1111=1,0", "a second one"),
        (r"^1111=0,0", "1119=0,0 >= 1 0\n1111=0,0", "1119 is not a code"),
        (r"^1123=0,0 +=", "1123=0,0 about", "is not like"),
        (r"^(1122=0,1) +\S+ +\d+", r"\1 >= 1", "and the ledger claims 5625"),
        ("bound 5625", "bound 5626", "add up to 5625"),
        ("ledger 1", "ledger 2", "version 1"),
        ("guesses any", "guesses candidates", "no candidate"),
    ],
)
def test_a_ledger_that_does_not_add_up_is_refused(pattern, new, cause, ledger, proved):
    edit(proved, pattern, new)
    assert cause in ledger("check 4x6.txt")[1]


@pytest.mark.parametrize("line", [">= 42", "= 42"])
def test_a_wrong_line_is_not_certified(line, ledger, proved):
    edit(proved, r"^1122=0,3 +\S+ +\d+", f"1122=0,3 {line}")
    assert "takes 41" in ledger("certify 4x6.txt 1122=0,3")[1]
    assert not Path("4x6.certified.json").exists()


def test_the_certificate_of_another_question_certifies_no_line(ledger, proved):
    optimize(Game(), clues=["1122=0,3"], first="1111", certificate="4x6-1122=0,3.proof")
    assert "another question" in ledger("certify 4x6.txt 1122=0,3")[1]


def test_a_strategy_that_beats_a_line_refutes_it(ledger, proved):
    edit(proved, r"^(1123=0,0) += +(\d+)", lambda found: f"{found[1]} >= {int(found[2]) + 1}")
    edit(proved, r"^(1123=0,1) += +(\d+)", lambda found: f"{found[1]} >= {int(found[2]) - 1}")
    assert "against '1123=0,0" in ledger("check 4x6.txt")[1]


def test_a_weaker_strategy_is_not_called_the_best(ledger, proved):
    build(Game()).save("4x6.json.gz")
    assert "has 5801, and is not proved best" in ledger("check 4x6.txt")[0]


def test_the_ledger_of_5x8_adds_up_to_the_shipped_bound(ledger):
    known = best_known(Game(5, 8))
    out, error = ledger("check", BENCHMARKS / "records/5x8.txt")
    assert not error
    assert f"below {known.bound}.\n5x8.json.gz has {known.value}, " in out
    assert "110 lines are recorded as certified." in out


def test_the_ledger_with_candidates_only_adds_up_to_the_published_total(ledger):
    out, error = ledger("check", BENCHMARKS / "records/5x8-candidates-only.txt")
    assert not error
    assert out.endswith("has 179929, and is the best.\n")
