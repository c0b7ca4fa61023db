import pytest
from chromium import chromium
from pages import Page


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, tmp_path):
    """An error in the script, or anything that the page's policy blocks, fails the test."""
    yield Page(browser, tmp_path / "page.html")
    assert browser.get_log("browser") == []
