"""What a guest is taught. None of it names a command, since a guest has no shell."""

import re

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message, Term, Words, speaking
from orbis_cli.messages.language import languages, spoken
from orbis_cli.render.frame import width_of
from orbis_cli.render.text.rule_book import Passage, passages_on, topic_names

COLOUR_KEY = Message("Colours: R red, Y yellow, G green, B blue, W white, * any.")
_WIDEST_DRAWING = 36
_REPLY_WORDS = {
    "agree": Term("a guest's reply, which must be one that is read", "agree"),
    "board": Term("a guest's reply, which must be one that is read", "board"),
    "help": Term("a guest's reply, which must be one that is read", "help"),
    "hint": Term("a guest's reply, which must be one that is read", "hint"),
    "join": Term("a guest's reply, which must be one that is read", "join"),
    "rules": Term("a guest's reply, which must be one that is read", "rules"),
    "stop": Term("a guest's reply, which must be one that is read", "stop"),
    "undo": Term("a guest's reply, which must be one that is read", "undo"),
    "yes": Term("a guest's reply, which must be one that is read", "yes"),
}


def how_to_reply() -> list[Words]:
    return [
        Message(
            "To play, reply to the latest mail with your move on a line of its own, and leave the subject "
            "as it is. A move is like 'take 2,1' (row 2, column 1), 'take 2,1 at B2', 'take 2,1 waste', "
            "or 'god' and a god's name. What you leave out is filled in for you."
        ),
        Message("Write 'board' or 'moves' to get the game as it is now, and 'hint' for a bot's advice."),
        Message("Write 'rules' to learn the game, and 'help' for this text."),
        Message("Write 'note' and a few words to send them to the others with your move."),
        Message(
            "Write 'say' and a few words to tell the table now, or 'away' and a date to stop your clock."
        ),
        Message("Write 'undo' to take your move back before the next player moves."),
        Message("Write 'agree' to consent to a request, and 'resign' to give the game up."),
        Message("Write 'stop' to get no more mail, and 'start' to get it again."),
        Message(
            "Nothing else that you write is passed on. Do not forward this mail: whoever has it can play "
            "for you."
        ),
    ]


def how_to_reply_in_short() -> Words:
    return Message(
        "Keep the subject, and write a move or one of these on a line of its own: undo, hint, board, rules, "
        "help, stop, or 'say' and a few words for the others."
    )


def other_languages() -> list[str]:
    """How to ask for each, in that language itself."""
    offer = Term("put your own language for English", "For these mails in English, reply with 'english'.")
    offers = []
    for language in languages():
        if language != spoken():
            with speaking(language):
                offers.append(str(offer))
    return offers


def reply_word(reply: str) -> str:
    """A reply of one word, as the reader would write it."""
    word, space, rest = reply.partition(" ")
    return f"{_REPLY_WORDS.get(word, word)}{space}{rest}"


def teaching() -> list[Words]:
    return [
        Message(
            "Orbis is a board game. In 15 turns you collect 14 tiles and one god, and stack the tiles into "
            "a pyramid. The most points win."
        ),
        Message(
            "On your turn, pick one of the nine market tiles. It drops a cube of its colour on each tile "
            "next to it. You collect the cubes that it holds, and then pay its cost in cubes. You may "
            "trade 3 cubes of one colour for 1 of another, and keep at most 10."
        ),
        Message(
            "If you cannot or will not pay, flip the tile to wasteland. That loses 1 point, but fits "
            "anywhere and passes for any colour."
        ),
        Message(
            "Your bottom row, A, takes five tiles of any colours. A tile in rows B to D rests on two "
            "others, and one of those must have its colour."
        ),
        Message(
            "A farm gives cubes, or makes a colour free for good. A village scores only if you give up "
            "more cubes, and a volcano if it burns cubes in the market. A forest must end up next to the "
            "colours that it shows, and a lake on top of them. The most temple symbols win the best bonus."
        ),
        Message("Once in the game, pick a god instead of a tile. Most score only if a condition holds."),
        Message("You need not work any of this out: each move offered says what it costs and scores."),
    ]


def rules_for_guests(topic: str | None) -> list[Words | str]:
    more = Message(
        "For more, reply with 'rules' and one of these: {topics}.", topics=", ".join(topic_names())
    )
    if topic is None:
        return [*teaching(), COLOUR_KEY, more]
    try:
        return [line for passage in passages_on(topic) for line in _for_a_phone(passage)]
    except OrbisError as unknown:
        return [unknown.cause, more]


def _for_a_phone(passage: Passage) -> list[str]:
    """A narrow drawing stays whole, and a wide one becomes a list."""
    if not passage.is_drawing:
        return [passage.marker + passage.text]
    lines = passage.text.split("\n")
    if max(map(width_of, lines)) <= _WIDEST_DRAWING:
        return [passage.text]
    return ["- " + re.sub(" {2,}", ": ", line.strip()) for line in lines]
