"""The board in a real browser."""

from random import Random

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import orbis_cli
from orbis_cli.analysis import judging
from orbis_cli.rules.scoring import scores
from tests.support.browser import DESKTOP, HOSTILE, PHONE, PLAY, play_a_turn, press, settle, tap
from tests.support.games import played

expect.set_options(timeout=20_000)


def serious_faults(page):
    found = Axe().run(page).response["violations"]
    return [
        (each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")
    ]


def boxes(page):
    return page.eval_on_selector_all(
        "#game button",
        "all => Object.fromEntries(all.map(b => [b.dataset.key, JSON.stringify(b.getBoundingClientRect())]))",
    )


def test_a_whole_game_against_a_bot_from_an_empty_folder(ann, serve, visit, monkeypatch):
    monkeypatch.setattr(judging, "USUAL_STEPS", 0)
    page = visit(serve(ann))
    page.get_by_label("What is your name?").fill(HOSTILE[:50])
    press(page, "Easy")
    expect(page.locator("#news")).to_contain_text("In 15 turns")
    press(page, "Hint")
    tap(page, "dialog .row")
    assert ann.turn == 0 and not page.locator(PLAY).get_attribute("aria-disabled")
    tap(page, PLAY)
    press(page, "Undo")
    press(page, "Yes")
    assert ann.turn == 0
    for _ in range(15):
        play_a_turn(page)
    assert ann.game.over and ann.ok("verify")
    expect(page.locator("#title")).to_have_text("Game over")

    page.keyboard.press("ArrowLeft")
    expect(page.locator("#title")).to_have_text("After turn 29")
    page.reload()
    expect(page.locator("#news")).to_contain_text("29. ")
    assert "wins" not in page.locator("#game").inner_text()
    press(page, "Review")
    tap(page, "dialog .row")
    assert page.locator("#offer .played").count() == page.locator("#offer .better").count() == 1
    assert serious_faults(page) == []


def test_a_whole_game_between_two_clones(clones, serve, visit):
    ann, bo = clones
    pages = [visit(serve(ann)), visit(serve(bo, "ko"))]
    press(pages[0], "Talk")
    pages[0].get_by_label("Say something").fill(HOSTILE)
    pages[0].keyboard.press("Enter")
    expect(pages[1].locator("#news")).to_contain_text(HOSTILE)
    for turn in range(30):
        play_a_turn(pages[turn % 2])
    expect(pages[0].locator("#title")).to_have_text("Game over")
    assert ann.game.over and ann.game.hash == bo.game.hash


def test_a_fork_is_explained_with_its_way_out(clones, serve, visit):
    ann, bo = clones
    ann.ok("move save.json take 1,1 --push")
    bo.ok("sync")
    bo.ok("move save.json take 2,2 --push")
    ann.ok("undo")
    page = visit(serve(ann))
    expect(page.locator("#news")).to_contain_text("forked")
    press(page, "Take the other side")
    assert ann.game.hash == bo.game.hash


def test_an_old_copy_is_named_and_the_game_brought_back(pair, serve, visit):
    ann, _ = pair
    old = ann.save.read_bytes()
    ann.play()
    ann.save.write_bytes(old)
    page = visit(serve(ann))
    press(page, "Bring the game back")
    assert ann.turn == 1


@pytest.mark.parametrize("seed", [1, 2])
def test_random_taps_play_only_what_is_shown_and_move_nothing(ann, serve, visit, seed):
    orbis_cli.save(played(14, seed=seed), ann.save)
    page, random = visit(serve(ann)), Random(seed)
    targets = "#offer button, .watched .lit, #rows button, #bar .side"
    for _ in range(5):
        while page.locator(PLAY).get_attribute("aria-disabled") or random.random() < 0.85:
            target = random.choice(page.locator(f":is({targets}):not([aria-disabled])").all())
            target.scroll_into_view_if_needed()
            key, before = target.get_attribute("data-key"), boxes(page)
            tap(page, target)
            assert boxes(page)[key] == before[key]
        seat, shown = (
            ann.game.position.seat,
            page.locator("#offer [aria-pressed=true]").get_attribute("data-key"),
        )
        hand = [count.split()[-1] for count in page.locator(".watched .count").all_inner_texts()]
        slots = page.eval_on_selector_all(".hex[aria-pressed=true]", "all => all.map(b => b.dataset.key)")
        points = int(page.locator(PLAY).inner_text().split()[-2])
        page.locator(PLAY).dblclick()
        settle(page)
        turn = ann.game.turns[-1]
        assert turn.before.seat == seat and shown in (f"cell:{turn.move.cell}", f"god:{turn.move.god}")
        assert slots == ([f"{seat}/{turn.move.slot}"] if turn.move.slot else [])
        assert hand == [str(turn.after.players[seat].cubes.count(colour)) for colour in "RYGBW"]
        assert scores(turn.after)[seat].total - scores(turn.before)[seat].total == points


def test_a_turn_by_keyboard_alone(ann, serve, visit):
    orbis_cli.save(played(4), ann.save)
    page = visit(serve(ann))
    while not page.locator(".card:focus").count():
        page.keyboard.press("Tab")
    for _ in range(3):
        page.keyboard.press("Enter")
        settle(page)
    assert ann.turn == 5


def test_a_rivals_turns_are_played_out_unless_motion_is_reduced(ann, serve, visit):
    ann.ok("new --players Ann,bot:greedy --seed 1")
    page = visit(serve(ann), reduced_motion="no-preference")
    tap(page, ".card:not(.dim)")
    page.locator(PLAY).click()
    page.wait_for_function("() => document.querySelector('.hex:not(.open)')?.getAnimations().length")
    settle(page)
    assert ann.turn == 2 and page.locator("#game.mine").count()


@pytest.mark.parametrize(
    ("size", "scheme", "language"),
    [(PHONE, "light", "en"), ({"width": 360, "height": 640}, "dark", "ko"), (DESKTOP, "dark", "en")],
)
def test_all_is_in_view_and_axe_finds_nothing_serious(ann, serve, visit, size, scheme, language):
    orbis_cli.save(played(45, f"Ann,{HOSTILE},{'W' * 60},Di", name=HOSTILE, notes=HOSTILE), ann.save)
    page = visit(serve(ann, language), viewport=size, color_scheme=scheme)
    assert serious_faults(page) == []
    tap(page, ".card")
    for part in ("#market", ".watched", PLAY):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert page.locator(".pyramid:visible").count() == (4 if size == DESKTOP else 1)
    assert page.evaluate("document.documentElement.scrollWidth") == size["width"]
    assert serious_faults(page) == []
    for tool in ("score", "story", "rules"):
        tap(page, f"[data-key={tool}]")
        assert serious_faults(page) == []
        page.keyboard.press("Escape")


def test_the_export_is_the_same_page_with_nothing_to_play(ann, visit):
    orbis_cli.save(played(9, f"Ann,{HOSTILE}", name=HOSTILE, notes=HOSTILE), ann.save)
    for command in (
        "undo",
        "move save.json take 1,2 waste --note Again",
        "render -o game.html --review --steps 0",
    ):
        ann.ok(command)
    page = visit((ann.folder / "game.html").as_uri(), offline=True)
    expect(page.locator("#news")).to_contain_text("flipped")
    expect(page.locator("#news")).to_contain_text("Again")
    tap(page, ".card")
    assert "worth" in page.locator("#about").inner_text() and not page.locator(PLAY).count()
    tap(page, "#earlier")
    expect(page.locator("#news")).to_contain_text(HOSTILE)
    press(page, "Review")
    press(page, "Go through every turn")
    expect(page.locator("#title")).to_have_text("Before turn 1")
    assert serious_faults(page) == []
