from collections import Counter

import numpy as np
import pytest
import twin

from keypeg import Contradiction, InvalidCode, InvalidFeedback, cody

TABLES = m, mpc, mc, mpc5c, v = cody.tables()


def test_tables():
    plain = twin.board(4, "123456")
    assert v.tolist() == list(map(int, plain.secrets))
    assert m.tolist() == [list(map(int, code)) for code in plain.secrets]
    for row in range(0, 1296, 61):
        expected = [plain.score(plain.secrets[row], guess) for guess in plain.secrets]
        assert list(zip(mpc[row], mc[row], strict=True)) == expected
    np.testing.assert_array_equal(mpc5c, 5 * mpc + mc)


def test_every_secret_is_solved_in_five_in_any_order():
    lengths = Counter()
    for secret in np.random.default_rng(0).permutation(1296):
        mguess, mpegs = np.empty((0, 4)), np.empty((0, 2))
        while not len(mpegs) or mpegs[-1, 0] != 4:
            guess = cody.solve_mastermind(mguess, mpegs, *TABLES)
            (column,) = np.flatnonzero(v == guess @ [1000, 100, 10, 1])
            mguess = np.vstack([mguess, guess])
            mpegs = np.vstack([mpegs, [mpc[secret, column], mc[secret, column]]])
        lengths[len(mguess)] += 1
    assert lengths == {1: 1, 2: 6, 3: 54, 4: 572, 5: 663}


@pytest.mark.parametrize(
    ("mguess", "mpegs", "answer"),
    [
        ([[1, 2, 1, 2], [3, 3, 4, 5]], [[0, 0], [0, 0]], [6, 6, 6, 6]),
        ([[1, 2, 1, 2], [3, 3, 4, 5], [3, 6, 5, 6]], [[0, 0], [1, 0], [2, 1]], [6, 6, 5, 5]),
        ([1, 2, 3, 4], [4, 0], [1, 2, 3, 4]),
    ],
)
def test_given_clues_are_solved_in_one(mguess, mpegs, answer):
    assert cody.solve_mastermind(mguess, mpegs).tolist() == answer


@pytest.mark.parametrize("empty", [[], [[]], np.empty((0, 0)), np.empty((0, 4)), np.empty((3, 0))])
def test_the_answer_depends_on_the_arguments_alone(empty):
    cody.solve_mastermind(empty, empty)[:] = 0
    assert cody.solve_mastermind(empty, empty).tolist() == [1, 1, 2, 2]


@pytest.mark.parametrize(
    ("mguess", "mpegs", "error"),
    [
        ([[0, 1, 2, 3]], [[0, 0]], InvalidCode),
        ([[1, 2, 3]], [[0, 0]], InvalidCode),
        ([[1.5, 2, 3, 4]], [[0, 0]], InvalidCode),
        ([[np.nan, 2, 3, 4]], [[0, 0]], InvalidCode),
        (None, None, InvalidCode),
        ([[1, 2, 3, 4]], [], InvalidFeedback),
        ([[1, 2, 3, 4]], [[3, 1]], InvalidFeedback),
        ([[1, 1, 1, 1]], [[0, 1]], Contradiction),
    ],
)
def test_bad_histories_are_refused(mguess, mpegs, error):
    with pytest.raises(error):
        cody.solve_mastermind(mguess, mpegs)
