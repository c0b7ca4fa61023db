"""Strategy files and pickles with marks, hard mode, and games from codes."""

import json
import pickle
import zipfile
from pathlib import Path

import pytest

from keypeg import Game, InvalidTree, Solver, Tree, build, optimize

DATA = Path(__file__).parents[1] / "data"
TWINS = ["bat", "cat", "hat", "mat", "rat"]
NUMBERS = [str(number) for number in range(1, 21)]
GAMES = {
    "board": Game(3, 3, feedback="positions"),
    "hard": Game.from_words(TWINS, guesses=["chm"], feedback="positions", hard=True),
    "codes": Game.from_codes(["b A", "A=b", "a,👍🏽"], guesses=['"\n"']),
    "table": Game.from_codes(
        ["5", "<b>", "3", "New York"],
        guesses=["0"],
        feedback=lambda secret, guess: [-1, "far", (1, "x"), True][len(secret + guess) % 4],
    ),
    "wide": Game.from_codes(NUMBERS, feedback=lambda secret, guess: int(f"{secret}0{guess}")),
}


def plays(tree):
    return [tree.play(secret) for secret in Solver(tree.game, clues=tree.clues).candidates()]


@pytest.mark.parametrize("name", GAMES)
def test_a_tree_comes_back_whole_from_a_file_and_a_pickle(name, tmp_path):
    game = GAMES[name]
    guess, secret = game.decode(game.codes()[:2])
    for tree in (build(game), optimize(game, clues=[(guess, game.score(secret, guess))]).tree):
        tree.save(path := tmp_path / "tree.json")
        assert json.loads(path.read_bytes())["version"] == 4
        for back in (Tree.load(path), pickle.loads(pickle.dumps(tree))):
            assert repr((back.game, back.clues, plays(back))) == repr(
                (game, tree.clues, plays(tree))
            )
            assert back.game == game
            back.verify()


@pytest.mark.parametrize("name", ["hard", "codes", "table"])
def test_stored_files_and_pickles_of_version_3_still_load(name):
    with zipfile.ZipFile(DATA / "pickles-v3.zip") as archive:
        tree, solver, match = pickle.loads(archive.read(name))
    loaded = Tree.load(DATA / f"strategy-v3-{name}.json")
    assert loaded.game == tree.game == solver.game == match.game == GAMES[name]
    assert plays(loaded) == plays(tree) == plays(build(GAMES[name]))
    assert solver.clues == match.clues() == tree.play(match.secret())[:1]


def test_a_tree_of_the_easy_game_does_not_pass_for_a_hard_one(tmp_path):
    easy, path = Game.from_words(TWINS, guesses=["chm"], feedback="positions"), tmp_path / "t.json"
    for tree in (optimize(easy, first="bat").tree, optimize(easy, clues=["bat=-GG"]).tree):
        tree.save(path)
        path.write_text(path.read_text().replace('"words"', '"hard": true, "words"'))
        with pytest.raises(InvalidTree, match="breaks hard mode: it plays 'chm' after 'bat'"):
            Tree.load(path)


def test_a_yellow_that_is_dropped_breaks_hard_mode(tmp_path):
    easy, path = Game.from_words(["ab"], guesses=["bc", "cc"], feedback="positions"), tmp_path / "t"
    optimize(easy, clues=["bc=Y-"], first="cc").tree.save(path)
    path.write_text(path.read_text().replace('"words"', '"hard": true, "words"'))
    with pytest.raises(InvalidTree, match="plays 'cc' after 'bc'"):
        Tree.load(path)


@pytest.mark.parametrize(
    ("name", "key", "value", "cause"),
    [
        ("table", "table", ["AAAAAAA="] * 4, "win just where"),
        ("table", "table", ["BAQEBAQ="] * 4, "table"),
        ("table", "table", ["/wAAAAA="] * 4, "for each secret and code"),
        ("table", "table", ["AAAAAAA="] * 3, "for each secret and code"),
        ("table", "table", ["?", 1, None, "AA=="], "for each secret and code"),
        ("table", "replies", [1, "1", 2, 3, "win"], "different replies"),
        ("table", "replies", [0.5, {}, 2, 3, "win"], "different replies"),
        ("table", "replies", [], "different replies"),
        ("table", "guesses", ["5"], "given 2 times"),
        ("table", "hard", True, "hard mode"),
        ("codes", "pegs", 4, "pegs"),
        ("codes", "letters", ["a"], "one length"),
        ("hard", "hard", 1, "wrong type"),
    ],
)
def test_an_edited_game_is_refused(name, key, value, cause, tmp_path):
    file = json.loads((DATA / f"strategy-v3-{name}.json").read_bytes())
    file["game"][key] = value
    (tmp_path / "tree.json").write_text(json.dumps(file))
    with pytest.raises(InvalidTree, match=cause):
        Tree.load(tmp_path / "tree.json")
