"""A real browser, and playing in it by taps."""

from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.support.machine import require_program

QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
PHONE, DESKTOP = {"width": 390, "height": 844}, {"width": 1280, "height": 800}
HOSTILE = "</script><img src=x onerror=alert(1)>"
PLAY = "[data-key=play]"


@contextmanager
def chromium():
    program = require_program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@contextmanager
def profile(browser, **options):
    """A page with storage of its own. Any error of the script, or breach of the policy, fails the test."""
    context = browser.new_context(**{"viewport": PHONE, "reduced_motion": "reduce", **options})
    trouble = []
    context.on("weberror", lambda error: trouble.append(error.error))
    context.on("dialog", lambda dialog: trouble.append(dialog.message))
    context.on("console", lambda line: "Content Security" in line.text and trouble.append(line.text))
    try:
        yield context.new_page()
    finally:
        context.close()
    assert trouble == [], trouble


def tap(page, what):
    """And wait for the answer."""
    (page.locator(what) if isinstance(what, str) else what).first.click()
    settle(page)


def press(page, label):
    tap(page, page.get_by_role("button", name=label))


def settle(page):
    page.wait_for_selector("body:not([aria-busy])", state="attached")


def play_a_turn(page):
    """In three taps: the first tile that can be built, or a god once the pyramid is full."""
    page.wait_for_selector("#game.mine")
    choices = (".card[aria-pressed]:not(.dim)", ".card[aria-pressed]", "#gods .god[aria-pressed]")
    tap(page, next(each for each in choices if page.locator(each).count()))
    if page.locator(PLAY).get_attribute("aria-disabled"):
        tap(page, ".watched .hex.lit")
    tap(page, PLAY)
