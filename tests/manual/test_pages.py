"""The README, the tutorial and the guides are plain Markdown, and work when followed to the letter."""

import re
import shutil
from pathlib import Path

import pytest

from manual.markdown_examples import run_page

ROOT = Path(__file__).parents[2]
README, DOCS = ROOT / "README.md", ROOT / "docs"
LESSONS = [DOCS / "index.md", DOCS / "tutorial.md", *sorted(DOCS.glob("guides/*.md"))]
TOPICS = [page for page in sorted(DOCS.glob("reference/topics/*.md")) if page.name != "index.md"]
SPHINX_ONLY = re.compile(r"\{\{\w|^% generate|^```\{(?!toctree)|\{\w+\}`[^`\s]+`(?!\w)", re.MULTILINE)


def links(page):
    return [page.parent / target for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))]


@pytest.mark.parametrize(
    "page",
    [README, *(pytest.param(page, marks=pytest.mark.slow) for page in [*LESSONS, *TOPICS])],
    ids=lambda page: f"{page.parent.name}/{page.name}",
)
def test_a_pages_examples_run_and_print_what_it_shows(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples", ignore=shutil.ignore_patterns("node_modules"))
    monkeypatch.chdir(tmp_path)
    run_page(page)


@pytest.mark.parametrize(
    "text",
    [
        "```python\nprint(1)\n```\n\n```text\n2\n```\n",
        "```python\nprint(1)\n```\n",
        "```pycon\n>>> 1\n2\n```\n",
        "```console\n$ python -c 'print(1)'\n2\n```\n",
        "```python\n# fails.py\nraise SystemExit(1)\n```\n```console\n$ python fails.py\n```\n",
    ],
)
def test_a_wrong_example_is_noticed(text, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (page := tmp_path / "page.md").write_text(text)
    with pytest.raises(AssertionError):
        run_page(page)


def test_the_readmes_links_lead_somewhere():
    assert links(README)
    assert [target for target in links(README) if not target.exists()] == []


def test_the_pages_that_a_newcomer_opens_read_well_without_sphinx():
    linked = [page for page in links(README) if page.suffix == ".md"]
    pages = {README, DOCS / "glossary.md", *LESSONS, *linked}
    assert {
        page.name: found[0] for page in pages if (found := SPHINX_ONLY.search(page.read_text("utf-8")))
    } == {}


def test_the_readmes_game_is_the_example_file():
    game = re.search(r"# tic_tac_toe\.py\n(.*?)```", README.read_text("utf-8"), re.DOTALL)[1]
    example = (ROOT / "examples" / "tic_tac_toe.py").read_text("utf-8")
    assert example.endswith(game)
