"""Searches with weights, against plain exhaustion and against print."""

import math
import random
import zlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache

import internals
import numpy as np
import pytest
import tabled
import twin
import weighted
from certificates import certified, opened, written

from keypeg import (
    Game,
    Infeasible,
    InvalidProof,
    KeypegError,
    Solver,
    TooLarge,
    best_known,
    build,
    check,
    evaluate,
    optimize,
    part_cost,
    review,
)

WIENER = Game().with_weights({peg * 4: 0 for peg in "123456"}, default=1)


def random_position(seed, most):
    """A game with weights, and clues that leave at most so many secrets."""
    plain, rng = (twin if seed % 2 else tabled).random_game(seed // 2, 90)
    weights = weighted.random_weights(plain, rng)
    plain = replace(plain, game=plain.game.with_weights(weights))
    return plain, weights, plain.random_position(rng, most), rng


def random_question(rng, plain, weights, clues):
    """The options of a search, and its value by exhaustion: None if no strategy is in time."""
    candidates, only = plain.fitting(clues), rng.random() < 0.2
    objective, limit = rng.choice(["total", "total", "wins", "cost"]), rng.randint(1, 5)
    options = {"clues": clues, "objective": objective, "candidates_only": only}
    if rng.random() < 0.2:
        options["first"] = rng.choice(candidates)
    costs, late = range(1, len(candidates) + 1), math.inf
    if objective == "cost":
        costs = options["costs"] = sorted(rng.choices([0, 1, 2, 5, 40], k=limit + 1))
    elif objective == "wins":
        options["max_guesses"], costs, late = limit, [0] * limit, 1
    elif rng.random() < 0.4:
        options["max_guesses"], costs = limit + 1, range(1, limit + 2)
    value = weighted.least(plain, weights, clues, costs, late, only, options.get("first"))
    if objective == "wins":
        return options, sum(map(weights.get, candidates)) - value
    return options, None if value == math.inf else value


@pytest.mark.parametrize("seed", range(240))
def test_optima_match_exhaustion(seed, each_kernel, monkeypatch):
    plain, weights, clues, rng = random_position(seed, 11)
    options, value = random_question(rng, plain, weights, clues)
    if seed % 3 == 0:
        internals.cut_finely(monkeypatch, 300)
    internals.start_weakly(monkeypatch)
    for _ in each_kernel():
        if value is None:
            with pytest.raises(Infeasible):
                optimize(plain.game, threads=1, **options)
            continue
        result = optimize(plain.game, threads=1, **options)
        assert (result.value, result.bound) == (value, value)
    if value is not None:
        result.tree.verify()
        played = (weights[s] * len(result.tree.play(s)) for s in plain.fitting(clues))
        assert result.tree.total == result.tree.root.total == sum(played)


@pytest.mark.parametrize("seed", range(60))
def test_certificates_hold_for_both_checkers(seed, tmp_path, monkeypatch):
    plain, weights, clues, rng = random_position(1000 + seed, 11)
    options, value = random_question(rng, plain, weights, clues)
    while options["objective"] == "cost":
        options, value = random_question(rng, plain, weights, clues)
    if seed % 3 == 0:
        internals.cut_finely(monkeypatch, 300)
    result = certified(plain.game, tmp_path / "it.proof", plainly=True, **options)
    assert (result and result.value) == value


def larger_game(seed):
    rng = random.Random(seed)
    plain = [
        lambda: twin.board(3, "1234", rule=rng.choice(["bulls-cows", "bulls", "total"])),
        lambda: twin.board(3, "012345", repeats=False, leading_zero=seed % 2),
        lambda: twin.board(4, "123"),
        lambda: tabled.own(rng, 60, 20, rng.choice([4, 12, 300])),
        lambda: tabled.near_twins(rng, 70, 60, hard=seed % 2 == 0),
    ][seed % 5]()
    return plain, weighted.random_weights(plain, rng), rng


@pytest.mark.parametrize("seed", range(40))
def test_larger_proofs_are_certified(seed, tmp_path, monkeypatch):
    """The checker shares no bound with the search, so it stands in for exhaustion here."""
    plain, weights, rng = larger_game(seed)
    game = plain.game.with_weights(weights)
    options = rng.choice([{}, {}, {"max_guesses": 5}, {"objective": "wins", "max_guesses": 3}])
    internals.start_weakly(monkeypatch)
    result = certified(game, tmp_path / "it.proof", **options)
    assert result is None or result.proven


@pytest.mark.parametrize("seed", range(30))
def test_each_guess_has_its_true_value(seed):
    plain, weights, clues, _ = random_position(2000 + seed, 6)
    wins, secrets = seed % 3 == 0, plain.fitting(clues)
    options = {"objective": "wins", "max_guesses": 2} if wins else {}
    costs = ([0, 0], 1) if wins else (range(1, len(secrets) + 2), math.inf)
    found = evaluate(plain.game, clues=clues, **options)
    legal = [each for each in plain.guesses if not plain.game.hard or twin.is_legal(clues, each)]
    values = [weighted.least(plain, weights, clues, *costs, first=guess) for guess in legal]
    values = [sum(map(weights.get, secrets)) - each for each in values] if wins else values
    assert sorted(each.value for each in found for _ in range(each.count)) == sorted(values)


def test_wiener():
    result = optimize(WIENER, threads=1)
    assert (result.value, result.proven, result.tree.average) == (5600, True, 5600 / 1290)


def test_a_relabelling_must_keep_the_weights(tmp_path):
    game = Game(3, 4).with_weights({"434": 1000}, default=1)
    assert certified(game, tmp_path / "it.proof").tree.first == "434"
    assert optimize(game, symmetry=False).value == optimize(game).value


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"objective": "wins", "max_guesses": 3},
        {"objective": "cost", "costs": [2, 2, 4, 10, 20]},
        {"clues": ["112=1,0"], "first": "333"},
    ],
)
def test_equal_weights_give_what_none_give_times_that_weight(options):
    plain = Game(3, 5)
    ours, theirs = (
        optimize(game, threads=1, **options) for game in (plain.with_weights([7] * 125), plain)
    )
    assert (ours.value, ours.bound, ours.tree.total) == (
        7 * theirs.value,
        7 * theirs.bound,
        7 * theirs.tree.total,
    )
    assert ours.tree.draw() == theirs.tree.draw()


def test_equal_weights_keep_the_shipped_strategies_and_certificates(tmp_path):
    game = Game().with_weights({}, default=3)
    assert (best_known(game).value, best_known(game).proven, best_known(WIENER)) == (
        16875,
        True,
        None,
    )
    assert certified(game, tmp_path / "it.proof").value == 16875
    assert not optimize(game, beat=16875).value < 16875


def test_the_worst_case_counts_secrets_that_weigh_nothing(tmp_path):
    game = Game(3, 4).with_weights({"111": 5}, default=0)
    result = certified(game, tmp_path / "it.proof", objective="worst")
    assert result.value == optimize(Game(3, 4), objective="worst").value == 4
    with pytest.raises(Infeasible):
        optimize(game, max_guesses=3)
    assert optimize(game, objective="wins", max_guesses=1).value == 5


def test_threads_an_executor_and_a_checkpoint_give_the_same(tmp_path, monkeypatch):
    game = Game(4, 4).with_weights(1 + np.arange(256) % 7)
    value = optimize(game, threads=1).value
    internals.cut_finely(monkeypatch, 200_000)
    with ThreadPoolExecutor(2) as executor:
        assert optimize(game, executor=executor).value == value
    log, path = internals.TaskLog(monkeypatch), tmp_path / "it.db"
    log.left = 8
    assert not optimize(game, checkpoint=path, threads=1).proven
    log.left = 10**9
    with pytest.raises(KeypegError, match="game"):
        optimize(Game(4, 4), checkpoint=path)
    assert optimize(game, checkpoint=path, threads=2).bound == value


def test_a_forged_weight_or_bound_is_refused(tmp_path):
    path = tmp_path / "it.proof"
    game = Game(3, 4).with_weights([len(set(code)) for code in Game(3, 4).codes().tolist()])
    value = optimize(game, certificate=path).value
    statement, claims = opened(path)
    for place, claim in enumerate(claims):
        higher = [*claims[:place], replace(claim, lower=claim.lower + 100), *claims[place + 1 :]]
        path.write_bytes(written(statement | {"bound": higher[0].lower}, higher))
        with pytest.raises(InvalidProof):
            check(path)
    path.write_bytes(
        written(
            statement | {"bound": value + 1}, [replace(claims[0], lower=value + 1), *claims[1:]]
        )
    )
    with pytest.raises(InvalidProof):
        check(path)
    statement["game"]["weights"][-1] += 1
    path.write_bytes(written(statement, claims))
    with pytest.raises(InvalidProof, match="changes a weight"):
        check(path)


def test_a_game_too_large_for_a_table_is_refused_at_once_but_has_hints():
    game = Game(5, 8).with_weights({"11111": 0}, default=1)
    with pytest.raises(TooLarge, match="needs a table of replies"):
        optimize(game)
    solver = Solver(game, strategy="optimal")
    assert (solver.suggest(), solver.exact) == (Solver(game).suggest(), False)
    assert optimize(game, clues=["11234=0,5"]).proven


def test_a_total_that_could_overflow_is_refused():
    game = Game(1, 2000).with_weights([10**11, *[10**8 + 1] * 1999])
    with pytest.raises(TooLarge, match="could overflow"):
        optimize(game)
    with pytest.raises(TooLarge, match="such weights, a cost must be below"):
        optimize(game, objective="cost", costs=[1, 10**9])


def test_a_search_with_no_time_is_no_worse_than_its_bound_says():
    game = Game().with_weights([1 + zlib.crc32(bytes(code)) % 9 for code in Game().codes()])
    result = optimize(game, time_limit=0.3)
    assert result.bound <= result.value == result.tree.total
    assert optimize(game, clues=["1122=1,1"]).value <= build(game, clues=["1122=1,1"]).total


def test_the_optimal_solver_and_the_review_go_by_the_weights():
    game = Game(3, 4).with_weights({"434": 100, "111": 0}, default=1)
    best = optimize(game)
    (move,) = review(game, ["111"], secret="434", strategy="optimal")
    assert (move.best, move.best_expected_guesses) == ("434", best.tree.average)
    assert move.expected_guesses == optimize(game, first="111").tree.average
    wins = optimize(game, objective="wins", max_guesses=2).value
    assert Solver(game, strategy="optimal", max_guesses=2).outlook == (wins, 2)


def assert_least_total(table, weights):
    """By trying every guess. The first columns of the table are its secrets."""

    @cache
    def least(secrets):
        totals = []
        for guess, replies in enumerate(table.T.tolist()):
            rest = secrets - {guess}
            told = {replies[secret] for secret in rest}
            parts = [frozenset(s for s in rest if replies[s] == reply) for reply in told]
            totals += [] if parts == [secrets] else [sum(map(least, parts))]
        return sum(weights[secret] for secret in secrets) + min(totals)

    codes, size = [f"c{number}" for number in range(table.shape[1])], len(table)
    game = Game.from_codes(codes[:size], guesses=codes[size:], feedback=table)
    assert optimize(game.with_weights(weights), threads=1).value == least(frozenset(range(size)))


@pytest.mark.parametrize("seed", range(1, 4))
def test_guesses_that_pair_other_secrets_are_not_merged(seed):
    rng = np.random.default_rng(seed)
    pairing = [[0, 0, 0, *rng.permutation([1, 1, 2, 2, 3, 3])] for _ in range(6)]
    table = np.array([[0] * 9] * 9 + pairing).T
    assert_least_total(table, [10**6] * 3 + (1 + rng.integers(100, size=6)).tolist())


def test_guesses_that_win_other_weights_are_not_merged():
    rng = np.random.default_rng(94)
    table = (rng.random((14, 14)) < 0.25) * rng.integers(1, 4, (14, 14))
    assert_least_total(table, (10**6 + rng.integers(100, size=14)).tolist())


@pytest.mark.parametrize("feedback", ["bulls-cows", "bulls", "total", "positions"])
def test_a_function_gets_the_size_of_each_part_in_the_order_of_the_replies(feedback):
    game, rows = Game(3, 4, feedback=feedback).with_weights(1 + np.arange(64) % 5), set()

    def squares(sizes):
        rows.update(map(tuple, sizes.tolist()))
        return (sizes**2).sum(axis=1)

    solver = Solver(game, strategy=squares)
    solver.rank(64)
    splits = map(solver.partition, game.decode(game.codes()))
    assert rows == {tuple(split.get(reply, 0) for reply in game.replies) for split in splits}
    same = part_cost(lambda n: n * n)
    assert build(game, strategy=squares).total == build(game, strategy=same).total
