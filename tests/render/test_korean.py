import io
import re
from pathlib import Path

import pytest
from PIL import Image
from wcwidth import wcswidth

import orbis_cli
from orbis_cli.analysis.standings import Standing, Standings
from orbis_cli.messages import speaking
from orbis_cli.record.sight import public_sight, sight_after
from orbis_cli.render.frame import Frame, clipped, width_of, wrapped
from orbis_cli.render.mail.guest_mail import guest_picture
from orbis_cli.render.picture import fonts
from orbis_cli.render.picture.board import picture
from orbis_cli.render.picture.png import font_warnings, legible, png_of
from orbis_cli.render.text.board import board
from orbis_cli.render.text.edition import edition_listing
from orbis_cli.render.text.score_sheet import score_sheet
from orbis_cli.render.text.screen import screen
from orbis_cli.render.text.standings import standings_listing
from tests.support.games import played
from tests.support.machine import ROOT

HANGUL = re.compile("[가-힣]")


@pytest.fixture
def korean():
    with speaking("ko"):
        yield


@pytest.fixture
def no_fonts(monkeypatch):
    monkeypatch.setattr(fonts, "machine_fonts", tuple)


def drawn_text(svg):
    return " ".join(re.findall(r"<text [^>]*>([^<]*)", svg))


def assert_framed(text):
    assert HANGUL.search(text) and text.encode("cp949")
    assert {wcswidth(line) for line in text.splitlines()} == {72}


@pytest.mark.parametrize("players", [2, 3, 4])
def test_boards_keep_their_columns(korean, monkeypatch, players):
    game = orbis_cli.load(ROOT / "samples" / f"finished-{players}.json")
    monkeypatch.setattr("orbis_cli.render.frame.clipped", never_clipped)
    for turns in (0, 5, 8 * players, 14 * players - 1, 15 * players):
        sight = sight_after(game, turns)
        assert_framed(board(sight, Path("g.json")))
        assert max(map(wcswidth, score_sheet(sight).splitlines())) <= 72
        if not sight.over:
            assert screen(sight, sight.position.seat, 23).encode("cp949")


def never_clipped(text, width):
    assert wcswidth(str(text)) <= width
    return str(text)


def test_a_sealed_board_keeps_its_columns(ann, bo):
    ann.ok("new --sealed --players 민수,지영")
    ann.ok("join save.json --as 민수")
    waiting = ann.game
    bo.take_from(ann)
    bo.ok("join save.json --as 지영")
    ann.take_from(bo)
    ann.play()
    with speaking("ko"):
        for game in (waiting, ann.game):
            assert_framed(board(public_sight(game), Path("g.json")))
        assert "뒷면" in board(public_sight(ann.game), None)


def test_gods_are_shown_by_what_is_typed():
    game = played(0)
    with speaking("ko"):
        korean_words = re.findall(r"^\|   (\S+):", board(public_sight(game), None), re.MULTILINE)
    english_words = re.findall(r"^\|   (\S+):", board(public_sight(game), None), re.MULTILINE)
    assert english_words == [god.id for god in game.position.gods]
    assert len(korean_words) == len(english_words) and all(map(HANGUL.match, korean_words))


def test_tables_align(korean):
    tiles = re.findall(r"^(  \w+ +\d\+ .* )\d+ {5}\S", edition_listing(played(0).edition, True), re.MULTILINE)
    assert len(tiles) > 50 and len(set(map(wcswidth, tiles))) == 1
    players = tuple(Standing(name, 1, 1, 30.5, 1500, {}) for name in ("민수", "Bo"))
    table = standings_listing(Standings(1, players)).splitlines()[2:5]
    assert len(set(map(wcswidth, table))) == 1


@pytest.mark.parametrize("text", ["가 a힣 나다", "é민수 ·", "民수 x", "\u1106\u1175\u11ab 수"])
def test_wide_text_is_measured_cut_and_wrapped_by_its_columns(text):
    assert width_of(text) == wcswidth(text)
    for width in range(2, 12):
        cut = clipped(text, width)
        assert wcswidth(cut) <= width and (cut == text or wcswidth(text[: len(cut) + 1]) > width)
        assert max(map(wcswidth, wrapped(text, width))) <= width


def test_korean_is_wrapped_at_its_spaces():
    assert wrapped("가나다 라마바사 아", 11, "  ") == ["가나다", "  라마바사", "  아"]


def test_letters_are_tinted_before_a_particle():
    frame = Frame(colour=True)
    frame.draw(["G에 인접"])
    assert "G\x1b[0m에" in frame.text()


def test_with_no_font_labels_are_english_and_names_are_respelled(korean, no_fonts):
    sight = public_sight(played(4, "민수,Zoë"))
    for svg in (legible(lambda: picture(sight)), guest_picture(sight, 0)):
        text = drawn_text(svg)
        assert "MinSu" in text and "cost" in text and not HANGUL.search(text)
    assert "Zoë" in drawn_text(legible(lambda: picture(sight)))
    assert "labels are in English" in font_warnings()[0].in_english()


def test_render_warns_only_of_a_png_that_lacks_a_font(ann, no_fonts):
    orbis_cli.save(played(2, "민수,Bo"), ann.save)
    assert "Latin letters" in ann.run("render save.json -o board.png").err
    assert "font" not in ann.run("render save.json -o board.svg").err
    assert "민수" in (ann.folder / "board.svg").read_text("utf-8")


def test_the_sender_of_a_mail_is_told_of_the_missing_font(ann, no_fonts, monkeypatch):
    drawn = []
    for name in ("guests.send.light_png_of", "mail.turn_mail.png_of"):
        monkeypatch.setattr(f"orbis_cli.{name}", lambda svg: drawn.append(drawn_text(svg)) or b"picture")
    ann.ok("config address ann@example.org")
    ann.ok("new --seed 1 --language ko --players", "민수 <bo@example.org>,지영 <cy@example.org>")
    for command in ("send save.json", "host save.json 민수 지영 --as Ann --send"):
        assert ann.run(command).err.count("labels are in English") == 1
    assert len(drawn) == 3 and all("cost" in text and not HANGUL.search(text) for text in drawn)


def test_a_damaged_font_is_passed_over(monkeypatch, tmp_path):
    (tmp_path / "broken.ttf").write_bytes(b"no font")
    monkeypatch.setattr(fonts, "machine_fonts", lambda: (tmp_path / "broken.ttf",))
    assert fonts.undrawable("민 é") == {"민"}


def test_with_a_font_hangul_is_drawn(korean):
    if fonts.undrawable("민수지영"):
        pytest.skip("This machine has no Hangul font.")
    sights = [public_sight(played(0, name=name)) for name in ("민수", "지영")]
    svgs = [legible(lambda sight=sight: picture(sight)) for sight in sights]
    assert "비용" in drawn_text(svgs[0]) and font_warnings("민수") == ()
    titles = {Image.open(io.BytesIO(png_of(svg))).crop((0, 0, 840, 50)).tobytes() for svg in svgs}
    assert len(titles) == 2  # two empty boxes would look alike
