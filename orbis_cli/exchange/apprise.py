"""Sending a few lines through Apprise. A URL holds a token, so nothing that could quote one leaves here."""

import logging
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from orbis_cli.text import plain

# What some chat reads as a mention or as markup, and a harmless likeness of each.
_LIKENESSES = {
    "@": "(at)",
    "<": "\u2039",
    ">": "\u203a",
    "[": "(",
    "]": ")",
    "*": "\u2217",
    "_": "\u02cd",
    "~": "\u223c",
    "`": "'",
    "|": "\u00a6",
    "\\": "\u29f5",
    "#": "\u266f",
    "&": "\uff06",
    "://": ":\u2215\u2215",
}
_LIVE = re.compile("|".join(map(re.escape, _LIKENESSES)))
_LIST_OR_COMMAND = re.compile(r"^(?=\s*(?:[-+=/!]|\d+[.)]\s))")
_WORD_JOINER = "\u2060"
# For these, Apprise names only the system, and not the Python package.
_UNNAMED_NEEDS = dict.fromkeys(("dbus", "kde", "qt"), "dbus-python (Linux)") | {
    "windows": "pywin32 (Windows)"
}


def inert(text: str) -> str:
    """The text, such that no chat pings anyone for it or formats it."""
    lines = (_LIVE.sub(lambda found: _LIKENESSES[found[0]], plain(line)) for line in text.split("\n"))
    return "\n".join(_LIST_OR_COMMAND.sub(_WORD_JOINER, line) for line in lines)


def lacking_for(url: str) -> str | None:
    """What the URL's service needs and this computer lacks."""
    with _hushed():
        from apprise.plugins import N_MGR, requirements

        scheme = url.partition("://")[0].lower()
        if not (plugin := N_MGR[scheme]).enabled:
            needs = requirements(plugin)  # type: ignore[no-untyped-call]
            return (
                _UNNAMED_NEEDS.get(scheme) or ", ".join(needs["packages_required"]) or str(needs["details"])
            )
    return None


def is_usable(url: str) -> bool:
    with _hushed():
        return _service(url) is not None
    return False


def deliver(url: str, title: str, body: str) -> bool:
    with _hushed():
        from apprise import Apprise, NotifyFormat

        sender = Apprise()
        is_added = sender.add(_service(url))
        return is_added and bool(sender.notify(inert(body), inert(title), body_format=NotifyFormat.TEXT))
    return False


def _service(url: str) -> Any:
    from apprise import Apprise, AppriseAsset

    return Apprise.instantiate(url, asset=AppriseAsset(async_mode=False))


@contextmanager
def _hushed() -> Iterator[None]:
    """Logs, warnings and exceptions may all quote the URL, those of the HTTP library too."""
    before = logging.root.manager.disable
    logging.disable(logging.CRITICAL)
    try:
        with warnings.catch_warnings(action="ignore"), suppress(Exception):
            yield
    finally:
        logging.disable(before)
