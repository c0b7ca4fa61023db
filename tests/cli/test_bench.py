"""`compare` and `table`."""

import csv
import os
import signal
import sys
import threading
import xml.etree.ElementTree as ET

import pytest

from keypeg import Game, build, optimize


def test_compare_takes_names_files_and_the_optimum(cli, tmp_path):
    tree = build(Game(3, 4), first="111")
    tree.save(saved := tmp_path / "mine.json")
    (lines := tmp_path / "theirs.txt").write_text(tree.draw("games"))
    answer = cli("compare knuth optimal --json", saved, lines).json  # The file brings the game.
    assert [(each["name"], each["total"]) for each in answer["strategies"]] == [
        ("knuth", build(Game(3, 4)).total),
        ("optimal", 206),
        (str(saved), tree.total),
        (str(lines), tree.total),
    ]
    assert [*answer["strategies"][2].values()][1:] == [
        *(tree.first, tree.total, tree.average, tree.worst, [*tree.histogram])
    ]


def test_compare_adds_only_an_optimum_that_is_proved(cli):
    assert cli("compare knuth --json").json["optimum"]["total"] == 5625
    assert cli("compare knuth --game 3x4 --json").json["optimum"]["total"] == 206
    assert cli("compare knuth --first 1111 --json").json["optimum"]["total"] == 6318
    assert cli("compare simple --game 6x5 --json").json["optimum"] is None
    assert ["optimal", "1123", "5625", "4.3403", "6"] in map(
        str.split, cli("compare").out.split("\n")
    )


def test_compare_refuses_what_cannot_be_compared(cli, tmp_path):
    build(Game(3, 4)).save(one := tmp_path / "one.json")
    build(Game(3, 3)).save(other := tmp_path / "other.json")
    build(Game(3, 4), clues=["112=1,0"]).save(later := tmp_path / "later.json")
    assert "the strategy is for" in cli("compare", one, other).err
    assert "different clues" in cli("compare", one, later).err
    assert "no strategy or file 'knut'" in cli("compare knut").err
    assert "ends in .png, .svg or .pdf" in cli("compare --plot", tmp_path / "plot.jpg").err


@pytest.mark.parametrize(
    ("kind", "start"), [("png", b"\x89PNG"), ("pdf", b"%PDF"), ("SVG", b"<?xml")]
)
def test_a_plot(cli, tmp_path, monkeypatch, kind, start):
    monkeypatch.chdir(tmp_path)
    build(Game(2, 3)).save(name := "_$x^{$&.json")  # Neither hidden, nor taken for a formula.
    assert cli("compare knuth --plot", plot := tmp_path / f"plot.{kind}", name).status == 0
    assert plot.read_bytes().startswith(start)
    if kind == "SVG":
        assert ET.parse(plot).getroot().tag.endswith("svg")
        assert "_$x^{$&amp;.json" in plot.read_text()


def test_a_plot_replaces_no_strategy(cli, tmp_path):
    build(Game(2, 2)).save(path := tmp_path / "best.png")
    assert "is a strategy" in cli("compare --plot", path).err


def test_two_pegs_agree_with_chen_and_lin(cli):
    def values(objective):
        rows = cli("table --pegs 2 --colors 3-14 --json --objective", objective).json["rows"]
        assert all(row["proven"] and row["secrets"] == row["colors"] ** 2 for row in rows)
        return [row["value"] for row in rows]

    def total(n):
        return (8 * n**3 + 51 * n**2 - (80 * n - 69 if n % 2 else 74 * n - 48)) / 24

    assert values("total") == [total(n) for n in range(3, 15)]
    assert values("worst") == [n // 2 + 2 for n in range(3, 15)]


def test_the_formats_of_a_table(cli):
    line = "table --pegs 2-3 --colors 2,3 --no-repeats --format"
    assert cli(line, "csv").out == "Pegs / colors,2,3\n2,3,13\n3,,15\n"
    assert cli(line, "markdown").out.splitlines()[1:] == [
        *("| ---: | ---: | ---: |", "| 2 | 3 | 13 |", "| 3 |  | 15 |")
    ]
    assert cli(line, "latex").out.endswith("3 &  & 15 \\\\\n\\end{tabular}\n")
    assert cli(line, "text").out.splitlines()[-1].split() == ["3", "15"]


def test_no_leading_zero_holds_on_few_colours_too(cli):
    (row,) = cli("table --pegs 2 --colors 4 --no-leading-zero --json").json["rows"]
    assert row["secrets"] == 12


def test_a_cell_says_what_is_not_proved(cli):
    ran = cli("table --pegs 5,30 --colors 7 --time-limit 0.2 --format csv")
    (_, unproved), (_, too_large) = [*csv.reader(ran.out.splitlines())][1:]
    low, high = map(int, unproved.removesuffix("*").split(".."))
    assert (low < high, unproved[-1], too_large) == (True, "*", "?")
    assert cli("table --pegs 2 --colors 2,4 --max-guesses 3 --format csv").out.endswith("8,none\n")


@pytest.mark.parametrize(
    ("options", "figure"),
    [
        ("", lambda found: sum(n * count for n, count in enumerate(found, 1))),
        ("--objective worst", len),
        ("--objective wins --max-guesses 3", lambda found: sum(found[:3])),
        ("--objective cost --costs 0,0,0,1,1,1,1,1", lambda found: sum(found[3:])),
    ],
)
def test_a_table_of_a_strategy_claims_no_proof(cli, options, figure):
    (row,) = cli(f"table --pegs 3 --colors 5 --strategy simple --json {options}").json["rows"]
    expected = figure(build(Game(3, 5), strategy="simple").histogram)
    assert (row["value"], row["bound"], row["proven"]) == (expected, None, False)


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
def test_ctrl_c_prints_what_is_done(cli):
    threading.Timer(1, os.kill, [os.getpid(), signal.SIGINT]).start()
    ran = cli("table --pegs 2,6,7 --colors 6 --json")
    small, stopped, left = ran.json["rows"]
    assert (ran.status, small["value"]) == (130, optimize(Game(2, 6)).value)
    assert (stopped["proven"], left["value"]) == (False, None)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--pegs 4-2", "rising range"),
        ("--colors 1-5000", "more than 100"),
        ("--feedback marks", "marks"),
        ("--objective wins", "--max-guesses"),
        ("--strategy best", "best"),
        ("--strategy knuth --time-limit -1", "--time-limit"),
        ("--game wordle", "bulls-and-cows"),
    ],
)
def test_a_bad_table_is_refused(cli, options, cause):
    ran = cli(f"table {options}")
    assert (ran.status, ran.out, cause in ran.err) == (2, "", True)
