"""The commands as a daily player uses them."""

import pytest


@pytest.fixture
def lists(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "answers").write_text("batch\ncatch\ncrane\n")
    (tmp_path / "further").write_text("natch\nratch\nblimp\n")
    return "--game wordle --words answers --guess-words further"


def test_a_hint_needs_no_files(cli):
    answer = cli("hint --game wordle crane=--Y-G --json").json
    assert all(word[-1] == "e" and "a" in word for word in answer["candidates"])
    chances = [chance for _, chance in answer["likeliest"]]
    assert chances == sorted(chances, reverse=True)
    assert "Likeliest: " in cli("hint --game wordle crane=--Y-G").out
    assert cli("hint --game wordle --first adieu --json").json["guess"] == "adieu"
    assert cli("hint --language de --pegs 4 --json haus=4,0").json["candidates"] == ["haus"]


def test_skip_gets_another_word(cli):
    out = cli("assist --game wordle crane=--Y-G", typed=["skip", "undo", "quit"]).out
    first, other, again = (line.split()[1] for line in out.split("\n") if line.startswith("Play"))
    assert first == again != other


def test_the_only_secret_names_the_further_words(cli, lists):
    assert "natch, ratch" in cli(f"hint {lists} catch=-GGGG").out
    answer = cli(f"hint {lists} catch=-GGGG --json").json
    assert (answer["candidates"], answer["unlisted"]) == (["batch"], ["natch", "ratch"])


def test_no_dead_end(cli, lists):
    clues = "catch=-GGGG batch=-GGGG"
    answer = cli(f"hint {lists} {clues} --json").json
    assert (answer["remaining"], answer["candidates"]) == (2, ["natch", "ratch"])
    out = cli(f"hint {lists} {clues}").out
    assert out.index("No listed secret fits") < out.index("clue 2")
    assert "Solved in 4" in cli(f"assist {lists} {clues}", typed=["-gggg", "ggggg"]).out
    moves = cli(f"review {lists} {clues} ratch=GGGGG --json").json["moves"]
    assert [move["remaining"] for move in moves] == [1, 2, 1]


def test_where_no_word_fits_it_shows_the_pattern(cli, lists):
    ran = cli(f"hint {lists} crane=-GY-- --json")
    assert (ran.status, ran.json["pattern"][:5], "?r???" in ran.err) == (1, "?r???", True)


def test_a_hint_for_several_secrets(cli, lists):
    answer = cli(f"hint {lists} --secrets 3 crane=GGGGG/G-Y--/Y-Y-- catch=/GGGGG/-GGGG --json").json
    assert (answer["guess"], answer["remaining"]) == ("batch", [1, 1, 1])
    assert "try 2 of 9" in cli("hint --game quordle crane=--Y-G/G----/-----/-----").out
    assert "clue 1: there is 1 reply for 2" in cli("hint --game dordle crane=--Y-G").err
    assert "only hint, assist and play" in cli("solve --game dordle").err


def test_a_mistyped_entry_loses_no_game(cli):
    typed = ["12=2,0", "12=2,0/9", "12=2,0/0,2", "undo", "12=2,0/0,2", "0,2/2,0", "/2,0"]
    ran = cli("assist --game 2x3 --secrets 2", typed=typed)
    for told in ("1 reply for 2", "Secret 2: ", "Took back 12", "found already", "Solved in 2"):
        assert told in ran.out + ran.err


def test_play_with_several_secrets(cli):
    line = "play --game 2x3 --secrets 2 --secret 12/33"
    assert "found all 2 in 3" in cli(line, typed=["11", "hint", "14", "12", "33"]).out
    assert (
        "No tries are left. The secrets were 12, 33" in cli(f"{line} --tries 1", typed=["11"]).out
    )


def test_solve_plays_the_optimum(cli):
    assert cli("solve --strategy optimal --json").json["total"] == 5625
    assert cli("solve --strategy optimal --game 3x4 --json").json["total"] == 206


@pytest.mark.parametrize("command", ["hint", "assist", "play", "solve", "optimize", "static"])
def test_help_has_the_common_options_first(cli, command):
    out = cli(command, "--help").out
    assert out.index("Common options") < out.index("--game PRESET") < out.index("Word lists")


INTRO = "tears=Y--G- court=-Y-GY nitro=YYGGG"  # The language's list lacks the secret, intro.


def test_a_word_that_the_language_lacks_can_be_found_and_reviewed(cli):
    assert "of those that keypeg knows" in cli("hint --game wordle tears=Y--G- court=-Y-GY").out
    out = cli(f"assist --game wordle {INTRO}", typed=["crane=win", "intro=win"]).out
    assert ("??tro" in out, "Solved in 4" in out) == (True, True)
    moves = cli(f"review --game wordle {INTRO} intro=GGGGG --json").json["moves"]
    assert [move["remaining"] for move in moves][-2:] == [1, 1]


def test_a_game_that_was_lost_to_such_a_word_is_reviewed(cli):
    out = cli("review --game wordle --secret intro tears court nitro").out
    assert ("YYGGG" in out, "No listed secret fits once clue 3" in out) == (True, True)


def test_such_a_word_does_not_hold_up_the_other_secrets(cli):
    answer = cli("hint --game dordle nitro=YYGGG/----- --json").json
    assert answer["remaining"][0] == 0 < answer["remaining"][1]
    typed = ["YYGGG/-----", "lucky=-----/GGGGG", "intro", "GGGGG"]
    out = cli("assist --game dordle --first nitro", typed=typed).out
    assert ("it is ??tro" in out, "Solved in 3" in out) == (True, True)


@pytest.mark.parametrize(
    ("language", "typed", "listed"), [("en", "saute", "saute"), ("fr", "ecole", "école")]
)
def test_accents_need_not_be_typed(cli, language, typed, listed):
    answer = cli(f"hint --game wordle --language {language} {typed}=GGGGG --json").json
    assert answer["candidates"] == [listed]


def test_a_pattern_says_that_a_letter_is_used_up(cli):
    assert "ge?se, with no other e" in cli("hint --game wordle geese=GG-GG").err
