"""A fixture that opens the live page in Chromium, and what a person does there."""

import contextlib
import json

import pytest

from serve.hosting import serving

PHONE, DESKTOP = {"width": 360, "height": 640}, {"width": 1280, "height": 800}


@pytest.fixture
def visit(browser):
    """Start a server, or open a page, which must raise no error and ask no other server for anything."""
    context, trouble = browser.new_context(has_touch=True), []
    context.set_default_timeout(15_000)
    context.on("weberror", lambda error: trouble.append(error.error))
    context.on("request", lambda request: "http://127.0.0.1:" in request.url or trouble.append(request.url))

    class Visit:
        def site(self, *arguments, **options):
            return stack.enter_context(serving(*arguments, **options))

        def page(self, address, size=DESKTOP):
            page = context.new_page()
            page.set_viewport_size(size)
            page.goto(address)
            page.wait_for_selector("#whose:not(:empty)")
            return page

    with contextlib.ExitStack() as stack:
        yield Visit()
        context.close()
    assert trouble == []


def middle(locator):
    box = locator.first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def centre(page, kind, name):
    return middle(page.locator(f"[data-{kind}={json.dumps(name, ensure_ascii=False)}]"))


def click(page, kind, name):
    page.mouse.click(*centre(page, kind, name))


def look(page):
    """Take as long as a person does, so that the next click is not the second half of a double click."""
    page.wait_for_timeout(450)


def press(page, label):
    look(page)
    page.get_by_role("button", name=label, exact=True).click()


def marked(page):
    return set(page.eval_on_selector_all("#choices .open", "marks => marks.map(mark => mark.dataset.marks)"))


def listed(page):
    return page.locator("#offers button").all_text_contents()


def says(page, selector, text):
    page.locator(selector, has_text=text).first.wait_for()


@contextlib.contextmanager
def stepping(page):
    """Wait until what is done within has been played, and the page has caught up with the bots."""
    count = page.text_content("#count")
    yield
    page.wait_for_function(
        """count => document.querySelector("#count").textContent !== count
        && /to play|is over|Waiting/.test(document.querySelector("#whose").textContent)""",
        arg=count,
    )


def orders(site):
    return [order.text for record in site.match.history for order in record.orders]
