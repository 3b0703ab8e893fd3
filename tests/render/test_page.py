from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

import orbis_cli
from orbis_cli.compose.advice import full_moves
from orbis_cli.record.sight import sight_after
from orbis_cli.render.page import page as page_of
from tests.support.games import played
from tests.support.machine import require_program

HOSTILE = "</script><img src=x onerror=alert(1)>$data"
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def browser():
    program = require_program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def review():
    return None


@pytest.fixture
def page(browser, ann, review):
    game = played(9, f"Ann,{HOSTILE}", name=HOSTILE, notes=HOSTILE)
    orbis_cli.save(game, ann.save)
    steps = [sight_after(game, turns) for turns in range(10)]
    html = page_of(steps, full_moves(game.position), Path("save.json"), review and review(game))
    (ann.folder / "game.html").write_text(html, encoding="utf-8")
    context = browser.new_context(
        viewport={"width": 360, "height": 740}, permissions=["clipboard-read", "clipboard-write"]
    )
    page, trouble, url = context.new_page(), [], (ann.folder / "game.html").as_uri()
    page.on("request", lambda request: request.url == url or trouble.append(request.url))
    for event in ("pageerror", "console", "dialog"):
        page.on(event, lambda problem: trouble.append(problem))
    page.goto(url)
    yield page
    context.close()
    assert trouble == []


def test_stepping_by_button_key_and_slider(page, ann):
    def shows(turn):
        return ann.game.turns[turn - 1].entry.move in page.inner_text(
            "#move"
        ) and f"turn {turn + 1}:" in page.inner_text("#headline")

    assert shows(9) and page.inner_text("#note") == HOSTILE and page.locator("img").count() == 0
    page.click("#back")
    assert shows(8) and page.is_hidden("#play")
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    assert shows(1)
    page.fill("#turn", "5")
    assert shows(5) and page.locator("#chart polyline").count() == 2


def test_a_clicked_move_is_copied_and_plays(page, ann):
    page.click('[data-cell="2,1"]')
    slot = page.locator("[data-slot][role=button]").first
    name = slot.get_attribute("data-slot")
    assert "2,1" in page.inner_text("#prompt") and name in page.inner_text("#slots")
    slot.click()
    assert page.inner_text("#copy") == "Copy"
    page.click("#copy")
    command = page.evaluate("navigator.clipboard.readText()")
    assert command.startswith("orbis move save.json take 2,1") and f"at {name}" in command
    assert command.endswith(f" --after {ann.game.short_hash}")
    assert ann.json(command.removeprefix("orbis "), "--exact")["turn"] == 10


def test_a_move_and_a_god_by_keyboard(page, ann):
    page.focus('[data-cell="1,1"]')
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    ann.ok(page.inner_text("#command").removeprefix("orbis "), "--dry-run")
    page.focus("[data-god][role=button]")
    page.keyboard.press(" ")
    assert ann.json(page.inner_text("#command").removeprefix("orbis "))["players"][1]["god"]


def test_it_fits_a_phone_in_light_and_dark(page):
    def colours():
        return page.evaluate(
            "['body', 'text.ink'].map(s => getComputedStyle(document.querySelector(s)))"
            ".map(s => s.backgroundColor + s.fill)"
        )

    light = colours()
    page.emulate_media(color_scheme="dark")
    assert all(day != night for day, night in zip(light, colours(), strict=True))
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def quick_review(game):
    return orbis_cli.review(game, steps=0, jobs=1)


@pytest.mark.parametrize("review", [quick_review])
def test_a_review_has_a_chart_and_leads_to_its_costly_turns(page, ann):
    review = quick_review(ann.game)
    worst = review["turns"][review["players"][0]["costliest"][0] - 1]
    assert page.get_by_role("img", name="expected lead").locator("polyline").count() == 2
    page.click("#review summary")
    assert page.get_by_role("columnheader").all_inner_texts() == ["Turn", "Ann", HOSTILE]
    assert float(page.locator("#review td").last.inner_text()) == round(
        review["turns"][-1]["leads"][HOSTILE], 1
    )
    at_the_end = page.get_attribute("#lead-cursor", "x1")
    page.locator("#review button").first.click()
    assert f"turn {worst['turn']}:" in page.inner_text("#headline")
    assert page.get_attribute("#lead-cursor", "x1") != at_the_end
    page.click("#next")
    assert worst["move"] in page.inner_text("#move") and worst["best"] in page.inner_text("#verdict")
    assert page.locator("img").count() == 0 and page.evaluate("document.documentElement.scrollWidth") <= 360
