"""Whom the server answers, and what it never does."""

import http.client
import json
import re
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

from tests.support.sealed import share, start_sealed


def fetched(url, body=None, path="ask", **headers):
    address = urlsplit(url)
    connection = http.client.HTTPConnection(address.netloc)
    raw = json.dumps(body) if isinstance(body, dict) else body
    own = {"Origin": f"http://{address.netloc}"} | headers
    target = path if path.startswith("/") else address.path + path
    connection.request("GET" if body is None else "POST", target, raw, {k: v for k, v in own.items() if v})
    response = connection.getresponse()
    return response.status, response.read().decode()


def ask(url, request):
    status, text = fetched(url, request)
    assert status == 200, text
    return json.loads(text)


def place_in(url):
    return ask(url, {"act": "open"})["game"]["self"]


def test_the_command_prints_its_address_and_needs_no_terminal(game):
    command = [sys.executable, "-m", "orbis_cli", "play", "--web", "--no-open"]
    with subprocess.Popen(command, cwd=game.folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as run:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/\w+/", run.stdout.readline().decode())[0]
            assert ask(url, {"act": "open"})["game"]["name"] == "friday"
            game.refused(2, "usage", f"play --web --no-open --port {urlsplit(url).port}")
        finally:
            run.terminate()


@pytest.mark.parametrize(
    ("status", "options"),
    [
        (403, {"path": "/"}),
        (403, {"path": "/0123/ask", "body": {"act": "open"}}),
        (403, {"path": "", "Host": "example.org"}),
        (403, {"body": {"act": "open"}, "Origin": "http://example.org"}),
        (403, {"body": {"act": "open"}, "Origin": ""}),
        (404, {"path": "save.json"}),
        (404, {"path": "../../save.json"}),
        (400, {"body": "{"}),
        (400, {"body": "[" * 5000}),
        (400, {"body": {"act": "choose", "choice": {"cell": 9}}}),
        (413, {"body": " " * 70_000}),
    ],
)
def test_a_stranger_or_a_bad_request_is_refused(game, serve, status, options):
    found, text = fetched(serve(game), **options)
    assert found == status and "friday" not in text and "Traceback" not in text


def test_only_the_folders_games_can_be_named(game, serve):
    url = serve(game)
    for request in ({"act": "look", "game": "../Ann-home/secret"}, {"act": "mend", "text": "0"}):
        assert set(ask(url, request)) == {"start", "stamp", "sheet"}


def test_a_double_tap_or_a_stale_tab_plays_nothing_twice(game, serve):
    url = serve(game)
    move = {**place_in(url), "act": "play", "text": "take 1,1 waste at right"}
    ask(url, move)
    ask(url, move)
    assert game.turn == 1
    game.ok("undo")
    ask(url, move)
    assert game.turn == 0


def test_a_word_that_crosses_a_move_does_not_stop_it(clones, serve):
    ann, bo = clones
    url = serve(ann)
    place = place_in(url)
    bo.ok("say save.json Hello --push")
    assert "sheet" not in ask(url, {**place, "act": "play", "text": "take 1,1 waste at right"})
    bo.ok("sync")
    assert bo.turn == 1


def test_a_rivals_turn_can_be_neither_played_nor_undone(pair, serve):
    ann, bo = pair
    ann.play()
    bo.take_from(ann)
    for machine, request in (
        (ann, {"act": "play", "text": "take 1,1 waste at right"}),
        (ann, {"act": "join", "text": "Bo"}),
        (ann, {"act": "auto"}),
        (bo, {"act": "undo", "yes": True}),
    ):
        url = serve(machine)
        assert "sheet" in ask(url, place_in(url) | request) and machine.turn == 1


def test_a_sealed_tile_is_turned_up_only_for_its_own_player(ann, bo, serve):
    start_sealed(ann, bo)
    ann.ok("move save.json take 1,1")
    share(ann, bo)
    for machine, is_shown in ((ann, False), (bo, True)):
        url = serve(machine)
        answer = ask(url, {**place_in(url), "seat": 1})
        assert ("tile" in answer["game"]["table"]["market"][0]) == is_shown


def test_a_host_is_not_shown_a_guests_tile(ann, serve):
    ann.ok("new --sealed --players", "Ann <ann@example.org>,Bo <bo@example.org>")
    for command in ("join --as Ann", "host save.json Bo", "move save.json take 1,1"):
        ann.ok(command)
    url = serve(ann)
    place = {**place_in(url), "seat": 1}
    assert "tile" not in ask(url, place)["game"]["table"]["market"][0]
    assert fetched(url, {**place, "act": "hint"})[0] == 400
