"""A certificate that does not prove its statement is refused, by its claim."""

import random
import re
import subprocess
import sys
from copy import deepcopy

import numpy as np
import plain_checker
import pytest
import tabled
import twin
from certificates import leb128, opened, sealed, written
from internals import caps_of_candidates, one_branch, replace, start_weakly, too_few_replies
from plain_checker import UNLIMITED, Claim

from keypeg import (
    Game,
    Infeasible,
    InvalidProof,
    InvalidTree,
    KeypegError,
    Tree,
    build,
    check,
    optimize,
)

SWAP = [0, 1, 2], [[1, 0, 2, 3, 4]]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "it.proof"


@pytest.fixture
def proof(path):
    optimize(Game(3, 5), threads=1, certificate=path)
    return opened(path)


def refusal(path, statement, claims):
    """The number of the claim that both checkers refuse, and our cause; or None."""
    path.write_bytes(data := written(statement, claims))
    try:
        check(path, threads=1)
    except Infeasible:
        pass
    except InvalidProof as error:
        number, cause = re.search(r"claim (\d+): (.*)", str(error)).groups()
        with pytest.raises(plain_checker.Refused, match=f"claim {number}:"):
            plain_checker.check(data)
        return int(number), cause
    plain_checker.check(data)
    return None


def test_an_unchanged_one_is_written_again_as_it_was(path, proof):
    assert written(*proof) == path.read_bytes()
    assert refusal(path, *proof) is None


def test_the_bound_raised_by_one(path, proof):
    statement, claims = proof
    statement["bound"] += 1
    assert refusal(path, statement, claims) == (0, "it is not what the certificate states")
    claims[0].lower += 1
    assert refusal(path, statement, claims) == (0, "it is not shown for the guess '112'")


def test_a_guess_with_letters_of_no_secret_is_tried(path):
    """On a board "bcy" would stand for it, but that is no word."""
    game = Game.from_words(["bat", "cat", "hat", "mat"], guesses=["bcz", "yyy"])
    optimize(game, certificate=path)
    statement, claims = opened(path)
    statement["bound"] += 1
    claims[0].lower += 1
    assert refusal(path, statement, claims) is not None


def test_a_claim_raised_above_its_cost(path, proof):
    (statement, claims), plain = proof, twin.board(3, "12345")
    assert len(claims) > 3
    for number, claim in [*enumerate(claims)][1:6]:
        witness, played = plain.guesses[claim.witness], [plain.guesses[g] for g in claim.played]
        clues = [(guess, plain.score(witness, guess)) for guess in played]
        raised = deepcopy(claims)
        raised[number].lower = optimize(plain.game, clues=clues).value + 1
        assert refusal(path, statement, raised)[0] == number


def test_a_dropped_claim(path, proof):
    statement, claims = proof
    user = next(n for n, claim in enumerate(claims) if len(claims) - 1 in dict(claim.premises))
    assert refusal(path, statement, claims[:-1]) == (user, "it rests on no later claim")
    claims[0].premises = []
    assert refusal(path, statement, claims)[0] == 0


def test_a_false_symmetry(path, proof):
    statement, claims = proof
    claims[1].symmetries.append(([0, 1, 2], [[4, 1, 2, 3, 0]]))
    assert refusal(path, statement, claims) == (1, "a relabelling does not keep its candidates")


def test_a_false_relabelling_of_a_premise(path, proof):
    statement, claims = proof
    claims[0].premises[0] = claims[0].premises[0][0], ([0, 1, 2], [[4, 0, 1, 2, 3]])
    assert refusal(path, statement, claims)[0] == 0


@pytest.mark.parametrize(
    ("game", "relabelling", "cause"),
    [
        (Game(3, 5), ([0, 1, 1], SWAP[1]), "merges"),
        (Game(3, 5), (SWAP[0], [[0, 0, 2, 3, 4]]), "merges"),
        (Game(3, 5), (SWAP[0], SWAP[1] * 3), "changes the game"),
        (Game(3, 5, feedback="bulls", repeats=False), (SWAP[0], SWAP[1] * 3), "changes the game"),
        (Game(3, symbols="01234", leading_zero=False), SWAP, "changes the game"),
        (Game(3, symbols="01234", leading_zero=False), ([1, 0, 2], [range(5)]), "changes the game"),
    ],
)
def test_a_relabelling_that_is_none_of_the_game(game, relabelling, cause, path):
    optimize(game, certificate=path, first=game.random_secret(0))
    statement, claims = opened(path)
    claims[0].symmetries.append(relabelling)
    number, told = refusal(path, statement, claims)
    assert number == 0
    assert cause in told


def test_claims_in_a_circle(path, proof):
    """Each of the two would follow from the other."""
    statement, claims = proof
    claims[0].premises.append((last := len(claims), None))
    false = Claim(UNLIMITED, 10_000, claims[1].witness, claims[1].played)
    claims += [deepcopy(false), deepcopy(false)]
    claims[last].premises, claims[last + 1].premises = [(last + 1, None)], [(last, None)]
    assert refusal(path, statement, claims)[0] == last
    claims[last].premises = [(last, None)]
    assert refusal(path, statement, claims) == (last, "it rests on no later claim")


def test_a_premise_that_had_fewer_guesses_left(path, proof):
    statement, claims = proof
    for claim in claims[1:]:
        claim.left = 2  # Then each is true, and says nothing of a longer game.
    assert refusal(path, statement, claims)[0] == 0


def test_the_claims_of_another_game(path):
    """With a right strategy for that game, so that only the claims are amiss."""
    optimize(Game(3, 4, feedback="bulls"), certificate=path)
    (harder, claims), easier = opened(path), path.with_name("easier")
    optimize(Game(3, 4), certificate=easier)
    assert refusal(path, opened(easier)[0] | {"bound": harder["bound"]}, claims)[0] == 0
    path.write_bytes(written(harder | {"game": opened(easier)[0]["game"]}, claims))
    with pytest.raises(InvalidProof, match="the tree"):
        check(path)


@pytest.mark.parametrize(
    ("options", "dropped"),
    [
        ({"first": "111"}, {"first": None}),
        ({"candidates_only": True}, {"candidates_only": False}),
    ],
)
def test_a_bound_for_some_strategies_is_none_for_all(options, dropped, path):
    optimize(Game(3, 5), certificate=path, **options)
    statement, claims = opened(path)
    assert refusal(path, statement | dropped, claims)


def test_a_bound_of_hard_mode_is_none_for_the_easy_game(path):
    words = [f"{letter}ight" for letter in "flmnrst"], ["flmnr"]
    optimize(tabled.marked(*words, hard=True).game, first="fight", certificate=path)
    statement, claims = opened(path)
    del statement["game"]["hard"]
    assert refusal(path, statement, claims)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"first": "111"}, "does not open with"),
        ({"candidates_only": True}, "cannot win"),
        ({"max_guesses": 3}, "takes more than"),
        ({"objective": "cost"}, "no certificate is for"),
        ({"objective": "wins", "max_guesses": 9, "bound": 3}, "below the wins"),
        ({"bound": None}, "max_guesses"),
        ({"bound": -1}, "bound"),
        ({"bound": 2**70}, "bound"),
        ({"version": 3}, "upgrade keypeg"),
        (
            {"clues": [["111", [0, 0]], ["111", [1, 0]]], "bound": None, "max_guesses": 2},
            "must leave from 1",
        ),
        ({"game": Game(8, 12).to_dict()}, "at most"),
    ],
)
def test_a_statement_that_does_not_fit(fields, cause, path, proof):
    path.write_bytes(written(proof[0] | fields, proof[1]))
    with pytest.raises(InvalidProof, match=cause):
        check(path)


@pytest.mark.parametrize("seed", range(120))
def test_no_change_proves_more_than_is_true(seed, path):
    """The bound is raised by one, and so is any claim that the checkers then ask for."""
    plain, rng = (twin, tabled)[seed % 2].random_game(seed, 48)
    options = rng.choice(
        [{}, {"max_guesses": 5}, {"objective": "worst"}, {"candidates_only": True}]
    )
    try:
        optimize(plain.game, clues=plain.random_position(rng, 16), certificate=path, **options)
    except Infeasible:
        optimize(plain.game, clues=plain.random_position(rng, 16), certificate=path)
    statement, claims = opened(path)
    statement["bound"] += 1
    claims[0].left += statement["objective"] == "worst"
    claims[0].lower += statement["objective"] == "total"
    for _ in range(4):
        number, _ = refusal(path, statement, claims)
        for later, _ in claims[number].premises:
            claims[later].left += statement["objective"] == "worst"
            claims[later].lower += statement["objective"] == "total"


@pytest.mark.parametrize(
    ("plant", "game", "objective"),
    [
        (too_few_replies, Game(4, 4, feedback="positions"), "total"),
        (caps_of_candidates, Game(3, 5), "total"),
        (caps_of_candidates, Game(), "total"),
        (caps_of_candidates, Game(), "worst"),
        (one_branch, Game(), "total"),
    ],
)
def test_a_search_with_an_unsound_bound_fails_its_certificate(
    plant, game, objective, path, monkeypatch
):
    """It "proves" that the best strategy does not exist."""
    true = optimize(game, objective=objective).value
    start_weakly(monkeypatch)
    plant(monkeypatch)
    replace(monkeypatch, cross_check=bool)
    wrong = optimize(game, objective=objective, beat=true + 1, certificate=path, threads=1)
    assert wrong.bound > true
    with pytest.raises(InvalidProof, match=r"claim \d+: it is not shown for the guess"):
        check(path)


ILLS = [f"{letter}ills" for letter in "bdfghkmp"]


def subset_forgery(path, game, left, members, played=(), lower=1, first=None, **options):
    """That the members miss so many with so many guesses left, so that no strategy wins in 3."""
    optimize(game, certificate=path, time_limit=0, **options)
    statement, _ = opened(path)
    statement |= {"bound": None, "max_guesses": 3, "first": first}
    number = plain_checker.Game(statement["game"]).number
    members, played = [number[each] for each in members], [number[each] for each in played]
    root = Claim(3, 1, number[ILLS[0]], count_guesses=False, subsets=[(1, None)])
    return statement, [root, Claim(left, lower, members[0], played, False, members)]


def test_a_subset_with_a_miss_proves_one(path):
    game = Game.from_words([*ILLS, "crane", "pudgy", "mouth"], feedback="positions")
    assert refusal(path, *subset_forgery(path, game, 3, ILLS[:3]))[0] == 1
    assert refusal(path, *subset_forgery(path, game, 3, ILLS)) is None


@pytest.mark.parametrize(
    ("left", "members", "played", "lower", "options"),
    [
        (1, ILLS[:2], [], 1, {}),  # It had too few guesses.
        (3, ILLS[:4], [], 0, {}),  # It misses none.
        (3, ILLS[:4], ["hills"], 1, {"hard": True}),  # It has more demands.
        (3, [ILLS[0]] * 4, [], 1, {}),
        (3, ["crane", "crate", "craze", "crave"], [], 1, {}),  # They are no secrets.
    ],
)
def test_a_subset_that_says_nothing_of_the_set(left, members, played, lower, options, path):
    """Two guesses tell these words apart."""
    further = ["bdfgz", "hkmpz", "crane", "crate", "craze", "crave"]
    game = Game.from_words(ILLS, guesses=further, feedback="positions", **options)
    assert optimize(game, objective="worst").value == 3
    assert refusal(path, *subset_forgery(path, game, left, members, played, lower))


def test_the_members_of_a_claim_are_a_set(path):
    game = Game.from_words(ILLS, feedback="positions")
    statement, claims = subset_forgery(path, game, 3, [*ILLS[:4], ILLS[0]])
    assert refusal(path, statement, claims) == (0, "a member is no candidate, or comes twice")


def test_a_subset_that_a_guess_splits_does_not_refute_it(path):
    game = Game.from_words(ILLS, guesses=["bdfgz", "hkmpz"], feedback="positions")
    assert refusal(path, *subset_forgery(path, game, 1, ["bills", "dills"], first="bdfgz"))
    assert refusal(path, *subset_forgery(path, game, 2, ILLS[2:], first="bills")) is None
    assert refusal(path, *subset_forgery(path, game, 2, ILLS[2:], first="bdfgz"))


def test_a_subset_that_a_guess_wins_does_not_refute_it(path):
    game = Game.from_words(ILLS[:1], feedback="positions")
    statement, claims = subset_forgery(path, game, 0, ILLS[:1], first="bills")
    statement["max_guesses"] = claims[0].left = 1
    assert refusal(path, statement, claims)


def test_a_subset_says_nothing_where_only_candidates_are_guessed(path):
    """The word "bdfgz" may be guessed on the whole set, and not on the subset."""
    game = Game.from_words([*ILLS[:4], "bdfgz"], feedback="positions")
    assert optimize(game, objective="worst", candidates_only=True).value == 2
    forgery = subset_forgery(path, game, 3, ILLS[:4], candidates_only=True)
    assert refusal(path, *forgery) == (0, "it may not rest on such a subset")


def test_a_total_is_no_number_of_misses(path):
    game = Game.from_words(ILLS, guesses=["bdfgz", "hkmpz"], feedback="positions")
    statement, claims = subset_forgery(path, game, 3, ILLS[:2])
    claims[1].count_guesses = True
    assert refusal(path, statement, claims) == (0, "it may not rest on such a subset")
    claims[0].premises, claims[0].subsets = claims[0].subsets, []
    assert refusal(path, statement, claims) == (0, "it rests on a cost of another kind")
    claims[0].count_guesses = True
    assert refusal(path, statement, claims) == (0, "it is not what the certificate states")


@pytest.mark.parametrize("size", [9, 13, 21])
def test_a_peel_proves_no_more_than_is_true(size, path):
    """Each guess tests two numbers, so peeling is all but exact."""
    numbers = np.arange(size)
    table = (numbers[:, None] == (numbers + 1) % size).astype("u1")
    worst = optimize(
        Game.from_codes(map(str, numbers), feedback=table), objective="worst", certificate=path
    ).value
    statement, claims = opened(path)
    assert (worst, len(claims)) == ((size + 1) // 2, 1)
    statement["bound"], claims[0].left = worst + 1, worst
    assert refusal(path, statement, claims)[0] == 0


def test_any_damage_is_refused(path, proof):
    data, rng = path.read_bytes(), random.Random(0)
    for place in rng.sample(range(len(data)), 100):
        for damaged in data[:place], data[:place] + bytes([data[place] ^ 1]) + data[place + 1 :]:
            path.write_bytes(damaged)
            with pytest.raises(InvalidProof):
                check(path)


def test_changed_claims_are_refused_or_still_a_proof(path):
    optimize(Game(3, 4, feedback="bulls"), certificate=path)
    data, rng, refused = path.read_bytes()[:-4], random.Random(0), 0
    for _ in range(600):
        changed = bytearray(data)
        for place in rng.choices(range(data.index(b"\n") + 1, len(data)), k=rng.randint(1, 3)):
            changed[place : place + rng.randrange(2)] = rng.choice(
                [b"", b"\0", b"\xff", rng.randbytes(1)]
            )
        path.write_bytes(sealed(bytes(changed)))
        try:
            assert check(path, threads=1).proven
        except InvalidProof:
            refused += 1
    assert refused > 300


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
@pytest.mark.unsanitized("a sanitizer takes memory of its own")
def test_hostile_files_take_little_memory(path):
    optimize(Game(5, 7), time_limit=0, certificate=path)
    statement, claims = opened(path)
    line, root = written(statement, [])[:-4], written(statement, claims[:1])[:-4]
    statement["bound"] = claims[0].lower = 90_000
    claims[0].premises = [(1, None)] * 10_000  # As sets, they would take 670 MB.
    files = [
        written(statement, [claims[0], Claim(9, 0, 0)]),
        sealed(root[:-2] + leb128(2**22)),
        sealed(line + b"\xff" * 100_000),
        sealed(line[:-2] + b', "x": ' + b"[" * 100_000 + b"\n"),
    ]
    for number, data in enumerate(files):
        path.with_name(str(number)).write_bytes(data)
    program = f"""if True:
        import keypeg, pytest
        for number in range({len(files)}):
            with pytest.raises(keypeg.InvalidProof):
                keypeg.check(str(number), threads=1)
        print(open("/proc/self/status").read())"""
    status = subprocess.check_output([sys.executable, "-c", program], text=True, cwd=path.parent)
    assert int(re.search(r"VmHWM:\s*(\d+) kB", status)[1]) < 300_000


def test_other_files_are_told_apart(path, proof):
    with pytest.raises(InvalidTree, match="it is a certificate"):
        Tree.load(path)
    build(Game(2, 2)).save(path)
    with pytest.raises(InvalidProof, match="replayed by verify"):
        check(path)
    with pytest.raises(KeypegError, match="cannot read") as raised:
        check(path.with_name("none"))
    assert not isinstance(raised.value, InvalidProof)
