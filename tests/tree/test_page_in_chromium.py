"""The page, in a real browser."""

import pytest
from pages import Page
from trees import FALLOUT, MARKED_TREES, OWN_TREES, TREES, games, grown, higher_or_lower, wordle

from keypeg import Game, build, optimize

# WebDriver's codes for keys.
TAB, ENTER, END, HOME, LEFT, UP, RIGHT, DOWN = "\ue004\ue007\ue010\ue011\ue012\ue013\ue014\ue015"
PHONE = {"width": 375, "height": 553}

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

# The same for thousands of moves: with no layout after each, and none put in the browser's history.
PLAY_MANY = f"""
document.body.hidden = true;
history.pushState = () => {{}};
try {{ {PLAY} }} finally {{ document.body.hidden = false; }}
"""


@pytest.mark.parametrize("name", TREES)
def test_every_game_plays_on_a_phone(page, name):
    page.open(grown(name).draw("html"), width=320)
    some = sorted(games(name), key=len)[:: -1 - len(games(name)) // 150][::-1]
    boards = page.run(PLAY_MANY, [[reply for _, reply in moves] for moves in some])
    assert [[(guess, tuple(reply)) for guess, reply in board] for board in boards] == some
    assert page.texts("#status")[0].startswith(f"Found {some[-1][-1][0]} in {len(some[-1])} guess")

    page.click("Restart")
    assert len(page.board()) == 1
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
        "Play 1213, which cannot be the secret: 16 secrets left, at most 3 guesses to go. "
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
    assert page.press(TAB * 4) == "1 bull, 0 cows"
    page.press(ENTER)
    assert page.press(TAB) == "0 bulls, 1 cow"
    assert page.press(" " + TAB) == "That is it"
    page.press(ENTER)
    assert page.texts("#status") == ["Found 31 in 3 guesses."]
    page.button("Restart").send_keys(ENTER)
    assert page.press(ENTER) == "Restart"
    assert page.board() == ["11"]


@pytest.mark.parametrize("screen", [PHONE, {"height": 400}], ids=["finger", "mouse"])
@pytest.mark.parametrize(("seconds", "replies"), [(0.1, 1), (0.45, 1), (0.55, 2)])
def test_a_double_tap_gives_one_reply_and_two_taps_give_two(page, screen, seconds, replies):
    page.open(grown("one peg").draw("html"), **screen)
    for _ in range(3):  # From here on, the page scrolls to put the next reply where the last was.
        page.click("0 bulls")
    x, y = page.spot("0 bulls")
    page.tap(x, y)
    page.tap(x + 8, y - 8, after=seconds)
    assert len(page.texts(".told")) == 3 + replies


def test_a_double_tap_on_any_reply_gives_just_that_reply(page):
    page.open(grown("mastermind").draw("html"), **PHONE)
    for name in page.texts("#replies .keys + *"):
        spot = page.spot(name)
        page.tap(*spot)
        after_one = page.board()
        page.tap(*spot, after=0.2)
        assert page.board() == after_one != ["1122"]
        page.click("Restart")


def test_quick_taps_that_are_meant_all_count(page):
    page.open(grown("mastermind").draw("html"), **PHONE)
    page.click("0 bulls, 0 cows")
    page.click("2 bulls, 1 cow", after=0.2)
    assert page.texts(".told") == ["0,0", "2,1"]
    page.click("Back", after=0.2)
    page.click("Back", after=0.2)
    assert page.board() == ["1122"]


@pytest.mark.parametrize("keys", [ENTER * 2, " " * 2, None], ids=["Enter", "Space", "held"])
def test_a_key_struck_twice_or_held_gives_one_reply(page, keys):
    page.open(grown("mastermind").draw("html"), **PHONE)
    for number, name in enumerate(["0 bulls, 3 cows", "1 bull, 3 cows", "That is it"], 1):
        page.run("arguments[0].focus()", page.button(name))
        page.press(keys) if keys else page.hold_enter()
        assert len(page.texts(".told")) == number
        assert page.in_sight("#board li:last-child")
    assert page.texts("#status") == ["Found 2311 in 3 guesses."]
    page.run("arguments[0].focus()", page.button("Back"))
    page.hold_enter()
    assert page.texts(".told") == ["0,3", "1,3"]


@pytest.mark.parametrize(
    ("game", "choices", "said", "unsaid"),
    [
        (
            Game(),
            "1 2 3 4 5 6",
            ["4 of the game's 6 symbols (repeats allowed)", "right place (a bull)", "(a cow)"],
            "A guess may",
        ),
        (
            Game(2, symbols="0123", repeats=False, guess_repeats=True, leading_zero=False),
            "0 1 2 3",
            ["(no repeats, no leading zero)", "A guess may repeat a symbol", "counts twice"],
            "allowed",
        ),
        (
            Game.from_words(["<b>", "&lt", "cat"], guesses=["dog"], feedback="bulls"),
            "&lt, <b>, cat",
            ["one of the game's 3 words", "1 other word", "right letter", "nothing else is told"],
            "cow",
        ),
    ],
    ids=["board", "limits", "words"],
)
def test_the_first_screen_says_how_to_play(page, game, choices, said, unsaid):
    page.open(build(game).draw("html"), **PHONE)
    rules = page.find("#rules")[0].text
    assert [each for each in ["Play each guess", *said] if each not in rules] == []
    assert unsaid not in rules
    assert page.texts("#choices")[0].strip() == choices
    assert page.in_sight("#rules, #choices, #board li")


def test_a_secret_outside_the_game_is_suspected(page):
    page.open(grown("mastermind").draw("html"), **PHONE)
    while "only secret" not in page.texts("#status")[0]:
        bulls, cows = Game(4, 7).score("1127", page.board()[-1])
        page.click(f"{bulls} bull{'s' * (bulls != 1)}, {cows} cow")
    assert "or the secret is not 4 of the game's 6 symbols" in page.texts("#missing")[0]
    assert page.in_sight("#missing")


def test_the_game_outlasts_reloads_and_the_browsers_back(page):
    page.open(grown("mastermind").draw("html"), **PHONE)
    boards = [page.board()]
    for name in ["0 bulls, 3 cows", "1 bull, 3 cows", "That is it", "Back", "Restart"]:
        page.click(name)
        boards.append(page.board())
        page.browser.refresh()
        assert page.board() == boards[-1] != boards[-2]
    for go, expected in [(page.browser.back, boards[-2::-1]), (page.browser.forward, boards[1:4])]:
        for board in expected:
            go()
            assert page.board() == board
            assert page.in_sight("#board li:last-child")
    assert page.browser.current_url.endswith("#1122=0,3&1213=1,3&2311=4,0")


@pytest.mark.parametrize("name", ["names", "emoji", "words", "markup", "punctuation", "total"])
def test_the_address_holds_any_symbols(page, name):
    page.open(grown(name).draw("html"))
    moves = max(games(name), key=len)
    page.run(PLAY, [[reply for _, reply in moves]])
    page.browser.refresh()
    assert page.texts("#status") == [f"Found {moves[-1][0]} in {len(moves)} guesses."]


@pytest.mark.parametrize(
    ("address", "kept"),
    [
        ("#1122=3,1", []),
        ("#1127=0,3", []),  # Another game's.
        ("#1122=0,3&1213=4,0", ["0,3"]),  # That guess cannot win.
        ("#1122=0,3&1213=9&1213=1,3", ["0,3"]),
        ("#1122=4,0&1122=4,0", ["4,0"]),
        ("#%E0%A4%A=%&<img src=x>&__proto__=length", []),
    ],
)
def test_an_edited_address_is_followed_only_while_it_fits(page, address, kept):
    page.open(grown("mastermind").draw("html"), address, **PHONE)
    assert (page.texts(".told"), page.in_sight("#stray")) == (kept, True)
    page.browser.get(page.path.as_uri() + "#1122=1,0")
    assert page.board() == ["1122", "1,0", "1344"]
    assert not page.find("#stray")[0].is_displayed()


@pytest.mark.parametrize("symbols", ["12345678", "red,green,blue,yellow,orange,purple,white,black"])
def test_a_phone_shows_each_new_guess_with_all_its_replies(page, symbols):
    page.open(build(Game(5, symbols=symbols)).draw("html"), **PHONE)
    page.click("1 bull, 1 cow")
    while names := page.texts("#replies .keys + *"):
        assert page.in_sight("#board li:last-child, #replies button, #back")
        size = page.find("#board li:last-child .peg")[0].value_of_css_property("font-size")
        assert float(size.removesuffix("px")) >= 14
        page.click(names[-1])
    assert page.lines("#board .code") == page.lines("#tree .code") == 1


@pytest.mark.parametrize("letters", [4, 8, 9, 12, 15])
def test_key_pegs_stay_on_one_line_within_their_button(page, letters):
    words = [(word * 2)[:letters] for word in FALLOUT.split()]
    page.open(build(Game.from_words(words, feedback="bulls")).draw("html"), **PHONE)
    page.click("in place")
    assert page.lines(".keys") == 1
    assert page.find("#replies .keys")[0].size["width"] < page.find("#replies *")[0].size["width"]


@pytest.mark.parametrize(("rule", "name"), [("bulls", "1 in place"), ("total", "1 shared")])
def test_one_count_has_one_name(page, rule, name):
    game = Game(3, 4, feedback=rule)
    page.open(build(game).draw("html"))
    names = [each for each in page.texts("#replies .keys + *") if each != "That is it"]
    assert page.texts("#tree .keys + *") == names
    page.click(name)
    assert page.texts(".told") == [name]
    page.open(optimize(game, clues=["123=1"]).tree.draw("html"))
    assert f"It starts after 123 got {name}." in page.texts("header")[0]


def test_the_tree_marks_a_guess_that_cannot_win(page):
    page.open(grown("mastermind").draw("html"))
    lines = grown("mastermind").draw(depth=2).splitlines()
    marked = ["not this one" in line for line in lines]
    assert ["cannot win" in row for row in page.texts("#tree li")] == marked
    assert ["cannot win" in row.accessible_name for row in page.find("#tree li")] == marked
    assert any(marked)
    assert "“cannot win” is not among the secrets left" in page.find("#browse")[0].text
    page.open(build(Game(2, 3), candidates_only=True).draw("html"))
    assert "cannot win" not in page.find("#browse")[0].text


def test_folding_by_keyboard(page):
    page.open(build(Game(2, 3)).draw("html"))
    assert page.press(TAB * 9) == "First: 11, 9 secrets"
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
    assert page.run(PLAY_MANY, [[(0, 0)] * 200])[0][-1][0] == "201"


def test_clues_and_a_depth_are_told(page):
    page.open(grown("clues").draw("html", depth=1))
    assert "It starts after 1122 got 0 bulls, 3 cows." in page.texts("header")[0]
    for text in page.texts("#cut, #status"):
        assert "ends at guess 1. For the rest, draw it again and leave out --depth" in text
    assert not page.find("#missing")[0].is_displayed()
    page.open(grown("mastermind").draw("html", depth=5))
    assert page.texts("#cut") == [""]


def test_a_notebook_says_how_to_get_the_rest_of_a_large_tree(page):
    page.open('<meta charset="utf-8">' + build(Game(5, 8))._repr_html_())
    page.browser.switch_to.frame(0)
    assert 'ends at guess 4. For the rest, save tree.draw("html")' in page.texts("#cut")[0]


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
    assert page.browser.title == "A strategy for Mastermind: 2 pegs, 11 symbols"
    blocked = [entry["message"] for entry in page.browser.get_log("browser")]
    assert ["Content Security Policy" in message for message in blocked] == [True, True]


def test_trees_in_one_notebook_keep_apart(page):
    names = ["mastermind", "markup", "mastermind"]
    page.browser.get("about:blank")
    page.open('<meta charset="utf-8">' + "".join(grown(name)._repr_html_() for name in names))
    assert page.find("script, style") == []
    boards = []
    for number, frame in enumerate(page.find("iframe")):
        page.browser.switch_to.frame(frame)
        if number == 0:
            page.button("1 bull, 0 cows").click()
        boards.append(page.texts("#board .code"))
        page.browser.switch_to.default_content()
    assert boards == [["1122", "1344"], [grown("markup").first], ["1122"]]
    page.browser.back()  # A move in a frame is no step in the notebook's history.
    assert page.browser.current_url == "about:blank"


def test_without_scripts_it_shows_the_opening_and_the_histogram(page):
    page.browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": True})
    try:
        page.open(grown("markup").draw("html"))
    finally:
        page.browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": False})
    assert page.texts("noscript bdi") == [grown("markup").first]
    assert [each.is_displayed() for each in page.find("section")] == [False, True, False]


def test_a_word_is_spelled_as_its_list_has_it(page):
    words = ["λογος", "σοφος"]
    page.open(build(Game.from_words(words)).draw("html"))
    assert page.texts("#tree .code") == page.texts("#choices")[0].split(", ") == words


# Marks, and rules of one's own.

BACKSPACE = "\ue003"

# Enters each reply of each game, on the tiles or by its button, and returns the boards.
PLAY_ANY = """
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
return arguments[0].map((replies) => {
  all("#restart")[0].click();
  for (const reply of replies) {
    all("#board button").forEach((tile, at) => {
      for (let taps = "-YG".indexOf(reply[at]); taps > 0; taps--) tile.click();
    });
    const name = reply == "win" ? "That is it" : reply;
    all("#enter, #replies bdi").find((each) => each.id || each.textContent == name).click();
  }
  return all("#board li").map((row) => all(".code, .told", row).map((each) => each.textContent));
});
"""


def marks_of(page):
    return "".join(tile.get_attribute("data-mark") for tile in page.find("#board button"))


def tap_tile(page, place, after=1.0):
    box = page.run("return arguments[0].getBoundingClientRect()", page.find("#board button")[place])
    page.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, after)


@pytest.mark.parametrize("name", MARKED_TREES | OWN_TREES)
def test_every_game_of_any_rule_plays_on_a_phone(page, name):
    def shown(value):
        return str(value).replace("\n", r"\n").replace("\x1b", r"\x1b")

    page.open(grown(name).draw("html"), width=320)
    assert page.run("return document.documentElement.scrollWidth") == 320
    some = sorted(games(name), key=len)[:: -1 - len(games(name)) // 6][::-1]
    boards = page.run(PLAY_ANY, [[shown(reply) for _, reply in moves] for moves in some])
    gap = " " * (name in MARKED_TREES)  # Tiles need no space between them.
    assert boards == [
        [[shown(guess).replace(gap, ""), shown(reply)] for guess, reply in moves] for moves in some
    ]
    page.browser.refresh()
    assert page.texts("#status") == [f"Found {shown(some[-1][-1][0])} in {len(some[-1])} guesses."]
    assert page.run("return document.documentElement.scrollWidth") == 320
    assert len(page.find("script")) == 2


def test_marks_are_tapped_on_the_tiles(page):
    page.open(grown("hard wordle").draw("html"), **PHONE)
    assert "hard mode" in page.browser.title
    assert page.in_sight("#rules, #board button")
    assert min(min(tile.size.values()) for tile in page.find("#board button")) >= 44
    for place in range(1, 5):  # Quick taps on a tile all count.
        tap_tile(page, place, after=0.2)
        tap_tile(page, place, after=0.1)
    assert (marks_of(page), page.texts("#fit")) == ("-GGGG", ["These marks leave 6 secrets."])

    spot = page.spot("Enter marks")
    page.tap(*spot)
    page.tap(*spot, after=0.2)
    assert (page.texts(".told"), marks_of(page)) == (["-GGGG"], "-----")
    assert not page.find("#misfit")[0].is_displayed()
    assert page.browser.current_url.endswith("#match=-GGGG")
    assert page.in_sight("#board li:last-child, #replies button, #back")

    page.click("Back")
    assert (page.texts(".told"), marks_of(page)) == ([], "-GGGG")
    tap_tile(page, 4)
    assert marks_of(page) == "-GGG-"
    page.click("That is it")
    assert (page.texts("#status"), page.find("#board button")) == (["Found match in 1 guess."], [])


def test_marks_that_fit_no_secret_are_refused_and_stay(page):
    page.open(grown("wordle").draw("html"), **PHONE)
    for place in range(5):
        tap_tile(page, place)
    page.click("Enter marks")
    assert (page.texts(".told"), marks_of(page)) == ([], "YYYYY")
    assert "No secret fits these marks" in page.find("#misfit")[0].text
    assert page.in_sight("#misfit, #board button")
    tap_tile(page, 0)
    assert not page.find("#misfit")[0].is_displayed()


def test_marks_are_typed(page):
    page.open(grown("hard wordle").draw("html"), **PHONE)
    assert page.press("bGy") == "c: not there"
    assert page.press(BACKSPACE + "2g ") == "h: elsewhere"
    assert page.press("g") == "Enter marks"
    page.hold_enter()
    page.press(ENTER)
    assert (page.texts(".told"), marks_of(page)) == (["-GGGG"], "-----")
    page.press("ggggg" + ENTER)
    assert page.texts("#status")[0].endswith(" in 2 guesses.")


def press_enter(page):
    enter = {"key": "Enter", "windowsVirtualKeyCode": 13}
    page.send("Input.dispatchKeyEvent", enter | {"type": "keyDown", "text": "\r"})
    page.send("Input.dispatchKeyEvent", enter | {"type": "keyUp"})


@pytest.mark.parametrize("strike", [press_enter, Page.hold_enter])
@pytest.mark.parametrize("focus", ["tile", "row", "nothing"])
def test_enter_after_clicks_on_tiles_enters_the_marks_once(page, focus, strike):
    """Safari gives no focus to a button that is clicked."""
    page.open(build(Game(3, 3, feedback="positions"), first="112").draw("html"))
    tap_tile(page, 2)
    if focus == "row":
        page.run("Object.assign(arguments[0], {tabIndex: -1}).focus()", *page.find("#board li"))
    elif focus == "nothing":
        page.run("document.activeElement.blur()")
    strike(page)
    press_enter(page)
    assert (page.texts(".told"), marks_of(page)) == (["--Y"], "---")
    assert not page.find("#misfit")[0].is_displayed()


def test_enter_takes_the_marks_that_are_typed_so_far(page):
    page.open(build(Game(3, 3, feedback="positions"), first="112").draw("html"))
    page.press("g" + ENTER)
    assert page.texts(".told") == ["G--"]


def test_enter_on_a_new_page_takes_the_grey_tiles(page):
    page.open(build(Game(3, 3, feedback="positions"), first="112").draw("html"))
    press_enter(page)
    assert page.texts(".told") == ["---"]


def test_enter_on_a_tile_refuses_marks_that_fit_no_secret(page):
    page.open(grown("wordle").draw("html"))
    for place in range(5):
        tap_tile(page, place)
    press_enter(page)
    assert (page.texts(".told"), marks_of(page)) == ([], "YYYYY")
    assert page.in_sight("#misfit")


def test_enter_on_another_control_leaves_the_marks(page):
    page.open(build(Game(3, 3, feedback="positions"), first="112").draw("html"))
    tap_tile(page, 2)
    page.find("#tree li")[0].send_keys(ENTER)
    page.find("summary")[0].send_keys(ENTER)
    assert (page.texts(".told"), marks_of(page), len(page.find("#tree li"))) == ([], "--Y", 1)


def test_each_mark_has_a_look_of_its_own_without_colour(page):
    page.open(build(Game(3, 3, feedback="positions"), first="112").draw("html"), "#112=G-Y")
    program = """
        return [...document.querySelectorAll("#board li:first-child .tile")].map((tile) => {
          const { borderRadius, boxShadow } = getComputedStyle(tile);
          return `${borderRadius} ${boxShadow == "none"}`;
        });
    """
    assert len(set(page.run(program))) == 3
    assert "G-Y" in page.texts("#tree .marks")


def test_a_cut_page_takes_no_marks_past_its_end(page):
    page.open(grown("hard wordle").draw("html", depth=2), "#match=-GGGG")
    assert "ends at guess 2" in page.texts("#status")[0]
    assert (page.find("#board button, #enter"), page.texts("#replies bdi")) == ([], ["That is it"])


def test_one_of_many_replies_is_found_by_its_text(page):
    game = Game.from_codes(map("c{}".format, range(1100)), feedback=lambda secret, _: secret[1:])
    page.open(build(game).draw("html"), **PHONE)
    assert len(page.texts("#replies button")) == 1100
    page.find("#filter")[0].send_keys("099")
    assert page.texts("#replies button:not([hidden]) bdi") == ["1099"]
    page.find("#replies button:not([hidden])")[0].click()
    assert page.board() == ["c0", "1099", "c1099"]
    assert not page.find("#filter")[0].is_displayed()


# What the page says of itself.


@pytest.mark.parametrize(
    ("game", "name"),
    [
        (Game(), "Mastermind: 4 pegs, 6 symbols"),
        (Game(3, 6, repeats=False), "Mastermind: 3 pegs, 6 symbols, no repeats"),
        (Game(3, 10, repeats=False), "Bulls and Cows: 3 pegs, 10 symbols, no repeats"),
        (Game(2, 3, feedback="bulls"), "Mastermind with black pegs only: 2 pegs, 3 symbols"),
        (Game(2, 3, feedback="total"), "Mastermind with white pegs only: 2 pegs, 3 symbols"),
        (Game(2, 3, feedback="positions"), "Mastermind with Wordle's marks: 2 pegs, 3 symbols"),
        (wordle(), "Wordle: 12 words of 5 letters"),
        (wordle(hard=True), "Wordle in hard mode: 12 words of 5 letters"),
        (Game.from_words(["ab", "cd"]), "a game like Bulls and Cows: 2 words of 2 letters"),
        (Game.from_codes(["1+1=2", "1+2=3"], feedback="positions"), "a game like Wordle: 2 codes"),
        (Game.from_codes(["1", "2"], feedback=higher_or_lower), "a guessing game: 2 codes"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_it_names_its_game(page, game, name):
    page.open(build(game).draw("html"))
    assert [page.browser.title] == page.texts("h1") == [f"A strategy for {name}"]


def test_it_opens_with_what_it_is_for_and_keeps_the_total_for_the_histogram(page):
    page.open(grown("mastermind").draw("html"))
    assert page.find("header")[0].text.splitlines()[1:] == [
        "This page tells you what to guess to find a secret. "
        "The strategy takes 4.48 guesses on average, and never more than 5."
    ]
    assert "finds 1,296 secrets in 5,801 guesses" in page.find("#histogram")[0].text
    assert "The reply 1,0 is 1 bull and 0 cows." in page.find("#browse")[0].text


@pytest.mark.parametrize(("name", "signs"), [("mastermind", 2), ("total", 1), ("wordle", 3)])
def test_a_peg_stays_beside_its_meaning_at_any_width(page, name, signs):
    program = """
        const signs = [...document.querySelectorAll("#rules :is(.keys, .marks)")];
        const isBeside = (sign) => {
          const peg = sign.getBoundingClientRect();
          const meaning = sign.nextElementSibling.getBoundingClientRect();
          const gap = meaning.left - peg.right;
          return gap > 0 && gap < 10 && meaning.top < peg.bottom && peg.top < meaning.bottom;
        };
        return Array.from({ length: 120 }, (_, step) => {
          document.getElementById("rules").style.width = `${120 + 4 * step}px`;
          return signs.filter(isBeside).length;
        });
    """
    page.open(grown(name).draw("html"))
    assert set(page.run(program)) == {signs}


def test_it_explains_marks_and_hard_mode(page):
    page.open(grown("hard wordle").draw("html"))
    assert page.texts("#meanings li")[2] == "-is not in the secret, or not that often."
    assert "keeps the greens in place and uses the yellows" in page.find("#rules")[0].text
    page.open(grown("wordle").draw("html"))
    assert "hard mode" not in page.find("body")[0].text


def test_a_win_after_clues_says_where_its_count_starts(page):
    page.open(grown("clues").draw("html"))
    moves = games("clues")[0]
    page.run(PLAY, [[reply for _, reply in moves]])
    assert page.texts("#status") == [
        f"Found {moves[-1][0]} in {len(moves)} guesses from where this page starts."
    ]


def test_the_author_gives_a_title_and_a_legend(page, cli, tmp_path):
    grown("numbers").save(file := tmp_path / "numbers.json")
    legend = "higher: the secret is above your guess.\nlower: it is below."
    ran = cli("show --format html", file, "--title", "Guess my number", "--legend", legend)
    page.open(ran.out, **PHONE)
    assert [page.browser.title] == page.texts("h1") == ["Guess my number"]
    assert page.find("#legend")[0].text == legend
    assert page.in_sight("h1, #legend, #replies button")


def test_a_title_and_a_legend_stay_text(page):
    text = "</title></h1><script>alert(1)</script> &amp; $data {0} «число» 🔴 " + "w" * 80
    page.open(grown("mastermind").draw("html", title=text, legend=text), width=320)
    assert [page.browser.title] == page.texts("h1") == page.texts("#legend") == [text]
    assert (len(page.find("script")), len(page.find("#meanings .keys"))) == (2, 2)
    assert page.run("return document.documentElement.scrollWidth") == 320
