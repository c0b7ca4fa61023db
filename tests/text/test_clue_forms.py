"""Clues as other games, chat programs and pandas write them."""

import pytest

from keypeg import Game, InvalidCode, InvalidFeedback, KeypegWarning, Match, Solver

WORDS = ["plumb", "grape", "stove", "wharf", "crisp", "guess"]
WORDLE = Game.from_words(
    ["grave", "gusto", "bingo", "track", "yield", "ёжики"], feedback="positions"
)


@pytest.fixture
def hint(cli, tmp_path):
    (words := tmp_path / "words.txt").write_text(" ".join(WORDS))

    def run(options, *clues, file=None):
        if file is not None:
            (path := tmp_path / "clues.txt").write_bytes(file.encode())
            clues = ("--clues", path)
        listed = ["--words", words] if options != "--game 4x6" else []
        return cli(f"hint --json {options}", *listed, *clues)

    return run


def marks(guess, reply):
    return Match(WORDLE, [None]).guess(guess, reply)


@pytest.mark.parametrize(
    ("guess", "reply", "meant"),
    [
        ("TRACK", ".RAc.", "-GGY-"),
        ("track", "t _ A _ _", "Y-G--"),
        ("track", "TRACK", "GGGGG"),
        ("grave", "gr???", "YY---"),
        ("ежики", "Ёж...", "GY---"),
        ("grave", "G....", "G----"),
        ("yield", "Y----", "Y----"),
    ],
)
def test_letters_as_marks(guess, reply, meant):
    assert marks(guess, reply) == meant


@pytest.mark.parametrize(
    ("guess", "reply", "read", "other"),
    [("grave", "g....", "G----", "Y----"), ("bingo", "B....", "-----", "G----")],
)
def test_text_that_reads_both_ways_says_which(guess, reply, read, other):
    with pytest.warns(KeypegWarning, match=f"read as colours, {read};.* write {other}"):
        assert marks(guess, reply) == read


@pytest.mark.parametrize("reply", ["track", "tRAck", "R.A..", ".RA."])
def test_other_letters_are_refused(reply):
    with pytest.raises(InvalidFeedback, match="cannot be read"):
        marks("track", reply)


@pytest.mark.parametrize("clue", [["crisp=.R..p"], ["crisp", "-R--p"], ["⬛🟩⬛⬛🟨", "crisp"]])
def test_on_the_command_line(clue, hint):
    assert hint("--game wordle", *clue).json["candidates"] == ["grape"]


def test_assist_takes_letters_as_the_reply(cli, tmp_path):
    (path := tmp_path / "words.txt").write_text(" ".join(WORDS))
    ran = cli("assist --game wordle --words", path, typed=["crisp", ".R..p", "win"])
    assert "Play grape" in ran.out


@pytest.mark.parametrize(
    "text",
    [
        "Wordle 1,234 3/6\n\nstove 🟨⬛⬛⬛⬛",
        "Le Mot #123 X/6*\r\n🟨⬛⬛⬛⬛ STOVE\r\nhttps://example.org/game",
        "🟨⬛⬛⬛⬛stove",
        "stove :yellow_square:" + ":black_large_square:" * 4,
        ":large_yellow_square: " + ":white_large_square: " * 4 + "||stove||",
        "guess,marks\nstove,10000.0",
        "| guess | marks |\n|---|---|\n| stove | Y---- |",
    ],
)
def test_a_pasted_game(text, hint):
    assert hint("--game wordle", file=text).json["candidates"] == ["crisp"]


def test_tiles_alone_lack_their_guess(hint):
    ran = hint("--game wordle", file="Wordle 1,234 2/6\n\n🟨⬛⬛⬛⬛\n🟩🟩🟩🟩🟩")
    assert (ran.status, "line 3: '🟨⬛⬛⬛⬛' has no guess" in ran.err) == (2, True)


@pytest.mark.parametrize("reply", ["0,1,4", "014", "0 1 4", "0/1/4", (0, 1, 4), "0 green 1 yellow"])
def test_three_counts(reply):
    assert list(Solver(Game.from_words(WORDS), clues=[("stove", reply)]).candidates()) == ["crisp"]


def test_three_counts_must_add_up(hint):
    assert "do not add up to the 5 letters" in hint("", "stove=0,1,3").err
    assert hint("", file="guess,green,yellow,red\nstove,0,1,4").json["candidates"] == ["crisp"]


@pytest.mark.parametrize(
    "text",
    [
        "1122.0,1.0,0.0",
        ",guess,bulls,cows\n0,1122.0,1.0,0.0\n1,,,",
        "```csv\nguess,bulls,cows\n1122,1,0\n```",
        "| guess | bulls | cows |\n|--:|--:|--:|\n| 1122 | 1 | 0 |",
        "| 1122 | 1 | 0 |",
    ],
)
def test_tables_of_pandas_and_markdown(text, hint):
    assert hint("--game 4x6", file=text).json["remaining"] == 256


def test_a_nul_byte_is_named(hint):
    assert "line 2: it holds a NUL byte" in hint("--game 4x6", file="1122=1,0\n13\x0044=0,1").err


@pytest.mark.parametrize(
    ("clue", "cause"),
    [
        ("red green bleu yellow", "'bleu' in"),
        ("rde green blue yellow 1,0", "'rde' in"),
        ("red green blue", "has 3 symbols"),
        ("r g b y 1,0", "could be blue or black"),
    ],
)
def test_a_slip_among_named_symbols_is_blamed_on_its_own_word(clue, cause):
    with pytest.raises(InvalidCode, match=cause):
        Solver(Game(symbols="red,green,blue,yellow,white,black"), clues=[clue])
