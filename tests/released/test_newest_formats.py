"""A stored file of each format's newest version, with all that the version added."""

import json
import pickle
from pathlib import Path

from keypeg import Game, Match, Solver, Tree, check

DATA = Path(__file__).parents[1] / "data"
WEIGHTED = Game(2, 3).with_weights({"11": 0, "12": 6}, default=1)


def test_a_strategy_with_weights():
    tree = Tree.load(DATA / "strategy-v4-weights.json")
    assert (tree.game, tree.total) == (WEIGHTED, 23)


def test_a_strategy_for_a_language_brings_its_words():
    tree = Tree.load(DATA / "strategy-v4-language.kpt")
    assert (tree.game.size, tree.play("of")[-1]) == (sum(tree.histogram), ("of", "GG"))
    assert tree.game.score("of", "ff") == "-G"


def test_a_certificate_with_weights():
    result = check(DATA / "certificate-v2-weights.proof")
    assert (result.tree.game, result.bound) == (WEIGHTED, 23)


def test_data_of_version_2():
    game, solver, match = json.loads((DATA / "dicts-v2.json").read_bytes())
    assert Game.from_dict(game) == WEIGHTED
    assert Solver.from_dict(solver, game=WEIGHTED).clues == [("11", (1, 0))]
    assert Match.from_dict(match, game=WEIGHTED).secret() == "31"


def test_pickles_of_version_4():
    game, tree, solver, many = pickle.loads((DATA / "pickles-v4.pickle").read_bytes())
    assert (game, tree.total, solver.suggest()) == (WEIGHTED, 23, "12")
    assert many.clues == [("12", ((2, 0), (0, 2)))]
