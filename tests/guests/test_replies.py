import base64

import pytest

from orbis_cli.guests.reading.orders import read_order
from orbis_cli.guests.reading.quotes import Line
from orbis_cli.guests.reading.reply import read_reply
from tests.support.replies import HEADS, KEY, OUR_HTML, OURS, likely, mail_of, marked, order_in, report

OTHER_KEY = "0123abcd-zzzzzzzzzzzzzzzz"
WROTE = HEADS["english"]
MOVE = "take 1,2"


def lines_of(*body, **options):
    """Those that are surely typed."""
    lines = read_reply(mail_of(*body, **options)).lines
    return [line.text for line in lines if line.text.strip("_") and line.place == "typed"]


@pytest.mark.parametrize("head", HEADS)
def test_nothing_under_the_head_of_a_quote_is_played(head):
    for quote in (OURS, marked(OURS), "take 3,3", f"take 3,3\n\n{WROTE}\n{marked(OURS)}"):
        assert order_in(f"{MOVE}\n\n{HEADS[head]}\n\n{quote}") == order_in(MOVE)
        assert order_in(f"Hello\n\n{HEADS[head]}\n\n{quote}").kind == "unclear"


@pytest.mark.parametrize(
    "quote",
    [
        f"{WROTE}\n{marked(OURS)}",
        f"{HEADS['korean gmail']}\n{marked(OURS)}\n",
        marked(f"{WROTE}\n\n{OURS}"),
        f"{WROTE}\n> It is your turn, Bo.\n",
        marked(OURS).replace("table: ", "table:\n"),
        OURS,
    ],
)
def test_a_move_below_the_quote_is_fresh(quote):
    assert order_in(f"{quote}\n{MOVE}\n-- \nBo\nstop") == order_in(MOVE)


@pytest.mark.parametrize("head", ["outlook", "naver", "english"])
def test_a_move_below_an_unmarked_quote_is_offered(head):
    assert likely(order_in(f"{HEADS[head]}\n\n{OURS}\n{MOVE}")) == [MOVE]


@pytest.mark.parametrize(
    "text",
    [
        OURS.removesuffix("[/Orbis]"),
        OURS.partition("\n")[2],
        "\n".join(OURS.split("\n")[4:-1]),
        f"{WROTE}\n> [Orbis] Ann played\ntake 2,2",
        f"{WROTE}\n> [Orbis] Ann played\n\ntake 2,2\n\n> and then\n\ntake 3,3",
        f"{HEADS['outlook']}\n\n{WROTE}\n{marked(OURS)}\n\ntake 3,3",
        f"{HEADS['korean outlook']}\n\n{HEADS['korean outlook']}\n\n{OURS}\n\ntake 3,3",
        f"{HEADS['german']}\n\nAnn wrote:\n\n{OURS}\n\ntake 3,3",
        f"{WROTE}\n\n{HEADS['finnish outlook']}\n\n{OURS}\n\ntake 3,3",
        f"{OURS}\n\n{HEADS['outlook']}\n\ntake 3,3",
        "[Orbis] Ann's note:\n[/Orbis]\ntake 3,3\n[/Orbis]",
        "-- \nBo\n> a motto\n\nhelp",
    ],
)
def test_what_may_be_quoted_is_not_played(text):
    assert order_in(text).kind == "unclear"


def test_the_end_of_a_wrapped_move_is_not_taken_for_a_header():
    assert lines_of(f"{MOVE}\ntrade R:B\n{HEADS['finnish outlook']}") == [MOVE, "trade R:B"]


@pytest.mark.parametrize(
    "html",
    [
        f'<div dir="auto">take&nbsp;1,2</div><div class="gmail_quote">{WROTE}<p>take 3,3</p></div>',
        f'<div class="gmail_quote">Ann wrote:<blockquote>{OUR_HTML}</blockquote><div>{MOVE}</div></div>',
        f'<blockquote type="cite"><blockquote>yes</blockquote>take 3,3</blockquote>{MOVE}',
        f"<div>{MOVE}<blockquote></div>take 3,3</blockquote>",
        f'<p>{MOVE}<o:p></o:p></p><hr><div id="divRplyFwdMsg"><b>보낸 사람:</b> 안<br></div>{OUR_HTML}',
        f"<head><title>help</title><style>p {{}}</style></head><!-- <p>yes</p> -->take\n<b>1,2</b>{OUR_HTML}",
        f'{MOVE}<div class="gmail_signature"><div>Bo</div>stop</div>',
        f"<s>take 3,3</s> {MOVE}",
        f"<BLOCKQUOTE><html><body><table><td>yes</table></body></html>take 3,3</BLOCKQUOTE>{MOVE}",
        f'<meta charset="euc-kr"><![odd]><![if !mso]>{MOVE}<![endif]>',
        pytest.param("<font>" * 2000 + MOVE, id="deep"),
        pytest.param(MOVE + "<a " * 10_000, id="tags that never end"),
        f"<pre>{MOVE}\n&gt; take 3,3</pre>",
    ],
)
def test_html_alone_is_read_without_its_quotes(html):
    assert lines_of(None, html) == [MOVE]


def test_a_move_typed_inside_the_signatures_element_is_played():
    html = f'<div class="gmail_signature"><div>{MOVE}</div><div>Bo</div><div>Note: on leave</div></div>'
    assert read_order(read_reply(mail_of(None, html)).lines) == order_in(MOVE)


def test_a_reply_beyond_the_limits_is_still_a_reply():
    photo = base64.encodebytes(bytes(range(256)) * 80_000).decode()
    head = f"Subject: {KEY}\nContent-Type: multipart/mixed; boundary=b\n\n"
    big = read_reply(f"{head}--b\n\n{MOVE}\n--b\nContent-Type: image/jpeg\n\n{photo}--b--\n".encode())
    assert read_order(big.lines) == order_in(MOVE)
    nested = read_reply(f"Subject: {KEY}\n".encode() + b"Content-Type: message/rfc822\n\n" * 2000)
    assert (nested.keys, nested.is_whole) == ((KEY,), False)


def test_the_label_of_a_quoted_link_is_not_fresh():
    assert lines_of(None, '<p><a href="mailto:a@example.org?subject=x&amp;body=yes">yes</a></p>') == []


def test_one_of_two_alternatives_is_read():
    assert lines_of(f"{MOVE}\ntake 3,3", f"{MOVE}<blockquote>take 3,3</blockquote>") == [MOVE]
    assert lines_of(MOVE, "<br>") == [MOVE]


def test_a_move_behind_a_quotes_bar_or_struck_out_is_not_read():
    assert lines_of(None, f'hm<div style="border-left:1px solid #ccc">{MOVE}</div>') == ["hm"]
    assert lines_of(MOVE, f"<s>{MOVE}</s>") == []


def test_html_of_too_many_tags_gives_way_to_the_plain_text():
    assert lines_of(MOVE, "take 3,3" + "<br>" * 20_001) == [MOVE]


def test_flowed_lines_are_joined():
    assert lines_of("I won't \ntake 3,3\n-- \nstop", params={"format": "flowed"}) == ["I won't take 3,3"]
    assert lines_of("ta \nke 1,2", params={"format": "flowed", "delsp": "yes"}) == [MOVE]


@pytest.mark.parametrize("charset", ["utf-8", "euc-kr", "iso-2022-kr", "utf-16"])
def test_korean_is_read_in_its_character_sets(charset):
    text = f"note 안녕\n\n{HEADS['korean gmail']}\ntake 3,3"
    head = (
        f"Subject: {KEY}\nContent-Type: text/plain; charset={charset}\nContent-Transfer-Encoding: base64\n\n"
    )
    assert read_reply(head.encode() + base64.encodebytes(text.encode(charset))).lines[0].text == "note 안녕"


def test_attachments_and_attached_mails_are_not_read():
    parts = [
        "\nhello",
        "Content-Disposition: attachment\n\nyes",
        "Content-Type: message/rfc822\n\nTo: a\n\nundo",
    ]
    body = "".join(f"--b\n{part}\n" for part in parts)
    raw = f"Subject: {KEY}\nContent-Type: multipart/mixed; boundary=b\n\n{body}--b--\n"
    assert read_reply(raw.encode()).lines == (Line("hello"),)


@pytest.mark.parametrize(
    "header",
    [
        f"Subject: RE: [{KEY.upper()}]",
        f"Subject: 답장: 차례{KEY}입니다",
        f"Subject: Re: your turn\n {KEY[:9]}\n {KEY[9:]}",
        f"Subject: =?utf-8?q?=EB=8B=B5_{KEY[:12]}?=\n =?utf-8?q?{KEY[12:]}?=",
        f"Subject: 답 =?x-unknown?b?{base64.b64encode(KEY.encode()).decode()}?=",
        f"Subject: =?utf-8?b?A?= {KEY}",
        f"In-Reply-To:\n <{KEY}.abcdef@orbis.invalid>",
    ],
)
def test_the_key_is_found(header):
    assert read_reply(f"{header}\n\nyes".encode()).keys == (KEY,)


def test_the_subjects_key_is_first_and_the_threads_are_apart():
    other = f"<{OTHER_KEY}.abcdef@orbis.invalid>"
    assert read_reply(mail_of("", headers={"In-Reply-To": other})).keys == (KEY, OTHER_KEY)
    reply = read_reply(mail_of(OURS, headers={"Subject": "Hello", "References": other}))
    assert (reply.keys, reply.older_keys) == ((), (OTHER_KEY,))


def test_what_is_no_mail_or_has_no_key_is_no_reply():
    for raw in (b"", b"\xff\xfe\0", b"{}", KEY.encode(), mail_of(OURS, headers={"Subject": "Hi"})):
        assert read_reply(raw) is None


@pytest.mark.parametrize(
    ("header", "sender"),
    [
        ('From: "Bo, ann@example.org" <bo@example.org>', "bo@example.org"),
        ("From: 보 <bo@example.org>", "bo@example.org"),
        ("From: bo@example.org, cy@example.org", None),
        ("From: bo@example.org\nFrom: cy@example.org", None),
        ("Sender: bo@example.org", None),
    ],
)
def test_the_sender_is_the_single_address(header, sender):
    assert read_reply(f"{header}\nSubject: {KEY}\n\n".encode()).sender == sender


@pytest.mark.parametrize("given", ["<a b@c>", "<é@c>", "a@c", "<=?utf-8?q?=0ABcc:?=@c>", f"<{'a' * 999}@c>"])
def test_an_unsafe_message_id_is_left_out(given):
    assert read_reply(f"Message-ID: {given}\nSubject: {KEY}\n\n".encode()).message_id is None


def test_a_mail_has_one_identity_however_it_was_saved():
    raw = mail_of(MOVE)
    copies = [
        raw.replace(b"\n", b"\r\n"),
        b"From bo@example.org Fri Dec 25 09:15:00 2026\nStatus: RO\n" + raw + b"\n",
        raw.decode().encode("utf-8-sig"),
        raw.decode().encode("utf-16"),
        mail_of(MOVE, cte="base64"),
    ]
    assert {read_reply(copy).identity for copy in copies} == {read_reply(raw).identity}
    assert read_reply(raw).message_id == "<1@example.org>"


def test_different_mails_have_different_identities():
    changes = [
        {},
        {"Message-ID": "<2@example.org>"},
        {"From": "cy@example.org"},
        {"Message-ID": None, "Date": "Fri, 25 Dec 2026 09:15:00 +0000"},
        {"Message-ID": None, "Date": "Fri, 25 Dec 2026 09:16:00 +0000"},
    ]
    mails = [mail_of(text, headers=headers) for headers in changes for text in ("yes", "undo")]
    assert len({read_reply(mail).identity for mail in mails}) == len(mails)


@pytest.mark.parametrize(
    ("headers", "kind"),
    [
        ({"Auto-Submitted": "No (typed)"}, "person"),
        ({"X-Auto-Response-Suppress": "DR, OOF, AutoReply"}, "person"),
        ({"From": "postmaster@example.org"}, "person"),
        ({"Auto-Submitted": "auto-replied"}, "automatic"),
        ({"Precedence": "Bulk"}, "bulk"),
        ({"X-Autoreply": "yes"}, "automatic"),
        ({"X-Auto-Response-Suppress": "All"}, "bulk"),
        ({"Return-Path": "<>"}, "bulk"),
        ({"Subject": f"자동 회신: {KEY}"}, "automatic"),
        ({"From": "MAILER-DAEMON@example.org"}, "bounce"),
        ({"From": "postmaster@example.org", "Return-Path": "<>"}, "bounce"),
        ({"List-Id": "<games.example.org>"}, "person"),
        ({"Message-ID": f"<{KEY}.abcdef@orbis.invalid>", "Auto-Submitted": "auto-generated"}, "ours"),
    ],
)
def test_only_a_persons_mail_is_a_persons(headers, kind):
    assert read_reply(mail_of(MOVE, headers=headers)).kind == kind


def test_only_a_report_of_failure_is_a_bounce():
    assert read_reply(report("delivery-status", "Action: failed")).kind == "bounce"
    assert read_reply(report("delivery-status", "Action: delayed")).kind == "automatic"
    assert read_reply(report("disposition-notification", "Disposition: displayed")).kind == "automatic"


def test_a_bounce_has_the_key_of_the_mail_that_it_returns():
    attached = report("delivery-status", "Action: failed").replace(b"In-Reply-To", b"X-Other")
    in_text = mail_of(f"Subject: {KEY}", headers={"From": "MAILER-DAEMON", "Subject": "Failure"})
    assert read_reply(attached).keys == read_reply(in_text).keys == (KEY,)
