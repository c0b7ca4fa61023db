"""Word games."""

import random
import time

import pytest
from measure import alternate, seconds, wall

from keypeg import Game, build

LETTERS = "оеаинтсрвлкмдпуяыьгзбчйхжшюцщэфъ"  # Commonest first, and drawn by Zipf's law.


def made_up_words(count):
    rng, weights, words = random.Random(0), [1 / (rank + 4) for rank in range(len(LETTERS))], {}
    while len(words) < count:
        words["".join(rng.choices(LETTERS, weights, k=5))] = None
    return list(words)


def test_trees(report):
    def tree(words):
        return wall(lambda: build(Game.from_words(words), threads=1))

    small, large = alternate(tree(made_up_words(5000)), tree(made_up_words(50_000)), rounds=3)
    report("Knuth tree of 5,000 five-letter words", small, " s", most=1)
    report("The same of 50,000, over 5,000", large / small, most=150, detail=seconds(large, small))


@pytest.mark.parametrize(
    ("form", "write", "most"),
    [
        ("", "\n".join, 3),
        (" in a table", lambda words: "word,n\n" + "".join(f"{w},12\n" for w in words), None),
        (" in source code", lambda words: f"const words = {words};", None),
    ],
)
def test_reading(form, write, most, report, tmp_path):
    (path := tmp_path / "words.txt").write_text(write(made_up_words(1_000_000)), "utf-8")
    started = time.perf_counter()
    assert Game.from_words(path).size == 1_000_000
    spent = time.perf_counter() - started
    report(f"Reading a million different words{form}", spent, " s", most=most)
