"""Marks for each place, and hard mode."""

import json
import pickle
import random
from itertools import product

import pytest
import twin
from internals import LEVELS, Computer, legal_and_fitting

from keypeg import (
    Contradiction,
    Game,
    InvalidCode,
    InvalidFeedback,
    InvalidGame,
    Marks,
    Match,
    Solver,
    TooLarge,
    review,
)

WORDS = ["abide", "erase", "geese", "seeds", "slate", "speed", "those", "spree", "eases"]
EASY = Game.from_words(WORDS, feedback="positions")
HARD = Game.from_words(WORDS, feedback="positions", hard=True)


@pytest.mark.parametrize(
    ("secret", "guess", "marks"),
    [
        ("those", "geese", "---GG"),
        ("abide", "speed", "--Y-Y"),
        ("erase", "speed", "Y-YY-"),
        ("lolly", "allol", "-YGYY"),
        ("добро", "добор", "GGGYY"),
    ],
)
def test_greens_come_first_and_then_yellows_from_the_left(secret, guess, marks):
    game = Game.from_words([secret], guesses=[guess], feedback="positions")
    assert game.score(secret, guess) == twin.marks(secret, guess) == marks
    assert game.partition(guess) == {marks: 1}


def test_marks_are_a_str_with_counts():
    marks = EASY.score("erase", "eases")
    assert (type(marks), repr(marks), marks.bulls, marks.cows) == (Marks, "Marks('GYYY-')", 1, 3)
    assert (json.dumps(marks), str(marks)) == ('"GYYY-"', "GYYY-")
    assert type(pickle.loads(pickle.dumps(marks))) is Marks


@pytest.mark.parametrize("pegs", [1, 2, 5, 12, 20])
def test_every_way_to_score_agrees_with_the_twin(pegs):
    rng, game = random.Random(pegs), Game(pegs, 4, feedback="positions")
    codes = ["".join(rng.choices("1234", k=pegs)) for _ in range(40)]
    plain, rows = twin.Twin(game, codes, codes, "positions"), game.encode(codes)
    bulls, cows = game.score_many(rows, rows)
    for column, guess in enumerate(codes):
        told = [game.score(secret, guess) for secret in codes]
        assert told == [twin.marks(secret, guess) for secret in codes]
        assert bulls[:, column].tolist() == [marks.bulls for marks in told]
        assert cows[:, column].tolist() == [marks.cows for marks in told]
        sizes = {marks: len(part) for marks, part in plain.parts(codes, guess).items()}
        assert game.partition(guess, secrets=rows) == sizes


def in_order(replies):
    return tuple(sorted(replies, key=lambda marks: [*map("-YG".index, marks)]))


@pytest.mark.parametrize(
    ("pegs", "colors"), [(1, 1), (1, 2), (2, 2), (3, 1), (6, 2), (3, 3), (5, 3), (4, 4), (3, 4)]
)
def test_the_replies_of_a_board_are_those_that_occur(pegs, colors):
    repeats = [(True, True), (False, False), (False, True)][: 1 if pegs > colors else 3]
    for (secret, guess), zero in product(repeats, [True, False][:colors]):
        plain = twin.board(pegs, "0123"[:colors], secret, guess, zero, "positions")
        occur = set().union(*map(plain.game.partition, plain.guesses))
        assert plain.game.replies == in_order(occur)


def test_the_replies_of_words_are_those_that_their_length_allows_unless_they_are_long():
    assert (len(EASY.replies), EASY.replies[0], EASY.replies[-1]) == (238, "-----", "GGGGG")
    words = ["characteristically", "interchangeability", "oversimplification"]
    occur = {twin.marks(*pair) for pair in product(words, repeat=2)}
    assert Game.from_words(words, feedback="positions").replies == in_order(occur)


def test_limits():
    with pytest.raises(InvalidGame, match="at most 20 pegs"):
        Game(21, 2, feedback="positions")
    with pytest.raises(TooLarge, match="3,486,784,401 replies"):
        _ = Game(20, 2, feedback="positions").replies


@pytest.mark.parametrize("rule", ["bulls-cows", "bulls", "total", lambda secret, guess: 0])
def test_hard_mode_needs_marks(rule):
    with pytest.raises(InvalidGame, match=r"hard mode.*feedback='positions'"):
        Game.from_codes(WORDS, feedback=rule, hard=True)


def test_hard_mode_is_part_of_the_game():
    board = Game(4, 6, feedback="positions", hard=True)
    assert eval(repr(board)) == board != Game(4, 6, feedback="positions")
    assert pickle.loads(pickle.dumps(HARD)) == HARD != EASY
    struck = Game.from_words([*WORDS, "crane"], feedback="positions", hard=True, without=["crane"])
    assert (struck, hash(struck)) == (HARD, hash(HARD))


def test_a_guess_that_breaks_hard_mode_names_the_letter_and_the_clue():
    for guess in ("geese", "seeds", "speed"):
        assert Solver(HARD, clues=["speed=Y-YY-", (guess, HARD.score("erase", guess))]).remaining
    with pytest.raises(InvalidCode, match=r"'slate' must hold 'e' 2 times.* 1 \(speed=Y-YY-\)"):
        Solver(HARD, clues=["speed=Y-YY-", "slate=Y-G-G"])
    solver = Solver(HARD, clues=["those=---GG"])
    with pytest.raises(InvalidCode, match="must keep 's' in place 4"):
        solver.observe("slate", "Y-G-G")
    assert len(solver.clues) == 1
    assert Solver(EASY, clues=["speed=Y-YY-", "slate=Y-G-G"]).remaining == 1


@pytest.mark.parametrize("seed", range(10))
def test_legal_and_fitting_codes_agree_with_the_twin(seed):
    rng, plain = random.Random(seed), twin.board(5, "abc", rule="positions")
    game = Game(5, symbols="abc", feedback="positions", hard=True)
    secret, clues = rng.choice(plain.secrets), []
    for _ in range(3):
        legal = [twin.is_legal(clues, code) for code in plain.guesses]
        assert legal_and_fitting(game, clues) == (legal, plain.fitting(clues))
        for code in (code for code, ok in zip(plain.guesses, legal, strict=True) if not ok):
            if rng.random() < 0.1:
                with pytest.raises(InvalidCode, match="hard mode"):
                    Solver(game, clues=[*clues, (code, "-----")])
        guess = rng.choice([code for code, ok in zip(plain.guesses, legal, strict=True) if ok])
        clues.append((guess, twin.marks(secret, guess)))


def is_playable(clues, hard):
    if any(marks == "GGGG" for _, marks in clues[:-1]):
        return False
    return not hard or all(twin.is_legal(clues[:at], clues[at][0]) for at in range(len(clues)))


@pytest.mark.parametrize("hard", [False, True])
def test_the_repairs_are_all_that_can_be_applied(hard):
    rng, plain = random.Random(1), twin.board(4, "abc", rule="positions")
    game, tried = Game(4, symbols="abc", feedback="positions", hard=hard), 0
    while tried < 15:
        clues = [(rng.choice(plain.guesses), rng.choice(game.replies)) for _ in range(2)]
        if plain.fitting(clues) or not is_playable(clues, hard):
            continue
        tried, wanted = tried + 1, []
        for row, marks in product(range(2), game.replies):
            mended = [*clues[:row], (clues[row][0], marks), *clues[row + 1 :]]
            if is_playable(mended, hard) and (left := plain.fitting(mended)):
                wanted.append((row + 1, marks, len(left)))
        wanted.sort(key=lambda each: sum(map(str.__ne__, each[1], clues[each[0] - 1][1])))
        with pytest.raises(Contradiction) as raised:
            Solver(game, clues=clues)
        assert raised.value.repairs == wanted


@pytest.mark.parametrize(
    ("clue", "error", "cause"),
    [
        ("speed=GGGGY", InvalidFeedback, "the last one cannot be out of place"),
        ("speed=GGYG", InvalidFeedback, "has 4 marks, and a code has 5 pegs"),
        ("speed=---Y-", Contradiction, "in clue 1, a yellow 'e' follows a grey one"),
        ("speed=GGYYG", Contradiction, "no other place for the yellow 'e'"),
        ("speed=GGGYY", Contradiction, "secret may also be missing from the word list"),
    ],
)
def test_marks_that_no_secret_gives_name_the_cause(clue, error, cause):
    with pytest.raises(error, match=cause):
        Solver(EASY, clues=[clue])


def test_a_match_holds_each_player_to_their_own_clues():
    match = Match(HARD, ["erase", None], starter=0)
    assert match.guess("speed") == "Y-YY-"
    assert match.guess("slate", "🟨⬛⬛⬛🟩") == "Y---G"
    with pytest.raises(InvalidCode, match="hard mode"):
        match.guess("slate")
    match = pickle.loads(pickle.dumps(match))
    assert (match.guess("erase"), match.last_chance) == ("GGGGG", True)
    assert match.reveal(1, "abide") == [(1, "slate", "Y---G", "--Y-G")]


def test_a_review_in_hard_mode():
    first, second, _ = review(HARD, ["speed", "geese", "erase"], secret="erase")
    assert (first.feedback, second.ruled_out_by) == ("Y-YY-", 1)
    assert twin.is_legal([("speed", "Y-YY-")], second.best)


@pytest.mark.parametrize("level", LEVELS)
def test_the_computer_keeps_to_hard_mode(level):
    game = Game(4, 3, feedback="positions", hard=True)
    for seed in range(8):
        match = Match(game, [game.random_secret(seed)])
        computer = Computer(game, level=level, seed=seed)
        while not match.over:
            computer.observe(guess := computer.suggest(), match.guess(guess))
        assert match.winner == 0
