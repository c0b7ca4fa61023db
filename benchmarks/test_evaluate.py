"""The value of each guess. Those of Wordle are in test_wordle.py, beside its proof."""

from measure import alternate, timed

from keypeg import Game, evaluate, optimize, review


def test_the_openings_of_mastermind(one_core, report):
    def run():
        assert [each.value for each in evaluate(Game(), threads=1)] == [
            5625,
            5673,
            5702,
            5791,
            6318,
        ]

    report("`evaluate`, all five openings of 4x6, CPU time", *alternate(timed(run)), " s", most=1)


def test_the_best_three_beside_the_best(one_core, report):
    game = Game(4, 8)
    runs = lambda: evaluate(game, top=3, threads=1), lambda: optimize(game, threads=1)
    top, proof = alternate(*map(timed, runs), rounds=3)
    detail = f"{top:.3g} s against {proof:.3g} s"
    report("`evaluate`, the best three of 4x8 over its proof", top / proof, detail=detail)


def test_a_review(one_core, report):
    clues = ["1234=1,1", "5566=0,1", "1155=0,0", "3632=4,0"]
    (seconds,) = alternate(timed(lambda: review(Game(), clues, strategy="optimal")))
    report("`review` with `optimal`, four moves of 4x6, CPU time", seconds, " s")
