"""The manual's rules page, by topic, for the terminal."""

import re

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message, Remedy, Sentences, did_you_mean
from orbis_cli.render.frame import WIDTH, wrapped
from orbis_cli.text import excerpt, folded

_ALSO_KNOWN_AS = {
    "effects": "effect farm village volcano forest lake infinity",
    "temples": "temple",
    "gods": "god gift sacrifice",
    "pyramid": "slot slots wasteland waste",
    "turn": "market spread discard cubes",
    "trading": "trade",
    "end": "score scoring",
    "moves": "move notation",
}


def topics(page: str) -> dict[str, str]:
    """Each `##` section, under its heading's last word."""
    sections = re.split(r"(?m)^## ", page)[1:]
    return {section.split("\n")[0].split()[-1].lower(): _for_terminal(section) for section in sections}


def topic_named(word: str, known: dict[str, str]) -> str:
    word = folded(word)
    topic = next((topic for topic, words in _ALSO_KNOWN_AS.items() if word in words.split()), word)
    if topic not in known:
        unknown = Message("There is no topic '{word}'.", word=excerpt(word))
        raise OrbisError(
            "usage",
            Sentences(unknown, did_you_mean(word, known)),
            remedy=Remedy("The topics: {topics}.", topics=", ".join(known)),
        )
    return topic


def rules_listing(chosen: dict[str, str], known: dict[str, str]) -> str:
    others = Message("Topics: {topics}", topics=", ".join(known))
    return "\n\n".join([*chosen.values(), str(others)])


def _for_terminal(section: str) -> str:
    heading, _, body = section.partition("\n")
    lines = [heading.upper()]
    for index, part in enumerate(body.split("```")):
        if index % 2:
            lines += ["", *(f"  {line}" for line in part.splitlines()[1:])]
            continue
        prose = re.sub(r"\[([^]]+)\]\([^)]+\)", r"\1", part).replace("**", "").replace("`", "")
        for paragraph in filter(str.strip, prose.split("\n\n")):
            lines.append("")
            for item in re.split(r"\n(?=- |\d+\. )", paragraph.strip()):
                marker = re.match(r"- |\d+\. |", item)
                lines += wrapped(" ".join(item.split()), WIDTH, " " * (marker.end() if marker else 0))
    return "\n".join(lines)
