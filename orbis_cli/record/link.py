"""A whole game after the # of an address, in letters and digits. docs/reference/files.md gives the layout."""

import json
import re
import string
import zlib
from collections.abc import Iterable
from typing import Any, NamedTuple

from pydantic import ValidationError

from orbis_cli.editions.model import EditionFile
from orbis_cli.errors import OrbisError
from orbis_cli.jsonfile.newer import check_save_version
from orbis_cli.jsonfile.read import read_json
from orbis_cli.jsonfile.refusals import too_big
from orbis_cli.messages import Message, Remedy, Term
from orbis_cli.record.digest import digest
from orbis_cli.record.game import Game
from orbis_cli.record.save import SAVE_FORMAT, SAVE_VERSION, SETUP_VERSION, SaveFile
from orbis_cli.record.save_file import checks_of, read_as_far_as_possible
from orbis_cli.record.turn_code import content_of, game_from
from orbis_cli.text import excerpt

SOURCE = Term("source", "the link")
_COPY_AGAIN = Remedy("Copy the whole message and paste it, or ask for the save as a file.")
_VERSION = "1"
_DIGITS = string.digits + string.ascii_uppercase + string.ascii_lowercase
_LENGTH_DIGITS, _CHECK_BYTES = 3, 4
_MOST_DIGITS, _MOST_BYTES, _MOST_LINKS = 20_000, 256 * 1024, 200
_SITE = r"https?://[A-Za-z0-9.:\[\]-]{1,260}(?:/[\w./~%+:@=,-]{0,500}?)?"
# A chat may add a query, or escape the #. A mail may wrap the line, and mark it as quoted.
_LINK = re.compile(
    rf"(?a)(?:({_SITE})(?:\?[^\s#]{{0,500}}?)?)?(?:#|%23)O([1-9])([0-9A-Za-z][0-9A-Za-z\s>]*+)"
)

# Links that have been sent depend on these two, byte for byte.
_PHRASES = (
    *(f'","take {row},{column}' for row in "123" for column in "123"),
    *(f" at {slot}" for slot in ("left", "right", "B1", "B2", "B3", "B4", "C1", "C2", "C3", "D1", "D2")),
    *(" waste", " trade ", " pay ", " gain ", " burn ", " skip", " discard ", '","god ', "null,"),
)
_USUAL = (
    b'"sayings":[{"player":"","time":"","number":,"after":,"text":"}],"back_to":[,"seen":[,"note":[,"by":['
    b'"new_chain":[true,"undo","bot":["greedy","strong","master","seed":"language":"ko"'
    b"love oceans fire sky hunger order harmony harvest woods solitude"
    b'0,1,0,1,0,1,0,1,0,1,0,1,2,0,1,2,0,1,2,0,1,2,3,0,1,2,3,0,1,2,3,{"version":3,"needs":"0.3.0","hash":"'
    b'","log":{"kind":["turn","turn","turn"],"link":["","","",""],"move":["take "],"player":[0,1],"time":['
    b'],"turn":[1,1,1,1]},"edition":"","setup":{"rules":1,"id":"","name":", and , 202","created":"202'
    b'Z","players":[{"name":"bot:"},{"name":"}]}}'
)


class FoundLink(NamedTuple):
    site: str  # empty if the address before the # is gone
    version: str
    digits: str  # with the length before them, and perhaps other text after


def write_link(game: Game, site: str) -> str:
    if game.draws.needs_keys:
        cause = Message(
            "A sealed game cannot travel by link: a browser can neither sign nor check its turns."
        )
        raise OrbisError("no-link", cause, remedy=Remedy("Send it by mail, by git or as a file."))
    if game.hashed_addresses:
        cause = Message("This game's hashes cover a mail address, and a link may hold none.")
        raise OrbisError(
            "no-link", cause, remedy=Remedy("Send it by mail or as a file. A rematch can go by link.")
        )
    content = content_of(game.without_addresses())
    content = {name: part for name, part in content.items() if part and name != "base"}
    left_out = {"format", "version", "edition", "checks", "log", "hash"}
    content |= {
        "edition": mark_of(game.setup.edition),
        "setup": game.setup.model_dump(exclude_defaults=True, exclude=left_out),
    }
    digits = packed(json.dumps(content, separators=(",", ":"), ensure_ascii=False).encode())
    return f"{site}#O{_VERSION}{digits}"


def packed(raw: bytes) -> str:
    for code, phrase in enumerate(_PHRASES):  # JSON holds no control character
        raw = raw.replace(phrase.encode(), bytes([code]))
    deflater = zlib.compressobj(9, wbits=-15, zdict=_USUAL)
    data = deflater.compress(raw) + deflater.flush()
    if len(raw) > _MOST_BYTES or len(data) * 1.35 > _MOST_DIGITS - 10:
        raise OrbisError(
            "no-link", Message("This game is too long for a link."), remedy=Remedy("Send it as a file.")
        )
    digits = _in_digits(int.from_bytes(b"\1" + _check(data) + data))
    return _in_digits(len(digits)).rjust(_LENGTH_DIGITS, "0") + digits


def find_links(text: str) -> list[FoundLink]:
    if "#O" not in text and "%23O" not in text:
        return []
    found = [
        FoundLink(site, version, re.sub(r"[\s>]", "", digits[: 2 * _MOST_DIGITS]))
        for piece in re.split(r"(?=https?://)", text)
        for site, version, digits in _LINK.findall(piece)
    ]
    return list(dict.fromkeys(found))[-_MOST_LINKS:]


def checked_site(site: str) -> str:
    if not re.fullmatch(f"(?a){_SITE}", site):
        cause = Message(
            "'{text}' is not a site's address like https://example.org/orbis/.", text=excerpt(site, 80)
        )
        raise OrbisError("usage", cause)
    return site if site.count("/") > 2 else f"{site}/"


def mark_of(edition: EditionFile) -> str:
    return digest("edition", edition.as_data())[:8]


def game_in(link: FoundLink, editions: Iterable[EditionFile]) -> Game:
    """A link names its edition, which must be one of these."""
    content = unpacked(link)
    check_save_version(content, SOURCE, SAVE_VERSION)
    edition = next((each for each in editions if mark_of(each) == content.get("edition")), None)
    if edition is None:
        cause = Message("That game is played with an edition of tiles that is not here.")
        raise OrbisError("needs-save", cause, remedy=Remedy("Ask its sender for the save as a file, once."))
    try:
        fixed = {
            "format": SAVE_FORMAT,
            "version": SETUP_VERSION,
            "edition": edition,
            "checks": {},
            "log": [],
            "hash": "",
        }
        setup = SaveFile.model_validate(content["setup"] | fixed)
    except (LookupError, TypeError, ValidationError):
        raise _damaged() from None
    raw = json.dumps(setup.as_data() | {"checks": checks_of(setup)}).encode()
    start = read_as_far_as_possible(raw, SOURCE).game
    unwritten = {
        "start": 0,
        "base": start.root[:12],
        "joins": [],
        "consents": [],
        "addresses": {},
        "host_addresses": {},
    }
    try:
        game = game_from({"log": {}, **content, **unwritten}, start)
    except OrbisError as fault:
        raise (_damaged() if fault.code == "damaged-code" else fault) from None
    if game.draws.needs_keys or game.hashed_addresses:
        raise _damaged()
    return game


def unpacked(link: FoundLink) -> dict[str, Any]:
    if link.version != _VERSION:
        cause = Message("That link was made by a newer orbis.")
        raise OrbisError("newer-format", cause, remedy=Remedy("Open it on its own site, or upgrade."))
    length, digits = _number(link.digits[:_LENGTH_DIGITS]), link.digits[_LENGTH_DIGITS:]
    if len(digits) < max(1, length):
        raise cut_link()
    if length > _MOST_DIGITS:
        raise too_big(Message("That link is longer than any game's."))
    number = _number(digits[:length])
    checked = number.to_bytes(number.bit_length() // 8 + 1)[1:]
    data = checked[_CHECK_BYTES:]
    if checked[:_CHECK_BYTES] != _check(data):
        raise _damaged()
    try:
        raw = zlib.decompressobj(-15, zdict=_USUAL).decompress(data, _MOST_BYTES)
        for code, phrase in reversed(list(enumerate(_PHRASES))):
            raw = raw.replace(bytes([code]), phrase.encode())
        content: dict[str, Any] = read_json(raw, SOURCE)
    except (zlib.error, OrbisError):
        raise _damaged() from None
    return content


def cut_link() -> OrbisError:
    cause = Message("That link is cut off. Some chats shorten a long one, or end it at the #.")
    return OrbisError("damaged-code", cause, remedy=_COPY_AGAIN)


def _damaged() -> OrbisError:
    cause = Message("That link is damaged: a character was changed, or a part is missing.")
    return OrbisError("damaged-code", cause, remedy=_COPY_AGAIN)


def _check(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(_CHECK_BYTES)


def _in_digits(number: int) -> str:
    digits = []
    while number:
        number, digit = divmod(number, len(_DIGITS))
        digits.append(_DIGITS[digit])
    return "".join(reversed(digits))


def _number(digits: str) -> int:
    number = 0
    for digit in digits:
        number = number * len(_DIGITS) + _DIGITS.index(digit)
    return number
