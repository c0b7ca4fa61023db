"""The strategies in the package, and those behind docs/records.md."""

import json
import re
from pathlib import Path

import internals
import pytest

from keypeg import Game, Solver, Tree, best_known, optimize

ROOT = Path(__file__).parents[2]
RECORDS = json.loads((ROOT / "benchmarks/records/index.json").read_text())
BULLS_AND_COWS = Game.preset("bulls-and-cows")
NO_LEADING_ZERO = Game(4, 10, repeats=False, leading_zero=False)


@pytest.mark.parametrize(
    ("game", "max_guesses", "total"),
    [(Game(), None, 5625), (Game(), 6, 5625), (Game(), 5, 5626), (BULLS_AND_COWS, 7, 26274)],
)
def test_published_optima_are_shipped(game, max_guesses, total):
    result = best_known(game, max_guesses=max_guesses)
    assert (result.value, result.bound, result.tree.total) == (total, total, total)
    assert result.tree.worst <= (max_guesses or 99)
    result.tree.verify()


def test_the_shipped_bound_with_no_leading_zero_is_proved_again():
    result = best_known(NO_LEADING_ZERO)
    assert result.value == result.bound == optimize(NO_LEADING_ZERO).bound
    result.tree.verify()


def test_5x8_is_shipped_with_its_proved_total():
    """test_ledger.py holds this bound to the ledger."""
    result = best_known(Game(5, 8))
    assert result.bound == result.value == result.tree.total == 178_292
    result.tree.verify()


def test_only_the_names_of_the_symbols_may_differ():
    tree = best_known(Game(symbols="RGBYOP")).tree
    assert (tree.total, tree.play("POYB")[-1]) == (5625, ("POYB", (4, 0)))
    for game in (
        Game(4, 7),
        Game(feedback="bulls"),
        Game(4, 10, repeats=False, guess_repeats=True),
    ):
        assert best_known(game) is None
    assert best_known(Game(), max_guesses=4) is None


def test_they_take_under_a_megabyte():
    assert sum(path.stat().st_size for path in internals.shipped_files()) < 10**6


@pytest.mark.parametrize("game", [Game(), BULLS_AND_COWS, NO_LEADING_ZERO, Game(5, 8)], ids=repr)
def test_the_optimal_solver_needs_no_search_where_one_is_proved(game, monkeypatch):
    log, tree = internals.TaskLog(monkeypatch), best_known(game).tree
    for secret in game.decode(game.codes()[::97]):
        solver = Solver(game, strategy="optimal")
        while guess := solver.suggest():
            assert solver.exact
            solver.observe(guess, game.score(secret, guess))
        assert solver.clues == tree.play(secret)
    assert not log.done


def test_a_shipped_tree_above_its_bound_is_not_taken_as_proved(monkeypatch, request):
    internals.forget_listings()  # A game's opening is kept with its list.
    request.addfinalizer(internals.forget_listings)
    internals.ship_only(monkeypatch, "5x8", Game(5, 8), bound=178_000)
    solver = Solver(Game(5, 8), strategy="optimal")
    assert (solver.suggest(), solver.exact) == ("11234", False)
    assert not best_known(Game(5, 8)).proven


@pytest.mark.parametrize("name", RECORDS)
def test_a_record_is_that_of_its_tree_and_of_the_manual(name):
    entry, folder = RECORDS[name], ROOT / "benchmarks/records"
    tree, shortest = (Tree.load(folder / f"{name}{end}.json.gz") for end in ("", "-worst"))
    assert tree.game == shortest.game == Game(**entry["game"])
    assert (tree.total, shortest.worst) == (entry["total"], entry["worst"])
    row = re.search(rf"^\| `{name}` \|(.*)", (ROOT / "docs/records.md").read_text("utf-8"), re.M)
    cells = [cell.strip() for cell in row[1].split("|")]
    assert cells[1:3] == [str(entry["total"]), str(entry["bound"])]


def test_the_strategy_for_primel_has_its_recorded_total():
    tree = Tree.load(ROOT / "benchmarks/records/primel.json.gz")
    primes = [str(n) for n in range(10_001, 100_000, 2) if all(n % d for d in range(3, 317, 2))]
    assert tree.game == Game.from_codes(primes, feedback="positions")
    assert (tree.total, tree.worst) == (28858, 5)


def test_the_strategy_for_nerdle_has_its_recorded_total():
    tree = Tree.load(ROOT / "benchmarks/records/nerdle.json.gz")
    assert (tree.game.size, tree.first, tree.total, tree.worst) == (17_723, "54-36=18", 53512, 4)


def test_the_records_agree_with_another_program():
    """These totals come from a separate C++ search."""
    totals = {"4x6-bulls": 8859, "6x4": 17281, "4x9": 34666, "5x6": 36721, "4x10": 55632}
    for name, total in (totals | {"5x7": 85645}).items():
        assert RECORDS[name]["total"] == RECORDS[name]["bound"] == total


@pytest.mark.parametrize(
    ("name", "game", "worst"),
    [
        *((f"4x{n}-no-repeats", Game(4, n, repeats=False), 8) for n in (12, 13, 14)),
        *((f"4x{n}-no-repeats", Game(4, n, repeats=False), 9) for n in (15, 16)),
        ("7x7-no-repeats", Game(7, 7, repeats=False), 8),
    ],
)
def test_a_board_has_its_recorded_worst_case(name, game, worst):
    tree = Tree.load(ROOT / f"benchmarks/records/{name}-worst.json.gz")
    assert (tree.game, tree.worst) == (game, worst)
