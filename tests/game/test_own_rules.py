"""Games from codes, with a named rule, a function or a table."""

import enum
import pickle
import random
import weakref
from collections import Counter
from itertools import product

import internals
import numpy as np
import pytest

from keypeg import (
    Contradiction,
    Game,
    InvalidCode,
    InvalidFeedback,
    InvalidGame,
    KeypegError,
    Match,
    Solver,
    TooLarge,
    build,
    review,
)


def numbers(count):
    return [str(number) for number in range(1, count + 1)]


def higher_or_lower(secret, guess):
    return "higher" if int(secret) > int(guess) else "lower"


GUESSING = Game.from_codes(numbers(9), guesses=["0"], feedback=higher_or_lower)


def test_a_function_is_called_once_for_each_pair_and_is_not_kept():
    calls = Counter()

    def rule(secret, guess):
        calls[secret, guess] += 1
        return None if secret == guess else secret < guess

    game, kept = Game.from_codes(iter("ba"), guesses=["c"], feedback=rule), weakref.ref(rule)
    del rule
    assert (game.score("a", "b"), game.score("b", "b"), kept()) == (True, "win", None)
    assert calls == Counter(product("ab", "abc"))
    assert (game.pegs, game.size, game.symbols) == (1, 2, ("b", "a", "c"))
    assert game.decode(game.codes()) == ["b", "a"]


def test_each_peg_judged_alone_leaves_100_secrets():
    def each_alone(secret, guess):
        bulls = sum(a == b for a, b in zip(secret, guess, strict=True))
        return bulls, sum(each in secret for each in guess) - bulls

    codes = Game().decode(Game().codes())
    others = [code for code in codes if code != "1122"]
    game = Game.from_codes(
        codes, feedback=lambda secret, guess: each_alone(secret, guess) if guess == "1122" else 0
    )
    assert game.partition("1122") == Counter(each_alone(s, "1122") for s in others) | {"win": 1}
    for clue in [("1122", (1, 3)), ("1122", [1, 3]), "1122=(1, 3)", "1122=1,3"]:
        assert Solver(game, clues=[clue]).remaining == 100


@pytest.mark.parametrize(
    ("kind", "least", "most"),
    [("i1", -128, 127), ("u2", 0, 1500), ("i8", -(2**63), 2**63 - 1), ("u8", 2**64 - 9, 2**64 - 1)],
)
def test_a_table_is_the_function_that_looks_it_up(kind, least, most):
    table = np.random.default_rng(0).integers(least, most, (70, 50), kind, endpoint=True).T
    secrets, further, before = numbers(70)[:50], numbers(70)[50:], table.copy()
    game = Game.from_codes(secrets, guesses=further, feedback=table)
    same = Game.from_codes(
        secrets, guesses=further, feedback=lambda s, g: table[int(s) - 1, int(g) - 1]
    )
    told = {table.item(s, g) for s in range(50) for g in range(70) if s != g}
    assert (game, hash(game), game.replies) == (same, hash(same), (*sorted(told), "win"))
    assert {type(reply) for reply in same.replies[:-1]} == {int}
    assert (table == before).all()
    table[:] = 0
    assert game.score("3", "70") == before[2, 69]


def test_thousands_of_replies():
    game = Game.from_codes(numbers(60), feedback=lambda secret, guess: (int(secret), guess))
    solver = Solver(game, clues=["7=(60, '7')"])
    assert (len(game.replies), solver.suggest(), build(game).total) == (60 * 59 + 1, "60", 119)


def test_games_are_equal_if_their_codes_and_replies_are():
    def game(codes="abc", reply=1):
        return Game.from_codes(list(codes), feedback=lambda s, g: reply if s < g else 0)

    assert len({game(), game(), game("acb"), game(reply=2), game(reply="1"), game(reply=True)}) == 5
    assert game() == pickle.loads(pickle.dumps(game()))
    assert Game.from_codes({"ba", "ab"}) == Game.from_codes(["ab", "ba"])
    assert Game.from_codes(["ba", "ab"]) != Game.from_codes(["ab", "ba"])


def test_replies_come_out_in_built_in_types_and_go_in_as_they_came_or_as_text():
    told = [np.int8(-3), enum.StrEnum("Heat", "warm").warm, Game().score("1122", "1213"), "", ((),)]
    game = Game.from_codes(numbers(6), feedback=lambda secret, _: told[int(secret) % 5])
    assert repr(game.replies) == "(-3, '', 'warm', (1, 2), ((),), 'win')"
    for reply in game.replies:
        for given in (reply, str(reply)):
            assert Solver(game, clues=[("6", given)]).clues == [("6", reply)]
        assert Solver(game, clues=[f"6={reply}"]).clues == [("6", reply)]
    with pytest.raises(InvalidFeedback, match="reply 'hot'; its replies are -3, '', 'warm'"):
        Solver(game, clues=["6=hot"])


def test_a_reply_with_text_in_a_tuple_needs_no_quotes():
    game = Game.from_codes(numbers(6), feedback=lambda secret, _: (int(secret) % 2, "hot"))
    assert Solver(game, clues=["6=1,hot"]).clues == [("6", (1, "hot"))]


ODD = ["a", "A", " a", "a b", "a=b", "a,b", "é", "e\u0301", "#1", '"', "[a]", "x\ny", "\x1b[2J"]


@pytest.mark.parametrize("joiner", ["=", " = ", ": ", " -> ", "\t", " "])
def test_codes_and_replies_may_hold_any_sign(joiner):
    signs = ["<", ">", "=", "-", "too high", "x=1"]
    game = Game.from_codes(ODD, feedback=lambda secret, _: signs[ODD.index(secret) % 6])
    assert game.decode(game.encode(ODD)) == ODD
    for code, reply in product(ODD, signs):
        assert Solver(game, clues=[f"{code}{joiner}{reply}"]).clues == [(code, reply)]


def test_a_clue_with_two_readings_is_refused():
    game = Game.from_codes(["a", "a=b", "z"], feedback=lambda s, g: "b=c" if g == "a" else "c")
    with pytest.raises(InvalidFeedback, match="ambiguous"):
        Solver(game, clues=["a=b=c"])


def test_a_named_rule_takes_codes_as_they_stand_and_in_their_order():
    game = Game.from_codes(["b A", "a B", "A=b"], guesses=["👍🏽,a"], feedback="positions")
    assert (game.pegs, game.score("b A", "A=b"), game.score("a B", "👍🏽,a")) == (3, "Y-Y", "--Y")
    assert list(Solver(game).candidates()) == ["b A", "a B", "A=b"]
    assert Solver(game, clues=["A=b=Y-Y"]).suggest() == "b A"
    assert build(Game.from_codes(["21", "12", "11"]), strategy="simple").first == "21"
    for code in ("B A", "A b", "👍🏽,a", "b A ", 12):
        with pytest.raises(InvalidCode):
            game.score(code, "b A")


def at_pair(reply):
    return lambda secret, guess: reply if (secret, guess) == ("2", "3") else 1


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        (lambda s, g: 1 // (int(s + g) - 23), "raised ZeroDivisionError"),
        *((at_pair(each), "is not a str, an int") for each in (None, 1.0, [1], (1, 0.5), b"1")),
        *((at_pair(each), "is not a str, an int") for each in (10**5000, "\ud800", np.ones(2))),
        (at_pair("1"), "written like the reply 1"),
        (at_pair("win"), "kept for a guess that is the secret"),
    ],
)
def test_a_bad_function_is_refused_with_the_pair(rule, cause):
    with pytest.raises(InvalidGame, match=cause) as raised:
        Game.from_codes(numbers(4), feedback=rule)
    assert "the secret '2' and the guess '3'" in str(raised.value)


@pytest.mark.parametrize(
    ("secrets", "arguments", "cause"),
    [
        (["a", "b"], {"feedback": np.zeros((2, 3), int)}, r"shape \(2, 2\).*shape \(2, 3\)"),
        (["a", "b"], {"feedback": np.zeros((2, 2))}, "integer array.*float64"),
        (["a", "b"], {"feedback": [[1, 2], [3]]}, "integer array"),
        (["a", "b"], {"feedback": None}, "name of a rule.*not None"),
        (["a", "b"], {"feedback": "table"}, "no feedback rule"),
        (["a", "b", "a"], {}, "'a' is given 2 times"),
        (["a", "b"], {"guesses": ["b"]}, "every secret is a guess already"),
        (["a", ""], {}, "code 2 of the secrets is empty"),
        (["a", "bc"], {}, "'a' has 1 symbol and 'bc' has 2"),
        (["a" * 33], {}, "at most 32 pegs"),
        (["\ud800"], {}, "not valid Unicode"),
        (range(3), {}, r"map\(str, secrets\)"),
        ("abc", {}, "must be a list"),
        ([], {"guesses": ["a"]}, "no secrets"),
    ],
)
def test_bad_codes_and_tables_are_refused(secrets, arguments, cause):
    with pytest.raises(InvalidGame, match=cause):
        Game.from_codes(secrets, **arguments)


def test_what_is_too_large_is_refused(monkeypatch):
    def never(secret, guess):
        pytest.fail("the function was called")

    with pytest.raises(TooLarge, match="65,535 codes"):
        Game.from_codes(["0"], guesses=numbers(65_535), feedback=never)
    with pytest.raises(TooLarge, match="65,535 different replies"):
        Game.from_codes(numbers(257), feedback=lambda secret, guess: (secret, guess))
    internals.replace(monkeypatch, machine_memory=lambda: 10**12)
    with pytest.raises(TooLarge, match="limit is 400,000,000 pairs"):
        Game.from_codes(numbers(20_001), feedback=never)
    internals.replace(monkeypatch, machine_memory=lambda: 10**8)
    with pytest.raises(TooLarge, match=r"25,000,000 pairs.*memory"):
        Game.from_codes(numbers(5000), feedback=never)


def test_a_table_has_no_counts_and_no_reply_from_a_code_that_is_only_a_guess():
    with pytest.raises(KeypegError, match="no bulls and cows"):
        GUESSING.score_many(GUESSING.codes(), GUESSING.codes())
    with pytest.raises(InvalidCode, match="'0', which is only a guess"):
        GUESSING.partition("1", secrets=GUESSING.encode(["0"]))
    with pytest.raises(InvalidCode, match="'0' is no secret"):
        GUESSING.score("0", "1")


@pytest.mark.parametrize("seed", range(10))
def test_the_repairs_of_a_random_rule_are_all_that_can_be_applied(seed):
    rng, codes = random.Random(seed), numbers(12)
    told = {pair: rng.choice([0, 7, "x", (1, "y")]) for pair in product(codes, repeat=2)}
    game = Game.from_codes(codes[:9], guesses=codes[9:], feedback=lambda *pair: told[pair])

    def fitting(clues):
        return sum(all(game.score(s, g) == reply for g, reply in clues) for s in codes[:9])

    while fitting(clues := [(g, rng.choice(game.replies[:-1])) for g in rng.sample(codes, 3)]):
        pass
    wanted = [
        (row + 1, reply, left)
        for row, reply in product(range(3), game.replies)
        if (left := fitting([*clues[:row], (clues[row][0], reply), *clues[row + 1 :]]))
        and (reply != "win" or row == 2)
    ]
    with pytest.raises(Contradiction) as raised:
        Solver(game, clues=clues)
    assert pickle.loads(pickle.dumps(raised.value)).repairs == wanted


def test_a_review_of_a_guess_that_is_no_secret():
    moves = review(GUESSING, ["5", "0", "9=lower", "7"], secret="7")
    figures = [(move.feedback, move.remaining, move.possible) for move in moves]
    assert figures == [
        ("higher", 4, True),
        ("higher", 4, False),
        ("lower", 3, True),
        ("win", 1, True),
    ]


@pytest.mark.parametrize("level", internals.LEVELS)
def test_the_computer_wins_a_match(level):
    match, computer = Match(GUESSING, ["7"]), internals.Computer(GUESSING, level=level, seed=0)
    while not match.over:
        computer.observe(guess := computer.suggest(), match.guess(guess))
    assert pickle.loads(pickle.dumps(match)).clues()[-1] == ("7", "win")


def test_a_struck_code_stays_a_guess_only_if_it_was_played():
    struck = internals.strike(GUESSING, ["2", "5"], guessed=["5"])
    assert struck == Game.from_codes(list("1346789"), guesses=["5", "0"], feedback=higher_or_lower)
