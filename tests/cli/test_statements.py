"""Every statement is true as it stands: a claim names its question, and an estimate is marked."""

import io
import pickle
import re
from pathlib import Path

import pytest

from keypeg import Game, Infeasible, Solver, best_known, check, optimize, review

WORDS = "plumb grape stove wharf crisp altar salty vital fatal stoke stole spite"


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    Path("words.txt").write_text(WORDS)
    optimize(Game(), clues=["1122=0,3"], first="1314").tree.save("part.json")


@pytest.mark.parametrize("clues", ["1314=1,1", "1122=0,3 1314=1,1", "1314=1,1 1122=0,3"])
def test_a_saved_strategy_brings_its_clues(cli, clues):
    both = Solver(Game(), clues=["1122=0,3", "1314=1,1"])
    ran = cli(f"hint --strategy part.json {clues} --json")
    assert (ran.json["candidates"], ran.json["on_strategy"]) == ([*both.candidates()], True)
    assert (both.remaining, ran.err) == (5, "")
    assert "Of 5 secrets" in cli(f"assist --strategy part.json {clues}").out
    moves = cli(f"review --strategy part.json {clues} --json").json["moves"]
    assert [(move["remaining"], move["on_strategy"]) for move in moves] == [(16, False), (5, True)]


def test_solve_starts_from_the_clues_of_a_saved_strategy(cli):
    assert cli("solve --strategy part.json 1122=0,3 --json").json["total"] == 41
    moves = cli("solve --strategy part.json --secret 2215 --json").json["moves"]
    assert moves[0]["guess"] == "1314"
    assert "does not fit clue 1" in cli("solve --strategy part.json --secret 6666").err
    assert "at guess 2" in cli("solve --strategy part.json --secret 2215 --first 2213").err


def test_another_reply_than_the_saved_strategys_is_named(cli):
    ran = cli("hint --strategy part.json 1122=1,0")
    assert (ran.status, "fit 1122=0,3, and none of them fits 1122=1,0" in ran.err) == (1, True)


def test_a_game_that_left_its_strategy_is_told_so(cli):
    said = cli("hint --strategy part.json 6666=0,0").out
    assert "The game has left the saved strategy" in said
    assert "says so" not in said
    assert cli("hint --strategy part.json 6666=0,0 --json").json["on_strategy"] is False
    assert "plays 1314, which cannot be" in cli("hint --strategy part.json --candidates-only").out
    assert "left the" not in cli("hint --strategy part.json").out


def test_a_wasted_guess_is_not_called_the_only_secret(cli):
    optimize(Game(2, 2), clues=["11=0,0"], first="12").tree.save("wasted.json")
    assert cli("hint --strategy wasted.json").out.startswith("Play 12. Of 1 secret, ")


@pytest.mark.parametrize(
    ("options", "claim"),
    [
        ("--first 1111 --max-guesses 5", "no strategy from 1111 finds every secret within 5"),
        ("--candidates-only --max-guesses 5", "no strategy, guessing only candidates, finds"),
        ("1122=0,0 --max-guesses 2", "every secret within 2 guesses after 1122=0,0"),
        ("--game 3x4 --feedback positions --hard --max-guesses 2", "2 guesses in hard mode"),
    ],
)
def test_an_impossibility_names_its_restrictions(cli, options, claim):
    ran = cli(f"optimize {options} --certificate it.proof")
    assert (ran.status, claim in ran.err, claim in cli("check it.proof").out) == (1, True, True)


def test_an_impossibility_is_told_though_its_certificate_cannot_be_written():
    with pytest.raises(ValueError, match=r"no strategy finds .* but .* is no certificate"):
        optimize(
            Game(), max_guesses=4, certificate="new", progress=lambda _: Path("new").write_text("!")
        )


def test_infeasible_holds_the_whole_question():
    asked = {
        "clues": [("1122", (0, 0))],
        "max_guesses": 2,
        "first": "3345",
        "candidates_only": True,
    }
    with pytest.raises(Infeasible) as found:
        optimize(Game(), certificate="it.proof", **asked)
    with pytest.raises(Infeasible, match=r"after 1122=0,0.*Game\(pegs=4, colors=6\)") as checked:
        check("it.proof")
    for error in (found.value, checked.value, pickle.loads(pickle.dumps(checked.value))):
        assert (error.game, {name: getattr(error, name) for name in asked}) == (Game(), asked)


def test_a_verdict_names_its_question_and_proves_one_figure(cli):
    said = cli("optimize 1122=0,3").out
    assert "Proven: the least total after 1122=0,3 is 41.\nOnly that figure is proved" in said
    found = cli("optimize 1122=0,3 --objective cost --costs 0,0,1 --first 1314 --json").json
    question = [found[key] for key in ("clues", "max_guesses", "opening", "costs")]
    assert question == [["1122=0,3"], 3, "1314", [0, 0, 1]]


def test_best_known_says_what_its_bound_is_limited_to():
    within = best_known(Game(), max_guesses=5)
    assert (within.value, within.proven, within.max_guesses) == (5626, True, 5)
    assert best_known(Game()).max_guesses is None


def test_games_that_differ_in_their_guesses_have_other_questions(cli):
    questions = []
    for further in ("blimp", "salet", "blimp salet"):
        Path("further.txt").write_text(further)
        game = "--words words.txt --guess-words further.txt"
        cli(f"optimize {game} --certificate it.proof")
        checked = cli("check it.proof --json").json
        assert checked["digest"] == cli(f"info {game} --json").json["digest"]
        assert checked["digest"] in cli("check it.proof").out
        questions.append((checked["guesses"], checked["digest"]))
    assert ([guesses for guesses, _ in questions], len(set(questions))) == ([13, 13, 14], 3)


def test_a_newer_file_is_not_called_wrong(cli):
    Path("new.json").write_text(
        Path("part.json").read_text().replace('"version": ', '"version": 9')
    )
    assert re.fullmatch(r"keypeg: cannot read .* upgrade keypeg.*\n", cli("verify new.json").err)


def test_figures_from_a_sample_are_marked(cli):
    large = "--game 8x12 --time-limit 0.2"
    (move,) = review(Game(8, 12), ["11223344=0,0"], time_limit=0.2)
    assert (move.sampled, move.exact) == (True, False)
    assert cli(f"review {large} 11223344=0,0 --json").json["moves"][0]["sampled"]
    said = cli(f"review {large} 11223344=0,0").out
    assert (said.count("~"), "? marks a guess" in said) == (5, True)
    assert cli(f"hint {large} --top 2 --json").json["sampled"]
    assert "These figures are estimated" in cli(f"hint {large} --top 2").out
    (move,) = cli("review 1122=0,0 --json").json["moves"]
    assert (move["sampled"], move["exact"], move["worst"]) == (False, True, 256)


def test_a_review_has_one_best_guess_for_a_move(cli):
    line = "review --strategy optimal --game wordle --words words.txt --secret stove"
    rows = [row.split() for row in cli(f"{line} spite stole stoke stove").out.splitlines()]
    same = {row[0] for row in rows if "same" in row[:7] and row[0] in WORDS}
    assert {row[0] for row in rows if row[-1:] == ["best"]} == same
    assert same
    assert "0.000" in cli("review --strategy optimal 6654=4,0").out.splitlines()[-2]


def test_an_unproved_best_guess_is_marked(cli):
    line = "review --strategy optimal --game 5x7 --time-limit 0.1 11223=0,0"
    assert "is not proved best" in cli(line).out
    assert cli(line, "--json").json["moves"][0]["exact"] is False


def test_a_ranking_says_where_it_is_not_the_strategys(cli):
    assert "ranked by entropy" in cli("hint 1122=0,3 --strategy optimal --top 3").out
    assert "ranked by" not in cli("hint 1122=0,3 --top 3").out


def test_a_letter_that_every_secret_has_is_named(cli):
    game = "--game wordle --words words.txt crisp=-----"
    Path("words.txt").write_text("crisp abbey taken medal kayak")
    assert "not settled: a\n" in cli(f"hint {game} --odds").out
    assert cli(f"hint {game} --odds --json").json["unplaced"] == ["a"]
    assert "; somewhere: a;" in cli(f"assist {game}").out
    assert cli("hint 1122=0,4 --odds --json").json["unplaced"] == []
    assert cli("hint 1111=2,0 --odds --json").json["unplaced"] == ["1", "1"]


@pytest.mark.parametrize(
    "line",
    [
        "solve --strategy knuth --strategy entropy",
        "hint --colors 5 1122=0,0 --colours=6",
        "hint --feedback positions 1122 --Y-G --top 1 --top 2",
        "show part.json -o a -o b",
    ],
)
def test_an_option_that_comes_twice_is_refused(cli, line):
    ran = cli(line)
    assert (ran.status, "is given 2 times" in ran.err) == (2, True)


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_a_search_shows_no_share_of_its_time(cli, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("sys.stderr", terminal := Terminal())
    cli("optimize --game 5x7 --time-limit 0.8")
    assert ("best so far" in terminal.getvalue(), "%" in terminal.getvalue()) == (True, False)
