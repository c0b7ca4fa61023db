"""A user's program on the whole public API. .ci/run checks its types, and the tests run it."""

import math
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, assert_type

import numpy as np
from numpy.typing import NDArray

import keypeg
from keypeg import Game, Match, Node, Reply, Solver, Tree, cody

Indices = NDArray[np.unsignedinteger[Any]]
Clues = list[tuple[str, Reply]]


def make_games(rule: keypeg.RuleName) -> list[Game]:
    return [
        Game(3, 4, feedback=rule),
        Game.preset("mastermind"),
        Game(2, symbols=["red", "green", 3], repeats=False),
        Game.from_words(["forge", "float"], guesses=["crane"], feedback="positions", hard=True),
        Game.from_codes(["a", "bb"], feedback=lambda secret, guess: len(secret) - len(guess)),
        Game.from_codes(["a", "b"], feedback=np.eye(2, dtype=np.int64)),
        Game.from_dict(Game().to_dict()),
    ]


def score(game: Game, secret: keypeg.CodeLike) -> None:
    assert_type((game.pegs, game.colors, game.size), tuple[int, int, int])
    assert_type((game.repeats, game.guess_repeats), tuple[bool, bool])
    assert_type((game.leading_zero, game.hard), tuple[bool, bool])
    if game.feedback != "table":
        assert Game(game.pegs, symbols=game.symbols, feedback=game.feedback) == game
    reply: keypeg.Feedback = game.score(secret, game.random_secret(1))
    assert game.score(secret, [1, 2, 3]).bulls + reply.cows + keypeg.Marks("GY-").bulls > 0
    codes = assert_type(game.encode(game.decode(game.codes())), Indices)
    assert game.replies[int(game.score_pairs(codes, codes)[0])] == game.replies[-1]
    assert_type(game.score_table(codes, codes), Indices)
    assert_type(game.score_many(codes, codes)[0], NDArray[np.uint8])
    assert_type(game.partition(secret, secrets=codes), dict[Reply, int])


def solve(game: Game, strategy: keypeg.SolverStrategy, clues: list[keypeg.ClueLike]) -> None:
    solver = Solver.from_dict(Solver(game, strategy=strategy, clues=clues).to_dict())
    assert_type((solver.remaining, solver.in_hand), tuple[int | None, int])
    assert_type((solver.solved, solver.exact), tuple[bool, bool])
    assert_type(solver.outlook, keypeg.Outlook | None)
    assert_type(solver.candidates(), Iterator[str])
    assert_type(solver.candidate_array(), Indices)
    assert_type(solver.odds(), NDArray[np.float64])
    assert_type(solver.rank(3), list[keypeg.Rating])
    while guess := assert_type(solver.suggest(), str | None):
        assert_type(solver.rate(guess).entropy, float)
        assert_type(solver.partition(guess), dict[Reply, int])
        reply: keypeg.FeedbackLike = solver.hardest_reply(guess)
        solver.observe(guess, reply)
    assert_type(solver.copy(), Solver).undo()
    moves = keypeg.review(solver.game, solver.clues, strategy=strategy)
    assert_type(moves, list[keypeg.Reviewed])
    assert_type(moves[0].best, str | None)
    assert_type(moves[0].expected_guesses or moves[0].best_expected_guesses, float | None)
    assert_type((moves[0].exact, moves[0].sampled), tuple[bool, bool])


def walk(game: Game, strategy: keypeg.StrategyLike, form: keypeg.Format, file: Path) -> Tree:
    keypeg.build(game, strategy=strategy, first="112", threads=1).save(file)
    tree = Tree.load(file)
    tree.verify()
    assert_type((tree.game, tree.first, tree.draw(form, depth=2)), tuple[Game, str, str])
    assert_type((tree.total, tree.worst, tree.average), tuple[int, int, float])
    assert_type((tree.histogram, tree.clues), tuple[tuple[int, ...], Clues])
    node = tree.node(assert_type(tree.play("444"), Clues)[:1])
    assert_type((node.guess, node.possible), tuple[str, bool])
    assert_type((node.size, node.total, node.worst), tuple[int, int, int])
    assert assert_type(tree.root.children, Mapping[Reply, Node])[0, 0] == node
    return tree


def search(game: Game, objective: keypeg.Objective, file: Path) -> None:
    def enough(progress: keypeg.Progress) -> bool:
        return progress.value is not None and progress.value == progress.bound

    with ThreadPoolExecutor(1) as pool:
        result = keypeg.optimize(game, objective=objective, executor=pool, progress=enough)
    assert_type((result.tree, result.value, result.proven), tuple[Tree, int, bool])
    best = assert_type(
        keypeg.evaluate(game, top=2, objective=result.objective)[0], keypeg.Evaluation
    )
    assert_type((best.guess, best.value, best.count), tuple[str, int | None, int])
    keypeg.optimize(game, objective="cost", costs=(0, 0, 1, 2, 4, 8))
    keypeg.optimize(game, certificate=file, force=True)
    assert_type(keypeg.check(file, threads=2, progress=enough).cpu_seconds, float)
    assert_type(keypeg.best_known(game), keypeg.Result | None)
    assert_type(cody.solve_mastermind([[1, 1, 2, 2]], [[1, 0]], *cody.tables()), NDArray[np.int64])


def host(game: Game) -> None:
    match = Match.from_dict(Match(game, ["123", None], starter=0).to_dict())
    assert match.guess("111").bulls == match.guess("222", "1,0").bulls
    assert_type((match.game, match.starter, match.max_guesses), tuple[Game, int, int | None])
    assert_type((match.over, match.last_chance, match.turn), tuple[bool, bool, int | None])
    assert_type((match.clues(1), match.secret()), tuple[Clues, str | None])
    assert_type(match.copy(), Match).resign()
    assert_type(match.reveal(1, "333"), list[keypeg.FalseReply])
    assert_type((match.winner, match.cheat), tuple[int | None, int | None])


def weigh(game: Game) -> None:
    weighted = game.with_weights({"112": 2.5}, default=1).with_weights([1] * game.size)
    assert_type(weighted.weights, NDArray[np.int64] | None)
    solver = Solver(Game.from_language("en", pegs=3, feedback="positions"), unlisted=True)
    assert_type((solver.likeliest(3), solver.unlisted), tuple[list[tuple[str, float]], list[str]])


def solve_two(game: Game) -> None:
    many = keypeg.MultiSolver(game, 2)
    assert_type(many.suggest(), str | None)
    many.observe("112", [(1, 0), "0,1"])
    assert_type((many.solvers[0], many.solved), tuple[Solver, bool])
    assert_type(many.copy(), keypeg.MultiSolver).undo()


def bench(game: Game) -> None:
    tree = Tree.from_player(game, lambda candidates, clues: candidates[-1 if clues else 0])
    games = [[guess for guess, _ in tree.play(secret)] for secret in game.decode(game.codes())]
    assert Tree.from_games(game, games).total == tree.total
    assert_type(assert_type(keypeg.static(game, 2), keypeg.GuessSet).guesses, tuple[str, ...])


def recover(game: Game) -> list[keypeg.Repair] | type[Exception]:
    try:
        Solver(game, clues=[("111", (0, 0)), "111=1,0"])
    except keypeg.Contradiction as error:
        return error.repairs
    except (keypeg.InvalidCode, keypeg.InvalidFeedback) as error:
        assert_type(error.reason, str)
    except (keypeg.InvalidGame, keypeg.InvalidTree, keypeg.InvalidProof):
        return keypeg.KeypegError
    except (keypeg.TooLarge, keypeg.Infeasible, keypeg.Undecided):
        return keypeg.KeypegWarning
    return []


def mistakes(game: Game, tree: Tree) -> None:
    """Each must be flagged, as both checkers report a comment that silences nothing."""
    Solver(game, strategy="knuht")  # type: ignore
    keypeg.build(game, strategy="optimal")  # type: ignore
    keypeg.review(game, [], strategy="best")  # type: ignore
    Game(feedback="marks")  # type: ignore
    Game.from_words([], feedback="marks")  # type: ignore
    Game.from_codes([], feedback="marks")  # type: ignore
    keypeg.optimize(game, objective="average")  # type: ignore
    keypeg.evaluate(game, objective="average")  # type: ignore
    tree.draw("svg")  # type: ignore
    game.score(1122, 1234)  # type: ignore


def main(folder: Path) -> None:
    game, file = make_games("bulls-cows")[0], folder / "tree.json"
    known: keypeg.StrategyName = "most-parts"
    cost = assert_type(keypeg.part_cost(lambda n: n**1.5), keypeg.PartCost)
    score(game, "123")
    for strategy in (known, cost, keypeg.part_cost(math.log)):
        walk(game, strategy, "dot", file)
    solve(game, walk(game, lambda sizes: sizes.max(axis=1), "text", file), [])
    solve(game, "optimal", ["112=1,0", ("134", (0, 1))])
    search(game, "worst", folder / "it.proof")
    for use in (host, weigh, solve_two, bench):
        use(game)
    assert recover(game)
