"""How long the live page takes, by the clock, to answer a click on `island` and to reload a rule."""

import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

RULE = '''import rulewright as rw

@rw.rule(rw.hooks.resolve)
def house(turn, orders):
    """Version {}."""
'''
# From the click until the next position and its orders are in the document.
CLICK = """index => new Promise((done) => {
  const offered = (kind) => [...document.querySelectorAll(`#offers button${kind}`)];
  while (!offered(":not(.group)").length) offered(".group")[0].click();
  const offers = offered(":not(.group)"), start = performance.now();
  const stop = (_, observer) => (observer.disconnect(), done(performance.now() - start));
  new MutationObserver(stop).observe(document.querySelector("#count"), { childList: true });
  offers[index % offers.length].click();
})"""


def measure(page, file):
    clicks = []
    for number in range(60):
        if page.is_visible("#take-over"):  # Two people share the screen.
            page.click("#take-over")
            page.wait_for_selector("#offers button")
        if page.is_visible("#giving"):
            clicks.append(page.evaluate(CLICK, 7 * number))
            page.wait_for_timeout(450)  # Or the next click would be taken for half of a double click.
    reloads = []
    for version in range(1, 6):
        start = time.perf_counter()
        file.write_text(RULE.format(version))
        page.wait_for_function("text => groups.textContent.includes(text)", arg=f"Version {version}.")
        reloads.append(1000 * (time.perf_counter() - start))
    for name, times in {"A click": clicks, "A reload": reloads}.items():
        print(f"{name}: {statistics.median(times):.0f} ms ({min(times):.0f} to {max(times):.0f})")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        (file := Path(folder, "house.py")).write_text(RULE.format(0))
        options = ["--add", file, "--human", "animals", "--human", "robots", "--seed", "7", "--json"]
        command = [sys.executable, "-m", "rulewright", "serve", "skirmish", "island", *options]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                address = json.loads("".join(iter(server.stdout.readline, "}\n")) + "}")["address"]
                page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
                page.goto(address)
                page.wait_for_selector("#offers button")
                measure(page, file)
            finally:
                server.terminate()
