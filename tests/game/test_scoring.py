"""The quick ways to score give what the plain ones do."""

import copy
import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations

import internals
import numpy as np
import pytest
import twin

from keypeg import Game, InvalidCode, TooLarge

RULES = ["bulls-cows", "bulls", "total", "positions"]
SPELLINGS = {
    "digits": lambda: Game(4, 6),
    "no repeats": lambda: Game(3, 10, repeats=False, guess_repeats=True, leading_zero=False),
    "one peg": lambda: Game(1, symbols=["a", "A", "1-2", "[b]", "é"]),
    "cases": lambda: Game(3, symbols="aAbB"),
    "signs": lambda: Game(3, symbols=list("[]()-'\"1")),
    "names": lambda: Game(2, symbols=["red", "re", "(x)", "'", "\u0301", "e"]),
    "numbers": lambda: Game(3, 300),
    "emoji": lambda: Game(2, symbols="🔴🟢🔵🟡"),
    "emoji that join": lambda: Game(2, symbols=["👍", "🏽", "👍🏽", "🇫", "🇷"]),
    "accents": lambda: Game(2, symbols=["e", "\u0301", "é"]),
    "hangul": lambda: Game(2, symbols=["\u1100", "\u1161", "가", "\u11a8"]),
    "words": lambda: Game.from_words(["ёж", "уж", "же"], guesses=["ус"]),
    "any string": lambda: Game.from_words(["ab", "ca"], guesses="any", feedback="positions"),
    "greek": lambda: Game.from_words(["ως", "σω", "ας"], feedback="positions"),
    "turkish": lambda: Game.from_words(["ıs", "is", "sİ"]),
    "same letters": lambda: Game.from_words(["áb", "ba", "bb"], same_letters="aá"),
    "codes": lambda: Game.from_codes(["b ", "A,", "a "], guesses=[" b"], feedback="positions"),
    "joined codes": lambda: Game.from_codes(["e\u0301e", "ee", "ée"]),
    "own rule": lambda: Game.from_codes(["b", "a a", "A"], guesses=["1"], feedback=str.__lt__),
}


def outcome(call, *arguments):
    try:
        return repr(call(*arguments))
    except InvalidCode as error:
        return str(error)


@pytest.mark.parametrize("name", SPELLINGS)
def test_a_text_is_read_alike_with_and_without_the_quick_reader(name, monkeypatch):
    game, slow, rng = SPELLINGS[name](), SPELLINGS[name](), random.Random(name)
    internals.read_slowly(monkeypatch, slow)
    signs = [*game.symbols[:12] * 8, *"ёáςIıΣ ,-[]1aA\0\ud800", ""]

    def text():
        if rng.random() < 0.5:
            return game.random_secret(rng.getrandbits(32))
        length = game.pegs + rng.choice([0, 0, 0, 0, 1, -1])
        return rng.choice(["", " "]).join(rng.choices(signs, k=length))

    for _ in range(500):
        pair = text(), text()
        assert outcome(game.score, *pair) == outcome(slow.score, *pair)
    secret = game.random_secret(0)
    assert game.score(np.str_(secret), secret) == game.replies[-1]


def test_a_number_of_an_emoji_is_blamed_only_if_all_else_is_right():
    game = Game(3, symbols="🔴🟢🔵🟡")
    for code, blamed in [("125", "5"), ("1x2", "x"), ("1🔴2", "1")]:
        with pytest.raises(InvalidCode, match=f"^'{blamed}' in '{code}' is not a symbol"):
            game.score(code, "123")


def replies(game, indices):
    return [game.replies[index] for index in indices.ravel()]


def check_arrays(game, secrets, guesses, score, kernels):
    hidden, played = game.encode(secrets), game.encode(guesses)
    expected = [score(secret, guess) for secret in secrets for guess in guesses]
    assert [game.score(secret, guess) for secret in secrets for guess in guesses] == expected
    for _ in kernels():
        table = game.score_table(hidden, played)
        assert table.shape == (len(secrets), len(guesses))
        assert table.dtype == (np.uint8 if len(game.replies) < 256 else np.uint16)
        assert replies(game, table) == expected
        pairs = np.repeat(hidden, len(played), axis=0), np.tile(played, (len(hidden), 1))
        np.testing.assert_array_equal(game.score_pairs(*pairs), table.ravel(), strict=True)
        for lone in (played[0], played[:1], played[0].tolist()):
            np.testing.assert_array_equal(game.score_pairs(hidden, lone), table[:, 0], strict=True)
        np.testing.assert_array_equal(game.score_pairs(hidden[0], played), table[0], strict=True)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("seed", range(8))
def test_arrays_of_replies(rule, seed, each_kernel):
    rng = random.Random(f"{rule} {seed}")
    plain = twin.random_board(rng, 600, rule)
    sizes = rng.sample([rng.randint(1, 20), rng.randint(60, 140)], 2)
    codes = rng.choices(plain.secrets, k=sizes[0]), rng.choices(plain.guesses, k=sizes[1])
    check_arrays(plain.game, *codes, plain.score, each_kernel)


@pytest.mark.parametrize(
    ("rule", "pegs", "letters"),
    [
        ("bulls-cows", 32, 3),
        ("total", 32, 2),
        ("bulls-cows", 14, 2),
        ("bulls-cows", 15, 2),
        ("bulls", 16, 2),
        ("bulls-cows", 9, 600),
        ("positions", 9, 600),
        ("positions", 13, 4),
        ("positions", 20, 3),
    ],
)
def test_arrays_of_long_codes_and_many_symbols(rule, pegs, letters, each_kernel):
    rng, symbols = random.Random(pegs), [chr(0x4E00 + number) for number in range(letters)]
    codes = sorted({"".join(rng.choices(symbols, k=pegs)) for _ in range(70)})
    game = Game.from_codes(codes, feedback=rule)
    assert game.codes().dtype == (np.uint16 if letters > 256 else np.uint8)
    check_arrays(game, codes, codes, twin.Twin(game, codes, codes, rule).score, each_kernel)


@pytest.mark.parametrize("codes", [40, 300])
def test_arrays_under_a_rule_of_your_own(codes, each_kernel):
    def rule(secret, guess):
        return "win" if secret == guess else int(secret) - int(guess)

    names = [*map(str, range(codes))]
    game = Game.from_codes(names[:-5], guesses=names[-5:], feedback=rule)
    check_arrays(game, names[:-5:3], names[::-7], rule, each_kernel)
    for score in (game.score_pairs, game.score_table):
        with pytest.raises(InvalidCode, match="only a guess"):
            score(game.encode(names[-1:]), game.codes())


def test_any_integer_array_will_do():
    game = Game(3, 300)
    rows = np.random.default_rng(0).choice([0, 1, 256, 257], (70, 3)).astype(np.uint16)
    table = game.score_table(rows, rows)
    plain = twin.Twin(game, [], [], "bulls-cows")
    codes = [*map(tuple, rows.tolist())]
    assert replies(game, table) == [plain.score(a, b) for a in codes for b in codes]
    unaligned = np.frombuffer(b"\0" + rows.tobytes(), np.uint16, offset=1).reshape(rows.shape)
    for array in (unaligned, rows.astype(">i8"), np.asfortranarray(rows), rows.tolist()):
        np.testing.assert_array_equal(game.score_table(array, array), table)
    assert game.score_table(rows[:0], rows).shape == (0, 70)
    assert game.score_pairs(rows[:0], rows[:0]).shape == (0,)
    assert game.score_pairs(rows[:0], rows[0]).shape == (0,)


@pytest.mark.parametrize(
    ("secrets", "guesses", "message"),
    [
        ([[0, 0]] * 2, [[0, 0]] * 3, "2 secrets and 3 guesses"),
        ([[0, 0]], [[0, 3]], "guesses holds 3"),
        ([[-1, 0]], [0, 0], "secrets holds -1"),
        ([[0, 0]], [0, 0, 0], "shape"),
        ([[0, 0]], "11", "encode"),
        ([[0.0, 0.0]], [0, 0], "integer"),
    ],
)
def test_wrong_arrays_are_refused(secrets, guesses, message):
    with pytest.raises(InvalidCode, match=message):
        Game(2, 3).score_pairs(secrets, guesses)


def test_rows_that_are_no_codes_get_their_true_reply_or_an_error():
    game = Game(3, 3, repeats=False)
    assert replies(game, game.score_pairs([[0, 0, 1]], [0, 1, 0])) == [(1, 2)]
    for score in (game.score_pairs, game.score_table):
        with pytest.raises(InvalidCode, match="'111' gives 1,0 to the guess '123'"):
            score([[0, 1, 2], [0, 0, 0]], [[0, 1, 2], [0, 1, 2]])
    long = Game.from_codes(["a" * 14, "b" * 14], feedback="positions")
    with pytest.raises(InvalidCode, match="gives G-G-G-G-G-G-G- to"):
        long.score_table([[0, 1] * 7], long.codes())


def test_what_is_too_large_is_refused_at_once():
    game, many = Game(8, 12), np.zeros((3_000_000, 8), np.uint8)
    for call in (game.codes, lambda: game.partition("00112233")):
        with pytest.raises(TooLarge, match="429,981,696 secrets"):
            call()
    with pytest.raises(TooLarge, match="9 TB"):
        game.score_table(many, many)
    assert game.partition("00112233", secrets=many[:5]) == {(2, 0): 5}


def test_a_board_is_listed_across_pieces():
    game = Game(6, 10, repeats=False, leading_zero=False)
    rows = [row for row in permutations(range(10), 6) if row[0]]
    np.testing.assert_array_equal(game.codes(), rows)
    sizes = np.bincount(game.score_pairs(rows, game.encode(["102345"])))
    assert game.partition("102345") == dict(zip(game.replies, sizes, strict=True))


@pytest.mark.parametrize("name", ["digits", "greek", "own rule"])
def test_threads_share_a_game_and_it_still_copies(name):
    def use(game):
        codes = game.decode(rows := game.codes()[:40])
        return [game.score(codes[0], code) for code in codes], game.score_table(rows, rows).tolist()

    game, expected = SPELLINGS[name](), use(SPELLINGS[name]())
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(use, [game] * 8)) == [expected] * 8
    assert pickle.dumps(game) == pickle.dumps(SPELLINGS[name]())
    for other in (copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
        assert (other, use(other)) == (game, expected)
