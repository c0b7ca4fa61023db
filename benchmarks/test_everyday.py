"""Wordle as a daily player meets it: with no files, past the list, and with several secrets."""

import json
import random
import subprocess
import sys
import time
from pathlib import Path
from statistics import mean

import pytest
from chromium import chromium, emulate
from measure import alternate, wall

from keypeg import Game, Match, MultiSolver, Solver, build


@pytest.fixture
def wordle(lists):
    return Game.from_words(Path(lists[0]), guesses=Path(lists[1]), feedback="positions")


def words_of(path):
    return Path(path).read_text().split()


def games(tree, secrets):
    return [[guess for guess, _ in tree.play(secret)] for secret in secrets]


def test_a_hint_with_no_files(report):
    command = [sys.executable, "-m", "keypeg", "hint", "--game", "wordle", "crane=--Y-G"]
    [spent] = alternate(wall(lambda: subprocess.check_output(command)))
    report("`keypeg hint --game wordle crane=--Y-G`", spent, " s", most=1)


def test_english_against_the_answers(lists, report):
    english = Game.from_language("en", pegs=5, feedback="positions")
    known = set(english.decode(english.codes())) & set(words_of(lists[0]))
    played, accepted = games(build(english), known), set(words_of(lists[1]))
    refused = mean(guess not in accepted for game in played for guess in game)
    what = f"English on the {len(known):,} answers that it knows"
    report(f"{what}, guesses", mean(map(len, played)), most=3.65)
    report(f"{what}, games over six", sum(len(game) > 6 for game in played), most=3)
    report(f"{what}, suggestions that Wordle refuses", 100 * refused, "%", most=1.5)


def test_familiar_words_after_adieu(wordle, lists, report):
    answers = set(words_of(lists[0]))
    played = games(build(wordle, strategy="low-average", first="adieu"), answers)
    report("After adieu, guesses", mean(map(len, played)), most=3.66)
    strange = mean(game[1] not in answers for game in played)
    report("After adieu, second guesses that are no answers", 100 * strange, "%", most=15)


def test_answers_that_the_list_lacks(wordle, lists, report):
    if not (later := Path(lists[0]).with_name("later.txt")).exists():
        pytest.skip("needs later.txt among the lists")
    newer = set(words_of(later)) & set(words_of(lists[1])) - set(words_of(lists[0]))
    host, lengths = Game.from_words(Path(lists[1]), feedback="positions"), []
    for secret in newer:
        solver = Solver(wordle, strategy="low-average", unlisted=True)
        while guess := solver.suggest():
            solver.observe(guess, host.score(secret, guess))
        lengths.append(len(solver.clues))
    what = f"Of {len(newer)} newer answers, those found within six"
    report(what, 100 * mean(length <= 6 for length in lengths), "%", least=95)


@pytest.mark.parametrize(("count", "most"), [(2, 4.8), (4, 6.95)])
def test_several_secrets(wordle, lists, count, most, one_core, report):
    chance, answers, lengths, slowest = random.Random(count), words_of(lists[0]), [], 0
    for _ in range(500):
        left, many = chance.sample(answers, count), MultiSolver(wordle, count)
        while any(left):
            started, guess = time.process_time(), many.suggest()
            many.observe(guess, [secret and wordle.score(secret, guess) for secret in left])
            slowest = max(slowest, time.process_time() - started)
            left = [None if secret == guess else secret for secret in left]
        lengths.append(len(many.clues))
    report(f"{count} secrets at once, guesses in 500 games", mean(lengths), most=most)
    report(f"{count} secrets at once, the slowest move", 1000 * slowest, " ms", most=50)


@pytest.mark.parametrize("kind", [Solver, Match])
def test_a_stored_game(wordle, kind, one_core, report):
    match = Match(wordle, ["house"])
    for guess in ("crane", "slate", "moist"):
        match.guess(guess)
    stored = match if kind is Match else Solver(wordle, clues=match.clues())
    text, started = json.dumps(stored.to_dict(with_game=False)), time.process_time()
    for _ in range(100):
        kind.from_dict(json.loads(text), game=wordle)
    what, spent = f"A stored {kind.__name__} of Wordle, restored", time.process_time() - started
    report(what, 10 * spent, " ms", most=2, detail=f"{len(text)} bytes")
    assert len(text) < 1000


@pytest.mark.parametrize(("name", "clue"), [("Wordle", "fuzzy=-----"), ("5x8", "11111=0,0")])
def test_the_page_off_its_tree(wordle, name, clue, report, tmp_path):
    path = tmp_path / "page.html"
    path.write_text(build(wordle if name == "Wordle" else Game(5, 8)).draw("html"))
    move = """
        const started = performance.now();
        history.replaceState(null, "", `#${arguments[0]}`);
        readAddress();
        return position.at(-1).off && (performance.now() - started) / 1000;
    """
    with chromium() as browser:
        emulate(browser)
        browser.get(path.as_uri())
        spent = browser.execute_script(move, clue)
    assert spent
    report(f"Page of {name}, its guess after {clue}", spent, " s", most=1)
    if name == "Wordle":
        report("Page of Wordle", path.stat().st_size // 1000, " kB", most=400)
