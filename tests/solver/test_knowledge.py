"""What a solver hands over of its candidates."""

from collections import Counter

import internals
import numpy as np
import pytest
import tabled
import twin

from keypeg import Game, InvalidCode, Solver, TooLarge


def assert_knows(solver, plain, rng):
    game, candidates = plain.game, plain.fitting(solver.clues)
    rows = solver.candidate_array()
    assert (rows.dtype, game.decode(rows)) == (game.codes().dtype, candidates)
    shares = [[np.mean(peg == symbol) for symbol in range(len(game.symbols))] for peg in rows.T]
    assert solver.odds().tolist() == shares
    legal = plain.after(solver.clues).guesses if game.hard else plain.guesses
    for guess in [*rng.choices(legal, k=4), candidates[0]]:
        sizes = Counter(plain.score(secret, guess) for secret in candidates)
        order = [reply for reply in game.replies if reply in sizes]
        assert list(solver.partition(guess).items()) == [(reply, sizes[reply]) for reply in order]
        going_on = [reply for reply in order if reply != plain.win] or order
        most = max(sizes[reply] for reply in going_on)
        assert solver.hardest_reply(guess) == next(r for r in going_on if sizes[r] == most)


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("games", [twin, tabled], ids=["packed", "tabled"])
def test_any_position_matches_the_twin(games, seed):
    plain, rng = games.random_game(seed, 200)
    if plain.rule == "positions" and plain.game.pegs > 9:  # Too many replies to list.
        plain = tabled.near_twins(rng, 40, 10, 8)
    clues = plain.random_position(rng, rng.choice([1, 5, 40, 200]))
    assert_knows(Solver(plain.game, clues=clues), plain, rng)


@pytest.mark.parametrize("seed", range(12))
def test_so_does_a_game_that_is_not_listed(seed, monkeypatch):
    internals.replace(monkeypatch, listed_bytes=0, move_work=100_000_000)
    plain, rng = twin.random_game(seed, 200)
    clues = plain.random_position(rng, len(plain.secrets) // 2 or 1)
    assert_knows(Solver(plain.game, clues=clues), plain, rng)


def test_the_array_is_the_callers_own():
    solver = Solver(Game.from_words(["ab", "ba"]))
    solver.candidate_array()[:] = 0
    assert solver.candidate_array().tolist() == [[0, 1], [1, 0]]


def test_marks_of_twenty_pegs_are_not_listed():
    words = ["a" * 20, "a" * 19 + "b", "b" * 20]
    solver = Solver(Game.from_words(words, feedback="positions"))
    assert list(solver.partition(words[0])) == ["-" * 20, "G" * 19 + "-", "G" * 20]


@pytest.mark.parametrize("call", [Solver.partition, Solver.hardest_reply])
def test_a_guess_must_be_legal(call):
    solver = Solver(Game(3, 3, feedback="positions", hard=True), clues=["112=G--"])
    for guess in ("333", "12", None):
        with pytest.raises(InvalidCode):
            call(solver, guess)


def test_a_huge_board_answers_from_its_sample():
    solver = Solver(Game(8, 12))
    parts = solver.partition("00112233")
    assert 1900 < sum(parts.values()) == solver.in_hand <= 2000
    assert parts[solver.hardest_reply("00112233")] == max(parts.values())
    assert solver.odds() == pytest.approx(np.full((8, 12), 1 / 12), abs=0.03)
    with pytest.raises(TooLarge, match="add clues"):
        solver.candidate_array()


def test_with_no_candidate_in_hand_nothing_is_sought(monkeypatch):
    internals.find_no_candidate(monkeypatch)
    solver = Solver(Game(8, 12), clues=["00112233=1,1"], time_limit=1000)
    internals.replace(monkeypatch, find_candidates=None)
    for call in (solver.odds, solver.candidate_array, lambda: solver.hardest_reply("01234567")):
        with pytest.raises(TooLarge):
            call()
