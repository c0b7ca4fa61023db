"""Trees and moves with marks, in hard mode and with rules of one's own, against the twin."""

import random

import pytest
import tabled
import twin

from keypeg import Game, InvalidCode, Solver, TooLarge, build


def played(tree, plain):
    return {secret: [guess for guess, _ in tree.play(secret)] for secret in plain.secrets}


@pytest.mark.parametrize("seed", range(72))
def test_trees_match_the_twin(seed, each_kernel):
    plain, rng = tabled.random_game(seed, 130)
    strategy, only = rng.choice([*twin.COSTS]), rng.random() < 0.2
    first = rng.choice([None, None, rng.choice(plain.secrets if only else plain.guesses)])
    expected = plain.games(plain.secrets, twin.COSTS[strategy], only, first)
    for _ in each_kernel():
        tree = build(plain.game, strategy=strategy, candidates_only=only, first=first)
        assert played(tree, plain) == expected
    tree.verify()


@pytest.mark.parametrize("seed", range(18))
def test_a_function_plays_as_its_named_strategy(seed):
    plain, _ = tabled.random_game(seed, 60)
    tree = build(plain.game, strategy=lambda sizes: sizes.max(axis=1))
    assert played(tree, plain) == played(build(plain.game), plain)


@pytest.mark.parametrize("seed", range(45))
def test_moves_and_ranks_match_the_twin(seed):
    plain, rng = tabled.random_game(seed, 400)
    clues, strategy = (
        plain.random_position(rng, rng.choice([8, 40, 150])),
        rng.choice([*twin.COSTS]),
    )
    candidates, solver = plain.fitting(clues), Solver(plain.game, strategy=strategy, clues=clues)
    expected = plain.after(clues).rank(candidates, twin.COSTS[strategy])
    assert [*solver.candidates()] == candidates
    assert solver.suggest() == expected[0]
    assert [rating.guess for rating in solver.rank(7)] == expected[:7]
    sizes = [*map(len, plain.parts(candidates, expected[-1]).values())]
    rating = solver.rate(expected[-1])
    assert (rating.worst, rating.parts) == (max(sizes), len(sizes))


@pytest.mark.parametrize("seed", range(9, 12))
def test_a_symmetry_of_the_candidates_need_not_keep_hard_mode(seed):
    plain = tabled.marked_board(4, "123", hard=True)
    guess, secret = random.Random(seed).sample(plain.secrets, 2)
    clues = [(guess, plain.score(secret, guess))]
    expected = plain.after(clues).rank(plain.fitting(clues), max)[:30]
    assert [rating.guess for rating in Solver(plain.game, clues=clues).rank(30)] == expected


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize(("pegs", "colors"), [(4, 7), (5, 5), (6, 4), (12, 2)])
def test_a_board_has_the_tree_of_its_codes_as_words(pegs, colors, hard, each_kernel):
    """The board has symmetries, and sets large enough for threads; the twin checks one part."""
    plain = tabled.marked_board(pegs, "abcdefg"[:colors], hard=hard)
    words, some = tabled.marked(plain.secrets, hard=hard), plain.secrets[::37]
    expected = build(words.game, strategy="entropy", threads=1)
    for threads, _ in enumerate(each_kernel(), 1):
        tree = build(plain.game, strategy="entropy", threads=threads)
        assert tree.histogram == expected.histogram
        assert [*map(tree.play, some)] == [*map(expected.play, some)]
    tree.verify()


def test_the_opening_of_many_words_matches_the_twin(each_kernel):
    plain = tabled.own(random.Random(0), 620, 30, 200, 3)
    for strategy in "knuth", "entropy":
        expected = plain.rank(plain.secrets, twin.COSTS[strategy])[0]
        for _ in each_kernel():
            assert Solver(plain.game, strategy=strategy).suggest() == expected


@pytest.mark.parametrize("seed", range(9))
def test_with_no_time_a_move_is_still_legal(seed):
    plain, rng = tabled.random_game(seed, 300)
    secret, solver = rng.choice(plain.secrets), Solver(plain.game, time_limit=0)
    while guess := solver.suggest():
        assert guess in plain.after(solver.clues).guesses
        solver.observe(guess, plain.score(secret, guess))
    assert solver.clues[-1][0] == secret


def test_sampled_guesses_keep_to_hard_mode():
    game = Game(7, 7, feedback="positions", hard=True)
    clues = [("1122334", "G-Y----")]
    solver = Solver(game, clues=clues, time_limit=0.05)
    assert all(twin.is_legal(clues, rating.guess) for rating in solver.rank(300))


def test_a_solver_refuses_a_guess_that_breaks_hard_mode():
    solver = Solver(Game(3, 4, feedback="positions", hard=True), clues=[("123", "G--")])
    with pytest.raises(InvalidCode, match="123"):
        solver.observe("444", "-GG")
    with pytest.raises(InvalidCode, match="123"):
        solver.rate("444")
    assert solver.clues == [("123", "G--")]


def test_twelve_pegs_play_and_too_many_codes_are_refused():
    game, secret = Game(12, 3, feedback="positions"), "312213123321"
    solver = Solver(
        game, strategy="entropy", clues=[("111122223333", game.score(secret, "111122223333"))]
    )
    while guess := solver.suggest():
        solver.observe(guess, game.score(secret, guess))
    assert solver.clues[-1][0] == secret
    for use in Solver, build:
        with pytest.raises(TooLarge, match="marks"):
            use(Game(12, 6, feedback="positions"))
