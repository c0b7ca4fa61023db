"""Games in progress as people bring them, from Python and from the command line."""

import unicodedata

import internals
import pytest

from keypeg import Contradiction, Game, InvalidGame, KeypegWarning, Solver, TooLarge, optimize

BULLS_AND_COWS = Game.preset("bulls-and-cows")
NUMBER_MIND = ["90342 2", "70794 0", "39458 2", "34109 1", "51545 2", "12531 1"]
SCREEN = """ROBCO INDUSTRIES (TM) TERMLINK PROTOCOL
4 ATTEMPT(S) LEFT:

0xA000 #$!;:%@?^STO 0xA024 RE;:!?@#$%^*
0xA00C NE=+(..)-_/? 0xA030 $%SHORE!?;SC >ENTRY DENIED
0xA018 *;STARE:!SPO 0xA03C ORE@#<;:>-=+>DUD REMOVED
"""


@pytest.fixture
def file(tmp_path):
    def write(content):
        path = tmp_path / "words.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def words_of(source, **options):
    game = Game.from_words(source, **options)
    return game.decode(game.codes())


@pytest.mark.parametrize(
    ("game", "options", "clues", "left"),
    [
        (Game(), "", ["1122=0,3"], 16),
        (Game(), "", ["1122=1,1", "1344=0,1"], 46),
        (Game(), "", ["1212=0,0", "3345=1,0", "3656=2,1"], ["6655"]),
        (BULLS_AND_COWS, "--game bulls-and-cows", ["4089=0,0"], 360),
        (
            BULLS_AND_COWS,
            "--game bulls-and-cows",
            ["1234=2,2"],
            ["1243", "1324", "1432", "2134", "3214", "4231"],
        ),
        (
            Game(4, 10, repeats=False, leading_zero=False),
            "--game bulls-and-cows --no-leading-zero",
            ["1234=1,1"],
            660,
        ),
        (Game(repeats=False, guess_repeats=True), "--no-repeats --guess-repeats", ["1122=1,1"], 48),
        (Game(3, 10), "--game 3x10", ["682 +1 -0", "614: 0A1B", "206 -> 0 2"], ["042"]),
        (Game(4, 16), "--colors 16", ["beef=2,2"], ["BEFE", "BFEE", "EBEF", "EEBF", "FEEB"]),
        (
            Game(2, symbols="blue,orange"),
            "--pegs 2 --symbols blue,orange",
            ["blue orange 0 2"],
            ["orange blue"],
        ),
        (Game(6, symbols="1-12"), "--pegs 6 --symbols 1-12", ["1 2 3 4 5 6=1,2"], 367140),
        (Game(5, 10, feedback="bulls"), "--game 5x10 --feedback bulls", NUMBER_MIND, ["39542"]),
    ],
)
def test_what_is_left(game, options, clues, left, cli):
    solver, answer = Solver(game, clues=clues), cli(f"hint --json {options}", *clues).json
    if isinstance(left, list):
        assert list(solver.candidates()) == answer["candidates"] == left
    else:
        assert solver.remaining == answer["remaining"] == left


@pytest.mark.parametrize(
    ("options", "secret", "guess", "reply"),
    [
        ("--game bulls-and-cows", "3219", "2310", [1, 2]),
        ("--colors 16", "1E10", "0E11", [2, 2]),
        ("--words", "толпа", "столб", [0, 3]),
        ("--feedback total --words", "class", "pasta", [0, 2]),
        ("--feedback total --words", "pearl", "paler", [0, 5]),
    ],
)
def test_scores_on_the_command_line(options, secret, guess, reply, cli, file):
    words = [file(f"{secret} {guess}")] * options.endswith("--words")
    assert cli(f"score --json {options}", *words, secret, guess).json["feedback"] == reply


def test_a_hint_explains_itself(cli):
    lines = cli("hint 1122=0,3 --top 3").out.splitlines()
    assert lines[0] == "Play 1213. Of 16 secrets, it leaves at most 4, and 2.9 on average."
    assert "cannot be the secret" in lines[1]
    assert "2213, leaves at most 6" in lines[2]
    assert lines[-3].split()[:3] == ["1213", "no", "4"]
    assert [row["guess"] for row in cli("hint 1122=0,3 --top 2 --json").json["top"]] == [
        "1213",
        "1214",
    ]
    assert "--guess-repeats" in cli("hint --no-repeats 1122=1,1").err


def test_a_mistyped_reply(cli):
    clues = ["1122=0,1", "2344=0,2", "3415=1,0", "1136=1,1", "3266=1,2"]
    repairs = [(1, (1, 0), 1), (3, (0, 1), 1), (3, (1, 1), 1), (5, (4, 0), 1)]
    with pytest.raises(Contradiction, match="clue 3 as 0,1") as caught:
        Solver(Game(), clues=clues)
    assert caught.value.repairs == repairs
    listed = cli("hint --json", *clues).json["repairs"]
    assert [(each["row"], tuple(each["feedback"]), each["remaining"]) for each in listed] == repairs
    assert "swapped" not in str(caught.value)
    assert "swapped" in cli("hint 1122=0,1 1344=1,0 3526=2,1 1462=1,1 1111=0,0 3632=0,4").err
    with pytest.raises(Contradiction, match="missing from the word list"):
        Solver(Game.from_words(["ab", "cd"]), clues=["ab=1,0"])


@pytest.mark.parametrize(
    "typed",
    ["1234=2,2 1243=3,0 1324=1,3 2134=0,4", "1234=4,0 1243=2,2 5566=1,0", "1234=4,0 1243=1,3"],
)
def test_every_repair_can_be_applied(typed):
    clues = [clue.split("=") for clue in typed.split()]
    with pytest.raises(Contradiction) as caught:
        Solver(Game(), clues=clues)
    assert (2, (4, 0), 1) not in caught.value.repairs
    for row, feedback, remaining in caught.value.repairs:
        mended = [*clues[: row - 1], (clues[row - 1][0], feedback), *clues[row:]]
        assert Solver(Game(), clues=mended).remaining == remaining


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
@pytest.mark.parametrize(
    "text",
    [
        "Толпа\r\n\r\nАКТЁР\r\nтолпа\r\nчайка",
        "толпа, актер чайка\n",
        '"толпа";"актёр";"чайка"\r',
        unicodedata.normalize("NFD", "чайка\nактёр\nтолпа\n"),
        "3\nтолпа/AB\nактёр\tpo:noun\nчайка/I po:noun\n",
    ],
)
def test_word_lists_as_people_save_them(text, encoding, file):
    assert words_of(file(text.encode(encoding))) == ["актер", "толпа", "чайка"]


@pytest.mark.parametrize(
    ("text", "page"),
    [
        ("актёр", "cp1251"),
        ("толпа столб актёр", "koi8-r"),
        ("толпа столб актёр", "cp866"),
        ("été née", "cp1252"),
        ("grüße bäume", "cp1252"),
        ("łąka żółw", "cp1250"),
        ("σπίτι νερού", "cp1253"),
    ],
)
def test_a_code_page_is_guessed_and_named(text, page, file, cli):
    path = file(text.encode(page))
    with pytest.warns(KeypegWarning, match=page):
        assert words_of(path, keep_yo=True) == sorted(text.split())
    assert words_of(path, keep_yo=True, encoding=page) == sorted(text.split())
    ran = cli("hint --json --keep-yo --words", path)
    assert (ran.json["candidates"], page in ran.err) == (sorted(text.split()), True)


def test_one_length_is_picked_and_the_rest_counted(file, cli):
    path = file("forge it's it’ll x-ray mp3ss frog floats float")
    with pytest.warns(KeypegWarning, match="left out 6"):
        assert words_of(path, pegs=5) == ["float", "forge"]
    assert "left out 6" in cli("hint --pegs 5 --words", path).err
    assert "--pegs" in cli("hint --words", path).err


def test_letters_of_several_code_points():
    game = Game.from_words(["किताब", "कमल", "नमक"], guesses="any")
    assert (game.pegs, game.score("कमल", "नमक")) == (3, (1, 1))


def test_bad_lists_are_refused(file, monkeypatch):
    with pytest.raises(InvalidGame, match="not valid"):
        words_of(file("толпа столб".encode() + b"\xff"), encoding="utf-8")
    for content, cause in [(b"\x89PNG\r\n\x1a\n" + bytes(9), "not valid"), (b"ab\x1b", "control")]:
        with pytest.raises(InvalidGame, match=cause):
            words_of(file(content))
    with pytest.raises(InvalidGame, match="no encoding"):
        words_of(file("ab"), encoding="klingon")
    internals.replace(monkeypatch, most_words=3, most_word_file_bytes=20)
    for source in (iter(lambda: "ab", None), file("ab " * 7)):
        with pytest.raises(TooLarge):
            words_of(source)


def test_fallout_clues(cli, file):
    words = """detector carpeted declared detailed dramatic devoured demanded sinister disposal
    revealed messages released remained defended peaceful designed prisoner"""
    clues = ["DETECTOR likeness=1", "demanded 2/8"]
    game = Game.from_words(words.split(), feedback="bulls")
    answer = cli("hint --game fallout --json --words", file(words), *clues).json
    assert answer["candidates"] == list(Solver(game, clues=clues).candidates())
    assert answer["candidates"] == ["carpeted", "messages"]


def test_fallout_says_whether_the_win_is_sure(cli, file):
    out = cli("hint --game fallout --words", file("RAMBO DUMBO MAMBA BRICK TANKS")).out
    assert out.startswith("Play mamba.")
    assert "sure within 2 tries" in out
    path = file("PUSH WHIT YUPS FRAG MEWL BOTS AMPS JAUK GONE KILN")
    assert "7 of 10 (70%)" in cli("hint --game fallout --words", path).out
    assert "sure" in cli("hint --game fallout --max-guesses 9 --words", path).out
    assert cli("optimize --game fallout --json --words", path).json["value"] == 7
    assert sum(cli("solve --game fallout --json --words", path).json["histogram"][:4]) == 7
    game = Game.from_words(path, feedback="bulls")
    assert optimize(game, objective="wins", max_guesses=4).value == 7
    assert Solver(game, strategy="optimal", max_guesses=4).outlook == (7, 4)
    assert "--words" in cli("hint --game fallout").err


def test_the_screen_and_its_duds(cli, file):
    path = file(SCREEN)
    assert words_of(path) == words_of([SCREEN]) == ["score", "shore", "spore", "stare", "stone"]
    assert words_of(path, without=["SHORE"]) == ["score", "spore", "stare", "stone"]
    options = "hint --game fallout --json --without STONE --without shore --words"
    assert cli(options, path, "STONE=3").json["candidates"] == ["score", "spore", "stare"]
    assert "not in the list" in cli("hint --game fallout --without store --words", path).err
