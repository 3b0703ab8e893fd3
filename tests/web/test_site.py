"""The static site in a real browser, which can reach nothing but loopback."""

import os
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from filelock import FileLock
from playwright.sync_api import expect

import orbis_cli
from orbis_cli.web import site as site_module
from tests.support.browser import HOSTILE, play_a_turn, press, profile, settle, tap
from tests.support.machine import require_program

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Its address, and the paths that were fetched. It is written once for all workers."""
    require_program("npm")
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if os.environ.get("PYTEST_XDIST_WORKER") else base) / "site"
    with FileLock(f"{folder}.lock"):
        if not (folder / "index.html").exists():
            site_module.write_site(folder)
    fetched = []

    class Files(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            fetched.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=folder.parent)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/site/", fetched
        server.shutdown()


def go(page, address):
    page.goto("about:blank")
    page.goto(address)
    page.wait_for_selector("main:not([hidden]) button", timeout=120_000)
    settle(page)


def follow(page, message):
    """As a tap on a link does while the page is open."""
    page.evaluate(
        "link => new Promise(done => { addEventListener('hashchange', done); location = link })",
        message.split()[-1],
    )
    settle(page)


def shared(page):
    return page.locator("#news textarea").input_value()


def test_two_browsers_and_a_command_line_play_a_whole_game(browser, site, cy):
    address, fetched = site
    with profile(browser) as ann, profile(browser, locale="ko-KR") as bo:
        hosts = set()
        ann.context.on("request", lambda request: hosts.add(request.url.split("/")[2]))
        go(ann, address)
        tap(ann, "summary:has-text('with friends')")
        for seat, name in enumerate(["Ann", "Bo", HOSTILE]):
            ann.locator(f"[name=player{seat}]").fill(name)
        press(ann, "Play by link")
        play_a_turn(ann)
        first = shared(ann)
        assert first.startswith("Bo, your turn (round 1)\n")

        go(bo, first.split()[-1])
        assert not bo.locator("#game.mine").count()
        tap(bo, "#news button:text-is('Bo'), #news button:has(span:text-is('Bo'))")
        expect(bo.locator("#title")).to_have_text("내 차례")
        for round_number in range(1, 16):
            play_a_turn(bo)
            cy.ok("receive -", stdin=f"[Bo] [9:15] {shared(bo)}.\n[Ann] nice".encode())
            cy.ok("auto --bot greedy")
            follow(ann, cy.ok("send --link"))
            if round_number < 15:
                play_a_turn(ann)
                follow(bo, shared(ann))
        assert cy.game.over and cy.ok("verify")
        assert [player["computers"] for player in cy.json("show")["players"]] == [1, 1, 1]

        fetched.clear()
        go(ann, first.split()[-1])
        expect(ann.locator("#news")).to_contain_text("older")
        expect(ann.locator("#title")).to_have_text("Game over")
        assert not [path for path in fetched if path.endswith((".wasm", ".zip"))]
        press(ann, "Story")
        with ann.expect_download() as download:
            press(ann, "Download the save")
        assert orbis_cli.load(download.value.path()).hash == cy.game.hash
        ann.keyboard.press("Escape")
        press(ann, "Play again")
        assert shared(ann).startswith("Bo, your turn (round 1)")
        assert hosts == {address.split("/")[2]}


def test_each_odd_link_says_what_it_is_and_what_to_do(browser, site, ann):
    address, _ = site
    for command in ("new --players Ann,Bo", f"config site {address}", "move save.json take 1,1"):
        ann.ok(command)
    link = ann.ok("send --link").split()[-1]
    with profile(browser) as bo:
        bo.add_init_script("delete Navigator.prototype.clipboard; delete Navigator.prototype.share")
        go(bo, link[:-20])
        expect(bo.locator("dialog")).to_contain_text("cut off")
        bo.keyboard.press("Escape")
        tap(bo, "summary:has-text('Open a link')")
        bo.get_by_label("Paste a link").fill(f"Bo, your turn {link} :)")
        press(bo, "Open the link")
        tap(bo, "#news button:has(span:text-is('Bo'))")
        press(bo, "I am not Bo")
        tap(bo, "#news button:has(span:text-is('Bo'))")
        press(bo, "Hint")
        tap(bo, "dialog .row")
        tap(bo, "[data-key=play]")
        press(bo, "Share the link")
        expect(bo.locator("#news [role=status]")).to_contain_text("your chat")
        press(bo, "Rules")
        expect(bo.locator("dialog")).to_contain_text("Overview")
        go(bo, shared(bo).split()[-1])
        expect(bo.locator("#news")).to_contain_text("your own last link")

        for command in ("undo", "move save.json take 2,2"):
            ann.ok(command)
        follow(bo, ann.ok("send --link"))
        expect(bo.locator("dialog")).to_contain_text("close this and share your link again")
        expect(bo.locator("dialog")).to_contain_text("2. Bo ")
        press(bo, "Take the other side")
        assert ".json" not in bo.locator("#news").inner_text()
        play_a_turn(bo)
        ann.ok("receive", shared(bo).split()[-1])
        assert ann.turn == 2

        ann.ok("new --force --players Bo,bot:master --seed 1")
        tap(bo, "[data-key=home]")
        tap(bo, "summary:has-text('Open a link')")
        with bo.expect_file_chooser() as chooser:
            press(bo, "Open a save")
        chooser.value.set_files(ann.save)
        tap(bo, "#news button:has(span:text-is('Bo'))")
        play_a_turn(bo)
        assert "orbis " not in bo.locator("#news").inner_text()
        assert not bo.locator("#news textarea").count()
        press(bo, "Let another bot play")
        expect(bo.locator("#subtitle")).to_contain_text("Round 2")


def test_an_engine_that_cannot_start_is_told_of(browser, site):
    context = browser.new_context()
    context.route("**/orbis.zip", lambda route: route.fulfill(status=404))
    page = context.new_page()
    page.goto(site[0])
    expect(page.get_by_role("alert")).to_contain_text("could not start")
    context.close()


def test_it_replaces_no_strangers_page_and_names_what_it_lacks(ann, monkeypatch):
    (ann.folder / "index.html").write_text("mine")
    ann.refused(3, "exists", "site .")
    monkeypatch.setenv("PATH", "")
    assert "npm" in ann.refused(4, "site-failed", "site out") and not (ann.folder / "out").exists()
