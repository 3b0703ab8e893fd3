"""Replies as mail programs write them, to a mail that is full of things which must not play."""

from email.message import EmailMessage
from html import escape

from orbis_cli.guests.reading.orders import read_order
from orbis_cli.guests.reading.quotes import own_lines
from orbis_cli.notation.write import write_move

KEY = "0123abcd-abcdefgh234567xy"
OUR_LINES = [
    "[Orbis] It is your turn, Bo.",
    "",
    "Ann played take 2,2 at left, and left this note for you all at the table: take 3,3",
    "",
    "take 3,1",
    f"<mailto:ann@example.org?subject={KEY}&body=take%203,1>",
    "",
    "Reply with a move such as god love on a line of its own, or with one of these words:",
    "resign",
    "",
    "stop",
    "",
    "[/Orbis]",
]
OURS = "\n".join(OUR_LINES)
OUR_HTML = "".join(f"<p>{escape(line)}</p>" for line in OUR_LINES if line)
HEADS = {
    "english": "On Fri, 25 Dec 2026 at 09:15, Ann <ann@example.org> wrote:",
    "wrapped": "On Fri, Dec 25, 2026 at 9:15 AM Ann of the Friday table <\nann@example.org> wrote:",
    "wrapped before its bracket": "On Fri, Dec 25, 2026 at 9:15 AM Ann <ann@example.org\n> wrote:",
    "no date": "Ann wrote:",
    "french": "Le 25 déc. 2026 à 09:15, Ann <ann@example.org> a écrit\u00a0:",
    "german": "Am 25.12.26 um 09:15 schrieb Ann:",
    "polish": "W dniu 25.12.2026 o 09:15, Ann pisze:",
    "russian": "Пт, 25 дек. 2026, 09:15 Ann <ann@example.org>:",
    "turkish": "Ann, 25 Ara 2026 Cum, 09:15 tarihinde bunu yazd\u0131:",
    "chinese": "Ann <ann@example.org> 于2026年12月25日周五 09:15写道\uff1a",
    "japanese": "2026年12月25日(金) 9:15 Ann <ann@example.org>:",
    "korean gmail": "2026년 12월 25일 (금) 오전 9:15, 안 <ann@example.org>님이 작성:",
    "korean iphone": "2026. 12. 25. 오전 9:15, 안 <ann@example.org> 작성:",
    "korean outlook": "보낸 사람: 안 <ann@example.org>\n보낸 날짜: 12월 25일\n받는 사람: 보\n제목: 차례",
    "naver": '-----Original Message-----\nFrom: "안"<ann@example.org>\nTo: <bo@example.org>;\nCc:',
    "samsung": "-------- 원본 이메일 --------\n발신: 안 <ann@example.org>\n날짜: 26/12/25 09:15 (GMT+09:00)",
    "outlook": "________________________________\nFrom: Ann\nSent: Friday 9:15 AM\nSubject: [Orbis] Turn",
    "outlook wrapped": "From: Ann\n<ann@example.org>\nSent: Friday, December 25, 2026 9:15 AM\nTo: Bo",
    "outlook bold": "*From:* Ann <ann@example.org>\n*Sent:* Friday, December 25, 2026\n*To:* Bo",
    "finnish outlook": "Lähettäjä: Ann <ann@example.org>\nLähetetty: 25. joulukuuta 2026\nAihe: vuoro",
    "gmail forward": "---------- Forwarded message ---------\nFrom: Ann <ann@example.org>\nTo: Bo",
    "bold, with no fields": "*-------- Messaggio originale --------*",
    "apple forward": "Begin forwarded message:\n\nFrom: Ann <ann@example.org>\nTo: Bo",
}


def order_in(text, **options):
    return read_order(own_lines(text.split("\n")), **options)


def likely(order):
    return [write_move(each.move) if each.move else each.kind for each in order.likely]


def marked(text, mark="> "):
    return "\n".join((mark + line).rstrip() for line in text.split("\n"))


def mail_of(text=None, html=None, headers=None, **encoding):
    mail = EmailMessage()
    usual = {
        "From": "Bo <bo@example.org>",
        "Subject": f"Re: Your turn {KEY}",
        "Message-ID": "<1@example.org>",
    }
    for name, value in (usual | (headers or {})).items():
        if value is not None:
            mail[name] = value
    if text is not None:
        mail.set_content(text, **encoding)
    if html is not None:
        (mail.set_content if text is None else mail.add_alternative)(html, subtype="html", **encoding)
    return mail.as_bytes()


def report(kind, details):
    return (
        f"From: Mail System <system@example.org>\nSubject: Report\nIn-Reply-To: <{KEY}.abc@orbis.invalid>\n"
        f"Content-Type: multipart/report; report-type={kind}; boundary=b\n\n--b\n\nAbout your mail.\n"
        f"--b\nContent-Type: message/{kind}\n\nReporting-MTA: dns; example.org\n\n{details}\n\n"
        f"--b\nContent-Type: message/rfc822\n\nMessage-ID: <{KEY}.abc@orbis.invalid>\n\n{OURS}\n--b--\n"
    ).encode()


def samples():
    typed = "Hi,\nTake 1,2 at right trade R:B\npay RR burn G@1,1.\nnote good luck\n-- \nBo"
    return [
        typed.encode(),
        b"agree 0123-4567-89ab-cdef\nrules gods\nor god love?",
        report("delivery-status", "Action: failed"),
        mail_of(typed, params={"format": "flowed", "delsp": "yes"}, headers={"Subject": f"답장 {KEY}"}),
        mail_of(typed, f'undo<br><div class="gmail_quote"><blockquote>{OUR_HTML}</blockquote></div><hr>'),
        mail_of(f"{HEADS['korean gmail']}\n{marked(OURS)}\n\nyes", cte="8bit"),
        mail_of(f"{HEADS['outlook']}\n\n{OURS}\n\ngod love", cte="8bit"),
    ]
