import math
from concurrent.futures import ThreadPoolExecutor

import internals
import pytest
import twin

from keypeg import (
    Contradiction,
    Game,
    InvalidCode,
    InvalidFeedback,
    InvalidGame,
    KeypegError,
    Solver,
    build,
)


def play(solver, secret):
    while (guess := solver.suggest()) is not None:
        solver.observe(guess, solver.game.score(secret, guess))
    return solver.clues


@pytest.mark.parametrize("seed", range(100))
def test_any_history_matches_the_twin(seed, each_kernel):
    plain, rng = twin.random_game(seed, 700)
    clues = plain.random_clues(rng, rng.randint(0 if len(plain.guesses) < 300 else 1, 3))
    strategy, only = rng.choice(list(twin.COSTS)), rng.random() < 0.25
    candidates = plain.fitting(clues)
    ranked = plain.rank(candidates, twin.COSTS[strategy], only)
    for _ in each_kernel():
        solver = Solver(plain.game, strategy=strategy, clues=clues, candidates_only=only)
        assert list(solver.candidates()) == candidates
        assert solver.remaining == len(candidates)
        assert (solver.suggest(), solver.exact) == (ranked[0], True)
        for count in (1, 7, 10**9):
            assert [rating.guess for rating in solver.rank(count)] == ranked[:count]


@pytest.mark.parametrize("strategy", twin.COSTS)
@pytest.mark.parametrize(
    ("game", "clues"),
    [
        (Game(5, 8), ["11223=1,1"]),
        (Game(5, 8), ["11223=0,1"]),
        (Game(5, 8), ["11223=0,1", "45566=0,2"]),
        (Game(6, 5), ["123123=2,2"]),
        (Game(8, 3), ["11122233=2,3"]),
        (Game(12, 2), ["111111222222=6,4"]),
        (Game(5, 10, repeats=False, leading_zero=False), ["10234=0,2"]),
        (Game(4, 10, feedback="bulls"), ["0011=1"]),
        (Game(3, 20), ["012=0,1"]),
    ],
    ids=repr,
)
def test_filters_and_symmetry_lose_no_guess_on_large_sets(game, clues, strategy, each_kernel):
    best = internals.best_of_every_guess(game, clues, strategy, 5)
    for _ in each_kernel():
        solver = Solver(game, strategy=strategy, clues=clues)
        assert solver.suggest() == best[0]
        assert [rating.guess for rating in solver.rank(5)] == best


@pytest.mark.parametrize(
    ("plain", "clue"),
    [
        (twin.board(3, "0123", leading_zero=False), ("100", (0, 0))),
        (twin.board(3, "123456", repeats=False), ("123", (0, 0))),
    ],
    ids=["no leading zero", "no repeats"],
)
def test_no_guess_gives_way_to_an_equivalent_that_is_not_legal(plain, clue):
    ranked = Solver(plain.game, clues=[clue]).rank(1000)
    assert [each.guess for each in ranked] == plain.rank(plain.fitting([clue]), max)


def test_ratings():
    solver = Solver(Game())
    sizes = Game().partition("1122").values()
    best = solver.rank(5)[0]
    assert best == solver.rate([1, 1, 2, 2])
    assert (best.guess, best.possible, best.worst, best.parts) == ("1122", True, 256, 13)
    assert best.expected == pytest.approx(sum(n * n for n in sizes) / 1296)
    assert best.entropy == pytest.approx(-sum(n / 1296 * math.log2(n / 1296) for n in sizes))
    assert solver.rank(0) == []


def test_a_game_with_undo():
    solver = Solver(Game())
    with pytest.raises(KeypegError, match="no clue"):
        solver.undo()
    assert solver.suggest() == solver.suggest() == "1122"
    assert solver.clues == []
    solver.observe("1122", "0A3B")
    assert (solver.remaining, solver.suggest(), solver.solved) == (16, "1213", False)
    solver.observe([2, 2, 1, 3], (4, 0))
    assert (solver.remaining, solver.suggest(), solver.solved) == (1, None, True)
    assert solver.rank(3) == []
    with pytest.raises(KeypegError, match="won"):
        solver.observe("2213", (4, 0))
    solver.undo()
    assert (solver.clues, solver.suggest()) == ([("1122", (0, 3))], "1213")


@pytest.mark.parametrize(
    ("guess", "reply", "error"),
    [
        ("112", (0, 0), InvalidCode),
        ("1127", (0, 0), InvalidCode),
        ("1122", (3, 1), InvalidFeedback),
        ("1122", (5, 0), InvalidFeedback),
        ("1122", None, InvalidFeedback),
        ("1122", (0, 2), Contradiction),
    ],
)
def test_a_failed_call_changes_nothing(guess, reply, error):
    solver = Solver(Game(), clues=[("1122", (0, 3))])
    with pytest.raises(error):
        solver.observe(guess, reply)
    assert (solver.clues, solver.remaining, solver.suggest()) == ([("1122", (0, 3))], 16, "1213")


@pytest.mark.parametrize("seed", range(40))
def test_repairs_match_the_twin(seed):
    plain, rng = twin.random_game(seed, 100)
    replies = plain.game.replies
    clues = [
        (guess, rng.choice(replies[:-1] or replies)) for guess in rng.choices(plain.guesses, k=3)
    ]
    clues.append((clues[0][0], replies[-1]))
    expected = [
        (row + 1, reply, len(left))
        for row, (guess, _) in enumerate(clues)
        for reply in replies
        if (left := plain.fitting(mended := [*clues[:row], (guess, reply), *clues[row + 1 :]]))
        and replies[-1] not in [reply for _, reply in mended[:-1]]
    ]
    with pytest.raises(Contradiction) as caught:
        Solver(plain.game, clues=clues)
    assert caught.value.repairs == expected


def test_bad_arguments_are_refused():
    with pytest.raises(InvalidGame, match="not a Game"):
        Solver("mastermind")
    with pytest.raises(InvalidFeedback, match="clue 2"):
        Solver(Game(), clues=[("1122", (0, 0)), ("3344", 1, 0)])
    with pytest.raises(KeypegError, match="clue 1 is a win"):
        Solver(Game(), clues=[("1122", (4, 0)), ("3344", (0, 0))])
    for arguments in ({"clues": "1122=0,0"}, {"time_limit": -1}, {"time_limit": math.nan}):
        with pytest.raises(KeypegError, match="must be"):
            Solver(Game(), **arguments)


def test_a_move_out_of_time_is_useful_and_not_called_exact():
    solver = Solver(Game(6, 8), clues=["112345=1,2"], time_limit=0)
    assert solver.rate(solver.suggest()).parts > 1
    assert not solver.exact


def test_solvers_in_threads_play_as_the_tree_does():
    game = Game(5, 6)
    tree, secrets = build(game, strategy="entropy"), game.decode(game.codes()[::97])
    with ThreadPoolExecutor(4) as pool:
        games = pool.map(lambda secret: play(Solver(game, strategy="entropy"), secret), secrets)
    assert list(games) == [tree.play(secret) for secret in secrets]
