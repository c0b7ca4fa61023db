"""The strategy "local-search". Its guesses are its own, so a replay and totals are the checks."""

import math
import pickle
import random

import internals
import numpy as np
import pytest
import tabled
import twin

from keypeg import (
    Contradiction,
    Game,
    InvalidCode,
    KeypegError,
    Solver,
    TooLarge,
    Undecided,
    build,
    optimize,
)

BOARDS = [
    Game(5, 6),
    Game(2, 32),
    Game(3, 20),
    Game(4, 10, repeats=False, leading_zero=False),
    Game(4, 8, repeats=False, guess_repeats=True),
    Game(7, 7, repeats=False),
    Game(4, symbols="1203", leading_zero=False),
    Game(8, 3),
    Game(10, 2),
    Game(12, 2),
    Game(5, 5, feedback="bulls"),
]


def local(game, **options):
    return build(game, strategy="local-search", **options)


def nodes(tree):
    return pickle.dumps(tree)


def all_may_win(node):
    return node.possible and all(map(all_may_win, node.children.values()))


def loss(size):
    return size - 1 + 0.4 * size * math.log1p(max(0, size - 2) / 5)


@pytest.mark.parametrize("game", BOARDS, ids=repr)
def test_every_kernel_and_thread_count_gives_the_same_right_tree(game, each_kernel):
    trees = [local(game, effort=1, threads=n) for n, _ in enumerate(each_kernel(), 1)]
    assert len({*map(nodes, trees)}) == 1
    trees[0].verify()
    assert sum(trees[0].histogram) == game.size


@pytest.mark.parametrize("game", BOARDS, ids=repr)
def test_it_does_about_as_well_as_trying_every_guess(game):
    assert local(game).total <= 1.005 * build(game, strategy="entropy").total


@pytest.mark.parametrize(
    ("board", "published"), [("5x9", 342916), ("5x10", 610748), ("6x7", 658296), ("6x8", 1560667)]
)
def test_it_beats_the_published_totals(board, published):
    """Those of mikemag/Mastermind."""
    tree = local(Game.preset(board))
    tree.verify()
    assert tree.total < published


def test_more_effort_gives_less_and_a_seed_gives_another_tree():
    game = Game(5, 8)
    assert 178292 <= local(game, effort=12).total < local(game).total < local(game, effort=1).total
    assert nodes(local(game, seed=7)) == nodes(local(game, seed=7)) != nodes(local(game))
    assert nodes(local(game, effort=5, threads=3)) == nodes(local(game, effort=5, threads=1))


@pytest.mark.parametrize("game", BOARDS[:5], ids=repr)
def test_candidates_only_and_a_given_opening(game):
    tree = local(game, candidates_only=True)
    tree.verify()
    assert all_may_win(tree.root)
    first = game.random_secret(3)
    assert local(game, first=first).first == first


@pytest.mark.parametrize("seed", range(24))
def test_other_games_try_every_guess_under_the_same_cost(seed):
    rng = random.Random(seed)
    if seed % 2:
        plain, rng = tabled.random_game(6 * seed + 3 * (seed % 3 == 0) + (seed % 3 > 0), 120)
    else:
        plain = twin.random_words(rng, 120, rng.choice(["bulls-cows", "bulls", "total"]))
    tree = local(plain.game)
    tree.verify()

    def cost(guess):
        parts = plain.parts(plain.secrets, guess)
        useless = len(parts) == 1 and plain.win not in parts
        return (
            math.inf if useless else sum(map(loss, map(len, parts.values()))) - (plain.win in parts)
        )

    assert cost(tree.first) == pytest.approx(min(map(cost, plain.guesses)))
    assert Solver(plain.game, strategy="local-search").suggest() == tree.first


def test_clues_on_a_board_that_is_never_listed():
    game, secret = Game(7, 8), "1835524"
    clues = [(guess, game.score(secret, guess)) for guess in ("1122334", "5566778", "1357246")]
    tree = local(game, clues=clues)
    tree.verify()
    assert tree.root.size == Solver(game, clues=clues).remaining
    assert tree.play(secret)[-1][0] == secret
    assert pickle.loads(pickle.dumps(tree)).root.total == tree.total


@pytest.mark.parametrize(
    "game",
    [
        *BOARDS[2:6],
        Game(8, 12),
        Game(10, 20),
        Game(10, 20, repeats=False),
        Game(14, 3),
        Game(3, 40),
    ],
    ids=repr,
)
def test_a_solver_wins_with_it(game):
    secret, solver = game.random_secret(1), Solver(game, strategy="local-search", time_limit=0.1)
    while guess := solver.suggest():
        solver.observe(guess, game.score(secret, guess))
    assert solver.clues[-1][0] == secret


def test_a_solver_opens_as_the_tree_does_and_ranks_its_own_guess_first():
    game = Game(5, 7)
    tree, solver = local(game), Solver(game, strategy="local-search")
    assert solver.suggest() == tree.first
    solver.observe(tree.first, (1, 1))
    assert solver.rank(3)[0].guess == solver.suggest() == tree.root.children[1, 1].guess
    assert solver.exact
    assert Solver.from_dict(solver.to_dict()).suggest() == solver.suggest()


def test_optimize_starts_from_its_tree():
    game, seen = Game(5, 9), []
    total = local(game).total
    optimize(game, progress=lambda now: seen.append(now.value) or (now.value or math.inf) <= total)
    assert seen[-1] <= total < build(game, strategy="entropy").total


def test_optimize_improves_on_a_board_too_large_to_prove(monkeypatch):
    internals.replace(monkeypatch, most_in_reach=1000, most_effort=16)
    game = Game(5, 7)
    result = optimize(game, time_limit=1000)
    assert result.value == result.tree.total == min(local(game, effort=e).total for e in (1, 4, 16))
    assert result.bound <= 85645 <= result.value
    with pytest.raises(Undecided):
        optimize(game, time_limit=1000, max_guesses=5)


@pytest.mark.parametrize(
    ("game", "options", "error", "cause"),
    [
        (Game(), {"effort": 0}, KeypegError, "effort"),
        (Game(), {"effort": 1.5}, KeypegError, "effort"),
        (Game(), {"effort": np.inf}, KeypegError, "effort"),
        (Game(), {"seed": "x"}, KeypegError, "seed"),
        (Game(), {"clues": ["1122=0,0", "1133=4,0"]}, Contradiction, "no secret"),
        (Game(), {"clues": ["1122=4,0"]}, KeypegError, "win"),
        (
            Game(),
            {"clues": ["1122=0,0"], "first": "1111", "candidates_only": True},
            InvalidCode,
            "1111",
        ),
        (Game(10, 10), {}, TooLarge, "4,294,967,296"),
    ],
)
def test_bad_arguments(game, options, error, cause):
    with pytest.raises(error, match=cause):
        local(game, **options)


def test_effort_is_for_this_strategy_alone_and_a_large_board_points_to_it():
    with pytest.raises(KeypegError, match="local-search"):
        build(Game(), effort=3)
    with pytest.raises(TooLarge, match="local-search"):
        build(Game(8, 12))
