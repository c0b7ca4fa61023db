"""`evaluate`, against published figures, exhaustion and `optimize`."""

import math
import random
import shutil
import sqlite3
from collections import Counter
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import closing
from itertools import permutations
from pathlib import Path

import pytest
import tabled
import twin
from exhaustion import Exhaustion
from internals import TaskLog, cut_finely, start_weakly, watch

from keypeg import (
    Evaluation,
    Game,
    Infeasible,
    InvalidCode,
    KeypegError,
    TooLarge,
    Tree,
    evaluate,
    optimize,
)

DATA = Path(__file__).parents[1] / "data"
OPENINGS = [
    Evaluation(guess, value, value, True, count)
    for guess, value, count in [
        ("1123", 5625, 720),
        ("1234", 5673, 360),
        ("1122", 5702, 90),
        ("1112", 5791, 120),
        ("1111", 6318, 6),
    ]
]


def random_question(seed, guesses, most):
    """A game of any rule, and a position with up to so many candidates if guesses tell much."""
    plain, rng = (tabled if seed % 2 else twin).random_game(seed // 2, guesses)
    telling = plain.rule not in ("bulls", "total") and len(plain.game.replies) > 8
    objective = rng.choice(["total", "total", "worst", "wins"])
    options = {
        "clues": plain.random_position(rng, most if telling else min(most // 2, 14)),
        "objective": objective,
        "max_guesses": rng.choice([1, 2, 3, 3, 4, 5] + [None] * 4 * (objective != "wins")),
        "candidates_only": rng.random() < 0.2,
    }
    return plain, rng, options


def exhausted(plain, clues, objective, max_guesses, candidates_only):
    """The value of each legal guess, in code order; None if it cannot be in time."""
    candidates, step = plain.fitting(clues), objective == "total"
    if getattr(plain, "hard", False):
        reference, start = tabled.HardExhaustion(plain, step, candidates_only), clues
        legal = plain.after(clues).guesses
    else:
        reference, start = Exhaustion(plain, candidates, step, candidates_only), candidates
        legal = plain.guesses
    left = max_guesses or len(candidates) + 1

    def value(guess):
        if objective == "worst":
            depths = range(1, left + 1)
            return next((d for d in depths if not reference.least(start, d, guess)), None)
        cost = reference.least(start, left, guess)
        return None if cost == math.inf else cost if step else len(candidates) - cost

    return {guess: value(guess) for guess in (candidates if candidates_only else legal)}


def cost(value, objective):
    return math.inf if value is None else -value if objective == "wins" else value


def is_honest(found, value, objective):
    bound, own = cost(found.bound, objective), cost(found.value, objective)
    return bound <= cost(value, objective) <= own and found.proven == (bound == own)


def every_class(game, **options):
    try:
        return evaluate(game, **options)
    except Infeasible:
        return None


def test_the_published_openings():
    assert evaluate(Game()) == OPENINGS
    assert [evaluate(Game(), top=top) for top in (1, 3, 99)] == [
        OPENINGS[:1],
        OPENINGS[:3],
        OPENINGS,
    ]


@pytest.mark.parametrize("seed", range(120))
def test_every_guess_matches_exhaustion(seed, monkeypatch):
    plain, rng, options = random_question(seed, 50, 16)
    values = exhausted(plain, **options)
    ranked = sorted(values, key=lambda guess: cost(values[guess], options["objective"]))
    expected = [Evaluation(guess, values[guess], values[guess], True, 1) for guess in ranked]
    if rng.random() < 0.6:
        start_weakly(monkeypatch)
    options |= {"threads": 1, "symmetry": rng.random() < 0.8, "time_limit": rng.choice([None, 1e6])}
    assert evaluate(plain.game, ranked, **options) == expected
    top = rng.randint(1, len(ranked))
    assert evaluate(plain.game, ranked[::-1], top, **options) == expected[:top]

    if (classes := every_class(plain.game, **options)) is None:
        assert set(values.values()) == {None}
        return
    assert [each._replace(count=1) for each in classes] == [
        each for each in expected if each.guess in {other.guess for other in classes}
    ]
    assert Counter(e.value for e in classes for _ in range(e.count)) == Counter(values.values())
    assert classes[0].guess == ranked[0]
    assert evaluate(plain.game, top=3, **options) == classes[:3]


@pytest.mark.parametrize("seed", range(40))
def test_fine_tasks_on_any_pool_match_optimize(seed, monkeypatch):
    plain, rng, options = random_question(seed, 250, 70)
    if (classes := every_class(plain.game, threads=1, **options)) is None:
        with pytest.raises(Infeasible):
            optimize(plain.game, **options)
        return
    assert classes[0].value == optimize(plain.game, **options).value
    for each in rng.choices([each for each in classes if each.value is not None], k=3):
        assert each.value == optimize(plain.game, first=each.guess, **options).value

    cut_finely(monkeypatch, rng.choice([2000, 30_000]))
    start_weakly(monkeypatch)
    top = rng.choice([1, 2, 3, 8])
    with ThreadPoolExecutor(2) as executor:
        for manner in {"threads": 3}, {"executor": executor}, {"time_limit": 1e6, "threads": 1}:
            assert evaluate(plain.game, top=top, **options | manner) == classes[:top]


@pytest.mark.parametrize("seed", range(24))
def test_each_sitting_is_honest_and_the_last_is_the_same(seed, tmp_path, monkeypatch):
    plain, rng, options = random_question(seed, 120, 36)
    objective = options["objective"]
    if (classes := every_class(plain.game, **options)) is None:
        options["max_guesses"] = None
        classes = evaluate(plain.game, **options)
    values, top = {each.guess: each.value for each in classes}, rng.choice([1, 3, 6])
    cut_finely(monkeypatch, 60_000)
    start_weakly(monkeypatch)
    tasks, found, sittings = TaskLog(monkeypatch), None, 0
    while found != classes[:top]:
        tasks.left, sittings = rng.randint(1, 3 + 10 * sittings), sittings + 1
        manner = {"checkpoint": tmp_path / "top.db", "threads": rng.randint(1, 3)}
        found = evaluate(plain.game, top=top, **options | manner)
        assert all(is_honest(each, values[each.guess], objective) for each in found)
        left_out = [cost(values[g], objective) for g in values.keys() - {e.guess for e in found}]
        assert all(cost(e.bound, objective) <= min(left_out, default=math.inf) for e in found)
        assert sittings < 100
    tasks.left = 0
    assert evaluate(plain.game, top=top, **options | manner) == found


@pytest.mark.parametrize(("pegs", "symbols"), [(3, "1234"), (4, "123"), (5, "12"), (2, "12345")])
@pytest.mark.parametrize("seed", range(4))
def test_classes_are_those_of_every_relabelling_and_partition(pegs, symbols, seed):
    plain = twin.board(pegs, symbols)
    clues = plain.random_clues(random.Random(seed), min(seed, 2))
    candidates = plain.fitting(clues)

    def relabelled(code, order, names):
        return "".join(names[symbols.index(code[peg])] for peg in order)

    keeping = [
        (order, names)
        for order in permutations(range(pegs))
        for names in permutations(symbols)
        if all(relabelled(code, order, names) in candidates for code in candidates)
    ]
    splits = {
        g: (g in candidates, sorted(plain.parts(candidates, g).values())) for g in plain.guesses
    }
    classes = {}
    for guess in plain.guesses:
        key = min(splits[relabelled(guess, *each)] for each in keeping)
        classes.setdefault(repr(key), []).append(guess)
    found = evaluate(plain.game, clues=clues, objective="wins", max_guesses=1)
    assert {e.guess: e.count for e in found} == {each[0]: len(each) for each in classes.values()}


def test_a_guess_that_tells_nothing_costs_one_more_for_each_secret():
    clues = ["1122=0,3"]
    (wasted,) = evaluate(Game(), ["1122"], clues=clues)
    assert wasted.value == wasted.bound == optimize(Game(), clues=clues).value + 16
    assert evaluate(Game(), clues=clues)[-1].value == wasted.value


def test_given_guesses_count_once_and_equivalents_stay_apart():
    found = evaluate(Game(), iter(["2211", "1 1 2 2", "1123", "1122"]))
    assert [each[:2] + each[4:] for each in found] == [
        ("1123", 5625, 1),
        ("1122", 5702, 1),
        ("2211", 5702, 1),
    ]
    assert evaluate(Game(), first="1122") == found[1:2]
    assert evaluate(Game(), []) == []


def test_guesses_that_cannot_be_in_time_come_last():
    found = evaluate(Game(), max_guesses=5)
    assert (found[0].value, found[-1]) == (5626, ("1111", None, None, True, 6))
    assert evaluate(Game(), ["1123"], max_guesses=4) == [("1123", None, None, True, 1)]
    with pytest.raises(Infeasible, match="within 4 guesses"):
        evaluate(Game(), max_guesses=4)


def test_only_guesses_that_beat_a_value_are_listed():
    assert evaluate(Game(), beat=5702) == OPENINGS[:2]
    assert evaluate(Game(), beat=5703, top=4) == OPENINGS[:3]
    assert evaluate(Game(), beat=5625) == []
    options = {"objective": "wins", "max_guesses": 3}
    best, second, *_ = evaluate(Game(), **options)
    assert evaluate(Game(), beat=second.value, **options) == [best]


def test_with_no_time_every_entry_is_honest():
    found = evaluate(Game(), time_limit=0)
    values = {each.guess: each.value for each in OPENINGS}
    assert len(found) == 5
    assert found[0].value is not None
    assert all(is_honest(each, values[each.guess], "total") and not each.proven for each in found)


def test_ctrl_c_leaves_the_list_so_far():
    class Interrupted(Executor):
        def submit(self, *task):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as raised:
        evaluate(Game(), top=2, executor=Interrupted())
    assert {e.guess: e.proven for e in raised.value.result} == {"1123": False, "1234": False}


def test_progress_ends_with_the_best_value():
    reports = []
    evaluate(Game(), top=2, progress=reports.append)
    assert (reports[-1].done, reports[-1].value, reports[-1].bound) == (1, 5625, 5625)


def test_the_guesses_share_one_memo(monkeypatch):
    made = watch(monkeypatch, "new_memos")
    evaluate(Game(), objective="worst", threads=2)
    assert len(made) == 1


HARD = Game(3, 4, feedback="positions", hard=True)


@pytest.mark.parametrize(
    ("game", "options", "error", "cause"),
    [
        (Game(), {"guesses": "1122"}, KeypegError, "list of codes"),
        (Game(), {"guesses": ["1127"]}, InvalidCode, "1127"),
        (Game(), {"guesses": ["1122"], "first": "1122"}, KeypegError, "only one"),
        (Game(), {"top": 0}, KeypegError, "top must be"),
        (Game(), {"top": True}, KeypegError, "top must be"),
        (Game(), {"objective": "wins"}, KeypegError, "max_guesses"),
        (Game(), {"clues": ["1122=4,0"]}, KeypegError, "is a win"),
        (
            Game(),
            {"guesses": ["1111"], "clues": ["1122=0,0"], "candidates_only": True},
            InvalidCode,
            "cannot be the secret",
        ),
        (HARD, {"guesses": ["222"], "clues": ["123=G--"]}, InvalidCode, "hard mode"),
        (Game(12, 12), {}, TooLarge, "searching"),
    ],
)
def test_refusals(game, options, error, cause):
    with pytest.raises(error, match=cause):
        evaluate(game, **options)


def test_a_checkpoint_serves_one_question(tmp_path):
    ranking, best = tmp_path / "a.db", tmp_path / "b.db"
    evaluate(Game(3, 3), top=2, checkpoint=ranking)
    optimize(Game(3, 3), checkpoint=best)
    before = ranking.read_bytes(), best.read_bytes()
    with pytest.raises(KeypegError, match="ranks guesses"):
        optimize(Game(3, 3), checkpoint=ranking)
    with pytest.raises(KeypegError, match="only the best strategy"):
        evaluate(Game(3, 3), checkpoint=best)
    for other in {"top": 3}, {"top": 2, "guesses": ["111", "112"]}:
        with pytest.raises(KeypegError, match="another ranking"):
            evaluate(Game(3, 3), checkpoint=ranking, **other)
    assert (ranking.read_bytes(), best.read_bytes()) == before
    with closing(sqlite3.connect(ranking)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (5,)


def test_a_stored_checkpoint_of_version_3_goes_on(tmp_path):
    path = shutil.copy(DATA / "checkpoint-v3.db", tmp_path)
    stored = [each[:3] for each in evaluate(Game(), top=3, checkpoint=path, time_limit=0)]
    assert stored == [("1123", 5663, 4986), ("1234", 5673, 4986), ("1122", 5727, 4986)]
    assert evaluate(Game(), top=3, checkpoint=path) == OPENINGS[:3]


def test_the_command_lists_the_top_and_saves_the_best(cli, tmp_path):
    ran = cli("optimize --top 3 --json --save", tmp_path / "best.json")
    assert ran.json["top"] == [each._asdict() for each in OPENINGS[:3]]
    assert (ran.json["first"], ran.json["value"], ran.json["proven"]) == ("1123", 5625, True)
    assert Tree.load(tmp_path / "best.json").total == 5625
    assert "top" not in cli("optimize --json").json
    assert "1111   too slow" in cli("optimize --top 5 --max-guesses 5").out
    stopped = cli("optimize --top 5 --time-limit 0")
    assert (stopped.status, "Not proven" in stopped.out, "?" in stopped.out) == (0, True, True)


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("--top 0", 2),
        ("--top 2 --beat 5000", 2),
        ("--top 2 --max-guesses 4", 1),
        ("--top 2 --max-guesses 4 --first 1122", 1),
        ("--top 2 --max-guesses 5 --time-limit 0", 3),
    ],
)
def test_the_command_fails_as_optimize_does(cli, line, status):
    assert cli(f"optimize {line}").status == status
