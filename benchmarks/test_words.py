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


FORMS = {
    "one on a line": "\n".join,
    "in a table": lambda words: "word,count\n" + "".join(f"{word},12\n" for word in words),
    "in source code": lambda words: f"const words = {words};",
}


@pytest.mark.parametrize("form", FORMS)
def test_reading(form, report, tmp_path):
    (path := tmp_path / "words.txt").write_text(FORMS[form](made_up_words(1_000_000)), "utf-8")
    started = time.perf_counter()
    assert Game.from_words(path).size == 1_000_000
    report(
        f"Reading a million different words, {form}", time.perf_counter() - started, " s", most=3
    )
