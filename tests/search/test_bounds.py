"""The native bounds and memo, on sets that no run of clues need lead to."""

import math
import random
from functools import cache
from itertools import combinations, permutations

import internals
import numpy as np
import pytest
import twin
from exhaustion import Exhaustion
from internals import INFINITE

from keypeg import Game, Solver

REPLIES = 9  # Of three pegs.


@cache
def best_shape(size, left, step, cap, branching):
    """The least cost of any tree whose first guess has at most this branching, and the others at
    most the cap, if a guess could cut its set in any way at all."""
    if not left:
        return math.inf if step else size
    most_parts = [min(branching - wins * (1 + step), REPLIES - 1) for wins in (0, 1)]
    costs = (best_cut(size - wins, most_parts[wins], left - 1, step, cap) for wins in (0, 1))
    return step * size + min(costs)


@cache
def best_cut(size, parts, left, step, cap):
    if not size or parts <= 0:
        return math.inf if size or parts < 0 else 0
    return min(
        best_shape(first, left, step, cap, cap) + best_cut(size - first, parts - 1, left, step, cap)
        for first in range(1, size + 1)
    )


@pytest.mark.parametrize("step", [0, 1], ids=["misses", "guesses"])
@pytest.mark.parametrize("cap", [3, 4, 6, 9])
def test_no_shape_of_tree_beats_a_counting_bound(cap, step):
    _, bounds = internals.searcher(Game(3, 4), count_guesses=step)
    for left in (1, 2, 3, 5):
        for size in range(1, 70):
            best = min(INFINITE, best_shape(size, left, step, cap, cap))
            assert bounds.least(size, left, cap) <= best
            if size <= cap + 1 and left > 2:  # Here the bound loses nothing.
                assert bounds.least(size, left, cap) == best
            for branching in range(2, cap + 1) if size > 2 and left > 1 else ():
                best = min(INFINITE, best_shape(size, left, step, cap, branching))
                assert bounds.least(size, left, cap, branching) <= best


@pytest.mark.parametrize("peel", [1, 2, 3, 7])
def test_the_bound_of_a_peel_is_that_of_a_chain(peel):
    """At best, each guess wins and tells apart the others that it peels off."""
    _, bounds = internals.searcher(Game(3, 4))
    for size in *range(1, 40), 300, 1000:
        lengths = [1 + math.ceil(before / peel) for before in range(size)]
        assert bounds.least(size, 9999, peel=peel) == sum(lengths)
        assert bounds.least(size, max(lengths), peel=peel) < INFINITE
        assert size < 2 or bounds.least(size, max(lengths) - 1, peel=peel) == INFINITE


def test_the_counting_bound_is_the_same_past_its_table():
    """Each further candidate costs its depth, which is 4 on both sides of 256."""
    _, bounds = internals.searcher(Game(3, 4))
    assert set(np.diff([bounds.least(size, 99, 9) for size in range(200, 300)])) == {4}


def cost(search, candidates, left):
    subproblem = internals.subproblem(search, candidates, left)
    if subproblem.exact:
        return subproblem.lower
    guesses, lowers, rest = subproblem.branches(INFINITE, -1)
    subproblem.try_guesses(guesses, lowers, INFINITE, 10**15, 10**15)
    return max(subproblem.lower, lowers.min(initial=rest))


def lookalikes(plain, codes, rng):
    """The set, and others that some rule or board could take for the same one."""
    pegs, symbols = plain.game.pegs, plain.game.symbols

    def renaming():
        return dict(zip(symbols, rng.sample(symbols, len(symbols)), strict=True))

    kept = dict(zip(symbols, symbols, strict=True))
    sets = [codes, [*codes[1:], rng.choice(plain.secrets)]]
    sets.append(["".join(rng.sample(code, pegs)) for code in codes])
    for order in permutations(range(pegs)):
        for names in [kept] * pegs, [renaming()] * pegs, [renaming() for _ in order]:
            sets.append(["".join(names[peg][code[peg]] for peg in order) for code in codes])
    legal = {tuple(sorted(set(each))) for each in sets if set(each) <= set(plain.secrets)}
    return sorted(legal)[:: len(legal) // 8 + 1]


@pytest.mark.parametrize("step", [0, 1], ids=["misses", "guesses"])
@pytest.mark.parametrize(
    "plain",
    [
        twin.board(2, "0123", leading_zero=False),
        twin.board(3, "012", leading_zero=False),
        twin.board(3, "0123", repeats=False, leading_zero=False, rule="bulls"),
        twin.board(2, "1234", rule="bulls"),
        twin.board(3, "1234", repeats=False, rule="bulls"),
        twin.board(3, "123", rule="total"),
        twin.board(3, "012", leading_zero=False, rule="bulls"),
    ],
    ids=lambda plain: repr(plain.game),
)
def test_sets_that_share_a_memo_each_get_their_own_cost(plain, step, each_kernel):
    rng, reference, asked = random.Random(0), Exhaustion(plain, plain.secrets, step), []
    for _ in range(150):
        codes = rng.sample(plain.secrets, rng.randint(4, 9))
        left = rng.choice([3, 4, 20] if step else [2, 3])
        asked += [(each, left) for each in lookalikes(plain, codes, rng)]
    expected = [min(INFINITE, reference.least(*question)) for question in asked]
    sets = [(internals.numbers(plain.game, codes), left) for codes, left in asked]
    for _ in each_kernel():
        search, _ = internals.searcher(plain.game, count_guesses=step, memo=internals.Memo(1 << 20))
        memorize = internals.memorizer(plain.game, search)
        for (candidates, left), least in zip(sets, expected, strict=True):
            assert cost(search, candidates.copy(), left) == least
            if least < INFINITE:
                memorize(candidates.copy(), left)


def test_one_memo_keeps_the_two_costs_apart():
    plain, memo = twin.board(3, "1234", rule="bulls"), internals.Memo(1 << 20)
    _, candidates = internals.position(plain.game)
    for step, left in [(0, 4), (1, 4), (1, 5), (0, 5), (1, 6)]:
        search, _ = internals.searcher(plain.game, count_guesses=step, memo=memo)
        alone, _ = internals.searcher(plain.game, count_guesses=step)
        assert cost(search, candidates, left) == cost(alone, candidates, left)


@pytest.mark.parametrize(
    "plain",
    [
        twin.board(4, "01234", leading_zero=False),
        twin.board(4, "0123456", repeats=False),
        twin.board(3, "012345", repeats=False, leading_zero=False),
        twin.board(3, "01234", rule="bulls"),
    ],
    ids=lambda plain: repr(plain.game),
)
def test_every_shape_of_partition_is_a_branch(plain, each_kernel):
    """The candidates lack some symbols, which a guess may still need, zero among them."""
    rng, symbols = random.Random(0), plain.game.symbols

    def shapes(candidates, guesses):
        parts = (plain.parts(candidates, guess) for guess in guesses)
        sizes = (sorted(len(each[reply]) for reply in each if reply != plain.win) for each in parts)
        return set(map(tuple, sizes)) - {(len(candidates),)}

    for _ in range(8):
        absent = {"0", *rng.sample(symbols[1:], 1 + len(symbols) // 7)}
        some = [code for code in plain.secrets if absent.isdisjoint(code)]
        candidates = sorted(rng.sample(some, min(len(some), rng.randint(15, 25))))
        expected = shapes(candidates, plain.guesses)
        for _ in each_kernel():
            search, _ = internals.searcher(plain.game)
            subproblem = internals.subproblem(search, internals.numbers(plain.game, candidates))
            guesses = [plain.guesses[each] for each in subproblem.branches(INFINITE, -1)[0]]
            assert shapes(candidates, guesses) == expected


def partition(plain, candidates, guess):
    """What the cost of a guess depends on."""
    parts = plain.parts(candidates, guess)
    parts.pop(plain.win, None)
    small = sorted(len(part) for part in parts.values() if len(part) <= 2)
    return frozenset(tuple(part) for part in parts.values() if len(part) > 2), tuple(small)


def test_guesses_that_differ_only_on_late_candidates_are_both_branches(each_kernel):
    """Of 73 words, a guess tells only the last few apart."""
    early = ["".join(word) for word in permutations("abcde", 4)][:66]
    secrets = early + [f"zzz{letter}" for letter in "stuvwxy"]
    further = ["".join(letters) + "q" for letters in combinations("stuvwxy", 3)]
    game = Game.from_words(secrets, guesses=further)
    plain = twin.Twin(game, secrets, sorted(secrets + further), "bulls-cows")
    for _ in each_kernel():
        search, _ = internals.searcher(game)
        subproblem = internals.subproblem(search, internals.position(game)[1])
        guesses, _, _ = subproblem.branches(INFINITE, -1)
        listed = [partition(plain, secrets, plain.guesses[guess]) for guess in guesses]
        assert len(listed) == len(set(listed))
        assert set(listed) == {partition(plain, secrets, guess) for guess in plain.guesses}


def test_a_candidate_late_in_the_list_of_guesses_may_win(each_kernel):
    game, clues = Game(3, 14), ["012=0,0", "345=0,0", "678=0,0", "9AB=0,1", "CDC=1,1"]
    candidates = [*Solver(game, clues=clues).candidates()][:6]
    reference = Exhaustion(twin.board(3, game.symbols), candidates, 1)
    for _ in each_kernel():
        search, _ = internals.searcher(game)
        for codes in combinations(candidates, 3):
            assert cost(search, internals.numbers(game, codes), 99) == reference.least(codes, 99)


def test_the_one_guess_that_a_part_needs_may_be_last_in_its_parents_list(each_kernel):
    """No two words share a letter, but that four end in "!". A guess can tell any four apart."""
    letters = [[chr(0x4E00 + 6 * word + peg) for peg in range(6)] for word in range(20)]
    secrets = [
        "".join(each) + ("!" if word >= 16 else chr(65 + word)) for word, each in enumerate(letters)
    ]
    trios = [*random.Random(0).sample([*permutations(range(16), 3)], 900), (17, 18, 19)]
    asks = [
        "".join(letters[trio[at]][peg] for peg, at in enumerate([0, 1, 1, 2, 2, 2])) + "x"
        for trio in trios
    ]
    game = Game.from_words(secrets, guesses=[*asks, "xxxxxx!"], feedback="bulls")
    for _ in each_kernel():
        search, _ = internals.searcher(game, count_guesses=False)
        subproblem = internals.subproblem(search, internals.position(game)[1], 3)
        # A position gets a list of its own from its second guess on.
        guesses, lowers = internals.numbers(game, [asks[0], "xxxxxx!"]), np.array([INFINITE, 0])
        subproblem.try_guesses(guesses, lowers, INFINITE, 10**15, 10**15)
        assert lowers[1] == 20 - 4 - 4


@pytest.mark.parametrize("game", [Game(4, 7), Game(4, 8, repeats=False)], ids=repr)
def test_a_position_lists_its_incumbent_first_and_once(game):
    clues = [("1234", (0, 2)), ("2156", (1, 1))]
    candidates = internals.position(game, clues)[1]
    subproblem = internals.subproblem(internals.searcher(game, clues)[0], candidates)
    plain = subproblem.branches(INFINITE, -1)[0]
    for incumbent in candidates[::7].tolist():
        guesses = subproblem.branches(INFINITE, incumbent)[0].tolist()
        assert (guesses[0], guesses.count(incumbent), len(guesses)) == (incumbent, 1, len(plain))
