"""Giving a game weights, storing them, and playing a move by them."""

import json
import math
import pickle
from collections import Counter
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
import tabled
import twin
import weighted

from keypeg import Game, KeypegError, Match, Solver, TooLarge, Tree, build

SMALL = Game(2, 2)
WORDS = ["crisp", "grape", "plumb", "stove"]


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ([2, 4, 0, 6], [2, 4, 0, 6]),
        (np.array([2.0, 4.0, 0.0, 6.0]), [2, 4, 0, 6]),
        (np.array([True, False, True, True]), [1, 0, 1, 1]),
        (iter([0.1, 0.2, 0.3, 0.4]), [1, 2, 3, 4]),
        ([Decimal("0.25"), Fraction(1, 2), 1, 0], [1, 2, 4, 0]),
        ([1 / 3] * 4, [1] * 4),
        ([1e300, 3e300, 0, 1e-300], [10**9, 3 * 10**9, 0, 1]),
        ([1e-320, 1e-320, 0, Fraction(1, 10**400)], None),
        ({"21": 5, (1, 2): 3, "11": 0, "22": 1}, [0, 3, 5, 1]),
    ],
)
def test_whole_weights_are_kept_and_others_scaled(given, kept):
    weights = SMALL.with_weights(given).weights
    assert (weights.dtype, weights.flags.writeable) == (np.int64, False)
    assert weights.tolist() == kept or (not kept and (weights > 0).tolist() == [1, 1, 0, 1])


@pytest.mark.parametrize(
    ("given", "default", "message"),
    [
        ([1, -2, 3, 4], None, "weight of '12' must be a finite number from 0, not -2"),
        (np.array([1, 2, math.nan, 4]), None, "weight of '21' .* not nan"),
        ({"22": math.inf}, 1, "weight of '22' .* not inf"),
        ({"22": "3"}, 1, "weight of '22' .* not '3'"),
        ({"22": None}, 1, "weight of '22' .* not None"),
        ({"22": 1}, -1, "default weight .* not -1"),
        ([0] * 4, None, "every weight is 0"),
        ({"13": 1}, 1, "in the weights, '3' in '13' is not a symbol"),
        ({"12": 1, "1 2": 2}, 1, "'1 2' has a weight already"),
        ({"11": 1, "22": 2}, None, "no weight for '12' and 1 other secret.*default=1"),
        ([1, 2, 2**62, 2**62 + 1], None, "could overflow; the heaviest is that of '2[12]'"),
        ({"21": 10**5000}, 1, "could overflow; the heaviest is that of '21'"),
        ([1, 2, 3], None, "each of the 4 secrets, in code order, and this has 3"),
        (range(10**18), None, "this has more"),
        (np.ones((2, 2)), None, r"the shape \(2, 2\)"),
        ("1234", None, "weights must be a mapping"),
    ],
)
def test_a_bad_weight_is_named(given, default, message):
    with pytest.raises(KeypegError, match=message):
        SMALL.with_weights(given, default=default)


def test_a_board_too_large_for_weights_is_refused_at_once():
    with pytest.raises(TooLarge, match="can have weights"):
        Game(20, 20).with_weights({}, default=1)


@pytest.mark.parametrize(
    "game",
    [
        Game(3, 4, repeats=False, guess_repeats=True).with_weights(range(24)),
        Game.from_words(WORDS, guesses=["aargh"], feedback="positions", hard=True).with_weights(
            {"stove": 0.5}, default=0.125
        ),
        Game.from_codes([*"cab"], guesses=["d"], feedback=lambda s, g: int(s < g)).with_weights(
            [1, 0, 9]
        ),
    ],
)
def test_weights_are_part_of_the_game(game, tmp_path):
    other = game.with_weights(game.weights + 1)
    assert game not in (other, game.with_weights(None))
    assert len({game, game.with_weights(game.weights), other}) == 2
    assert repr(game).endswith(", with weights>")
    assert (
        pickle.loads(pickle.dumps(game))
        == Game.from_dict(json.loads(json.dumps(game.to_dict())))
        == game
    )
    assert Solver.from_dict(Solver(game).to_dict()).game == game
    assert Match.from_dict(Match(game, [None]).to_dict()).game == game
    tree = build(game)
    for name in ("it.json", "it.json.gz", "it.kpt"):
        tree.save(tmp_path / name)
        assert (Tree.load(tmp_path / name).game, Tree.load(tmp_path / name).total) == (
            game,
            tree.total,
        )
    node = next(iter(tree.root.children.values()))
    assert pickle.loads(pickle.dumps(node)).total == node.total


def test_struck_words_take_their_weights_along(tmp_path):
    (tmp_path / "it.csv").write_text("word,n\nstove,4\ncrisp,1\ngrape,2\nplumb,3\n")
    game = Game.from_words(tmp_path / "it.csv", weight_column="n", without=["grape"])
    assert game.weights.tolist() == [1, 3, 4]


def test_a_secret_is_drawn_by_its_weight():
    drawn = Counter(map(SMALL.with_weights([1, 0, 3, 0]).random_secret, range(2000)))
    assert (drawn.keys(), 1400 < drawn["21"] < 1600) == ({"11", "21"}, True)


@pytest.mark.parametrize("seed", range(120))
def test_moves_match_the_plain_ranking(seed, each_kernel):
    plain, rng = (twin if seed % 2 else tabled).random_game(seed // 2, 300)
    weights = weighted.random_weights(plain, rng)
    plain = replace(plain, game=plain.game.with_weights(weights))
    clues = plain.random_position(rng, rng.choice([5, 20, 300]))
    strategy = rng.choice(["entropy", "entropy", "expected-size", *twin.COSTS])
    legal = [each for each in plain.guesses if not plain.game.hard or twin.is_legal(clues, each)]
    ranked = weighted.rank(plain, weights, plain.fitting(clues), strategy, legal)
    for _ in each_kernel():
        solver = Solver(plain.game, strategy=strategy, clues=clues)
        assert solver.suggest() == ranked[0]
        assert [each.guess for each in solver.rank(8)] == ranked[:8]


@pytest.mark.parametrize("pegs", [6, 15, 16, 22, 32])
@pytest.mark.parametrize("rule", ["bulls-cows", "bulls", "total"])
def test_long_words_are_scored_right(pegs, rule):
    rng = np.random.default_rng(pegs)
    words = sorted({"".join(rng.choice([*"abc"], pegs)) for _ in range(70)})
    plain = twin.Twin(Game.from_words(words, feedback=rule), words, words, rule)
    weights = {word: 1 + place % 5 for place, word in enumerate(words)}
    tree = build(plain.game.with_weights(weights), strategy="entropy")
    tree.verify()
    assert tree.first == weighted.rank(plain, weights, words, "entropy")[0]


def test_figures_follow_the_weights_and_sizes_do_not():
    solver = Solver(SMALL.with_weights([6, 1, 1, 0]))
    assert solver.likeliest(3) == [("11", 0.75), ("12", 0.125), ("21", 0.125)]
    assert solver.odds().tolist() == [[0.875, 0.125], [0.875, 0.125]]
    rating = solver.rate("11")
    assert (rating.worst, rating.parts, rating.expected) == (2, 3, 1.25)
    assert rating.entropy == pytest.approx(0.75 * math.log2(4 / 3) + 0.5)
    assert (solver.remaining, sum(solver.partition("11").values())) == (4, 4)
    tree = build(solver.game)
    assert (tree.first, tree.total, tree.average, sum(tree.histogram)) == ("11", 11, 11 / 8, 4)
    assert "weighted total of 11: 1.3750 on average" in tree.draw("dot")


def test_secrets_that_all_weigh_nothing_count_alike():
    game = Game(3, 3).with_weights({"111": 1}, default=0)
    solver, plain = (
        Solver(each, strategy="entropy", clues=["111=1,0"]) for each in (game, Game(3, 3))
    )
    assert (solver.likeliest(2), solver.rank(3)) == (plain.likeliest(2), plain.rank(3))
    assert solver.odds().tolist() == plain.odds().tolist()
    tree = build(game, clues=["111=1,0"])
    assert (tree.total, tree.average > 1) == (0, True)


def test_the_default_strategy_plays_for_a_low_average():
    game = Game().with_weights([10000 // (1 + number * 7919 % 1000) for number in range(1296)])
    default = build(game).total
    assert default == build(game, strategy="low-average").total
    assert all(default < build(game, strategy=name).total for name in twin.COSTS)
    assert build(Game().with_weights({}, default=2)).total == 2 * 5801


def test_likeliest_works_on_any_board():
    assert Solver(SMALL).likeliest(2) == [("11", 0.25), ("12", 0.25)]
    assert [chance for _, chance in Solver(Game(12, 12)).likeliest(2)] == [12.0**-12] * 2


FILES = {
    "gaps": "crisp 1\ngrape 2.5\nplumb 0\nstove 4\n",
    "decimal commas after gaps": "crisp 1\ngrape 2,5\nplumb 0,0\nstove 4,0\n",
    "semicolons": "Wort;Gewicht\r\ncrisp;1\r\ngrape;2,5\r\nplumb;0\r\nstove;4\r\n",
    "quoted": 'word,share\ncrisp,"1,0"\ngrape,"2,5"\nplumb,0\nstove,4\n',
    "percent": "# Mine\nCRISP\t10%\nGRAPE\t25 %\nPLUMB\t0%\nSTOVE\t0.4\n",
    "percent after gaps": "crisp 1 %\ngrape 2,5 %\nplumb 0 %\nstove 4 %\n",
    "thousands": 'crisp,"1,000"\ngrape,"2,500"\nplumb,0\nstove,"4,000.0"\n',
    "points for thousands": "crisp;1.000\ngrape;2.500,00\nplumb;0\nstove;4 000\n",
    "colons": "crisp: 1e-5\ngrape: 2.5e-5\nplumb: 0\nstove: 4e-5\n",
    "json": '{"crisp": 2, "grape": 5, "plumb": 0, "stove": 8}',
    "records": json.dumps([{"word": w, "n": n} for w, n in zip(WORDS, [2, 5, 0, 8], strict=True)]),
    "markdown": "| word | n |\n|---|---|\n| crisp | 2 |\n|grape|5|\n|plumb|0|\n| stove | 8 |\n",
    "pandas": ",word,n\n0,crisp,2\n1,grape,5\n2,plumb,0\n3,stove,8\n",
    "counts first": "   2 crisp\n   5 grape\n   0 plumb\n   8 stove\n",
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("form", FILES)
def test_a_file_is_read_as_people_save_it(form, encoding, tmp_path):
    (path := tmp_path / "it.txt").write_bytes(FILES[form].encode(encoding))
    weights = Game.from_words(WORDS).with_weights(path).weights
    assert (weights / weights[0]).tolist() == [1, 2.5, 0, 4]


@pytest.mark.parametrize(
    "text", ["12 3\n21 0,5\n", "code,weight\n12,3\n21,.5\n", "1,2,3\n2,1,0.5\n", "1 2 3\n2 1 0.5"]
)
def test_the_codes_of_a_board_are_no_figures(text, tmp_path):
    (path := tmp_path / "it.txt").write_text(text)
    assert SMALL.with_weights(path, default=1).weights.tolist() == [2, 6, 1, 2]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("crisp many\ngrape 2\n", "weight of 'crisp' .* not 'many'"),
        ("crisp 1\ngrape -2,5\n", "weight of 'grape' .* not -2.5"),
        ("crisp 1\ngrape NaN\n", "weight of 'grape' .* not 'NaN'"),
        ("crisp,1\ngrape\nplumb,2\n", "weight of 'grape' .* not ''"),
        ("crisp 1\nwharf 2\n", "'wharf' has 'w', which is in no word"),
        ("crisp 1\nCrisp 2\n", "'Crisp' has a weight already"),
        ("crisp\ngrape\n", "a code and its weight on each line"),
        ("crisp 1 2\ngrape 3 4\n", "a code and its weight on each line"),
        ("", "a code and its weight on each line"),
    ],
)
def test_a_bad_entry_of_a_file_is_named(text, message, tmp_path, cli):
    (tmp_path / "words").write_text("\n".join(WORDS))
    (tmp_path / "weights").write_text(text)
    with pytest.raises(KeypegError, match=message):
        Game.from_words(WORDS).with_weights(tmp_path / "weights", default=1)
    assert cli("hint --words", tmp_path / "words", "--weights", tmp_path / "weights").status == 2


def test_the_commands_take_weights(tmp_path, cli):
    table, weights, saved = (tmp_path / name for name in ("it.csv", "weights", "it.json"))
    table.write_text(
        "rank;word;share\n1;stove;60,5%\n2;at;20%\n3;crisp;9%\n4;Stove;0,5%\n5;grape;0\n"
    )
    for column in ("share", "3"):
        found = cli("optimize --json --pegs 5 --weight-column", column, "--words", table).json
        assert (found["first"], found["value"]) == ("stove", 61 + 2 * 9)
    assert "no column 'count' of weights" in cli("hint --weight-column count --words", table).err
    weights.write_text("434 100\n")
    assert "--default-weight 1" in cli("hint --game 3x4 --weights", weights).err
    ran = cli("optimize --game 3x4 --default-weight 1 --weights", weights, "--save", saved)
    assert "the least weighted total is" in ran.out
    assert cli("hint --json --strategy", saved).json["guess"] == "434"
    assert (
        cli("solve --default-weight 1 --game 3x4 --weights", weights, "--save", weights).status == 2
    )
    ran = cli("play --game 3x4 --default-weight 0 --weights", weights, typed=["434"])
    assert "You found it in 1 guess" in ran.out


@pytest.mark.parametrize("above", ["A report,\n,\n", "sep=,\n", "Details,Values\n"])
def test_lines_above_the_header_are_passed_over(above, tmp_path):
    (path := tmp_path / "weights.csv").write_text(f"{above}code,weight\n11,3\n12,5\n")
    assert Game(2, 2).with_weights(path, default=1).weights.tolist() == [3, 5, 1, 1]
