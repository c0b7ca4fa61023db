"""One guess goes to several secrets at once."""

import pickle

import pytest
from trees import grown, wordle

from keypeg import Contradiction, Game, InvalidFeedback, InvalidGame, MultiSolver


@pytest.mark.parametrize(
    "game", [Game(3, 4), Game(3, 3, feedback="bulls"), wordle(), grown("numbers").game], ids=str
)
@pytest.mark.parametrize("count", [1, 2, 4])
def test_every_secret_is_found_and_a_known_one_at_once(game, count):
    codes = game.decode(game.codes())
    for seed in range(4):
        secrets = [game.random_secret(10 * seed + place) for place in range(count)]
        many, played = MultiSolver(game, count), []
        while guess := many.suggest():
            known = [s.suggest() for s in many.solvers if s.remaining == 1 and not s.solved]
            assert guess in known or not known
            many.observe(guess, [None if s in played else game.score(s, guess) for s in secrets])
            played.append(guess)
            for secret, solver in zip(secrets, many.solvers, strict=True):
                told = [(each, game.score(secret, each)) for each, _ in solver.clues]
                fitting = [c for c in codes if all(game.score(c, g) == r for g, r in told)]
                assert [*solver.candidates()] == fitting
        assert many.solved
        assert len(set(played)) == len(played)
        assert set(secrets) <= set(played)


@pytest.mark.parametrize(
    ("replies", "error", "cause"),
    [
        ("1,0", InvalidFeedback, "1 reply for 2 secrets"),
        ("1,0/1,0", InvalidFeedback, "secret 1 is found already"),
        ("/", InvalidFeedback, "secret 2 is not found yet"),
        ("/many", InvalidFeedback, "secret 2: "),
        ("/4,0", Contradiction, "secret 2: "),
    ],
)
def test_bad_replies_change_nothing(replies, error, cause):
    many = MultiSolver(Game(), 2, clues=["1122=4,0/0,0"])
    with pytest.raises(error, match=cause):
        many.observe("1344", replies)
    assert many.clues == [("1122", ((4, 0), (0, 0)))]


def test_copies_go_on_by_themselves():
    many = MultiSolver(Game(), 2, clues=["1122=4,0/0,0", "3344=/1,1"])
    for other in (many.copy(), pickle.loads(pickle.dumps(many))):
        assert (other.clues, other.suggest()) == (many.clues, many.suggest())
        other.undo()
        assert (len(other.clues), len(many.clues)) == (1, 2)


def test_hard_mode_is_refused():
    with pytest.raises(InvalidGame, match="hard"):
        MultiSolver(wordle(hard=True), 2)
