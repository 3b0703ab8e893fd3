"""Shared files follow the game's language, and a mail its reader's."""

import json

import pytest

import orbis_cli
from orbis_cli.korean import has_hangul
from orbis_cli.messages import speaking
from orbis_cli.record.save_file import write_game
from orbis_cli.render.mail import guest_help
from orbis_cli.saves.start import game_of
from orbis_cli.store.boards import board_file
from tests.support.guests import Letterbox, links_of, reply_to, text_of

THREE = "Ann <ann@example.org>,Bo <bo@example.org>,Cy <cy@example.org>"


def is_korean(mail):
    return has_hangul(mail["Subject"])


def test_an_english_game_names_no_language(ann):
    ann.ok("new --language en")
    saved = json.loads(ann.save.read_text())
    assert "language" not in saved


def test_a_korean_game_keeps_its_board_in_korean_and_so_do_its_rematch_and_study(ann):
    ann.ok("new --seed 1 --language 한국어")
    first = ann.board
    ann.ok("move save.json take 1,1")
    assert has_hangul(ann.board) and ann.board != first
    ann.ok("rematch save.json again.json")
    ann.ok("new study.json --from save.json")
    for name in ("save", "again", "study"):
        saved = json.loads((ann.folder / f"{name}.json").read_bytes())
        assert saved["language"] == "ko"


@pytest.mark.parametrize("language", ["en", "ko"])
def test_a_board_is_the_same_whatever_is_spoken(language, tmp_path):
    game = orbis_cli.start(language=language)
    with speaking("ko"):
        in_korean = board_file(game, tmp_path / "save.json")
    assert in_korean == board_file(game, tmp_path / "save.json")


def test_a_language_that_the_program_lacks_is_played_in_english(ann):
    model = orbis_cli.start().setup
    game = game_of(model.created, model.players, None, 1, None, False, None, "xx")
    ann.save.write_bytes(write_game(game))
    ann.ok("move save.json take 1,1")
    assert ann.board.isascii() and orbis_cli.load(ann.save).language == "xx"


def test_an_unknown_language_is_refused(ann):
    assert ann.run("new --language xx").status == 2 and not ann.save.exists()
    ann.ok("new --players Ann,Bo")
    assert ann.run("address save.json Bo bo@example.org --language xx").status == 2
    assert ann.run("address save.json --language ko").status == 2
    assert ann.json("address save.json") == {"addresses": {"Ann": None, "Bo": None}}


def test_each_reader_gets_the_turn_mail_in_their_language(ann, bo):
    ann.ok("config address ann@example.org")
    ann.ok("new --seed 1 --players", THREE)
    ann.ok("address save.json Bo --language ko")
    ann.ok("move save.json take 1,1")
    ann.ok("send save.json")
    box = Letterbox(ann)
    korean, english = box.last("Bo"), box.last("Cy")
    assert is_korean(korean) and not is_korean(english) and text_of(english).isascii()
    assert not korean["Cc"] and korean["References"] == english["References"]
    bo.ok("receive - --into save.json", stdin=korean.get_body(("plain",)).get_content().encode("cp949"))
    assert bo.turn == 1


def test_a_guest_changes_language_and_an_earlier_mail_still_plays(box, ann):
    english = box.last("Bo")
    assert "한국어" in text_of(english)
    (korean,) = box.say("Bo", "한국어")
    assert is_korean(korean) and "'english'" in text_of(korean)
    assert ann.json("address save.json")["languages"] == {"Bo": "ko", "Cy": "en"}
    (answer,) = box.say("Bo", "도움말")
    assert [body for _, _, body in links_of(answer)] == ["게임판", "힌트", "규칙"]
    box.hand_in(reply_to(english, "가져가기 1,1 할게요\n메모 잘 부탁해요"))
    assert ann.json("log")["log"][0]["note"] == "잘 부탁해요"
    assert is_korean(box.last("Bo")) and not is_korean(box.last("Cy"))
    (again,) = box.say("Bo", "english")
    assert not is_korean(again)


def test_a_korean_host_writes_to_an_english_guest_in_english(box, monkeypatch):
    monkeypatch.setenv("ORBIS_LANG", "ko")
    for reply in ("rules pyramid", "hint", "take 1,1 at C2", "language xx", "take 1,1"):
        for mail in box.say("Bo", reply):
            assert not has_hangul(text_of(mail).replace(guest_help.other_languages()[0], ""))


@pytest.mark.parametrize(
    ("charset", "head"),
    [
        ("; charset=euc-kr", "-----Original Message-----\nFrom: Ann <ann@example.org>\nSent: 2026-01-02"),
        ("; charset=ks_c_5601-1987", "--------- 원본 메일 ---------\n보낸사람: Ann <ann@example.org>"),
        ("; charset=x-windows-949", "2026년 1월 2일 (금) 오후 3:00, Ann <ann@example.org>님이 작성:"),
        ("", "2026-01-02 오후 3:00에 Ann 이(가) 쓴 글:"),
    ],
)
def test_a_reply_in_a_korean_character_set_above_a_korean_quote(box, ann, charset, head):
    (mail,) = box.say("Bo", "language ko")
    raw = (
        f"From: bo@example.org\nSubject: 회신: {mail['Subject']}\nContent-Type: text/plain{charset}\n\n"
        f"가져가기 1,1 황무지\n메모: 안녕하세요\n\n{head}\n\n{mail.get_body(('plain',)).get_content()}"
    )
    box.hand_in(raw.encode("cp949"))
    (entry,) = ann.json("log")["log"]
    assert "take 1,1 waste" in entry["move"] and entry["note"] == "안녕하세요"
