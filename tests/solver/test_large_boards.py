"""Boards too large to list. Small ones are made to pass for such, so the twin can check them."""

import random
from itertools import islice
from pathlib import Path

import internals
import pytest
import twin

from keypeg import Contradiction, Game, Solver, TooLarge, Undecided

SIXTEEN = (Path(__file__).parents[1] / "data/sixteen-digits.txt").read_text().splitlines()


@pytest.fixture
def unlisted(monkeypatch):
    internals.replace(monkeypatch, listed_bytes=0, move_work=100_000_000)


def random_board(seed, most):
    rng = random.Random(seed)
    return twin.random_board(rng, most, rng.choice(["bulls-cows", "bulls", "total"])), rng


@pytest.mark.parametrize("seed", range(150))
def test_candidates_found_from_clues_match_the_twin(seed, unlisted):
    plain, rng = random_board(seed, 5000)
    clues = plain.random_clues(rng, rng.choice([1, 2, 3, 5, 12]))
    candidates = plain.fitting(clues)
    at_once, one_by_one = Solver(plain.game, clues=clues), Solver(plain.game)
    for clue in clues:
        one_by_one.observe(*clue)
    for solver in (at_once, one_by_one) if clues else ():
        assert (solver.remaining, list(solver.candidates())) == (len(candidates), candidates)
    if len(clues) > 1:
        at_once.undo()
        assert list(at_once.candidates()) == plain.fitting(clues[:-1])


@pytest.mark.parametrize("seed", range(60))
def test_a_move_called_exact_is_the_strategys_own(seed, unlisted):
    plain, rng = random_board(seed, 700)
    clues, strategy = (
        plain.random_position(rng, rng.choice([3, 6, 30])),
        rng.choice(list(twin.COSTS)),
    )
    candidates, only = plain.fitting(clues), rng.random() < 0.4
    solver = Solver(plain.game, strategy=strategy, clues=clues, candidates_only=only)
    ranked = plain.rank(candidates, twin.COSTS[strategy], only)
    assert solver.suggest() in ranked[: 1 if solver.exact else None]
    assert solver.exact or (len(candidates) > 2 and not only)
    assert solver.rate(solver.suggest()).possible == (solver.suggest() in candidates)


@pytest.mark.parametrize("seed", range(60))
def test_contradictions_and_repairs_match_the_listed_game(seed, monkeypatch):
    plain, rng = random_board(seed, 1500)
    clues = [
        (guess, rng.choice(plain.game.replies[:-1])) for guess in rng.choices(plain.guesses, k=4)
    ]

    def outcome():
        try:
            return Solver(plain.game, clues=clues).remaining
        except Contradiction as error:
            return error.repairs, str(error)

    expected = outcome()
    internals.replace(monkeypatch, listed_bytes=0, move_work=100_000_000)
    assert outcome() == expected


@pytest.mark.parametrize("seed", range(12))
def test_candidates_past_those_in_hand_come_lazily(seed, unlisted, monkeypatch):
    internals.replace(monkeypatch, most_kept=700, sample=10)
    plain, rng = random_board(seed, 3000)
    clues = plain.random_clues(rng, seed % 2)
    assert sorted(Solver(plain.game, clues=clues).candidates()) == sorted(plain.fitting(clues))


@pytest.mark.parametrize(
    "game",
    [
        Game(8, 12),
        Game(10, 10, repeats=False, leading_zero=False),
        Game(9, 10, feedback="bulls"),
        Game(24, 2),
        Game.from_words(
            [
                "".join(random.Random(n).choices("abcdefghijklmnopqrstuvwxyz", k=6))
                for n in range(300)
            ],
            guesses="any",
        ),
    ],
    ids=repr,
)
def test_whole_games_are_won_and_the_seed_decides_how(game, monkeypatch):
    internals.replace(monkeypatch, move_work=50_000_000)
    secret, played = Solver(game, strategy="simple", seed=7).suggest(), []
    for _ in range(2):
        solver = Solver(game, strategy="entropy", seed=3)
        while (guess := solver.suggest()) is not None:
            assert solver.clues or not solver.exact
            solver.observe(guess, game.score(secret, guess))
        played.append(solver.clues)
    assert played[0] == played[1]
    assert (solver.remaining, list(solver.candidates())) == (1, [secret])


def test_the_largest_board_gives_a_guess_and_candidates():
    game = Game(32, 128)
    solver = Solver(game, strategy="optimal", time_limit=0.2)
    assert solver.remaining == 128**32
    guess, secret = solver.suggest(), next(Solver(game).candidates())
    solver.observe(guess, reply := game.score(secret, guess))
    assert (solver.remaining, solver.exact, len(solver.rank(3))) == (None, False, 3)
    assert all(game.score(code, guess) == reply for code in islice(solver.candidates(), 50))


def test_sixteen_digits(cli):
    solver = Solver(Game(16, 10, feedback="bulls"), clues=SIXTEEN)
    assert (solver.remaining, solver.suggest(), solver.exact) == (1, "5260181590830166", True)
    answer = cli("hint --game 16x10 --feedback bulls --json", *SIXTEEN).json
    assert (answer["remaining"], answer["candidates"]) == (1, ["5260181590830166"])


def test_clues_that_cannot_be_settled_in_time_are_kept_and_undecided(cli):
    game, rng = Game(32, 10, feedback="bulls"), random.Random(0)
    secret, *guesses = ("".join(rng.choices(game.symbols, k=32)) for _ in range(46))
    clues = [f"{guess}={game.score(secret, guess).bulls}" for guess in guesses]
    solver = Solver(game, clues=clues, time_limit=0.01)
    assert (len(solver.clues), solver.remaining) == (45, None)
    with pytest.raises(Undecided):
        solver.suggest()
    assert cli("hint --game 32x10 --feedback bulls --time-limit 0.01", *clues).status == 3


def test_plain_contradictions_need_no_search():
    for clues in ([([1] * 32, (0, 1))], [(range(1, 33), (3, 0)), (range(1, 33), (4, 0))]):
        with pytest.raises(Contradiction):
            Solver(Game(32, 128), clues=[(list(g), reply) for g, reply in clues], time_limit=0.05)


def test_limits(cli):
    with pytest.raises(TooLarge, match="1,000 clues"):
        Solver(Game(8, 12), clues=["01234567=1,1"] * 1001)
    assert cli("hint --game 8x12 --list").status == 2
    assert "not exact" in cli("hint --game 8x12 01234567=1,3").out


def test_an_optimal_move_ends_with_its_work_and_never_varies(monkeypatch):
    def move():
        solver = Solver(Game(5, 8), strategy="optimal", clues=["12345=2,1"])
        return solver.suggest(), solver.outlook, solver.exact

    tokens, work = internals.watch(monkeypatch, "token_of_a_call"), 1_000_000_000
    internals.replace(monkeypatch, move_work=work)
    first = move()
    assert move() == first
    assert (first[1].wins, first[2]) == (1650, False)
    assert len(tokens) == 2
    assert tokens[0].result.spent == tokens[1].result.spent < 0.065 * work
