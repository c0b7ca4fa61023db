"""The checker trusts nothing of the search, and the manual names what it does trust."""

import re
import subprocess
import sys
from fnmatch import fnmatch
from pathlib import Path

import internals
import numpy as np
import pytest

from keypeg import Game, InvalidProof, TooLarge, check, optimize

MANUAL = Path(__file__).parents[2] / "docs/certificates.md"
WORDS = ["plumb", "grape", "stove", "crisp"]
NUMBERS = np.arange(9)
TRACED = """
import sys, keypeg
ran = set()
sys.setprofile(lambda frame, *_: ran.add(frame.f_code.co_filename))
for path in sys.argv[1:]:
    keypeg.check(path, threads=1)
sys.setprofile(None)
print(*(name[len(keypeg.__path__[0]) + 1 :] for name in ran if keypeg.__path__[0] in name))
"""


def test_the_manual_names_every_module_that_a_check_runs(tmp_path):
    searches = [
        (Game(3, 4), {"clues": ["112=1,0"], "first": "133"}),
        (Game(3, 4, repeats=False, guess_repeats=True, feedback="total"), {"objective": "worst"}),
        (Game(3, 3, feedback="positions", hard=True), {"clues": ["112=G--"]}),
        (Game.from_words(WORDS, guesses=["wharf"], same_letters="aá"), {}),
        (Game.from_codes(["1+2", "2+1", "3*1"], feedback="positions"), {}),
        (Game.from_codes(map(str, NUMBERS), feedback=np.gcd.outer(NUMBERS, NUMBERS)), {}),
    ]
    paths = [tmp_path / f"{number}.proof" for number in range(len(searches))]
    for path, (game, options) in zip(paths, searches, strict=True):
        optimize(game, certificate=path, **options)
    ran = subprocess.check_output([sys.executable, "-c", TRACED, *paths], text=True).split()
    named = re.findall(r"`(_[\w/.]+)`", MANUAL.read_text("utf-8").partition("## What you trust")[2])
    patterns = [f"{name}*" for name in named]
    unnamed = [each for each in ran if not any(fnmatch(Path(each).as_posix(), p) for p in patterns)]
    assert ("_check/check.py" in [Path(each).as_posix() for each in ran], unnamed) == (True, [])
    assert not any(name.startswith(("_search", "_partition", "_solver")) for name in named)


def test_a_code_that_the_search_never_listed_is_tried_by_the_checker(tmp_path, monkeypatch):
    """The best guess here cannot be the secret, and the search is given none but candidates."""
    game, listed = Game(), internals.get("list_board")
    least = optimize(game, clues=["1122=0,3"]).value

    def with_candidates_alone(rows, *others):
        listed(rows, *others)
        bulls, cows = game.score_many(rows, game.encode(["1122"]))
        rows[(bulls[:, 0] != 0) | (cows[:, 0] != 3)] = game.encode(["1122"])

    internals.replace(monkeypatch, list_board=with_candidates_alone)
    renamed = Game(symbols="abcdef")  # A game whose listing is not at hand.
    found = optimize(renamed, clues=["aabb=0,3"], symmetry=False, certificate=tmp_path / "it.proof")
    assert (found.proven, found.value > least) == (True, True)
    with pytest.raises(InvalidProof, match="claim 0"):
        check(tmp_path / "it.proof")


@pytest.mark.parametrize("memory", [1_000_000_000, 2_000_000_000])
def test_a_lack_of_memory_is_no_flaw(memory, tmp_path, monkeypatch):
    optimize(Game(5, 8), time_limit=0, certificate=tmp_path / "big.proof")
    internals.replace(monkeypatch, memory_limits=lambda: [memory])
    if memory > 1_500_000_000:  # What one thread may take.
        assert not check(tmp_path / "big.proof", threads=8).proven
    else:
        with pytest.raises(TooLarge, match="checking this certificate would need"):
            check(tmp_path / "big.proof")
