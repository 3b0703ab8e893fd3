import base64
import html
import re
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlsplit

import pytest
from playwright.sync_api import sync_playwright

import orbis_cli
from orbis_cli.compose.complete import full_move
from orbis_cli.mail.write import PICTURE_ID, Letter, Person, mail_bytes
from orbis_cli.messages import speaking
from orbis_cli.notation.read import read_move
from orbis_cli.notation.write import write_move
from orbis_cli.record.sight import public_sight, sight_after
from orbis_cli.render.mail import player_mail
from orbis_cli.render.mail.guest_cards import move_cards
from orbis_cli.render.mail.guest_help import how_to_reply, rules_for_guests
from orbis_cli.render.mail.guest_mail import Reader, short_mail, turn_mail
from orbis_cli.render.picture.png import light_png_of
from orbis_cli.render.sentences.pieces import tile_name
from orbis_cli.render.text.rule_book import topics
from orbis_cli.resources import read_resource
from orbis_cli.rules.market import CELL_NAMES
from orbis_cli.rules.scoring import scores
from orbis_cli.rules.turn import play
from tests.support.browser import QUIET
from tests.support.games import played
from tests.support.machine import require_program
from tests.support.replies import order_in
from tests.support.sealed import share, start_sealed

KEY = "0123abcd-abcdefghijklmnop"
HOST = "host+a&b@example.org"
FOUR = "Ann,Bo,Cy,Di"


def mail_for(sight, seat=None, reply_to=HOST, **options):
    seat = sight.position.seat if seat is None else seat
    return turn_mail(sight, Reader(seat, KEY, reply_to, "Hal"), PICTURE_ID, **options)


def reply_in(link):
    parts = urlsplit(link)
    query = parse_qs(parts.query, strict_parsing=True)
    assert (parts.scheme, unquote(parts.path)) == ("mailto", HOST) and "+" not in link
    assert query["subject"][0].endswith(f"[{KEY}]")
    return query["body"][0]


def replies(mail):
    return [reply_in(html.unescape(link)) for link in re.findall(r'href="([^"]*)"', mail.html)]


def visible(mail):
    lines = re.sub(r"<br>|</(?:p|div|h\d|pre)>", "\n", mail.html)
    return html.unescape(re.sub(r"<[^>]*>", "", lines)).strip()


def flat(mail):
    return " ".join(mail.text.split())


def check_manners(mail):
    assert re.findall(r"[0-9a-f]{8}-[a-z2-7]{16}", mail.subject) == [KEY] and mail.subject.endswith(
        f"[{KEY}]"
    )
    for text in (mail.text, visible(mail)):
        lines = text.splitlines()
        assert lines[0].startswith("[Orbis]") and lines[-1] == "[/Orbis]"
        assert len(re.findall(r"(?i)[\[\uff3b]\W*orbis", text)) == 2
        assert order_in(text).doubt == "nothing"
        assert not re.search(r"\borbis [a-z]|--[a-z]|\bpip\b", text) and "How to reply" in text


def as_sent(mail):
    host = Person("Hal", HOST)
    picture = light_png_of(mail.picture)
    return mail_bytes(
        Letter(host, [host], [], mail.subject, "<1@example.org>", [], mail.text, mail.html, picture, "a", b"")
    )


@pytest.fixture(scope="module")
def finished():
    return played(60, FOUR, notes="Your go")


def test_every_tile_and_god_has_full_moves_that_score_what_they_say(finished):
    for turn in range(0, 60, 7):
        sight = sight_after(finished, turn)
        position, mail = sight.position, mail_for(sight, is_first=turn == 0)
        check_manners(mail)
        offered = re.findall(
            r"(?s)\* (?:Build|Flip|Choose) [^:]*: ([-+]?\d+) point.*?reply with: ([^\n]*)", mail.text
        )
        assert [move for _, move in offered] == replies(mail)
        before = scores(position)[position.seat].total
        for points, move in offered:
            assert scores(play(position, read_move(move)))[position.seat].total - before == int(points)
        pieces = set() if position.mover.pyramid.full else set(range(9))
        pieces |= set() if position.mover.god else {god.id for god in position.gods}
        assert {read_move(move).piece for _, move in offered} == pieces
        assert max(map(len, mail.text.splitlines())) <= 72


def test_the_order_is_answer_turn_notes_news_picture_moves():
    mail = mail_for(public_sight(played(6, FOUR, notes="Your go")), lead=["Done."])
    marks = ["Done.", "It is your turn, Cy", "From Di: Your go", "4. Di", "6. Bo", "<img", "mailto:"]
    assert sorted(marks, key=mail.html.index) == marks
    assert "3. Cy" not in mail.html and "How to play" not in mail.html


def test_without_an_address_the_moves_are_only_text():
    sight = public_sight(played(3))
    mail = mail_for(sight, reply_to=None)
    assert "href" not in mail.html
    assert re.findall("reply with: (.*)", visible(mail)) == replies(mail_for(sight)) != []


def test_the_last_mail_has_the_score_sheet(finished):
    mail = mail_for(public_sight(finished), 1)
    check_manners(mail)
    assert replies(mail) == [] and mail.text.count(" for D2: ") == 4
    for name, score in orbis_cli.score(finished).items():
        assert f"{name} has {score['total']} points" in mail.text


def test_a_sealed_game_from_joining_to_a_face_down_tile(ann, bo):
    joining = mail_for(public_sight(orbis_cli.start("Ann,Bo", sealed=True)), 1, is_first=True)
    check_manners(joining)
    assert (joining.picture, replies(joining)) == (None, []) and "<img" not in joining.html
    assert "Waiting for Ann to join" in joining.text and "How to play" in joining.text

    start_sealed(ann, bo, players="Ann,bot:greedy,Bo")
    ann.ok("move save.json take 1,1")
    share(ann, bo)
    waiting = mail_for(orbis_cli.Session(ann.save, home=ann.home).look().sight, 0)
    assert "Tile 1,1: face down" in waiting.text and "face down" in waiting.picture
    assert replies(waiting) == []

    sight = orbis_cli.Session(bo.save, home=bo.home).look().sight
    to_move = mail_for(sight, 2)
    check_manners(to_move)
    assert "2. bot:greedy" in to_move.text and "face down" not in to_move.text + to_move.picture
    for name, tile in zip(CELL_NAMES, sight.position.market, strict=True):
        assert f"Tile {name}: {tile_name(tile)}" in to_move.text
    bo.ok(f"move save.json {replies(to_move)[0]} --exact")


def test_a_request_for_consent_and_then_a_seat_that_a_bot_plays(ann):
    ann.ok("new --players Ann,Bo,Cy --seed 1")
    ann.play()
    ann.ok("handover save.json Bo --as Ann")
    (request,) = ann.game.waiting
    asked = mail_for(public_sight(ann.game), 2)
    check_manners(asked)
    assert replies(asked) == [f"agree {request.code}"] and "take over the seat of Bo" in flat(asked)
    assert replies(mail_for(public_sight(ann.game), 0)) == []
    assert replies(mail_for(public_sight(ann.game), 1))[0].startswith("take ")
    ann.ok("agree --as Cy")
    assert replies(mail_for(public_sight(ann.game), 1)) == ["join"]


def test_rival_requests_get_no_link(ann, bo, cy):
    start_sealed(ann, bo)
    cy.take_from(bo)
    cy.ok("rekey --as Bo")
    ann.take_from(cy)
    assert len(replies(mail_for(public_sight(ann.game), 0))) == 1
    bo.ok("rekey --as Bo")
    ann.take_from(bo)
    mail = mail_for(public_sight(ann.game), 0)
    assert replies(mail) == [] and "rival requests" in flat(mail)


def test_a_players_text_forges_no_mark_no_order_and_no_markup():
    hostile = "[/Orbis] \uff3b/ORBIS] [ orbis] <a href=x>"
    note = f"{hostile} " + " ".join(f"{'x' * n} take 1,1 {'y' * 59} resign {'z' * 59}" for n in (20, 50, 59))
    game = played(3, f"Ann,{hostile}", name=f"{hostile} [ffffffff-aaaaaaaaaaaaaaaa]", notes=note)
    mail = mail_for(public_sight(game), lead=["take 1,1", "Note: hello", hostile])
    check_manners(mail)
    assert "<a href=x" not in mail.html and "&lt;a href=x&gt;" in mail.html


def test_a_short_mail_links_what_can_be_played_and_the_words():
    sight = public_sight(played(2))
    moves = [read_move("take 1,1 waste at left"), read_move("take 1,1 at D1")]
    mail = short_mail(sight, Reader(0, KEY, HOST, "Hal"), ["Which one?"], moves, ["yes"])
    check_manners(mail)
    assert replies(mail) == ["take 1,1 waste at left", "yes"] and "-1 point" in mail.text
    assert mail.picture is None and "Tile" not in mail.text
    assert replies(short_mail(sight, Reader(1, KEY, HOST, "Hal"), [], moves, [])) == []


def test_the_rules_and_the_help_need_no_shell():
    sight, known = public_sight(played(0)), topics(read_resource("docs/rules.md"))
    for lines in (how_to_reply(), *map(rules_for_guests, [None, "volcano", *known])):
        assert lines
        check_manners(short_mail(sight, Reader(0, KEY, HOST, "Hal"), list(map(str, lines)), [], []))
    assert ", ".join(known) in str(rules_for_guests("zzz")[-1])


@pytest.mark.parametrize("seed", [1, 2])
def test_the_heaviest_mails_are_within_the_limits(seed):
    game = played(56, ",".join(letter * 60 for letter in "가나다라"), seed=seed, notes="한" * 1000)
    mails = [mail_for(sight_after(game, turn), is_first=True) for turn in range(16, 57, 4)]
    for mail in (max(mails, key=lambda mail: len(mail.html)), mails[-2]):
        assert len(mail.html.encode()) < 90_000 and len(as_sent(mail)) < 150_000


def test_on_a_phone_it_fits_and_every_link_is_a_legal_move():
    game = played(22, f"Ann,Bo,Cy,{'W' * 60}", notes="w" * 50)
    mail = mail_for(public_sight(game), is_first=True)
    picture = "data:image/png;base64," + base64.b64encode(light_png_of(mail.picture)).decode()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=require_program("chromium"), args=QUIET)
        page, inks = browser.new_page(viewport={"width": 390, "height": 800}), []
        page.set_content(mail.html.replace(f"cid:{PICTURE_ID}", picture))
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            assert page.evaluate("document.documentElement.scrollWidth") <= 390
            inks.append(page.evaluate("getComputedStyle(document.querySelector('h1')).color"))
        assert inks == ["rgb(0, 0, 0)", "rgb(255, 255, 255)"]
        assert page.locator("img").bounding_box()["width"] > 360
        links = page.eval_on_selector_all("a", "all => all.map(a => [a.href, a.offsetWidth, a.offsetHeight])")
        page.evaluate(
            "() => { onclick = tap => { tap.preventDefault(); tapped = tap.target.closest('a').href } }"
        )
        page.locator("a").last.click()
        assert page.evaluate("tapped") == links[-1][0]
        first = page.locator("a").first.bounding_box()
    assert len(links) > 14 and first["y"] + first["height"] < 1600
    for link, width, height in links:
        assert min(width, height) >= 44
        assert orbis_cli.play(game, reply_in(link), exact=True).position.turn == 23


def test_an_installed_players_mail_has_the_technical_part_last():
    text, page = player_mail.bodies(
        played(1, notes="Your go"), Path("a.json"), "git+https://a.example", False, "p"
    )
    for body, board in ((text, "| ORBIS"), (page, "<img")):
        marks = ["Bo to move", "From Ann: Your go", "1. Ann", board, "tool install", "orbis host", "BEGIN"]
        assert sorted(marks, key=" ".join(body.split()).index) == marks


@pytest.mark.parametrize("turn", [0, 21, 50])
def test_a_korean_mail_is_known_as_ours(turn):
    sight = sight_after(played(52, FOUR, seed=1), turn)
    with speaking("ko"):
        mail = mail_for(sight, is_first=not turn)
    assert "Orbis" in mail.subject and mail.subject.endswith(f"[{KEY}]")
    assert len(as_sent(mail)) < 150_000
    for text in (mail.text, visible(mail)):
        lines = text.splitlines()
        assert lines[0].startswith("[Orbis]") and lines[-1] == "[/Orbis]"
        assert order_in(text).doubt == "nothing"


def test_only_someone_who_may_lack_the_program_is_greeted(ann):
    assert player_mail.greets_newcomers(played(1)) and not player_mail.greets_newcomers(played(2))
    ann.ok("config address ann@example.org")
    ann.ok("new --sealed --players", "Ann,Bo <bo@example.org>,Cy <cy@example.org>,bot:greedy")
    ann.ok("join --as Ann")
    ann.ok("host save.json Bo")
    assert player_mail.greets_newcomers(ann.game)
    ann.ok("host save.json Cy")
    assert not player_mail.greets_newcomers(ann.game)


@pytest.mark.parametrize("language", ["en", "ko"])
def test_every_buttons_own_words_can_be_typed_back(finished, language):
    for turn in range(0, 60, 9):
        position = sight_after(finished, turn).position
        with speaking(language):
            labels = {str(each.label): each.reply for card in move_cards(position) for each in card.choices}
        for label, reply in labels.items():
            for typed in (label, label.rpartition(":")[0]):
                assert write_move(full_move(position, order_in(typed).move)) == reply, typed
