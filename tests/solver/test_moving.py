"""Copies, pickles and data of a solver."""

import copy
import json
import math
import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import internals
import pytest
import tabled
import twin
from damage import damaged

from keypeg import Contradiction, Game, KeypegError, Solver, TooLarge, build, optimize, part_cost


def through_json(solver):
    return Solver.from_dict(json.loads(json.dumps(solver.to_dict(), allow_nan=False)))


WAYS = [
    Solver.copy,
    copy.copy,
    copy.deepcopy,
    lambda solver: pickle.loads(pickle.dumps(solver)),
    through_json,
]


def backwards(solver):
    """What it shows at each clue, as they are taken back."""
    seen = [(solver.clues, solver.remaining, solver.suggest())]
    while solver.clues:
        solver.undo()
        seen.append((solver.clues, solver.remaining, solver.suggest()))
    return seen


@pytest.mark.parametrize("seed", range(18))
@pytest.mark.parametrize("games", [twin, tabled], ids=["packed", "tabled"])
def test_a_solver_that_has_moved_plays_the_same_by_itself(games, seed):
    plain, rng = games.random_game(seed, 60)
    strategy = rng.choice([*twin.COSTS, "optimal", build(plain.game, strategy="entropy")])
    solver = Solver(plain.game, strategy=strategy, candidates_only=seed % 5 == 0, max_guesses=9)
    for clue in (clues := plain.random_position(rng, 2)):
        solver.observe(*clue)
    others = [move(solver) for move in WAYS]
    assert all(other.to_dict() == solver.to_dict() for other in others)
    seen = list(map(backwards, others))
    assert solver.clues == clues
    assert seen == [backwards(solver)] * len(WAYS)


@pytest.mark.parametrize("move", WAYS)
def test_so_does_one_that_plays_from_samples(move, monkeypatch):
    internals.replace(monkeypatch, move_work=20_000_000)
    solver = Solver(game := Game(8, 12), seed=5)
    for _ in range(2):
        solver.observe(guess := solver.suggest(), game.score("31415926", guess))
    assert solver.in_hand != solver.remaining
    assert backwards(move(solver)) == backwards(solver)


def test_copies_play_on_other_threads():
    solver = Solver(game := Game(), strategy=part_cost(lambda n: n**1.5), clues=["1122=1,0"])

    def guesses(secret):
        own = solver.copy()
        while (guess := own.suggest()) is not None:
            own.observe(guess, game.score(secret, guess))
        own.undo()
        return own.clues

    secrets = list(solver.candidates())
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(guesses, secrets)) == list(map(guesses, secrets))
    assert repr(solver) == "<Solver of Game(pegs=4, colors=6): 1 clue, 256 left>"


@pytest.mark.parametrize("strategy", [part_cost(math.sqrt), lambda sizes: sizes.max(axis=1)])
def test_a_function_is_no_data(strategy):
    with pytest.raises(KeypegError, match="cannot be data; pickle"):
        Solver(Game(), strategy=strategy).to_dict()


def test_an_endless_time_limit_is_plain_json():
    assert through_json(Solver(Game(), time_limit=math.inf)).suggest() == "1122"


def test_a_listed_game_has_more_clues_than_a_huge_one():
    solver = Solver(Game(1, 2000), clues=[(str(symbol), (0, 0)) for symbol in range(1, 1201)])
    assert through_json(solver).remaining == 800


def test_data_of_version_1_is_read():
    data = json.loads((Path(__file__).parents[1] / "data/solver-v1.json").read_text())
    solver, game = Solver.from_dict(data), data["game"] | {"version": 2}
    assert (solver.clues, solver.suggest()) == ([("11", (1, 0))], "21")
    assert solver.to_dict() == data | {"version": 2, "game": game, "unlisted": False}


@pytest.mark.parametrize("game", [Game(2, 2), Game(2, 2, feedback="positions", hard=True)])
def test_damaged_data_is_refused_or_is_another_solvers(game):
    clues = [("11", game.score("12", "11"))]
    tree = optimize(game, clues=clues).tree
    refused = 0
    for data in damaged(Solver(game, strategy=tree, clues=clues).to_dict()):
        try:
            solver = Solver.from_dict(data)
        except KeypegError:
            refused += 1
        else:
            assert solver.suggest() == through_json(solver).suggest()
    assert refused > 500


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 3}, "upgrade keypeg"),
        ({"cache": []}, "unknown key 'cache'"),
        ({"seed": True}, '"seed"'),
        ({"strategy": "best"}, "no strategy 'best'"),
        ({"time_limit": -1}, "time_limit"),
        ({"clues": [["1122", [True, 0]]]}, "clue 1|reply"),
        ({"clues": [["1122", "1,0"]]}, "clue 1"),
        ({"clues": [["1122", [1, 0]], ["1122", [0, 0]]]}, "no secret fits"),
        ({"clues": [["1122", [4, 0]], ["1122", [4, 0]]]}, "is a win"),
        ({"clues": [["1122", [1, 0]]] * 10_001}, "at most 10,000 clues"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_wrong_data_is_named(change, cause):
    with pytest.raises(KeypegError, match=cause):
        Solver.from_dict(Solver(Game()).to_dict() | change)


def test_data_starts_no_long_work(monkeypatch):
    def read(game, **fields):
        return Solver.from_dict(data | {"game": game.to_dict(), "time_limit": 1e8} | fields)

    data, clue = Solver(Game()).to_dict(), ["00112233", [1, 1]]
    internals.replace(monkeypatch, opening_state=None)
    assert repr(read(Game(8, 12), clues=[clue])).endswith("1 clue, not counted>")
    assert read(Game(12, 4, feedback="positions")).to_dict()["clues"] == []
    for game, fields in [
        (Game(8, 12), {"clues": [clue] * 1001}),
        (Game(8, 12), {"strategy": {"clues": [clue], "histogram": [1], "nodes": [{}]}}),
        (Game(13, 4, feedback="positions"), {}),
        (Game(3, 3, feedback="positions", hard=True), {"clues": [["111", "---"]] * 201}),
    ]:
        with pytest.raises(TooLarge):
            read(game, **fields)
    with pytest.raises(KeypegError, match="no secret fits"):
        read(Game(8, 12), clues=[clue, ["00112233", [0, 0]]])


def test_a_contradiction_that_was_left_for_later_can_be_undone(monkeypatch):
    internals.replace(monkeypatch, quick_scores=0)
    clues = [["1122", [0, 0]], ["3344", [0, 0]], ["5566", [0, 0]]]
    solver = Solver.from_dict(Solver(Game()).to_dict() | {"clues": clues})
    with pytest.raises(Contradiction):
        solver.suggest()
    solver.undo()
    assert solver.remaining == 16
