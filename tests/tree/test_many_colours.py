"""Boards of many symbols, on which only a few guesses of each set are rated."""

import random
from itertools import product

import pytest
import twin

from keypeg import Game, Solver, build, part_cost

LETTERS = "".join(map(chr, range(0x4E00, 0x4F00)))  # In code order, and with no case to fold.
RULES = ["bulls-cows", "bulls", "total"]
# repeats, guess_repeats, leading_zero
KINDS = [(True, None, True), (False, None, True), (False, True, True), (True, None, False)]
KINDS += [(False, None, False)]


def moves(tree, secrets):
    return [[guess for guess, _ in tree.play(secret)] for secret in secrets]


@pytest.mark.parametrize("seed", range(15))
def test_moves_match_the_twin(seed, each_kernel):
    rng = random.Random(seed)
    plain = twin.board(2, "0" + LETTERS[:39], *KINDS[seed % 5], rule=RULES[seed % 3])
    clues, strategy = plain.random_position(rng, 25), rng.choice(list(twin.COSTS))
    best = plain.rank(plain.fitting(clues), twin.COSTS[strategy])[0]
    for _ in each_kernel():
        assert Solver(plain.game, strategy=strategy, clues=clues).suggest() == best


@pytest.mark.parametrize("seed", range(15))
@pytest.mark.parametrize(("pegs", "colors"), [(2, 48), (3, 17)])
def test_a_board_has_the_tree_of_the_list_of_its_codes(pegs, colors, seed):
    """A list has no symmetry, so every guess is rated."""
    rng, rule = random.Random(seed), RULES[seed % 3]
    plain = twin.board(pegs, "0" + LETTERS[: colors - 1], *KINDS[seed % 5], rule=rule)
    words = Game.from_words(plain.secrets, guesses=plain.guesses, feedback=rule)
    strategy = rng.choice([*twin.COSTS, part_cost(lambda size: size * 7 % 5 + size**2 // 9)])
    ours, theirs = (build(game, strategy=strategy, threads=1) for game in (plain.game, words))
    secrets = rng.sample(plain.secrets, 100)
    assert ours.histogram == theirs.histogram
    assert moves(ours, secrets) == moves(theirs, secrets)


@pytest.mark.parametrize("size", [2, 3, 5])
def test_symbols_of_equal_counts_that_swap_only_within_their_sets(size):
    letters = LETTERS[: size * (18 // size + 1)]
    sets = [letters[start : start + size] for start in range(0, len(letters), size)]
    secrets = ["".join(code) for each in sets for code in product(each, repeat=2)]
    guesses = ["".join(code) for code in product(letters, repeat=2)]
    plain = twin.Twin(Game.from_words(secrets, guesses="any"), secrets, guesses, "bulls-cows")
    ranking = plain.rank(secrets, twin.COSTS["knuth"])
    assert [rating.guess for rating in Solver(plain.game).rank(20)] == ranking[:20]
    assert build(plain.game).first == ranking[0]


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("pegs", [1, 2, 3, 4])
def test_parts_among_hundreds_of_symbols_match_the_twin(pegs, rule):
    rng = random.Random(pegs)
    codes = {letter * pegs for letter in LETTERS}
    codes = sorted(codes | {"".join(rng.choices(LETTERS[-3:], k=pegs)) for _ in range(60)})
    plain = twin.Twin(Game.from_words(codes, feedback=rule), codes, codes, rule)
    for guess in codes[-12:]:
        parts = plain.parts(codes, guess)
        assert Solver(plain.game).partition(guess) == {r: len(part) for r, part in parts.items()}


@pytest.mark.parametrize("strategy", twin.COSTS)
def test_with_one_peg_each_candidate_is_tried_in_turn(strategy):
    plain = twin.board(1, "0" + LETTERS[:19], leading_zero=False)
    games = plain.games(plain.secrets, twin.COSTS[strategy])
    tree = build(plain.game, strategy=strategy)
    assert moves(tree, plain.secrets) == [games[secret] for secret in plain.secrets]
