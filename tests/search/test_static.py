"""Guesses that are made in advance, against print and against plain exhaustion."""

import math
import random
from collections import Counter
from itertools import combinations, count

import internals
import numpy as np
import pytest
from trees import wordle

from keypeg import Game, InvalidGame, KeypegError, TooLarge, static

STRATEGIES = "expected-size", "entropy", "most-parts", "knuth"


def random_table(seed, secrets=14, replies=3):
    table = np.random.default_rng(seed).integers(replies, size=(secrets, secrets))
    return Game.from_codes([f"c{n}" for n in range(secrets)], feedback=table)


def weighted(game, seed):
    chance = random.Random(seed)
    return game.with_weights([1, *(chance.choice([0, 1, 5, 900]) for _ in range(game.size - 1))])


GAMES = [
    *(Game(2, 4), Game(3, 3), Game(5, 2), Game(3, 4, repeats=False)),
    *(Game(3, 3, feedback="bulls"), Game(2, 5, feedback="positions"), Game(2, 3, feedback="total")),
    Game(2, symbols="0-4", leading_zero=False),
    Game.from_words(wordle().decode(wordle().codes()), feedback="positions"),
    *map(random_table, range(6)),
    *(weighted(Game(3, 3), 1), weighted(random_table(7), 2)),
]


class Plain:
    def __init__(self, game):
        self.codes = game.decode(game.codes())
        self.replies = {g: [game.score(s, g) for s in self.codes] for g in self.codes}
        self.weights = [1] * game.size if game.weights is None else game.weights.tolist()

    def parts(self, guesses):
        """The size and the weight of each."""
        sizes, weights = Counter(), Counter()
        for weight, *key in zip(self.weights, *map(self.replies.get, guesses), strict=True):
            sizes[*key] += 1
            weights[*key] += weight
        return [(sizes[key], weights[key] / sum(self.weights)) for key in sizes]

    def cost(self, guesses, strategy):
        parts = self.parts(guesses)
        return {
            "expected-size": sum(size * share for size, share in parts),
            "entropy": sum(share * math.log2(share) for _, share in parts if share),
            "most-parts": -len(parts),
            "knuth": max(parts)[0],
        }[strategy]

    def sets(self, size, start=()):
        others = [code for code in self.codes if code not in start]
        return ((*start, *more) for more in combinations(others, size - len(start)))

    def fewest(self, start=()):
        def tells_apart(guesses):
            return len({*zip(*map(self.replies.get, guesses), strict=True)}) == len(self.codes)

        return next(n for n in count(len(start) or 1) if any(map(tells_apart, self.sets(n, start))))


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_the_fewest_match_exhaustion(game, each_kernel):
    plain = Plain(game)
    for start in ([], plain.codes[-1:]):
        least = plain.fewest(start)
        for _ in each_kernel():
            found = static(game, start=start, threads=1)
            assert (len(found.guesses), found.bound, found.proven) == (least, least, True)
            assert len(plain.parts(found.guesses)) == found.parts == game.size
            assert [*found.guesses[: len(start)]] == start


@pytest.mark.parametrize("game", GAMES, ids=str)
@pytest.mark.parametrize("strategy", STRATEGIES)
def test_the_best_match_exhaustion(game, strategy, each_kernel):
    plain = Plain(game)
    for size, start in [(1, []), (2, []), (3, plain.codes[:1])]:
        least = min(plain.cost(guesses, strategy) for guesses in plain.sets(size, start))
        for _ in each_kernel():
            found = static(game, size, start, strategy, threads=2)
            assert (len({*found.guesses}), found.bound, found.proven) == (size, None, True)
            figures = found.expected, -found.entropy, -found.parts, found.worst
            assert figures == pytest.approx([plain.cost(found.guesses, s) for s in STRATEGIES])
            assert plain.cost(found.guesses, strategy) == pytest.approx(least)


@pytest.fixture
def proof_alone(monkeypatch):
    """Else the swaps would hide a proof that skips the best. Tasks are cut into their branches."""
    internals.replace(monkeypatch, static_task=1, swaps_share=0, swaps_patience=0, kick_chance=1)


@pytest.mark.parametrize("seed", [21, 24, 33])
def test_a_branch_keeps_the_guesses_that_were_not_tried(seed, proof_alone):
    game = random_table(seed, 20)
    assert len(static(game, threads=1).guesses) == Plain(game).fewest()


@pytest.mark.parametrize("start", ["112", "311"])
def test_a_relabelling_keeps_the_start(start, proof_alone):
    plain = Plain(game := Game(3, 4))
    most = max(len(plain.parts(guesses)) for guesses in plain.sets(3, [start]))
    assert static(game, 3, [start], "most-parts", threads=1).parts == most


@pytest.mark.parametrize("seed", range(40))
def test_the_proof_alone_finds_the_best(seed, proof_alone, monkeypatch):
    internals.replace(monkeypatch, static_task=1 if seed % 4 else 10**9)
    boards = [Game(3, 3), Game(2, 6), Game(5, 2), Game(2, symbols="0-5", leading_zero=False)]
    game = boards[seed // 2 % 4] if seed % 2 else random_table(seed, 22, 2 + seed % 3)
    game = weighted(game, seed) if seed % 5 == 0 else game
    plain = Plain(game)
    start = random.Random(seed).sample(plain.codes, seed % 3 % 2)
    assert len(static(game, start=start, seed=seed, threads=1).guesses) == plain.fewest(start)
    for strategy in STRATEGIES:
        size = 2 + len(start)
        least = min(plain.cost(guesses, strategy) for guesses in plain.sets(size, start))
        found = static(game, size, start, strategy, seed=seed, threads=1)
        assert plain.cost(found.guesses, strategy) == pytest.approx(least)


@pytest.mark.parametrize("seed", range(3))
def test_the_best_pair_where_parts_are_large(seed, each_kernel, proof_alone):
    rng, size = np.random.default_rng(seed), 600
    table = rng.geometric(rng.uniform(0.3, 0.4, size), (size, size)).clip(0, 12)
    game = Game.from_codes([f"c{n}" for n in range(size)], feedback=table)
    np.fill_diagonal(table, 0)  # The win.
    sizes = (np.bincount(13 * table[:, 0] + column) for column in table.T[1:])
    least = min(each @ each for each in sizes) / size
    for _ in each_kernel():
        assert static(game, 2, ["c0"], threads=1).expected == pytest.approx(least)


@pytest.mark.parametrize(
    ("pegs", "colors", "fewest"),
    [
        *((2, colors, 2 * ((colors + 1) // 3) + (colors % 3 == 1)) for colors in range(5, 11)),
        *((3, 3, 3), (3, 4, 3), (4, 3, 3), (3, 5, 4)),
        pytest.param(4, 6, 6, marks=pytest.mark.slow),
    ],
)
def test_published_figures(pegs, colors, fewest):
    """Those of two pegs, and of Mastermind, are Goddard's."""
    found = static(Game(pegs, colors))
    assert (len(found.guesses), found.proven) == (fewest, True)


def test_greenwells_set_tells_mastermind_apart():
    found = static(Game(), 6, ["1221", "2354", "3311", "4524", "5656", "6643"])
    assert (found.parts, found.worst, found.proven) == (1296, 1, True)


def test_one_secret_needs_no_guess():
    assert static(Game(3, 1)) == ((), 1, 1, 1.0, 0.0, 0, True)


def test_a_search_that_is_stopped_claims_no_proof():
    found = static(Game(5, 5), progress=lambda progress: True)
    assert (found.worst, found.proven) == (1, False)
    assert 1 <= found.bound < len(found.guesses)
    assert not static(Game(5, 5), 4, time_limit=0).proven
    assert static(Game(feedback="total"), time_limit=0).worst == 1


@pytest.mark.parametrize(
    ("game", "options", "error", "cause"),
    [
        (Game(), {"count": 0}, KeypegError, "count"),
        (Game(), {"count": 1, "start": ["1122", "1234"]}, KeypegError, "from 2"),
        (Game(), {"start": ["1122", "1122"]}, KeypegError, "twice"),
        (Game(), {"start": "1122"}, KeypegError, "list"),
        (Game(), {"strategy": "simple"}, KeypegError, "simple"),
        (wordle(hard=True), {}, InvalidGame, "hard"),
        (Game(12, 12), {}, TooLarge, "at most"),
    ],
)
def test_bad_arguments(game, options, error, cause):
    with pytest.raises(error, match=cause):
        static(game, **options)


def test_the_command(cli):
    answer = cli("static 111 --game 3x4 --json").json
    assert [*answer] == ["guesses", "parts", "worst", "expected", "entropy", "bound", "proven"]
    assert (answer["guesses"][0], answer["parts"], answer["proven"]) == ("111", 64, True)
    assert cli("static --game 3x4").out.endswith("apart has 3 guesses.\n")
    assert "no set of 2 guesses makes more" in cli("static --count 2 --strategy most-parts").out
    assert "Not proven" in cli("static --game 5x5 --time-limit 0").out
