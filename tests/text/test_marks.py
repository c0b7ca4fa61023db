"""Marks as people write them."""

import numpy as np
import pytest

from keypeg import Feedback, Game, InvalidFeedback, KeypegWarning, Match, Solver, build

WORDS = ["crane", "slate", "moist", "lumpy"]
WORDLE = Game.from_words([*WORDS, "board"], feedback="positions")


def read(clue, game=WORDLE):
    return Solver(game, clues=[clue]).clues[0]


@pytest.fixture
def review(cli, tmp_path):
    """Of a file of clues. A saved strategy can bring any game to the command."""

    def run(text, game=WORDLE):
        build(game).save(strategy := tmp_path / "strategy.json")
        (clues := tmp_path / "clues").write_bytes(text.encode())
        return cli("review --json --strategy", strategy, "--clues", clues)

    return run


def clues_of(ran):
    return [(move["guess"], move["feedback"]) for move in ran.json["moves"]]


@pytest.mark.parametrize(
    "marks",
    [
        *("-YG--", "-yg--", ".YG..", "_yG__", "BYGBB", "wygww", "xygXx", "01200", "–YG—−"),
        *("⬛🟨🟩⬛⬛", "⬜🟨🟩⬜⬜", "⬛\ufe0f🟦🟧⬛\ufe0f⬛\ufe0f", "⬛🟪🟩⬛⬛"),
        *("- Y G - -", "0,1,2,0,0", "[0, 1, 2, 0, 0]", "'-YG--'", "０１２００"),
    ],
)
def test_spellings(marks):
    assert read(("crane", marks)) == ("crane", "-YG--")
    for joiner in ("=", " ", ": ", " -> ", "\t", ","):
        assert read(f"CRANE{joiner}{marks}") == ("crane", "-YG--")


@pytest.mark.parametrize("marks", [[0, 1, 2, 0, 0], np.array([0, 1, 2, 0, 0]), tuple("-yg--")])
def test_a_list_of_marks(marks):
    assert read(("crane", marks))[1] == "-YG--"


def test_words_for_all_and_for_nothing():
    for word, marks in [("Win!", "GGGGG"), ("none", "-----"), ("wwwww", "-----")]:
        assert read(f"crane={word}") == ("crane", marks)


@pytest.mark.parametrize(
    ("marks", "cause"),
    [
        ("-YG-", "has 4 marks"),
        ("-YG---", "has 6 marks"),
        ("0", "has 1 mark,"),
        (1200, "has 4 marks"),
        ("🟩🟧⬛⬛⬛", "both 🟩 and 🟧"),
        *((each, "cannot be read; write 5 marks") for each in ("-YR--", "1A2B", "", None, 1.5)),
        (Feedback(1, 2), "cannot be read"),
        ("-YG--" + " " * 999 + "G", "cannot be read"),
    ],
)
def test_what_is_refused(marks, cause):
    with pytest.raises(InvalidFeedback, match=cause):
        read(("crane", marks))


def test_a_guess_alone_is_told_to_add_marks():
    with pytest.raises(InvalidFeedback, match="GUESS=MARKS"):
        read("crane")


def test_an_equation_keeps_its_signs():
    nerdle = Game.from_words(["4*7=28", "10-2=8"], feedback="positions")
    for joiner in ("=", " ", " -> "):
        assert read(f"10-2=8{joiner}---YYG", nerdle) == ("10-2=8", "---YYG")


@pytest.mark.parametrize(
    "text",
    [
        "crane=--G-G\nmoist ⬛⬛⬛🟨🟨  # a note\n",
        "Guess,Marks\r\ncrane,--G-G\r\nmoist,'---YY\r\n",
        'My game\nturn;colours;word\n1;"⬜⬜🟩⬜🟩";CRANE\n2;bbbyy;MOIST\n',
        'guess\tpattern\ncrane\t="00202"\nmoist\t00011\n',
    ],
)
def test_clue_files(text, review):
    assert clues_of(review(text)) == [("crane", "--G-G"), ("moist", "---YY")]


def test_a_mistyped_clue_is_no_title(review):
    ran = review("cranz,--G-G\nguess,marks\nmoist,---YY\n")
    assert (ran.status, "line 1: 'cranz' has 'z'" in ran.err) == (2, True)


def test_a_clue_file_is_held_to_hard_mode(review):
    hard = Game.from_words(WORDS, feedback="positions", hard=True)
    ran = review("crane=--G-G\n\nmoist=---YY\n", hard)
    assert (ran.status, "line 3: in hard mode, 'moist' must keep 'a'" in ran.err) == (2, True)


@pytest.mark.parametrize(
    "text", ["#1 = (1, 2)\nNew York,1,2\n", 'guess,reply\n#1,"(1, 2)"\n"New York",(1, 2)\n']
)
def test_clue_files_of_an_own_rule(text, review):
    game = Game.from_codes(["New", "New York", "#1"], feedback=lambda secret, guess: (1, 2))
    assert clues_of(review("# A note\n" + text, game)) == [("#1", [1, 2]), ("New York", [1, 2])]


@pytest.mark.parametrize(
    ("greys", "reply"),
    [("bbbbb", (5, 0)), ("⬛" * 5, (5, 0)), ("⬜" * 5, (0, 5)), ("WWWWW", (0, 5))],
)
def test_wordles_greys_in_a_word_game_of_counts_get_a_warning(greys, reply):
    with pytest.warns(KeypegWarning, match="Wordle's colours need --game wordle"):
        assert Match(Game.from_words(WORDS), [None]).guess("crane", greys) == reply
    assert Match(Game(5, 8), [None]).guess("12345", greys) == reply


def test_its_other_colours_are_refused_there_with_the_same_advice():
    with pytest.raises(InvalidFeedback, match="--game wordle"):
        Solver(Game.from_words(WORDS), clues=["crane=bbgbg"])
    assert Solver(Game.from_words(WORDS), clues=["crane=bb..."]).remaining == 1
