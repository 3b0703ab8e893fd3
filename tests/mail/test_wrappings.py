import gzip
import html
import re
import textwrap
from email.message import EmailMessage
from random import Random
from typing import NamedTuple

import pytest

from orbis_cli.mail.inbox import Inbox
from orbis_cli.mail.unpack.limits import MAIL_BYTES, MARKUP_TAGS
from orbis_cli.record.save_file import SaveReader
from orbis_cli.record.turn_code import write_code
from tests.support.wrappings import outlook_msg, rich_text, tarred, winmail, word_document, zipped


class Turn(NamedTuple):
    save: bytes
    text: str
    mail: bytes
    code: str


@pytest.fixture
def turn(ann):
    ann.ok("new --players", "Zoë <zoe@example.org>,김민수 <kim@example.org>", "--seed", "1")
    ann.play("--note", "a “fine” move} > yours 🎲")
    ann.ok("send --out turn.eml")
    save = ann.save.read_bytes()
    return Turn(save, save.decode(), (ann.folder / "turn.eml").read_bytes(), write_code(ann.game))


def attached(content, subtype="octet-stream"):
    mail = EmailMessage()
    mail.set_content("Your move.")
    mail.add_attachment(content, "application", subtype, filename="file")
    return mail.as_bytes()


def as_page(text):
    return ("<html><p>" + html.escape(text).replace(" ", "&nbsp;").replace("\n", "<br>")).encode()


def rewrapped(text):
    return "\n".join(
        textwrap.fill(line, 30, break_long_words=False, break_on_hyphens=False) for line in text.split("\n")
    )


def with_curly_quotes(text):
    return re.sub(r'"([^"]*)"', r"“\1”", text)


WITH_THE_SAVE = {
    "empty lines first": lambda turn: b"\r\n \n" + turn.mail,
    "show original": lambda turn: b"Original Message\nFrom:\tZoe\n\nCopy to clipboard\n" + turn.mail,
    "emlx": lambda turn: b"%d   \n" % len(turn.mail) + turn.mail + b'<?xml version="1.0"?><plist/>',
    "CR only": lambda turn: turn.mail.replace(b"\r\n", b"\r"),
    "CR CR LF": lambda turn: turn.mail.replace(b"\r\n", b"\r\r\n"),
    "double spaced": lambda turn: turn.mail.replace(b"\r\n", b"\n\n"),
    "UTF-16": lambda turn: turn.mail.decode().encode("utf-16"),
    "quoted source": lambda turn: textwrap.indent(turn.mail.decode(), "> ").encode(),
    "source as a page": lambda turn: as_page(turn.mail.decode()),
    "source as rich text": lambda turn: rich_text(turn.mail.decode().replace("\r", "")),
    "zip": lambda turn: zipped({"__MACOSX/._turn": b"\0\5\x16\7", "a.png": b"\x89PNG", "b": turn.mail}),
    "zipped mailbox": lambda turn: zipped({"all.mbox": (b"From zoe\n" + turn.mail + b"\n") * 2}),
    "attached zip": lambda turn: attached(zipped({"save.json": turn.save}), "zip"),
    "after a huge page": lambda turn: zipped({"a.html": b"<br>" * (MARKUP_TAGS + 1), "b": turn.save}),
    "gzip": lambda turn: gzip.compress(turn.save),
    "tar.bz2": lambda turn: tarred(turn.save, "bz2"),
    "tar.xz": lambda turn: tarred(turn.mail, "xz"),
    "msg": lambda turn: outlook_msg("Your move.", turn.save),
    "winmail.dat": lambda turn: winmail(turn.save),
    "attached winmail.dat": lambda turn: attached(winmail(turn.save), "ms-tnef"),
    "rich text": lambda turn: rich_text(turn.text),
    "docx": lambda turn: word_document(turn.text),
    "page": lambda turn: as_page(turn.text),
    "fence": lambda turn: f"Here {{you}} go:\n```json\n{turn.text}```\nBye".encode(),
    "signature": lambda turn: turn.save + b"\nSent from my phone",
    "quoted": lambda turn: textwrap.indent(turn.text, "> > ").encode(),
    "in quote marks": lambda turn: f'"{turn.text}"'.encode(),
    "no-break spaces": lambda turn: turn.text.replace(" ", "\u00a0").encode(),
    "rewrapped": lambda turn: rewrapped(turn.text).encode(),
    "curly quotes": lambda turn: with_curly_quotes(turn.text).encode(),
}
WITH_THE_CODE = {
    "msg": outlook_msg,
    "rich text": rich_text,
    "docx": word_document,
    "saved as text": lambda code: f"From:\tZoë\r\nSent:\tFriday\r\n\r\n{code}".encode("cp1252"),
    "mht": lambda code: b"MIME-Version: 1.0\nContent-Type: text/html\n\n" + as_page(code),
}


def inbox_with(raw, reader=None):
    inbox = Inbox(reader or SaveReader())
    inbox.add(raw, "the file")
    return inbox


def test_a_newcomer_gets_the_save_however_it_was_wrapped(turn, ann, bo):
    for name, wrap in WITH_THE_SAVE.items():
        bo.save.unlink(missing_ok=True)
        run = bo.run("receive - --json", stdin=wrap(turn))
        assert run.status == 0 and "Passed over" not in run.out, (name, run.out)
        assert bo.save.read_bytes() == turn.save, name


def test_the_code_is_found_however_it_was_wrapped(turn, ann):
    for name, wrap in WITH_THE_CODE.items():
        offers, faults = inbox_with(wrap(turn.code)).offers_for(ann.game)
        assert ([game.hash for game in offers], faults) == ([ann.game.hash], []), name


@pytest.mark.parametrize("folder", ["turn.rtfd", "Games.mbox"])
def test_folders_that_macos_shows_as_files(turn, bo, folder):
    (bo.folder / folder).mkdir()
    (bo.folder / folder / "TXT.rtf").write_bytes(rich_text("Your move."))
    (bo.folder / folder / "mbox").write_bytes(b"From zoe\n" + turn.mail)
    assert bo.json("receive", folder)["result"] == "new"


def test_what_cannot_be_read_is_named(turn, bo):
    locked = bytearray(zipped({"save.json": turn.save}))
    locked[locked.index(b"PK\1\2") + 8] |= 1
    for code, named, raw in [
        ("no-turn", "PDF", b"%PDF-1.7"),
        ("no-turn", "7z", attached(b"7z\xbc\xaf\x27\x1c")),
        ("no-turn", "picture", b"\xff\xd8\xff\xe0"),
        ("no-turn", "password", bytes(locked)),
        ("no-turn", "encrypted", b"Content-Type: application/pkcs7-mime\n\nMIAG"),
        ("unreadable", "zip", zipped({"save.json": turn.save})[:500]),
        ("unreadable", "winmail.dat", attached(winmail(turn.save)[:500])),
        ("unreadable", ".msg", outlook_msg("Your move.")[:100]),
    ]:
        assert named in bo.refused(3, code, "receive -", stdin=raw)


def test_a_cut_paste_is_named_as_cut(turn, ann, bo):
    for machine in (ann, bo):
        for code, text in [
            ("damaged-code", turn.code[:100]),
            ("damaged-code", turn.code[100:]),
            ("cut-off", f"```\n{turn.text}"[:2000]),
            ("cut-off", turn.text[:2000]),
            ("no-turn", f"Your move.\n{ann.board}"[:500]),
        ]:
            assert "cut off" in machine.refused(3, code, "receive -", stdin=text.encode())


def test_an_edited_save_is_refused_in_any_wrapping(turn, bo):
    edited = turn.text.replace("fine", "poor")
    for raw in (f"Hi\n{edited}".encode(), rich_text(edited), as_page(edited)):
        bo.refused(3, "altered", "receive -", stdin=raw)


def test_bombs_are_refused():
    nested = b"x"
    for _ in range(30):
        nested = gzip.compress(nested)
    half = gzip.compress(b"%PDF-" + bytes(MAIL_BYTES // 2), 1)
    for raw in [
        nested,
        half * 200,
        zipped({"a": half, "b": half}),
        zipped({str(number): b"" for number in range(300)}),
        b"{\\rtf1 " + b"x" * (MAIL_BYTES // 4),
        b'Hi {"format": "orbis-save"}' * 30,
    ]:
        assert [fault.code for fault in inbox_with(raw).faults] == ["too-big"]


def test_a_damaged_wrapping_gives_the_game_or_nothing(turn, ann):
    rng, reader, right = Random(1), SaveReader(), ann.game.hash
    for name in ("zip", "tar.xz", "msg", "winmail.dat", "rich text"):
        whole = WITH_THE_SAVE[name](turn)
        for _ in range(10):
            raw = bytearray(whole)
            raw[rng.randrange(min(len(raw), rng.choice([100, 10_000])))] = rng.randrange(256)
            assert set(inbox_with(bytes(raw), reader).games) <= {right}
