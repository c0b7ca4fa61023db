import pickle
import threading

import internals
import numpy as np
import pytest
import twin

from keypeg import Game, InvalidCode, InvalidTree, KeypegError, TooLarge, Undecided, build


def guesses_of(tree, secrets):
    return {secret: [guess for guess, _ in tree.play(secret)] for secret in secrets}


@pytest.mark.parametrize("seed", range(120))
def test_trees_match_the_twin(seed, each_kernel):
    plain, rng = twin.random_game(seed, 130)
    strategy, only = rng.choice(list(twin.COSTS)), rng.random() < 0.25
    first = rng.choice([None, rng.choice(plain.secrets if only else plain.guesses)])
    games = plain.games(plain.secrets, twin.COSTS[strategy], only, first)
    for _ in each_kernel():
        tree = build(
            plain.game, strategy=strategy, first=first, candidates_only=only, threads=1 + seed % 3
        )
        assert guesses_of(tree, plain.secrets) == games
        assert tree.histogram == twin.histogram(games)
        assert tree.total == sum(map(len, games.values()))
        tree.verify()


@pytest.mark.parametrize("seed", range(24))
def test_a_function_is_followed_however_bad_it_is(seed):
    plain, _ = twin.random_game(seed, 40)
    tree = build(plain.game, strategy=lambda sizes: -sizes.max(axis=1), threads=1 + seed % 2)
    assert guesses_of(tree, plain.secrets) == plain.games(plain.secrets, lambda sizes: -max(sizes))


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("knuth", lambda sizes: sizes.max(axis=1)),
        ("expected-size", lambda sizes: (sizes**2).sum(axis=1) / 7),
        ("most-parts", lambda sizes: [10**30 - int(parts) for parts in (sizes > 0).sum(axis=1)]),
    ],
)
def test_a_function_can_play_a_named_strategy(name, function):
    assert build(Game(), strategy=function).histogram == build(Game(), strategy=name).histogram


def test_a_function_sees_a_column_for_each_reply():
    game, seen = Game(3, 2), []
    build(game, strategy=lambda sizes: seen.append(sizes.tolist()) or sizes.max(axis=1))
    assert seen[0][0] == [game.partition("111").get(reply, 0) for reply in game.replies]


@pytest.mark.parametrize(
    "function",
    [np.max, lambda sizes: sizes, lambda sizes: None, lambda sizes: sizes[:, 0] * np.nan, str],
)
def test_a_function_must_return_a_cost_for_each_row(function):
    with pytest.raises(KeypegError, match="one number for each"):
        build(Game(), strategy=function)


@pytest.mark.parametrize("threads", [1, 3])
def test_errors_in_the_users_functions_come_through(threads):
    before = set(threading.enumerate())
    with pytest.raises(ZeroDivisionError):
        build(Game(), strategy=lambda sizes: 1 / 0, threads=threads)
    with pytest.raises(ZeroDivisionError):
        build(Game(), progress=lambda progress: 1 / 0, threads=threads)
    assert set(threading.enumerate()) <= before


@pytest.mark.parametrize("strategy", twin.COSTS)
@pytest.mark.parametrize(
    "game",
    [Game(5, 6), Game(7, 3), Game(11, 2), Game(3, 17), Game(5, 5, feedback="bulls")],
    ids=repr,
)
def test_every_kernel_and_thread_count_gives_the_same_tree(game, strategy, each_kernel):
    secrets = game.decode(game.codes()[::101])
    trees = [build(game, strategy=strategy, threads=n) for n, _ in enumerate(each_kernel(), 1)]
    trees.append(build(game, strategy=strategy, threads=5))
    for tree in trees[1:]:
        assert tree.histogram == trees[0].histogram
        assert guesses_of(tree, secrets) == guesses_of(trees[0], secrets)


def test_a_tree_as_deep_as_it_is_large():
    assert build(Game(1, 3000)).histogram == (1,) * 3000


@pytest.mark.parametrize("threads", [1, 2])
def test_progress_runs_on_the_callers_thread_and_can_stop_the_build(threads):
    calls = []

    def record(progress):
        calls.append((threading.current_thread(), progress))

    build(Game(6, 6), threads=threads, progress=record)
    assert {thread for thread, _ in calls} == {threading.current_thread()}
    done = [progress.done for _, progress in calls]
    assert done == sorted(done)
    assert (done[0], done[-1], calls[0][1].value, calls[0][1].bound) == (0, 1, None, None)
    with pytest.raises(Undecided):
        build(Game(7, 8), threads=threads, progress=lambda progress: progress.done > 0)


def test_a_board_too_large_is_refused_with_the_memory_it_needs():
    with pytest.raises(TooLarge, match=r"need about [\d.]+ [TP]B"):
        build(Game(12, 12))
    with pytest.raises(TooLarge, match="bytes"):
        build(Game(32, 10_000))


@pytest.mark.parametrize(
    "arguments",
    [
        {"strategy": "best"},
        {"strategy": 3},
        {"threads": 0},
        {"threads": 1.5},
        {"progress": 3},
        {"first": "112"},
        {"candidates_only": "yes"},
    ],
)
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(KeypegError):
        build(Game(), **arguments)


def test_first_must_be_a_candidate_where_only_those_are_played():
    with pytest.raises(InvalidCode, match="candidates_only"):
        build(Game(repeats=False, guess_repeats=True), first="1122", candidates_only=True)


def test_a_tree_pickles():
    tree = pickle.loads(pickle.dumps(build(Game())))
    assert (tree.game, tree.total, tree.play("1122")) == (Game(), 5801, [("1122", (4, 0))])


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("guess", 86, "miscounts its secrets"),
        ("guess", 360, "no guess of its game"),
        ("reply", 13, "no secret leads"),
        ("depth", 1, "miscounts its guesses"),
        ("wins", False, "miscounts its secrets"),
    ],
)
def test_verify_notices_a_wrong_node(field, value, cause):
    tree = build(Game(repeats=False))
    internals.column(tree, field)[-1] = value
    with pytest.raises(InvalidTree, match=cause):
        tree.verify()


def test_verify_notices_depths_that_are_too_low():
    tree = build(Game(repeats=False))
    internals.column(tree, "depth")[:] -= 1
    with pytest.raises(InvalidTree, match="miscounts its guesses"):
        tree.verify()
