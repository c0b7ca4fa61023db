import unicodedata

import numpy as np
import pytest

from keypeg import Game, InvalidCode, InvalidFeedback, InvalidGame, Match, Solver


def reply(text, game=None):
    """As a match takes it, which asks no more than that some secret gives it."""
    game = game or Game()
    return Match(game, [None]).guess(game.random_secret(0), text)


SPELLINGS = """1,2|1 2|(1, 2)|[1,2]|1A2B|1a2b|2B1A|1b2c|1B 2C|2 cows 1 bull|1 bull, 2 cows|1b2w
|1 black 2 white|BWW|+1 -2|●○○|1б2к|1 бык 2 коровы|１Ａ２Ｂ|A1B2|w b w|bulls=1, cows=2
|1 bull and 2 cows|+1 −2|⚫⚪⚪|1;2|1.0,2.0|1S 2B|2b1s|1 strike 2 balls|2볼 1스트라이크|1H2B
|1 hit 2 blows|1ヒット2ブロー|1 noir 2 blancs|1 noir et 2 blancs|1 schwarz, 2 weiß|1 SCHWARZ 2 WEISS
|1 negra 2 blancas|1 bull and 2 cows.|> 1A2B"""


@pytest.mark.parametrize("text", [*SPELLINGS.split("|"), (1, 2), np.array([1, 2])], ids=ascii)
def test_one_bull_and_two_cows(text):
    assert reply(text) == (1, 2)


@pytest.mark.parametrize("text", ["0,0", "0A0B", "0", "none", "0B", "....", 0, "낫싱", "OUT!"])
def test_nothing_right(text):
    assert reply(text) == (0, 0)


@pytest.mark.parametrize("text", ["3", "3/7", "likeness=3", "3/7 correct", ">3/7 correct.", 3])
def test_one_count(text):
    assert reply(text, Game(7, feedback="bulls")) == (3, 0)
    assert reply(text, Game(7, feedback="total")) == (0, 3)


def test_win_is_a_word_and_a_full_total_is_not_one():
    assert reply("win") == reply("WIN", Game(feedback="total")) == (4, 0)
    assert reply("4", Game(feedback="total")) == (0, 4)


@pytest.mark.parametrize(
    ("text", "way_out"),
    [
        ("2B", "2,0 for bulls, or 0,2 for cows"),
        ("3:1", "3,1 for bulls,cows, or 1,2"),
        ("3A1B", "no secret"),
        ("5,0", "a code has 4"),
        ("-1,0", "negative"),
        ("1,2,3", "more than two"),
        ("12", "as in 1,2"),
        ("2", "one count"),
        ("1 bull 2 bulls", "cannot be read"),
        ("", "cannot be read"),
        ("1" * 5000, "cannot be read"),
        ((1.0, 2.0), "whole numbers"),
        ((True, False), "whole numbers"),
        ((-1, 0), "from 0 to 4"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_unclear_replies_are_refused(text, way_out):
    with pytest.raises(InvalidFeedback, match=way_out):
        reply(text)


@pytest.mark.parametrize(
    "text",
    ["1122=1,2", "1122: 1A2B", "1 1 2 2 -> 1 2", "1122\t1\t2", "1122 +1 -2", "1 1 2 2 1 2",
     "1122,1,2", "1,1,2,2,1,2", "1122 bulls=1 cows=2", "１１２２＝１Ａ２Ｂ",
     "1-1-2-2=1,2", "1-1-2-2 -> 1 2",
     "[1, 1, 2, 2] 1 2", "[1, 1, 2, 2]: (1, 2)", "('1', '1', '2', '2')=1,2", "[1 1 2 2] +1 -2"],
)  # fmt: skip
def test_clues(text):
    assert Solver(Game(), clues=[text]).clues == [("1122", (1, 2))]


def test_a_short_guess_does_not_borrow_from_its_reply():
    with pytest.raises(InvalidCode, match="3 symbols"):
        Solver(Game(), clues=["112 1 0"])
    with pytest.raises(InvalidCode):
        Solver(Game(symbols="🔴🟢🔵"), clues=["🔴 🟢 🔵 1 0"])


@pytest.mark.parametrize(
    ("text", "symbols"),
    [
        ("RGBYOP", "R G B Y O P"),
        ("red, green,blue", "red green blue"),
        ("0-3", "0 1 2 3"),
        ("A-C", "A B C"),
        ("9-12", "9 10 11 12"),
        ("0-1,A-B", "0 1 A B"),
        ("🔴🟢👨‍👩‍👧🇫🇷👍🏽", "🔴 🟢 👨‍👩‍👧 🇫🇷 👍🏽"),
        ("❤️,⭐", "❤️ ⭐"),
    ],
)
def test_symbols(text, symbols):
    game = Game(2, symbols=text)
    assert game.symbols == tuple(symbols.split())
    np.testing.assert_array_equal(game.encode(game.decode(game.codes())), game.codes())


@pytest.mark.parametrize(
    "symbols",
    ["", "aa", "a,,b", "9-1", "0-F", "1-99999999", ["a b"], ["a,b"], ["\x1b"], [None], {1, 2}, 6],
    ids=ascii,
)
def test_bad_symbols_are_refused(symbols):
    with pytest.raises(InvalidGame):
        Game(symbols=symbols)


@pytest.mark.parametrize(
    ("symbols", "typed", "written"),
    [
        ("RGB", "rg", "RG"),
        ("aAb", "AB", "Ab"),
        ("black,blue,red", "BLA, r", "black red"),
        ("green,red", "gr", "green red"),
        ("❤️,⭐", "❤⭐️", "❤️⭐"),
        ("1-12", "1 12", "1 12"),
        ("1-12", [10, "2"], "10 2"),
        ("1-12", "10-2", "10 2"),
        ("red,sky-blue", "['sky-blue', 'red']", "sky-blue red"),
        ("[]-", "[]", "[]"),
        ("🔴🟢🔵", "31", "🔵🔴"),
        ("0️⃣,1️⃣,2️⃣", "1 0", "1️⃣0️⃣"),
    ],
)
def test_codes(symbols, typed, written):
    game = Game(2, symbols=symbols)
    assert game.decode(game.encode([typed])) == [written]


@pytest.mark.parametrize(
    ("code", "way_out"),
    [("b red", "black or blue"), ("red", "has 2"), (12, "quotes"), (np.zeros(2, int), "decode")],
)
def test_unclear_codes_are_refused(code, way_out):
    with pytest.raises(InvalidCode, match=way_out):
        Game(2, symbols="black,blue,red").partition(code)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize(
    "text",
    [
        "1122=1,0\r\n\r\n# so far so good\r\n1344 0A1B  # hm\r\n",
        "1122,1,0\n1344,0,1",
        '"1122";"1";"0"\n"1344";"0";"1"\n;;\n',
        "My game\n\nGuess,Bulls,Cows\n1122,1,0\n1344,0,1\n",
        "turn\tcows\tbulls\tguess\n1\t0\t1\t1122\n2\t1\t0\t1344\n",
        'guess,feedback\n1122,"1,0"\n1344,0A1B\n',
        "Game 2\nguess,ball,strike\n1122,0,1\n1344,1,0\n",
        "guess;B;S;time (s)\n1122;0;1;9\n1344;1;0;12\n",
    ],
)
def test_clue_files(tmp_path, text, encoding, cli):
    (path := tmp_path / "clues").write_bytes(text.encode(encoding))
    moves = cli("review --json --clues", path).json["moves"]
    assert [(m["guess"], m["feedback"]) for m in moves] == [("1122", [1, 0]), ("1344", [0, 1])]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("1122=1,0\nhello\n", 2),
        ("1122=1,0\n1344\n", 2),
        ("1722,1,0\nguess,bulls,cows\n1344,0,1", 1),
        ("Title\n7789 1A0B\nguess,bulls,cows\n1344,0,1", 1),
        ("112=1,0\n1344=0,1\n", 1),
        ("\n1122=3,1\n", 2),
        ("1122,1,0\n#DIV/0!,0,1\n", 2),
        ("guess,bulls,cows\n1122,1,0\n1344,0\n", 3),
    ],
)
def test_a_line_that_is_not_understood_is_refused_by_its_number(tmp_path, text, line, cli):
    (path := tmp_path / "clues").write_text(text)
    ran = cli("hint --clues", path)
    assert (ran.status, f"line {line}:" in ran.err) == (2, True)


@pytest.mark.parametrize("text", ["", "# none yet\n", "guess,bulls,cows\n"])
def test_a_file_with_no_clues_is_warned_of(tmp_path, text, cli):
    (path := tmp_path / "clues").write_text(text)
    ran = cli("hint --json --clues", path)
    assert (ran.json["remaining"], "holds no clues" in ran.err) == (1296, True)


def test_words_come_out_sorted_in_lower_case_and_composed():
    game = Game.from_words(["ÉTÉ", unicodedata.normalize("NFD", "été"), "Zoo", " eau "])
    assert game.decode(game.codes()) == ["eau", "zoo", "été"]
    assert game.score("Été", "EAU") == (0, 0)
    assert Game.from_words(["ёж", "еж"]).size == 1
    assert Game.from_words(["ёж", "еж"], keep_yo=True).size == 2


@pytest.mark.parametrize(
    ("words", "way_out"),
    [
        ("forge", "Path"),
        ([], "no words"),
        (["ab", "abc"], "pegs="),
        ([1], "str"),
        (["a" * 33], "32"),
    ],
)
def test_bad_word_lists_are_refused(words, way_out):
    with pytest.raises(InvalidGame, match=way_out):
        Game.from_words(words)
