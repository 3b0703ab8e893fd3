from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

import orbis_cli
from orbis_cli.analysis.review import review as review_of
from orbis_cli.compose.complete import full_moves
from orbis_cli.compose.outcome import outcome_of
from orbis_cli.notation.read import read_move
from orbis_cli.record.sight import Sight, public_sight, sight_after
from orbis_cli.render.page.replay import page as page_of
from orbis_cli.report import moves_in
from orbis_cli.rules.pieces import Tile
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
    assert shows(8) and not page.locator("#slots button").count()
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
    return review_of(public_sight(game), steps=0, jobs=1)


@pytest.mark.parametrize("review", [quick_review])
def test_a_review_has_a_chart_and_leads_to_its_costly_turns(page, ann):
    review = orbis_cli.review(ann.game, steps=0, jobs=1)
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


@pytest.fixture
def opened(browser, tmp_path):
    context = browser.new_context()

    def open_page(sight, width=390):
        steps = [*(sight_after(sight.game, turns) for turns in range(len(sight.game.turns))), sight]
        file = tmp_path / "game.html"
        file.write_text(page_of(steps, moves_in(sight), Path("save.json")), encoding="utf-8")
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 844})
        page.goto(file.as_uri())
        return page

    yield open_page
    context.close()


def holding(cubes, *tiles):
    game = played(0)
    position = game.position
    players = (position.players[0]._replace(cubes=cubes), position.players[1])
    market = (*tiles, *position.market[len(tiles) :])
    return Sight(game, position._replace(players=players, market=market, cubes=("RYB",) * 9))


FARM = Tile("farm", "G", "**", 1, "farm", cubes="*****")
VOLCANO = Tile("volcano", "R", "W", 4, "volcano", cubes="RRYYB")
VILLAGE = Tile("village", "Y", "*", 3, "village", offering=4)
TRY_THE_CHOICES = """() => {
  const seen = [];
  const note = () => seen.push([byId("command").textContent, byId("outcome").textContent]);
  for (const piece of all("[data-cell], [data-god]")) {
    piece.onclick();
    for (const offer of all("#slots button")) {
      offer.click();
      note();
      for (const way of [null, ...all("#ways button")]) {
        way?.click();
        for (let place = 0; place < all("select").length; place++) {
          const select = all("select")[place];
          select.selectedIndex = seen.length % select.length;
          select.onchange();
          note();
        }
      }
    }
  }
  return seen;
}"""


def test_every_choice_is_legal_and_shows_its_points_and_cubes(opened):
    sight, keywords = holding("RRRYYYGGGB", FARM, VOLCANO, VILLAGE), set()
    for command, shown in opened(sight).evaluate(TRY_THE_CHOICES):
        typed = command.removeprefix("orbis move save.json ").partition(" --after")[0]
        outcome = outcome_of(sight.position, read_move(typed))
        assert shown.startswith(f"{outcome.points:+} ") and shown.endswith(f" {outcome.cubes}")
        keywords.update(typed.split())
    assert keywords >= {"trade", "pay", "gain", "burn", "skip", "discard"}


def test_what_cannot_be_paid_says_so(opened):
    page = opened(holding("", VILLAGE, VOLCANO))
    page.click('[data-cell="1,1"]')
    assert "scores 0" in page.inner_text("#slots .builds") and page.locator("g.builds").count() == 1
    page.click('[data-cell="1,2"]')
    assert "only be flipped. 1,2 costs W" in page.inner_text("#prompt")
    assert page.locator(".builds").count() == 0 and page.locator("g.flips").count() == 1


def test_the_keyboard_keeps_the_pick_and_the_board(page):
    page.focus('[data-cell="1,1"]')
    scrolled = page.evaluate("scrollY")
    for key in ("Enter", "ArrowRight"):
        page.keyboard.press(key)
    assert page.locator("#slots button:nth-child(2):focus").count() == 1
    assert page.evaluate("scrollY") == scrolled
    page.keyboard.press("Escape")
    assert page.locator('[data-cell="1,1"][aria-pressed=false]:focus').count() == 1


def test_every_entry_and_the_standings(opened, game):
    game.play(turns=2)
    game.ok("undo")
    game.ok("resign --as Ann")
    page = opened(public_sight(game.game), 1200)
    assert page.locator("#entries li").count() == 4
    assert "UNDO" in page.inner_text("#move") and "Ann resigned" in page.inner_text("#move")
    assert game.game.short_hash in page.inner_text("#stamp")
    assert page.locator("#standings summary").first.inner_text().startswith("1. Bo")
    assert len({box.bounding_box()["y"] for box in page.locator("svg:has([data-seat])").all()}) == 1


def test_a_built_region_explains_itself_on_an_earlier_turn(page):
    page.click("#back")
    page.locator("[data-region]").first.click()
    assert page.inner_text("#prompt").startswith("Scores ")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing(opened, scheme):
    page = opened(holding("RRRYYYGGGB", VILLAGE))
    page.emulate_media(color_scheme=scheme)
    page.click("#guide summary")
    page.click('[data-cell="1,1"]')
    page.click("#slots .builds")
    violations = Axe().run(page).response["violations"]
    assert [(each["id"], each["nodes"][0]["html"]) for each in violations] == []


def test_a_tie_break_is_explained(opened):
    game, position = holding("RR")[:2]
    page = opened(Sight(game, position._replace(turn=position.last_turn)))
    assert "A tie goes to more cubes: Ann has 2 and Bo has 0." in page.inner_text("#standings")


def test_a_sealed_market_says_why_it_is_face_down(opened, ann):
    ann.ok("new --players Ann,Bo --sealed")
    assert "sealed" in opened(public_sight(ann.game)).inner_text("#remark")
