"""Secrets that are not equally likely. The weights of Wordle's words follow from their CRC-32."""

import pickle
import zlib
from pathlib import Path

import pytest
from measure import alternate, in_new_process, seconds, timed

from keypeg import Game, Solver, optimize

WEIGHTS = {"from 1 to 9": lambda c: 1 + c % 9, "by Zipf's law": lambda c: 10000 // (10 + c % 1000)}


def weighted(game, name):
    sums = (zlib.crc32(word.encode()) for word in game.decode(game.codes()))
    return game.with_weights([WEIGHTS[name](c) for c in sums])


@pytest.fixture
def wordle(lists):
    return Game.from_words(Path(lists[0]), guesses=Path(lists[1]), feedback="positions")


@pytest.mark.parametrize(
    ("name", "first", "total"),
    [("from 1 to 9", "salet", 38060), ("by Zipf's law", "slate", 326885)],
)
def test_an_opening(wordle, name, first, total, one_core, report):
    game = weighted(wordle, name)

    def search():
        assert optimize(game, first=first, threads=1).bound == total

    report(f"Wordle from {first}, with weights {name}", *alternate(timed(search)), " s")


def test_the_whole_game(wordle, one_core, report, tmp_path):
    def proof(game):
        (path := tmp_path / "game.pickle").write_bytes(pickle.dumps(game))
        out, megabytes = in_new_process(f"""
import pickle, keypeg
result = keypeg.optimize(pickle.load(open({str(path)!r}, "rb")), threads=1)
assert result.proven
print(result.cpu_seconds)
""")
        return float(out), megabytes

    plain, _ = proof(wordle)
    for name in WEIGHTS:
        spent, megabytes = proof(weighted(wordle, name))
        what = f"All of Wordle, with weights {name}"
        report(f"{what}, over none", spent / plain, most=3, detail=seconds(spent, plain))
        report(f"{what}, peak memory", megabytes, " MB", most=500)


def test_wiener(one_core, report):
    game = Game().with_weights({peg * 4: 0 for peg in "123456"}, default=1)

    def search():
        assert optimize(game, threads=1).bound == 5600

    report("4x6 with Wiener's weights", *alternate(timed(search)), " s", most=2)


def compare_hints(name, game, clues, report):
    def hint(game):
        return timed(lambda: Solver(game, strategy="entropy", clues=clues).suggest())

    ours, plain = alternate(hint(weighted(game, "from 1 to 9")), hint(game))
    what = f"A weighted hint of {name} after {' '.join(clues) or 'no clue'}, over a plain one"
    report(what, ours / plain, most=2, detail=seconds(ours, plain))


@pytest.mark.parametrize("clues", [[], ["crane=--Y-G"], ["adieu=-----"]], ids=str)
def test_a_hint(wordle, clues, one_core, report):
    compare_hints("Wordle", wordle, clues, report)


@pytest.mark.parametrize("clues", [[], ["11234=0,2"]], ids=str)
def test_a_hint_on_a_large_board(clues, one_core, report):
    compare_hints("5x8", Game(5, 8), clues, report)
