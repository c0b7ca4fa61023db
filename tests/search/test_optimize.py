import math
import threading
from itertools import combinations

import pytest
import twin
from exhaustion import Exhaustion
from internals import TaskLog, cut_finely, replace, start_weakly, watch

from keypeg import (
    Game,
    Infeasible,
    InvalidCode,
    KeypegError,
    Solver,
    TooLarge,
    Undecided,
    build,
    optimize,
)


def exhaustion(plain, candidates, objective, max_guesses, only, first):
    """The value, or None if no strategy is in time."""
    guesses = max_guesses or len(candidates) + 1
    reference = Exhaustion(plain, candidates, objective == "total", only)
    if objective == "worst":
        depths = range(1, guesses + 1)
        return next((d for d in depths if not reference.least(candidates, d, first)), None)
    cost = reference.least(candidates, guesses, first)
    return None if cost == math.inf else cost if objective == "total" else len(candidates) - cost


def value_by_play(tree, candidates, objective, max_guesses):
    lengths = [len(tree.play(secret)) for secret in candidates]
    if objective == "wins":
        return sum(length <= max_guesses for length in lengths)
    assert max(lengths) <= (max_guesses or math.inf)
    return sum(lengths) if objective == "total" else max(lengths)


def guesses_only_candidates(tree, plain, candidates):
    """Does every guess of every game fit all the replies before it?"""
    for secret in candidates:
        left = candidates
        for guess, reply in tree.play(secret):
            if guess not in left:
                return False
            left = plain.parts(left, guess)[reply]
    return True


def test_a_guess_that_a_later_reply_ruled_out_is_no_candidate():
    plain = twin.board(4, "1234")
    assert not guesses_only_candidates(build(plain.game), plain, plain.secrets)


@pytest.mark.parametrize("seed", range(400))
def test_optima_match_exhaustion(seed, each_kernel, monkeypatch):
    guesses, secrets = [(30, 27), (90, 18), (300, 14), (700, 11)][seed // 4 % 4]
    plain, rng = twin.random_game(seed, guesses)
    if plain.rule != "bulls-cows" or plain.game.pegs < 3:  # Exhaustion meets nearly every subset.
        secrets = 10
    clues = plain.random_position(rng, secrets)
    candidates = plain.fitting(clues)
    objective, only = rng.choice(["total", "total", "worst", "wins"]), rng.random() < 0.25
    max_guesses = rng.choice([1, 2, 3, 3, 4, 4, 5] + [None] * 5 * (objective != "wins"))
    first = rng.choice([None, None, rng.choice(candidates if only else plain.guesses)])
    expected = exhaustion(plain, candidates, objective, max_guesses, only, first)
    if seed % 3:
        start_weakly(monkeypatch)
    options = {"objective": objective, "max_guesses": max_guesses, "clues": clues, "first": first}
    options |= {"candidates_only": only, "memory": rng.choice([None, 0, 1000])}
    options["time_limit"] = rng.choice([None, 3600])  # With one, it widens, and steps the bound.
    if seed % 5 < 3:
        cut_finely(monkeypatch, rng.choice([0, 500, 5000]))
        options["threads"] = 2 if seed % 5 == 0 else 1
    for _ in each_kernel():
        if expected is None:
            with pytest.raises(Infeasible):
                optimize(plain.game, **options)
            continue
        result = optimize(plain.game, **options)
        assert (result.value, result.bound, result.proven) == (expected, expected, True)
        assert value_by_play(result.tree, candidates, objective, max_guesses) == expected
        assert result.tree.clues == clues
        if first:
            assert result.tree.first == first
        if only:
            assert guesses_only_candidates(result.tree, plain, candidates)
        result.tree.verify()


@pytest.mark.parametrize("seed", range(40))
def test_symmetry_memo_and_threads_change_no_value(seed, monkeypatch):
    """The same codes as a word list have no symmetry, and a memo that relabels nothing."""
    plain, rng = twin.random_game(4 * seed, 700)
    clues = plain.random_position(
        rng,
        {"bulls-cows": 200, "bulls": 24, "total": 24}[plain.rule] if plain.game.pegs > 2 else 16,
    )
    options = {"clues": clues, "candidates_only": rng.random() < 0.2}
    options |= rng.choice([{}, {"objective": "worst"}, {"objective": "wins", "max_guesses": 3}])
    words = Game.from_words(plain.secrets, guesses=plain.guesses, feedback=plain.rule)
    expected = optimize(words, threads=1, **options).value
    start_weakly(monkeypatch)
    cut_finely(monkeypatch, 200_000)
    for threads, memory, limit in [(1, None, None), (2, 20_000, None), (5, None, 3600)]:
        result = optimize(plain.game, threads=threads, memory=memory, time_limit=limit, **options)
        assert (result.value, result.proven) == (expected, True)


@pytest.mark.parametrize(
    ("game", "clue"),
    [(Game(5, 4), "11223=1,2"), (Game(6, 3), "112233=2,2"), (Game(5, 5), "11223=0,3")],
    ids=repr,
)
def test_runs_of_one_multiset_change_no_value(game, clue, each_kernel):
    """On a board such candidates are neighbours, which the kernel merges; in a list, seldom."""
    words = Game.from_words(game.decode(game.codes()))
    for _ in each_kernel():
        assert optimize(game, clues=[clue]).bound == optimize(words, clues=[clue]).bound


def test_a_board_too_sparse_for_a_bitmap_has_its_symmetries_checked_too():
    game, clues = Game(8, 8, repeats=False), ["12345678=6,2"]
    words = Game.from_words(game.decode(game.codes()))
    assert optimize(game, clues=clues).bound == optimize(words, clues=clues).bound


@pytest.mark.parametrize("seed", range(40))
def test_a_value_to_beat_ends_the_search_only_if_none_does(seed, monkeypatch):
    plain, rng = twin.random_game(seed, 90)
    clues = plain.random_position(rng, 14 if plain.rule == "bulls-cows" else 9)
    objective, max_guesses = rng.choice([("total", None), ("total", 9), ("worst", 9), ("wins", 2)])
    best = exhaustion(plain, plain.fitting(clues), objective, max_guesses, False, None)
    options = {"objective": objective, "max_guesses": max_guesses, "clues": clues}
    start_weakly(monkeypatch)
    cut_finely(monkeypatch, rng.choice([0, 500, 10**9]))
    worse = -1 if objective == "wins" else 1
    for beat in range(max(0, best - 3), best + 3) if best else ():
        result = optimize(plain.game, beat=beat, symmetry=seed % 2, **options)
        assert worse * result.bound <= worse * best <= worse * result.value
        assert result.proven if worse * best < worse * beat else worse * (result.bound - beat) >= 0


def test_a_weak_bound_takes_no_whole_proof(cli):
    found = cli("optimize --game 5x6 --beat 35000 --json").json
    assert 35_000 <= found["bound"] < 36_000 < found["value"]


@pytest.mark.parametrize(("flag", "openings"), [("", 3), ("--no-symmetry", 4**3)])
def test_with_no_symmetry_every_guess_is_a_branch_of_its_own(flag, openings, cli, monkeypatch):
    log = TaskLog(monkeypatch)
    cut_finely(monkeypatch, 1000)
    assert cli(f"optimize --game 3x4 --json {flag}").json["bound"] == 206
    assert log.openings() == openings


def test_a_position_hands_back_even_the_branches_that_its_cutoff_refutes(monkeypatch):
    """A later task may have a higher one. Counting alone refutes the opening 1111."""
    log = TaskLog(monkeypatch)
    cut_finely(monkeypatch, 1000)
    optimize(Game(4, 5), threads=2)
    assert log.openings() == 5


@pytest.mark.parametrize("threads", [1, 2, 3, 8])
@pytest.mark.parametrize("memory", [0, 5000, None])
def test_any_threads_and_memory_prove_the_same(threads, memory):
    before = set(threading.enumerate())
    assert optimize(Game(), threads=threads, memory=memory).bound == 5625
    assert optimize(Game(), max_guesses=5, threads=threads, memory=memory).bound == 5626
    assert set(threading.enumerate()) <= before


def test_the_memo_stays_within_its_memory(monkeypatch):
    made = watch(monkeypatch, "new_memo")
    for memory in (700_000, 10**8):
        optimize(Game(4, 9), memory=memory, candidates_only=True)
    assert 350_000 < made[0].result.size <= 700_000 < made[1].result.size < 10**7
    made.clear()
    replace(monkeypatch, short_proof=0)
    optimize(Game(4, 8), memory=350_000, candidates_only=True, time_limit=3600)
    assert made[0].result.size + 2 * max(beam.result.size for beam in made[1:]) <= 350_000


@pytest.mark.parametrize("objective", ["total", "worst"])
def test_with_no_time_there_is_still_a_tree(objective):
    result = optimize(Game(5, 6), objective=objective, time_limit=0)
    assert not result.proven
    assert result.bound <= {"total": 36721, "worst": 6}[objective] <= result.value
    result.tree.verify()


@pytest.mark.parametrize("threads", [1, 2])
def test_progress_closes_in_and_can_stop_the_search(threads):
    seen = []

    def progress(status):
        assert threading.current_thread() is threading.main_thread()
        seen.append(status)
        return bool(status.done) and status.bound > seen[0].bound

    result = optimize(Game(5, 6), threads=threads, progress=progress)
    values, bounds = [status.value for status in seen], [status.bound for status in seen]
    assert (values, bounds) == (sorted(values, reverse=True), sorted(bounds))
    assert bounds[0] < bounds[-1] == result.bound <= 36721 <= result.value == result.tree.total
    assert not result.proven
    assert result.value <= min(build(Game(5, 6), strategy=name).total for name in twin.COSTS)


@pytest.mark.parametrize(
    ("game", "one_step"),
    [(Game(5, 6), 37_087), pytest.param(Game(5, 8), 179_274, marks=pytest.mark.slow)],
    ids=repr,
)
def test_narrow_searches_beat_every_one_step_strategy_long_before_the_proof(game, one_step):
    result = optimize(game, progress=lambda status: (status.value or 10**6) < one_step)
    assert result.bound < result.value == result.tree.total < one_step
    result.tree.verify()


def test_a_stopped_search_for_wins_bounds_them_from_above():
    result = optimize(Game(5, 8), objective="wins", max_guesses=5, time_limit=0.5)
    assert sum(result.tree.histogram[:5]) == result.value < result.bound <= 8**5


def test_not_yet_found_is_not_impossible():
    with pytest.raises(Undecided):
        optimize(Game(), max_guesses=5, time_limit=0)


def test_a_tree_with_clues_plays_only_the_secrets_that_fit():
    tree = optimize(Game(), clues=[("1122", (0, 3))]).tree
    assert (tree.total, sum(tree.histogram)) == (41, 16)
    with pytest.raises(InvalidCode, match="clues"):
        tree.play("6666")


def test_a_guess_of_two_parts_can_be_the_best(monkeypatch):
    """No two words share a letter, and a guess can ask whether the secret is among any three."""
    letters = [[chr(0x4E00 + 3 * word + peg) for peg in range(3)] for word in range(17)]
    asks = [
        "".join(letters[word][peg] for peg, word in enumerate(words)).ljust(3, "x")
        for count in (2, 3)
        for words in combinations(range(17), count)
    ]
    game = Game.from_words(map("".join, letters), guesses=asks, feedback="bulls")
    start_weakly(monkeypatch)
    # Ask about three, and find them all; else about three more, and find two of them or two others.
    assert optimize(game, objective="wins", max_guesses=4).bound == 3 + 2 + 2


def test_one_peg_takes_no_search():
    assert optimize(Game(1, 800, feedback="total")).bound == 800 * 801 // 2
    assert optimize(Game(1, 800), objective="worst").bound == 800
    assert optimize(Game(1, 800), objective="wins", max_guesses=100).bound == 100


@pytest.mark.parametrize(
    "arguments",
    [
        {"objective": "best"},
        {"objective": "wins"},
        {"max_guesses": 0},
        {"memory": -1},
        {"beat": 1.5},
        {"symmetry": "no"},
        {"time_limit": "soon"},
        {"clues": ["1122=4,0"]},
        {"clues": ["1122=0,0"], "first": "1122", "candidates_only": True},
    ],
)
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(KeypegError):
        optimize(Game(), **arguments)


def test_a_board_too_large_is_refused():
    with pytest.raises(TooLarge):
        optimize(Game(12, 12))


def games(game, secrets, **options):
    lengths = []
    for secret in secrets:
        solver = Solver(game, **options)
        while (guess := solver.suggest()) is not None:
            assert solver.exact
            solver.observe(guess, game.score(secret, guess))
        lengths.append(len(solver.clues))
    return lengths


@pytest.mark.parametrize(("max_guesses", "total", "worst"), [(None, 5625, 6), (5, 5626, 5)])
def test_the_optimal_solver_meets_the_optimum(max_guesses, total, worst):
    secrets = Game().decode(Game().codes())
    lengths = games(Game(), secrets, strategy="optimal", max_guesses=max_guesses)
    assert (sum(lengths), max(lengths)) == (total, worst)


@pytest.mark.parametrize("seed", range(30))
def test_the_optimal_solver_wins_most_and_then_soonest(seed):
    plain, rng = twin.random_game(seed, 60)
    clues, left = plain.random_position(rng, 10), rng.randint(1, 5)
    candidates = plain.fitting(clues)
    options = {"strategy": "optimal", "clues": clues, "max_guesses": len(clues) + left}
    lengths = [length - len(clues) for length in games(plain.game, candidates, **options)]
    misses = plain.least(candidates, left, 0)
    assert sum(length > left for length in lengths) == misses
    if not misses:
        assert max(lengths) == exhaustion(plain, candidates, "worst", None, False, None)


def test_an_optimal_move_that_is_not_proved_is_not_exact():
    solver = Solver(Game(6, 6), strategy="optimal", time_limit=0.05)
    assert solver.rank(3)[0].guess == solver.suggest()
    assert not solver.exact


def test_a_solver_follows_a_tree_until_the_game_leaves_it():
    tree = optimize(Game()).tree
    secrets = Game().decode(Game().codes()[::13])
    assert games(Game(), secrets, strategy=tree) == [len(tree.play(secret)) for secret in secrets]
    assert Solver(Game(), strategy=tree, clues=["1122=1,0"]).suggest() == "1344"
    later = optimize(Game(), clues=["1122=1,0"], first="6543").tree
    assert Solver(Game(), strategy=later, clues=["1122=1,0"]).suggest() == "6543"
    assert Solver(Game(), strategy=later).suggest() == "1122"
    with pytest.raises(KeypegError, match="its game"):
        Solver(Game(4, 7), strategy=tree)
