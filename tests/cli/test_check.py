"""`optimize --certificate`, `optimize --costs` and `check`."""

from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_check_has_the_keys_of_optimize(cli):
    found = cli("optimize 1122=0,1 --first 3345 --certificate it.proof --json").json
    checked = cli("check it.proof --threads 2 --json").json
    assert found.pop("cpu_seconds") > 0 < checked["cpu_seconds"]
    assert found.pop("stats").keys() == checked["stats"].keys()
    assert checked.items() >= found.items()
    assert (checked["opening"], checked["clues"]) == ("3345", ["1122=0,1"])


def test_check_says_what_the_bound_is_limited_to(cli):
    cli("optimize --game 3x4 --max-guesses 5 --first 111 --candidates-only --certificate it.proof")
    said = "Proven: the least total within 5 guesses from 111, guessing only candidates, is"
    assert said in cli("check it.proof").out


def test_a_stopped_search_is_checked_and_not_called_proven(cli):
    cli("optimize --game 5x6 --time-limit 0 --certificate it.proof")
    ran = cli("check it.proof")
    assert (ran.status, "Not proven: the least total is from" in ran.out) == (0, True)


def test_a_proof_that_no_strategy_is_in_time_is_no_error(cli):
    assert cli("optimize --max-guesses 4 --certificate it.proof").status == 1
    ran = cli("check it.proof")
    assert (ran.status, ran.err) == (0, "")
    assert ran.out.endswith("Checked: no strategy finds every secret within 4 guesses.\n")
    assert cli("check it.proof --json").json.items() >= {"bound": None, "proven": True}.items()


def test_a_wrong_certificate_is_status_1(cli):
    cli("optimize --game 3x4 --certificate it.proof")
    Path("it.proof").write_bytes(Path("it.proof").read_bytes().replace(b"206", b"207"))
    ran = cli("check it.proof --json")
    assert (ran.status, [*ran.json]) == (1, ["error"])
    assert cli("check none.proof").status == 2


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--certificate a --top 2", "--top does not go with --certificate"),
        ("--certificate a --save a", "would replace the certificate"),
        ("--costs 1,2", "--objective cost"),
        ("--objective cost", "needs --costs"),
        ("--objective cost --costs 1,x", "must be a whole number"),
    ],
)
def test_options_that_do_not_fit(options, cause, cli):
    ran = cli(f"optimize {options}")
    assert (ran.status, cause in ran.err) == (2, True)


def test_costs(cli):
    assert cli("optimize --objective cost --costs 0,0,0,0,1 --json").json["value"] == 539
