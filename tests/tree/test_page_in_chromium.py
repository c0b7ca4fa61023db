"""The page, in a real browser."""

import pytest
from chromium import chromium, emulate
from trees import TREES, games, grown

from keypeg import Game, build

# WebDriver's codes for keys.
TAB, ENTER, END, HOME, LEFT, UP, RIGHT, DOWN = "\ue004\ue007\ue010\ue011\ue012\ue013\ue014\ue015"

# Clicks the button with these key pegs for each reply of each game, and returns the boards.
PLAY = """
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const told = (button) => [all(".bull", button).length, all(".cow", button).length];
return arguments[0].map((replies) => {
  all("#restart")[0].click();
  for (const reply of replies) all("#replies button").find((b) => `${told(b)}` == reply).click();
  return all("#board li").map((row) => [all(".code", row)[0].textContent, told(row)]);
});
"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


class Page:
    def __init__(self, browser, path):
        self.browser, self.path, self.run = browser, path, browser.execute_script

    def open(self, html, **screen):
        self.path.write_text(html, "utf-8")
        emulate(self.browser, **screen)
        self.browser.get(self.path.as_uri())

    def find(self, selector):
        return self.browser.find_elements("css selector", selector)

    def texts(self, selector):
        program = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        return self.run(program, selector)

    def click(self, text):
        self.find("button")[[text in each for each in self.texts("button")].index(True)].click()

    def press(self, keys):
        """Returns the name of what then has the focus, which must be marked and in sight."""
        for key in keys:
            self.browser.switch_to.active_element.send_keys(key)
        assert self.run("""
            const style = getComputedStyle(document.activeElement);
            const box = document.activeElement.getBoundingClientRect();
            return style.outlineStyle == "solid" && box.bottom > 0 && box.top < innerHeight;
        """)
        return self.browser.switch_to.active_element.accessible_name


@pytest.fixture
def page(browser, tmp_path):
    """An error in the script, or anything that the page's policy blocks, fails the test."""
    yield Page(browser, tmp_path / "page.html")
    assert browser.get_log("browser") == []


@pytest.mark.parametrize("name", TREES)
def test_every_game_plays_on_a_phone(page, name):
    page.open(grown(name).draw("html"), width=320)
    some = sorted(games(name), key=len)[:: -1 - len(games(name)) // 150][::-1]
    boards = page.run(PLAY, [[reply for _, reply in moves] for moves in some])
    assert [[(guess, tuple(reply)) for guess, reply in board] for board in boards] == some
    assert page.texts("#status")[0].startswith(f"Found {some[-1][-1][0]} in {len(some[-1])} guess")

    page.click("Restart")
    page.run("""
        for (let opened = 0; opened < 40; opened++) {
          document.querySelector('[aria-expanded="false"]')?.click();
        }
    """)
    assert page.run("return document.documentElement.scrollWidth") == 320
    assert min(button.size["height"] for button in page.find("#restart, #replies > *")[:2]) >= 44
    assert len(page.find("script")) == 2


def test_clicking_replies_and_going_back(page):
    page.open(grown("mastermind").draw("html"))
    assert len(page.find("#replies button")) == 13
    page.click("0 bulls, 3 cows")
    assert page.texts("#status") == [
        "Play 1213, which cannot be the secret: 16 secrets left, 3 guesses at worst. "
        "What is the reply?"
    ]
    assert "That is it" not in "".join(page.texts("button"))
    page.click("1 bull, 3 cows")
    page.click("That is it")
    assert (page.texts("#status"), page.find("#replies *")) == (["Found 2311 in 3 guesses."], [])
    page.click("Back")
    assert page.texts("#status") == ["Play 2311. It is the only secret left."]
    page.click("Back")
    assert (page.texts("#board .code"), page.texts(".told")) == (["1122", "1213"], ["0,3"])
    page.click("Restart")
    assert (page.texts("#board .code"), page.texts(".told")) == (["1122"], [])


def test_playing_by_keyboard(page):
    page.open(build(Game(2, 3)).draw("html"), width=360, height=400)
    assert page.press(TAB + ENTER) == "Back"
    assert page.press(TAB * 3) == "1 bull, 0 cows 4 left"
    assert page.press(ENTER) == "0 bulls, 1 cow 1 left"
    assert page.press(" ") == "That is it a win"
    assert page.press(ENTER) == "Restart"
    assert page.texts("#status") == ["Found 31 in 3 guesses."]
    assert page.press(ENTER) == "Restart"
    assert page.texts("#board .code") == ["11"]


def test_folding_by_keyboard(page):
    page.open(build(Game(2, 3)).draw("html"))
    assert page.press(TAB * 6) == "First: 11, 9 secrets"
    assert page.press(DOWN + RIGHT + RIGHT) == "0 bulls, 0 cows: 33, 1 secret"
    assert page.press(DOWN + ENTER + DOWN) == "0 bulls, 2 cows: 32, 1 secret"
    assert page.texts("#tree .code") == ["11", "22", "33", "23", "32", "12"]
    assert page.press(LEFT * 4) == "0 bulls, 0 cows: 22, 4 secrets"
    assert page.texts("#tree .code") == ["11", "22", "12"]
    assert page.press(END + " " + END + UP) == "0 bulls, 2 cows: 21, 1 secret"
    assert page.press(HOME + UP + LEFT + LEFT) == "First: 11, 9 secrets"
    assert page.texts('#tree [tabindex="0"][aria-expanded="false"] .code') == ["11"]


def test_the_tree_is_made_only_as_it_opens(page):
    page.open(build(Game(5, 8)).draw("html"))
    assert page.run("return document.querySelectorAll('*').length") < 1000
    closed = page.texts("#tree li")
    page.find("#tree li")[1].click()
    assert len(page.find('[aria-level="3"]')) == len(page.find("#tree li")) - len(closed) > 0
    page.find("#tree li")[1].click()
    assert page.texts("#tree li") == closed


def test_the_histogram(page):
    page.open(grown("mastermind").draw("html"))
    assert page.texts("tbody td:first-of-type") == ["1", "6", "62", "533", "694"]
    *_, fourth, fifth = (bar.size["width"] for bar in page.find("rect"))
    assert fourth / fifth == pytest.approx(533 / 694, abs=0.01)


def test_a_very_deep_tree(page):
    page.open(build(Game(1, 5000)).draw("html"))
    assert page.texts("tbody th")[::15] == ["1–313", "4696–5000"]
    assert sum(map(int, page.texts("tbody td:first-of-type"))) == 5000
    assert page.run(PLAY, [[(0, 0)] * 200])[0][-1][0] == "201"


def test_clues_and_a_depth_are_told(page):
    page.open(grown("clues").draw("html", depth=1))
    assert "After 1122=0,3" in page.texts("header p")
    assert "The drawing ends here" in page.texts("#status")[0]
    assert not page.find("#missing")[0].is_displayed()


def test_it_follows_a_dark_theme(page):
    def brightness(style):
        color = page.run("return getComputedStyle(document.body)[arguments[0]]", style)
        return sum(map(int, color[4:-1].split(","))) / 765

    for scheme, sign in [("light", 1), ("dark", -1)]:
        page.open(grown("names").draw("html"), scheme=scheme)
        assert sign * (brightness("backgroundColor") - brightness("color")) > 0.7


def test_it_loads_nothing_and_runs_only_its_own_script(page, tmp_path):
    (tmp_path / "other.js").write_text("document.title = 'other'")
    html = grown("markup").draw("html")
    page.open(html)
    assert page.find("[src], [href]:not([href^='data:'])") == []
    assert page.browser.get_log("browser") == []
    added = "<script src='other.js'></script><script>document.title = 'inline'</script></body>"
    page.open(html.replace("</body>", added))
    assert page.browser.title == "A strategy for 2 pegs, 11 symbols"
    blocked = [entry["message"] for entry in page.browser.get_log("browser")]
    assert ["Content Security Policy" in message for message in blocked] == [True, True]


def test_trees_in_one_notebook_keep_apart(page):
    names = ["mastermind", "markup", "mastermind"]
    page.open('<meta charset="utf-8">' + "".join(grown(name)._repr_html_() for name in names))
    assert page.find("script, style") == []
    boards = []
    for number, frame in enumerate(page.find("iframe")):
        page.browser.switch_to.frame(frame)
        if number == 0:
            page.click("1 bull, 0 cows")
        boards.append(page.texts("#board .code"))
        page.browser.switch_to.default_content()
    assert boards == [["1122", "1344"], [grown("markup").first], ["1122"]]


def test_without_scripts_it_shows_the_opening_and_the_histogram(page):
    page.browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": True})
    try:
        page.open(grown("markup").draw("html"))
    finally:
        page.browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": False})
    assert page.texts("noscript bdi") == [grown("markup").first]
    assert [each.is_displayed() for each in page.find("section")] == [False, True, False]
