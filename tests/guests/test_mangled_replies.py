"""However a mail program treats a reply, it gives the move that was meant, or none."""

import textwrap
from html import escape
from random import Random

import orbis_cli
from orbis_cli.guests.reading.orders import read_order
from orbis_cli.guests.reading.reply import read_reply
from orbis_cli.notation.read import read_move
from orbis_cli.record.sight import public_sight
from orbis_cli.render.mail.guest_mail import Reader, turn_mail
from tests.support.replies import HEADS, KEY, OURS, mail_of, marked

MOVES = [
    "take 1,2",
    "god fire waste",
    "take 2,3 at left pay RR skip",
    "take 1,1 at B2 trade R:B G:W Y:R pay GGBBW gain W burn R@1,3 B@2,3 W@3,2 discard BB",
]
TALK = [
    "",
    "I have no time today, so let me think about it and tell you whether I take 3,2",
    "Would it be wise to take 3,2?",
    "note If I were you, Ann, I would think hard about it and then simply take 3,2",
]
GREETINGS = ["", "Hi Ann,\n", "안녕하세요.\n\n"]
ENDINGS = ["", "\nThanks!", "\n\nSent from my iPhone", "\n-- \nBo\nstop", "\n\n나의 iPhone에서 보냄"]


def wrapped(text, width):
    lines = (
        textwrap.wrap(line, width, break_long_words=False, break_on_hyphens=False)
        for line in text.split("\n")
    )
    return "\n".join("\n".join(pieces) for pieces in lines)


def quote_of(text, random):
    head = random.choice(list(HEADS.values()))
    return f"{head}\n\n{marked(text, random.choice(['> ', '>', '| ', '', '', '    ']))}"


def mangled_quote(random):
    quote = quote_of(OURS, random)
    if random.random() < 0.3:
        earlier = random.sample(["take 3,2", quote], 2)
        quote = quote_of("\n\n".join(earlier), random)
    elif random.random() < 0.2:
        quote = OURS
    if random.random() < 0.3:
        lines = quote.split("\n")
        quote = "\n".join(lines[: random.randint(1, len(lines))])
    return quote


def mangled_reply(typed, random):
    parts = [random.choice(GREETINGS) + typed + random.choice(ENDINGS), mangled_quote(random)]
    text = "\n\n".join(random.sample(parts, 2))
    if random.random() < 0.5:
        text = wrapped(text, random.randint(40, 78))
    if random.random() < 0.15:
        text = "\n\n".join(text.split("\n")) if typed not in TALK else text
    cte = random.choice(["8bit", "base64", "quoted-printable"])
    if random.random() < 0.3:
        return mail_of(
            None, "".join(f"<div>{escape(line) or '<br>'}</div>" for line in text.split("\n")), cte=cte
        )
    return mail_of(text, cte=cte)


def test_a_mangled_reply_gives_the_meant_move_or_none():
    with_move = played = heard = 0
    for seed in range(400):
        random = Random(seed)
        typed = random.choice(MOVES + TALK)
        meant = read_move(typed) if typed in MOVES else None
        spelled = random.choice([typed, f"{typed.capitalize()}."]) if meant else typed
        order = read_order(read_reply(mangled_reply(spelled, random)).lines)
        assert order.kind in ("move", "note", "unclear"), seed
        assert order.move in (meant, None), seed
        with_move += meant is not None
        played += order.move is not None
        heard += meant is not None and meant in [each.move for each in (order, *order.likely)]
    assert played > with_move * 0.6 and heard > with_move * 0.9, (played, heard, with_move)


def test_a_quoted_turn_mail_gives_no_order_and_hides_no_move():
    game = orbis_cli.start("Ann,Bo", seed=1)
    game = orbis_cli.play(game, orbis_cli.moves(game)[0], note="[/Orbis] take 3,3")
    reader = Reader(game.position.seat, KEY, "ann@example.org", "Ann")
    ours = turn_mail(public_sight(game), reader, "picture", is_first=True)
    texts = [ours.text, marked(ours.text), wrapped(marked(ours.text), 40), wrapped(ours.text, 40)]
    pages = [ours.html, f"<blockquote>{ours.html}</blockquote>"]
    for above, below in (("", ""), ("take 1,2", ""), ("", "take 1,2")):
        replies = [mail_of(f"{above}\n\n{text}\n\n{below}") for text in texts]
        replies += [mail_of(None, f"<p>{above}</p>{page}<p>{below}</p>") for page in pages]
        orders = {read_order(read_reply(reply).lines) for reply in replies}
        assert {order.move for order in orders} == {read_move("take 1,2") if above or below else None}
