from email import message_from_bytes, policy
from random import Random

from orbis_cli.mail.write import Letter, mail_bytes

WORDS = [
    "[Orbis]",
    "민지와",
    "준호,",
    "2026-12-25:",
    "두실",
    "차례입니다(2번째",
    "차례)",
    "Zoë",
    "turn",
    "=?x",
]


def test_a_subject_keeps_every_space_wherever_it_is_folded():
    rng = Random(0)
    for _ in range(200):
        subject = " ".join(rng.choices(WORDS, k=rng.randint(1, 20)))
        raw = mail_bytes(Letter(None, [], [], subject, "<a@b.invalid>", [], "text", "<p>text</p>"))
        assert raw.isascii()
        read = message_from_bytes(raw, policy=policy.default)["Subject"]
        assert read.strip() == subject.replace("=?", "= ?")
