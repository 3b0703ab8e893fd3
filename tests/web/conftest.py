from contextlib import ExitStack
from threading import Thread

import pytest

from orbis_cli.web import server
from tests.support.browser import chromium, profile, settle


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def serve(monkeypatch):
    """Starts a machine's server, and gives its address."""
    monkeypatch.setattr(server, "FIRST_PAUSE_SECONDS", 0.2)
    with ExitStack() as running:

        def start(machine, language="en"):
            started = running.enter_context(server.Server(machine.folder, 0, language, machine.home))
            Thread(target=started.serve, daemon=True).start()
            running.callback(started.stop)
            return started.url

        yield start


@pytest.fixture
def visit(browser):
    """Opens an address in a profile of its own."""
    with ExitStack() as pages:

        def open_page(url, **options):
            page = pages.enter_context(profile(browser, **options))
            page.goto(url)
            page.wait_for_selector("main:not([hidden])")
            settle(page)
            return page

        yield open_page
