"""The commands with marks for each place, and in hard mode."""

import re

import internals
import pytest
from trees import TWINS, wordle

from keypeg import Game, Solver, build, optimize

WORDLE = "--game wordle --words secrets --guess-words guesses"
CHAIN = ["batch", "catch", "hatch", "latch", "match", "patch", "watch"]
GREY, YELLOW, GREEN = 239, 220, 28  # Among a terminal's 256 colours.


@pytest.fixture(autouse=True)
def _lists(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "secrets").write_text(TWINS)
    (tmp_path / "guesses").write_text("blimp")


@pytest.fixture
def terminal(cli, monkeypatch):
    """As `cli`, with a terminal for the output."""

    def command(*arguments, **typed):
        monkeypatch.setattr("sys.stdout.isatty", lambda: True)
        return cli(*arguments, **typed).out

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    return command


def tiles(text):
    found = re.findall(r"48;5;(\d+)m\x1b\[1m ?(\S) ?\x1b", text)
    return "".join(letter for _, letter in found), [int(color) for color, _ in found]


@pytest.mark.parametrize(
    "clue",
    [
        *("crane=Y-Y--", "crane Y-Y--", "crane ybybb", "crane 🟨⬛🟨⬛⬛", "crane 10100"),
        *("slate=--YY-", "slate --YY-", "slate --yy-", "-- slate --YY-", "blimp -----"),
        *("those YY---", "abide Y----", "blimp -Y---"),
    ],
)
def test_marks_may_start_with_a_dash_and_stand_apart(cli, clue):
    pair = re.split("[ =]", clue.removeprefix("-- "))
    ran = cli(f"hint --json {WORDLE} {clue}")
    solver = Solver(wordle(), clues=[pair])
    assert (ran.json["guess"], ran.json["candidates"]) == (solver.suggest(), [*solver.candidates()])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hint --game fallout", "add --words FILE"),
        ("hint --hard", "--feedback positions"),
        (f"hint {WORDLE} crane --Y-", "has 4 marks"),
        (f"hint {WORDLE} crane slate", "'crane' has no reply"),
        (f"hint {WORDLE} --Y-G", "has no reply"),
        (f"hint {WORDLE} --tpo 3", "--top"),
        (f"hint {WORDLE} --top", "requires an argument"),
        (f"hint {WORDLE} --hard match=-GGGG blimp=-----", "keep 'a' in place 2, as clue 1"),
    ],
)
def test_bad_input_names_its_cause(cli, line, cause):
    ran = cli(line)
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err


def test_wordle_has_five_letters_unless_told_otherwise(cli, tmp_path):
    (tmp_path / "mixed").write_text("cat dog bird crane slate those")
    line = "info --json --game wordle --words mixed"
    assert [cli(f"{line} {pegs}").json["secrets"] for pegs in ("", "--pegs 3")] == [3, 2]


def test_marks_in_json_are_their_string(cli):
    assert cli(f"score --json {WORDLE} those erase").json == {"feedback": "---GG"}
    moves = cli(f"solve --json {WORDLE} --first erase --secret those").json["moves"]
    assert [move["feedback"] for move in moves] == ["---GG", "GGGGG"]
    moves = cli(f"review --json {WORDLE} --secret those erase ---GG those").json["moves"]
    assert [move["feedback"] for move in moves] == ["---GG", "GGGGG"]
    repairs = cli(f"hint --json {WORDLE} erase=--YGG").json["repairs"]
    assert {"row": 1, "feedback": "---GG", "remaining": 1} in repairs


def test_a_board_of_twenty_pegs_lists_no_replies(cli):
    board = "--feedback positions --hard --pegs 20 --colors 2"
    assert "at most 3,486,784,401 replies, hard mode" in cli(f"info {board}").out
    assert cli(f"score {board}", "1" * 20, "1" * 20).out == "G" * 20 + " (a win)\n"


def test_six_tries_are_counted(cli):
    clues = [f"{word}=-GGGG" for word in CHAIN[:6]]
    assert "This is try 3 of 6." in cli(f"hint {WORDLE}", *clues[:2]).out
    assert "No tries are left" in cli(f"assist {WORDLE}", *clues).out
    assert "guess 7 came too late" in cli(f"review {WORDLE} --secret watch", *CHAIN).out
    out = cli(f"play {WORDLE} --secret watch", typed=CHAIN).out
    assert "Guess 6 of 6: patch" in out
    assert "No tries are left. The secret was watch" in out
    best = cli(f"hint --json {WORDLE} --hard --strategy optimal", *clues[:2]).json
    assert best["outlook"] == {"wins": 4, "guesses": 4}


def test_a_proof_is_within_the_tries_that_are_left(cli):
    least = optimize(wordle(), max_guesses=6).value
    assert f"the least total within 6 guesses is {least}." in cli(f"optimize {WORDLE}").out
    assert "within 5 guesses" in cli(f"optimize {WORDLE} batch=-GGGG").out
    chain = f"optimize {WORDLE} --hard --first batch"
    assert cli(chain).status == 1
    assert cli(f"{chain} --max-guesses 7 --json").json["worst"] == 7


def test_a_saved_strategy_brings_its_words_and_its_mode(cli):
    cli(f"solve {WORDLE} --hard --first match --save hard.json")
    cli(f"solve {WORDLE} --save easy.json")
    assert (
        cli("verify hard.json --json").json["total"]
        == build(wordle(hard=True), first="match").total
    )
    for options in ("", "--hard", "--game wordle --hard", f"{WORDLE} --hard"):
        assert cli(f"hint --strategy hard.json {options}").out.startswith("Play match.")
    for options in ("--hard", "--game fallout"):
        assert "the strategy is for" in cli(f"hint --strategy easy.json {options}").err


@pytest.mark.parametrize(
    ("command", "typed"),
    [
        ("assist", ["match=-GGGG", "blimp", "blimp=-----", "watch=GGGGG"]),
        ("play --secret watch", ["match", "blimp", "blimp", "watch"]),
        ("duel --two-players --seed 1", [*["watch"] * 2, *["match"] * 2, *["blimp"] * 2, "watch"]),
    ],
)
def test_a_guess_that_breaks_hard_mode_costs_no_try(cli, command, typed):
    out = cli(f"{command} {WORDLE} --hard", typed=typed).out
    assert out.count("In hard mode, 'blimp' must keep 'a' in place 2, as clue 1") == 2
    assert "  2  watch  GGGGG\n" in out


def test_undo_frees_the_guesses_of_hard_mode(cli):
    out = cli(f"assist {WORDLE} --hard", typed=["match=-GGGG", "undo", "blimp", "Y----"]).out
    assert "  1  blimp  Y----\n" in out


def test_assist_takes_marks_that_look_like_a_code_for_marks(cli, tmp_path):
    assert "Solved in 1 guess." in cli("assist --feedback positions", typed=["2222"]).out
    (tmp_path / "guesses").write_text("buggy")
    out = cli(f"assist {WORDLE}", typed=["ggggy", "buggy", "bbbbb"]).out
    assert "the last one cannot be out of place" in out
    assert "  1  buggy  -----\n" in out


def test_the_nearest_repairs_come_first_and_any_may_be_typed(cli):
    line = "assist --feedback positions 1234=-Y-- 1256=GG--"
    out = cli(line, typed=["1256=YYYY", "1234=GG--"]).out
    menu = re.findall(r"\d\) clue ., \d+, got (\S+) and not (\S+):", out)
    changes = [sum(a != b for a, b in zip(*pair, strict=True)) for pair in menu]
    assert (len(changes), changes) == (9, sorted(changes))
    assert "No secret fits if one clue is changed to 1256=YYYY" in out
    left = Solver(Game(feedback="positions"), clues=["1234=GG--", "1256=GG--"]).remaining
    assert f"Of {left} secrets" in out


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_the_computer_duels_in_hard_mode(cli, level):
    out = cli(f"duel {WORDLE} --hard --level {level} --seed 2 --secret those", typed=CHAIN).out
    assert "Each has 6 tries." in out
    assert "Your secret was those" in out


@pytest.mark.parametrize(
    ("line", "typed", "texts"),
    [
        (f"score {WORDLE} slate abide", [], "abide"),
        (f"hint {WORDLE} abide=Y---G", [], "abide"),
        (f"assist {WORDLE} abide=Y---G", [], "abide"),
        (f"play {WORDLE} --secret slate", ["abide"], "abide"),
        (f"duel {WORDLE} --two-players", ["slate", "slate", "abide"], "abide"),
        (f"review {WORDLE} abide=Y---G", [], "Y---G"),
        (f"solve {WORDLE} --first abide --secret slate", [], "Y---G"),
        ("show tree.json", [], "Y---G"),
    ],
)
def test_a_terminal_gets_tiles_that_need_no_colour(terminal, monkeypatch, line, typed, texts):
    build(wordle(), first="abide").save("tree.json")
    letters, colors = tiles(terminal(line, typed=typed))
    assert colors[letters.index(texts) :][:5] == [YELLOW, GREY, GREY, GREY, GREEN]
    monkeypatch.setenv("NO_COLOR", "1")
    out = terminal(line, typed=typed)
    assert "\x1b" not in out
    assert "Y---G" in out or line.startswith("hint")


def test_a_terminal_breaks_sentences_between_words(terminal, cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "30")
    line, typed = f"play {WORDLE} --hard --secret watch", ["match", "blimp", "hint"]
    whole = cli(line, typed=typed).out
    monkeypatch.setenv("NO_COLOR", "1")
    broken = terminal(line, typed=typed)
    assert broken.split() == whole.split()
    assert max(map(len, broken.splitlines())) <= 30 < max(map(len, whole.splitlines()))


def test_who_joins_a_duel_takes_the_hosts_tries(cli, monkeypatch):
    asked = []
    internals.replace(monkeypatch, join_duel=lambda side, *_: asked.append(side.max_guesses))
    for tries in ("", "--max-guesses 8"):
        cli(f"duel {WORDLE} --join 127.0.0.1:1 --code X {tries}")
    assert asked == [None, 8]
