"""The built manual's search puts a newcomer's page first."""

import subprocess
import sys
from pathlib import Path

import pytest

from rendering import chromium

browser = chromium.browser
DOCS = Path(__file__).parents[2] / "docs"
FIRST_RESULTS = {
    "tutorial": "tutorial.html",
    "first rule": "guides/writing-a-rule.html#your-first-rule",
    "write a rule": "guides/writing-a-rule.html",
}


@pytest.mark.slow
def test_a_newcomers_searches_find_the_right_page_first(browser, tmp_path):
    subprocess.run([sys.executable, "-m", "sphinx", "-q", DOCS, tmp_path], check=True)
    page, found = browser.new_page(), {}
    for query in FIRST_RESULTS:
        page.goto(f"{(tmp_path / 'search.html').as_uri()}?q={query}")
        found[query] = page.locator("ul.search li > a").first.get_attribute("href")
    assert found == FIRST_RESULTS
