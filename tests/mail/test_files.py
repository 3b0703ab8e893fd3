import html
import json
import mailbox
import quopri
import re
import textwrap
from email import message_from_bytes, policy
from email.message import EmailMessage
from random import Random

import pytest

from orbis_cli.install_source import install_source
from orbis_cli.mail.unpack.limits import MAIL_BYTES
from orbis_cli.record.turn_code import write_code
from tests.support.machine import files_in

PLAYERS = "Zoë <zoe@example.org>,김민수 <kim@example.org>,Cy <cy@example.org>"


def turn_mail(machine):
    machine.ok("send --out turn.eml")
    return message_from_bytes((machine.folder / "turn.eml").read_bytes(), policy=policy.default)


def text_of(mail, subtype="plain"):
    return mail.get_body((subtype,)).get_content().replace("\r\n", "\n")


def mail_with(text, subtype="plain", charset="utf-8", cte="8bit"):
    mail = EmailMessage()
    mail["From"] = "someone@example.org"
    mail.set_content(text.encode(charset, "replace"), "text", subtype, cte=cte, params={"charset": charset})
    return mail


def test_the_turn_mail(ann):
    ann.ok("new --players", PLAYERS, "--name", "Friday Night")
    first = turn_mail(ann)
    ann.play("--note", "good luck")
    mail = turn_mail(ann)
    assert [str(mail[header]) for header in ("From", "To", "Cc")] == PLAYERS.split(",")
    assert mail["Subject"] == "[Orbis] Friday Night: turn 2, 김민수 to move" and mail["Date"]
    assert mail["In-Reply-To"] == first["Message-ID"] and re.fullmatch(
        r"<[\w.]{10,30}@orbis.invalid>", mail["Message-ID"]
    )
    assert (
        ann.board in text_of(mail)
        and "good luck" in ann.board
        and write_code(ann.game, with_setup=True) in text_of(mail)
    )
    assert "monospace" in text_of(mail, "html") and "flowed" not in mail.as_string()
    (attachment,) = mail.iter_attachments()
    assert (attachment.get_filename(), attachment.get_content()) == (
        "friday-night-turn-001.json",
        ann.save.read_bytes(),
    )
    (picture,) = (part for part in mail.walk() if part.get_content_type() == "image/png")
    assert picture.get_content().startswith(b"\x89PNG") and picture["Content-ID"][1:-1] in text_of(
        mail, "html"
    )


def test_only_the_first_mails_tell_a_newcomer_how_to_start(game):
    game.ok("config install-url https://me:secret@example.org/orbis.git")
    text = " ".join(text_of(turn_mail(game)).split())
    assert (
        "uv tool install git+https://example.org/orbis.git" in text
        and "stranger's package" in text
        and "--as" in text
    )
    game.play(turns=2)
    assert "pip install" not in text_of(turn_mail(game))


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ("git@example.org:ann/orbis.git", "git+ssh://git@example.org/ann/orbis.git"),
        ("git+https://token@example.org/o.git?access=x", "git+https://example.org/o.git"),
    ],
)
def test_the_install_url_loses_its_credentials(given, shown):
    assert install_source(given) == shown


def test_files_are_named_for_game_and_turn_and_sort_in_order(game):
    names = []
    for step in ["move save.json take 1,1"] * 2 + ["undo", "undo"] + ["move save.json take 1,1"] * 3:
        game.ok(step)
        names.append(game.json("send")["file"])
    assert names == sorted(set(names)) and names[-1] == "friday-turn-003.eml"
    game.refused(3, "exists", "send --out save.json")


def test_names_and_notes_add_no_header_and_no_markup(ann):
    smuggled = "=?utf-8?q?a=0D=0ABcc:_eve@example.org?="
    ann.ok("new --players", f"{smuggled} <a@example.org>,<b>Bo</b> <b@example.org>", "--name", smuggled)
    ann.play("--note", "<script>x</script>\n.\nBEGIN ORBIS CODE")
    mail = turn_mail(ann)
    assert mail["Bcc"] is None and all("\n" not in str(value) for value in mail.values())
    assert "<script>" not in text_of(mail, "html") and "<b>" not in text_of(mail, "html")
    assert text_of(mail).count("BEGIN ORBIS CODE") == 1 and "\n.\n" not in text_of(mail)


def test_a_newcomer_needs_the_attached_save(game, bo):
    turn_mail(game)
    assert "attached save" in bo.refused(3, "needs-save", "receive -", stdin=game.ok("send --text").encode())
    assert bo.json("receive", game.folder / "turn.eml")["result"] == "new"


@pytest.mark.parametrize("subtype", ["plain", "html"])
def test_a_first_mail_serves_a_newcomer_without_its_attachment(ann, bo, subtype):
    box = json.loads(ann.ok("edition export")) | ({"name": "mine"} if subtype == "html" else {})
    (ann.folder / "box.json").write_text(json.dumps(box))
    ann.ok("new --sealed --players Ann,Bo --edition box.json")
    ann.ok("join --as Ann")
    bo.ok("receive -", stdin=text_of(turn_mail(ann), subtype).encode())
    assert bo.save.read_bytes() == ann.save.read_bytes()


def test_the_newest_turn_is_found_under_greetings_and_older_quotes(pair):
    ann, bo = pair
    ann.play()
    older = ann.ok("send --text")
    ann.play("--as", "Bo")
    reply = f"Hi!\n\n{textwrap.indent(older, '> > ')}\n{ann.ok('send --text')}\n-- \nAnn\n"
    assert bo.json("receive -", stdin=mail_with(reply).as_bytes())["turn"] == 2
    bo.refused(3, "out-of-date", "receive -", stdin=older.encode())


def test_a_damaged_code_is_not_hidden_by_an_older_good_one(pair):
    ann, bo = pair
    older = write_code(ann.game)
    ann.play()
    code = write_code(ann.game)
    for damaged in (code[:70] + code[71:], code[:100], code[:20] + "Z" + code[21:]):
        bo.refused(3, "damaged-code", "receive -", stdin=f"{damaged}\n{older}".encode())


def test_when_outlook_hides_the_attachment_the_code_serves(pair):
    ann, bo = pair
    ann.play()
    mail = mail_with(text_of(turn_mail(ann)))
    mail.add_attachment(
        b"\x78\x9f\x3e\x22" + ann.save.read_bytes(), "application", "ms-tnef", filename="winmail.dat"
    )
    assert bo.json("receive -", stdin=mail.as_bytes())["turn"] == 1


@pytest.mark.parametrize("form", ["forward", "attached-eml", "base64-forward", "mbox", "maildir"])
def test_forwards_and_mailboxes(pair, form):
    ann, bo = pair
    mails = [turn_mail(ann)]
    ann.play()
    mails += [turn_mail(ann), mail_with("Lunch?")]
    path, outer = bo.folder / "mail", mail_with("See below")
    if form in ("mbox", "maildir"):
        box = mailbox.mbox(path) if form == "mbox" else mailbox.Maildir(path)
        for mail in reversed(mails):
            box.add(mail)
        box.close()
    elif form == "forward":
        outer.add_attachment(mails[1])
        path.write_bytes(outer.as_bytes())
    else:
        outer.add_attachment(mails[1].as_bytes(), "application", "octet-stream", filename="../../evil.eml")
        kind = b"message/rfc822" if form == "base64-forward" else b"application/octet-stream"
        path.write_bytes(outer.as_bytes().replace(b"application/octet-stream", kind))
    assert bo.json("receive mail")["turn"] == 1
    assert files_in(bo.folder) == ["mail", "save.json", "save.txt"]


def test_texts_with_no_turn_of_this_game(pair, cy):
    _, bo = pair
    cy.ok("new")
    bo.refused(3, "other-game", "receive -", stdin=cy.ok("send --text").encode())
    bo.refused(3, "no-turn", "receive -", stdin=b"take 2,1 please")
    bo.refused(3, "is-board", "receive save.txt")
    bo.refused(3, "empty", "receive -")
    bo.refused(3, "unreadable", "receive .")


@pytest.mark.parametrize(
    "raw",
    [
        b"From: a@example.org\n\n" + b"x" * MAIL_BYTES,
        b"Content-Type: message/rfc822\n\n" * 25,
        b"".join(b'Content-Type: multipart/mixed; boundary="%d"\n\n--%d\n' % (n, n) for n in range(3000)),
        b"Content-Type: text/plain" + b";" * 100_000 + b"\n\n",
        b"BEGIN ORBIS CODE\n" * 1000,
    ],
    ids=["size", "nesting", "deep", "header", "codes"],
)
def test_limits(game, raw):
    game.refused(3, "too-big", "receive -", stdin=raw)


MANGLINGS = [
    lambda text: textwrap.fill(text, 23),
    lambda text: " ".join(text.split()),
    lambda text: textwrap.indent(text, "> >> "),
    lambda text: text.replace(" ", "\u00a0"),
    lambda text: text.replace("\n", " \r\n"),
    lambda text: text.replace("--", "\u2014").replace("'", "\u2019"),
    lambda text: re.sub(r"(\w{17})", "\\1\ufeff\u200b", text),
    str.lower,
]
WRAPPINGS = [
    str.encode,
    lambda text: text.encode("utf-16"),
    lambda text: text.encode("cp1252", "replace"),
    lambda text: quopri.encodestring(text.encode()),
    lambda text: mail_with(text, charset="iso-8859-1", cte="quoted-printable").as_bytes(),
    lambda text: mail_with(text, charset="euc-kr", cte="base64").as_bytes(),
    lambda text: mail_with(text, charset="utf-16-be", cte="base64").as_bytes(),
    lambda text: mail_with(text).as_bytes().replace(b"utf-8", b"unknown-8bit"),
    lambda text: mail_with(as_html(text), "html", cte="quoted-printable").as_bytes(),
    lambda text: as_html(text).encode(),
]


def as_html(text):
    return '<div dir="ltr">' + html.escape(text).replace("\n", "<br>").replace(" ", "&nbsp;").replace(
        "Q", "Q<wbr>"
    )


def test_a_mangled_turn_arrives_exactly_and_a_damaged_one_is_refused(game, bo):
    bo.take_from(game)
    old = bo.save.read_bytes()
    game.play("--note", "déjà vu -- 'fine'", turns=3)
    original, rng = text_of(turn_mail(game)), Random(1)
    for _ in range(120):
        text, damaged = original, rng.random() < 0.3
        if damaged:
            at = rng.choice(
                [found.start() for found in re.finditer(r"\w", text) if found.start() > text.index("BEGIN")]
            )
            text = text[:at] + rng.choice(["", "8" if text[at] != "8" else "9"]) + text[at + 1 :]
        for mangle in rng.sample(MANGLINGS, rng.randint(0, 4)):
            text = mangle(text)
        bo.save.write_bytes(old)
        run = bo.run("receive - --json", stdin=rng.choice(WRAPPINGS)(text))
        expected = (3, old) if damaged else (0, game.save.read_bytes())
        assert (run.status, bo.save.read_bytes()) == expected, json.loads(run.out).get("error")
