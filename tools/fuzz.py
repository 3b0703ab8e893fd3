"""Fuzz one reader with atheris. Anything but an OrbisError is a crash.

    python tools/fuzz.py move|save|edition|code|wrapping|reply|link [SECONDS]

A crashing input is written to the current folder. Hashes and checksums would stop nearly every change at
the door, so the save and the code are also read with those recomputed.
"""

import base64
import gzip
import json
import sys
import tempfile
import zlib
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["orbis_cli"]):
    import orbis_cli
    from orbis_cli.compose.complete import full_move
    from orbis_cli.editions.file import built_in_edition
    from orbis_cli.errors import OrbisError
    from orbis_cli.guests.reading.orders import read_order
    from orbis_cli.guests.reading.quotes import own_lines
    from orbis_cli.guests.reading.reply import read_reply
    from orbis_cli.jsonfile.write import lay_out
    from orbis_cli.mail.inbox import Inbox
    from orbis_cli.notation.read import read_move
    from orbis_cli.notation.write import write_move
    from orbis_cli.record import replay, save_file
    from orbis_cli.record.link import find_links, game_in, packed, unpacked, write_link
    from orbis_cli.record.save_file import SaveReader
    from orbis_cli.record.turn_code import FoundCode, apply_code, find_codes, write_code
    from orbis_cli.store.editions import read_edition

sys.path.append(str(Path(__file__).parent.parent))
from tests.support import replies, wrappings


def sample_game() -> orbis_cli.Game:
    game = orbis_cli.start("Ann,Zoë <zoe@example.org>", seed=1)
    for _ in range(12):
        game = orbis_cli.play(game, orbis_cli.moves(game)[0], note="hi")
    return orbis_cli.undo(game)


GAME = sample_game()


def move(data: bytes) -> None:
    typed = read_move(data.decode(errors="surrogateescape"))
    assert read_move(write_move(typed)) == typed
    full_move(GAME.position, typed)


def save(data: bytes) -> None:
    game, _ = save_file.read_as_far_as_possible(data, "fuzz")
    orbis_cli.board(game).encode()
    save_file.write_game(game)


def edition(data: bytes) -> None:
    read_edition(data, "fuzz")


def code(data: bytes) -> None:
    if data.startswith(b"{"):
        apply_code(FoundCode("", 0, base64.b32encode(zlib.compress(data)).decode().rstrip("=")), GAME)
    else:
        inbox = Inbox(SaveReader())
        inbox.add(data, "fuzz")
        inbox.offers_for(GAME)


def link(data: bytes) -> None:
    text = "#O1" + packed(data) if data.startswith(b"{") else data.decode(errors="replace")
    for found in find_links(text):
        game_in(found, [GAME.setup.edition])


def reply(data: bytes) -> None:
    try:
        found = read_reply(data)
        order = read_order(found.lines if found else own_lines(data.decode(errors="replace").splitlines()))
    except OrbisError as refusal:
        raise AssertionError("a reply is never refused") from refusal
    assert (order.kind == "move") == (order.move is not None)
    assert (order.kind == "unclear") == (order.doubt is not None)


def seeds(target: str) -> list[bytes]:
    if target == "reply":
        return replies.samples()
    if target == "link":
        text = write_link(GAME, "https://example.org/")
        return [text.encode(), json.dumps(unpacked(find_links(text)[0])).encode()]
    if target == "move":
        return [
            b"take 2,1 at B2 trade R:B red:green pay GG gain W burn R@1,1 discard B",
            b"god love skip waste",
        ]
    if target == "wrapping":
        text = write_code(GAME)
        return [
            gzip.compress(text.encode()),
            wrappings.outlook_msg(text),
            wrappings.rich_text(text),
            wrappings.tarred(text.encode()),
            wrappings.winmail(text.encode()),
            wrappings.word_document(text),
            b"```\n" + save_file.write_game(GAME),
        ]
    if target == "code":
        text = write_code(GAME).encode()
        payload = find_codes(text.decode())[0].payload
        head = b'Content-Type: multipart/mixed; boundary="b"\n\n--b\n'
        head += b"Content-Type: text/html; charset=utf-8\n\n<p>"
        return [
            text,
            head + text + b"\n--b--\n",
            zlib.decompress(base64.b32decode(payload + "=" * (-len(payload) % 8))),
        ]
    return [
        save_file.write_game(GAME) if target == "save" else lay_out(built_in_edition().as_data()).encode()
    ]


def main(target: str, seconds: str = "600") -> None:
    readers = {
        "move": move,
        "save": save,
        "edition": edition,
        "code": code,
        "wrapping": code,
        "reply": reply,
        "link": link,
    }
    read = readers[target]

    def one_input(data: bytes) -> None:
        with suppress(OrbisError):
            read(data)

    if target == "save":
        save_file.advance, save_file.checks_of = replay.append, lambda setup: setup.checks
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(seeds(target)):
            (Path(corpus) / str(number)).write_bytes(seed)
        atheris.Setup([sys.argv[0], corpus, f"-max_total_time={seconds}", "-timeout=5"], one_input)
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
