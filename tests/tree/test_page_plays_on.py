"""The page off its tree, in a real browser: it must leave the secrets that Python does."""

import random

import pytest
from trees import MARKED_TREES, OWN_TREES, TREES, grown

from keypeg import Feedback, Game, InvalidCode, Solver, build

PHONE = {"width": 360, "height": 640}
MORE = {
    "no leading zero": Game(3, 10, repeats=False, leading_zero=False),
    "guesses repeat": Game(3, 5, repeats=False, guess_repeats=True),
    "hard board": Game(3, 4, feedback="positions", hard=True),
    "weights": Game(3, 4).with_weights({"123": 9, "444": 0}, default=1),
    "accents": Game.from_words(["café", "cafa", "fáce", "feca"], pegs=4, same_letters="aá,eé"),
}
# Their codes or replies have control characters, which a page spells as escapes.
NAMES = sorted({*TREES, *MARKED_TREES, *OWN_TREES, *MORE} - {"odd replies"})

# Plays a guess of one's own, or the suggested one; gives a reply; and returns what is left.
TURN = """
const [own, reply] = arguments, by = (id) => document.getElementById(id);
if (own !== null) {
  by("own-guess").value = own;
  by("own-play").click();
}
const flaw = by("own-flaw").textContent;
if (flaw) return flaw;
const next = optionsAfter(position.at(-1)).find((each) => each.reply.id === reply);
move([...position, next]);
if (next.won) return [];
listLeft();
return [...by("secrets-left").querySelectorAll("bdi")].map((each) => each.textContent);
"""


def spelt(reply):
    return f"{reply.bulls},{reply.cows}" if isinstance(reply, Feedback) else str(reply)


def is_legal(solver, guess):
    try:
        return bool(solver.rate(guess))
    except InvalidCode:
        return False


@pytest.mark.parametrize("name", NAMES)
def test_it_leaves_the_secrets_that_python_does(page, name):
    tree = build(MORE[name]) if name in MORE else grown(name)
    game, chance = tree.game, random.Random(name)
    codes = game.decode(game.codes())
    page.open(tree.draw("html"), **PHONE)
    page.run("history.pushState = () => {}")  # A browser warns of so many moves at once.
    for _ in range(3):
        solver = Solver(game, clues=tree.clues)
        secret = chance.choice([*solver.candidates()])
        page.run("move([root])")
        while not solver.solved:
            own = None
            if len(solver.clues) < len(tree.clues) + 2:
                own = chance.choice([code for code in codes if is_legal(solver, code)])
            guess = own or page.run("return spell(position.at(-1))")
            solver.observe(guess, game.score(secret, guess))
            left = page.run(TURN, own, spelt(solver.clues[-1][1]))
            if not solver.solved:
                assert set(left) <= set(solver.candidates())
                assert len(left) == min(solver.remaining, 300)
            assert len(solver.clues) <= game.size + 3
        assert page.texts("#status")[0].startswith("Found")
    assert page.run("return document.documentElement.scrollWidth") <= PHONE["width"]


def enter(page, guess):
    if not page.find("#own-guess")[0].is_displayed():
        page.find("#own summary")[0].click()
    page.find("#own-guess")[0].clear()
    page.find("#own-guess")[0].send_keys(guess + "\n")


def test_a_player_types_a_guess_on_a_phone_and_a_reload_keeps_it(page):
    page.open(grown("mastermind").draw("html"), **PHONE)
    assert not page.find("#off")[0].is_displayed()
    enter(page, "1234")
    page.click("That is it")
    assert page.texts("#status") == ["Found 1234 in 1 guess."]
    page.click("Back")
    page.click("0 bulls, 0 cows")
    assert "left this page's strategy" in page.find("#off")[0].text
    assert "16 secrets left" in page.texts("#status")[0]
    board = page.board()
    page.browser.refresh()
    assert page.board() == board
    page.click("Restart")
    assert (page.board(), page.find("#off")[0].is_displayed()) == (["1122"], False)


@pytest.mark.parametrize(
    ("name", "address", "guess", "flaw"),
    [
        ("mastermind", "", "123", "has 3 symbols, and a guess has 4"),
        ("mastermind", "", "<b>7", "has a symbol that is not"),
        ("no repeats", "", "112", "repeats a symbol"),
        ("wordle", "", "chert", "is not one of this game's words"),
        ("hard wordle", "#match=-GGGG", "crane", "hard mode"),
        ("numbers", "", "22", "is not one of this game's codes"),
    ],
)
def test_a_bad_guess_is_named_and_loses_no_game(page, name, address, guess, flaw):
    page.open(grown(name).draw("html"), address, **PHONE)
    board = page.board()
    enter(page, guess)
    assert flaw in page.find("#own-flaw")[0].text
    assert page.board() == board


def test_it_goes_on_with_the_further_words(page):
    game = Game.from_words(["batch", "catch", "hatch"], guesses=["blimp"], feedback="positions")
    page.open(build(game, first="catch").draw("html"), "#catch=-----", **PHONE)
    assert page.texts("#status")[0].startswith("No listed secret fits. Play blimp")
    page.find("#replies button")[-1].click()
    assert page.texts("#status") == ["Found blimp in 2 guesses."]
