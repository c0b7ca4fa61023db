"""The strategies, pickles and dicts that 3d8b24a added. test_files.py opens its older kinds."""

import json
import pickle
import zipfile
from pathlib import Path

import numpy as np
import pytest

from keypeg import (
    Evaluation,
    Game,
    InvalidCode,
    InvalidProof,
    Marks,
    Match,
    Solver,
    Tree,
    build,
)

FILES = Path(__file__).parent / "3d8b24a"
WORDS = ["flint", "float", "forge", "frost", "gloat", "grist", "stoat", "stone"]


def higher_or_lower(secret, guess):
    return "higher" if int(secret) > int(guess) else "lower"


def halves(secret, guess):
    return "remainder", int(secret) % int(guess) // 2


GAMES = {  # With a secret, a guess and its reply.
    "same-letters": (
        Game.from_words(["λογος", "σοφια", "árbol"], same_letters="aá"),
        *("λογος", "σοφια", (1, 1)),
    ),
    "turkish": (Game.from_words(["SINIR", "SİNİR", "SIRIK", "KİRİŞ"]), "SINIR", "sinir", (3, 0)),
    "marks": (Game(3, 3, feedback="positions"), "123", "131", "GY-"),
    "hard": (
        Game.from_words(WORDS, guesses=["fight"], feedback="positions", hard=True),
        *("stone", "fight", "----Y"),
    ),
    "codes": (
        Game.from_codes(["2+2=4", "3+1=4", "1+2=3"], guesses=["9-5=4"]),
        *("3+1=4", "9-5=4", (2, 0)),
    ),
    "table": (Game.from_codes(map(str, range(1, 11)), feedback=higher_or_lower), "3", "7", "lower"),
    "tuples": (
        Game.from_codes(map(str, range(1, 9)), guesses=["9"], feedback=halves),
        *("7", "9", ("remainder", 3)),
    ),
    "wide-table": (
        Game.from_codes(
            ["a", "b"], guesses=map(str, range(150)), feedback=np.arange(304).reshape(2, 152)
        ),
        *("b", "149", 303),
    ),
}
TREES = {  # The opening and the histogram.
    "same-letters": ("λογος", (1, 2)),
    "turkish": ("kiriş", (1, 3)),
    "marks": ("123", (1, 19, 7)),
    "hard": ("flint", (1, 7)),
    "codes": ("3+1=4", (1, 2)),
    "table": ("5", (1, 2, 4, 3)),
    "tuples": ("7", (1, 4, 3)),
    "wide-table": ("a", (1, 1)),
}
STRATEGY_FILES = [
    *(f"{name}.json" for name in TREES),
    *["hard.json.gz", "marks.kpt", "hard.kpt", "tuples.kpt", "wide-table.kpt"],
]


def unpickle(name):
    with zipfile.ZipFile(FILES / "pickles.zip") as archive:
        return pickle.loads(archive.read(f"4/{name}"))


def from_dict(name):
    kind = {"game": Game, "match": Match, "solver": Solver}[name.partition("-")[0]]
    return kind.from_dict(json.loads((FILES / "dicts.json").read_bytes())[name])


each_form = pytest.mark.parametrize("read", [unpickle, from_dict])


def check_tree(tree, name):
    game, secret, *_ = GAMES[name]
    assert (tree.game, tree.clues, (tree.first, tree.histogram)) == (game, [], TREES[name])
    tree.verify()
    moves = tree.play(secret)
    assert moves == [(guess, game.score(secret, guess)) for guess, _ in moves]
    assert moves[-1][1] == game.replies[-1]


@pytest.mark.parametrize("file", STRATEGY_FILES)
def test_a_strategy_file(file):
    check_tree(Tree.load(FILES / "strategies" / file), file.partition(".")[0])


@pytest.mark.parametrize("name", TREES)
def test_a_pickled_tree(name):
    check_tree(unpickle(f"tree-{name}"), name)


@each_form
@pytest.mark.parametrize("name", GAMES)
def test_a_game(read, name):
    game, (fresh, secret, guess, reply) = read(f"game-{name}"), GAMES[name]
    assert (game, game.replies, game.hard) == (fresh, fresh.replies, name == "hard")
    assert game.score(secret, guess) == reply


@each_form
def test_a_match_keeps_its_players_and_its_end(read):
    match = read("match-hidden")
    assert (match.starter, match.max_guesses, match.turn) == (1, 3, 0)
    assert (match.secret(0), match.secret(1)) == (None, "5566")
    assert match.clues(0) == [("1122", (1, 0))]
    assert match.clues(1) == [("1155", (0, 2)), ("5556", (3, 0))]
    cheated, resigned = read("match-cheated"), read("match-resigned")
    assert (cheated.over, cheated.winner, cheated.cheat) == (True, 0, 1)
    assert (resigned.over, resigned.winner, resigned.clues()) == (True, None, [("stoat", (3, 0))])


@each_form
def test_a_match_plays_on_in_hard_mode(read):
    match = read("match-hard")
    assert (match.clues(), match.max_guesses) == ([("frost", "--GYY")], 6)
    with pytest.raises(InvalidCode, match="hard mode"):
        match.guess("flint")
    assert (match.guess("stone"), match.winner) == ("GGGGG", 0)


@each_form
@pytest.mark.parametrize(
    ("name", "clues", "remaining", "guess"),
    [
        ("optimal", [("1122", (0, 3))], 16, "2213"),
        ("tree", [("333", (1, 0))], 12, "113"),
        ("hard", [("fight", "----Y")], 1, "stone"),
        ("table", [("5", "higher")], 5, "8"),
    ],
)
def test_a_solver_plays_on(read, name, clues, remaining, guess):
    solver = read(f"solver-{name}")
    assert (solver.clues, solver.remaining, solver.suggest()) == (clues, remaining, guess)
    solver.undo()
    assert solver.remaining == solver.game.size


@each_form
def test_a_solver_keeps_its_settings(read):
    settings = {"candidates_only": True, "max_guesses": 5, "time_limit": 30, "seed": 7}
    assert read("solver-optimal").to_dict().items() >= (settings | {"strategy": "optimal"}).items()
    (solver := read("solver-tree")).undo()
    assert solver.suggest() == "333"


def test_a_solver_of_a_huge_board_as_data():
    assert from_dict("solver-new").remaining == 10**10
    solver = from_dict("solver-playing")
    assert (len(solver.clues), solver.remaining) == (8, 395)
    assert "3141592653" in solver.candidates()


def test_a_pickled_part_cost():
    assert build(Game(), strategy=unpickle("part-cost")).total == 5696
    solver = unpickle("solver-part-cost")
    assert (solver.remaining, solver.suggest()) == (256, "1344")


def test_pickled_nodes():
    node, children = unpickle("node"), unpickle("children")
    assert (node.guess, node.possible, node.size, node.total, node.worst) == ("8", True, 5, 11, 3)
    assert node.children["lower"].guess == "6"
    assert {reply: child.guess for reply, child in children.items()} == {
        "higher": "8",
        "lower": "2",
    }


def test_a_pickled_result_keeps_its_limits():
    result = unpickle("limited-result")
    assert (result.value, result.bound, result.tree.total) == (233, 233, 233)
    assert (result.max_guesses, result.first, result.candidates_only) == (5, "111", True)


def test_pickled_figures():
    evaluations, marks, error = map(unpickle, ["evaluations", "marks", "InvalidProof"])
    assert {type(each) for each in evaluations} == {Evaluation}
    assert evaluations == [
        ("112", 206, 206, True, 36),
        ("123", 208, 208, True, 24),
        ("111", 233, 233, True, 4),
    ]
    assert (type(marks), marks, marks.bulls, marks.cows) == (Marks, "--GYY", 1, 2)
    assert (type(error), str(error)) == (InvalidProof, "the cause")
    _, move, _ = unpickle("costed-review")
    assert (move.guess, move.expected_guesses, move.best_expected_guesses) == ("22", 2.5, 1.75)
