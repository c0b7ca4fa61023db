"""No command destroys a file by accident."""

import gzip
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from keypeg import Game, KeypegError, KeypegWarning, Tree, build, check, optimize

WORDS = "plumb\ngrape\nstove\nwharf\ncrisp\n"
STOPPED = "optimize --game 4x5 --time-limit 0"  # Its tree has 2,800 or so, and the best 2463.


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("words.txt").write_text(WORDS)
    Path("clues.txt").write_text("1122=0,3\n")
    Path("empty.txt").touch()
    optimize(Game(2, 3), checkpoint="it.db", certificate="it.proof").tree.save("it.json")


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def refused(cli, line, cause):
    before, ran = files(), cli(line)
    assert (ran.status, ran.out, files()) == (2, "", before)
    assert cause in ran.err


@pytest.mark.parametrize("force", ["", "--force"])
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("solve --words words.txt --save words.txt", "this command reads"),
        ("solve --words clues.txt --guess-words words.txt --save ./words.txt", ""),
        ("optimize --clues clues.txt --certificate clues.txt", "this command reads"),
        ("solve --strategy it.json --save it.json", "the strategy itself"),
        ("show it.json -o it.json", "the strategy itself"),
        ("optimize --game 2x3 --checkpoint it.db --save it.db", "replace the checkpoint"),
        ("optimize --checkpoint new --certificate new", "replace the checkpoint"),
        ("optimize --certificate new --save new", "replace the certificate"),
        ("optimize --clues empty.txt --checkpoint empty.txt", "this command reads"),
    ],
)
def test_no_output_replaces_another_file_of_its_command(cli, line, cause, force):
    refused(cli, f"{line} {force}", cause)


@pytest.mark.skipif(sys.platform == "win32", reason="needs links")
@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_an_input_is_known_by_any_name(cli, link):
    link("words.txt", "other")
    refused(cli, "solve --words words.txt --save other --force", "this command reads")


@pytest.mark.parametrize(("words", "affixes"), [("en.dic", "en.aff"), ("EN.DIC", "EN.AFF")])
def test_the_affix_file_of_a_dictionary_is_an_input(words, affixes, cli):
    Path(words).write_text(f"5\n{WORDS}")
    Path(affixes).write_text("SET UTF-8\n")
    refused(cli, f"solve --words {words} --save {affixes} --force", "affix file")


def test_standard_input_is_an_input():
    line = "-m keypeg solve --words - --save words.txt --force"
    with open("words.txt") as words:
        ran = subprocess.run([sys.executable, *line.split()], stdin=words, capture_output=True)
    assert (ran.returncode, Path("words.txt").read_text()) == (2, WORDS)


@pytest.mark.parametrize(
    ("line", "name", "cause"),
    [
        ("solve --game 2x2 --save", "words.txt", "is no strategy"),
        ("solve --game 2x2 --save", "it.proof", "is a certificate"),
        ("optimize --game 2x2 --save", "it.db", "is a checkpoint"),
        ("optimize --game 2x2 --certificate", "words.txt", "is no certificate"),
        ("optimize --game 2x2 --certificate", "it.json", "is a strategy"),
        ("optimize --game 2x2 --certificate", "it.db", "is a checkpoint"),
        ("show it.json -o", "it.proof", "is a certificate"),
        ("show it.json -o", "it.db", "is a checkpoint"),
    ],
)
def test_another_kind_of_file_is_replaced_only_by_force(cli, line, name, cause):
    refused(cli, f"{line} {name}", cause)
    before = Path(name).read_bytes()
    assert cli(line, name, "--force").status == 0
    assert Path(name).read_bytes() != before


@pytest.mark.parametrize(
    "data",
    [
        b'{"results": [{"format": "keypeg-strategy"}]}',
        json.dumps(Game().to_dict()).encode(),
        gzip.compress(WORDS.encode(), mtime=0),
        b"\x1f\x8b damaged",
        b"{ not JSON",
        b"SQLite format 3\0" + bytes(100),
    ],
    ids=range(6),
)
def test_what_only_looks_like_a_strategy_is_kept(cli, data):
    Path("other").write_bytes(data)
    refused(cli, "solve --game 2x2 --save other", "is no strategy")


@pytest.mark.parametrize("name", ["a.json", "a.json.gz", "a.kpt", "saved again"])
def test_a_strategy_is_known_in_every_form(cli, name):
    build(Game(2, 2)).save(name)
    if name == "saved again":
        fields = json.loads(Path(name).read_text())
        Path(name).write_text(json.dumps(fields, sort_keys=True, indent=4), "utf-16")
    assert "is a strategy" in cli("show it.json -o", name).err
    assert cli("solve --game 2x4 --save", name).status == 0
    assert Tree.load(name).game == Game(2, 4)


def test_an_empty_file_and_an_earlier_output_are_replaced(cli):
    assert cli("optimize --game 2x2 --save empty.txt --certificate it.proof").status == 0
    assert Tree.load("empty.txt").game == check("it.proof").tree.game == Game(2, 2)
    assert cli("show it.json -o it.txt").status == cli("show empty.txt -o it.txt").status == 0
    assert Path("it.txt").read_text("utf-8") == Tree.load("empty.txt").draw()


def test_not_even_force_replaces_a_checkpoint_in_use():
    def meanwhile(_):
        line = "-m keypeg solve --game 2x2 --save long.db --force"
        tried.append(subprocess.run([sys.executable, *line.split()], capture_output=True))
        return bool(os.path.exists("long.db"))

    tried = []
    optimize(Game(3, 3), checkpoint="long.db")
    optimize(Game(3, 3), checkpoint="long.db", progress=meanwhile)
    assert (tried[-1].returncode, b"a search is using" in tried[-1].stderr) == (2, True)
    assert optimize(Game(3, 3), checkpoint="long.db", time_limit=0).proven


def test_a_file_that_appears_during_the_search_is_kept():
    with pytest.raises(KeypegError, match="is no certificate") as raised:
        optimize(Game(3, 3), certificate="new", progress=lambda _: Path("new").write_text(WORDS))
    assert (Path("new").read_text(), raised.value.result.value) == (WORDS, 73)


def test_an_unproved_search_keeps_better_files_and_says_so(cli):
    saving = "--save best.json --certificate best.proof"
    assert cli(f"optimize --game 4x5 {saving} --json").json["value"] == 2463
    before, ran = files(), cli(f"{STOPPED} {saving} --json")
    assert (ran.status, ran.json["proven"], files()) == (0, False, before)
    assert "'best.json' was kept, as it holds a better strategy, with 2463" in ran.err
    assert "'best.proof' was kept" in ran.err
    assert cli(f"{STOPPED} --top 2 --save best.json").status == 0
    assert files() == before
    assert cli(f"{STOPPED} {saving} --force").err == ""
    assert Tree.load("best.json").total == check("best.proof").value == ran.json["value"]


@pytest.mark.parametrize(
    "objective", ["worst", "wins --max-guesses 3", "cost --costs 1,1,1,2,3,4,5,6,7,8,9"]
)
def test_better_goes_by_the_objective(cli, objective):
    cli(f"optimize --game 4x5 --objective {objective} --save best.kpt")
    before = files()
    assert "was kept" in cli(f"{STOPPED} --objective {objective} --save best.kpt").err
    assert files() == before


@pytest.mark.parametrize(
    "question", ["--first 1111", "1122=0,1", "--colors 6", "--candidates-only"]
)
def test_the_answer_to_another_question_is_replaced(cli, question):
    cli("optimize --game 4x5 --save best.json --certificate best.proof")
    ran = cli(f"{STOPPED} {question} --save best.json --certificate best.proof --json")
    assert (ran.err, ran.json["proven"]) == ("", False)
    assert Tree.load("best.json").total == check("best.proof").value == ran.json["value"]


def test_an_unproved_search_replaces_a_worse_strategy(cli):
    cli("solve --game 4x5 --strategy simple --first 1111 --save best.json")
    value = cli(f"{STOPPED} --save best.json --json").json["value"]
    assert Tree.load("best.json").total == value


def test_a_strategy_of_a_newer_release_is_not_taken_for_worse(cli):
    Path("it.json").write_text('{\n"format": "keypeg-strategy",\n"version": 99}')
    before = files()
    assert "newer release" in cli(f"{STOPPED} --save it.json").err
    assert files() == before


def test_a_higher_bound_is_certified_with_the_better_strategy():
    first = optimize(Game(), beat=0, time_limit=60, certificate="it.proof")  # It tries more trees.
    with pytest.warns(KeypegWarning, match="keeps the better strategy"):
        second = optimize(Game(), beat=first.bound + 1, certificate="it.proof")
    assert first.bound < second.bound < first.value < second.value
    checked = check("it.proof")
    assert (checked.value, checked.bound) == (first.value, second.bound)


def test_python_has_the_same_guards():
    with pytest.raises(KeypegError, match=r"is no certificate.*force=True"):
        optimize(Game(2, 2), certificate="words.txt")
    assert optimize(Game(2, 2), certificate="words.txt", force=True).value == 8
    assert check("words.txt").proven
    optimize(Game(4, 5), certificate="it.proof")
    with pytest.warns(KeypegWarning, match="was kept"):
        assert not optimize(Game(4, 5), time_limit=0, certificate="it.proof").proven
    assert check("it.proof").proven
    build(Game(2, 2)).save("it.proof")  # It writes where it is told.
    assert Tree.load("it.proof").total == 8
