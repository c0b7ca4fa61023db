"""One game on the page, in a second browser."""

import shutil

import pytest
from trees import grown

ENTER = "\ue007"


@pytest.fixture
def browser():
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    driver = shutil.which("geckodriver")
    if not (program and driver):
        pytest.skip("needs firefox and geckodriver on the PATH")
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        yield browser


def test_a_game_with_double_gestures_a_reload_and_the_browsers_back(browser, tmp_path):
    from selenium.webdriver import ActionChains
    from selenium.webdriver.support.wait import WebDriverWait

    def button(text):
        return browser.find_element("xpath", f"//button[contains(., '{text}')]")

    def status():
        return browser.find_element("id", "status").text

    (path := tmp_path / "page.html").write_text(grown("mastermind").draw("html"))
    browser.get(path.as_uri())
    ActionChains(browser).double_click(button("0 bulls, 3 cows")).perform()
    assert status().startswith("Play 1213")
    browser.refresh()
    for name in ["1 bull, 3 cows", "That is it"]:
        browser.execute_script("arguments[0].focus()", button(name))
        ActionChains(browser).send_keys(ENTER * 2).perform()
    assert status() == "Found 2311 in 3 guesses."
    browser.back()
    WebDriverWait(browser, 30).until(lambda _: status().startswith("Play 2311"))
