"""Trees from a player or from games, and the two layouts in which others publish them."""

import gzip
import random
import subprocess
import sys

import pytest
from trees import MARKED_TREES, OWN_TREES, TREES, games, grown, wordle

from keypeg import Game, InvalidGame, InvalidTree, KeypegError, Solver, Tree, build

SMALL = Game(2, 2)
SELBY = """\
catch BBBBB1 blimp GGGGG2
      BGGGG1 blimp BBBBB2 hatch GGGGG3
                   GBBBB2 batch GGGGG3
      GGGGG1
"""
WORDS = Game.from_words(["batch", "blimp", "catch", "hatch"], feedback="positions")


def first_candidate(candidates, clues):
    return candidates[0]


@pytest.mark.parametrize(
    "game", [Game(3, 4), Game(3, 5, repeats=False, feedback="total"), wordle(hard=True)], ids=str
)
def test_a_player_is_asked_once_in_each_position(game, tmp_path):
    asked = []

    def player(candidates, clues):
        assert candidates == [*Solver(game, clues=clues).candidates()]
        asked.append(clues)
        return candidates.pop(0)  # The list is the player's own.

    tree = Tree.from_player(game, player)
    assert len(set(asked)) == len(asked) == game.size
    assert tree.draw() == build(game, strategy="simple").draw()
    tree.verify()
    tree.save(tmp_path / "tree.kpt")
    assert Tree.load(tmp_path / "tree.kpt").histogram == tree.histogram


def test_a_player_may_waste_guesses():
    tree = Tree.from_player(SMALL, lambda left, clues: "11" if len(clues) < 3 else left[0])
    tree.verify()
    assert [guess for guess, _ in tree.play("22")] == ["11", "11", "11", "22"]


def test_a_player_may_open_with_a_word_that_the_language_lacks():
    game = Game.from_language("en", pegs=2, feedback="positions")
    tree = Tree.from_player(game, lambda left, clues: left[0] if clues else "ee")
    tree.verify()
    assert (tree.first, sum(tree.histogram)) == ("ee", game.size)


@pytest.mark.parametrize(
    ("game", "second", "cause"),
    [
        (SMALL, lambda: 1 / 0, "after 11=0,0, the player raised ZeroDivisionError"),
        (SMALL, lambda: "13", "after 11=0,0, the player's guess is illegal: '3' in '13'"),
        (SMALL, lambda: None, "after 11=0,0, the player's guess is illegal"),
        (SMALL, lambda: "11", r"never ends: after 11=0,0 .* \.\.\. 11=0,0, its last 100"),
        (Game(2, 2, feedback="positions", hard=True), lambda: "22", "after 11=-G, .* hard mode"),
    ],
)
def test_a_bad_player_is_told_the_clues(game, second, cause):
    with pytest.raises(InvalidTree, match=cause):
        Tree.from_player(game, lambda candidates, clues: second() if clues else "11")


@pytest.mark.parametrize("function", [first_candidate, lambda candidates: candidates[0]])
@pytest.mark.parametrize("call", [build, lambda *a, **k: Solver(*a, **k).suggest()])
def test_a_player_is_no_strategy(call, function):
    with pytest.raises(KeypegError, match="from_player"):
        call(Game(3, 3), strategy=function)


# The codes and replies of the one that is left out have control characters, drawn as escapes.
@pytest.mark.parametrize("name", sorted({*TREES, *MARKED_TREES, *OWN_TREES} - {"odd replies"}))
@pytest.mark.parametrize("layout", ["games", "selby"])
def test_a_drawing_is_read_back(name, layout, tmp_path):
    tree = grown(name)
    (path := tmp_path / "theirs.txt").write_text(tree.draw(layout, title="Theirs"), "utf-8")
    back = Tree.load(path, game=tree.game, clues=tree.clues)
    back.verify()
    assert (back.clues, back.draw()) == (tree.clues, tree.draw())
    assert len(tree.draw(layout).splitlines()) == len(games(name))


def test_games_may_come_in_any_order():
    played = [[guess for guess, _ in moves] for moves in games("mastermind")]
    random.Random(1).shuffle(played)
    assert Tree.from_games(Game(), iter(played)).draw() == grown("mastermind").draw()


def test_selbys_layout_is_written_as_he_writes_it(tmp_path):
    (path := tmp_path / "catch.tree").write_text(SELBY)
    tree = Tree.load(path, game=WORDS)
    assert (tree.total, tree.draw("selby")) == (9, SELBY)
    assert tree.draw("games") == "catch,blimp\ncatch,blimp,hatch\ncatch,blimp,batch\ncatch\n"
    assert tree.draw("games", depth=1) == "catch\ncatch,...\n"


def test_a_code_is_no_formula():
    lines = grown("numbers").draw("games").splitlines()
    assert not any(cell.startswith("-") for line in lines for cell in line.split(","))


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.upper().encode("utf-16"),
        lambda text: text.replace(",", ";").replace("\n", ";;\n").encode(),
        lambda text: text.replace(",", "\t").encode(),
        lambda text: text.replace(",", " ").encode(),
        lambda text: f"# Mine\n\n{text.replace(',', ', ')}\n\n".encode(),
        lambda text: f"sep=,\n{text}".encode(),
        lambda text: text.replace(",", "\xa0").encode(),
        lambda text: gzip.compress(text.encode()),
    ],
)
def test_games_as_people_save_them(save, tmp_path):
    (path := tmp_path / "games.csv").write_bytes(save(grown("wordle").draw("games")))
    assert Tree.load(path, game=wordle()).draw() == grown("wordle").draw()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no games"),
        ("catch\ncatch,blimp\n", "end at line 2, with none for the secret 'batch', or for 1 other"),
        ("catch\n\nbatch\n", "line 3: with no clues yet it plays 'batch', but line 1 plays"),
        ("catch,batch\ncatch,hatch", "line 2: after catch=-GGGG it plays 'hatch', but line 1"),
        ("catch,catch", "line 1: it goes on after finding 'catch'"),
        ("catch\ncatch,chalt", "line 2: the secret 'chalt'"),
        (SELBY.replace("GBBBB2", "YBBBB2"), "line 3: 'batch' answers 'blimp' with G----, not Y"),
        (SELBY.replace("GBBBB2", "GBBBB4"), "line 3: it does not go on from the line above"),
        (SELBY.replace("hatch GGGGG3", "hatch GGGGG4"), "line 2: 'GGGGG4' stands in place 3"),
        (SELBY.replace(" hatch GGGGG3", ""), "line 2: it does not end with a win"),
        (SELBY.replace("GBBBB2", "GBBBB"), "line 3: 'GBBBB' is not a reply and the number"),
    ],
)
def test_a_flaw_names_its_line(text, cause, tmp_path):
    (path := tmp_path / "theirs.txt").write_text(text)
    with pytest.raises(InvalidTree, match=cause):
        Tree.load(path, game=WORDS)


def test_games_keep_to_hard_mode():
    game = Game(2, 2, feedback="positions", hard=True)
    with pytest.raises(InvalidTree, match="line 2: in hard mode"):
        Tree.from_games(game, [["11"], ["11", "22", "12"]])


def test_lines_need_their_game_and_a_saved_strategy_keeps_its_own(tmp_path):
    (path := tmp_path / "catch.tree").write_text(SELBY)
    with pytest.raises(InvalidTree, match="give the game"):
        Tree.load(path)
    build(SMALL).save(path)
    assert Tree.load(path, game=SMALL).total == 8
    with pytest.raises(InvalidGame, match="the strategy is for"):
        Tree.load(path, game=WORDS)


def test_all_that_reads_a_strategy_reads_them(cli, tmp_path):
    tree = build(Game(3, 4), first="444")
    (path := tmp_path / "theirs.txt").write_text(tree.draw("selby"))
    assert cli("verify --game 3x4 --json", path).json["total"] == tree.total
    assert cli("hint --game 3x4 --json --strategy", path).json["guess"] == "444"
    assert cli("show --game 3x4 --format games", path).out == tree.draw("games")
    assert cli("solve --game 3x4 --strategy", path, "--save", tmp_path / "ours.json").status == 0
    assert Tree.load(tmp_path / "ours.json").draw() == tree.draw()
    assert cli("show --game 3x4", path, "-o", path).status == 2
    assert cli("verify --game 3x5", tmp_path / "ours.json").status == 2
    ran = cli("verify", path)
    assert (ran.status, "read as games of Game(pegs=4, colors=6)" in ran.err) == (1, True)


@pytest.mark.parametrize("layout", ["games", "selby"])
def test_only_lines_of_games_replace_such(cli, tmp_path, layout):
    build(Game(3, 3)).save(saved := tmp_path / "ours.json")
    (path := tmp_path / "theirs.txt").write_text(text := grown("wordle").draw(layout))
    assert "is a list of games" in cli("show", saved, "-o", path).err
    assert "is a list of games" in cli("solve --save", path).err
    assert path.read_text() == text
    assert cli("show --format games", saved, "-o", path).status == 0


def test_lines_that_start_from_clues_give_hints(cli, tmp_path):
    tree = build(Game(3, 3), clues=["112=1,0"], first="333")
    (path := tmp_path / "theirs.txt").write_text(tree.draw("games"))
    assert cli("hint --game 3x3 112=1,0 --json --strategy", path).json["guess"] == "333"


@pytest.mark.skipif(sys.platform == "win32", reason="needs /dev/stdin")
def test_lines_may_come_through_a_pipe():
    command = [sys.executable, "-m", "keypeg", "verify", "/dev/stdin", "--game", "2x2"]
    assert b"Verified" in subprocess.check_output(
        command, input=build(SMALL).draw("selby").encode()
    )


def test_a_strategy_with_an_unlisted_opening_fits_its_language(cli, tmp_path):
    game = "--language en --pegs 2"
    assert cli(f"solve {game} --first ee --save", path := tmp_path / "ours.json").status == 0
    assert cli(f"verify {game} --json", path).json["first"] == "ee"
